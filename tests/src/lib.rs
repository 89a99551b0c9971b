//! What the engine tests share: the engine, the staged projects and the running of GDScript cases.

pub mod cases;
pub mod exported;
mod stage;

pub use stage::{Stage, built, engine, package, project_with_package};
