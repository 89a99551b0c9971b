//! One slice of time: everyone is counted and takes a turn, then projectiles fly and effects tick.

mod warming;

use self::warming::BATCH;
use super::Fight;
use super::march::Rota;
use super::spares::Spares;
use crate::enemy::{Claim, Plan, TurnQueue};
use crate::fighter::{Performance, Recent};
use crate::{BrainSetup, FighterId, Setup};

/// Room for events that has gone unused for so many slices is given back.
const EVENT_MEMORY: u16 = 256;

/// Room to work in, kept so that a step allocates nothing. It is no part of the battle's state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    turn_order: Vec<FighterId>,
    claims: Vec<Claim>,
    /// Those who were not marching at the census.
    halted: Vec<FighterId>,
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
        self.count_crowd();
        self.scratch.affected.clear();
        let count = self.scratch.turn_order.len();
        let rota = Rota::of(count, self.since, self.now);
        let thinks = |place| rota.as_ref().is_none_or(|rota| rota.calls_on(place));
        for first in (0..count).step_by(BATCH) {
            let places = first..count.min(first + BATCH);
            self.warm_for_march(&self.scratch.turn_order[places.clone()]);
            // The marchers go first, and then the rest, who have more to read.
            let (mut rest, mut len) = ([FighterId::default(); BATCH], 0);
            for place in places {
                let id = self.scratch.turn_order[place];
                if thinks(place) || !self.march(id) {
                    rest[len] = id;
                    len += 1;
                }
            }
            self.warm_for_turn(&rest[..len]);
            rest[..len].iter().for_each(|&id| self.take_turn(id, rota.is_some()));
        }
        self.fly_projectiles();
        self.scratch.affected.sort_unstable();
        for index in 0..self.scratch.affected.len() {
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
            if self.march(id) {
                return;
            }
            self.fighters[id].march = None;
        }
        self.run_timeline(id);
        self.keep_to_walls(id);
        self.travel(id);
        self.tend_hands(id);
        if !self.fighters[id].effects.is_empty() {
            self.scratch.affected.push(id);
        }
    }

    /// Takes the turn order, everyone's place and the queues to attack.
    pub fn count_crowd(&mut self) {
        let mut claims = std::mem::take(&mut self.scratch.claims);
        let Scratch { turn_order, halted, .. } = self.scratch;
        turn_order.clear();
        claims.clear();
        halted.clear();
        self.crowd.clear();
        for (id, fighter) in self.fighters.iter_mut() {
            turn_order.push(id);
            fighter.queue = TurnQueue::default();
            let Some(march) = fighter.march_at(self.since) else {
                halted.push(id);
                continue;
            };
            if let Some((target, since)) = march.waiting {
                claims.push(Claim::waiting(target, since));
            }
            self.crowd.add(id, fighter.spot(), fighter.radius, fighter.team);
        }
        for batch in self.scratch.halted.chunks(BATCH) {
            self.warm_for_census(batch);
            for (&id, fighter) in batch.iter().map(|id| (id, &self.fighters[*id])) {
                if fighter.is_alive() {
                    claims.extend(fighter.brain.as_ref().and_then(|brain| brain.claim()));
                    self.crowd.drawn.extend(fighter.setup.has_hurt_shapes.then_some(id));
                    self.crowd.add(id, fighter.spot(), fighter.radius, fighter.team);
                }
            }
        }
        self.crowd.sort();
        for claim in claims.iter() {
            self.fighters.get_mut(claim.target).into_iter().for_each(|it| it.queue.count(claim));
        }
        self.scratch.claims = claims;
    }
}
