//! What data must satisfy before a battle may rely on it.

mod enemies;
mod fighting;

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::fault::Fault;
use super::table::Entry;
use crate::{Error, Id, Rules};

type Checked = Result<(), Fault>;

const AMOUNT: RangeInclusive<f64> = 0.0..=crate::error::MOST;
const LENGTH: RangeInclusive<f64> = 0.0..=1000.0;
const SIZE: RangeInclusive<f64> = 0.01..=1000.0;
const COUNT: RangeInclusive<f64> = 1.0..=100.0;
const DEGREES: RangeInclusive<f64> = 0.0..=360.0;

/// `own_moves` are those of the file being loaded.
pub(super) fn check(rules: &Rules, own_moves: &[Id]) -> Checked {
    rules.tuning.check()?;
    each(rules, fighting::check_move)?;
    each(rules, fighting::check_weapon)?;
    each(rules, fighting::check_style)?;
    each(rules, fighting::check_reaction)?;
    each(rules, fighting::check_effect)?;
    each(rules, fighting::check_combo)?;
    enemies::check_lineages(rules)?;
    // Built-in forms of a lineage that a new cycle leaves out are only unused.
    for entry in own_moves.iter().filter_map(|id| rules.moves.find(id)) {
        enemies::check_form(&Checking { rules, entry })?;
    }
    each(rules, enemies::check_enemy)
}

fn each<T: Entry>(rules: &Rules, check: fn(&Checking<T>) -> Checked) -> Checked {
    T::table(rules).all().iter().try_for_each(|entry| check(&Checking { rules, entry }))
}

struct Checking<'a, T> {
    rules: &'a Rules,
    entry: &'a T,
}

impl<'a, T: Entry> Checking<'a, T> {
    fn require(&self, holds: bool, word: &str, cause: impl Display) -> Checked {
        if holds { Ok(()) } else { Err(Fault::in_entry(self.entry, word, cause)) }
    }

    fn number(
        &self,
        field: &'static str,
        value: impl Into<f64>,
        range: RangeInclusive<f64>,
    ) -> Checked {
        let checked = Error::check_range(field, value.into(), range);
        checked.map(drop).map_err(|error| Fault::in_entry(self.entry, field, error))
    }

    fn names<Other: Entry>(&self, id: &Id) -> Result<&'a Other, Fault> {
        Other::table(self.rules).get(id).map_err(|error| Fault::in_entry(self.entry, id, error))
    }
}
