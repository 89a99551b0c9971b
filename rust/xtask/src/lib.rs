//! Builds, plays, tests and ships Riposte. `cargo xtask` is the command; the engine tests use the rest.

pub mod api;
pub mod bench;
pub mod cli;
pub mod engine;
pub mod export;
pub mod files;
pub mod library;
pub mod lint;
pub mod notices;
pub mod package;
pub mod platform;
pub mod platforms;
pub mod play;
pub mod process;
pub mod progress;
pub mod project;
pub mod serve;
pub mod shots;
pub mod workspace;
