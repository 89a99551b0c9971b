//! Prefetching. A crowd doesn't fit in the processor's caches, so each loop asks for a
//! fighter's memory a little ahead of its work: first the fighter, and then what it points to.

use std::mem::offset_of;

use crate::base::{FighterId, prefetch};
use crate::fight::{Battle, Fight, Fighter, Fighters, Layers, Stages};

/// How many fighters lie between two requests. Short work needs more, to give memory as long.
const TURNS_APART: usize = 2;
const SHORT_WORK_APART: usize = 8;
const COASTERS_AHEAD: usize = 16;

/// What coasting reads of a fighter that comes a little after this one.
#[inline]
pub(super) fn prefetch_coaster_after(fighter: &Fighter) {
    Fighters::prefetch_after(fighter, COASTERS_AHEAD, offset_of!(Fighter, setup));
}

/// Asks for the fighter that is twice `apart` down the queue, and gives the one that is halfway.
#[inline]
fn coming<'a>(all: &'a Fighters, queue: &[FighterId], apart: usize) -> Option<&'a Fighter> {
    queue.get(2 * apart).into_iter().for_each(|&id| all.prefetch(id));
    all.get(*queue.get(apart)?)
}

/// What counting a fighter that doesn't coast reads.
#[inline]
pub(super) fn prefetch_count(all: &Fighters, queue: &[FighterId]) {
    coming(all, queue, SHORT_WORK_APART).into_iter().for_each(Layers::prefetch_state);
}

impl Battle {
    /// For a host that goes through a crowd in order: asks the processor for the place and facing of a
    /// fighter that comes a little after this one.
    #[inline]
    pub fn prefetch_after(&self, id: FighterId) {
        self.fighters.get(id).into_iter().for_each(prefetch_coaster_after);
    }
}

impl Fight<'_> {
    #[inline]
    pub(super) fn prefetch_effects(&self, queue: &[FighterId]) {
        if let Some(it) = coming(self.fighters, queue, SHORT_WORK_APART) {
            prefetch::whole(it.effects.as_ptr());
        }
    }

    #[inline]
    pub(super) fn prefetch_turns(&self, queue: &[FighterId]) {
        let later = queue.get(TURNS_APART..).unwrap_or_default();
        let Some(it) = coming(self.fighters, later, TURNS_APART) else { return };
        Layers::prefetch_state(it);
        it.active_move().into_iter().for_each(|active| prefetch::whole(active));
        it.effects.first().into_iter().for_each(|active| prefetch::whole(active));
        if prefetch::pays_for(self.fighters.len()) {
            let sooner = &self.fighters[later[0]];
            self.crowd.prefetch_cells(it.spot());
            self.crowd.prefetch_spots(sooner.spot());
            Layers::prefetch_target(self, sooner);
            self.world.prefetch(queue);
        }
    }
}
