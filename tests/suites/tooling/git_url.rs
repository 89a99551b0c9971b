//! The last commit, reached by a git URL from outside the checkout. `cargo xtask test --slow` runs these.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use xtask::library::PREBUILT;
use xtask::project::Project;
use xtask::{files, workspace};

use crate::{assert_addon_works, assert_has, succeeds};

const OUTSIDER: &str = r#"
use riposte_core::{Battle, Book, Error, Key, Micros, OpenField, Setup};

fn main() -> Result<(), Error> {
    let mut battle = Battle::new(7);
    let player = battle.add_fighter(Setup::default())?;
    battle.set_book(player, &Book::default(), true)?;
    for key in [Key::Light, Key::Light, Key::Heavy] {
        battle.press(player, key)?;
        battle.release(player, key)?;
        for event in battle.step(Micros::from_millis(300), &mut OpenField) {
            println!("{:?}", event.what);
        }
    }
    Ok(())
}
"#;

fn url() -> String {
    let path = workspace::root().to_string_lossy().replace('\\', "/").replace(' ', "%20");
    format!("file:///{}", path.trim_start_matches('/'))
}

/// Cargo in `folder`. Its output is kept between runs, apart from the checkout's own.
fn cargo_in(folder: &Path) -> Command {
    let mut cargo = workspace::cargo();
    cargo
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", workspace::output("outside"))
        .env_remove(PREBUILT);
    cargo
}

#[test]
#[ignore = "builds both libraries from nothing"]
fn a_clone_installs_the_addon() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let project = Project::create(&scratch.path().join("game"))?;
    let clone = scratch.path().join("clone");
    succeeds(Command::new("git").args(["clone", &url()]).arg(&clone))?;
    succeeds(cargo_in(&clone).args(["xtask", "install", "../game"]))?;
    std::fs::remove_dir_all(clone)?;
    assert_addon_works(&project)
}

#[test]
#[ignore = "builds the core from nothing"]
fn the_core_works_as_a_git_dependency() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let manifest = format!(
        "[package]\nname = \"outsider\"\nedition = \"2024\"\n[dependencies]\nriposte-core = {{ git = \"{}\" }}\n",
        url()
    );
    files::write(&scratch.path().join("Cargo.toml"), manifest)?;
    files::write(&scratch.path().join("src/main.rs"), OUTSIDER)?;
    assert_has(
        &succeeds(cargo_in(scratch.path()).arg("run"))?,
        "FinisherStarted(\"rising_strike\")",
    );
    Ok(())
}

#[test]
#[ignore = "builds the command from nothing"]
fn cargo_installs_the_command() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let install = ["install", "--locked", "--root", ".", "--git", &url(), "riposte-cli"];
    // In a kept target folder, `cargo install` reuses the crates of an earlier commit.
    succeeds(cargo_in(scratch.path()).args(install).args(["--target-dir", "target"]))?;
    let mut riposte = Command::new(scratch.path().join("bin/riposte"));
    assert_has(&succeeds(riposte.arg("check"))?, "0 errors, 0 warnings, 12 notes");
    Ok(())
}
