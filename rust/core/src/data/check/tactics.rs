use super::{AMOUNT, Checking, FACTOR, SHARE};
use crate::{
    Archetype, AttackFlag, Build, Defence, Effect, Element, Move, OverdriveAction, Part, Weapon,
};

/// Three chances of 0.333 still make a whole.
const ROUNDING: f64 = 1.5e-3;

pub fn check_defence(it: &Checking<Defence>) {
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

pub fn check_flag(it: &Checking<AttackFlag>) {
    it.number("dodge", it.entry.dodge, FACTOR);
    it.number("brace", it.entry.brace, FACTOR);
    it.number("counter", it.entry.counter, FACTOR);
}

pub fn check_action(it: &Checking<OverdriveAction>) {
    it.number("cost", it.entry.cost, AMOUNT);
    it.number("morale", it.entry.morale, AMOUNT);
    it.names::<Move>(&it.entry.makes);
    it.entry.effect.iter().for_each(|id| it.applies(id));
}

pub fn check_build(it: &Checking<Build>) {
    let build = it.entry;
    it.number("health", build.health.unwrap_or(1.0), 0.01..=*AMOUNT.end());
    build.element.iter().for_each(|id| _ = it.names::<Element>(id));
    build.weapon.iter().for_each(|id| _ = it.names::<Weapon>(id));
    build.basics.iter().for_each(|id| _ = it.names::<Move>(id));
    build.actions.iter().for_each(|id| _ = it.names::<OverdriveAction>(id));
    build.defences.iter().for_each(|id| _ = it.names::<Defence>(id));
    build.modifiers.iter().for_each(|modifier| it.number("times", modifier.times, FACTOR));
}

pub fn check_attack(it: &Checking<Move>) {
    it.number("mana_damage", it.entry.mana_damage, AMOUNT);
    it.entry.element.iter().for_each(|id| _ = it.names::<Element>(id));
    it.entry.flags.iter().for_each(|id| _ = it.names::<AttackFlag>(id));
    it.entry.effect.iter().for_each(|id| it.applies(id));
}

pub fn check_imbuing(it: &Checking<Effect>) {
    for part in &it.entry.parts {
        if let Part::Imbue(element) = part {
            it.names::<Element>(element);
        }
    }
}

pub fn check_armor(it: &Checking<Archetype>) {
    if let Some(armor) = &it.entry.elemental_armor {
        it.names::<Element>(&armor.element);
        it.number("amount", armor.amount, AMOUNT);
    }
}
