//! Keys, strings, matching and mastery. Nothing here knows of fighters, so it works alone.

mod book;
mod catalog;
mod explain;
mod hints;
mod keys;
mod mastery;
mod matching;
mod string;
mod usable;

pub(crate) use book::Progress;
pub use book::{Book, Milestone};
pub use catalog::{Combo, Tier};
pub use explain::{Explanation, Reason};
pub use hints::Hint;
pub use keys::{Key, Keys};
pub(crate) use mastery::Mastery;
pub use matching::{HoldPolicy, Match};
pub use string::{ComboString, Refusal};
pub(crate) use string::{Press, Undo};
