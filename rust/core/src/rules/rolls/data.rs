//! The `defences` and `attack_flags` sections, and their checks.

use super::{AttackFlag, Defence};
use crate::control::build::Build;
use crate::data::range::{AMOUNT, FACTOR, SHARE};
use crate::data::{Checker, EntryCheck, Fault};
use crate::fight::Move;

crate::sections! {
    pub(crate) struct RollData, checked by check {
        defences: Defence, "defence", defence, ById;
        attack_flags: AttackFlag, "attack flag", attack_flag, ById;
    }
}

/// Three chances of 0.333 still make a whole.
const ROUNDING: f64 = 1.5e-3;

fn check(checker: &Checker) {
    checker.each_own(check_defence);
    checker.each(check_flag);
    checker.each_own::<Build>(|it| it.all::<Defence>(&it.entry.defences));
    checker.each_own::<Move>(|it| it.all::<AttackFlag>(&it.entry.flags));
    for id in &checker.rules.tuning().defences {
        if let Err(error) = checker.rules.defence(id) {
            checker.report(
                Fault::in_section("tuning", "defences", error.to_string()).of_kind("missing"),
            );
        }
    }
}

fn check_defence(it: &EntryCheck<Defence>) {
    let defence = it.entry;
    it.number("mana", defence.mana, AMOUNT);
    it.number("outcomes", defence.outcomes.len() as f64, 1.0..=32.0);
    for outcome in &defence.outcomes {
        let (least, most) = outcome.takes;
        it.number("chance", outcome.chance, SHARE);
        it.number("returns", outcome.returns, FACTOR);
        let cause = "`takes` is the least and the most of the damage, as shares from 0 to 1";
        it.require(0.0 <= least && least <= most && most <= 1.0, &outcome.name, cause);
    }
    let whole: f64 = defence.outcomes.iter().map(|outcome| outcome.chance).sum();
    let cause = format!("the chances of its outcomes add up to {whole:.3}, and must add up to 1");
    it.require((whole - 1.0).abs() <= ROUNDING, "outcomes", cause);
    let ordered =
        defence.outcomes.is_sorted_by(|a, b| a.takes.0 + a.takes.1 <= b.takes.0 + b.takes.1);
    it.require(ordered, "outcomes", "its outcomes must go from taking least to taking most");
    if let Some(shown_by) = defence.shown_by.as_ref().and_then(|id| it.names::<Move>(id)) {
        let cause = format!("\"{}\" only shows it, and so must be harmless", shown_by.id);
        it.require(!shown_by.is_harmful(), &shown_by.id, cause);
    }
}

fn check_flag(it: &EntryCheck<AttackFlag>) {
    it.number("dodge", it.entry.dodge, FACTOR);
    it.number("brace", it.entry.brace, FACTOR);
    it.number("counter", it.entry.counter, FACTOR);
}
