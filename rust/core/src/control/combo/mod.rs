//! Combos: keys, matching, mastery and saves. Nothing here needs a battle, so it works alone.

mod book;
mod catalog;
mod data;
mod explain;
mod hints;
mod key;
mod keys;
mod matching;
mod notation;
mod pools;
mod rivals;
mod save;
mod step;
mod string;
mod style;
mod tally;
mod usable;

pub use book::*;
pub use catalog::*;
pub(crate) use data::*;
pub use explain::*;
pub use hints::*;
pub use key::*;
pub use keys::*;
pub use matching::*;
pub use rivals::*;
pub use save::*;
pub use step::*;
pub use string::*;
pub use style::*;
pub(crate) use tally::*;
pub(crate) use usable::*;
