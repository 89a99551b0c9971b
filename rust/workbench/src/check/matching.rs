//! What the three matching rules do to a catalog, whatever the timing.

use std::collections::HashMap;
use std::sync::Arc;

use riposte_core::{Book, Combo, Keys, Rules, Style};

use super::{Concern, Place, named};
use crate::Severity;
use crate::player::{book_at, top_level};

/// Returns the combos that matching lets a player make at every level.
pub(super) fn check<'a>(
    rules: &'a Arc<Rules>,
    style: &Style,
    concerns: &mut Vec<Concern>,
) -> Vec<&'a Combo> {
    let combos: Vec<_> = rules
        .combos()
        .iter()
        .filter(|it| it.style == style.id && rules.has_keys(it.keys))
        .collect();
    let stages = |specialist| (1..=top_level(rules)).map(move |level| (level, specialist));
    let mut stages: Vec<_> = stages(false).chain(stages(true)).collect();
    stages.sort_unstable();
    let stage = |(level, specialist)| (level, book_at(rules, style, level, specialist));
    let books: Vec<_> = stages.into_iter().map(stage).collect();

    let mut reachable = Vec::new();
    let (mut by_name, mut by_keys) = (HashMap::new(), HashMap::new());
    for combo in combos {
        let twin = *by_name.entry(combo.name.to_lowercase()).or_insert(combo);
        if twin.id != combo.id {
            let rest =
                format!("has the same name as {}, so players can't tell them apart", named(twin));
            concerns.push(Concern::about(combo, "name", Severity::Warning, "duplicate", rest));
        }
        let about = |severity, code, rival: &Combo, rest| {
            let rival = Place::entry("combos", &rival.id, "keys");
            Concern::about(combo, "keys", severity, code, rest).or_at([rival])
        };
        let twin = *by_keys.entry(combo.keys).or_insert(combo);
        if twin.id != combo.id {
            let rest = format!("has the same keys as \"{}\", which comes first and wins", twin.id);
            concerns.push(about(Severity::Error, "duplicate", twin, rest));
            continue;
        }
        // A further star can only let more rivals match, so the pattern itself is the best case.
        if let Some((rival, when)) = first_holder(&books, combo, combo.keys) {
            let rest = format!(
                "is always pre-empted by {} {when}: its keys begin that combo, which holds it back. \
                 Change a key, or star one of those keys in the longer combo",
                named(rival)
            );
            concerns.push(about(Severity::Error, "pre-empted", rival, rest));
            continue;
        }
        // The first key of a string has no beat to meet.
        let steps = combo.keys.iter().enumerate();
        let on_beat = steps.map(|(index, step)| step.timed(step.on_beat || index > 0)).collect();
        if let Some((rival, when)) = first_holder(&books, combo, on_beat) {
            let rest =
                format!("is held back for {} {when} when every key is on the beat", named(rival));
            concerns.push(about(Severity::Note, "held-back", rival, rest));
        }
        reachable.push(combo);
    }
    reachable
}

/// The first combo, as the player rises, for which `string` holds `combo` back, and from when.
fn first_holder<'a>(
    books: &'a [(u8, Book)],
    combo: &Combo,
    string: Keys,
) -> Option<(&'a Combo, String)> {
    books.iter().filter(|(_, book)| book.knows(combo)).find_map(|(level, book)| {
        let rival = book.find_match(string).filter(|it| it.combo.id == combo.id)?.held_for?;
        let specialty = if book.specialty().is_some() { " in the specialty" } else { "" };
        Some((rival, format!("from level {level}{specialty}")))
    })
}
