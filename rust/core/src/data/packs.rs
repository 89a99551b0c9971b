//! Packs: the files of built-in content, from which a data file picks.

use super::Source;

/// A file of built-in content.
#[derive(Clone, Copy, Debug)]
pub struct Pack {
    /// What a data file's `packs` call it.
    pub id: &'static str,
    /// When it lies beneath a data file.
    pub inclusion: Inclusion,
    /// The file.
    pub source: Source<'static>,
}

/// When a pack lies beneath a data file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inclusion {
    /// No fight works without it.
    Always,
    /// If the file names it or a pack that needs it, or has no `packs`. It needs these others.
    Needing(&'static [&'static str]),
    /// Only if the file has neither the pack nor the section of this name.
    InPlaceOf(&'static str),
}

/// The named files of the calling crate's `packs` folder, each with its [`Inclusion`].
#[macro_export]
macro_rules! packs {
    ($($id:literal: $inclusion:expr,)*) => {
        &[$($crate::data::Pack {
            id: $id,
            inclusion: {
                use $crate::data::Inclusion::*;
                $inclusion
            },
            source: $crate::data::Source {
                name: concat!("built-in ", $id, ".ron"),
                text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/packs/", $id, ".ron")),
            },
        }),*]
    };
}

impl Pack {
    /// Whether a data file's `packs` may name it.
    pub fn is_optional(&self) -> bool {
        matches!(self.inclusion, Inclusion::Needing(_))
    }
}
