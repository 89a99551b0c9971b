//! Passing time. A step is cut into slices, and in each slice every fighter takes a turn, swings
//! land, projectiles fly and effects tick. A slice can stop for the host and go on later.

mod alone;
mod coasting;
mod lookahead;
mod strikers;

use std::ops::ControlFlow;

pub(crate) use coasting::*;
use serde::{Deserialize, Serialize};
pub(crate) use strikers::*;

use crate::base::{FighterId, Micros, Recent, Spares, prefetch};
use crate::fight::soundness::MOST_APART;
use crate::fight::{
    ActiveMove, Arrival, Battle, Contacts, Fight, HitChange, HostQueue, Layers, Setup, Stages,
    Stop, World,
};

/// Room for events that has gone unused for so many slices is given back.
const EVENT_MEMORY: u16 = 256;

/// Room to work in, kept so that a step allocates nothing. It is no part of the battle's state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    /// Those who need a whole turn in this slice.
    turn_order: Vec<FighterId>,
    not_coasting: Vec<FighterId>,
    /// Coasters that have met a wall or lost their floor in this slice.
    surprises: Vec<(FighterId, Arrival)>,
    pub active_moves: Spares<ActiveMove>,
    pub setups: Recent<Setup>,
    /// The most events in any of the last so many slices.
    busiest: (usize, u16),
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
enum SlicePart {
    Turns,
    Swings,
    Projectiles,
    Effects,
    #[default]
    Over,
}

/// How far the step has got. It is part of the battle's state, because a battle that has stopped
/// for the host can be cloned or snapshotted.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StepProgress {
    step_ends: Micros,
    slice_length: Micros,
    part: SlicePart,
    strikers: Strikers,
    pub contacts: Contacts,
    /// The projectiles that have met something in this slice, by their places in the list.
    pub stops: Vec<(usize, Stop)>,
    /// Those whose timed effects may be due in this slice.
    pub affected: Vec<FighterId>,
    pub host: HostQueue,
}

impl StepProgress {
    pub fn is_sound(&self, projectiles: usize, now: Micros) -> bool {
        let is_stopped = self.slice_length > Micros::ZERO;
        (Micros::ZERO..=Battle::SLICE).contains(&self.slice_length)
            && (!is_stopped || (self.step_ends - now).0.unsigned_abs() <= MOST_APART)
            && (is_stopped || self.step_ends == Micros::ZERO)
            && self.stops.iter().all(|it| it.0 < projectiles)
            && self.contacts.is_sound(self.host.contacts())
    }
}

impl Battle {
    pub(crate) fn pass_time(&mut self, time: Micros, world: &mut dyn World) {
        if self.request().is_none() {
            self.progress.step_ends = self.now + time;
            self.run_slices(world);
        }
    }

    pub(crate) fn answer_hit(&mut self, change: HitChange, world: &mut dyn World) {
        self.fight(world, self.progress.slice_length).take_host_answer(change);
        self.run_slices(world);
    }

    fn run_slices(&mut self, world: &mut dyn World) {
        while self.fight(world, self.progress.slice_length).run_slice().is_continue() {
            if self.now >= self.progress.step_ends || Layers::stops_clock(self) {
                (self.progress.step_ends, self.progress.slice_length) =
                    (Micros::ZERO, Micros::ZERO);
                return;
            }
            let length = Self::SLICE.min(self.progress.step_ends - self.now);
            self.now += length;
            (self.progress.slice_length, self.progress.part) = (length, SlicePart::Turns);
        }
    }
}

impl Fight<'_> {
    /// Runs what is left of the slice, and breaks if a hit waits for the host.
    fn run_slice(&mut self) -> ControlFlow<()> {
        loop {
            self.stop_for_host()?;
            self.progress.part = match self.progress.part {
                SlicePart::Turns => {
                    self.take_turns();
                    self.release_held_hits();
                    SlicePart::Swings
                }
                SlicePart::Swings => {
                    self.run_strikers()?;
                    self.fly_projectiles();
                    SlicePart::Projectiles
                }
                SlicePart::Projectiles => {
                    self.land_projectiles()?;
                    SlicePart::Effects
                }
                SlicePart::Effects => {
                    self.tick_effects();
                    Layers::slice_ended(self);
                    self.progress.affected.clear();
                    self.trim_events();
                    SlicePart::Over
                }
                SlicePart::Over => return ControlFlow::Continue(()),
            };
        }
    }

    /// Brings the search for neighbours up to date between two steps.
    pub fn count_crowd(&mut self) {
        self.count_fighters(None);
    }

    /// Counts everyone into the crowd, and lists those who need a turn. The rest coast as they are
    /// counted, so that most of a crowd is read only once in a slice.
    fn count_fighters(&mut self, schedule: Option<&ThinkSchedule>) {
        let Scratch { turn_order, not_coasting, surprises, .. } = self.scratch;
        turn_order.clear();
        not_coasting.clear();
        self.crowd.clear();
        Layers::count_starting(self.attached);
        let prefetches = prefetch::pays_for(self.fighters.len());
        for (place, (id, fighter)) in self.fighters.iter_mut().enumerate() {
            if prefetches {
                lookahead::prefetch_coaster_after(fighter);
            }
            if !fighter.is_active() {
                fighter.skip(self.now - self.since);
                continue;
            }
            self.crowd.note_place(fighter.world, fighter.position.y);
            match fighter.coasting_at(self.since) {
                None => not_coasting.push(id),
                coasting => {
                    Layers::counted(self.attached, fighter, coasting);
                    self.crowd.add(id, fighter.spot(), fighter.radius, fighter.team);
                }
            }
            let thinks = schedule.is_none_or(|schedule| schedule.includes(place));
            if thinks || !fighter.coast_through(self.since..self.now, id, self.world, surprises) {
                turn_order.push(id);
            }
        }
        for (index, &id) in not_coasting.iter().enumerate() {
            lookahead::prefetch_count(self.fighters, &not_coasting[index..]);
            let fighter = &self.fighters[id];
            if fighter.is_alive() {
                Layers::counted(self.attached, fighter, None);
                self.crowd.drawn.extend(fighter.setup.has_hurt_shapes.then_some(id));
                self.crowd.add(id, fighter.spot(), fighter.radius, fighter.team);
            }
        }
        self.crowd.sort();
    }

    fn take_turns(&mut self) {
        let schedule = ThinkSchedule::of(self.fighters.len(), self.since, self.now);
        self.count_fighters(schedule.as_ref());
        for index in 0..self.scratch.turn_order.len() {
            self.prefetch_turns(&self.scratch.turn_order[index..]);
            self.take_turn(self.scratch.turn_order[index], schedule.is_some());
        }
        while let Some((id, arrival)) = self.scratch.surprises.pop() {
            self.arrive(id, arrival);
        }
    }

    #[inline(never)]
    fn take_turn(&mut self, id: FighterId, may_coast: bool) {
        let old_heading = self.stop_coasting(id);
        Layers::think(self, id);
        if may_coast {
            Layers::plan_coasting(self, id, old_heading);
            let surprises = &mut self.scratch.surprises;
            if self.fighters[id].coast_through(self.since..self.now, id, self.world, surprises) {
                return;
            }
            self.fighters[id].coasting = None;
        }
        self.run_turn(id);
    }

    fn end_turn(&mut self, id: FighterId) {
        Layers::before_travel(self, id);
        self.travel(id);
        Layers::turn_ended(self, id);
        if !self.fighters[id].effects.is_empty() {
            self.progress.affected.push(id);
        }
    }

    fn tick_effects(&mut self) {
        self.progress.affected.sort_unstable();
        for index in 0..self.progress.affected.len() {
            self.prefetch_effects(&self.progress.affected[index..]);
            let id = self.progress.affected[index];
            if self.fighters.contains_key(id) {
                self.run_effects(id);
            }
        }
    }

    /// A crowd's first step has an event for everyone, and few steps after it come near that.
    fn trim_events(&mut self) {
        let (most, slices) = &mut self.scratch.busiest;
        (*most, *slices) = (self.events.len().max(*most), *slices + 1);
        if *slices == EVENT_MEMORY {
            let enough = 2 * (*most).max(64);
            if self.events.capacity() > 2 * enough {
                self.events.shrink_to(enough);
            }
            self.scratch.busiest = (0, 0);
        }
    }
}
