//! The text of a save, and the file that holds it.

mod file;

use std::collections::BTreeMap;

pub use file::SaveFile;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::combo::Progress;
use crate::data::parse_ron;
use crate::{Book, DataError, Id, decode_text};

const FORMAT: u32 = 1;

/// Why a save could not be read or written. Neither the book nor the file has changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The text is not a whole save.
    #[error("the save is damaged: {0}")]
    Damaged(#[from] DataError),
    /// A later Riposte wrote it.
    #[error(
        "{file} has save format {format}, newer than format {FORMAT}, which this version reads"
    )]
    Newer {
        /// The file's name.
        file: String,
        /// Its format.
        format: u32,
    },
    /// The system refused.
    #[error("{file}: {cause}")]
    Io {
        /// The file's name.
        file: String,
        /// What the system said.
        cause: std::io::Error,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save {
    format: u32,
    style: Id,
    specialty: Option<Id>,
    #[serde(deserialize_with = "points")]
    experience: BTreeMap<Id, u32>,
    #[serde(deserialize_with = "points")]
    mastery: BTreeMap<Id, u32>,
}

/// A plain map would take the last of two entries with one id, and lose the other.
fn points<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<Id, u32>, D::Error> {
    struct Visitor;

    impl<'de> de::Visitor<'de> for Visitor {
        type Value = BTreeMap<Id, u32>;

        fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
            out.write_str("ids with whole numbers")
        }

        fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut points = BTreeMap::new();
            while let Some((id, amount)) = map.next_entry::<Id, u32>()? {
                if points.insert(id.clone(), amount).is_some() {
                    return Err(de::Error::custom(format!("\"{id}\" is listed twice")));
                }
            }
            Ok(points)
        }
    }

    deserializer.deserialize_map(Visitor)
}

fn read(name: &str, bytes: &[u8]) -> Result<Progress, SaveError> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }

    let text = decode_text(name, bytes)?;
    match parse_ron::<Version>(name, &text)?.format {
        FORMAT => {
            let Save { style, specialty, experience, mastery, .. } = parse_ron(name, &text)?;
            Ok(Progress { style, specialty, experience, mastery })
        }
        0 => Err(DataError::at(name, "", "there is no save format 0").into()),
        format => Err(SaveError::Newer { file: name.to_owned(), format }),
    }
}

impl Book {
    /// The style, the specialty, experience and mastery as the text of a save.
    pub fn save_text(&self) -> String {
        let Progress { style, specialty, experience, mastery } = self.progress().clone();
        let save = Save { format: FORMAT, style, specialty, experience, mastery };
        let layout = ron::ser::PrettyConfig::new().new_line("\n");
        ron::ser::to_string_pretty(&save, layout).expect("strings and integers serialise") + "\n"
    }

    /// Replaces the progress with that of a save. `name` is for messages.
    pub fn load_save(&mut self, name: &str, bytes: &[u8]) -> Result<(), SaveError> {
        self.set_progress(read(name, bytes)?);
        Ok(())
    }
}
