//! The `enemies` section, and its checks.

use super::{Archetype, BossPhase, Pattern, Resting, unfair_move};
use crate::base::{Error, Id, Micros};
use crate::data::range::{AMOUNT, DEGREES, LENGTH, SIZE};
use crate::data::{Checker, EntryCheck, Fault};
use crate::fight::{ANY_AMOUNT, Element, Move};

crate::sections! {
    pub(crate) struct EnemyData, checked by check {
        enemies: Archetype, "enemy", enemy, ById;
    }
}

fn check(checker: &Checker) {
    checker.each(check_enemy);
}

fn check_enemy(it: &EntryCheck<Archetype>) {
    let enemy = it.entry;
    it.number("health", enemy.health, 0.01..=*AMOUNT.end());
    it.number("poise", enemy.poise, AMOUNT);
    it.number("stamina", enemy.stamina, AMOUNT);
    it.number("radius", enemy.radius, SIZE);
    it.number("speed", enemy.speed, LENGTH);
    it.number("turn_speed", enemy.turn_speed, 1.0..=100_000.0);
    it.number("notices", enemy.notices, LENGTH);
    it.number("gives_up", enemy.gives_up, enemy.notices.into()..=10_000.0);
    it.number("sight_degrees", enemy.sight_degrees, DEGREES);
    it.number("hears", enemy.hears.unwrap_or(0.0), LENGTH);
    it.number("alarms", enemy.alarms.unwrap_or(0.0), LENGTH);
    it.all::<Move>(enemy.touch.iter());
    it.number("keeps", enemy.keeps, LENGTH);
    it.number("patterns", enemy.patterns.len() as f64, 0.0..=100.0);
    it.number("phases", enemy.phases.len() as f64, 0.0..=100.0);
    for (stat, &base) in &enemy.stats {
        it.has_base(stat);
        it.number("stats", base, ANY_AMOUNT);
    }
    for (element, &factor) in &enemy.damage_taken {
        it.names::<Element>(element);
        it.number("damage_taken", factor, 0.0..=100.0);
    }
    for tag in &enemy.immunities {
        it.effect_tag(tag);
    }
    check_resting(it, enemy.resting);
    for (index, pattern) in enemy.patterns.iter().enumerate() {
        if enemy.patterns[..index].iter().any(|earlier| earlier.id == pattern.id) {
            let cause = format!("it has the pattern \"{}\" twice", pattern.id);
            it.report(Fault::in_entry(enemy, &pattern.id, cause).of_kind("duplicate"));
        }
        check_pattern(it, pattern);
    }
    let mut before = None;
    for phase in &enemy.phases {
        check_phase(it, phase, before.replace(phase.below));
    }
}

fn check_resting(it: &EntryCheck<Archetype>, resting: Resting) {
    match resting {
        Resting::KeepAway(distance) => it.number("resting", distance, LENGTH),
        Resting::Stand | Resting::Circle => {}
    }
}

fn check_pattern(it: &EntryCheck<Archetype>, pattern: &Pattern) {
    let require = |holds: bool, cause: &str| {
        it.require(holds, &pattern.id, format!("pattern \"{}\" {cause}", pattern.id))
    };
    require(!pattern.moves.is_empty() || pattern.ends_with.is_some(), "has no moves");
    require(pattern.moves.len() <= 100, "has more than 100 moves");
    let (shortest, longest) = pattern.rest;
    let rests = Micros::ZERO < shortest && shortest <= longest;
    require(rests, "must end in a rest: (shortest, longest), both longer than 0");
    let (near, far) = pattern.range.unwrap_or((0.0, 1.0));
    require(0.0 <= near && near < far && far <= 1000.0, "needs a range of (nearest, farthest)");
    it.number("chance", pattern.chance, AMOUNT);
    for id in &pattern.moves {
        let Some(used) = it.names::<Move>(id) else { continue };
        let Some(cause) = unfair_move(it.entry, used) else { continue };
        let kind = if used.enemy_windup() == Micros::ZERO { "telegraph" } else { "invalid" };
        it.report(Fault::in_entry(it.entry, id, cause).or_at(used, "id").of_kind(kind));
    }
}

fn check_phase(it: &EntryCheck<Archetype>, phase: &BossPhase, before: Option<f64>) {
    let report = |fault: Fault| it.report(fault.after(&phase.name).after("phases"));
    if !before.map_or(phase.below == 1.0, |before| 0.0 < phase.below && phase.below < before) {
        let cause = "each phase's `below` is a share of health, and must fall from 1.0 toward 0";
        report(Fault::in_entry(it.entry, "below", cause));
    }
    let patterns = || it.entry.patterns.iter().map(|pattern| pattern.id.as_str());
    let known = |id: &Id| patterns().any(|pattern| pattern == id);
    for id in phase.patterns.iter().chain(&phase.opens_with).filter(|id| !known(id)) {
        let unknown = Error::unknown("pattern", id, patterns());
        report(Fault::in_entry(it.entry, id, unknown).of_kind("missing"));
    }
    if let Some(resting) = phase.resting {
        check_resting(it, resting);
    }
    it.all::<Archetype>(phase.calls.iter().map(|(id, _)| id));
    for modifier in &phase.modifiers {
        it.modifier(modifier);
    }
}
