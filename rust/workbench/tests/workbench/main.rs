//! The workbench, through its public API.

mod adventures;
mod findings;
mod policies;
mod proof;
mod simulating;
mod tables;
mod tactics;

use std::sync::Arc;

use riposte_core::Rules;

fn rules(text: &str) -> Arc<Rules> {
    riposte_adventure::load("own.ron", text.as_bytes()).unwrap()
}

/// A sword combo on one line.
fn combo(id: &str, keys: &str, more: &str) -> String {
    let finisher = if more.contains("finisher") { "" } else { "finisher: \"heavy\"," };
    format!("(id: {id:?}, name: {id:?}, style: \"sword\", keys: {keys:?}, {finisher} {more}),\n")
}

/// The combos start on line 2, and the other sections on the second line after them.
fn catalog(combos: &[String], sections: &str) -> String {
    format!("(combos: [\n{}],\n{sections})", combos.concat())
}
