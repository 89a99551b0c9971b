//! What the rules take for granted of a battle, checked on one that was read from a stranger's bytes.

use super::{Battle, Fighter};
use crate::base::{Micros, has_sound_numbers};
use crate::data::Library;

/// A fighter's timeline is never farther than this from its clock.
const MOST_APART: u64 = 3_600_000_000;

impl Fighter {
    pub(crate) fn is_sound(&self, _data: &Library, now: Micros) -> bool {
        self.setup.check().is_ok()
            && (self.cursor - self.clock.local(now)).0.unsigned_abs() <= MOST_APART
    }
}

impl Battle {
    pub(crate) fn is_sound(&self, data: &Library) -> bool {
        has_sound_numbers(self)
            && self.settings.check().is_ok()
            && self.fighters.values().all(|it| it.is_sound(data, self.now))
    }
}
