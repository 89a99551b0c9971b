//! The command line.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::engine::Engine;
use crate::library::{self, Flavor};
use crate::project::{self, Project};
use crate::{api, bench, export, files, lint, package, play, process, progress, shots, workspace};

/// Builds, plays, tests and ships Riposte.
///
/// Godot is looked for in GODOT, then on PATH. Failing that, a private copy is installed.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the extension and start the game, or the bot when there is no display
    Play(play::Options),
    /// Run the tests, the engine's among them
    Test {
        /// Run only the tests whose names contain this
        filter: Option<String>,
        /// Add the tests that build a fresh clone from nothing
        #[arg(long)]
        slow: bool,
    },
    /// Put what the addon's zip holds into a Godot project
    Install {
        /// The folder that holds project.godot
        project: PathBuf,
    },
    /// Build the editor's library, and make godot_project ready to open
    Build {
        /// Build the library for exported games too
        #[arg(long)]
        release: bool,
        /// Only put the libraries in addons/riposte/bin, which needs no engine
        #[arg(long)]
        libraries_only: bool,
        /// On macOS, build for both Apple and Intel processors
        #[arg(long, requires = "libraries_only")]
        universal: bool,
    },
    /// Render the game's screenshots into target/shots
    Shots {
        /// Render only this one
        #[arg(long, value_name = "NAME")]
        only: Option<String>,
    },
    /// Check the format and style of the Rust and the GDScript
    Lint {
        /// Run only these checks
        checks: Vec<lint::Check>,
    },
    /// Measure speed and memory against their targets, in release builds
    Bench {
        /// Measure only these rows
        rows: Vec<bench::Row>,
    },
    /// Make the addon's zip in target/package
    Package,
    /// Export the game for Linux into target/export
    Export,
    /// Rewrite docs/api.txt, the listing of the public API, from the engine
    Api,
    /// Print the engine's path, installing it if there is none
    Engine,
}

/// Runs the task that the process's arguments name.
pub fn main() -> ExitCode {
    run(Task::parse()).unwrap_or_else(|why| {
        eprintln!("error: {why:#}");
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> Result<ExitCode> {
    match task {
        Task::Play(options) => return play::run(&options),
        Task::Test { filter, slow } => test(filter.as_deref(), slow)?,
        Task::Install { project } => install(&project)?,
        Task::Build { release, libraries_only, universal } => {
            build(release, libraries_only, universal)?
        }
        Task::Shots { only } => shots::render(only.as_deref())?,
        Task::Lint { checks } => lint::run(&checks)?,
        Task::Bench { rows } => bench::run(&rows)?,
        Task::Package => println!("{}", package::make(&workspace::output("package"))?.display()),
        Task::Export => {
            println!("{}", export::game(&Engine::find()?, &workspace::output("export"))?.display())
        }
        Task::Api => {
            files::write(&api::committed(), api::listing(&Engine::find()?)?)?;
            println!("{}", api::committed().display());
        }
        Task::Engine => println!("{}", Engine::find()?.path().display()),
    }
    Ok(ExitCode::SUCCESS)
}

fn test(filter: Option<&str>, slow: bool) -> Result<()> {
    // Here, where their progress shows: a running test's output is held back.
    let engine = Engine::find()?;
    library::build(Flavor::Editor)?;
    let mut cargo = workspace::cargo();
    cargo
        .env("GODOT", engine.path())
        .args(["test", "--workspace", "--no-fail-fast", "--"])
        .args(filter);
    process::run(cargo.args(slow.then_some("--include-ignored")))
}

fn install(path: &Path) -> Result<()> {
    let project = Project::open(path)?;
    package::install(&project)?;
    let addon = project.folder().join(project::ADDON);
    progress::say(
        "Installed",
        format_args!("{}. Restart the editor if it is open", addon.display()),
    );
    Ok(())
}

fn build(release: bool, libraries_only: bool, universal: bool) -> Result<()> {
    let build = if universal { library::build_universal } else { library::build };
    if release {
        build(Flavor::Release)?;
    }
    if libraries_only {
        build(Flavor::Editor)?;
    } else {
        progress::say("Ready", Project::game(&Engine::find()?)?.folder().display());
    }
    Ok(())
}
