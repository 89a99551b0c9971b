//! The smallest changes of text that replace, add, remove and reorder items. New text follows
//! the layout of its neighbours.

use std::ops::Range;

use riposte_core::data::syntax::{Item, Node};

const INDENT: &str = "    ";
const SPACES: [char; 2] = [' ', '\t'];
const BREAKS: [char; 2] = ['\n', '\r'];

/// The file's first line ending.
pub fn newline(text: &str) -> &'static str {
    let rest = &text[text.find(BREAKS).unwrap_or(text.len())..];
    ["\r\n", "\r"].into_iter().find(|ending| rest.starts_with(ending)).unwrap_or("\n")
}

/// The text with this as every line ending.
pub fn with_newlines(text: &str, ending: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\n', ending)
}

pub fn replace(text: &str, span: Range<usize>, with: &str) -> String {
    [&text[..span.start], with, &text[span.end..]].concat()
}

/// Adds items after the one at `after`, or at the end. In empty brackets, `own_line` says
/// whether each starts a line.
pub fn insert(
    text: &str,
    parent: &Node,
    after: Option<usize>,
    items: &[&str],
    own_line: bool,
) -> Option<String> {
    let inside = parent.inside.clone()?;
    let newline = newline(text);
    let joined = |gap: &str| with_newlines(&items.join(&format!(",{gap}")), newline);
    let Some(previous) = after.map_or(parent.items.last(), |index| parent.items.get(index)) else {
        if !own_line {
            return Some(replace(text, inside.start..inside.start, &joined(" ")));
        }
        let indent = indent_at(text, inside.start);
        let comments_end = inside.start + text[inside.clone()].trim_end().len();
        let gap = format!("{newline}{indent}{INDENT}");
        let lines = format!("{gap}{},{newline}{indent}", joined(&gap));
        return Some(replace(text, comments_end..inside.end, &lines));
    };
    let end = previous.span.end;
    let Some(line_end) = own_line_end(text, previous) else {
        return Some(replace(text, end..end, &format!(", {}", joined(" "))));
    };
    let (before, behind) = if previous.comma.is_some() { ("", ",") } else { (",", "") };
    let gap = format!("{newline}{}", indent_at(text, previous.span.start));
    let line = format!("{gap}{}{behind}", joined(&gap));
    Some(replace(&replace(text, line_end..line_end, &line), end..end, before))
}

/// Adds an item before the others, and before any comment on the first.
pub fn prepend(text: &str, parent: &Node, item: &str) -> String {
    let first = parent.items.first().map_or(0, |it| it.span.start);
    let start = parent.inside.as_ref().map_or(first, |it| it.start);
    if !text[start..first].contains(BREAKS) {
        return replace(text, start..start, &format!("{item}, "));
    }
    replace(text, start..start, &format!("{}{}{item},", newline(text), indent_at(text, first)))
}

/// Comments beside the item stay.
pub fn remove(text: &str, parent: &Node, index: usize) -> String {
    let item = &parent.items[index];
    let Range { start, mut end } = item.span;
    let mut text = text.to_owned();
    match item.comma {
        Some(comma) if text[end..comma].trim().is_empty() => end = comma + 1,
        Some(comma) => drop(text.remove(comma)),
        None => {
            let previous_end = index.checked_sub(1).map(|it| parent.items[it].span.end);
            if let Some(from) = previous_end.filter(|&from| text[from..start].trim() == ",") {
                return replace(&text, from..end, "");
            }
        }
    }
    let (before, after) = (&text[..start], text[end..].trim_start_matches(SPACES));
    if !after.starts_with(BREAKS) {
        return [before, after].concat();
    }
    let before = before.trim_end_matches(SPACES);
    let line_before = ["\r\n", "\n", "\r"].into_iter().find_map(|it| before.strip_suffix(it));
    [line_before.unwrap_or(before), after].concat()
}

pub fn swap(text: &str, first: &Item, second: &Item) -> String {
    let (first, second) = (first.span.clone(), second.span.clone());
    replace(&replace(text, second.clone(), &text[first.clone()]), first, &text[second])
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind(BREAKS).map_or(0, |found| found + 1)
}

fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..];
    &line[..line.len() - line.trim_start_matches(SPACES).len()]
}

/// Where the item's last line ends, if it shares its lines with nothing but a comment.
fn own_line_end(text: &str, item: &Item) -> Option<usize> {
    let from = item.comma.map_or(item.span.end, |comma| comma + 1);
    let end = from + text[from..].find(BREAKS)?;
    let before = text[line_start(text, item.span.start)..item.span.start].trim();
    let behind = text[from..end].trim();
    (before.is_empty() && (behind.is_empty() || behind.starts_with("//"))).then_some(end)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn appended(text: &str) -> String {
        insert(text, &Node::parse(text).unwrap(), None, &["9"], true).unwrap()
    }

    #[test]
    fn a_new_item_follows_its_neighbours() {
        assert_eq!(appended("[1, 2]"), "[1, 2, 9]");
        assert_eq!(appended("[\r\n\t1, // one\r\n]"), "[\r\n\t1, // one\r\n\t9,\r\n]");
        assert_eq!(appended("[\n  1 // one\n]"), "[\n  1, // one\n  9\n]");
        assert_eq!(appended("[ // none\n]"), "[ // none\n    9,\n]");
    }

    #[test]
    fn removing_leaves_no_gap() {
        let removed = |text: &str, index| remove(text, &Node::parse(text).unwrap(), index);
        assert_eq!(removed("[1, 2, 3]", 1), "[1, 3]");
        assert_eq!(removed("[1, 2]", 1), "[1]");
        assert_eq!(removed("[\n  1,\n  2,\n]", 0), "[\n  2,\n]");
        assert_eq!(removed("[\n  1, // one\n  2,\n]", 0), "[\n  // one\n  2,\n]");
    }

    fn blank() -> impl Strategy<Value = String> {
        let pieces = [" ", "\t", "\n", "\r\n", "// §, ]\n", "/* §, [ */"];
        prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..3)
            .prop_map(|it| it.concat())
    }

    /// `[0, 1, ..]` with blanks and comments in every gap.
    fn list() -> impl Strategy<Value = String> {
        let gaps = prop::collection::vec((blank(), blank()), 0..5);
        (gaps, any::<bool>(), blank()).prop_map(|(gaps, trailing, last)| {
            let items = gaps.iter().enumerate().map(|(it, (a, b))| format!("{a}{it}{b}"));
            let comma = if trailing && !gaps.is_empty() { "," } else { "" };
            format!("[{}{comma}{last}]", items.collect::<Vec<_>>().join(","))
        })
    }

    proptest! {
        #[test]
        fn splices_agree_with_ron_and_keep_every_comment(
            text in list(), place in 0..5_usize, own_line: bool,
        ) {
            let root = Node::parse(&text).unwrap();
            let before: Vec<u8> = ron::from_str(&text).unwrap();
            let at = (!before.is_empty()).then(|| place % before.len());
            let check = |edited: String, change: &dyn Fn(&mut Vec<u8>)| {
                let mut expected = before.clone();
                change(&mut expected);
                assert_eq!(ron::from_str(&edited), Ok(expected), "{edited:?}");
                assert_eq!(edited.matches('§').count(), text.matches('§').count(), "{edited:?}");
            };
            let inserted = insert(&text, &root, at, &["9"], own_line).unwrap();
            check(inserted, &|list| list.insert(at.map_or(0, |at| at + 1), 9));
            if let Some(at) = at {
                check(remove(&text, &root, at), &|list| { list.remove(at); });
            }
            if let Some(at @ 1..) = at {
                check(swap(&text, &root.items[0], &root.items[at]), &|list| list.swap(0, at));
            }
        }
    }
}
