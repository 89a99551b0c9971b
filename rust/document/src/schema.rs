//! The description of each section of the data, which the types themselves give.

use std::sync::LazyLock;

pub use riposte_core::data::schema::{Field, Kind, Section, Variant};

use crate::Refusal;

/// Every section of a data file.
pub fn sections() -> &'static [Section] {
    static SECTIONS: LazyLock<Vec<Section>> = LazyLock::new(riposte_adventure::schema);
    &SECTIONS
}

pub(crate) fn section(name: &str) -> Result<&'static Section, Refusal> {
    let found = sections().iter().find(|section| section.name == name);
    found.ok_or_else(|| Refusal::Missing(name.to_owned()))
}
