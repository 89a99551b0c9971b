//! The parts of a save that are not the book's own. The book carries them as text, so a scene
//! that doesn't read one still writes it back.

use std::collections::BTreeMap;
use std::sync::Arc;

use ron::value::RawValue;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::Id;
use crate::control::combo::Book;
use crate::data::{DataError, parse_ron, ron_options};

/// Reads one section of a save, to see that it is whole. If it isn't, the whole save is damaged.
#[derive(Clone, Copy, Debug)]
pub struct SectionCheck {
    section: &'static str,
    read: fn(name: &str, text: &str) -> Result<(), DataError>,
}

impl SectionCheck {
    /// The check of this section.
    pub const fn of<T: SaveSection>() -> Self {
        Self { section: T::NAME, read: |name, text| parse_ron::<T>(name, text).map(drop) }
    }
}

/// Something that is kept in the save beside a [`Book`]'s progress.
pub trait SaveSection: Serialize + DeserializeOwned {
    /// What the save calls it.
    const NAME: &'static str;
}

/// Shared, since a battle copies the book.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sections(Option<Arc<BTreeMap<Id, Box<RawValue>>>>);

impl Sections {
    /// `found` holds slices of `text`, the whole save.
    pub(super) fn read(
        name: &str,
        text: &str,
        found: BTreeMap<Id, &RawValue>,
        checks: &[SectionCheck],
    ) -> Result<Self, DataError> {
        for SectionCheck { section, read } in checks {
            let Some(own) = found.get(*section).map(|raw| raw.get_ron()) else { continue };
            // What comes before it is blanked, so that a fault has its line in the file.
            let before = &text[..own.as_ptr() as usize - text.as_ptr() as usize];
            let blanks = before.chars().map(|symbol| if symbol == '\n' { symbol } else { ' ' });
            read(name, &(blanks.collect::<String>() + own))?;
        }
        let owned = found.into_iter().map(|(section, raw)| (section, raw.trim().to_owned()));
        Ok(Self(Some(Arc::new(owned.collect()))))
    }

    pub(super) fn all(&self) -> BTreeMap<Id, &RawValue> {
        self.0.iter().flat_map(|all| all.iter()).map(|(name, raw)| (name.clone(), &**raw)).collect()
    }
}

impl Book {
    /// A section of the save that was loaded, or as it was last set.
    pub fn section<T: SaveSection>(&self) -> Option<T> {
        parse_ron(T::NAME, self.sections.0.as_ref()?.get(T::NAME)?.get_ron()).ok()
    }

    /// Puts a section into what [`Book::save_text`] writes, or with `None` takes it out.
    ///
    /// # Panics
    /// If the section's `Serialize` fails.
    pub fn set_section<T: SaveSection>(&mut self, section: Option<&T>) {
        let all = Arc::make_mut(self.sections.0.get_or_insert_default());
        let Some(section) = section else { return drop(all.remove(T::NAME)) };
        let layout = ron::ser::PrettyConfig::new().new_line("\n        ").depth_limit(2);
        let text = ron_options().to_string_pretty(section, layout).expect("a section serialises");
        all.insert(T::NAME.into(), RawValue::from_boxed_ron(text.into()).expect("it is RON"));
    }
}
