//! A fighter's own time, which hit-stop holds still.

use serde::{Deserialize, Serialize};

use crate::base::Micros;

/// A fighter's view of the battle's one clock.
///
/// Its *age* runs on through hit-stop, and times its effects. Its *local* time stands still, and
/// times its moves and string. Both are functions of battle time, so a hit in the middle of a
/// step holds its victim exactly as long whether the victim was stepped before or after.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Clock {
    born: Micros,
    held_in_all: Micros,
    /// An age.
    held_until: Micros,
}

impl Clock {
    pub fn starting(now: Micros) -> Self {
        Self { born: now, held_in_all: Micros::ZERO, held_until: Micros::ZERO }
    }

    pub fn age(&self, at: Micros) -> Micros {
        at - self.born
    }

    pub fn time_at_age(&self, age: Micros) -> Micros {
        age + self.born
    }

    pub fn local(&self, at: Micros) -> Micros {
        self.age(at).max(self.held_until) - self.held_in_all
    }

    pub fn battle_time(&self, local: Micros) -> Micros {
        local + self.held_in_all + self.born
    }

    pub fn is_held(&self, at: Micros) -> bool {
        self.age(at) < self.held_until
    }

    pub fn held_in_all(&self) -> Micros {
        self.held_in_all
    }

    /// Holds that overlap count once.
    pub fn hold(&mut self, at: Micros, length: Micros) {
        let (start, end) = (self.age(at).max(self.held_until), self.age(at) + length);
        if end > start {
            self.held_in_all += end - start;
            self.held_until = end;
        }
    }

    /// Keeps its age while moving from a battle at one time to a battle at another.
    pub fn move_over(&mut self, from: Micros, to: Micros) {
        self.born += to - from;
    }
}
