//! What data must satisfy before a battle may rely on it.

mod enemies;
mod fighting;

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::fault::Fault;
use super::table::Entry;
use crate::{Error, Id, Rules};

type Faults = RefCell<Vec<Fault>>;

const AMOUNT: RangeInclusive<f64> = 0.0..=crate::error::MOST;
const LENGTH: RangeInclusive<f64> = 0.0..=1000.0;
const SIZE: RangeInclusive<f64> = 0.01..=1000.0;
const COUNT: RangeInclusive<f64> = 1.0..=100.0;
const DEGREES: RangeInclusive<f64> = 0.0..=360.0;

/// Giving advice on a name is slow, and nobody reads more.
const MOST_FAULTS: usize = 200;

/// Every fault. `own_moves` are those of the file being loaded.
pub(super) fn check(rules: &Rules, own_moves: &[Id]) -> Vec<Fault> {
    // The entries are measured against the tuning.
    if let Err(fault) = rules.tuning.check() {
        return vec![fault];
    }
    let faults = Faults::default();
    each(rules, &faults, fighting::check_move);
    each(rules, &faults, fighting::check_weapon);
    each(rules, &faults, fighting::check_style);
    each(rules, &faults, fighting::check_reaction);
    each(rules, &faults, fighting::check_effect);
    each(rules, &faults, fighting::check_combo);
    enemies::check_lineages(rules, &faults);
    // Built-in forms of a lineage that a new cycle leaves out are only unused.
    for entry in own_moves.iter().filter_map(|id| rules.moves.find(id)) {
        enemies::check_form(&Checking { rules, entry, faults: &faults });
    }
    each(rules, &faults, enemies::check_enemy);
    faults.into_inner().into_iter().take(MOST_FAULTS).collect()
}

fn each<T: Entry>(rules: &Rules, faults: &Faults, check: fn(&Checking<T>)) {
    let entries = T::table(rules).all().iter().take_while(|_| faults.borrow().len() < MOST_FAULTS);
    entries.for_each(|entry| check(&Checking { rules, entry, faults }));
}

struct Checking<'a, T> {
    rules: &'a Rules,
    entry: &'a T,
    faults: &'a Faults,
}

impl<'a, T: Entry> Checking<'a, T> {
    fn report(&self, fault: Fault) {
        self.faults.borrow_mut().push(fault);
    }

    fn require(&self, holds: bool, word: &str, cause: impl Display) {
        if !holds {
            self.report(Fault::in_entry(self.entry, word, cause));
        }
    }

    fn number(&self, field: &'static str, value: impl Into<f64>, range: RangeInclusive<f64>) {
        if let Err(error) = Error::check_range(field, value.into(), range) {
            self.report(Fault::in_entry(self.entry, field, error));
        }
    }

    fn missing(&self, id: &Id, error: Error) {
        self.report(Fault::in_entry(self.entry, id, error).of_kind("missing"));
    }

    fn names<Other: Entry>(&self, id: &Id) -> Option<&'a Other> {
        Other::table(self.rules).get(id).map_err(|error| self.missing(id, error)).ok()
    }
}
