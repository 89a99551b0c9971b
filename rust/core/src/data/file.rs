//! Reads one data file, handing each top-level key to the sections that own it.

use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::fault::{Fault, KindAndError, locate};
use super::inherit::Completed;
use super::parse::{parse_ron, parse_ron_with};
use super::syntax::Node;
use super::{FORMAT, KEEPS_COMBOS, Merge, Sections};

/// The name and the text of a data file.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    /// For messages.
    pub name: &'a str,
    /// Its RON.
    pub text: &'a str,
}

pub(super) type Keys = Vec<(&'static str, Merge)>;

pub(super) fn keys_of<A: Sections, B: Sections>() -> Keys {
    let mut keys = Vec::new();
    A::keys(&mut keys);
    B::keys(&mut keys);
    keys
}

/// `root` is the file's syntax tree, if it has format 2, in which entries inherit fields.
pub(super) fn read<A: Sections, B: Sections>(
    source: Source,
    root: Option<&Node>,
    sections: (&mut A, &mut B),
) -> Result<Written, Vec<KindAndError>> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }

    let Source { name, text } = source;
    let beneath = |section: &str, id: &str| {
        sections.0.spell(section, id).or_else(|| sections.1.spell(section, id))
    };
    let completed = Completed::of(text, root.unwrap_or(&Node::default()), beneath);
    let read = parse_ron_with(name, &completed.text, FileReader(sections));
    // A newer file may not parse at all, and its version is the better message.
    let version = || parse_ron::<Version>(name, text);
    let format = read.as_ref().map_or_else(|_| version().map_or(0, |it| it.format), |it| it.format);
    if format > FORMAT {
        let cause = format!("the file has data format {format}; this Riposte reads up to {FORMAT}");
        return Err(locate(
            vec![Fault::in_section("format", "", cause).of_kind("syntax")],
            &[source],
        ));
    }
    read.map_err(|error| {
        // Nothing is inherited in a file that isn't RON, which is then the real fault.
        let broken = parse_ron::<de::IgnoredAny>(name, text).err();
        let broken = broken.filter(|_| error.cause.ends_with("is missing"));
        vec![("syntax", broken.unwrap_or_else(|| completed.locate(error)))]
    })
}

/// A file's format, and its top-level keys.
pub(super) struct Written {
    pub format: u32,
    keys: Vec<&'static str>,
}

impl Written {
    /// Refuses a key of the other format.
    pub fn check(&self) -> Result<(), Fault> {
        let (strays, advice): (&[_], _) = match self.format {
            FORMAT => (&[KEEPS_COMBOS], "is from format 1: in format 2 combos add, so remove it"),
            _ => (&["packs", "replaces"], "needs `format: 2` at the top of the file"),
        };
        let stray = strays.iter().find(|it| self.keys.contains(it));
        stray.map_or(Ok(()), |key| Err(Fault::in_section(key, "", format!("`{key}` {advice}"))))
    }
}

struct FileReader<'a, A, B>((&'a mut A, &'a mut B));

impl<'de, A: Sections, B: Sections> DeserializeSeed<'de> for FileReader<'_, A, B> {
    type Value = Written;

    fn deserialize<D: Deserializer<'de>>(self, file: D) -> Result<Written, D::Error> {
        file.deserialize_struct("DataFile", &[], self)
    }
}

impl<'de, A: Sections, B: Sections> Visitor<'de> for FileReader<'_, A, B> {
    type Value = Written;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a data file")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut file: M) -> Result<Written, M::Error> {
        let (mut format, mut seen) = (0, Vec::new());
        let sections = keys_of::<A, B>().into_iter().map(|(key, _)| key);
        let known: Vec<_> = ["format", "packs", "replaces"]
            .into_iter()
            .chain(sections)
            .chain([KEEPS_COMBOS])
            .collect();
        while let Some(key) = file.next_key_seed(KeyAmong(&known))? {
            if seen.contains(&key) {
                return Err(de::Error::duplicate_field(key));
            }
            seen.push(key);
            match key {
                "format" => format = file.next_value()?,
                // The header has their values. This finds one of the wrong kind.
                "packs" | "replaces" => _ = file.next_value::<Option<Vec<String>>>()?,
                KEEPS_COMBOS => _ = file.next_value::<bool>()?,
                _ => {}
            }
            self.0.0.read(key, &mut file)?;
            self.0.1.read(key, &mut file)?;
        }
        Ok(Written { format, keys: seen })
    }
}

/// Refuses an unknown key while the parser is still on it, so that the error has its position.
struct KeyAmong<'a>(&'a [&'static str]);

impl<'de> DeserializeSeed<'de> for KeyAmong<'_> {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, key: D) -> Result<Self::Value, D::Error> {
        key.deserialize_identifier(self)
    }
}

impl Visitor<'_> for KeyAmong<'_> {
    type Value = &'static str;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("the name of a section")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Self::Value, E> {
        let mut known = self.0.iter().copied();
        let unknown = || E::custom(super::parse::unknown_field(key, self.0));
        known.find(|known| *known == key).ok_or_else(unknown)
    }
}
