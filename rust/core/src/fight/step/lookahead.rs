//! A crowd too big for the processor's caches would wait for memory one read at a time. So each
//! loop over it asks for what it will read a few fighters on. Where one read gives the address of
//! the next, they are asked for in stages, each nearer than the one before.

use std::mem::offset_of;

use crate::base::{FighterId, prefetch_value};
use crate::fight::{Fight, Fighter, Fighters};

/// Fewer than this stay in the caches from step to step.
const MANY: usize = 1024;
/// How many fighters lie between two stages. Short work needs more, to give memory as long.
const TURNS_APART: usize = 2;
const GLANCES_APART: usize = 8;
const MARCHERS_AHEAD: usize = 16;

/// What the census reads of a fighter that comes a little after this one.
#[inline]
pub(crate) fn prefetch_marcher_after(fighter: &Fighter) {
    Fighters::prefetch_after(fighter, MARCHERS_AHEAD, offset_of!(Fighter, setup));
}

impl Fight<'_> {
    /// Asks for the fighter two stages on, and gives the one that is one stage on.
    #[inline]
    fn coming(&self, queue: &[FighterId], apart: usize) -> Option<&Fighter> {
        if self.fighters.len() < MANY {
            return None;
        }
        queue.get(2 * apart).into_iter().for_each(|&id| self.fighters.prefetch(id));
        self.fighters.get(*queue.get(apart)?)
    }

    /// What the census reads of those who are not marching.
    #[inline]
    pub(crate) fn prefetch_claims(&self, queue: &[FighterId]) {
        if let Some(brain) = self.coming(queue, GLANCES_APART).and_then(|it| it.brain.as_deref()) {
            prefetch_value(brain);
        }
    }

    /// What running the lasting effects reads.
    #[inline]
    pub(crate) fn prefetch_effects(&self, queue: &[FighterId]) {
        if let Some(it) = self.coming(queue, GLANCES_APART) {
            prefetch_value(it.effects.as_ptr());
        }
    }

    /// What a whole turn reads.
    #[inline]
    pub(crate) fn prefetch_turns(&self, queue: &[FighterId]) {
        let Some(it) = queue.get(TURNS_APART..).and_then(|later| self.coming(later, TURNS_APART))
        else {
            return;
        };
        it.brain.as_deref().into_iter().for_each(|brain| prefetch_value(brain));
        it.input.as_deref().into_iter().for_each(|input| prefetch_value(input));
        it.active_move().into_iter().for_each(|active_move| prefetch_value(active_move));
        it.effects.first().into_iter().for_each(|active| prefetch_value(active));
        self.crowd.prefetch_cells(it.spot());

        let it = &self.fighters[queue[TURNS_APART]];
        self.crowd.prefetch_spots(it.spot());
        if let Some(target) = it.brain.as_ref().and_then(|brain| brain.target) {
            self.fighters.prefetch(target);
        }
    }
}
