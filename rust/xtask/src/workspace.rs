//! Where things are in the checkout, and how to call cargo from inside cargo.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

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
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(root());
    // Build scripts watch what the outer cargo set for us, and would rebuild at every turn.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// An environment variable, where an empty one counts as unset.
pub fn setting(name: &str) -> Option<std::ffi::OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}
