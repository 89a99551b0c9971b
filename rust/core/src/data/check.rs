//! The tools with which each rule checks its own entries, once all the files are read.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Entry, Fault, OwnEntries, Rules};
use crate::base::{Error, Id};

/// The ranges that checks share.
pub mod range {
    use std::ops::RangeInclusive;

    /// Damage, health, a cost and the like.
    pub const AMOUNT: RangeInclusive<f64> = 0.0..=crate::base::MOST;
    /// A part of a whole.
    pub const SHARE: RangeInclusive<f64> = 0.0..=1.0;
    /// A multiplier.
    pub const FACTOR: RangeInclusive<f64> = 0.0..=100.0;
    /// Metres.
    pub const LENGTH: RangeInclusive<f64> = 0.0..=1000.0;
    /// Metres, and not 0.
    pub const SIZE: RangeInclusive<f64> = 0.01..=1000.0;
    /// A small number of things, and not 0.
    pub const COUNT: RangeInclusive<f64> = 1.0..=100.0;
    /// An angle.
    pub const DEGREES: RangeInclusive<f64> = 0.0..=360.0;
}

/// Advice on a name compares it with every valid one, so only this many faults get it.
const MOST_ADVISED: usize = 200;

/// Gathers the faults of a set of rules.
pub struct Checker<'a> {
    /// What is being checked. Its ids may name nothing.
    pub rules: &'a Rules,
    own: &'a OwnEntries,
    faults: RefCell<Vec<Fault>>,
    /// Checking stops at this many faults.
    most: Cell<usize>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(rules: &'a Rules, own: &'a OwnEntries, most: usize) -> Self {
        Self { rules, own, faults: RefCell::default(), most: Cell::new(most) }
    }

    pub(super) fn into_faults(self) -> Vec<Fault> {
        self.faults.into_inner()
    }

    fn count(&self) -> usize {
        self.faults.borrow().len()
    }

    /// Adds a fault.
    pub fn report(&self, fault: Fault) {
        if self.count() < self.most.get() {
            self.faults.borrow_mut().push(fault);
        }
    }

    /// Adds a fault that would make later checks misleading, and ends the checking.
    pub fn report_last(&self, fault: Fault) {
        self.report(fault);
        self.most.set(0);
    }

    /// Checks every entry of a section.
    pub fn each<T: Entry>(&self, check: impl Fn(&EntryCheck<T>)) {
        for entry in self.rules.table::<T>().all() {
            if self.count() >= self.most.get() {
                break;
            }
            check(&EntryCheck { rules: self.rules, entry, checker: self });
        }
    }

    /// Checks only the entries of the file being loaded. A built-in entry that names something
    /// which the file has taken out is only unused.
    pub fn each_own<T: Entry>(&self, check: impl Fn(&EntryCheck<T>)) {
        self.each::<T>(|it| {
            if self.own.contains(&(T::SECTION, it.entry.id().clone())) {
                check(it);
            }
        });
    }
}

/// The check of one entry. Its faults point at the field or the value that they name.
pub struct EntryCheck<'a, T> {
    /// The rules that hold it.
    pub rules: &'a Rules,
    /// The entry.
    pub entry: &'a T,
    checker: &'a Checker<'a>,
}

impl<'a, T: Entry> EntryCheck<'a, T> {
    /// Adds a fault.
    pub fn report(&self, fault: Fault) {
        self.checker.report(fault);
    }

    /// Adds a fault at `word` unless the condition holds.
    pub fn require(&self, holds: bool, word: &str, cause: impl Display) {
        if !holds {
            self.report(Fault::in_entry(self.entry, word, cause));
        }
    }

    /// Requires a field to lie in a range.
    pub fn number(&self, field: &'static str, value: impl Into<f64>, range: RangeInclusive<f64>) {
        if let Err(error) = Error::check_range(field, value.into(), range) {
            self.report(Fault::in_entry(self.entry, field, error));
        }
    }

    /// Reports an id that is not among the valid ones.
    pub fn missing<'v>(&self, noun: &'static str, id: &Id, valid: impl Iterator<Item = &'v str>) {
        let advised = (self.checker.count() < MOST_ADVISED).then_some(valid);
        let error = Error::unknown(noun, id, advised.into_iter().flatten());
        self.report(Fault::in_entry(self.entry, id, error).of_kind("missing"));
    }

    /// Requires an id to name an entry, and gives that.
    pub fn names<Other: Entry>(&self, id: &Id) -> Option<&'a Other> {
        let table = self.rules.table::<Other>();
        let found = table.find(id);
        if found.is_none() {
            self.missing(Other::NOUN, id, table.all().iter().map(|it| it.id().as_str()));
        }
        found
    }

    /// Requires each id to name an entry.
    pub fn all<'id, Other: Entry>(&self, ids: impl IntoIterator<Item = &'id Id>) {
        for id in ids {
            self.names::<Other>(id);
        }
    }
}
