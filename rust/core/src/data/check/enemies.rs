use super::{AMOUNT, Checking, Fault, LENGTH, SIZE};
use crate::control::brain::unfair_move;
use crate::{
    Archetype, BossPhase, Error, FormSlot, Id, Lineage, Micros, Move, Pattern, Rarity, Resting,
};

pub fn check_form(it: &Checking<Move>) {
    let Some(lineage) = &it.entry.lineage else {
        return it.require(!it.entry.ultimate, "ultimate", "an ultimate needs a lineage");
    };
    it.names::<Lineage>(lineage);
    it.require(!it.entry.name.trim().is_empty(), "lineage", "a form needs a name");
    if it.entry.telegraph <= Some(Micros::ZERO) {
        let cause = "a form needs a telegraph longer than 0";
        it.report(Fault::in_entry(it.entry, "telegraph", cause).of_kind("telegraph"));
    }
}

pub fn check_enemy(it: &Checking<Archetype>) {
    let enemy = it.entry;
    it.number("health", enemy.health, 0.01..=*AMOUNT.end());
    it.number("poise", enemy.poise, AMOUNT);
    it.number("stamina", enemy.stamina, AMOUNT);
    it.number("radius", enemy.radius, SIZE);
    it.number("speed", enemy.speed, LENGTH);
    it.number("turn_speed", enemy.turn_speed, 1.0..=100_000.0);
    it.number("notices", enemy.notices, LENGTH);
    it.number("gives_up", enemy.gives_up, enemy.notices.into()..=10_000.0);
    it.number("keeps", enemy.keeps, LENGTH);
    it.number("patterns", enemy.patterns.len() as f64, 0.0..=100.0);
    it.number("phases", enemy.phases.len() as f64, 0.0..=100.0);
    check_resting(it, enemy.resting);
    check_rarity(it);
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

fn check_resting(it: &Checking<Archetype>, resting: Resting) {
    match resting {
        Resting::KeepAway(distance) => it.number("resting", distance, LENGTH),
        Resting::Stand | Resting::Circle => {}
    }
}

fn check_rarity(it: &Checking<Archetype>) {
    let enemy = it.entry;
    let uses = |slot| enemy.patterns.iter().any(|pattern| pattern.ends_with == Some(slot));
    let (form, ultimate) = (uses(FormSlot::Form), uses(FormSlot::Ultimate));
    let word = if enemy.forms == 0 && (form || ultimate) { "ends_with" } else { "forms" };
    let (holds, cause) = match enemy.rarity {
        Rarity::Common => (
            enemy.forms == 0 && !form && !ultimate,
            "a common enemy can't have a form; make its rarity Captain or Boss",
        ),
        Rarity::Captain => (
            enemy.forms == 1 && form && !ultimate,
            "a captain needs `forms: 1` and a pattern with `ends_with: Form`, and has no ultimate",
        ),
        Rarity::Boss => (
            enemy.forms >= 2 && form && ultimate,
            "a boss needs 2 or more `forms`, and patterns that end with a Form and an Ultimate",
        ),
    };
    it.require(holds, word, cause);
    let pool = |ultimate| it.rules.forms().filter(|form| form.ultimate == ultimate).count();
    let enough = pool(false) >= usize::from(enemy.forms) && pool(true) >= usize::from(ultimate);
    it.require(enough, "forms", "the lineages in the cycle have too few forms for it")
}

fn check_pattern(it: &Checking<Archetype>, pattern: &Pattern) {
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
    pattern.moves.iter().for_each(|id| {
        let Some(used) = it.names::<Move>(id) else { return };
        let Some(cause) = unfair_move(it.entry, used) else { return };
        let kind = if used.telegraph <= Some(Micros::ZERO) { "telegraph" } else { "invalid" };
        it.report(Fault::in_entry(it.entry, id, cause).or_at(used, "id").of_kind(kind));
    })
}

fn check_phase(it: &Checking<Archetype>, phase: &BossPhase, before: Option<f64>) {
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
    phase.resting.into_iter().for_each(|resting| check_resting(it, resting));
    phase.calls.iter().for_each(|(id, _)| _ = it.names::<Archetype>(id));
    phase.modifiers.iter().for_each(|modifier| it.number("times", modifier.times, 0.0..=100.0))
}
