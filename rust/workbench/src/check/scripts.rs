//! Notes what the checker and the simulator can't play: the effects that call scripts.

use riposte_core::{Effect, Rules};

use super::{Concern, Place};
use crate::Severity;

/// What a report must own up to about an effect, if it calls any script.
pub(crate) fn caveat(effect: &Effect) -> Option<String> {
    let mut names: Vec<_> = effect.scripts().map(|it| format!("`{it}`")).collect();
    names.sort();
    names.dedup();
    (!names.is_empty()).then(|| {
        format!(
            "effect \"{}\" calls {}, which only the game runs: here a scripted part does nothing, \
             and a scripted condition is false",
            effect.id,
            names.join(" and ")
        )
    })
}

pub(super) fn check(rules: &Rules) -> Vec<Concern> {
    let concern = |effect: &Effect| {
        let places = vec![Place::entry("effects", &effect.id, "parts")];
        Some(Concern {
            severity: Severity::Note,
            code: "scripted",
            message: caveat(effect)?,
            places,
        })
    };
    rules.effects().iter().filter_map(concern).collect()
}
