//! The systems that Riposte has libraries for.

use std::env::consts::{ARCH, OS};
use std::fmt;

use anyhow::{Result, bail};
use clap::ValueEnum;

use crate::library::Flavor;

/// A system that `riposte.gdextension` has entries for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Platform {
    Linux,
    #[value(name = "arm")]
    LinuxArm,
    Windows,
    #[value(name = "macos")]
    MacOs,
    Web,
}

impl Platform {
    pub const ALL: [Self; 5] = [Self::Linux, Self::LinuxArm, Self::Windows, Self::MacOs, Self::Web];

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
            Self::Web => "wasm32",
        }
    }

    /// Rust's names for what the package's library is built for.
    pub fn targets(self) -> &'static [&'static str] {
        match self {
            Self::Linux => &["x86_64-unknown-linux-gnu"],
            Self::LinuxArm => &["aarch64-unknown-linux-gnu"],
            Self::Windows => &["x86_64-pc-windows-gnu"],
            Self::MacOs => &["aarch64-apple-darwin", "x86_64-apple-darwin"],
            Self::Web => &["wasm32-unknown-emscripten"],
        }
    }

    /// The web's editor loads no extensions.
    pub fn flavors(self) -> &'static [Flavor] {
        if self == Self::Web { &[Flavor::Release] } else { &Flavor::BOTH }
    }

    /// The library's path inside the addon.
    pub fn library(self, flavor: Flavor) -> String {
        let (system, extension) = match self {
            Self::Linux | Self::LinuxArm => ("linux", "so"),
            Self::Windows => ("windows", "dll"),
            Self::MacOs => ("macos", "dylib"),
            Self::Web => ("web", "wasm"),
        };
        format!("bin/libriposte.{system}.{}.{}.{extension}", flavor.name(), self.architecture())
    }
}

/// As on the command line.
impl fmt::Display for Platform {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
