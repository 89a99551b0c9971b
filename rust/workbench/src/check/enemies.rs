//! Enemies that load, but that nobody meant.

use riposte_core::{Archetype, Rules};

use super::{Concern, Place};
use crate::Severity;

/// In format 1, a file that only changes a built-in enemy's health replaces it whole.
pub(super) fn check(rules: &Rules) -> Vec<Concern> {
    let built_in = Rules::built_in();
    let disarmed =
        |enemy: &&Archetype| enemy.moves().next().is_none() && built_in.enemy(&enemy.id).is_ok();
    let concern = |enemy: &Archetype| Concern {
        severity: Severity::Warning,
        code: "disarmed",
        message: format!(
            "enemy \"{}\" has none of the built-in one's `patterns`, so it never attacks: give it \
             some. To inherit them, a file needs `format: 2` and the pack \"bestiary\"",
            enemy.id
        ),
        places: vec![Place::entry("enemies", &enemy.id, "id")],
    };
    rules.enemies().iter().filter(disarmed).map(concern).collect()
}
