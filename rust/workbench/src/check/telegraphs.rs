//! Enemies' attacks that are too quick to read, or that have no telegraph of their own.

use riposte_core::{Micros, Move, Rules};

use super::{Concern, Place};
use crate::Severity;

/// About what a person needs to see something and press a key.
const REACTION: Micros = Micros::from_millis(250);

pub(super) fn check(rules: &Rules) -> Vec<Concern> {
    let too_short = |used: &Move| {
        let telegraph = used.telegraph.filter(|&it| Micros::ZERO < it && it < REACTION)?;
        let message = format!(
            "move \"{}\" has a telegraph of {} s, which nobody can react to: give it {} s or more",
            used.id,
            telegraph.seconds(),
            REACTION.seconds()
        );
        let places = vec![Place::entry("moves", &used.id, "telegraph")];
        Some(Concern { severity: Severity::Warning, code: "telegraph", message, places })
    };
    let is_an_enemys = |used: &Move| {
        rules.enemies().iter().flat_map(|it| &it.patterns).any(|it| it.moves.contains(&used.id))
    };
    let by_windup = |used: &Move| {
        (used.telegraph.is_none() && is_an_enemys(used)).then(|| {
            let advice = if used.windup < REACTION { ", which nobody can react to" } else { "" };
            let message = format!(
                "move \"{}\" has no `telegraph`, so an enemy shows its windup of {} s{advice}",
                used.id,
                used.windup.seconds()
            );
            let places = vec![Place::entry("moves", &used.id, "windup")];
            Concern { severity: Severity::Note, code: "no-telegraph", message, places }
        })
    };
    let harmful = rules.moves().iter().filter(|used| used.is_harmful());
    harmful.filter_map(|it| too_short(it).or_else(|| by_windup(it))).collect()
}
