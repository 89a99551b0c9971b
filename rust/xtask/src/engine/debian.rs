//! Programs from a newer Debian, unpacked privately with their own libc.

use std::env::consts::ARCH;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::apt::{self, Apt};
use super::cache;
use crate::{process, progress};

pub const DEBUG_TEMPLATE: &str = "godot-template-debug";
pub const RELEASE_TEMPLATE: &str = "godot-template-release";

/// Each is both a package and its program.
const PROGRAMS: [&str; 3] = ["godot", DEBUG_TEMPLATE, RELEASE_TEMPLATE];
const SUPPORT: [&str; 4] = ["libgl1", "libglx-mesa0", "libegl1", "patchelf"];
/// A library's own RUNPATH hides the program's RPATH, and these have one.
const WITH_RUNPATH: [&str; 3] = ["libpulse.so.", "libpulsecommon-", "libLLVM.so."];

/// Installs Godot and its templates, and returns the editor's path.
pub fn install(cache: &Path) -> Result<PathBuf> {
    cache::install(cache, "debian-godot", "usr/bin/godot", |root| {
        progress::step("Installing", "Godot from Debian testing (once)", || {
            Apt::binary(apt::TESTING, None)?.unpack(&[&PROGRAMS[..], &SUPPORT].concat(), root)?;
            relink(root, &PROGRAMS.map(|name| root.join("usr/bin").join(name)))
        })?;
        process::read(Command::new(root.join("usr/bin/godot")).args(["--headless", "--version"]))?;
        Ok(())
    })
}

/// The folders of a private install's libraries, for a processor as Rust names it.
pub fn libraries_in(root: &Path, processor: &str) -> [PathBuf; 2] {
    let libraries = root.join(format!("usr/lib/{processor}-linux-gnu"));
    [libraries.clone(), libraries.join("pulseaudio")]
}

/// Gives the programs the private loader and libraries, with the install's own `patchelf`. A wrapper
/// around the loader would not do: Godot finds its pack, and restarts itself, through
/// `/proc/self/exe`.
pub fn relink(root: &Path, programs: &[PathBuf]) -> Result<()> {
    let folders = libraries_in(root, ARCH);
    let loader = folders[0].join(if ARCH == "aarch64" {
        "ld-linux-aarch64.so.1"
    } else {
        "ld-linux-x86-64.so.2"
    });
    let patchelf = || {
        let mut command = Command::new(&loader);
        command.arg("--library-path").arg(&folders[0]).arg(root.join("usr/bin/patchelf"));
        command
    };
    let search = std::env::join_paths(&folders)?;
    for program in programs {
        let mut command = patchelf();
        command
            .arg("--set-interpreter")
            .arg(&loader)
            .args(["--force-rpath", "--set-rpath"])
            .arg(&search);
        process::read(command.arg(program))?;
    }
    for folder in folders.iter().filter(|it| it.is_dir()) {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.file_type()?.is_file() && WITH_RUNPATH.iter().any(|it| name.starts_with(it)) {
                process::read(patchelf().arg("--remove-rpath").arg(entry.path()))?;
            }
        }
    }
    Ok(())
}
