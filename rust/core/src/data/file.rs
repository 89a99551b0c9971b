//! Reads one data file, handing each top-level key to the sections that own it.

use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Sections;
use super::fault::{Fault, KindAndError, locate};
use super::parse::{parse_ron, parse_ron_with};

const FORMAT: u32 = 1;

/// The name and the text of a data file.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    /// For messages.
    pub name: &'a str,
    /// Its RON.
    pub text: &'a str,
}

/// The named files of the calling crate's `packs` folder, as [`Source`]s.
#[macro_export]
macro_rules! packs {
    ($($name:literal),* $(,)?) => {
        &[$($crate::data::Source {
            name: concat!("built-in ", $name),
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/packs/", $name)),
        }),*]
    };
}

pub(super) fn read<A: Sections, B: Sections>(
    source: Source,
    sections: (&mut A, &mut B),
) -> Result<(), Vec<KindAndError>> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }

    let Source { name, text } = source;
    let read = parse_ron_with(name, text, FileReader(sections));
    // A newer file may not parse at all, and its version is the better message.
    let format = match read {
        Ok(format) => format,
        Err(_) => parse_ron::<Version>(name, text).map_or(0, |version| version.format),
    };
    if format > FORMAT {
        let cause = format!("the file has data format {format}; this Riposte reads up to {FORMAT}");
        return Err(locate(
            vec![Fault::in_section("format", "", cause).of_kind("syntax")],
            &[source],
        ));
    }
    read.map(drop).map_err(|error| vec![("syntax", error)])
}

/// Gives the file's format.
struct FileReader<'a, A, B>((&'a mut A, &'a mut B));

impl<'de, A: Sections, B: Sections> DeserializeSeed<'de> for FileReader<'_, A, B> {
    type Value = u32;

    fn deserialize<D: Deserializer<'de>>(self, file: D) -> Result<u32, D::Error> {
        file.deserialize_struct("DataFile", &[], self)
    }
}

impl<'de, A: Sections, B: Sections> Visitor<'de> for FileReader<'_, A, B> {
    type Value = u32;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a data file")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut file: M) -> Result<u32, M::Error> {
        let (mut format, mut known, mut seen) = (0, vec!["format"], Vec::new());
        A::keys(&mut known);
        B::keys(&mut known);
        while let Some(key) = file.next_key_seed(KeyAmong(&known))? {
            if seen.contains(&key) {
                return Err(de::Error::duplicate_field(key));
            }
            seen.push(key);
            if key == "format" {
                format = file.next_value()?;
            }
            self.0.0.read(key, &mut file)?;
            self.0.1.read(key, &mut file)?;
        }
        Ok(format)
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
