//! After any change to an adventure: updates its fighter and book, and emits its signals.

use godot::prelude::*;
use riposte_adventure::{Adventure, AdventureEvent};
use riposte_core::Error;

use super::{BattleAdventure, pickup};
use crate::combo::ComboBook;
use crate::engine::call::CallSite;
use crate::engine::node::Link;
use crate::engine::signals::Signals;
use crate::fighter::BattleFighter;
use crate::host::FighterHandle;
use crate::space::Units;
use crate::values::name;

impl BattleAdventure {
    /// A change that no script asked for, and that says whether it changed anything.
    pub fn follow(node: Link<Self>, change: impl FnOnce(&mut Adventure) -> bool) -> Signals {
        let Some(mut this) = node.get() else { return Signals::default() };
        let changed = change(&mut this.bind_mut().core);
        if changed { Self::follow_up(&this) } else { Signals::default() }
    }

    pub(super) fn player_handle(this: &Gd<Self>) -> Option<FighterHandle> {
        let player = this.bind().live_player()?;
        Some(BattleFighter::ready_handle(&player))
    }

    pub(super) fn follow_up(this: &Gd<Self>) -> Signals {
        let (me, mut handle) = (Link::to(this), this.clone());
        let player = this.bind().live_player();
        let fitted = Self::apply_loadout(this, player.as_ref());
        let units =
            player.and_then(|it| it.bind().handle().view(|it, host| host.units(Some(it.id()))));
        let mut node = handle.bind_mut();
        let mut signals = node.go_to_resume();
        // Fitting out is no progress. An autosave on that would come before the game's load.
        signals.append(fitted.without("progress_changed"));
        let is_load = std::mem::take(&mut node.tree.unannounced);
        if is_load {
            signals.then(|| pickup::refresh_all(true));
            signals.add(me, "loaded", &[]);
        }
        let events = node.core.take_events();
        if !events.is_empty() {
            signals.add(node.tree.book, "progress_changed", &[]);
        }
        for events in events.iter() {
            node.announce(me, events, units, &mut signals);
        }
        signals.add(me, "changed", &[]);
        signals
    }

    /// Gives the fighter its equipment, and the book the levels that skills have earned.
    fn apply_loadout(this: &Gd<Self>, player: Option<&Gd<BattleFighter>>) -> Signals {
        let handle = player.map(|player| player.bind().handle());
        let fitted = handle.as_ref().and_then(|handle| {
            handle
                .shared
                .change(|host| this.clone().bind_mut().core.apply_to(&mut host.battle, handle.id))
        });
        let (fitted, mut signals) = fitted.unwrap_or((Ok(()), Signals::default()));
        CallSite::on(this, "fighter").check(fitted.map_err(with_advice));
        let node = this.bind();
        let book =
            handle.as_ref().and_then(|it| it.book().get_as()).or_else(|| node.tree.book.get());
        if let Some(book) = book.filter(|it| node.core.raises_levels_of(it.bind().core())) {
            let raise = |book: &mut _| Ok::<_, Error>(node.core.raise_levels(book));
            signals.append(ComboBook::write(book, raise).unwrap_or_default());
        }
        signals
    }

    fn go_to_resume(&mut self) -> Signals {
        let mut signals = Signals::default();
        let Some(body) = self.body().filter(|_| self.tree.arriving) else { return signals };
        self.tree.arriving = false;
        // Version 0.1.0 saved a spawned player's own scene as the place.
        let places = [self.place_name(), body.get_scene_file_path().to_string()];
        let is_here = |it: &&riposte_adventure::Resume| {
            self.restores_position
                && !(self.tree.is_restart && self.place.is_empty())
                && (it.place == places[0] || (!it.place.is_empty() && it.place == places[1]))
        };
        let position = self.core.resume().filter(is_here).map(|it| it.position.clone());
        let body = Link::to(&body);
        // A script on the body may hear that it moves, so this too waits.
        signals.then(move || match position.as_deref() {
            Some(&[x, y]) => body.cast::<Node2D>().get().into_iter().for_each(|mut flat| {
                flat.set_global_position(Vector2::new(x, y));
                flat.reset_physics_interpolation();
            }),
            Some(&[x, y, z]) => body.cast::<Node3D>().get().into_iter().for_each(|mut solid| {
                solid.set_global_position(Vector3::new(x, y, z));
                solid.reset_physics_interpolation();
            }),
            _ => {}
        });
        signals
    }

    fn announce(
        &self,
        me: Link<Self>,
        events: &AdventureEvent,
        units: Option<Units>,
        out: &mut Signals,
    ) {
        let mut say = |signal, args: &[Variant]| out.add(me, signal, args);
        match events {
            AdventureEvent::Gained(id, count) => say("item_gained", vslice![name(id), *count]),
            AdventureEvent::Lost(id, count) => say("item_lost", vslice![name(id), *count]),
            AdventureEvent::Waiting(id, count) => say("item_waiting", vslice![name(id), *count]),
            AdventureEvent::Used(id) => say("item_used", vslice![name(id)]),
            AdventureEvent::EquipmentChanged(slot) => say("equipment_changed", vslice![name(slot)]),
            AdventureEvent::WoreOut(id) => say("weapon_wore_out", vslice![name(id)]),
            AdventureEvent::Crafted(id) => say("crafted", vslice![name(id)]),
            AdventureEvent::RecipeLearned(id) => say("recipe_learned", vslice![name(id)]),
            AdventureEvent::SkillLearned(id) => say("skill_learned", vslice![name(id)]),
            AdventureEvent::Experience(amount) => say("experience_gained", vslice![*amount]),
            AdventureEvent::Dropped(id, count, at) => {
                let position = units.zip(*at).map(|(units, at)| units.vector(at));
                say("dropped", vslice![name(id), *count, position.unwrap_or_default()]);
            }
            AdventureEvent::Rewarded(reward) => {
                say("rewarded", vslice![self.reward_record(reward)])
            }
            AdventureEvent::Started(id) => say("objective_started", vslice![name(id)]),
            AdventureEvent::Advanced(id) => say("objective_advanced", vslice![name(id)]),
            AdventureEvent::Completed(id) => say("objective_completed", vslice![name(id)]),
            AdventureEvent::Failed(id) => say("objective_failed", vslice![name(id)]),
            AdventureEvent::FlagChanged(flag, value) => {
                say("flag_changed", vslice![name(flag), *value])
            }
        }
    }
}

fn with_advice(error: Error) -> String {
    format!("{error} (an item's weapon must be in the data of the fighter's ComboBook too)")
}
