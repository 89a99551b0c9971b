//! The `hazards` section, and its checks.

use super::{Hazard, Timing};
use crate::base::Micros;
use crate::data::range::{AMOUNT, LENGTH};
use crate::data::{Checker, EntryCheck, Fault};

crate::sections! {
    pub(crate) struct HazardData, checked by check {
        hazards: Hazard, "hazard", hazard, ById;
    }
}

/// A hazard hits one fighter at most once in a slice.
const SOONEST: std::ops::RangeInclusive<f64> = 0.05..=3600.0;

fn check(checker: &Checker) {
    checker.each(check_hazard);
}

fn check_hazard(it: &EntryCheck<Hazard>) {
    let hazard = it.entry;
    it.number("damage", hazard.damage, AMOUNT);
    it.number("poise", hazard.poise, AMOUNT);
    it.number("knockback", hazard.knockback, LENGTH);
    it.number("height", hazard.height, LENGTH);
    it.number("every", hazard.every.seconds(), SOONEST);
    it.number("lasts", hazard.lasts.seconds(), SOONEST);
    if matches!(hazard.timing, Timing::Timed | Timing::Triggered) && hazard.warning == Micros::ZERO
    {
        let cause = "a hazard that comes and goes needs a warning longer than 0";
        it.report(Fault::in_entry(hazard, "warning", cause).of_kind("telegraph"));
    }
    if let Some(effect) = &hazard.effect {
        it.applies(effect);
    }
}
