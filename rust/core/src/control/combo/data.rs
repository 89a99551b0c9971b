//! The `combos`, `styles` and `weapons` sections, and their checks.

use super::{Combo, Style, Tier, Weapon};
use crate::data::range::{COUNT, LENGTH};
use crate::data::{Checker, EntryCheck};
use crate::fight::Move;

crate::sections! {
    pub(crate) struct ComboData, checked by check {
        combos: Combo, "combo", combo, Replaceable;
        tiers: Tier, "tier", tier, ById;
        styles: Style, "style", style, ById;
        weapons: Weapon, "weapon", weapon, ById;
    }
}

fn check(checker: &Checker) {
    checker.each(check_weapon);
    checker.each(check_style);
    checker.each(check_combo);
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
    it.all::<Move>(weapon.chain.iter().chain([&weapon.heavy]));
    it.all::<Move>(weapon.charges.iter().map(|charge| &charge.becomes));
    it.all::<Move>(weapon.air_light.iter().chain(&weapon.plunge).chain(&weapon.specials));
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
