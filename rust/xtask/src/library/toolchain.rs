//! The tools that build for other platforms: finding them, adding what rustup can, and naming the rest.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::inspect::GLIBC;
use super::mach;
use crate::platform::Platform;
use crate::{process, progress, workspace};

/// What Godot 4.6's official web templates are built with.
pub const EMSCRIPTEN: &str = "4.0.20";
/// For a library that Godot's page loads. These are not in `.cargo/config.toml`, where stable cargo
/// would refuse them.
const SIDE_MODULE: [&str; 4] = [
    "-Clink-arg=-sSIDE_MODULE=2",
    "-Cpanic=abort",
    "-Zdefault-visibility=hidden",
    "-Zlink-native-libraries=no",
];

/// A Rust installation that has what some platforms need.
pub struct Toolchain {
    sysroot: PathBuf,
}

impl Toolchain {
    /// Fails with one list of everything that `platforms` need and the machine lacks.
    pub fn prepare(platforms: &[Platform]) -> Result<Self> {
        let toolchain = Self { sysroot: rustc(&["--print", "sysroot"])?.into() };
        let mut missing = BTreeSet::new();
        let mut without_std = Vec::new();
        for &platform in platforms {
            missing.extend(missing_linker(platform));
            let targets = platform.targets().iter();
            without_std.extend(targets.filter(|it| !toolchain.provide_std(platform, it)));
        }
        if !without_std.is_empty() {
            missing.insert(std_advice(&without_std)?);
        }
        let list: Vec<_> = missing.iter().map(|it| format!("\n  - {it}")).collect();
        ensure!(list.is_empty(), "this machine lacks:{}", list.concat());
        Ok(toolchain)
    }

    /// `cargo build` or `cargo test`, for one of a platform's targets.
    pub fn cargo(&self, verb: &str, platform: Platform, target: &str) -> Command {
        let mut cargo = workspace::cargo();
        if is_linked_by_zig(platform) {
            cargo = workspace::at_root("cargo-zigbuild");
        }
        match platform {
            Platform::Linux | Platform::LinuxArm => {
                cargo.arg(if verb == "build" { "zigbuild" } else { verb });
                cargo.arg(format!("--target={target}.{}.{}", GLIBC[0], GLIBC[1]))
            }
            Platform::MacOs => {
                cargo.arg(if is_linked_by_zig(platform) { "zigbuild" } else { verb });
                cargo.args(["--target", target]);
                cargo.env("MACOSX_DEPLOYMENT_TARGET", mach::oldest_system(target))
            }
            Platform::Windows | Platform::Web => cargo.args([verb, "--target", target]),
        };
        // The web's is built anew in any case: the published one unwinds, which Godot's page can't.
        if platform == Platform::Web || !self.has_std(target) {
            cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_abort,panic_unwind");
            // Build scripts watch that variable, so in a shared folder each kind of build would
            // undo the other.
            cargo.arg("--target-dir").arg(workspace::output("build-std"));
        }
        if platform == Platform::Web && verb == "build" {
            cargo.arg("-Zbuild-std-features=optimize_for_size");
            cargo.arg("--config").arg(format!("target.{target}.rustflags={SIDE_MODULE:?}"));
        }
        cargo
    }

    /// Whether the standard library is there or can be built, once rustup has had its try.
    fn provide_std(&self, platform: Platform, target: &str) -> bool {
        let is_ready = || self.has_source() || (platform != Platform::Web && self.has_std(target));
        let is_rustups = self.rustlib().join("multirust-channel-manifest.toml").is_file();
        if !is_ready() && is_rustups {
            let wanted = match platform {
                Platform::Web => ["component", "add", "rust-src"],
                _ => ["target", "add", target],
            };
            progress::say("Running", format_args!("rustup {}", wanted.join(" ")));
            if let Err(why) = process::read(workspace::at_root("rustup").args(wanted)) {
                let why = format!("{why:#}");
                let cause = why.lines().find(|it| it.starts_with("error")).unwrap_or(&why);
                progress::say("Failed", cause);
            }
        }
        is_ready()
    }

    fn has_std(&self, target: &str) -> bool {
        self.rustlib().join(target).join("lib").is_dir()
    }

    fn has_source(&self) -> bool {
        self.rustlib().join("src/rust/library").is_dir()
    }

    fn rustlib(&self) -> PathBuf {
        self.sysroot.join(Path::new("lib/rustlib"))
    }
}

fn rustc(arguments: &[&str]) -> Result<String> {
    let rustc = workspace::setting("RUSTC").unwrap_or_else(|| "rustc".into());
    Ok(process::read(workspace::at_root(rustc).args(arguments))?.trim().to_owned())
}

/// Zig carries the symbols of old glibcs and of macOS, so no SDK is needed.
fn is_linked_by_zig(platform: Platform) -> bool {
    match platform {
        Platform::Linux | Platform::LinuxArm => true,
        Platform::MacOs => !cfg!(target_os = "macos"),
        Platform::Windows | Platform::Web => false,
    }
}

/// What to install, if the machine can't link for `platform`.
pub fn missing_linker(platform: Platform) -> Option<String> {
    let has = |program: &str| which::which(program).is_ok();
    let has_zig = || has("cargo-zigbuild") && (has("zig") || has("python-zig"));
    match platform {
        Platform::Windows if !has("x86_64-w64-mingw32-gcc") => {
            Some("MinGW, for Windows: `apt install g++-mingw-w64-x86-64-posix`".into())
        }
        Platform::Web if !has("emcc") => Some(format!(
            "Emscripten, for the web: in emsdk, `./emsdk install {EMSCRIPTEN} && ./emsdk activate \
             {EMSCRIPTEN} && . ./emsdk_env.sh`. Or conda-forge's `emscripten`, with \
             EM_BINARYEN_ROOT at a `binaryen>=121`"
        )),
        _ if is_linked_by_zig(platform) && !has_zig() => Some(
            "Zig, for Linux and macOS: `pip install ziglang==0.15.2 cargo-zigbuild`, in a virtual \
             environment that is on PATH"
                .into(),
        ),
        _ => None,
    }
}

fn std_advice(targets: &[&str]) -> Result<String> {
    let oldest = env!("CARGO_PKG_RUST_VERSION");
    let published = targets.iter().filter(|it| it.contains("linux") || it.contains("apple"));
    let packages: String = published.map(|it| format!(" rust-std-{it}={oldest}")).collect();
    Ok(format!(
        "Rust's standard library for {}, in {}. Install rustup, and it is added by itself. Where \
         rustup can't download, take conda-forge's Rust and put DIR/bin first on PATH: \
         `micromamba create -p DIR -c conda-forge --no-deps libzlib libgcc rust={oldest} \
         rust-src={oldest} rust-std-{}={oldest}{packages}`",
        targets.join(", "),
        rustc(&["--version"])?,
        rustc(&["--print", "host-tuple"])?,
    ))
}
