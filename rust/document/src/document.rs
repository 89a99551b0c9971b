//! A file's entries as the game sees them: laid over the built-in data.

use crate::rows::{self, Row};
use crate::schema::{self, Section};
use crate::{Refusal, built_in, splice};
use riposte_core::data::syntax::Node;

/// The text of a data file. It may be faulty, or not RON at all.
#[derive(Clone, Debug, Default)]
pub struct Document {
    text: String,
    root: Option<Node>,
}

/// An entry in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its id.
    pub id: String,
    /// Where it is written.
    pub origin: Origin,
    /// The lineage of a move that is a form. Empty for any other.
    pub lineage: String,
}

/// Where an entry is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Only in the built-in data. Editing it copies it into the file.
    BuiltIn,
    /// In the file, hiding a built-in entry that returns if it is removed.
    Override,
    /// Only in the file.
    Own,
}

/// A value in a document.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// Its list in the file.
    pub section: String,
    /// Its entry. Empty in the tuning.
    pub id: String,
    /// As a [`Row`] has it.
    pub path: String,
}

impl Document {
    /// A document with this text, whose line endings new lines will follow.
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { root: Node::parse(&text).filter(|root| root.inside.is_some()), text }
    }

    /// Its text, with the file's own line endings.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The document after a text editor, which knows only plain newlines, has changed it.
    pub fn retyped(&self, plain: &str) -> Self {
        Self::new(splice::with_newlines(plain, splice::newline(&self.text)))
    }

    /// Whether the text is RON, so that it has entries.
    pub fn is_readable(&self) -> bool {
        self.root.is_some()
    }

    /// A section's entries in the game's order.
    pub fn entries(&self, section: &str) -> Vec<Entry> {
        let own = items(self.own(section));
        let mut own: Vec<_> = own.map(|node| (node.id(), node, Origin::Own)).collect();
        let mut all = Vec::new();
        for node in items(self.beneath(section)) {
            let id = node.id();
            all.push(match own.iter().position(|(other, ..)| *other == id) {
                Some(index) => (id, own.remove(index).1, Origin::Override),
                None => (id, node, Origin::BuiltIn),
            });
        }
        let entries = all.into_iter().chain(own).map(|(id, node, origin)| {
            let lineage = node.child("lineage").and_then(Node::text).unwrap_or_default();
            Entry { id, origin, lineage }
        });
        entries.collect()
    }

    /// Every value of an entry. The tuning's id is empty.
    pub fn rows(&self, section: &str, id: &str) -> Result<Vec<Row>, Refusal> {
        let about = schema::section(section)?;
        let kind = &about.kind;
        if about.is_list() {
            return Ok(rows::of(kind, self.entry(section, id)?, None));
        }
        let nothing = Node::default();
        Ok(rows::of(kind, self.own(section).unwrap_or(&nothing), built_in::section(section)))
    }

    /// The value at a line and column, both from 1.
    pub fn place_at(&self, line: usize, column: usize) -> Option<Place> {
        let ending = if splice::newline(&self.text) == "\r" { '\r' } else { '\n' };
        let lines = self.text.split_inclusive(ending).take(line.checked_sub(1)?);
        let start: usize = lines.map(str::len).sum();
        let mut symbols = self.text[start..].char_indices().skip(column.saturating_sub(1));
        let at = start + symbols.find(|(_, symbol)| !symbol.is_whitespace())?.0;
        let (mut node, mut steps) = (self.root.as_ref()?, Vec::new());
        while let Some(index) = node.items.iter().position(|item| item.span.contains(&at)) {
            let item = &node.items[index];
            steps.push(item.field.clone().unwrap_or_else(|| index.to_string()));
            node = &item.value;
        }
        let section = schema::section(steps.first()?).ok()?;
        let depth = if section.is_list() { 2 } else { 1 };
        let id = self.root.as_ref()?.find(steps.get(..depth)?)?.id();
        Some(Place { section: section.name.to_owned(), id, path: steps[depth..].join("/") })
    }

    pub(crate) fn root(&self) -> Result<&Node, Refusal> {
        self.root.as_ref().ok_or(Refusal::Unreadable)
    }

    pub(crate) fn own(&self, section: &str) -> Option<&Node> {
        self.root.as_ref()?.child(section).filter(|node| node.word != "None")
    }

    /// The last of an id that is written twice, which is the one that the checker blames.
    pub(crate) fn own_position(&self, section: &str, id: &str) -> Option<usize> {
        self.own(section)?.items.iter().rposition(|item| item.value.id() == id)
    }

    pub(crate) fn entry(&self, section: &str, id: &str) -> Result<&Node, Refusal> {
        let mut all = items(self.beneath(section)).chain(items(self.own(section)));
        all.rfind(|node| node.id() == id).ok_or_else(|| Refusal::Missing(id.to_owned()))
    }

    /// The built-in entries that the file leaves in play.
    pub(crate) fn beneath(&self, section: &str) -> Option<&'static Node> {
        let about: &Section = schema::section(section).ok().filter(|it| it.is_list())?;
        let kept =
            about.keep_flag().and_then(|flag| self.own(flag)).is_some_and(|it| it.word == "true");
        let replaced = about.replaces() && self.own(section).is_some() && !kept;
        built_in::section(section).filter(|_| !replaced)
    }
}

fn items(list: Option<&Node>) -> impl DoubleEndedIterator<Item = &Node> {
    list.into_iter().flat_map(|list| &list.items).map(|item| &item.value)
}
