//! Finds the line and column of a section, an entry or a word in a data file.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::syntax::{Item, Node};

/// An index of a file's text, so that finding many places parses it once.
#[derive(Debug)]
pub struct Locator<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    root: Node,
    /// For each section, the position of each id. Of two entries with one id, the second is blamed.
    entries: Vec<OnceCell<HashMap<String, usize>>>,
}

impl<'a> Locator<'a> {
    /// Nothing is found in a text that is not RON.
    pub fn new(text: &'a str) -> Self {
        let root = Node::parse(text).unwrap_or_default();
        let later_lines = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(later_lines).collect();
        Self { text, line_starts, entries: vec![OnceCell::new(); root.items.len()], root }
    }

    /// The line and column of a section, or of the entry in it with this id. Each of `words` that
    /// it holds as a value or a field's name, after the one before, narrows the place.
    pub fn find(
        &self,
        section: &str,
        id: Option<&str>,
        words: &[impl AsRef<str>],
    ) -> Option<(usize, usize)> {
        let position = self.root.position(section)?;
        let mut node = &self.root.items[position].value;
        if let Some(id) = id {
            let ids = || node.items.iter().map(|item| item.value.id()).zip(0..).collect();
            node = &node.items[*self.entries[position].get_or_init(ids).get(id)?].value;
        }
        let mut at = node.span.start;
        for word in words.iter().map(AsRef::as_ref) {
            let quoted = |item: &Item| {
                let value = &item.value;
                (value.id_or_word()? == word).then_some(value.span.start)
            };
            let field = |item: &Item| (item.field.as_deref()? == word).then_some(item.span.start);
            at = first(node, at, &quoted).or_else(|| first(node, at, &field)).unwrap_or(at);
        }
        let line = self.line_starts.partition_point(|&start| start <= at);
        Some((line, self.text[self.line_starts[line - 1]..at].chars().count() + 1))
    }
}

/// The first offset from `start` on that `find` gives for an item at any depth.
fn first(node: &Node, start: usize, find: &impl Fn(&Item) -> Option<usize>) -> Option<usize> {
    let inside = |item: &Item| first(&item.value, start, find);
    node.items.iter().find_map(|item| find(item).filter(|&at| at >= start).or_else(|| inside(item)))
}
