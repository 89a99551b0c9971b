//! A file's entries as the game sees them: laid over the built-in data.

use riposte_core::data::Header;
use riposte_core::data::syntax::Node;

use crate::rows::{self, Row};
use crate::schema::{self, Section};
use crate::{Refusal, built_in, splice};

/// The text of a data file. It may be faulty, or not RON at all.
#[derive(Clone, Debug, Default)]
pub struct Document {
    text: String,
    root: Option<Node>,
    header: Header,
    /// A file of format 1 is shown as it will be once an edit has upgraded it.
    upgraded: Option<Box<Self>>,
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
    /// Only in the built-in data. Editing it puts that change in the file.
    BuiltIn,
    /// In the file, changing a built-in entry.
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
        let mut document = Self::plain(text);
        if document.is_outdated() {
            document.upgraded = document.upgraded().ok().map(Box::new);
        }
        document
    }

    /// For a part of a file, or a draft, which is never upgraded.
    pub(crate) fn plain(text: impl Into<String>) -> Self {
        let text = text.into();
        let root = Node::parse(&text).filter(|root| root.inside.is_some());
        let replaceable = schema::sections().iter().filter(|it| it.is_replaceable());
        let replaceable: Vec<_> = replaceable.map(|it| it.name).collect();
        let header = root.as_ref().map(|it| Header::of(it, &replaceable)).unwrap_or_default();
        Self { text, root, header, upgraded: None }
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    pub(crate) fn current(&self) -> &Self {
        self.upgraded.as_deref().unwrap_or(self)
    }

    /// Each optional pack, and whether it lies beneath the file.
    pub fn packs(&self) -> Vec<(&'static str, bool)> {
        let chosen = self.header.choose(riposte_adventure::packs());
        let all = riposte_adventure::packs().filter(|it| it.is_optional());
        all.map(|pack| (pack.id, chosen.iter().any(|it| it.id == pack.id))).collect()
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
        let mut own: Vec<_> = own.map(|node| (node.id(), node)).collect();
        let lineage = |node: &Node| node.child("lineage").map(|it| it.text().unwrap_or_default());
        let mut all = Vec::new();
        for node in self.beneath(section) {
            let id = node.id();
            let change = own.iter().position(|it| it.0 == id).map(|index| own.remove(index).1);
            let origin = if change.is_some() { Origin::Override } else { Origin::BuiltIn };
            let inherited = lineage(node).filter(|_| change.is_none() || self.header.merges_fields);
            let lineage = change.and_then(lineage).or(inherited).unwrap_or_default();
            all.push(Entry { id, origin, lineage });
        }
        for (id, node) in own {
            all.push(Entry { id, origin: Origin::Own, lineage: lineage(node).unwrap_or_default() });
        }
        all
    }

    /// Every value of an entry. The tuning's id is empty.
    pub fn rows(&self, section: &str, id: &str) -> Result<Vec<Row>, Refusal> {
        let (this, about, nothing) = (self.current(), schema::section(section)?, Node::default());
        if !about.is_list() {
            let beneath = built_in::record(&this.header, section);
            return Ok(rows::of(&about.kind, this.own(section).unwrap_or(&nothing), &beneath));
        }
        this.entry(section, id)?;
        let own = items(this.own(section)).rfind(|it| it.id() == id);
        let beneath = Vec::from_iter(this.built_in_entry(section, id));
        Ok(rows::of(&about.kind, own.unwrap_or(&nothing), &beneath))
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
        let own = items(self.own(section)).rfind(|node| node.id() == id);
        own.or_else(|| self.built_in_entry(section, id))
            .ok_or_else(|| Refusal::Missing(id.to_owned()))
    }

    pub(crate) fn built_in_entry(&self, section: &str, id: &str) -> Option<&'static Node> {
        self.beneath(section).into_iter().find(|it| it.raw.contains(id) && it.id() == id)
    }

    /// The built-in entries that the file leaves in play.
    pub(crate) fn beneath(&self, section: &str) -> Vec<&'static Node> {
        let is_list = schema::section(section).is_ok_and(Section::is_list);
        if !is_list || self.header.replaces.iter().any(|it| it == section) {
            return Vec::new();
        }
        built_in::entries(&self.header, section)
    }
}

fn items(list: Option<&Node>) -> impl DoubleEndedIterator<Item = &Node> {
    list.into_iter().flat_map(|list| &list.items).map(|item| &item.value)
}
