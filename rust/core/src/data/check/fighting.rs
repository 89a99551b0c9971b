use super::modifiers::require_staying;
use super::{AMOUNT, COUNT, Checking, DEGREES, LENGTH, SIZE};
use crate::{Combo, Delivery, Effect, Micros, Move, Part, Reaction, Shape, Style, Weapon};

pub fn check_move(it: &Checking<Move>) {
    let entry = it.entry;
    it.require(entry.active > Micros::ZERO, "active", "active must be longer than 0");
    it.number("stamina", entry.stamina, AMOUNT);
    it.number("mana", entry.mana, AMOUNT);
    it.number("special_points", entry.special_points, AMOUNT);
    it.number("damage", entry.damage, AMOUNT);
    it.number("poise", entry.poise_damage(), AMOUNT);
    it.number("hits", entry.hits, COUNT);
    it.number("knockback", entry.knockback, LENGTH);
    it.number("advance", entry.advance, -1000.0..=1000.0);
    it.number("overrun", entry.overrun.unwrap_or(0.0), LENGTH);
    it.number("lift", entry.lift, 0.0..=100.0);
    match &entry.delivery {
        Delivery::Swing(Shape::Arc { reach, degrees }) => {
            it.number("reach", *reach, SIZE);
            it.number("degrees", *degrees, DEGREES)
        }
        Delivery::Swing(Shape::Lane { reach, width }) => {
            it.number("reach", *reach, SIZE);
            it.number("width", *width, SIZE)
        }
        Delivery::Swing(Shape::Circle { radius, ahead }) => {
            it.number("radius", *radius, SIZE);
            it.number("ahead", *ahead, LENGTH)
        }
        Delivery::Shot(shot) => {
            it.number("speed", shot.speed, 0.1..=10_000.0);
            it.number("range", shot.range, SIZE);
            it.number("radius", shot.radius, LENGTH);
            it.number("count", shot.count, COUNT);
            it.number("spread", shot.spread, DEGREES);
            it.number("turns", shot.turns, 0.0..=100_000.0);
            it.number("burst", shot.burst, LENGTH)
        }
        Delivery::Zone(zone) => {
            it.number("radius", zone.radius, SIZE);
            it.number("range", zone.range, LENGTH);
            it.number("trips", zone.trips.unwrap_or(zone.radius), SIZE);
            it.number("pulses", zone.pulses, COUNT)
        }
        Delivery::Heal(amount) => it.number("delivery", *amount, AMOUNT),
        Delivery::Gesture => {}
    }
}

pub fn check_weapon(it: &Checking<Weapon>) {
    let weapon = it.entry;
    it.number("chain", weapon.chain.len() as f64, COUNT);
    let rising = weapon.charges.is_sorted_by(|a, b| a.after < b.after);
    it.require(
        rising && weapon.charges.len() <= 10,
        "charges",
        "up to 10 charges must rise in time",
    );
    (weapon.chain.iter().chain([&weapon.heavy]))
        .chain(weapon.charges.iter().map(|charge| &charge.becomes))
        .chain(weapon.air_light.iter().chain(&weapon.plunge).chain(&weapon.specials))
        .chain(weapon.finishers.keys().chain(weapon.finishers.values()))
        .for_each(|id| _ = it.names::<Move>(id))
}

pub fn check_style(it: &Checking<Style>) {
    it.require(!it.entry.weapons.is_empty(), "weapons", "it needs at least one weapon");
    it.entry.weapons.iter().for_each(|id| _ = it.names::<Weapon>(id))
}

pub fn check_reaction(it: &Checking<Reaction>) {
    it.number("push", it.entry.push, 0.0..=100.0)
}

pub fn check_effect(it: &Checking<Effect>) {
    let effect = it.entry;
    it.number("parts", effect.parts.len() as f64, 0.0..=16.0);
    let wounds = effect.parts.iter().filter(|part| matches!(part, Part::DamageOverTime { .. }));
    it.require(wounds.count() <= 1, "parts", "it can have only one DamageOverTime");
    effect.parts.iter().for_each(|part| match *part {
        Part::Launch { speed } => it.number("speed", speed, 0.1..=100.0),
        Part::BreakGuard => {}
        Part::PoiseDamage { amount, .. } => it.number("amount", amount, AMOUNT),
        Part::DamageOverTime { share, ticks, .. } => {
            let cause = "DamageOverTime needs the effect to last: give it `lasts`, in seconds";
            it.require(effect.lasts > Micros::ZERO, "parts", cause);
            it.number("share", share, LENGTH);
            it.number("ticks", ticks, COUNT)
        }
        Part::HealAttacker { share } => it.number("share", share, LENGTH),
        Part::Splash { share, radius, .. } => {
            it.number("share", share, LENGTH);
            it.number("radius", radius, LENGTH)
        }
        Part::Heal { amount } => it.number("amount", amount, AMOUNT),
        Part::Imbue(_) => require_staying(it, "Imbue"),
        Part::Modify(modifier) => {
            require_staying(it, "Modify");
            it.number("times", modifier.times, 0.0..=100.0)
        }
        _ => {}
    })
}

pub fn check_combo(it: &Checking<Combo>) {
    let combo = it.entry;
    it.names::<Style>(&combo.style);
    it.names::<Move>(&combo.finisher);
    combo.effect.iter().for_each(|id| it.applies(id));
    it.number("level", combo.level, 1.0..=it.rules.tuning.level_experience.len() as f64);
    it.number("power", combo.power, LENGTH)
}
