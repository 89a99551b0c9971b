//! Passing time: bodies in, the battle's step, then bodies, animation and signals out.

use godot::prelude::*;
use riposte_core::{Battle, Event, Micros};

use crate::combo::ComboTracker;
use crate::engine::call::CallSite;
use crate::engine::signals::{Signals, deliver_postponed, may_emit};
use crate::host::{Host, SharedHost};
use crate::places;

impl SharedHost {
    /// A long step is cut up here as well as in the core, so that scripts get to answer in time.
    pub(super) fn advance(&self, call: CallSite, seconds: f64) {
        if !may_emit(call) || self.read(Host::is_client) != Some(false) {
            return;
        }
        if self.read(|host| host.stepping || host.is_asking) != Some(false) {
            return call.fail("the arena is in the middle of a step; use call_deferred");
        }
        deliver_postponed();
        // A snapshot may have been taken in a handler.
        self.answer_between_steps();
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
            self.give_orders(slice);
            self.ask_standing_conditions();
            self.pose_early(slice);
            let Some((mut events, before)) = self.change_quietly(|host| host.start_step(slice))
            else {
                break;
            };
            events.extend(self.answer_requests());
            let Some((mut signals, rest)) =
                self.change(|host| host.end_step(slice, before, events))
            else {
                break;
            };
            signals.append(rest);
            signals.emit();
            self.run_deferred();
        }
        let mut signals = Signals::default();
        self.edit(|host| {
            (host.stepping, host.step_time) = (false, began.elapsed());
            if !host.is_silent {
                signals.add(host.arena, "stepped", vslice![(seconds - left.seconds()).max(0.0)]);
            }
        });
        signals.emit();
        // After the step, so that a script which awaits the end may restore or replay at once.
        if self.read(Host::is_replay_over) == Some(true) {
            self.end_replay().emit();
        }
    }

    /// The work between two slices that needs nothing to be borrowed.
    pub(super) fn run_deferred(&self) {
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

    /// Returns the events so far, and the time before. The step may have stopped for a script.
    fn start_step(&mut self, time: Micros) -> (Vec<Event>, Micros) {
        let before = self.battle.now();
        self.ask_some_for_stat_listeners();
        if let Some(events) = self.step_replay(time) {
            return (events, before);
        }
        self.record_cast();
        self.follow_targets();
        self.prepare_bodies();
        places::read_sites(self);
        self.follow_anchors();
        (self.in_world(|battle, world| battle.step(time, world).collect()), before)
    }

    fn end_step(&mut self, time: Micros, before: Micros, events: Vec<Event>) -> Signals {
        if self.is_replaying() {
            places::move_sites(self);
            let mut signals = self.show_poses();
            signals.append(self.translate(events));
            self.signal_all_stats(&mut signals);
            return signals;
        }
        let elapsed = self.battle.now() - before;
        self.housing.update(&mut self.battle, elapsed, &events);
        self.anchor_projectiles();
        self.put_reported_bodies();
        self.show_step(time, events)
    }

    /// The poses and the signals of a step that has been run.
    pub(super) fn show_step(&mut self, time: Micros, events: Vec<Event>) -> Signals {
        places::move_sites(self);
        let mut signals = self.show_poses();
        let trackers = self.trackers.clone();
        signals.append(self.translate(events));
        self.signal_all_stats(&mut signals);
        if !self.is_silent {
            crate::adventure::step_adventures(self, time, &mut signals);
        }
        signals.then(move || {
            for tracker in trackers.into_iter().filter_map(|it| it.get_as()) {
                ComboTracker::let_time_pass(tracker, time);
            }
        });
        signals
    }
}
