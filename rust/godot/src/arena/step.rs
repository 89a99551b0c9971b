//! Passing time: bodies in, the battle's step, then bodies, animation and signals out.

use godot::prelude::*;
use riposte_core::{Battle, Micros, Presence};

use crate::body::Rays;
use crate::combo::ComboTracker;
use crate::engine::call::CallSite;
use crate::engine::signals::{Signals, deliver_postponed, may_emit};
use crate::host::{GodotWorld, Host, SharedHost};
use crate::places;

impl SharedHost {
    /// A long step is cut up here as well as in the core, so that scripts get to answer in time.
    pub(super) fn advance(&self, call: CallSite, seconds: f64) {
        if !may_emit(call) {
            return;
        }
        if self.read(|host| host.stepping) != Some(false) {
            return call.fail("the arena is in the middle of a step; use call_deferred");
        }
        deliver_postponed();
        let (began, mut left) = (std::time::Instant::now(), Micros::ZERO);
        self.edit(|host| {
            let exact = seconds * 1e6 + host.remainder;
            left = Micros(exact.round() as i64);
            (host.remainder, host.stepping) = (exact - exact.round(), true);
        });
        self.run_deferred();
        while left > Micros::ZERO && self.read(Host::can_step) == Some(true) {
            let slice = left.min(Battle::SLICE);
            left = left - slice;
            let Some((mut signals, rest)) = self.change(|host| host.step(slice)) else { break };
            signals.append(rest);
            signals.emit();
            self.run_deferred();
        }
        let mut signals = Signals::default();
        self.edit(|host| {
            (host.stepping, host.step_time) = (false, began.elapsed());
            signals.add(host.arena, "stepped", vslice![(seconds - left.seconds()).max(0.0)]);
        });
        signals.emit();
        // After the step, so that a script which awaits the end may restore or replay at once.
        if self.read(Host::is_replay_over) == Some(true) {
            self.end_replay().emit();
        }
    }

    /// The work between two slices that needs nothing to be borrowed.
    fn run_deferred(&self) {
        places::run_deferred(self);
        self.settle();
        deliver_postponed();
    }
}

impl Host {
    /// A replay has its choices on record.
    fn can_step(&self) -> bool {
        if self.is_replaying() { !self.is_replay_over() } else { !self.battle.is_waiting() }
    }

    fn step(&mut self, time: Micros) -> Signals {
        if let Some(events) = self.step_replay(time) {
            places::move_sites(self);
            let mut signals = self.show_poses();
            signals.append(self.translate(events));
            return signals;
        }
        self.follow_targets();
        self.read_bodies();
        places::read_sites(self);
        self.follow_anchors();
        let Self { battle, actors, by_node, pixels_per_meter, wall_mask, .. } = self;
        let (scale, rays) = (*pixels_per_meter, &Rays::default());
        let mut world = GodotWorld { actors, by_node, scale, wall_mask: *wall_mask, rays };
        let before = battle.now();
        let events: Vec<_> = battle.step(time, &mut world).collect();
        let elapsed = battle.now() - before;
        self.housing.update(&mut self.battle, elapsed, &events);
        self.anchor_projectiles();
        places::move_sites(self);

        let mut signals = self.show_poses();
        let trackers = self.trackers.clone();
        signals.append(self.translate(events));
        crate::adventure::step_adventures(self, time, &mut signals);
        signals.then(move || {
            for tracker in trackers.into_iter().filter_map(|it| it.get_as()) {
                ComboTracker::let_time_pass(tracker, time);
            }
        });
        signals
    }

    /// Turns the bodies, and has their animators follow.
    pub(super) fn show_poses(&mut self) -> Signals {
        let mut signals = Signals::default();
        let mut poses = Vec::new();
        for (id, actor) in &mut self.actors {
            let Ok(fighter) = self.battle.fighter(id) else { continue };
            if actor.presence == Presence::Absent {
                continue;
            }
            if let Some(body) = &mut actor.body {
                body.show_facing(fighter.facing(), actor.turns_body);
                if let Some(ask) = body.request_path() {
                    signals.then(ask);
                }
            }
            if let Some(animator) = &actor.animator {
                if let Ok(mut it) = animator.try_borrow_mut() {
                    it.take_pose(&fighter);
                }
                poses.push(animator.clone());
            }
        }
        // A clip can call scripts, so it too waits until nothing is borrowed.
        signals.then(move || {
            poses.iter().filter_map(|it| it.try_borrow_mut().ok()).for_each(|mut it| it.play());
        });
        signals
    }
}
