//! The `combos`, `keys`, `styles` and `weapons` sections, and their checks.

use super::{Button, Combo, Key, Keys, Style, Tier, Weapon};
use crate::data::range::{COUNT, LENGTH};
use crate::data::{Checker, Entry, EntryCheck, Fault};
use crate::fight::Move;

crate::sections! {
    pub(crate) struct ComboData, checked by check {
        combos: Combo, "combo", combo, Replaceable;
        keys: Button, "key", key, Replaceable;
        tiers: Tier, "tier", tier, ById;
        styles: Style, "style", style, ById;
        weapons: Weapon, "weapon", weapon, ById;
    }
}

fn check(checker: &Checker) {
    checker.each(check_weapon);
    checker.each(check_style);
    checker.each(check_combo);
    checker.each(check_key);
    // What is built in and needs a key that a file has taken out is only unused.
    checker.each_own::<Combo>(|it| check_pattern(it, "keys", it.entry.keys));
    checker.each_own::<Weapon>(|it| {
        // A file's entry may have inherited the built-in side-on inputs.
        let is_built_in = |keys: Keys| keys.iter().all(|step| Key::BUILT_IN.contains(&step.key));
        let own = it.entry.inputs.iter().filter(|it| !(it.side_on && is_built_in(it.input)));
        own.for_each(|input| check_pattern(it, "inputs", input.input));
    });
}

fn check_key(it: &EntryCheck<Button>) {
    it.require(it.entry.key().is_some(), "id", "a key's id is one capital letter, such as \"K\"");
    it.all::<Move>(&it.entry.r#move);
}

fn check_pattern<T: Entry>(it: &EntryCheck<T>, field: &str, pattern: Keys) {
    if let Err(error) = it.rules.check_keys(pattern) {
        let cause = format!("in \"{pattern}\", {error}. A new key is listed under `keys`");
        it.report(Fault::in_entry(it.entry, field, cause).of_kind("missing"));
    }
}

fn check_weapon(it: &EntryCheck<Weapon>) {
    let weapon = it.entry;
    it.number("chain", weapon.chain.len() as f64, COUNT);
    let rising = weapon.charges.is_sorted_by(|a, b| a.after < b.after);
    it.require(
        rising && weapon.charges.len() <= 10,
        "charges",
        "up to 10 charges must rise in time",
    );
    it.all::<Move>(weapon.moves());
    let mut seen = std::collections::HashSet::new();
    for input in &weapon.inputs {
        let is_new = seen.insert((input.input, input.when.id(), input.side_on));
        it.require(is_new, "inputs", format!("it has \"{}\" twice for one situation", input.input));
        let cause = format!("\"{}\" is several steps, so make it a combo", input.input);
        it.require(input.input.len() == 1, "inputs", cause);
    }
    it.all::<Move>(weapon.finishers.keys().chain(weapon.finishers.values()));
}

fn check_style(it: &EntryCheck<Style>) {
    it.require(!it.entry.weapons.is_empty(), "weapons", "it needs at least one weapon");
    it.all::<Weapon>(&it.entry.weapons)
}

fn check_combo(it: &EntryCheck<Combo>) {
    let combo = it.entry;
    it.names::<Style>(&combo.style);
    it.names::<Tier>(&combo.tier);
    it.names::<Move>(&combo.finisher);
    if let Some(effect) = &combo.effect {
        it.applies(effect);
    }
    it.number("level", combo.level, 1.0..=it.rules.tuning().level_experience.len() as f64);
    it.number("power", combo.power, LENGTH)
}
