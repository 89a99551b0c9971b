//! What a BattleInput does with each event, and in each physics frame.

use godot::classes::{InputEvent, InputMap};
use godot::prelude::*;
use riposte_core::Micros;

use super::button::{Action, Button, Purpose};
use super::{BattleInput, screen, stock};
use crate::engine::call::CallSite;
use crate::engine::lifetime::is_freed_but_held;
use crate::engine::node::{Link, is_processing};
use crate::engine::signals::Signals;
use crate::fighter::BattleFighter;
use crate::values::name;

/// An arena passes no more time than this in one frame.
const LONGEST_FRAME: Micros = Micros::from_millis(250);
const STYLE: &str = "style_";
pub(super) const WAYS: [&str; 4] = ["left", "right", "up", "down"];

impl BattleInput {
    /// The keys of the data, the specials, the styles and the extra actions.
    pub(super) fn wanted(&self, rules: &riposte_core::Rules) -> Vec<Action> {
        let keys =
            rules.keys().iter().filter_map(|it| Some((name(&it.action), Purpose::Key(it.key()?))));
        let specials = self.special_actions.iter_shared().zip((0..).map(Purpose::Special));
        let styles = rules.styles().iter().filter(|_| self.switches_styles);
        let styles = styles.map(|it| (name(&format!("{STYLE}{}", it.id)), Purpose::Style));
        let extras = self.extra_actions.iter_shared().map(|it| (it, Purpose::Signal));
        let action =
            |(name, purpose): (StringName, _)| Action { mapped: self.mapped(&name), name, purpose };
        keys.chain(specials)
            .chain(styles)
            .chain(extras)
            .filter(|it| !it.0.is_empty())
            .map(action)
            .collect()
    }

    /// A project that has no `move_left` walks with the arrows that every project has.
    fn directions(&self, stem: &str) -> [StringName; 4] {
        WAYS.map(|way| {
            let (own, map) = (name(&format!("{stem}_{way}")), InputMap::singleton());
            let mapped = self.mapped(&own);
            let is_lacking = stem == "move" && mapped == own && !map.has_action(&mapped);
            if is_lacking { name(&format!("ui_{way}")) } else { mapped }
        })
    }

    /// Whether a press counts now.
    fn is_heeded(&self) -> bool {
        self.enabled && !self.is_remote && is_processing(&self.base())
    }

    pub(super) fn stick(&self) -> Vector2 {
        let focus = self.base().get_viewport().and_then(|it| it.gui_get_focus_owner());
        let is_typing = focus.is_some_and(|it| it.is_class("LineEdit") || it.is_class("TextEdit"));
        match self.enabled && !self.is_remote && !(is_typing && self.source().has_keyboard()) {
            true => self.source().vector(&self.directions("move")),
            false => Vector2::ZERO,
        }
    }

    /// Follows any change to the data or the properties.
    pub(super) fn refresh(this: &Gd<Self>) {
        let wanted = {
            let input = this.bind();
            input.rules().map(|rules| input.wanted(&rules)).unwrap_or_default()
        };
        if stock::are_needed(&wanted, |it| InputMap::singleton().has_action(it)) {
            stock::add_missing(&wanted);
        }
        let (fighter, device) =
            (Link::maybe(this.bind().resolved_fighter().as_ref()), this.bind().source());
        let is_remote = fighter.get().is_some_and(|it| !it.bind().handle().is_local());
        this.clone().bind_mut().is_remote = is_remote;
        let is_same = {
            let input = this.bind();
            input.driven == (fighter, device.0)
                && input.buttons.iter().map(|it| &it.action).eq(&wanted)
        };
        if !is_same {
            Self::let_go(this);
            let mut input = this.clone();
            let mut input = input.bind_mut();
            (input.driven, input.is_checked) = ((fighter, device.0), false);
            input.buttons = wanted.into_iter().map(|it| Button::new(it, device)).collect();
        }
    }

    pub(super) fn see(this: &Gd<Self>, event: &Gd<InputEvent>) {
        let (device, mut input) = (this.bind().source(), this.clone());
        if event.is_class("InputEventMouse") && device.has_keyboard() {
            input.bind_mut().points = true;
        }
        if event.is_class("InputEventMouseMotion") {
            return input.bind_mut().buttons.iter_mut().for_each(Button::pass);
        }
        // A motion's directions may all come within one frame.
        Self::steer(this);
        Self::each_button(this, |it| it.see(event, device).then_some(false));
    }

    pub(super) fn take_presses(this: &Gd<Self>) {
        if this.bind().is_heeded() {
            Self::each_button(this, |it| it.take().then_some(true));
        }
    }

    pub(super) fn poll(this: &Gd<Self>) {
        Self::refresh(this);
        Self::check(this);
        Self::follow_rewind(this);
        Self::steer(this);
        let (device, is_heeded) = (this.bind().source(), this.bind().is_heeded());
        Self::each_button(this, |it| it.poll(device, is_heeded));
    }

    /// A restore or a replay's end brings back keys that were down then.
    fn follow_rewind(this: &Gd<Self>) -> Option<()> {
        let fighter = this.bind().driven.0.get().filter(|_| this.bind().enabled)?;
        let now = fighter.bind().live_time();
        let before = std::mem::replace(&mut this.clone().bind_mut().polled_at, now);
        let now = now?;
        before.is_none_or(|it| now < it || now - it > LONGEST_FRAME).then_some(())?;
        let up: Vec<_> = this
            .bind()
            .buttons
            .iter()
            .filter(|it| !it.is_held)
            .map(|it| it.action.purpose)
            .collect();
        for purpose in up {
            if let (Purpose::Key(key), true) = (purpose, fighter.is_instance_valid()) {
                BattleFighter::release(fighter.clone(), key as i64);
            }
        }
        Some(())
    }

    /// It waits for a physics frame, by when any script has added its actions.
    fn check(this: &Gd<Self>) {
        if !std::mem::replace(&mut this.clone().bind_mut().is_checked, true) {
            let (input, has) =
                (this.bind(), |it: &StringName| InputMap::singleton().has_action(it));
            let faults = input.rules().map(|it| input.faults(&it, has, false));
            faults.into_iter().flatten().for_each(|it| CallSite::on(this, "actions").warn(it));
        }
    }

    /// Releases all that it holds, and leaves the fighter standing.
    pub(super) fn let_go(this: &Gd<Self>) {
        Self::each_button(this, |it| std::mem::take(&mut it.is_held).then_some(false));
        let mut input = this.clone();
        let has = std::mem::take(&mut input.bind_mut().has_set);
        let fighter = this.bind().driven.0.get();
        let Some(mut fighter) = fighter.filter(|_| has.stick) else { return };
        fighter.bind_mut().take_stick(
            None,
            has.walk.then_some(Vector2::ZERO),
            has.aim.then_some(Vector2::ZERO),
        );
    }

    /// `change` says whether a button is pressed or released. Handlers may change anything, so the
    /// signals come once every button has been looked at.
    fn each_button(this: &Gd<Self>, mut change: impl FnMut(&mut Button) -> Option<bool>) {
        let mut input = this.clone();
        let changes: Vec<_> = {
            let mut input = input.bind_mut();
            input
                .buttons
                .iter_mut()
                .filter_map(|it| Some((change(it)?, it.action.clone())))
                .collect()
        };
        let fighter = this.bind().driven.0;
        for (is_press, action) in changes {
            let mut signals = Signals::default();
            signals.add(
                Link::to(this),
                if is_press { "pressed" } else { "released" },
                vslice![action.name],
            );
            signals.emit();
            // A handler may have turned the input off, and so released it again.
            let is_held = || this.bind().buttons.iter().any(|it| it.action == action && it.is_held);
            let Some(fighter) = fighter.get().filter(|it| !is_freed_but_held(it.instance_id()))
            else {
                continue;
            };
            match action.purpose {
                Purpose::Key(key) if !is_press => BattleFighter::release(fighter, key as i64),
                Purpose::Key(key) if is_held() => _ = BattleFighter::press(fighter, key as i64),
                Purpose::Special(slot) if is_press && slot < fighter.bind().special_count() => {
                    BattleFighter::use_special(fighter, slot as i64);
                }
                Purpose::Style if is_press => {
                    BattleFighter::take_up(fighter, &action.name.to_string()[STYLE.len()..]);
                }
                _ => {}
            }
        }
    }

    fn steer(this: &Gd<Self>) -> Option<()> {
        let mut input = this.clone();
        let mut input = input.bind_mut();
        let mut fighter =
            input.driven.0.get().filter(|it| input.is_heeded() && it.is_inside_tree())?;
        let (body, stance) = (crate::wiring::body_of(&fighter)?, fighter.bind().stance()?);
        let (stick, up) = (input.stick(), screen::up_for(&body));
        let mut walk = screen::on_plane(stick, up, stance.side_on);
        if stance.side_on {
            // Holding up or down as well doesn't slow it.
            walk = Vector2::new(
                walk.x * walk.length() / walk.x.abs().max(walk.y.abs()).max(1e-6),
                0.0,
            );
        }
        let aim = input.aim(&body, up, stance.chest, stance.side_on);
        let walks = input.walks && !stance.has_controller;
        let had = std::mem::replace(
            &mut input.has_set,
            super::HasSet { stick: true, walk: walks, aim: aim.is_some() },
        );
        drop(input);
        let stop = |had: bool| had.then_some(Vector2::ZERO);
        let walk = walks.then_some(walk).or(stop(had.walk && !stance.has_controller));
        fighter.bind_mut().take_stick(Some((stick, up)), walk, aim.or(stop(had.aim)));
        Some(())
    }

    /// Of the stick and the mouse, the one that was used last.
    fn aim(&mut self, body: &Gd<Node>, up: Vector2, chest: f32, side_on: bool) -> Option<Vector2> {
        let (actions, device) = (self.directions("aim"), self.source());
        let has_actions = actions.iter().any(|it| InputMap::singleton().has_action(it));
        let stick = match self.aim_mode {
            Self::AIM_NONE => return None,
            Self::AIM_MOUSE if !has_actions => device.right_stick(),
            _ => device.vector(&actions),
        };
        if stick != Vector2::ZERO {
            self.points = false;
            return Some(screen::on_plane(stick, up, side_on));
        }
        (self.aim_mode == Self::AIM_MOUSE && self.points)
            .then(|| screen::toward_pointer(body, chest, side_on))?
    }
}
