//! BattleInput: the input map as a fighter's keys, walking and aim.

mod button;
mod device;
mod faults;
mod listener;
mod reading;
mod screen;
mod stock;

use std::cell::RefCell;
use std::sync::Arc;

use godot::classes::notify::NodeNotification;
use godot::classes::{InputEvent, ProjectSettings};
use godot::prelude::*;
use riposte_core::{Micros, Rules};

use self::button::Button;
use self::device::Device;
use self::listener::BattleInputListener;
use crate::combo::ComboBook;
use crate::engine::call::CallSite;
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, in_editor, sibling, unbound};
use crate::fighter::BattleFighter;
use crate::values::{LooseDictionary, name, warnings};

thread_local! {
    static IN_TREE: RefCell<Vec<Link<BattleInput>>> = const { RefCell::new(Vec::new()) };
}

/// What it has given its fighter, and so must take back.
#[derive(Clone, Copy, Default)]
struct HasSet {
    stick: bool,
    walk: bool,
    aim: bool,
}

/// Makes a [BattleFighter] a player, with no script.
///
/// It presses each key in the fighter's data when that key's action is pressed, walks by
/// `move_left`, `move_right`, `move_up` and `move_down` as the camera sees them, and aims. It takes no
/// press that the UI has handled or that came during a pause, and it never leaves a key down. A
/// project that has no `attack_light` gets stock bindings while it runs.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattleInput {
    /// The fighter to control. Unset, it is the sibling [BattleFighter].
    #[export]
    #[var(get, set)]
    fighter: PhantomVar<Option<Gd<BattleFighter>>>,
    /// Turning it off releases every key and stops the fighter, which a script can then control.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// Whether it walks the fighter. A body whose script calls
    /// [method BattleFighter.adjust_velocity] is left to that script either way.
    #[export]
    #[init(val = true)]
    walks: bool,
    /// Whether an action such as `style_axe` takes up that style, or its next weapon if the style is
    /// in hand. It is how a player answers a form.
    #[export]
    #[init(val = true)]
    switches_styles: bool,
    /// What aims attacks apart from walking. See [constant AIM_AUTO].
    #[export(enum = (Auto = 0, Mouse = 1, None = 2))]
    #[var(set)]
    aim_mode: i64,
    /// For local co-op: the number of the only pad that it reads, [constant DEVICE_KEYBOARD] or
    /// [constant DEVICE_ANY].
    #[export_group(name = "Actions")]
    #[export(range = (-2.0, 7.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = device::ANY)]
    device: i32,
    /// For local co-op: added to every action's name, so that `_p2` reads `attack_light_p2`.
    #[export]
    #[var(set)]
    action_suffix: GString,
    /// Your project's action for any of ours, as in `{"attack_light": "attack"}`. An empty name
    /// leaves one out.
    #[export]
    #[var(set)]
    actions: LooseDictionary,
    /// The actions that cast the weapon's specials, in order.
    #[export]
    #[init(val = array![&name("special_one"), &name("special_two")])]
    special_actions: Array<StringName>,
    /// More actions to report with [signal pressed] and [signal released].
    #[export]
    extra_actions: Array<StringName>,
    chosen_fighter: Link<BattleFighter>,
    /// The fighter and the device that the buttons are for.
    driven: (Link<BattleFighter>, i32),
    buttons: Vec<Button>,
    has_set: HasSet,
    /// The battle's time at the last physics frame.
    polled_at: Option<Micros>,
    /// Whether its actions have been checked since they last changed.
    is_checked: bool,
    /// Whether the mouse was used since the aiming stick.
    points: bool,
    /// Whether its fighter is another peer's.
    is_remote: bool,
    listener: Link<BattleInputListener>,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleInput {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| match what {
            _ if in_editor() => {}
            NodeNotification::ENTER_TREE => {
                IN_TREE.with_borrow_mut(|all| all.push(Link::to(&this.to_gd())));
                let known = this.listener;
                let listener = BattleInputListener::keep_under(&mut this.base_mut(), known);
                this.listener = listener;
            }
            NodeNotification::POST_ENTER_TREE => unbound(this, |it| Self::refresh(&it)),
            NodeNotification::EXIT_TREE => {
                let me = Link::to(&this.to_gd());
                IN_TREE.with_borrow_mut(|all| all.retain(|&it| it != me));
                unbound(this, |it| Self::let_go(&it));
            }
            _ => {}
        });
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let parent = self.base().get_parent();
        let body = self.resolved_fighter().and_then(|it| it.get_parent()).or(parent);
        let has_book = sibling::<ComboBook>(&self.base()).is_some();
        let Some(body) = body.filter(|_| has_book || self.resolved_fighter().is_some()) else {
            return warnings([
                "It has nobody to control. Put it beside a BattleFighter, or set Fighter.",
            ]);
        };
        let rules = crate::inspector::rules_of(&body);
        let has = |action: &StringName| {
            ProjectSettings::singleton().has_setting(&format!("input/{action}"))
        };
        warnings(rules.map(|it| self.faults(&it, has, true)).unwrap_or_default())
    }
}

#[godot_api]
impl BattleInput {
    /// It reads the keyboard, the mouse and every pad.
    #[constant]
    const DEVICE_ANY: i32 = device::ANY;
    /// It reads only the keyboard and the mouse.
    #[constant]
    const DEVICE_KEYBOARD: i32 = device::KEYBOARD;
    /// It aims by `aim_left`, `aim_right`, `aim_up` and `aim_down`, if the project has those.
    #[constant]
    const AIM_AUTO: i64 = 0;
    /// It aims at the pointer, or by the right stick if that was used since.
    #[constant]
    const AIM_MOUSE: i64 = 1;
    /// It leaves [member BattleFighter.aim_direction] alone.
    #[constant]
    const AIM_NONE: i64 = 2;

    /// A key's, a special's or an extra action was pressed. It comes once for each press, with our
    /// name for the action, just before the fighter gets the key.
    #[signal]
    fn pressed(action: StringName);
    /// It comes once after each [signal pressed].
    #[signal]
    fn released(action: StringName);

    /// Where the walking stick points on the screen, at most 1 long. Use it in your own controller.
    #[func]
    fn get_stick(&self) -> Vector2 {
        self.stick()
    }

    /// Whether an action is between [signal pressed] and [signal released].
    #[func]
    fn is_held(&self, action: StringName) -> bool {
        self.buttons.iter().any(|it| it.is_held && it.action.name == action)
    }

    /// The input map's name for one of our actions, by [member actions] and [member action_suffix].
    #[func]
    fn get_action(&self, action: StringName) -> StringName {
        self.mapped(&action)
    }

    /// The actions that have stock bindings.
    #[func]
    fn get_stock_actions() -> Array<StringName> {
        stock::actions().map(name).collect()
    }

    /// An action's stock bindings, for the keyboard, the mouse and any pad.
    #[func]
    fn get_stock_events(action: StringName) -> Array<Gd<InputEvent>> {
        stock::events(&action.to_string())
    }

    #[func]
    fn get_fighter(&self) -> Option<Gd<BattleFighter>> {
        // The editor would save whatever this returns.
        if in_editor() { self.chosen_fighter.get() } else { self.resolved_fighter() }
    }

    #[func(rename = _set_fighter)]
    fn set_fighter(&mut self, fighter: Option<Gd<BattleFighter>>) {
        self.chosen_fighter = Link::maybe(fighter.as_ref());
        self.changed();
    }

    #[func]
    fn set_enabled(&mut self, enabled: bool) {
        if std::mem::replace(&mut self.enabled, enabled) && !enabled {
            unbound(self, |it| Self::let_go(&it));
        }
    }

    #[func]
    fn set_aim_mode(&mut self, mode: i64) {
        if CallSite::of(self, "aim_mode").accepts(mode as f64, 0.0..=2.0) {
            self.aim_mode = mode;
        }
    }

    #[func]
    fn set_device(&mut self, device: i32) {
        if CallSite::of(self, "device").accepts(device.into(), -2.0..=127.0) {
            self.device = device;
            self.changed();
        }
    }

    #[func]
    fn set_action_suffix(&mut self, suffix: GString) {
        self.action_suffix = suffix;
        self.changed();
    }

    #[func]
    fn set_actions(&mut self, actions: LooseDictionary) {
        (self.actions, self.is_checked) = (actions, false);
        self.changed();
    }
}

#[godot_api(secondary)]
impl BattleFighter {
    /// The [BattleInput] that controls it, or null.
    #[func(gd_self)]
    fn get_input(this: Gd<Self>) -> Option<Gd<BattleInput>> {
        CallSite::on(&this, "get_input").is_on_right_thread().then_some(())?;
        let all = IN_TREE.with_borrow(Clone::clone).into_iter().filter_map(Link::get);
        let mut all = all.chain(sibling(&this.clone().upcast::<Node>()));
        all.find(|it| it.bind().resolved_fighter().as_ref() == Some(&this))
    }
}

impl BattleInput {
    fn changed(&mut self) {
        if in_editor() {
            self.base_mut().update_configuration_warnings();
        } else if self.base().is_inside_tree() {
            unbound(self, |it| Self::refresh(&it));
        }
    }

    fn source(&self) -> Device {
        Device(self.device)
    }

    fn resolved_fighter(&self) -> Option<Gd<BattleFighter>> {
        self.chosen_fighter.get().or_else(|| sibling(&self.base()))
    }

    /// With no fighter, a book beside it tells which keys there are.
    fn rules(&self) -> Option<Arc<Rules>> {
        match self.resolved_fighter() {
            Some(fighter) => fighter.bind().with_book(|book| Some(book.rules().clone())),
            None => Some(sibling::<ComboBook>(&self.base())?.bind().rules()),
        }
    }

    fn mapped(&self, action: &StringName) -> StringName {
        let given = self.actions.to_godot_owned().get(&action.to_variant());
        self.with_suffix(&given.map_or_else(|| GString::from(action), |it| it.stringify()))
    }

    fn with_suffix(&self, action: &GString) -> StringName {
        if action.is_empty() {
            StringName::default()
        } else {
            name(&format!("{action}{}", self.action_suffix))
        }
    }
}
