//! Debian's packages from a private apt, which needs no root and changes nothing on the system.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::{files, process};

/// Debian testing, which has Godot 4.
pub const TESTING: &str = "forky";
pub const STABLE: &str = "trixie";

const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
const DATABASE: &str = "var/lib/dpkg";

pub fn is_host() -> bool {
    fs::read_to_string("/etc/os-release")
        .is_ok_and(|text| text.lines().any(|line| line == "ID=debian"))
}

/// Fails, naming the package, if the system lacks a program.
pub fn need(program: &str, package: &str) -> Result<()> {
    let found = which::which(program).ok().map(drop);
    found.with_context(|| format!("this machine lacks {program}: `apt install {package}`"))
}

/// One suite, for one architecture or as source. Its lists and downloads go when it is dropped.
pub struct Apt {
    folder: TempDir,
    user: String,
    architecture: Option<&'static str>,
}

impl Apt {
    /// Packages for Debian's `architecture`, or for this machine's.
    pub fn binary(suite: &str, architecture: Option<&'static str>) -> Result<Self> {
        Self::open("deb", suite, architecture)
    }

    pub fn source(suite: &str) -> Result<Self> {
        Self::open("deb-src", suite, None)
    }

    fn open(kind: &str, suite: &str, architecture: Option<&'static str>) -> Result<Self> {
        let user = process::read(Command::new("id").arg("-un"))?.trim().to_owned();
        let apt = Self { folder: tempfile::tempdir()?, user, architecture };
        for folder in ["lists/partial", "archives/partial", "none"] {
            fs::create_dir_all(apt.path(folder))?;
        }
        let list = ["indextargets", "--no-release-info", "--format", "$(REPO_URI)"];
        let targets = process::read(Command::new("apt-get").args(list))?;
        let mirror = mirror(&targets).context("apt's sources name no Debian mirror")?;
        let line = format!("{kind} [signed-by={KEYRING}] {mirror} {suite} main\n");
        files::write(&apt.path("sources.list"), line)?;
        // With nothing listed as installed, apt downloads every dependency, libc included.
        files::write(&apt.path("status"), "")?;
        process::read(apt.command().args(["update", "--error-on=any"]))?;
        Ok(apt)
    }

    /// Unpacks `packages` and all that they depend on into `root`, where [`query`] knows them.
    pub fn unpack(&self, packages: &[&str], root: &Path) -> Result<()> {
        let fetch = ["install", "-y", "--download-only", "--no-install-recommends"];
        process::read(self.command().args(fetch).args(packages))?;
        let mut status = String::new();
        for file in files::list(&self.path("archives"))? {
            if !files::has_extension(&file, "deb") {
                continue;
            }
            let file = self.path("archives").join(file);
            let dpkg_deb = |verb| {
                let mut command = Command::new("dpkg-deb");
                command.arg(verb).arg(&file);
                command
            };
            let unpacked = process::read(dpkg_deb("--vextract").arg(root))?;
            let name = process::read(dpkg_deb("--field").arg("Package"))?;
            let paths = unpacked.lines().filter(|it| !it.ends_with('/'));
            let list: String = paths.flat_map(|it| [it.trim_start_matches('.'), "\n"]).collect();
            files::write(&root.join(DATABASE).join(format!("info/{}.list", name.trim())), list)?;
            let fields =
                ["Package", "Source", "Version", "Architecture", "Maintainer", "Description"];
            status += &process::read(dpkg_deb("--field").args(fields))?;
            status += "Status: install ok installed\n\n";
        }
        files::write(&root.join(DATABASE).join("status"), status)
    }

    /// Downloads the upstream tarball of a source package, and returns its path.
    pub fn tarball(&self, package: &str) -> Result<PathBuf> {
        let folder = self.path(package);
        fs::create_dir_all(&folder)?;
        let fetch = ["source", "--only-source", "--download-only", "--tar-only", package];
        process::read(self.command().current_dir(&folder).args(fetch))?;
        let is_upstream =
            |it: &PathBuf| it.with_extension("").to_string_lossy().ends_with(".orig.tar");
        let found = files::list(&folder)?.into_iter().find(is_upstream);
        Ok(folder.join(found.with_context(|| format!("{package} has no upstream tarball"))?))
    }

    fn command(&self) -> Command {
        let mut command = Command::new("apt-get");
        command.args(["-qq", "-o", "Debug::NoLocking=1", "-o", "Acquire::Retries=3"]);
        command.arg("-o").arg(format!("APT::Sandbox::User={}", self.user));
        if let Some(architecture) = self.architecture {
            for option in ["Architecture", "Architectures"] {
                command.arg("-o").arg(format!("APT::{option}={architecture}"));
            }
        }
        for (option, path) in [
            ("Etc::sourcelist", "sources.list"),
            ("Etc::sourceparts", "none"),
            ("State::lists", "lists"),
            ("State::status", "status"),
            ("State::extended_states", "extended_states"),
            ("Cache", ""),
            ("Cache::archives", "archives"),
        ] {
            command.arg("-o").arg(format!("Dir::{option}={}", self.path(path).display()));
        }
        command
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

/// `dpkg-query` on what is unpacked in `root`, which may be the system's own.
pub fn query(root: &Path) -> Command {
    let mut command = Command::new("dpkg-query");
    command.arg("--admindir").arg(root.join(DATABASE));
    command
}

/// The mirror that this machine already uses. Cloud images name a file that lists theirs.
fn mirror(targets: &str) -> Option<&str> {
    let mut addresses = targets.lines().map(|line| line.trim_end_matches('/'));
    addresses.find(|address| address.ends_with("/debian") || address.ends_with("/debian.list"))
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
