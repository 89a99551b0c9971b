//! Loading stops at a fault. Blanking the faulty entry and loading again finds the next, and
//! in the end leaves rules that are sound enough to play.

use std::ops::Range;
use std::sync::Arc;

use riposte_core::Rules;

use crate::{Finding, Severity};

/// Each round parses the whole file.
const MOST_ROUNDS: usize = 100;

/// Leaves in `text` only what loaded, with every line and column where it was.
pub(super) fn load_what_is_sound(
    name: &str,
    text: &mut String,
) -> (Vec<Finding>, Option<Arc<Rules>>) {
    let (mut findings, mut blanked) = (Vec::new(), String::new());
    for _ in 0..MOST_ROUNDS {
        let faults = match Rules::inspect(name, text) {
            Ok(rules) => return (findings, Some(rules)),
            Err(faults) => faults,
        };
        let (items, mut faulty) = (items(text).unwrap_or_default(), Vec::new());
        for (code, error) in faults {
            let at = offset(text, error.line, error.column);
            faulty.extend(item_to_blank(&items, text, at));
            let names_blanked = |id| blanked.contains(&format!("id:\"{id}\""));
            let follows =
                code == "missing" && text[at..].split('"').nth(1).is_some_and(names_blanked);
            let finding = Finding::refusal(code, error);
            if !follows && !findings.contains(&finding) {
                findings.push(finding);
            }
        }
        if faulty.is_empty() {
            return (findings, None);
        }
        blanked.extend(faulty.iter().flat_map(|span| text[span.clone()].split_whitespace()));
        let blank = |(at, symbol): (usize, char)| {
            let kept = symbol == '\n' || !faulty.iter().any(|span| span.contains(&at));
            if kept { symbol } else { ' ' }
        };
        *text = text.char_indices().map(blank).collect();
    }
    let message = "there are too many faults to list: mend these, and check again".to_owned();
    findings.push(Finding::new(Severity::Note, "too-many", name, (1, 1), message));
    (findings, None)
}

fn offset(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let inside = text[start..].char_indices().nth(column.saturating_sub(1));
    inside.map_or(text.len(), |(at, _)| start + at)
}

/// A section (at depth 1), or an entry or a field of one (at depth 2), with its comma.
struct Item {
    depth: usize,
    span: Range<usize>,
}

fn item_to_blank(items: &[Item], text: &str, at: usize) -> Option<Range<usize>> {
    let around = |depth| items.iter().find(|it| it.depth == depth && it.span.contains(&at));
    let section = around(1)?;
    let starts = |name: &str| text[section.span.clone()].starts_with(name);
    if starts("format") {
        return None;
    }
    // A cycle with a member gone would only show faults that it doesn't have.
    let entry = around(2).filter(|_| !starts("lineages") && !starts("elements"));
    Some(entry.unwrap_or(section).span.clone())
}

/// `None` if the brackets don't pair up, since then nobody can say where an entry ends.
fn items(text: &str) -> Option<Vec<Item>> {
    let (mut items, mut at) = (Vec::new(), 0);
    // For each open bracket, what closes it and where the present item in it began.
    let mut open: Vec<(char, Option<usize>)> = Vec::new();
    while let Some(symbol) = text[at..].chars().next() {
        let rest = &text[at..];
        let (depth, mut length) = (open.len(), symbol.len_utf8());
        let mut end_item = |start: Option<usize>, end| {
            items
                .extend(start.filter(|_| depth <= 2).map(|start| Item { depth, span: start..end }));
        };
        match symbol {
            _ if symbol.is_whitespace() => {}
            _ if rest.starts_with("//") => length = rest.find('\n').unwrap_or(rest.len()),
            _ if rest.starts_with("/*") => length = rest.find("*/")? + 2,
            ',' => end_item(open.last_mut()?.1.take(), at + 1),
            ')' | ']' | '}' => end_item(open.pop().filter(|it| it.0 == symbol)?.1, at),
            _ => {
                open.last_mut().into_iter().for_each(|it| _ = it.1.get_or_insert(at));
                match symbol {
                    '(' => open.push((')', None)),
                    '[' => open.push((']', None)),
                    '{' => open.push(('}', None)),
                    '"' => length = quoted_length(rest)?,
                    _ => {}
                }
            }
        }
        at += length;
    }
    open.is_empty().then_some(items)
}

fn quoted_length(rest: &str) -> Option<usize> {
    let mut bytes = rest.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (at, b'"') => return Some(at + 1),
            (_, b'\\') => _ = bytes.next(),
            _ => {}
        }
    }
}
