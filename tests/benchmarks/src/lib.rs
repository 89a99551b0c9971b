//! An active crowd in the core alone. `project/crowd.gd` builds the same one from nodes.

mod activity;
mod field;
pub mod memory;

pub use activity::Activity;
pub use field::{Field, Layout};
