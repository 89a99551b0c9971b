//! Lineages: the fighting styles that forms belong to, each beaten by another.

use serde::{Deserialize, Serialize};

use crate::base::Id;
use crate::data::Rules;
use crate::data::schema::Describe;
use crate::fight::{Counter, Move};

/// A style as forms see it: a link in the cycle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Lineage {
    /// The style's id.
    pub id: Id,
    /// The lineage that this one beats.
    #[edit(id = "lineages")]
    pub beats: Id,
    /// Why it does, in one line.
    pub reason: String,
    /// Red, green and blue, in sRGB.
    pub color: (u8, u8, u8),
    /// The id of its picture, if that isn't the lineage's own.
    #[serde(default)]
    pub glyph: Option<Id>,
}

impl Counter for Lineage {
    fn beats(&self) -> Option<&Id> {
        Some(&self.beats)
    }

    fn reason(&self) -> &str {
        &self.reason
    }
}

impl Rules {
    /// The moves that are forms of a lineage in the cycle, ultimates included.
    pub fn forms(&self) -> impl Iterator<Item = &Move> {
        let in_cycle = |lineage: &Id| self.find::<Lineage>(lineage).is_some();
        self.moves().iter().filter(move |form| form.lineage.as_ref().is_some_and(in_cycle))
    }
}
