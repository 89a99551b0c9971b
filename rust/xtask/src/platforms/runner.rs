//! Running another platform's programs on Linux: in qemu, Wine, Node or Chromium.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use crate::engine::apt::{self, Apt};
use crate::engine::{self, Engine, cache, debian, source};
use crate::platform::Platform;
use crate::{files, process, progress, workspace};

const PLAYWRIGHT: &str = "playwright-core@1.64.1";

/// What runs a platform's programs here.
#[derive(Clone, Debug)]
pub enum Runner {
    Native,
    /// With the folder of Debian's packages for Arm.
    Qemu(PathBuf),
    /// With Wine's program.
    Wine(PathBuf),
    /// With the folder of Playwright's modules.
    Browser(PathBuf),
}

impl Runner {
    /// Installs what it can into the cache, and names the rest.
    pub fn of(platform: Platform) -> Result<Self> {
        Ok(match platform {
            Platform::Linux => Self::Native,
            Platform::LinuxArm => Self::Qemu(install_arm()?),
            Platform::Windows => Self::Wine(install_wine()?),
            Platform::Web => Self::Browser(install_playwright()?),
            Platform::MacOs => bail!("nothing on Linux runs macOS's programs"),
        })
    }

    /// A debug template, which reports the errors of scripts.
    pub fn template(&self, engine: &Engine) -> Result<PathBuf> {
        match self {
            Self::Native => {
                engine.debian_template(debian::DEBUG_TEMPLATE).context("this needs Debian's engine")
            }
            Self::Qemu(root) => Ok(root.join("usr/bin").join(debian::DEBUG_TEMPLATE)),
            Self::Wine(_) => source::template(Platform::Windows),
            Self::Browser(_) => source::template(Platform::Web),
        }
    }

    /// How many times longer than on this machine its engine may take.
    pub fn slowness(&self) -> u32 {
        if matches!(self, Self::Native) { 1 } else { 20 }
    }

    /// What a plain program, such as a test, is handed to as an argument.
    pub fn interpreter(&self) -> Command {
        match self {
            Self::Native => Command::new("env"),
            Self::Qemu(root) => {
                let mut qemu = Command::new("qemu-aarch64");
                let libraries =
                    debian::libraries_in(root, "aarch64").map(|it| it.display().to_string());
                // As variables, which reach the programs that it starts.
                qemu.env("QEMU_LD_PREFIX", root).env("LD_LIBRARY_PATH", libraries.join(":"));
                qemu
            }
            Self::Wine(program) => {
                let mut wine = Command::new(program);
                wine.env("WINEPREFIX", workspace::output("wine")).env("WINEDEBUG", "-all");
                wine.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
                wine
            }
            Self::Browser(modules) => {
                let mut node = Command::new("node");
                node.env("NODE_PATH", modules);
                node
            }
        }
    }

    /// An exported game with no window, faster than real time, keeping its files in `home`. The
    /// `program` of a web export is its address.
    pub fn game(&self, program: &Path, home: &Path) -> Command {
        let mut command = self.interpreter();
        match self {
            Self::Native | Self::Qemu(_) => engine::keep_files_in(&mut command, home),
            Self::Wine(_) => {
                // Its services outlive whatever starts them, and would hold the game's output open.
                let mut first = self.interpreter();
                _ = first
                    .args(["cmd", "/c", "exit"])
                    .stdout(Stdio::null())
                    .stderr(Stdio::null())
                    .status();
                // It takes APPDATA from its registry, not from us.
                let set = format!("APPDATA=Z:{}&&", home.display());
                command.args(["cmd", "/c", "set", &set]);
            }
            Self::Browser(_) => _ = command.arg(web_script("headless.js")),
        }
        match self {
            Self::Wine(_) => command.arg(format!("Z:{}", program.display()).replace('/', "\\")),
            _ => command.arg(program),
        };
        command.current_dir(home).args(["--headless", "--fixed-fps", "60", "--language", "en"]);
        command
    }
}

pub fn web_script(name: &str) -> PathBuf {
    workspace::root().join("tests/web").join(name)
}

fn install_arm() -> Result<PathBuf> {
    apt::need("qemu-aarch64", "qemu-user")?;
    let (cache, template) = (cache::folder()?, format!("usr/bin/{}", debian::DEBUG_TEMPLATE));
    cache::install(&cache, "debian-arm", &template, |root| {
        progress::step("Installing", "Godot's Arm template from Debian testing (once)", || {
            Apt::binary(apt::TESTING, Some("arm64"))?.unpack(&[debian::DEBUG_TEMPLATE], root)?;
            link("usr/lib", &root.join("lib"))
        })
    })?;
    Ok(cache.join("debian-arm"))
}

/// Debian 12's Wine 8 lacks `bcryptprimitives.dll`, which Rust's standard library imports.
fn install_wine() -> Result<PathBuf> {
    cache::install(&cache::folder()?, "debian-wine", "usr/lib/wine/wine64", |root| {
        progress::step("Installing", "Wine from Debian (once)", || {
            Apt::binary(apt::STABLE, None)?.unpack(&["wine", "wine64", "patchelf"], root)?;
            let wine = root.join("usr/lib/wine");
            debian::relink(root, &[wine.join("wine64"), wine.join("wineserver64")])?;
            link("wineserver64", &wine.join("wineserver"))?;
            // A wineserver that has been moved looks for its data one folder deeper.
            link(".", &root.join("usr/share/wine/wine"))?;
            // The package's install script would mark MinGW's zlib as one of Wine's own.
            let mut zlib = files::read(&root.join("usr/x86_64-w64-mingw32/lib/zlib1.dll"))?;
            zlib.splice(64..96, b"Wine builtin DLL".iter().copied().chain([0; 16]));
            files::write(&root.join("usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll"), zlib)
        })
    })
}

fn install_playwright() -> Result<PathBuf> {
    apt::need("npm", "npm")?;
    apt::need("chromium", "chromium")?;
    let cache = cache::folder()?;
    cache::install(&cache, "playwright", "node_modules/playwright-core/package.json", |folder| {
        process::run(
            Command::new("npm").args(["install", "--silent", PLAYWRIGHT, "--prefix"]).arg(folder),
        )
    })?;
    Ok(cache.join("playwright/node_modules"))
}

fn link(to: &str, at: &Path) -> Result<()> {
    process::run(Command::new("ln").args(["-sfn", to]).arg(at))
}
