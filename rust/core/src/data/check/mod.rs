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

type Faults = RefCell<Vec<Fault>>;

const AMOUNT: RangeInclusive<f64> = 0.0..=crate::error::MOST;
const SHARE: RangeInclusive<f64> = 0.0..=1.0;
const FACTOR: RangeInclusive<f64> = 0.0..=100.0;
const LENGTH: RangeInclusive<f64> = 0.0..=1000.0;
const SIZE: RangeInclusive<f64> = 0.01..=1000.0;
const COUNT: RangeInclusive<f64> = 1.0..=100.0;
const DEGREES: RangeInclusive<f64> = 0.0..=360.0;

/// Giving advice on a name is slow, and nobody reads more.
const MOST_FAULTS: usize = 200;

pub(super) fn check(rules: &Rules, own: &Own) -> Vec<Fault> {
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
        faults.borrow_mut().push(fault.of_kind("missing"));
    }
    faults.into_inner().into_iter().take(MOST_FAULTS).collect()
}

/// A section whose entries must beat each other in one ring.
fn ring<T: Entry>(rules: &Rules, faults: &Faults, link: fn(&T) -> Link) {
    let entries = T::table(rules).all();
    if let Err((index, cause)) = check_cycle(&entries.iter().map(link).collect::<Vec<_>>()) {
        let fault = match entries.get(index) {
            Some(entry) => Fault::in_entry(entry, "beats", cause),
            None => Fault::in_section(T::SECTION, "", cause),
        };
        faults.borrow_mut().push(fault.of_kind("cycle"));
    }
}

fn each<T: Entry>(rules: &Rules, faults: &Faults, check: impl Fn(&Checking<T>)) {
    let entries = T::table(rules).all().iter().take_while(|_| faults.borrow().len() < MOST_FAULTS);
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
