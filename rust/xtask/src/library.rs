//! Building the extension, and its libraries' names in the addon.

use std::env::consts::{ARCH, DLL_EXTENSION, OS};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::{files, process, progress, workspace};

/// When set, the libraries already in the addon are used and nothing is compiled.
pub const PREBUILT: &str = "RIPOSTE_PREBUILT";

/// Which of the two libraries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavor {
    /// The dev build with help pages and editor tools.
    Editor,
    /// The optimised build for exported games.
    Release,
}

impl Flavor {
    pub const BOTH: [Self; 2] = [Self::Editor, Self::Release];

    pub fn name(self) -> &'static str {
        match self {
            Self::Editor => "editor",
            Self::Release => "release",
        }
    }

    fn cargo_flags(self) -> &'static [&'static str] {
        match self {
            Self::Editor => &[],
            Self::Release => &["--release", "--no-default-features"],
        }
    }
}

/// A system that `riposte.gdextension` has entries for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Linux,
    LinuxArm,
    Windows,
    MacOs,
}

impl Platform {
    pub const ALL: [Self; 4] = [Self::Linux, Self::LinuxArm, Self::Windows, Self::MacOs];

    pub fn host() -> Result<Self> {
        Ok(match (OS, ARCH) {
            ("linux", "x86_64") => Self::Linux,
            ("linux", "aarch64") => Self::LinuxArm,
            ("windows", "x86_64") => Self::Windows,
            ("macos", _) => Self::MacOs,
            _ => bail!("Riposte has no library for {OS} on {ARCH}"),
        })
    }

    /// Godot's name for the processor.
    pub fn architecture(self) -> &'static str {
        match self {
            Self::Linux | Self::Windows => "x86_64",
            Self::LinuxArm => "arm64",
            Self::MacOs => "universal",
        }
    }

    /// The library's path inside the addon.
    pub fn library(self, flavor: Flavor) -> String {
        let (system, extension) = match self {
            Self::Linux | Self::LinuxArm => ("linux", "so"),
            Self::Windows => ("windows", "dll"),
            Self::MacOs => ("macos", "dylib"),
        };
        format!("bin/libriposte.{system}.{}.{}.{extension}", flavor.name(), self.architecture())
    }
}

/// Builds a library for this machine and puts it in the addon.
pub fn build(flavor: Flavor) -> Result<PathBuf> {
    let library = workspace::addon().join(Platform::host()?.library(flavor));
    if workspace::setting(PREBUILT).is_some() {
        ensure!(library.is_file(), "{PREBUILT} is set, but there is no {}", library.display());
    } else {
        files::copy(&compile_flavor(flavor, &[])?, &library)?;
    }
    Ok(library)
}

/// Builds the editor's library and the release one.
pub fn build_both() -> Result<()> {
    Flavor::BOTH.into_iter().try_for_each(|flavor| build(flavor).map(drop))
}

/// Builds one library for both kinds of Mac. [`build`] makes only this machine's half.
pub fn build_universal(flavor: Flavor) -> Result<PathBuf> {
    ensure!(Platform::host()? == Platform::MacOs, "a universal library can only be built on macOS");
    let scratch = tempfile::tempdir()?;
    let joined = scratch.path().join("universal.dylib");
    let mut lipo = Command::new("lipo");
    lipo.arg("-create").arg("-output").arg(&joined);
    for target in ["aarch64-apple-darwin", "x86_64-apple-darwin"] {
        lipo.arg(compile_flavor(flavor, &["--target", target])?);
    }
    process::run(&mut lipo)?;
    let library = workspace::addon().join(Platform::MacOs.library(flavor));
    files::copy(&joined, &library)?;
    Ok(library)
}

fn compile_flavor(flavor: Flavor, flags: &[&str]) -> Result<PathBuf> {
    progress::say(
        "Building",
        format_args!("the {} library (some minutes the first time)", flavor.name()),
    );
    compile("riposte-godot", "riposte", &[flavor.cargo_flags(), flags].concat())
}

/// Compiles the dynamic library `name` of a package in the workspace, and returns cargo's own copy.
pub fn compile(package: &str, name: &str, flags: &[&str]) -> Result<PathBuf> {
    let mut cargo = workspace::cargo();
    cargo.args(["build", "--package", package, "--message-format", "json-render-diagnostics"]);
    cargo.args(flags).stderr(Stdio::inherit());
    // Cargo's own report is right wherever the target folder has been moved to.
    process::read(&mut cargo)?
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|message| message["target"]["name"] == name)
        .filter_map(|message| message["filenames"].as_array().cloned())
        .flatten()
        .filter_map(|file| file.as_str().map(PathBuf::from))
        .find(|file| files::has_extension(file, DLL_EXTENSION))
        .context("cargo reported no library")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gdextension_file_names_exactly_these_libraries() -> Result<()> {
        let text = files::read_text(&workspace::addon().join("riposte.gdextension"))?;
        let listed: Vec<&str> = text.split('"').filter(|part| part.starts_with("bin/")).collect();
        let built =
            Platform::ALL.map(|platform| Flavor::BOTH.map(|flavor| platform.library(flavor)));
        assert_eq!(listed, built.concat());
        Ok(())
    }
}
