//! Stepping a battle, and taking its events.

use std::vec::Drain;

use super::{Event, ReplayEntry};
use crate::base::{Error, Micros};
use crate::fight::{Battle, HitChange, World};

impl Battle {
    /// Passes exactly `time`, and returns all that has happened since events were last taken.
    /// No time, or less, passes nothing. The step ends early if the clock stops for a choice.
    ///
    /// If the host runs scripts, the step may stop with a [`Battle::request`]. [`Battle::resume`]
    /// then runs the rest of it, and until then other steps pass no time.
    pub fn step(&mut self, time: Micros, world: &mut dyn World) -> Drain<'_, Event> {
        self.record(|| ReplayEntry::Step(time));
        self.in_recorded_world(world, |battle, world| battle.pass_time(time, world));
        self.take_events()
    }

    /// Answers the request, and goes on to the next one or to the end of the step.
    pub fn resume(
        &mut self,
        change: HitChange,
        world: &mut dyn World,
    ) -> Result<Drain<'_, Event>, Error> {
        self.request().ok_or(Error::NoPendingHit)?;
        change.check()?;
        self.record(|| ReplayEntry::Resume(change));
        self.in_recorded_world(world, |battle, world| battle.answer_hit(change, world));
        Ok(self.take_events())
    }

    /// What calls between steps have caused, in order.
    pub fn take_events(&mut self) -> Drain<'_, Event> {
        if let Some(recorder) = &mut self.recorder {
            recorder.add_events(&self.events);
        }
        self.events.drain(..)
    }

    fn in_recorded_world(
        &mut self,
        world: &mut dyn World,
        run: impl FnOnce(&mut Self, &mut dyn World),
    ) {
        let Some(mut recorder) = self.recorder.take() else { return run(self, world) };
        recorder.record_world(world, |world| run(self, world));
        self.recorder = Some(recorder);
    }
}
