//! Hints: the combos that the keys pressed so far could still become.

use std::cmp::Reverse;

use super::{Book, Combo, Keys};

/// A combo that the string has begun and can still finish.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint<'a> {
    /// The combo.
    pub combo: &'a Combo,
    /// How many of its keys have been pressed.
    pub pressed: usize,
    /// Whether a shorter combo is being held back for it.
    pub holding: bool,
}

impl Book {
    /// The combos within reach: what is being waited for, then the furthest along, then the
    /// soonest done. An empty string has none.
    pub fn hints(&self, string: Keys) -> Vec<Hint<'_>> {
        let waited_for = self.find_match(string).and_then(|found| found.held_for);
        let mut hints: Vec<Hint> = self
            .usable_combos()
            .map(|combo| Hint {
                combo,
                pressed: string.progress_in(&combo.keys),
                holding: waited_for.is_some_and(|longer| longer.id == combo.id),
            })
            .filter(|hint| hint.holding || (hint.pressed > 0 && self.comes_true(string, hint)))
            .collect();
        hints.sort_by_key(|hint| (!hint.holding, Reverse(hint.pressed), hint.combo.keys.len()));
        hints.truncate(usize::from(self.rules().tuning().hint_count));
        hints
    }

    /// After `L L`, the hint `L H` would lie: `H` makes the longer `L L H`.
    fn comes_true(&self, mut string: Keys, hint: &Hint) -> bool {
        let mut rest = hint.combo.keys.iter().skip(hint.pressed).peekable();
        while let Some(step) = rest.next() {
            string = string.then(step);
            let found = self.find_match(string);
            if rest.peek().is_none() {
                return found.is_some_and(|found| found.fires && found.combo.id == hint.combo.id);
            }
            if found.is_some_and(|found| found.held_for.is_none()) {
                return false;
            }
        }
        false
    }
}
