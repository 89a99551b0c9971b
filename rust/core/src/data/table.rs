//! A section that is a list of entries with ids.

use std::collections::HashSet;
use std::fmt::Debug;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::{DeserializeOwned, MapAccess};

use super::schema::{Describe, Section};
use super::{Fault, Merge, OwnEntries, Rules, Sections};
use crate::base::{Error, Id};

const MOST_ENTRIES: usize = 10_000;
/// The index of the first entry that no file lists.
pub(super) const UNLISTED: u16 = 0xff00;

/// A kind of entry in the data. [`sections!`](crate::sections) implements it.
pub trait Entry:
    Clone + Debug + Serialize + DeserializeOwned + Describe + Send + Sync + 'static
{
    /// What messages call one.
    const NOUN: &'static str;
    /// The key of its list in a file.
    const SECTION: &'static str;
    /// How a file's list combines with the one beneath it.
    const MERGE: Merge;
    /// Its id.
    fn id(&self) -> &Id;
    /// Its list in these rules.
    fn table(rules: &Rules) -> &Table<Self>;
}

/// Entries in the data's order, found by id.
#[derive(Clone, Debug)]
pub struct Table<T> {
    entries: Vec<T>,
    indices: FxHashMap<Id, u16>,
    /// What the file being read has. It waits until all the file has been read.
    incoming: Option<Vec<T>>,
    /// Entries that follow from other sections. They have handles, but no id finds them.
    unlisted: OnceLock<Vec<T>>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        let (entries, indices, incoming, unlisted) = Default::default();
        Self { entries, indices, incoming, unlisted }
    }
}

impl<T: Entry> Table<T> {
    /// Every entry.
    pub fn all(&self) -> &[T] {
        &self.entries
    }

    #[inline]
    pub(super) fn at(&self, index: u16) -> Option<&T> {
        let unlisted = || self.unlisted.get()?.get(usize::from(index.checked_sub(UNLISTED)?));
        self.entries.get(usize::from(index)).or_else(unlisted)
    }

    pub(crate) fn set_unlisted(&self, entries: impl FnOnce() -> Vec<T>) {
        self.unlisted.get_or_init(entries);
    }

    /// An entry's index in [`Table::all`].
    pub fn index(&self, id: &str) -> Option<u16> {
        self.indices.get(id).copied()
    }

    /// The entry with this id, if there is one.
    pub fn find(&self, id: &str) -> Option<&T> {
        self.index(id).map(|index| &self.entries[usize::from(index)])
    }

    /// The entry with this id, or an error that suggests the nearest.
    pub fn get(&self, id: &str) -> Result<&T, Error> {
        self.find(id).ok_or_else(|| self.unknown(id))
    }

    pub(super) fn unknown(&self, id: &str) -> Error {
        Error::unknown(T::NOUN, id, self.entries.iter().map(|entry| entry.id().as_str()))
    }

    /// Replaces the entry that has the same id, or adds one.
    fn put(&mut self, entry: T) {
        match self.index(entry.id()) {
            Some(index) => self.entries[usize::from(index)] = entry,
            None => {
                self.indices.insert(entry.id().clone(), self.entries.len() as u16);
                self.entries.push(entry);
            }
        }
    }
}

impl<T: Entry> Sections for Table<T> {
    fn keys(keys: &mut Vec<(&'static str, Merge)>) {
        keys.push((T::SECTION, T::MERGE));
    }

    fn clear(&mut self, section: &str) {
        if section == T::SECTION {
            *self = Self::default();
        }
    }

    fn spell(&self, section: &str, id: &str) -> Option<String> {
        super::ron_options().to_string(self.find(id).filter(|_| section == T::SECTION)?).ok()
    }

    fn read<'de, A: MapAccess<'de>>(&mut self, key: &str, file: &mut A) -> Result<(), A::Error> {
        if key == T::SECTION {
            self.incoming = file.next_value()?;
        }
        Ok(())
    }

    fn merge(&mut self, own: &mut OwnEntries) -> Result<(), Fault> {
        self.unlisted.take();
        let Some(entries) = self.incoming.take() else { return Ok(()) };
        if entries.len() > MOST_ENTRIES {
            let cause = format!("{} has more entries than the limit of {MOST_ENTRIES}", T::SECTION);
            return Err(Fault::in_section(T::SECTION, "", cause));
        }
        let mut seen = HashSet::new();
        for entry in entries {
            let id = entry.id();
            if id.is_empty() || id.contains(|c: char| c.is_whitespace() || c.is_control()) {
                let cause = "it needs an id with no spaces, such as \"rising_strike\"";
                return Err(Fault::in_entry(&entry, "id", cause));
            }
            if !seen.insert(id.clone()) {
                let fault = Fault::in_entry(&entry, "id", "the file has this id twice");
                return Err(fault.of_kind("duplicate"));
            }
            own.insert((T::SECTION, id.clone()));
            self.put(entry);
        }
        Ok(())
    }

    fn entry(&self, section: &str, id: &str) -> Option<&dyn Debug> {
        Some(self.find(id).filter(|_| section == T::SECTION)?)
    }

    fn hash_entries(&self, hashes: &mut super::EntryHashes) {
        let hash =
            |it: &T| (T::SECTION.into(), it.id().clone(), super::hash_of(&format!("{it:?}")));
        hashes.extend(self.entries.iter().map(hash));
    }

    fn describe(sections: &mut Vec<Section>) {
        sections.push(Section {
            name: T::SECTION,
            noun: T::NOUN,
            kind: T::kind(),
            merge: T::MERGE,
        });
    }
}
