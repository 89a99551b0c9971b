//! Passing time: bodies in, the battle's step, then bodies, animation and signals out.

use godot::prelude::*;
use riposte_core::{Battle, Micros};

use super::world::GodotWorld;
use super::{Floor, Stage};
use crate::combo::ComboTracker;
use crate::node::Call;
use crate::signals::{Signals, may_emit};

impl Stage {
    /// A long step is cut up here as well as in the core, so that scripts get to answer in time.
    pub fn advance(&self, call: Call, seconds: f64) {
        if !may_emit(call) {
            return;
        }
        if self.read(|floor| floor.stepping) != Some(false) {
            return call.fail("the arena is in the middle of a step; use call_deferred");
        }
        let (began, mut left) = (std::time::Instant::now(), Micros::ZERO);
        self.edit(|floor| {
            let exact = seconds * 1e6 + floor.remainder;
            left = Micros(exact.round() as i64);
            (floor.remainder, floor.stepping) = (exact - exact.round(), true);
        });
        while left > Micros::ZERO {
            let slice = left.min(Battle::SLICE);
            left = left - slice;
            let Some((mut signals, rest)) = self.change(|floor| floor.step(slice)) else { break };
            signals.append(rest);
            signals.emit();
        }
        let mut signals = Signals::default();
        self.edit(|floor| {
            (floor.stepping, floor.step_time) = (false, began.elapsed());
            signals.add(floor.arena, "stepped", vslice![seconds]);
        });
        signals.emit();
    }
}

impl Floor {
    fn step(&mut self, time: Micros) -> Signals {
        self.follow_targets();
        self.read_bodies();
        let Self { battle, actors, by_node, pixels_per_meter, wall_mask, .. } = self;
        let mut world =
            GodotWorld { actors, by_node, scale: *pixels_per_meter, wall_mask: *wall_mask };
        let events = battle.step(time, &mut world).collect();

        let mut signals = Signals::default();
        let mut poses = Vec::new();
        for (id, actor) in &mut self.actors {
            let Ok(fighter) = self.battle.fighter(id) else { continue };
            if let Some(body) = &mut actor.body {
                body.show_facing(fighter.facing(), actor.turns_body && fighter.setup().moves_body);
                body.ask_the_way().into_iter().for_each(|ask| signals.then(ask));
            }
            if let Some(animator) = &actor.animator {
                animator.try_borrow_mut().into_iter().for_each(|mut it| it.take_pose(&fighter));
                poses.push(animator.clone());
            }
        }
        // A clip can call scripts, so it too waits until nothing is borrowed.
        signals.then(move || {
            poses.iter().filter_map(|it| it.try_borrow_mut().ok()).for_each(|mut it| it.play());
        });
        let trackers = self.trackers.clone();
        signals.append(self.translate(events));
        signals.then(move || {
            trackers.into_iter().filter_map(|it| it.get()).for_each(ComboTracker::let_time_pass);
        });
        signals
    }
}
