use std::collections::HashMap;

use crate::{Error, Id, Rules};

/// A kind of entry in the data.
pub(crate) trait Entry: Sized {
    /// Its name in messages.
    const KIND: &'static str;
    /// Its list in a file.
    const SECTION: &'static str;
    fn id(&self) -> &Id;
    fn table(rules: &Rules) -> &Table<Self>;
}

/// Entries in the data's order, found by id.
#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    entries: Vec<T>,
    places: HashMap<Id, u16>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: HashMap::new() }
    }
}

impl<T: Entry> Table<T> {
    pub fn all(&self) -> &[T] {
        &self.entries
    }

    pub fn place(&self, id: &str) -> Option<u16> {
        self.places.get(id).copied()
    }

    pub fn find(&self, id: &str) -> Option<&T> {
        self.place(id).map(|place| &self.entries[usize::from(place)])
    }

    pub fn get(&self, id: &str) -> Result<&T, Error> {
        self.find(id).ok_or_else(|| self.unknown(id))
    }

    pub fn unknown(&self, id: &str) -> Error {
        Error::unknown(T::KIND, id, self.entries.iter().map(|entry| entry.id().as_str()))
    }

    /// Replaces the entry that has the same id, or adds one.
    pub fn put(&mut self, entry: T) {
        match self.place(entry.id()) {
            Some(place) => self.entries[usize::from(place)] = entry,
            None => {
                self.places.insert(entry.id().clone(), self.entries.len() as u16);
                self.entries.push(entry);
            }
        }
    }
}
