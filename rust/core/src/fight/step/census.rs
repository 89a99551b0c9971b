//! Counting everyone: where they stand, and whom they wait to attack.

use super::{Scratch, ThinkSchedule, prefetch_marcher_after};
use crate::control::brain::{Claim, TurnQueue};
use crate::fight::Fight;

impl Fight<'_> {
    /// Brings the crowd and the queues up to date between two steps.
    pub fn count_crowd(&mut self) {
        self.count_fighters(None);
    }

    /// Those whom the rota lets march do so as they are counted, so that most of a crowd is read
    /// once in a slice. The rest make the turn order.
    pub(crate) fn count_fighters(&mut self, schedule: Option<&ThinkSchedule>) {
        let mut claims = std::mem::take(&mut self.scratch.claims);
        let Scratch { turn_order, not_coasting, .. } = self.scratch;
        turn_order.clear();
        claims.clear();
        not_coasting.clear();
        self.crowd.clear();
        for (place, (id, fighter)) in self.fighters.iter_mut().enumerate() {
            prefetch_marcher_after(fighter);
            fighter.queue = TurnQueue::default();
            if !fighter.is_active() {
                fighter.skip(self.now - self.since);
                continue;
            }
            self.crowd.has_worlds |= fighter.world != 0;
            match fighter.coasting_at(self.since) {
                None => not_coasting.push(id),
                Some(coasting) => {
                    claims.extend(
                        coasting.waiting.map(|(target, since)| Claim::waiting(target, since)),
                    );
                    self.crowd.add(id, fighter.spot(), fighter.radius, fighter.team);
                }
            }
            let thinks = schedule.is_none_or(|schedule| schedule.includes(place));
            if thinks || !fighter.coast_through(self.since..self.now, id, self.world) {
                turn_order.push(id);
            }
        }
        for (index, &id) in self.scratch.not_coasting.iter().enumerate() {
            self.prefetch_claims(&self.scratch.not_coasting[index..]);
            let fighter = &self.fighters[id];
            if fighter.is_alive() {
                claims.extend(fighter.brain.as_ref().and_then(|brain| brain.claim()));
                self.crowd.drawn.extend(fighter.setup.has_hurt_shapes.then_some(id));
                self.crowd.add(id, fighter.spot(), fighter.radius, fighter.team);
            }
        }
        self.crowd.sort();
        for claim in claims.iter() {
            self.fighters.get_mut(claim.target).into_iter().for_each(|it| it.queue.count(claim));
        }
        self.scratch.claims = claims;
    }
}
