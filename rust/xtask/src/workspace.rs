//! Where things are in the checkout, and how to call cargo from inside cargo.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process;

/// The top of the checkout.
pub fn root() -> &'static Path {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest.ancestors().nth(2).unwrap_or(manifest)
}

/// The one copy of the addon that is in git.
pub fn addon() -> PathBuf {
    root().join("addons").join("riposte")
}

/// The game's sources.
pub fn game() -> PathBuf {
    root().join("godot_project")
}

/// The GDScript that the tooling runs in the engine.
pub fn script(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts").join(name)
}

/// A folder for output that git ignores.
pub fn output(name: &str) -> PathBuf {
    root().join("target").join(name)
}

/// Cargo, at the top of the checkout.
pub fn cargo() -> Command {
    at_root(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// One of Rust's tools, at the top of the checkout.
pub fn at_root(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    // Build scripts watch what the outer cargo set for us, and would rebuild at every turn.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

/// What cargo knows of each package that is built for `targets`.
pub fn packages(targets: &[&str]) -> Result<Vec<Value>> {
    let mut metadata = cargo();
    metadata.args(["metadata", "--format-version", "1"]);
    metadata.args(targets.iter().flat_map(|target| ["--filter-platform", target]));
    let mut metadata: Value = serde_json::from_str(&process::read(&mut metadata)?)?;
    serde_json::from_value(metadata["packages"].take()).context("cargo listed no packages")
}

/// An environment variable, where an empty one counts as unset.
pub fn setting(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}
