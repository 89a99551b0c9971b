//! One action's state, which turns events that may be lost or repeated into presses and releases
//! that come in pairs.

use godot::classes::InputEvent;
use godot::prelude::*;
use riposte_core::Key;

use super::device::{Device, deadzone};

/// A trigger goes down no sooner than this, and comes up at this share of where it went down.
const LEAST_PULL: f32 = 0.3;
const LET_GO_AT: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Key(Key),
    Special(usize),
    Style,
    Signal,
}

#[derive(Clone, PartialEq)]
pub struct Action {
    /// As the data and the signals have it.
    pub name: StringName,
    /// As the input map has it.
    pub mapped: StringName,
    pub purpose: Purpose,
}

pub struct Button {
    pub action: Action,
    /// It may be down without being ours, as when the UI took the click.
    is_down: bool,
    /// The event in hand put it down.
    is_fresh: bool,
    pub is_held: bool,
}

impl Button {
    /// What is down already was pressed for something else, such as to start the scene.
    pub fn new(action: Action, device: Device) -> Self {
        let mut button = Self { action, is_down: false, is_fresh: false, is_held: false };
        button.is_down = device.level_by_hand(&button.action.mapped) >= button.pull();
        button
    }

    fn pull(&self) -> f32 {
        deadzone(&self.action.mapped).max(LEAST_PULL)
    }

    fn come_up_if_free(&mut self, device: Device) -> bool {
        self.is_down &= device.level(&self.action.mapped) >= self.pull() * LET_GO_AT;
        !self.is_down && std::mem::take(&mut self.is_held)
    }

    /// Sees every event, before the UI does. Says whether it is released.
    pub fn see(&mut self, event: &Gd<InputEvent>, device: Device) -> bool {
        self.is_fresh = false;
        match device.level_in(event, &self.action.mapped) {
            Some(level) if level >= self.pull() => {
                self.is_fresh = !std::mem::replace(&mut self.is_down, true) && !event.is_echo();
                false
            }
            Some(_) => self.come_up_if_free(device),
            None => false,
        }
    }

    /// Sees an event that can press nothing.
    pub fn pass(&mut self) {
        self.is_fresh = false;
    }

    /// Nothing has handled the event that it last saw. Says whether that presses it.
    pub fn take(&mut self) -> bool {
        let is_fresh = std::mem::take(&mut self.is_fresh);
        self.is_held |= is_fresh;
        is_fresh
    }

    /// Catches up with what no event has told: `Some(true)` is a press, and `Some(false)` a release.
    /// Only a script presses so. A hand's press that never came here was taken by something else.
    pub fn poll(&mut self, device: Device, is_heeded: bool) -> Option<bool> {
        self.is_fresh = false;
        if self.is_down {
            return self.come_up_if_free(device).then_some(false);
        }
        self.is_down = device.level(&self.action.mapped) >= self.pull();
        self.is_held =
            self.is_down && is_heeded && device.level_by_hand(&self.action.mapped) == 0.0;
        self.is_held.then_some(true)
    }
}
