//! The commands of `cargo xtask`, and the harness itself, tried as a user would.

mod api;
mod bot;
mod download;
mod export;
mod git_url;
mod harness;
mod install;
mod layers;
mod lint;
mod manual;
mod online;
mod package;

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use riposte_tests::{built, engine};
use xtask::library::{Flavor, PREBUILT};
use xtask::process::{self, Finished};
use xtask::project::Project;

/// Long enough for a first build of the release library on a slow machine.
const LIMIT: Duration = Duration::from_secs(40 * 60);

/// `cargo xtask` with the engine found and the libraries in `needs` built, so that it builds none.
fn xtask(needs: &[Flavor]) -> Result<Command> {
    for flavor in needs {
        built(*flavor)?;
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_tested-xtask"));
    command.env("GODOT", engine()?.path()).env(PREBUILT, "1");
    Ok(command)
}

fn succeeds(command: &mut Command) -> Result<String> {
    let Finished { status, log } = process::capture(command, LIMIT)?;
    ensure!(status.success(), "{log}it failed ({status})");
    Ok(log)
}

fn fails(command: &mut Command) -> Result<String> {
    let Finished { status, log } = process::capture(command, LIMIT)?;
    ensure!(
        status.code() == Some(1) || status.code() == Some(101),
        "{log}it should have failed, not {status}"
    );
    Ok(log)
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

/// Makes a combo and lands a blow in `project`, using nothing but the addon.
fn assert_addon_works(project: &Project) -> Result<()> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("harness/addon_works.gd");
    assert_has(&project.run_script(engine()?, &script)?, "the addon works");
    Ok(())
}
