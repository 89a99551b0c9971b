//! The `builds` section, and its checks. Each rule checks the fields that name its own entries.

use super::Build;
use crate::control::combo::Weapon;
use crate::data::range::AMOUNT;
use crate::data::{Checker, EntryCheck};
use crate::fight::Move;

crate::sections! {
    pub(crate) struct BuildData, checked by check {
        builds: Build, "build", build, ById;
    }
}

fn check(checker: &Checker) {
    checker.each_own(check_build);
}

fn check_build(it: &EntryCheck<Build>) {
    let build = it.entry;
    it.number("health", build.health.unwrap_or(1.0), 0.01..=*AMOUNT.end());
    it.all::<crate::fight::Element>(&build.element);
    it.all::<Weapon>(&build.weapon);
    it.all::<Move>(&build.basics);
    for modifier in &build.modifiers {
        it.modifier(modifier);
    }
}
