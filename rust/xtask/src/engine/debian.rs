//! Godot from Debian testing, unpacked privately with its own libc. It needs no root.

use std::env::consts::ARCH;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::cache;
use crate::{files, process, progress};

pub const RELEASE_TEMPLATE: &str = "godot-template-release";

const SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
/// Each is both a package and its program.
const PROGRAMS: [&str; 3] = ["godot", "godot-template-debug", RELEASE_TEMPLATE];
const SUPPORT: [&str; 4] = ["libgl1", "libglx-mesa0", "libegl1", "patchelf"];
/// A library's own RUNPATH hides the program's RPATH, and these have one.
const WITH_RUNPATH: [&str; 3] = ["libpulse.so.", "libpulsecommon-", "libLLVM.so."];

pub fn is_host() -> bool {
    fs::read_to_string("/etc/os-release")
        .is_ok_and(|text| text.lines().any(|line| line == "ID=debian"))
}

/// Returns the editor's path.
pub fn install(cache: &Path) -> Result<PathBuf> {
    cache::install(cache, "godot-debian", "root/usr/bin/godot", |folder| {
        let (apt, root) = (folder.join("apt"), folder.join("root"));
        progress::step("Downloading", "Godot from Debian testing (once)", || download(&apt))?;
        progress::step("Unpacking", &folder.to_string_lossy(), || {
            unpack(&apt.join("archives"), &root)?;
            relink(&root)
        })?;
        process::read(Command::new(root.join("usr/bin/godot")).args(["--headless", "--version"]))?;
        Ok(fs::remove_dir_all(apt)?)
    })
}

fn download(apt: &Path) -> Result<()> {
    for folder in ["lists/partial", "archives/partial", "none"] {
        fs::create_dir_all(apt.join(folder))?;
    }
    let targets = process::read(Command::new("apt-get").args([
        "indextargets",
        "--no-release-info",
        "--format",
        "$(REPO_URI)",
    ]))?;
    let mirror = mirror(&targets).context("apt's sources name no Debian mirror")?;
    files::write(
        &apt.join("sources.list"),
        format!("deb [signed-by={KEYRING}] {mirror} {SUITE} main\n"),
    )?;
    // With nothing listed as installed, apt downloads every dependency, libc included.
    files::write(&apt.join("status"), "")?;

    let user = process::read(Command::new("id").arg("-un"))?;
    let apt_get = || {
        let mut command = Command::new("apt-get");
        command.args(["-qq", "-o", "Debug::NoLocking=1", "-o", "Acquire::Retries=3"]);
        command.arg("-o").arg(format!("APT::Sandbox::User={}", user.trim()));
        for (option, path) in [
            ("Etc::sourcelist", "sources.list"),
            ("Etc::sourceparts", "none"),
            ("State::lists", "lists"),
            ("State::status", "status"),
            ("State::extended_states", "extended_states"),
            ("Cache", ""),
            ("Cache::archives", "archives"),
        ] {
            command.arg("-o").arg(format!("Dir::{option}={}", apt.join(path).display()));
        }
        command
    };
    process::read(apt_get().args(["update", "--error-on=any"]))?;
    let fetch = ["install", "-y", "--download-only", "--no-install-recommends"];
    process::read(apt_get().args(fetch).args(PROGRAMS).args(SUPPORT))?;
    Ok(())
}

/// The mirror that this machine already uses. Cloud images name a file that lists theirs.
fn mirror(targets: &str) -> Option<&str> {
    let mut addresses = targets.lines().map(|line| line.trim_end_matches('/'));
    addresses.find(|address| address.ends_with("/debian") || address.ends_with("/debian.list"))
}

fn unpack(archives: &Path, root: &Path) -> Result<()> {
    for package in files::list(archives)?.iter().filter(|file| files::has_extension(file, "deb")) {
        process::read(Command::new("dpkg-deb").arg("-x").arg(archives.join(package)).arg(root))?;
    }
    Ok(())
}

/// Gives the programs the private loader and libraries. A wrapper around the loader would not do:
/// Godot finds its pack, and restarts itself, through `/proc/self/exe`.
fn relink(root: &Path) -> Result<()> {
    let libraries = root.join(format!("usr/lib/{ARCH}-linux-gnu"));
    let audio = libraries.join("pulseaudio");
    let loader = libraries.join(if ARCH == "aarch64" {
        "ld-linux-aarch64.so.1"
    } else {
        "ld-linux-x86-64.so.2"
    });
    let programs = root.join("usr/bin");
    let patchelf = || {
        let mut command = Command::new(&loader);
        command.arg("--library-path").arg(&libraries).arg(programs.join("patchelf"));
        command
    };
    let search = std::env::join_paths([&libraries, &audio])?;
    for program in PROGRAMS {
        let mut command = patchelf();
        command
            .arg("--set-interpreter")
            .arg(&loader)
            .args(["--force-rpath", "--set-rpath"])
            .arg(&search);
        process::read(command.arg(programs.join(program)))?;
    }
    for entry in fs::read_dir(&libraries)?.chain(fs::read_dir(&audio)?) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_file() && WITH_RUNPATH.iter().any(|start| name.starts_with(start))
        {
            process::read(patchelf().arg("--remove-rpath").arg(entry.path()))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::mirror;

    #[test]
    fn takes_the_main_mirror_and_not_the_security_one() {
        let targets = "http://mirror.example/debian-security/\nhttp://mirror.example/debian/\n";
        assert_eq!(mirror(targets), Some("http://mirror.example/debian"));
        assert_eq!(mirror("http://mirror.example/debian-security/\n"), None);
    }
}
