//! Reads RON data files, lays them over one another, and locates their faults.
//!
//! This layer knows no section by name. Each rule declares and checks its own with
//! [`sections!`](crate::sections), and the battle lists the rules.

mod check;
mod each_once;
mod encoding;
mod fault;
mod file;
mod handles;
mod header;
mod inherit;
mod library;
mod locator;
mod packs;
mod parse;
mod rules;
pub mod schema;
mod sections;
pub mod syntax;
mod table;
mod words;

pub use check::{Checker, EntryCheck, range};
pub use each_once::each_once;
pub use encoding::{Encoding, decode_text};
pub use fault::{DataError, Fault};
pub use file::Source;
pub(crate) use handles::{Lacked, reading_with, resolve_rules, rules_by_handle};
pub use header::{FORMAT, Header, KEEPS_COMBOS};
pub(crate) use library::{Library, Ref, RulesId};
pub use locator::Locator;
pub use packs::{Inclusion, Pack};
pub(crate) use parse::{parse_ron, ron_options};
pub(crate) use rules::{Content, Core};
pub use rules::{Extension, Rules};
pub(crate) use sections::hash_of;
pub use sections::{EntryHashes, InRules, Merge, OwnEntries, Sections};
pub use table::{Entry, Table};
pub use words::{id_or_word, optional_id_or_word};

/// For `#[serde(default = "one")]`.
pub fn one<T: From<u8>>() -> T {
    T::from(1)
}

// For the macros, which other crates use too.
#[doc(hidden)]
pub use crate::base::{Error, Id};
