//! Enemies that load, but that nobody meant.

use riposte_core::{Archetype, Rules};

use super::{Concern, Place};
use crate::Severity;

/// A file that only changes a built-in enemy's health replaces it whole, attacks included.
pub(super) fn check(rules: &Rules) -> Vec<Concern> {
    let built_in = Rules::built_in();
    let disarmed =
        |enemy: &&Archetype| enemy.patterns.is_empty() && built_in.enemy(&enemy.id).is_ok();
    let concern = |enemy: &Archetype| Concern {
        severity: Severity::Warning,
        code: "disarmed",
        message: format!(
            "enemy \"{}\" replaces the built-in one whole, so it never attacks: give it `patterns`",
            enemy.id
        ),
        places: vec![Place::entry("enemies", &enemy.id, "id")],
    };
    rules.enemies().iter().filter(disarmed).map(concern).collect()
}
