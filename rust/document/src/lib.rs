//! Edits Riposte's RON files in place. An edit rewrites only the value that it changes, so a
//! designer's comments, order and line endings survive.
//!
//! ```
//! use riposte_document::{Document, Edit, Value};
//!
//! let mut document = Document::new("(format: 2, moves: [(id: \"jab\", damage: 5 /* too weak? */)])");
//! document.edit("moves", "jab", "damage", &Edit::Set(Value::Number(8.0)))?;
//! assert_eq!(document.text(), "(format: 2, moves: [(id: \"jab\", damage: 8 /* too weak? */)])");
//! # Ok::<(), riposte_document::Refusal>(())
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod built_in;
mod document;
mod editing;
mod rows;
mod schema;
mod splice;
mod upgrade;

pub use built_in::copy_of_built_in;
pub use document::{Document, Entry, Origin, Place};
pub use editing::{Catalog, Edit};
pub use rows::{Row, Value};
pub use schema::{Field, Kind, Section, Variant, sections};
pub use splice::{newline, with_newlines};

/// Why an edit was not made. The document is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The text is not RON, or a value has the wrong shape.
    #[error("This part of the file can't be read. Mend it as text first.")]
    Unreadable,
    /// No such section, entry or field.
    #[error("There is no \"{0}\".")]
    Missing(String),
    /// Ids are unique in a section.
    #[error("The id \"{0}\" is taken.")]
    IdTaken(String),
    /// The value doesn't suit the field.
    #[error("{0}")]
    BadValue(String),
    /// Most built-in entries are left out only with their pack.
    #[error("\"{0}\" is built in, and goes only with its pack.")]
    BuiltIn(String),
}
