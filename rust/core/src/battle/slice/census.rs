//! Counting everyone: where they stand, and whom they wait to attack.

use super::Scratch;
use crate::battle::Fight;
use crate::battle::march::Rota;
use crate::enemy::{Claim, TurnQueue};

impl Fight<'_> {
    /// Brings the crowd and the queues up to date between two steps.
    pub fn count_crowd(&mut self) {
        self.take_census(None);
    }

    /// Those whom the rota lets march do so as they are counted, so that most of a crowd is read
    /// once in a slice. The rest make the turn order.
    pub(super) fn take_census(&mut self, rota: Option<&Rota>) {
        let mut claims = std::mem::take(&mut self.scratch.claims);
        let Scratch { turn_order, halted, .. } = self.scratch;
        turn_order.clear();
        claims.clear();
        halted.clear();
        self.crowd.clear();
        for (place, (id, fighter)) in self.fighters.iter_mut().enumerate() {
            super::lookahead::prefetch_marcher_after(fighter);
            fighter.queue = TurnQueue::default();
            if !fighter.is_active() {
                fighter.skip(self.now - self.since);
                continue;
            }
            self.crowd.has_worlds |= fighter.world != 0;
            match fighter.march_at(self.since) {
                None => halted.push(id),
                Some(march) => {
                    claims
                        .extend(march.waiting.map(|(target, since)| Claim::waiting(target, since)));
                    self.crowd.add(id, fighter.spot(), fighter.radius, fighter.team);
                }
            }
            let thinks = rota.is_none_or(|rota| rota.calls_on(place));
            if thinks || !fighter.march_through(self.since..self.now, id, self.world) {
                turn_order.push(id);
            }
        }
        for (index, &id) in self.scratch.halted.iter().enumerate() {
            self.prefetch_claims(&self.scratch.halted[index..]);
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
