//! The bindings that a project gets when it has none for fighting.

use godot::classes::{
    InputEvent, InputEventJoypadButton, InputEventJoypadMotion, InputEventKey,
    InputEventMouseButton, InputMap,
};
use godot::global::{JoyAxis, JoyButton, Key, MouseButton};
use godot::prelude::*;

use super::button::{Action, Purpose};

#[derive(Clone, Copy)]
enum Binding {
    Keyboard(Key),
    Mouse(MouseButton),
    Pad(JoyButton),
    Axis(JoyAxis, f32),
}
use Binding::{Axis, Keyboard, Mouse, Pad};

const DEADZONE: f32 = 0.2;
const STOCK: [(&str, &[Binding]); 9] = [
    (
        "move_left",
        &[
            Keyboard(Key::A),
            Keyboard(Key::LEFT),
            Axis(JoyAxis::LEFT_X, -1.0),
            Pad(JoyButton::DPAD_LEFT),
        ],
    ),
    (
        "move_right",
        &[
            Keyboard(Key::D),
            Keyboard(Key::RIGHT),
            Axis(JoyAxis::LEFT_X, 1.0),
            Pad(JoyButton::DPAD_RIGHT),
        ],
    ),
    (
        "move_up",
        &[
            Keyboard(Key::W),
            Keyboard(Key::UP),
            Axis(JoyAxis::LEFT_Y, -1.0),
            Pad(JoyButton::DPAD_UP),
        ],
    ),
    (
        "move_down",
        &[
            Keyboard(Key::S),
            Keyboard(Key::DOWN),
            Axis(JoyAxis::LEFT_Y, 1.0),
            Pad(JoyButton::DPAD_DOWN),
        ],
    ),
    ("attack_light", &[Keyboard(Key::J), Mouse(MouseButton::LEFT), Pad(JoyButton::X)]),
    ("attack_heavy", &[Keyboard(Key::K), Mouse(MouseButton::RIGHT), Pad(JoyButton::Y)]),
    ("dodge", &[Keyboard(Key::SHIFT), Pad(JoyButton::B)]),
    ("jump", &[Keyboard(Key::SPACE), Pad(JoyButton::A)]),
    ("guard", &[Keyboard(Key::Q), Pad(JoyButton::LEFT_SHOULDER)]),
];

pub fn actions() -> impl Iterator<Item = &'static str> {
    STOCK.iter().map(|it| it.0)
}

pub fn includes(action: &StringName) -> bool {
    actions().any(|it| *action == it)
}

/// Whether a project gets them: the first key's action is a stock one that it doesn't have.
pub fn are_needed(wanted: &[Action], has: impl Fn(&StringName) -> bool) -> bool {
    wanted.first().is_some_and(|it| includes(&it.mapped) && !has(&it.mapped))
}

pub fn events(action: &str) -> Array<Gd<InputEvent>> {
    let bindings = STOCK.iter().filter(|it| it.0 == action).flat_map(|it| it.1);
    bindings.map(|&it| event(it)).collect()
}

/// Adds those that the input map lacks, for this run, with a digit for each style. A button that the
/// project uses stays its own.
pub fn add_missing(wanted: &[Action]) {
    let mut map = InputMap::singleton();
    let own =
        map.get_actions().iter_shared().filter(|it| !it.begins_with("ui_")).collect::<Vec<_>>();
    let used: Vec<_> = own.iter().flat_map(super::device::bindings).collect();
    let is_used = |event: &Gd<InputEvent>| {
        // The project may have bound the key by its letter, and not by its place.
        let code = event.get("physical_keycode");
        used.iter().any(|it| it.is_match(event) || (!code.is_nil() && it.get("keycode") == code))
    };
    for action in actions() {
        if !map.has_action(action) {
            map.add_action_ex(action).deadzone(DEADZONE).done();
            let free = events(action)
                .iter_shared()
                .filter(|it| action.starts_with("move_") || !is_used(it))
                .collect::<Vec<_>>();
            free.iter().for_each(|it| map.action_add_event(action, it));
        }
    }
    let styles = wanted.iter().filter(|it| it.purpose == Purpose::Style && it.mapped == it.name);
    for (style, digit) in styles.zip(Key::KEY_1.ord()..=Key::KEY_9.ord()) {
        let key = event(Keyboard(Key::from_ord(digit)));
        if !map.has_action(&style.mapped) && !is_used(&key) {
            map.add_action(&style.mapped);
            map.action_add_event(&style.mapped, &key);
        }
    }
}

fn event(binding: Binding) -> Gd<InputEvent> {
    let mut event: Gd<InputEvent> = match binding {
        Keyboard(key) => {
            let mut it = InputEventKey::new_gd();
            it.set_physical_keycode(key);
            it.upcast()
        }
        Mouse(button) => {
            let mut it = InputEventMouseButton::new_gd();
            it.set_button_index(button);
            it.upcast()
        }
        Pad(button) => {
            let mut it = InputEventJoypadButton::new_gd();
            it.set_button_index(button);
            it.upcast()
        }
        Axis(axis, way) => {
            let mut it = InputEventJoypadMotion::new_gd();
            it.set_axis(axis);
            it.set_axis_value(way);
            it.upcast()
        }
    };
    event.set_device(super::device::ANY);
    event
}
