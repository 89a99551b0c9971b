//! The command line.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::engine::Engine;
use crate::library::{self, Flavor};
use crate::platform::Platform;
use crate::project::{self, Project};
use crate::serve::Site;
use crate::{
    api, bench, export, files, lint, package, platforms, play, process, progress, shots, workspace,
};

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
        /// Build for macOS, on both Apple and Intel processors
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
    Package {
        /// Build the libraries of every platform, from Linux
        #[arg(long)]
        all: bool,
    },
    /// Export the game for Linux into target/export, or for another platform beside that
    Export {
        #[arg(long, group = "platform")]
        windows: bool,
        #[arg(long, group = "platform")]
        macos: bool,
        #[arg(long, group = "platform")]
        web: bool,
    },
    /// Serve the web export on loopback, until Ctrl+C
    Serve {
        /// The folder that holds index.html, if not the game's
        folder: Option<PathBuf>,
        /// A browser keeps its saves apart for each port
        #[arg(long, default_value_t = 8060)]
        port: u16,
    },
    /// Try the package's libraries in qemu, Wine and Chromium, which takes hours the first time
    Platforms(platforms::Options),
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
        Task::Package { all } => {
            match all {
                true => library::build_for(&Platform::ALL, &Flavor::BOTH)?,
                false => library::build_optimised()?,
            }
            println!("{}", package::make(&workspace::output("package"))?.display());
        }
        Task::Export { windows, macos, web } => {
            let named =
                [(windows, Platform::Windows), (macos, Platform::MacOs), (web, Platform::Web)];
            let platform = named.into_iter().find(|it| it.0).map_or(Platform::Linux, |it| it.1);
            println!("{}", export::game(&Engine::find()?, platform)?.display());
        }
        Task::Serve { folder, port } => {
            let site = Site::open(&folder.unwrap_or_else(|| export::folder(Platform::Web)), port)?;
            println!("{}", site.address());
            loop {
                std::thread::park();
            }
        }
        Task::Platforms(options) => platforms::run(&options)?,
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
    library::build_optimised()?;
    package::install(&project)?;
    let addon = project.folder().join(project::ADDON);
    progress::say(
        "Installed",
        format_args!("{}. Restart the editor if it is open", addon.display()),
    );
    Ok(())
}

fn build(release: bool, libraries_only: bool, universal: bool) -> Result<()> {
    if universal {
        let flavors = if release { &Flavor::BOTH[..] } else { &[Flavor::Editor] };
        return library::build_for(&[Platform::MacOs], flavors);
    }
    if release {
        library::build(Flavor::Release)?;
    }
    if libraries_only {
        library::build(Flavor::Editor)?;
    } else {
        progress::say("Ready", Project::game(&Engine::find()?)?.folder().display());
    }
    Ok(())
}
