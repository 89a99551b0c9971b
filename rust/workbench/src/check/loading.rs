//! Loading stops at a fault. Blanking the faulty entry and loading again finds the next, and
//! in the end leaves rules that are sound enough to play.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use riposte_core::Rules;
use riposte_core::data::syntax::token_length;

use crate::{Finding, Severity};

/// Each round parses the whole file.
const MOST_ROUNDS: usize = 100;

/// Leaves in `text` only what loaded, with every line and column where it was.
pub(super) fn load_what_is_sound(
    name: &str,
    text: &mut String,
) -> (Vec<Finding>, Option<Arc<Rules>>) {
    let (mut findings, mut reported, mut blanked_ids) =
        (Vec::new(), HashSet::new(), HashSet::new());
    for _ in 0..MOST_ROUNDS {
        let faults = match riposte_adventure::inspect(name, text) {
            Ok(rules) => return (findings, Some(rules)),
            Err(faults) => faults,
        };
        let (items, offsets) = (items(text).unwrap_or_default(), Offsets::of(text));
        let mut faulty = HashSet::new();
        for (code, error) in faults {
            let at = offsets.at(error.line, error.column);
            faulty.extend(item_to_blank(&items, text, at));
            let follows = code == "missing"
                && text[at..].split('"').nth(1).is_some_and(|id| blanked_ids.contains(id));
            let finding = Finding::refusal(code, error);
            if !follows && reported.insert(finding.clone()) {
                findings.push(finding);
            }
        }
        if faulty.is_empty() {
            return (findings, None);
        }
        let mut is_faulty = vec![false; text.len()];
        for span in faulty {
            blanked_ids.extend(ids_in(&text[span.clone()]));
            is_faulty[span].fill(true);
        }
        let blank = |(at, symbol): (usize, char)| {
            if is_faulty[at] && symbol != '\n' { ' ' } else { symbol }
        };
        *text = text.char_indices().map(blank).collect();
    }
    let message = "there are too many faults to list: mend these, and check again".to_owned();
    findings.push(Finding::new(Severity::Note, "too-many", name, (1, 1), message));
    (findings, None)
}

fn ids_in(text: &str) -> Vec<String> {
    let packed: String = text.split_whitespace().collect();
    let ids = packed.split("id:\"").skip(1).filter_map(|rest| rest.split('"').next());
    ids.map(str::to_owned).collect()
}

/// Where each character starts, by line and column.
struct Offsets {
    lines: Vec<Vec<usize>>,
    end: usize,
}

impl Offsets {
    fn of(text: &str) -> Self {
        let (mut lines, mut end) = (Vec::new(), 0);
        for line in text.split_inclusive('\n') {
            lines.push(line.char_indices().map(|(at, _)| end + at).collect());
            end += line.len();
        }
        Self { lines, end }
    }

    fn at(&self, line: usize, column: usize) -> usize {
        let line = self.lines.get(line.saturating_sub(1));
        line.and_then(|it| it.get(column.saturating_sub(1))).map_or(self.end, |&at| at)
    }
}

/// The sections, and then their entries or fields: each with its comma, in the text's order.
type Items = [Vec<Range<usize>>; 2];

fn item_to_blank([sections, entries]: &Items, text: &str, at: usize) -> Option<Range<usize>> {
    let around = |spans: &[Range<usize>]| {
        let next = spans.get(spans.partition_point(|span| span.end <= at));
        next.filter(|span| span.contains(&at)).cloned()
    };
    let section = around(sections)?;
    let starts = |name: &str| text[section.clone()].starts_with(name);
    if starts("format") || starts("packs") {
        return None;
    }
    // A cycle with a member gone would only show faults that it doesn't have.
    let entry = around(entries).filter(|_| !starts("lineages") && !starts("elements"));
    Some(entry.unwrap_or(section))
}

/// `None` if the brackets don't pair up, since then nobody can say where an entry ends.
fn items(text: &str) -> Option<Items> {
    let (mut items, mut at) = (Items::default(), 0);
    // For each open bracket, what closes it and where the present item in it began.
    let mut open: Vec<(char, Option<usize>)> = Vec::new();
    while let Some(symbol) = text[at..].chars().next() {
        let rest = &text[at..];
        let (depth, length) = (open.len(), token_length(rest)?);
        let mut end_item = |start: Option<usize>, end| {
            if let (Some(start), 1..=2) = (start, depth) {
                items[depth - 1].push(start..end);
            }
        };
        match symbol {
            _ if symbol.is_whitespace() || rest.starts_with("//") || rest.starts_with("/*") => {}
            ',' => end_item(open.last_mut()?.1.take(), at + 1),
            ')' | ']' | '}' => end_item(open.pop().filter(|it| it.0 == symbol)?.1, at),
            _ => {
                if let Some(it) = open.last_mut() {
                    _ = it.1.get_or_insert(at);
                }
                match symbol {
                    '(' => open.push((')', None)),
                    '[' => open.push((']', None)),
                    '{' => open.push(('}', None)),
                    _ => {}
                }
            }
        }
        at += length;
    }
    open.is_empty().then_some(items)
}
