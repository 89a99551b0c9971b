use std::collections::HashMap;

use ron::value::RawValue;
use serde::de::{self, Deserialize, Deserializer, MapAccess};

use super::file::Source;
use super::table::Entry;
use super::text::{parse_ron, without_comments};
use crate::Id;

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
pub(super) struct Fault {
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
    pub fn in_section(section: &'static str, word: &str, cause: impl Into<String>) -> Self {
        let place = Place { section, entry: None, words: vec![word.to_owned()] };
        Self { kind: "invalid", cause: cause.into(), places: vec![place] }
    }

    pub fn in_entry<T: Entry>(entry: &T, word: &str, cause: impl std::fmt::Display) -> Self {
        let cause = format!("{} \"{}\": {cause}", T::KIND, entry.id());
        Self { kind: "invalid", cause, places: Vec::new() }.or_at(entry, word)
    }

    /// Narrows the search to what follows a field or a value, such as a phase's name.
    pub fn after(mut self, word: &str) -> Self {
        self.places[0].words.insert(0, word.to_owned());
        self
    }

    pub fn of_kind(self, kind: &'static str) -> Self {
        Self { kind, ..self }
    }

    pub fn with_kind(self, sources: &[Source]) -> KindAndError {
        (self.kind, self.locate(sources))
    }

    pub fn or_at<T: Entry>(mut self, entry: &T, word: &str) -> Self {
        let entry = Some(entry.id().clone());
        self.places.push(Place { section: T::SECTION, entry, words: vec![word.to_owned()] });
        self
    }

    pub fn locate(self, sources: &[Source]) -> DataError {
        let found = self.places.iter().find_map(|place| {
            let Place { section, entry, words } = place;
            let offset = |text| offset_in(text, section, entry.as_deref(), words);
            sources.iter().find_map(|source| Some((source, offset(source.text)?)))
        });
        let (source, offset) = found.unwrap_or((&sources[0], 0));
        DataError::at(source.name, &source.text[..offset], self.cause)
    }
}

pub(super) fn offset_in(
    text: &str,
    section: &str,
    entry: Option<&str>,
    words: &[impl AsRef<str>],
) -> Option<usize> {
    let mut part = *fields(text)?.get(section)?;
    if let Some(id) = entry {
        let has_id = |entry: &&str| {
            let written = fields(entry).and_then(|fields| fields.get("id").copied());
            written.map_or(Some(Id::default()), |text| parse_ron("", text).ok()).as_deref()
                == Some(id)
        };
        // The last, so that of two entries with one id the second is blamed.
        let entries: Vec<&RawValue> = parse_ron("", part).ok()?;
        part = entries.into_iter().map(RawValue::get_ron).rfind(has_id)?;
    }
    let plain = without_comments(part);
    let start = plain.len() - plain.trim_start().len();
    let inside = words.iter().map(AsRef::as_ref).fold(start, |from, word| {
        let needles = [format!("\"{word}\""), format!("{word}:")];
        from + needles.iter().find_map(|needle| find_word(&plain[from..], needle)).unwrap_or(0)
    });
    Some(part.as_ptr() as usize - text.as_ptr() as usize + inside)
}

fn find_word(text: &str, needle: &str) -> Option<usize> {
    let starts_word =
        |at: &usize| !text[..*at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
    text.match_indices(needle).map(|(at, _)| at).find(starts_word)
}

/// The text of each field of a struct, as slices of the text given.
fn fields(text: &str) -> Option<HashMap<String, &str>> {
    struct Fields<'a>(HashMap<String, &'a str>);
    struct Visitor;

    impl<'de> de::Visitor<'de> for Visitor {
        type Value = Fields<'de>;

        fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
            out.write_str("a struct")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut fields = HashMap::new();
            while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
                fields.insert(name, value.get_ron());
            }
            Ok(Fields(fields))
        }
    }

    impl<'de> Deserialize<'de> for Fields<'de> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_any(Visitor)
        }
    }

    parse_ron::<Fields>("", text).ok().map(|fields| fields.0)
}
