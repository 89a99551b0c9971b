//! Encounters, swarms, hazards, props and respawning.

mod encounters;
mod freezing;
mod hazards;
mod land;
mod props;
mod respawning;
mod seals;
mod swarms;

use riposte_core::*;

pub use self::land::*;

#[track_caller]
pub fn assert_refused(text: &str, line: usize, cause: &str) {
    let error = Rules::load("test.ron", text.as_bytes()).unwrap_err();
    assert!(error.line == line && error.cause.contains(cause), "{error}");
}
