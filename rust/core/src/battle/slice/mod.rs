//! One slice of time: everyone is counted and takes a turn, swings land, projectiles fly and
//! effects tick.

mod census;
mod lookahead;
mod strikers;

use strikers::Strikers;

use super::Fight;
use super::contacts::Contacts;
use super::march::Rota;
use super::projectiles::Stop;
use super::spares::Spares;
use crate::enemy::{Claim, Plan};
use crate::fighter::{Performance, Recent};
use crate::{BrainSetup, FighterId, Setup};

/// Room for events that has gone unused for so many slices is given back.
const EVENT_MEMORY: u16 = 256;

/// Room to work in, kept so that a step allocates nothing. It is no part of the battle's state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    /// Those who need a whole turn in this slice.
    turn_order: Vec<FighterId>,
    claims: Vec<Claim>,
    /// Those who were not marching at the census.
    halted: Vec<FighterId>,
    strikers: Strikers,
    pub(super) contacts: Contacts,
    /// The projectiles that have met something in this slice, by their places in the list.
    pub(super) stops: Vec<(usize, Stop)>,
    /// Those whose lasting effects may be due in this slice.
    pub affected: Vec<FighterId>,
    pub performances: Spares<Performance>,
    pub plans: Spares<Plan>,
    pub setups: Recent<Setup>,
    pub brain_setups: Recent<BrainSetup>,
    /// The most events in any of the last so many slices.
    busiest: (usize, u16),
}

impl Fight<'_> {
    pub(super) fn run_slice(&mut self) {
        let rota = Rota::of(self.fighters.len(), self.since, self.now);
        self.take_census(rota.as_ref());
        self.scratch.affected.clear();
        for index in 0..self.scratch.turn_order.len() {
            self.prefetch_turns(&self.scratch.turn_order[index..]);
            self.take_turn(self.scratch.turn_order[index], rota.is_some());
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
    fn take_turn(&mut self, id: FighterId, may_march: bool) {
        let old_heading = self.end_march(id);
        self.mind(id);
        self.tend_tactics(id);
        if may_march && !self.is_near_a_wall(id) {
            self.set_out(id, old_heading);
            if self.fighters[id].march_through(self.since..self.now, id, self.world) {
                return;
            }
            self.fighters[id].march = None;
        }
        self.run_turn(id);
    }

    fn end_turn(&mut self, id: FighterId) {
        self.keep_to_walls(id);
        self.travel(id);
        self.tend_hands(id);
        if !self.fighters[id].effects.is_empty() {
            self.scratch.affected.push(id);
        }
    }
}
