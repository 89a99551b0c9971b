//! What the rules take for granted of a battle, checked on one that was read from a stranger's bytes.

use super::{Battle, Fighter, Layers, Stages};
use crate::base::{Micros, has_sound_numbers};

/// A fighter's timeline is never farther than this from its clock.
pub(super) const MOST_APART: u64 = 3_600_000_000;

impl Fighter {
    pub(crate) fn is_sound(&self, now: Micros) -> bool {
        self.setup.check().is_ok()
            && Layers::is_sound(self)
            && (self.cursor - self.clock.local(now)).0.unsigned_abs() <= MOST_APART
    }
}

impl Battle {
    pub(crate) fn is_sound(&self) -> bool {
        has_sound_numbers(self)
            && (0..i64::MAX / 4).contains(&self.now.0)
            && self.fighters.is_sound()
            && self.progress.is_sound(self.projectiles.len(), self.now)
            && self.settings.check().is_ok()
            && self.fighters.values().all(|it| it.is_sound(self.now))
    }
}
