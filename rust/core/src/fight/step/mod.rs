//! One slice of time: everyone is counted and takes a turn, swings land, projectiles fly and
//! effects tick.

mod census;
mod coasting;
mod lookahead;
mod strikers;

pub(crate) use coasting::*;
pub(crate) use lookahead::*;
pub(crate) use strikers::*;

use crate::base::{FighterId, Recent, Spares};
use crate::control::brain::{BrainSetup, Claim, Plan};
use crate::fight::{ActiveMove, Contacts, Fight, Setup, Stop};

/// Room for events that has gone unused for so many slices is given back.
const EVENT_MEMORY: u16 = 256;

/// Room to work in, kept so that a step allocates nothing. It is no part of the battle's state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    /// Those who need a whole turn in this slice.
    turn_order: Vec<FighterId>,
    claims: Vec<Claim>,
    /// Those who were not marching at the census.
    not_coasting: Vec<FighterId>,
    strikers: Strikers,
    pub(crate) contacts: Contacts,
    /// The projectiles that have met something in this slice, by their places in the list.
    pub(crate) stops: Vec<(usize, Stop)>,
    /// Those whose lasting effects may be due in this slice.
    pub affected: Vec<FighterId>,
    pub active_moves: Spares<ActiveMove>,
    pub plans: Spares<Plan>,
    pub setups: Recent<Setup>,
    pub brain_setups: Recent<BrainSetup>,
    /// The most events in any of the last so many slices.
    busiest: (usize, u16),
}

impl Fight<'_> {
    pub(crate) fn run_slice(&mut self) {
        let schedule = ThinkSchedule::of(self.fighters.len(), self.since, self.now);
        self.count_fighters(schedule.as_ref());
        self.scratch.affected.clear();
        for index in 0..self.scratch.turn_order.len() {
            self.prefetch_turns(&self.scratch.turn_order[index..]);
            self.take_turn(self.scratch.turn_order[index], schedule.is_some());
        }
        self.run_strikers();
        self.fly_projectiles();
        self.scratch.affected.sort_unstable();
        for index in 0..self.scratch.affected.len() {
            self.prefetch_effects(&self.scratch.affected[index..]);
            self.run_effects(self.scratch.affected[index]);
        }
        self.run_places();
        self.trim_events();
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

    #[inline(never)]
    fn take_turn(&mut self, id: FighterId, may_coast: bool) {
        let old_heading = self.stop_coasting(id);
        self.think(id);
        self.tend_tactics(id);
        if may_coast && !self.is_near_a_wall(id) {
            self.start_coasting(id, old_heading);
            if self.fighters[id].coast_through(self.since..self.now, id, self.world) {
                return;
            }
            self.fighters[id].coasting = None;
        }
        self.run_turn(id);
    }

    fn end_turn(&mut self, id: FighterId) {
        self.keep_to_walls(id);
        self.travel(id);
        self.update_input(id);
        if !self.fighters[id].effects.is_empty() {
            self.scratch.affected.push(id);
        }
    }
}
