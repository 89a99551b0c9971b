//! Finds the line and column of a section, an entry or a word in a data file.

use std::cell::OnceCell;
use std::collections::HashMap;

use ron::value::RawValue;
use serde::de::{self, Deserialize, Deserializer, MapAccess};

use super::text::{parse_ron, without_comments};
use crate::Id;

/// An index of a file's text, so that finding many places parses it once.
#[derive(Debug)]
pub struct Locator<'a> {
    text: &'a str,
    without_comments: String,
    line_starts: Vec<usize>,
    sections: HashMap<String, Section<'a>>,
}

#[derive(Debug)]
struct Section<'a> {
    text: &'a str,
    entries: OnceCell<HashMap<Id, &'a str>>,
}

impl<'a> Locator<'a> {
    /// Nothing is found in a text that is not RON.
    pub fn new(text: &'a str) -> Self {
        let mut sections = HashMap::new();
        for (name, text) in fields(text).unwrap_or_default() {
            sections.insert(name, Section { text, entries: OnceCell::new() });
        }
        let later_lines = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(later_lines).collect();
        Self { text, without_comments: without_comments(text), line_starts, sections }
    }

    /// The line and column of a section, or of the entry in it with this id. Each of `words` that
    /// it holds as a field's name or a quoted value, after the one before, narrows the place.
    pub fn find(
        &self,
        section: &str,
        id: Option<&str>,
        words: &[impl AsRef<str>],
    ) -> Option<(usize, usize)> {
        let section = self.sections.get(section)?;
        let part = match id {
            Some(id) => section.entries.get_or_init(|| entries(section.text)).get(id)?,
            None => section.text,
        };
        let end = part.as_ptr() as usize - self.text.as_ptr() as usize + part.len();
        let mut at = end - self.without_comments[end - part.len()..end].trim_start().len();
        for word in words.iter().map(AsRef::as_ref) {
            let rest = &self.without_comments[at..end];
            let needles = [format!("\"{word}\""), format!("{word}:")];
            at += needles.iter().find_map(|needle| find_word(rest, needle)).unwrap_or(0);
        }
        let line = self.line_starts.partition_point(|&start| start <= at);
        Some((line, self.text[self.line_starts[line - 1]..at].chars().count() + 1))
    }
}

/// Of two entries with one id the last is kept, so that the second is blamed.
fn entries(list: &str) -> HashMap<Id, &str> {
    let mut entries = HashMap::new();
    for entry in parse_ron::<Vec<&RawValue>>("", list).unwrap_or_default() {
        let id = match fields(entry.get_ron()).and_then(|mut fields| fields.remove("id")) {
            Some(written) => parse_ron("", written).ok(),
            None => Some(Id::default()),
        };
        entries.extend(id.map(|id| (id, entry.get_ron())));
    }
    entries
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
