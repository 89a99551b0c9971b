//! Rewrites a file of format 1 in format 2, with the same meaning and all its comments.

use riposte_core::data::syntax::Node;
use riposte_core::data::{FORMAT, KEEPS_COMBOS};

use crate::editing::quoted;
use crate::schema::{self, Kind, Section};
use crate::{Document, Refusal, rows, splice};

impl Document {
    /// Whether it has format 1, or none.
    pub fn is_outdated(&self) -> bool {
        self.is_readable() && !self.header().merges_fields
    }

    /// The same data in the present format.
    pub fn upgraded(&self) -> Result<Self, Refusal> {
        if !self.is_outdated() {
            return self.root().map(|_| self.clone());
        }
        let mut text = self.text().to_owned();
        // From the end, so that the places before stay true.
        for item in self.root()?.items.iter().rev() {
            let section = schema::section(item.field.as_deref().unwrap_or_default());
            let Some(section) = section.ok().filter(|it| it.is_list()) else { continue };
            let beneath = self.beneath(section.name);
            for entry in item.value.items.iter().rev().map(|it| &it.value) {
                let id = entry.id();
                let built_in = beneath.iter().copied().find(|it| it.id() == id);
                let upgraded = upgrade_entry(section, entry, built_in, self.text());
                text.replace_range(entry.span.clone(), &upgraded);
            }
        }
        let mut draft = Self::plain(text);
        draft.take_out(&[KEEPS_COMBOS])?;
        draft.set_replaced(&self.header().replaces)?;
        draft.put_first("format", &FORMAT.to_string()).map(|()| draft)
    }
}

/// Bare words become ids. An entry that hid a built-in one now names each field that it must not
/// inherit.
fn upgrade_entry(
    section: &'static Section,
    entry: &Node,
    built_in: Option<&Node>,
    file: &str,
) -> String {
    let mut text = entry.raw.clone();
    let rows = rows::of(&section.kind, entry, &[]);
    let ids = rows.iter().filter(|it| it.written && matches!(it.kind, Kind::Id(_)));
    let mut words: Vec<_> =
        ids.filter_map(|it| it.node.as_ref()).filter(|it| it.text().is_none()).collect();
    words.sort_by_key(|it| it.span.start);
    for word in words.into_iter().rev() {
        if let Some(id) = word.id_or_word() {
            let start = word.span.start - entry.span.start;
            text.replace_range(start..start + word.raw.len(), &quoted(&id));
        }
    }
    let (Kind::Record(fields), Some(built_in)) = (&section.kind, built_in) else { return text };
    let lacking = fields
        .iter()
        .filter(|it| entry.child(it.name).is_none() && built_in.child(it.name).is_some());
    let resets: Vec<_> = lacking
        .filter_map(|it| Some(format!("{}: {}", it.name, it.default.as_ref()?.raw)))
        .collect();
    let resets: Vec<_> = resets.iter().map(String::as_str).collect();
    let root = Node::parse(&text).filter(|_| !resets.is_empty());
    let reset = root.and_then(|root| splice::insert(&text, &root, None, &resets, false));
    reset.map_or(text, |it| splice::with_newlines(&it, splice::newline(file)))
}
