//! A designer's tools for Riposte's data: a checker, a simulator, and catalogs as tables.
//! The `riposte` command and the editor's panel are both thin layers over this crate.
//!
//! ```
//! let catalog = r#"(combos: [
//!     (id: "jab", name: "JAB", style: "sword", keys: "L H", finisher: "heavy"),
//!     (id: "hook", name: "HOOK", style: "sword", keys: "L H H", finisher: "heavy"),
//! ])"#;
//! let findings = riposte_workbench::check("own.ron", catalog.as_bytes());
//! assert_eq!((findings[0].line, findings[0].code), (2, "pre-empted"));
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod check;
mod finding;
mod player;
mod simulate;
mod table;

pub use check::{check, check_built_in};
pub use finding::{Finding, Severity};
pub use simulate::{
    ComboRow, KillRow, Options, PolicyReport, PolicyRow, Report, Simulation, compare_policies,
};
pub use table::{Import, UpdatedTable, export_table, import_table, safe_cell, update_table};

/// Findings, a report or an import as indented JSON.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("the workbench's results have only text for keys")
}
