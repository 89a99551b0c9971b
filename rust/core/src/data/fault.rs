//! What is wrong with a data file, and where.

use super::{Entry, Locator, Source};
use crate::base::Id;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}:{column}: {cause}")]
#[non_exhaustive]
pub struct DataError {
    /// The file's name.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// What is wrong.
    pub cause: String,
}

impl DataError {
    /// An error at the end of `before`, the file's text up to the fault.
    pub(crate) fn at(file: &str, before: &str, cause: impl Into<String>) -> Self {
        Self {
            file: file.to_owned(),
            line: before.matches('\n').count() + 1,
            column: before.rsplit('\n').next().map_or(0, |line| line.chars().count()) + 1,
            cause: cause.into(),
        }
    }
}

pub(super) type KindAndError = (&'static str, DataError);

/// A fault in parsed data. Its line is looked up only now, so that entries carry no positions.
#[derive(Debug)]
pub struct Fault {
    kind: &'static str,
    cause: String,
    /// Where to point, best first: the first that the file really has is taken.
    places: Vec<Place>,
}

#[derive(Debug)]
struct Place {
    section: &'static str,
    entry: Option<Id>,
    /// Fields' names or values to find inside, each after the one before.
    words: Vec<String>,
}

impl Fault {
    /// A fault at a word of a section.
    pub fn in_section(section: &'static str, word: &str, cause: impl Into<String>) -> Self {
        let place = Place { section, entry: None, words: vec![word.to_owned()] };
        Self { kind: "invalid", cause: cause.into(), places: vec![place] }
    }

    /// A fault at a field's name or a quoted value of an entry.
    pub fn in_entry<T: Entry>(entry: &T, word: &str, cause: impl std::fmt::Display) -> Self {
        let cause = format!("{} \"{}\": {cause}", T::NOUN, entry.id());
        Self { kind: "invalid", cause, places: Vec::new() }.or_at(entry, word)
    }

    /// Narrows the search to what follows a field or a value, such as a phase's name.
    pub fn after(mut self, word: &str) -> Self {
        self.places[0].words.insert(0, word.to_owned());
        self
    }

    /// Sets the kind that a checker reports, in place of "invalid".
    pub fn of_kind(self, kind: &'static str) -> Self {
        Self { kind, ..self }
    }

    /// Adds another entry to point at, for when the file lacks those before.
    pub fn or_at<T: Entry>(mut self, entry: &T, word: &str) -> Self {
        let entry = Some(entry.id().clone());
        self.places.push(Place { section: T::SECTION, entry, words: vec![word.to_owned()] });
        self
    }

    /// The first source is blamed for a fault that none of them holds.
    fn error(self, sources: &[(&str, Locator)]) -> DataError {
        let found = self.places.iter().find_map(|Place { section, entry, words }| {
            let find = |locator: &Locator| locator.find(section, entry.as_deref(), words);
            sources.iter().find_map(|(name, locator)| Some((*name, find(locator)?)))
        });
        let (file, (line, column)) = found.unwrap_or((sources[0].0, (1, 1)));
        DataError { file: file.to_owned(), line, column, cause: self.cause }
    }
}

/// Gives each fault its file, line and column.
pub(super) fn locate(faults: Vec<Fault>, sources: &[Source]) -> Vec<KindAndError> {
    let sources: Vec<_> = sources.iter().map(|it| (it.name, Locator::new(it.text))).collect();
    faults.into_iter().map(|fault| (fault.kind, fault.error(&sources))).collect()
}
