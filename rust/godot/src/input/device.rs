//! How far an action is pressed on one device. Godot keeps that only for all devices together.

use godot::classes::{
    Input, InputEvent, InputEventAction, InputEventJoypadButton, InputEventJoypadMotion,
    InputEventKey, InputEventMouseButton, InputMap,
};
use godot::global::{JoyAxis, Key};
use godot::prelude::*;

pub const ANY: i32 = -1;
pub const KEYBOARD: i32 = -2;
const MOST_PADS: i32 = 16;

/// A pad's number, or one of the two above.
#[derive(Clone, Copy, PartialEq)]
pub struct Device(pub i32);

pub fn bindings(action: &StringName) -> Vec<Gd<InputEvent>> {
    let mut map = InputMap::singleton();
    if map.has_action(action) {
        map.action_get_events(action).iter_shared().collect()
    } else {
        Vec::new()
    }
}

fn as_axis(event: &Gd<InputEvent>) -> Option<Gd<InputEventJoypadMotion>> {
    event.clone().try_cast().ok()
}

pub fn deadzone(action: &StringName) -> f32 {
    let mut map = InputMap::singleton();
    if map.has_action(action) { map.action_get_deadzone(action) } else { 0.0 }
}

impl Device {
    pub fn has_keyboard(self) -> bool {
        self.0 < 0
    }

    fn pads(self) -> Vec<i32> {
        match self.0 {
            // A virtual pad sends events without being connected.
            ANY => (0..MOST_PADS).collect(),
            KEYBOARD => Vec::new(),
            pad => vec![pad],
        }
    }

    fn sent(self, event: &Gd<InputEvent>) -> bool {
        let is_pad =
            event.is_class("InputEventJoypadButton") || event.is_class("InputEventJoypadMotion");
        match self.0 {
            KEYBOARD => !is_pad,
            pad => is_pad && event.get_device() == pad,
        }
    }

    /// How far an event presses an action, if it concerns that. For one pad, a binding counts
    /// whichever pad it was made for.
    pub fn level_in(self, event: &Gd<InputEvent>, action: &StringName) -> Option<f32> {
        InputMap::singleton().has_action(action).then_some(())?;
        let pressed = f32::from(u8::from(event.is_pressed()));
        if let Ok(named) = event.clone().try_cast::<InputEventAction>() {
            return (self.0 == ANY && named.get_action() == *action).then_some(pressed);
        }
        (if self.0 == ANY { event.is_action(action) } else { self.sent(event) }).then_some(())?;
        let matches = |it: &Gd<InputEvent>| it.is_match_ex(event).exact_match(false).done();
        let level = |binding: Gd<InputEvent>| match as_axis(event).zip(as_axis(&binding)) {
            Some((moved, bound)) => {
                (moved.get_axis_value() * bound.get_axis_value().signum()).max(0.0)
            }
            None => pressed,
        };
        let by_binding = bindings(action).into_iter().filter(matches).map(level).reduce(f32::max);
        by_binding.or((self.0 == ANY).then_some(pressed))
    }

    /// How far it is pressed now, by hand or by a script.
    pub fn level(self, action: &StringName) -> f32 {
        match self.0 {
            ANY if InputMap::singleton().has_action(action) => {
                Input::singleton().get_action_raw_strength(action)
            }
            _ => self.level_by_hand(action),
        }
    }

    pub fn level_by_hand(self, action: &StringName) -> f32 {
        let (input, pads) = (Input::singleton(), self.pads());
        let level = |binding: Gd<InputEvent>| {
            if let Some(axis) = as_axis(&binding) {
                let of = |&pad: &i32| {
                    input.get_joy_axis(pad, axis.get_axis()) * axis.get_axis_value().signum()
                };
                return pads.iter().map(of).fold(0.0, f32::max);
            }
            let is_down = if let Ok(button) = binding.clone().try_cast::<InputEventJoypadButton>() {
                pads.iter().any(|&pad| input.is_joy_button_pressed(pad, button.get_button_index()))
            } else if let Ok(click) = binding.clone().try_cast::<InputEventMouseButton>() {
                self.has_keyboard() && input.is_mouse_button_pressed(click.get_button_index())
            } else {
                self.has_keyboard() && binding.try_cast().is_ok_and(|key| is_key_down(&key))
            };
            f32::from(u8::from(is_down))
        };
        bindings(action).into_iter().map(level).fold(0.0, f32::max)
    }

    /// Left, right, up and down as one vector, with a round dead zone.
    pub fn vector(self, actions: &[StringName; 4]) -> Vector2 {
        let [left, right, up, down] = actions.each_ref().map(|it| self.level(it));
        outside(
            Vector2::new(right - left, down - up),
            actions.iter().map(deadzone).fold(0.0, f32::max),
        )
    }

    pub fn right_stick(self) -> Vector2 {
        const DEADZONE: f32 = 0.3;
        let axis = |pad, axis| Input::singleton().get_joy_axis(pad, axis);
        let sticks = self
            .pads()
            .into_iter()
            .map(|pad| Vector2::new(axis(pad, JoyAxis::RIGHT_X), axis(pad, JoyAxis::RIGHT_Y)));
        sticks.map(|it| outside(it, DEADZONE)).find(|it| *it != Vector2::ZERO).unwrap_or_default()
    }
}

fn is_key_down(key: &Gd<InputEventKey>) -> bool {
    let input = Input::singleton();
    match (key.get_keycode(), key.get_physical_keycode()) {
        (Key::NONE, Key::NONE) => input.is_key_label_pressed(key.get_key_label()),
        (Key::NONE, physical) => input.is_physical_key_pressed(physical),
        (code, _) => input.is_key_pressed(code),
    }
}

fn outside(stick: Vector2, deadzone: f32) -> Vector2 {
    let share = (stick.length() - deadzone) / (1.0 - deadzone).max(1e-3);
    stick.normalized_or_zero() * share.clamp(0.0, 1.0)
}
