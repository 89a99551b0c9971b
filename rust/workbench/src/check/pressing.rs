//! What only playing a combo shows: whether it can be pressed and paid for, and what it pays.

use std::cmp::Reverse;
use std::sync::Arc;

use riposte_core::{Combo, Id, Refusal, Rules, Setup, Style, Weapon};

use super::{Concern, Place, named};
use crate::Severity;
use crate::player::{Pay, Player, Stuck, book_at, find_plan, measure_pay, top_level};

/// More than any combo can spend.
const BOTTOMLESS: f64 = 1e9;

pub(super) fn check(
    rules: &Arc<Rules>,
    style: &Style,
    combos: &[&Combo],
    concerns: &mut Vec<Concern>,
) {
    // Here a combo has the most rivals, so timings that make it here make it at any level.
    let book = book_at(rules, style, top_level(rules), true);
    for weapon in style.weapons.iter().filter_map(|id| rules.weapon(id).ok()) {
        let player = |setup| Player::new(&book, weapon, setup, false);
        let (fresh, mut paid) = (player(Setup::default()), Vec::new());
        for &combo in combos {
            match find_plan(&fresh, combo) {
                Ok(plan) => paid.extend(measure_pay(&fresh, combo, &plan).map(|it| (combo, it))),
                Err(stuck) => concerns.push(diagnose(rules, weapon, combo, stuck, player)),
            }
        }
        concerns.extend(paid.iter().filter_map(|it| underpaid(weapon, it, &paid)));
    }
}

/// Tries again with bars that never empty, to tell a cost from a timing.
fn diagnose(
    rules: &Rules,
    weapon: &Weapon,
    combo: &Combo,
    stuck: Stuck,
    player: impl Fn(Setup) -> Player,
) -> Concern {
    let attempt = |stamina: bool, mana: bool| {
        let mut setup = Setup::default();
        setup.max_stamina = stamina.then_some(BOTTOMLESS);
        setup.max_mana = mana.then_some(BOTTOMLESS);
        find_plan(&player(setup), combo)
    };
    let (tuning, with) = (rules.tuning(), &weapon.id);
    let (code, field, rest, suspects) = match attempt(true, true) {
        Ok(plan) => {
            let (pool, needed, bar) = match attempt(true, false) {
                Ok(_) => ("stamina", plan.cost.stamina, tuning.stamina),
                Err(_) => ("mana", plan.cost.mana, tuning.mana),
            };
            let rest = format!(
                "can't be paid for with the weapon \"{with}\": it costs {needed} {pool}, and a \
                 full bar of {bar} runs out at {}",
                step(combo, stuck.keys_pressed)
            );
            let cost = |id: &Id| {
                let cost =
                    |it: &riposte_core::Move| if pool == "mana" { it.mana } else { it.stamina };
                rules.find_move(id).map_or(0, |used| cost(used) as u64)
            };
            let mut moves = plan.moves;
            moves.retain(|id| cost(id) > 0);
            moves.sort_by_key(|id| Reverse(cost(id)));
            ("unaffordable", pool, rest, moves)
        }
        Err(Stuck { keys_pressed, refusal: Some(why), moves }) => {
            let (field, lack) = match why {
                Refusal::Cost(stat) => {
                    ("costs", format!("costs more {stat} than is left of a full bar"))
                }
                _ => ("cooldown", "is still cooling down".to_owned()),
            };
            let at = step(combo, keys_pressed);
            let rest =
                format!("can't be made with the weapon \"{with}\": at {at}, the move {lack}");
            ("unaffordable", field, rest, [vec![combo.finisher.clone()], moves].concat())
        }
        Err(Stuck { keys_pressed, moves, .. }) => {
            let after = moves.last().map(|id| format!(" (the last move is \"{id}\")"));
            let rest = format!(
                "can't be pressed in time with the weapon \"{with}\": no press of {} within {} s \
                 of the key before carries it on{}",
                step(combo, keys_pressed),
                tuning.string_timeout.seconds(),
                after.unwrap_or_default()
            );
            ("too-slow", "windup", rest, moves.into_iter().rev().collect())
        }
    };
    Concern::about(combo, "keys", Severity::Error, code, rest)
        .or_at(suspects.iter().map(|id| Place::entry("moves", id, field)))
        .or_at([Place::entry("weapons", with, "id"), Place { section: "tuning", id: None, field }])
}

fn step(combo: &Combo, index: usize) -> String {
    let key: riposte_core::Keys = combo.keys.iter().skip(index).take(1).collect();
    format!("key {} ({key})", index + 1)
}

/// Each key counts, and again for a star and for anything else that goes with it. Between equals, the one learned later is the harder.
fn hardness(combo: &Combo) -> (usize, u8) {
    (
        combo.keys.len()
            + combo.keys.iter().filter(|it| it.on_beat).count()
            + combo.keys.iter().filter(|it| !it.is_plain()).count(),
        combo.level,
    )
}

fn underpaid(
    weapon: &Weapon,
    (combo, pay): &(&Combo, Pay),
    all: &[(&Combo, Pay)],
) -> Option<Concern> {
    let alike = all.iter().filter(|(it, its)| it.effect == combo.effect && its.heals == pay.heals);
    let easier = alike.filter(|(it, _)| hardness(it) < hardness(combo));
    let (rival, better) = easier.max_by(|a, b| a.1.amount.total_cmp(&b.1.amount))?;
    if pay.amount >= better.amount - 1e-6 {
        return None;
    }
    let rest = format!(
        "pays {:.1} with the weapon \"{}\", less than the {:.1} of the easier {}, which has the \
         same effect: raise its power to {:.2} or more",
        pay.amount,
        weapon.id,
        better.amount,
        named(rival),
        (combo.power * better.amount / pay.amount * 100.0 - 1e-6).ceil() / 100.0
    );
    Some(Concern::about(combo, "power", Severity::Warning, "pays-less", rest).or_at([
        Place::entry("combos", &rival.id, "power"),
        Place::entry("moves", &pay.finisher, "damage"),
        Place::entry("moves", &better.finisher, "damage"),
        Place::entry("weapons", &weapon.id, "finishers"),
    ]))
}
