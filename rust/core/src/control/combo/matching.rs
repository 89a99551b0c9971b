//! Finding the combo that a sequence of keys ends in.

use serde::{Deserialize, Serialize};

use super::{Book, Combo, Keys};
use crate::base::Id;

/// What happens to a finished combo whose keys also begin a longer one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum HoldPolicy {
    /// It doesn't fire, so that the longer one can be made.
    #[default]
    HoldBack,
    /// It fires, and the string goes on.
    FireAndContinue,
}

/// The combo that a string ends in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match<'a> {
    /// The winner of rules 1 and 2.
    pub combo: &'a Combo,
    /// The longer combo that rule 3 waits for: of several, the furthest along.
    pub held_for: Option<&'a Combo>,
    /// Whether the finisher starts, under the book's policy.
    pub fires: bool,
}

impl Match<'_> {
    /// If it doesn't fire, its id and that of the combo that it waits for.
    pub fn held_back(&self) -> Option<(Id, Id)> {
        let longer = self.held_for.filter(|_| !self.fires)?;
        Some((self.combo.id.clone(), longer.id.clone()))
    }
}

impl Book {
    /// Applies the three matching rules to a string. Full ties go to the earlier in the catalog.
    pub fn find_match(&self, string: Keys) -> Option<Match<'_>> {
        let catalog = self.rules().combos();
        let (place, longer) = self.usable().find(catalog, string)?;
        let (combo, held_for) = (&catalog[place], longer.map(|place| &catalog[place]));
        let fires = held_for.is_none() || self.hold_policy() == HoldPolicy::FireAndContinue;
        Some(Match { combo, held_for, fires })
    }

    /// The combo whose finisher the string starts, if any.
    pub fn finisher_for(&self, string: Keys) -> Option<&Combo> {
        self.find_match(string).filter(|found| found.fires).map(|found| found.combo)
    }
}
