//! What data must satisfy before a battle may rely on it.

mod adventure;
mod enemies;
mod fighting;
mod modifiers;
mod places;
mod tactics;

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::cycle::{Link, check_cycle};
use super::fault::Fault;
use super::file::Own;
use super::table::Entry;
use crate::{Element, Error, Id, Lineage, Rules, Style};

const AMOUNT: RangeInclusive<f64> = 0.0..=crate::base::MOST;
const SHARE: RangeInclusive<f64> = 0.0..=1.0;
const FACTOR: RangeInclusive<f64> = 0.0..=100.0;
const LENGTH: RangeInclusive<f64> = 0.0..=1000.0;
const SIZE: RangeInclusive<f64> = 0.01..=1000.0;
const COUNT: RangeInclusive<f64> = 1.0..=100.0;
const DEGREES: RangeInclusive<f64> = 0.0..=360.0;

/// Advice on a name compares it with every valid one, so only this many faults get it.
const MOST_ADVISED: usize = 200;

struct Faults {
    found: RefCell<Vec<Fault>>,
    /// Checking stops at this many.
    most: usize,
}

impl Faults {
    fn push(&self, fault: Fault) {
        self.found.borrow_mut().push(fault);
    }

    fn count(&self) -> usize {
        self.found.borrow().len()
    }
}

pub(super) fn check(rules: &Rules, own: &Own, most: usize) -> Vec<Fault> {
    // The entries are measured against the tuning.
    if let Err(fault) = rules.tuning.check() {
        return vec![fault];
    }
    let faults = Faults { found: RefCell::default(), most };
    each(rules, &faults, fighting::check_move);
    each(rules, &faults, fighting::check_weapon);
    each(rules, &faults, fighting::check_style);
    each(rules, &faults, fighting::check_reaction);
    each(rules, &faults, fighting::check_effect);
    each(rules, &faults, modifiers::check_parts);
    each_own(rules, own, &faults, modifiers::check_moves_named);
    each(rules, &faults, fighting::check_combo);
    ring::<Lineage>(rules, &faults, |it| Link { id: &it.id, beats: &it.beats, reason: &it.reason });
    each::<Lineage>(rules, &faults, |it| _ = it.names::<Style>(&it.entry.id));
    each_own(rules, own, &faults, enemies::check_form);
    each(rules, &faults, enemies::check_enemy);
    adventure::check(rules, own, &faults);
    each(rules, &faults, places::check_swarm);
    each(rules, &faults, places::check_hazard);
    each_own(rules, own, &faults, places::check_home);
    ring::<Element>(rules, &faults, |it| Link { id: &it.id, beats: &it.beats, reason: &it.reason });
    each_own(rules, own, &faults, tactics::check_defence);
    each(rules, &faults, tactics::check_flag);
    each(rules, &faults, tactics::check_action);
    each_own(rules, own, &faults, tactics::check_build);
    each_own(rules, own, &faults, tactics::check_attack);
    each_own(rules, own, &faults, tactics::check_imbuing);
    each_own(rules, own, &faults, tactics::check_armor);
    for error in rules.tuning.defences.iter().filter_map(|id| rules.defence(id).err()) {
        let fault = Fault::in_section("tuning", "defences", error.to_string());
        faults.push(fault.of_kind("missing"));
    }
    faults.found.into_inner().into_iter().take(most).collect()
}

/// A section whose entries must beat each other in one ring.
fn ring<T: Entry>(rules: &Rules, faults: &Faults, link: fn(&T) -> Link) {
    let entries = T::table(rules).all();
    if let Err((index, cause)) = check_cycle(&entries.iter().map(link).collect::<Vec<_>>()) {
        let fault = match entries.get(index) {
            Some(entry) => Fault::in_entry(entry, "beats", cause),
            None => Fault::in_section(T::SECTION, "", cause),
        };
        faults.push(fault.of_kind("cycle"));
    }
}

fn each<T: Entry>(rules: &Rules, faults: &Faults, check: impl Fn(&Checking<T>)) {
    let entries = T::table(rules).all().iter().take_while(|_| faults.count() < faults.most);
    entries.for_each(|entry| check(&Checking { rules, entry, faults }));
}

/// Only the entries of the file being loaded. A built-in entry that names something which the
/// file has replaced, such as a form whose lineage a new cycle leaves out, is only unused.
fn each_own<T: Entry>(rules: &Rules, own: &Own, faults: &Faults, check: fn(&Checking<T>)) {
    each::<T>(rules, faults, |it| {
        if own.contains(&(T::SECTION, it.entry.id().clone())) {
            check(it);
        }
    });
}

struct Checking<'a, T> {
    rules: &'a Rules,
    entry: &'a T,
    faults: &'a Faults,
}

impl<'a, T: Entry> Checking<'a, T> {
    fn report(&self, fault: Fault) {
        self.faults.push(fault);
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

    fn missing<'v>(&self, kind: &'static str, id: &Id, valid: impl Iterator<Item = &'v str>) {
        let advised = (self.faults.count() < MOST_ADVISED).then_some(valid);
        let error = Error::unknown(kind, id, advised.into_iter().flatten());
        self.report(Fault::in_entry(self.entry, id, error).of_kind("missing"));
    }

    fn names<Other: Entry>(&self, id: &Id) -> Option<&'a Other> {
        let table = Other::table(self.rules);
        let found = table.find(id);
        if found.is_none() {
            self.missing(Other::KIND, id, table.all().iter().map(|it| it.id().as_str()));
        }
        found
    }
}
