//! Loading refuses an attack with no telegraph. This finds one that is too short to read.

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
    rules.moves().iter().filter(|used| used.is_harmful()).filter_map(too_short).collect()
}
