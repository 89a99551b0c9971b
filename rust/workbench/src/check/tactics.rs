//! Tactics that load, but can't be played as they were meant.

use std::sync::Arc;

use riposte_core::{Archetype, AttackFlag, Build, Defence, Id, Move, OverdriveAction, Part, Rules};

use super::{Concern, Place};
use crate::Severity;

pub(super) fn check(rules: &Arc<Rules>) -> Vec<Concern> {
    let (tuning, built_in) = (rules.tuning(), Rules::built_in());
    let bars = |it: &Rules| (it.tuning().overdrive, it.tuning().morale);
    let actions = match bars(rules) == bars(&built_in) {
        true => own(rules, Rules::actions),
        false => rules.actions().iter().collect(),
    };
    let mut concerns = Vec::new();
    concerns.extend(actions.into_iter().filter_map(|it| dear_action(rules, it)));
    let defences = own(rules, Rules::defences).into_iter();
    concerns.extend(defences.filter_map(|it| dear_defence(it, tuning.mana)));
    concerns.extend(own(rules, Rules::enemies).into_iter().filter_map(|it| no_answer(rules, it)));
    concerns.extend(own(rules, Rules::attack_flags).into_iter().filter_map(|it| unused(rules, it)));
    for build in own(rules, Rules::builds) {
        concerns.extend(predictable(rules, build).into_iter().chain(disarmed(rules, build)));
    }
    concerns
}

/// What a file has added or changed. One that has no tactics needn't suit the built-in ones.
fn own<T: PartialEq>(rules: &Arc<Rules>, section: fn(&Rules) -> &[T]) -> Vec<&T> {
    let built_in = Rules::built_in();
    let inherited = if Arc::ptr_eq(rules, &built_in) { &[] } else { section(&built_in) };
    section(rules).iter().filter(|entry| !inherited.contains(entry)).collect()
}

fn warning(code: &'static str, place: Place, message: String) -> Concern {
    Concern { severity: Severity::Warning, code, message, places: vec![place] }
}

fn unaffordable(kind: &str, place: Place, pool: &'static str, cost: f64, most: f64) -> Concern {
    let id = place.id.clone().unwrap_or_default();
    let message = format!(
        "{kind} \"{id}\" costs {cost} {pool}, and a full bar has {most}: lower the cost, or raise \
         `{pool}` in the tuning"
    );
    let places = vec![place, Place { section: "tuning", id: None, field: pool }];
    Concern { severity: Severity::Error, code: "unaffordable", message, places }
}

fn dear_action(rules: &Rules, action: &OverdriveAction) -> Option<Concern> {
    let (tuning, makes) = (rules.tuning(), rules.find_move(&action.makes).ok()?);
    let prices = [
        ("cost", "overdrive", action.cost, tuning.overdrive),
        ("morale", "morale", action.morale, tuning.morale),
        ("makes", "mana", makes.mana, tuning.mana),
        ("makes", "stamina", makes.stamina, tuning.stamina),
    ];
    let (field, pool, cost, most) = prices.into_iter().find(|(_, _, cost, most)| cost > most)?;
    Some(unaffordable("action", Place::entry("actions", &action.id, field), pool, cost, most))
}

fn dear_defence(defence: &Defence, most: f64) -> Option<Concern> {
    let place = Place::entry("defences", &defence.id, "mana");
    (defence.mana > most).then(|| unaffordable("defence", place, "mana", defence.mana, most))
}

fn no_answer(rules: &Rules, enemy: &Archetype) -> Option<Concern> {
    let made_of = &enemy.elemental_armor.as_ref()?.element;
    let answer = &rules.counter_to::<riposte_core::Element>(made_of)?.id;
    let is_players =
        |it: &Move| !rules.enemies().iter().flat_map(Archetype::moves).any(|id| *id == it.id);
    let deals = |it: &Move| it.element.as_ref() == Some(answer) && it.damage > 0.0;
    let mut parts = rules.effects().iter().flat_map(|effect| &effect.parts);
    let answered = rules.moves().iter().any(|it| deals(it) && is_players(it))
        || parts.any(|part| matches!(part, Part::Imbue(element) if element == answer));
    let message = format!(
        "enemy \"{}\" has armour of {made_of}, and no player's attack is of {answer}, which beats \
         it: give a move that `element`, or an effect `Imbue(\"{answer}\")`",
        enemy.id
    );
    let place = Place::entry("enemies", &enemy.id, "elemental_armor");
    (!answered).then(|| warning("no-weakness", place, message))
}

fn unused(rules: &Rules, flag: &AttackFlag) -> Option<Concern> {
    let carried = rules.moves().iter().any(|attack| attack.flags.contains(&flag.id));
    let message = format!("attack flag \"{}\" is in no move's `flags`", flag.id);
    (!carried).then(|| warning("unused", Place::entry("attack_flags", &flag.id, "id"), message))
}

fn predictable(rules: &Rules, build: &Build) -> Option<Concern> {
    let mut kinds = build.defences.iter().filter_map(|id| Some(rules.defence(id).ok()?.kind));
    let first = kinds.next().filter(|&first| kinds.all(|kind| kind == first))?;
    let message = format!(
        "build \"{}\" can only {}, so its predictability never resets: give it a defence of \
         another kind",
        build.id,
        first.id()
    );
    Some(warning("predictable", Place::entry("builds", &build.id, "defences"), message))
}

fn disarmed(rules: &Rules, build: &Build) -> Option<Concern> {
    let harmless = |id: &&Id| rules.find_move(id).is_ok_and(|basic| !basic.is_harmful());
    let message = format!(
        "build \"{}\" has the basic attack \"{}\", which can't hit, and so earns no overdrive",
        build.id,
        build.basics.iter().find(harmless)?
    );
    Some(warning("disarmed", Place::entry("builds", &build.id, "basics"), message))
}
