//! The keys of a data file that say what lies beneath it: `format`, `packs` and `replaces`.

use super::syntax::Node;
use super::{Fault, Inclusion, Pack};
use crate::base::Error;

/// The data format that is written.
pub const FORMAT: u32 = 2;

/// With this key, a file of format 1 adds its combos to the built-in ones.
pub const KEEPS_COMBOS: &str = "keep_built_in_combos";

/// What a file says about the built-in data beneath it.
#[derive(Clone, Debug, Default)]
pub struct Header {
    /// Whether it has format 2, in which an entry changes only the fields that it names.
    pub merges_fields: bool,
    /// The packs that it names, unless it takes them all.
    pub packs: Option<Vec<String>>,
    /// The sections of which it wants no built-in entry.
    pub replaces: Vec<String>,
    /// The sections in which it has entries.
    filled: Vec<String>,
}

impl Header {
    /// In format 1, a file replaces each `replaceable` section that it has.
    pub fn of(root: &Node, replaceable: &[&str]) -> Self {
        let written = |key| root.child(key).filter(|it| it.word != "None");
        let texts =
            |key| Some(written(key)?.items.iter().filter_map(|it| it.value.text()).collect());
        let filled = root.items.iter().filter(|it| !it.value.items.is_empty());
        let filled = filled.filter_map(|it| it.field.clone()).collect();
        if written("format").and_then(Node::number) >= Some(2.0) {
            let (packs, replaces) = (texts("packs"), texts("replaces").unwrap_or_default());
            return Self { merges_fields: true, packs, replaces, filled };
        }
        let keeps = written(KEEPS_COMBOS).is_some_and(|it| it.word == "true");
        let is_kept = |section| keeps && KEEPS_COMBOS.ends_with(section);
        let replaces = replaceable.iter().filter(|it| written(it).is_some() && !is_kept(**it));
        Self { replaces: replaces.map(|it| it.to_string()).collect(), filled, ..Self::default() }
    }

    /// Those of the packs that lie beneath the file.
    pub fn choose<'a>(&self, all: impl IntoIterator<Item = &'a Pack>) -> Vec<&'a Pack> {
        let all: Vec<_> = all.into_iter().collect();
        let mut wanted: Vec<&str> = match &self.packs {
            Some(named) => named.iter().map(String::as_str).collect(),
            None => all.iter().map(|it| it.id).collect(),
        };
        let mut next = 0;
        while let Some(&id) = wanted.get(next) {
            if let Some(Inclusion::Needing(needs)) =
                all.iter().find(|it| it.id == id).map(|it| it.inclusion)
            {
                let new: Vec<_> = needs.iter().filter(|it| !wanted.contains(it)).collect();
                wanted.extend(new);
            }
            next += 1;
        }
        let is_in = |pack: &&Pack| match pack.inclusion {
            Inclusion::Always => true,
            Inclusion::Needing(_) => wanted.contains(&pack.id),
            Inclusion::InPlaceOf(it) => {
                !wanted.contains(&it) && !self.filled.iter().any(|own| own == it)
            }
        };
        all.into_iter().filter(is_in).collect()
    }

    pub(super) fn check(&self, packs: &[&Pack], replaceable: &[&str]) -> Result<(), Fault> {
        let ids: Vec<_> = packs.iter().filter(|it| it.is_optional()).map(|it| it.id).collect();
        for (key, noun, named, valid) in [
            ("packs", "pack", self.packs.as_deref().unwrap_or_default(), &ids[..]),
            ("replaces", "section to replace", &self.replaces, replaceable),
        ] {
            if let Some(unknown) = named.iter().find(|it| !valid.contains(&it.as_str())) {
                let cause = Error::unknown(noun, unknown, valid.iter().copied()).to_string();
                return Err(Fault::in_section(key, unknown, cause).of_kind("missing"));
            }
        }
        Ok(())
    }
}
