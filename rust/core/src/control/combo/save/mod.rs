//! The text of a save, and the file that holds it.

mod file;
mod history;
mod sections;
mod storage;

use std::collections::BTreeMap;

pub use file::SaveFile;
pub(crate) use history::History;
use ron::value::RawValue;
pub(crate) use sections::Sections;
pub use sections::{SaveSection, SectionCheck};
use serde::{Deserialize, Serialize};
pub use storage::{Disk, Storage, write_atomically};

use crate::base::Id;
use crate::control::combo::{Book, Progress, Tally};
use crate::data::{DataError, decode_text, each_once, parse_ron};

/// Format 2 is the same without forms, and format 1 without sections too.
const FORMAT: u32 = 3;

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
struct Save<'a> {
    format: u32,
    style: Id,
    specialty: Option<Id>,
    #[serde(deserialize_with = "each_once")]
    experience: BTreeMap<Id, u32>,
    #[serde(deserialize_with = "each_once")]
    mastery: BTreeMap<Id, u32>,
    #[serde(default, deserialize_with = "each_once", skip_serializing_if = "BTreeMap::is_empty")]
    forms: BTreeMap<Id, u32>,
    #[serde(borrow, default, deserialize_with = "each_once")]
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    sections: BTreeMap<Id, &'a RawValue>,
}

fn read(
    name: &str,
    bytes: &[u8],
    checks: &[SectionCheck],
) -> Result<(Progress, Sections), SaveError> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }

    let text = decode_text(name, bytes)?;
    match parse_ron::<Version>(name, &text)?.format {
        1..=FORMAT => {
            let Save { style, specialty, experience, mastery, forms, sections, .. } =
                parse_ron(name, &text)?;
            let sections = Sections::read(name, &text, sections, checks)?;
            let (mastery, forms) = (Tally::new(mastery), Tally::new(forms));
            Ok((Progress { style, specialty, experience, mastery, forms }, sections))
        }
        0 => Err(DataError::at(name, "", "there is no save format 0").into()),
        format => Err(SaveError::Newer { file: name.to_owned(), format }),
    }
}

impl Book {
    /// The style, the specialty, experience, mastery, forms and any sections as the text of a save.
    pub fn save_text(&self) -> String {
        let Progress { style, specialty, experience, mastery, forms } = self.progress().clone();
        let (mastery, forms) = (mastery.by_id().clone(), forms.by_id().clone());
        let sections = self.sections.all();
        let save = Save { format: FORMAT, style, specialty, experience, mastery, forms, sections };
        let layout = ron::ser::PrettyConfig::new().new_line("\n");
        ron::ser::to_string_pretty(&save, layout).expect("strings and integers serialise") + "\n"
    }

    /// Replaces the progress and the sections with those of a save. `name` is for messages.
    pub fn load_save(&mut self, name: &str, bytes: &[u8]) -> Result<(), SaveError> {
        self.load_checked_save(name, bytes, &[])
    }

    /// As [`Book::load_save`], but a save that fails one of these checks is damaged.
    pub fn load_checked_save(
        &mut self,
        name: &str,
        bytes: &[u8],
        checks: &[SectionCheck],
    ) -> Result<(), SaveError> {
        let (progress, sections) = read(name, bytes, checks)?;
        self.set_progress(progress);
        self.sections = sections;
        self.history.note_read(bytes);
        Ok(())
    }
}
