//! A crowd too big for the processor's caches would wait for memory one read at a time. Reading a
//! batch of fighters ahead of the work lets those waits overlap. Nothing here changes a result.

use std::hint::black_box;

use crate::FighterId;
use crate::battle::Fight;
use crate::fighter::Fighter;

/// So many fighters' memory fits in the nearest cache.
pub(super) const BATCH: usize = 32;
/// Fewer than this stay in the caches from step to step.
const MANY: usize = 2048;

impl Fight<'_> {
    fn each(&self, ids: &[FighterId], read: impl Fn(&Fighter)) {
        if self.fighters.len() >= MANY {
            ids.iter().filter_map(|&id| self.fighters.get(id)).for_each(read);
        }
    }

    /// What the census reads of those who are not marching.
    pub(super) fn warm_for_census(&self, ids: &[FighterId]) {
        self.each(ids, |it| _ = black_box((it.is_alive(), it.brain.is_some())));
        self.each(ids, |it| _ = black_box(it.brain.as_ref().map(|brain| brain.claim())));
    }

    /// What a march reads.
    pub(super) fn warm_for_march(&self, ids: &[FighterId]) {
        self.each(ids, |it| _ = black_box((it.radius, it.march.is_some(), it.heading, it.cursor)));
    }

    /// What a whole turn reads. Each round follows the pointers that the one before has read.
    pub(super) fn warm_for_turn(&self, ids: &[FighterId]) {
        self.each(ids, |it| {
            black_box((it.speed, it.mana.now, it.poise.now, it.height, it.action_count));
            black_box((it.poise_returns_at, it.effects.len(), self.crowd.warm_cells(it.spot())));
        });
        self.each(ids, |it| {
            let brain =
                it.brain.as_ref().map(|it| (it.archetype, it.target, it.gaze, it.rest_until));
            black_box((brain, it.effects.first().map(|lasting| lasting.effect)));
            black_box((it.performance().map(|it| it.started), self.crowd.warm_spots(it.spot())));
        });
        self.each(ids, |it| {
            let target = it.brain.as_ref().and_then(|brain| self.fighters.get(brain.target?));
            black_box(target.map(|it| (it.radius, it.queue, it.is_alive())));
        });
    }
}
