//! Building the extension's libraries into the addon.

pub mod bindings;
pub mod inspect;
mod mach;
pub mod toolchain;

use std::panic::resume_unwind;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use self::toolchain::Toolchain;
use crate::platform::Platform;
use crate::{files, process, progress, workspace};

/// When set, the libraries already in the addon are used and nothing is compiled.
pub const PREBUILT: &str = "RIPOSTE_PREBUILT";

/// Which of a platform's two libraries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavor {
    /// With help pages and editor tools.
    Editor,
    /// For exported games.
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

    /// For the optimised build that designers get.
    fn cargo_flags(self) -> &'static [&'static str] {
        match self {
            Self::Editor => &["--profile", "editor", "--features", "editor"],
            Self::Release => &["--release"],
        }
    }
}

/// Builds a library for this machine as contributors need it: the editor's is a quick dev build.
pub fn build(flavor: Flavor) -> Result<PathBuf> {
    let flags =
        if flavor == Flavor::Editor { &["--features", "editor"] } else { flavor.cargo_flags() };
    build_here(flavor, flags)
}

/// Builds the editor's library and the release one, as [`build`] does.
pub fn build_both() -> Result<()> {
    Flavor::BOTH.into_iter().try_for_each(|flavor| build(flavor).map(drop))
}

/// Builds both libraries for this machine as designers get them, optimised.
pub fn build_optimised() -> Result<()> {
    Flavor::BOTH
        .into_iter()
        .try_for_each(|flavor| build_here(flavor, flavor.cargo_flags()).map(drop))
}

fn build_here(flavor: Flavor, flags: &[&str]) -> Result<PathBuf> {
    put_in_addon(Platform::host()?, flavor, || {
        files::read(&compile("riposte-godot", "riposte", flags)?)
    })
}

/// Builds optimised libraries that load on other machines, and inspects each. It first makes sure
/// of the tools for them all.
pub fn build_for(platforms: &[Platform], flavors: &[Flavor]) -> Result<()> {
    let is_prebuilt = workspace::setting(PREBUILT).is_some();
    let toolchain = &Toolchain::prepare(if is_prebuilt { &[] } else { platforms })?;
    // Most of a library's build keeps one core busy, and the flavors have folders of their own.
    thread::scope(|scope| {
        let start = |&flavor: &Flavor| {
            let mut wanted = platforms.iter().filter(move |it| it.flavors().contains(&flavor));
            scope.spawn(move || wanted.try_for_each(|&it| build_and_inspect(toolchain, it, flavor)))
        };
        let builds: Vec<_> = flavors.iter().map(start).collect();
        builds.into_iter().try_for_each(|it| it.join().unwrap_or_else(|why| resume_unwind(why)))
    })
}

fn build_and_inspect(toolchain: &Toolchain, platform: Platform, flavor: Flavor) -> Result<()> {
    let library = put_in_addon(platform, flavor, || cross_compile(toolchain, platform, flavor))?;
    let facts = inspect::library(platform, &files::read(&library)?)
        .with_context(|| format!("{} is unfit to ship", library.display()))?;
    progress::say("Inspected", format_args!("{}: {facts}", platform.library(flavor)));
    Ok(())
}

fn cross_compile(toolchain: &Toolchain, platform: Platform, flavor: Flavor) -> Result<Vec<u8>> {
    let mut parts = Vec::new();
    for target in platform.targets() {
        let mut cargo = toolchain.cargo("build", platform, target);
        cargo.args(if platform == Platform::Web {
            &["--profile", "web"]
        } else {
            flavor.cargo_flags()
        });
        parts.push(files::read(&library_of(cargo, "riposte-godot", "riposte")?)?);
    }
    if parts.len() == 1 { Ok(parts.remove(0)) } else { mach::join(parts) }
}

fn put_in_addon(
    platform: Platform,
    flavor: Flavor,
    make: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<PathBuf> {
    let name = platform.library(flavor);
    let library = workspace::addon().join(&name);
    if workspace::setting(PREBUILT).is_some() {
        ensure!(library.is_file(), "{PREBUILT} is set, but there is no {}", library.display());
    } else {
        progress::say("Building", format_args!("{name} (some minutes the first time)"));
        files::write(&library, make()?)?;
    }
    Ok(library)
}

/// Compiles the dynamic library `name` of a package in the workspace, and returns cargo's own copy.
pub fn compile(package: &str, name: &str, flags: &[&str]) -> Result<PathBuf> {
    let mut cargo = workspace::cargo();
    cargo.arg("build").args(flags);
    library_of(cargo, package, name)
}

fn library_of(mut cargo: Command, package: &str, name: &str) -> Result<PathBuf> {
    cargo.args(["--package", package, "--message-format", "json-render-diagnostics"]);
    bindings::trim_for(&mut cargo)?;
    // Cargo's own report is right wherever the target folder has been moved to.
    process::read(cargo.stderr(Stdio::inherit()))?
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|message| message["target"]["name"] == name)
        .filter_map(|message| message["filenames"].as_array().cloned())
        .flatten()
        .filter_map(|file| file.as_str().map(PathBuf::from))
        .find(|file| ["so", "dll", "dylib", "wasm"].iter().any(|it| files::has_extension(file, it)))
        .context("cargo reported no library")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gdextension_file_names_exactly_these_libraries() -> Result<()> {
        let text = files::read_text(&workspace::addon().join("riposte.gdextension"))?;
        let listed: Vec<&str> = text.split('"').filter(|part| part.starts_with("bin/")).collect();
        let of =
            |platform: Platform| platform.flavors().iter().map(move |it| platform.library(*it));
        assert_eq!(listed, Platform::ALL.into_iter().flat_map(of).collect::<Vec<_>>());
        Ok(())
    }
}
