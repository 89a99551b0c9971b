//! Keys, strings, matching and mastery. Nothing here knows of fighters, so it works alone.

mod book;
mod catalog;
mod data;
mod explain;
mod hints;
mod keys;
mod mastery;
mod matching;
mod string;
mod style;
mod usable;

pub use book::*;
pub use catalog::*;
pub(crate) use data::ComboData;
pub use explain::*;
pub use hints::*;
pub use keys::*;
pub(crate) use mastery::*;
pub use matching::*;
pub use string::*;
pub use style::*;
pub(crate) use usable::*;
