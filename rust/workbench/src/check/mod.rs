//! Finds what loading refuses, and what loads but can't be played.

mod adventure;
mod costs;
mod enemies;
mod loading;
mod matching;
mod pressing;
pub(crate) mod scripts;
mod tactics;
mod telegraphs;

use std::sync::Arc;

use riposte_core::{Combo, Id, Locator, Rules, decode_text};

use crate::{Finding, Severity};

/// Checks a RON file as a game would load it, over the built-in data. `name` is for the findings,
/// which come in the order of their lines.
pub fn check(name: &str, bytes: &[u8]) -> Vec<Finding> {
    let mut text = match decode_text(name, bytes) {
        Ok(text) => text,
        Err(error) => return vec![Finding::refusal("encoding", error)],
    };
    let (mut findings, rules) = loading::load_what_is_sound(name, &mut text);
    // An entry that was set aside may be the very one that gives an item.
    let is_whole = findings.is_empty();
    let locator = Locator::new(&text);
    for concern in rules.iter().flat_map(|rules| concerns(rules, is_whole)) {
        // The built-in data has only notes, so anything worse is this file's doing.
        let elsewhere = (concern.severity != Severity::Note).then_some((1, 1));
        let place = concern.places.iter().find_map(|place| place.find_in(&locator)).or(elsewhere);
        findings.extend(place.map(|place| concern.at(name, place)));
    }
    findings.sort_by_key(|it| (it.line, it.column));
    findings
}

/// Checks the data that ships with Riposte.
pub fn check_built_in() -> Vec<Finding> {
    let mut findings = Vec::new();
    let sources: Vec<_> = riposte_adventure::packs()
        .map(|it| (it.source.name, Locator::new(it.source.text)))
        .collect();
    for concern in concerns(&Rules::built_in(), true) {
        let found = sources.iter().find_map(|it| Some((it.0, concern.places[0].find_in(&it.1)?)));
        let (name, place) = found.unwrap_or(("built-in data", (1, 1)));
        findings.push(concern.at(name, place));
    }
    findings.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    findings
}

fn concerns(rules: &Arc<Rules>, is_whole: bool) -> Vec<Concern> {
    let mut concerns = telegraphs::check(rules);
    concerns.extend(enemies::check(rules));
    concerns.extend(costs::check(rules));
    concerns.extend(scripts::check(rules));
    concerns.extend(tactics::check(rules));
    if is_whole {
        concerns.extend(adventure::check(rules));
    }
    for style in rules.styles() {
        let reachable = matching::check(rules, style, &mut concerns);
        pressing::check(rules, style, &reachable, &mut concerns);
    }
    concerns
}

/// A finding that has no line yet.
struct Concern {
    severity: Severity,
    code: &'static str,
    message: String,
    /// Where to point, best first. A file may hold the cause and not the combo that suffers.
    places: Vec<Place>,
}

struct Place {
    section: &'static str,
    id: Option<Id>,
    field: &'static str,
}

impl Place {
    fn entry(section: &'static str, id: &Id, field: &'static str) -> Self {
        Self { section, id: Some(id.clone()), field }
    }

    fn find_in(&self, file: &Locator) -> Option<(usize, usize)> {
        file.find(self.section, self.id.as_deref(), &[self.field])
    }
}

impl Concern {
    fn about(
        combo: &Combo,
        field: &'static str,
        severity: Severity,
        code: &'static str,
        rest: String,
    ) -> Self {
        let places = vec![Place::entry("combos", &combo.id, field)];
        Self { severity, code, message: format!("{} {rest}", named(combo)), places }
    }

    fn or_at(mut self, places: impl IntoIterator<Item = Place>) -> Self {
        self.places.extend(places);
        self
    }

    fn at(&self, file: &str, place: (usize, usize)) -> Finding {
        Finding::new(self.severity, self.code, file, place, self.message.clone())
    }
}

fn named(combo: &Combo) -> String {
    format!("\"{}\" ({})", combo.id, combo.keys)
}
