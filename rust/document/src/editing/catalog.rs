//! Bringing a file's combos up to date with those of a spreadsheet.

use std::collections::{HashMap, HashSet};

use riposte_core::Keys;
use riposte_core::data::syntax::Node;

use crate::schema::{self, Kind};
use crate::{Document, Refusal, Row, Value, rows, splice};

const COMBOS: &str = "combos";

/// Combos to put in a file, and what their source could not say.
#[derive(Clone, Copy, Debug)]
pub struct Catalog<'a> {
    /// A data file with a list of combos.
    pub ron: &'a str,
    /// Fields that the source has no place for. A combo of the file keeps its own.
    pub unknown_fields: &'a [&'a str],
    /// Ids that were made from names. A combo of the file with that name and style keeps its own,
    /// which saves know it by.
    pub made_up_ids: &'a [String],
}

impl Document {
    /// Rewrites the values of the file's combos that differ in `catalog`, and adds its other
    /// combos at the end. Returns the ids of the file's combos that it lacks, which stay.
    pub fn update_combos(&mut self, catalog: &Catalog) -> Result<Vec<String>, Refusal> {
        let source = Self::plain(catalog.ron);
        self.whole_or_not_at_all(|draft| {
            if draft.own(COMBOS).is_none() {
                draft.put(&[COMBOS], "[]")?;
            }
            let list = draft.own(COMBOS).ok_or(Refusal::Unreadable)?;
            let incoming = entries(source.own(COMBOS));
            // An entry of the file changes a built-in one.
            let in_play = [draft.beneath(COMBOS), entries(Some(list))];
            let own_ids: HashSet<_> = in_play[1].iter().map(|it| it.id()).collect();
            let pairs = pair(&incoming, &in_play.concat(), catalog.made_up_ids);

            let (mut updated, mut added) = (HashMap::new(), Vec::new());
            for (new, old) in incoming.into_iter().zip(pairs) {
                let Some(old) = old else {
                    added.push(new.raw.clone());
                    continue;
                };
                let (id, is_own) = (old.id(), own_ids.contains(&old.id()));
                let bare = format!("(id: {})", super::quoted(&id));
                let own = if is_own { &old.raw } else { &bare };
                let text =
                    update(own, draft.built_in_entry(COMBOS, &id), new, catalog.unknown_fields)?;
                if is_own {
                    updated.insert(id, text);
                } else if text != bare {
                    added.push(text);
                }
            }
            let mut lacking: Vec<_> = in_play[1].iter().map(|it| it.id()).collect();
            lacking.retain(|id| !updated.contains_key(id));

            // From the end, so that the places before stay true.
            let mut text = draft.text().to_owned();
            if !added.is_empty() {
                let added: Vec<_> = added.iter().map(String::as_str).collect();
                text =
                    splice::insert(&text, list, None, &added, true).ok_or(Refusal::Unreadable)?;
            }
            for old in in_play[1].iter().rev() {
                if let Some(entry) = updated.remove(&old.id()) {
                    text.replace_range(old.span.clone(), &entry);
                }
            }
            draft.accept(text).map(|()| lacking)
        })
    }
}

fn entries(list: Option<&Node>) -> Vec<&Node> {
    list.iter().flat_map(|list| &list.items).map(|item| &item.value).collect()
}

/// For each incoming combo, the present one that it stands for.
fn pair<'a>(incoming: &[&Node], present: &[&'a Node], made_up: &[String]) -> Vec<Option<&'a Node>> {
    let title = |combo: &Node| {
        ["style", "name"].map(|it| combo.child(it).and_then(Node::text).map(|it| it.to_lowercase()))
    };
    let made_up: HashSet<_> = made_up.iter().collect();
    let mut by_id: HashMap<_, _> = present.iter().map(|&it| (it.id(), it)).collect();
    let mut by_title: HashMap<_, _> = present.iter().map(|it| (title(it), it.id())).collect();
    let mut pairs = vec![None; incoming.len()];
    for (new, old) in incoming.iter().zip(&mut pairs) {
        *old = by_id.remove(&new.id());
    }
    for (new, old) in incoming.iter().zip(&mut pairs) {
        if old.is_none() && made_up.contains(&new.id()) {
            *old = by_title.remove(&title(new)).and_then(|id| by_id.remove(&id));
        }
    }
    pairs
}

/// The text of `old`, with the values of `new`.
fn update(
    old: &str,
    built_in: Option<&'static Node>,
    new: &Node,
    unknown_fields: &[&str],
) -> Result<String, Refusal> {
    let kind = &schema::section(COMBOS)?.kind;
    let mut entry = Document::plain(old);
    let old_rows = rows::of(kind, entry.root()?, built_in.as_slice());
    for (old, new) in old_rows.iter().zip(rows::of(kind, new, &[])) {
        let field = new.path.as_str();
        if field == "id" || unknown_fields.contains(&field) || mean_the_same(old, &new) {
            continue;
        }
        match &new.node {
            Some(value) => entry.put(&[field], &value.raw)?,
            None if built_in.is_some_and(|it| it.child(field).is_some()) => {
                entry.put(&[field], "None")?
            }
            None => entry.take_out(&[field])?,
        }
    }
    Ok(entry.text().to_owned())
}

fn mean_the_same(old: &Row, new: &Row) -> bool {
    match (new.kind, &old.value, &new.value) {
        (Kind::Keys, Value::Text(old), Value::Text(new)) => {
            old.parse::<Keys>().ok() == new.parse::<Keys>().ok()
        }
        (_, old, new) => old == new,
    }
}
