//! Finding Godot, or installing a private copy.

pub mod apt;
pub mod cache;
pub mod debian;
pub mod log;
pub mod official;
pub mod source;
mod version;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub use self::version::Version;
use crate::platform::Platform;
use crate::{process, progress, workspace};

/// The oldest engine that loads the extension.
pub const OLDEST: Version = Version::new(4, 5, 0);
/// The official release that is installed when there is no engine.
pub const INSTALLED: Version = Version::new(4, 6, 3);

/// A Godot editor that runs and is new enough.
#[derive(Clone, Debug)]
pub struct Engine {
    path: PathBuf,
    version: Version,
}

impl Engine {
    /// The engine that `GODOT` names, else one on `PATH`, else a private copy, installed if need be.
    pub fn find() -> Result<Self> {
        if let Some(named) = workspace::setting("GODOT") {
            return Self::named(&named)
                .with_context(|| format!("GODOT is set to {}", named.display()));
        }
        if let Some(engine) = Self::on_path() {
            return Ok(engine);
        }
        let installed = if apt::is_host() {
            debian::install(&cache::folder()?)
        } else {
            official::Release::published(INSTALLED)
                .install_editor(Platform::host()?, &cache::folder()?)
        };
        installed.and_then(Self::at).with_context(|| {
            format!("cannot install Godot. Put Godot {OLDEST} or later on PATH, or set GODOT to it")
        })
    }

    fn named(name: &OsString) -> Result<Self> {
        let in_bundle = Path::new(name).join("Contents/MacOS/Godot");
        if in_bundle.is_file() {
            return Self::at(std::path::absolute(in_bundle)?);
        }
        Self::at(which::which(name).ok().context("there is no such program")?)
    }

    fn on_path() -> Option<Self> {
        let names = ["godot", "godot4", "Godot", "godot-4"];
        let mut candidates =
            names.into_iter().filter_map(|name| which::which_all(name).ok()).flatten();
        candidates.find_map(|path| {
            Self::at(path.clone())
                .inspect_err(|why| {
                    progress::say("Passing over", format_args!("{}: {why}", path.display()))
                })
                .ok()
        })
    }

    fn at(path: PathBuf) -> Result<Self> {
        let run = process::capture(
            Command::new(&path).args(["--headless", "--version"]),
            Duration::from_secs(60),
        )?;
        let version = run.log.lines().find_map(Version::parse);
        let version = version
            .with_context(|| format!("it does not answer as Godot does: {}", run.log.trim()))?;
        ensure!(version >= OLDEST, "it is Godot {version}, and Riposte needs {OLDEST} or later");
        Ok(Self { path, version })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        // Under RUST_BACKTRACE, gdext's dev build takes a backtrace at every bind: half of a frame.
        command.env("RUST_LIB_BACKTRACE", "0");
        command
    }

    /// One of Debian's Linux templates, when this is Debian's engine.
    pub fn debian_template(&self, name: &str) -> Option<PathBuf> {
        let engine = dunce::canonicalize(&self.path).ok()?;
        Some(engine.with_file_name(name)).filter(|template| template.is_file())
    }
}

/// Moves `user://` and the engine's settings and caches into `home`.
pub fn keep_files_in(command: &mut Command, home: &Path) {
    let variables: &[&str] = match std::env::consts::OS {
        "windows" => &["APPDATA", "LOCALAPPDATA"],
        "macos" => &["HOME"],
        _ => &["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"],
    };
    command.envs(variables.iter().map(|variable| (variable, home)));
}

/// Whether a window can be opened.
pub fn has_display() -> bool {
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(|name| workspace::setting(name).is_some())
}
