//! Trying the package's libraries on each platform, as far as one Debian machine can.

pub mod runner;

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use self::runner::{Runner, web_script};
use crate::engine::{Engine, apt, cache, debian, log};
use crate::library::toolchain::Toolchain;
use crate::library::{self, Flavor, PREBUILT};
use crate::platform::Platform;
use crate::serve::Site;
use crate::{export, play, process, progress, workspace};

/// When set to a platform, the engine's cases run in an export for it.
pub const CASES_ON: &str = "RIPOSTE_PLATFORM";

const GAME_LIMIT: Duration = Duration::from_secs(40 * 60);

#[derive(Args)]
pub struct Options {
    /// Try only these
    platforms: Vec<Platform>,
    /// Make only these checks
    #[arg(long, value_delimiter = ',', value_name = "CHECKS")]
    only: Vec<Check>,
    /// Run only the tests and cases whose names contain this
    #[arg(long)]
    filter: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Check {
    /// Build the libraries, and inspect them
    Libraries,
    /// The core's tests, with the pinned fight
    Core,
    /// The addon's cases, in an export with the release library
    Cases,
    /// The exported game
    Game,
}

/// Carries on after a failure, and ends with a table of what passed.
pub fn run(options: &Options) -> Result<()> {
    let is_fit = apt::is_host() && Platform::host()? == Platform::Linux;
    ensure!(is_fit, "the platforms are tried from Debian on x86-64");
    let (mut table, mut failed) = (String::new(), 0);
    for &platform in chosen(&options.platforms) {
        for &check in chosen(&options.only).iter().filter(|it| it.is_for(platform)) {
            let title = format!("{platform}: {check:?}").to_lowercase();
            progress::say("Trying", &title);
            let outcome = check.run(platform, options.filter.as_deref());
            let verdict = outcome.map_or_else(
                |why| {
                    failed += 1;
                    eprintln!("error: {why:#}");
                    "FAILED"
                },
                |()| "passed",
            );
            table += &format!("{title:20}{verdict}\n");
        }
    }
    print!("{table}");
    ensure!(failed == 0, "{failed} of the checks failed");
    ensure!(!table.is_empty(), "those platforms have no such check");
    Ok(())
}

fn chosen<T: ValueEnum>(named: &[T]) -> &[T] {
    if named.is_empty() { T::value_variants() } else { named }
}

impl Check {
    fn is_for(self, platform: Platform) -> bool {
        match self {
            Self::Libraries => true,
            // Linux's are among the tests of every change.
            Self::Core => !matches!(platform, Platform::Linux | Platform::MacOs),
            Self::Cases => platform != Platform::MacOs,
            Self::Game => matches!(platform, Platform::Linux | Platform::Windows | Platform::Web),
        }
    }

    fn run(self, platform: Platform, filter: Option<&str>) -> Result<()> {
        match self {
            Self::Libraries => library::build_for(&[platform], &Flavor::BOTH),
            Self::Core => core(platform, filter),
            Self::Cases => cases(platform, filter),
            Self::Game => game(platform, filter),
        }
    }
}

fn core(platform: Platform, filter: Option<&str>) -> Result<()> {
    let target = platform.targets()[0];
    let mut cargo = Toolchain::prepare(&[platform])?.cargo("test", platform, target);
    let interpreter = Runner::of(platform)?.interpreter();
    let variable =
        |name: &str| format!("CARGO_TARGET_{target}_{name}").to_uppercase().replace('-', "_");
    let mut runner = vec!["env".into()];
    runner.extend(
        interpreter
            .get_envs()
            .filter_map(|(name, value)| Some(format!("{}={}", name.display(), value?.display()))),
    );
    runner.push(interpreter.get_program().display().to_string());
    cargo.env(variable("RUNNER"), runner.join(" "));
    cargo.args(["--package", "riposte-core", "--lib", "--tests", "--no-fail-fast"]);
    if platform == Platform::LinuxArm {
        cargo.env("RIPOSTE_EMULATOR", interpreter.get_program());
    }
    if platform == Platform::Web {
        // A program of its own, with Node's files and room to run.
        let flags = "-Clink-args=-sNODERAWFS -Clink-args=-sALLOW_MEMORY_GROWTH -Clink-args=-sSTACK_SIZE=5MB";
        cargo.env("RUSTFLAGS", flags);
    }
    process::run(cargo.arg("--").args(filter))
}

fn cases(platform: Platform, filter: Option<&str>) -> Result<()> {
    // Here, where their progress shows: a running test's output is held back.
    let engine = Engine::find()?;
    Runner::of(platform)?.template(&engine)?;
    ensure_editor_library()?;
    library::build_for(&[platform], &[Flavor::Release])?;
    let mut cargo = workspace::cargo();
    cargo.env("GODOT", engine.path()).env(PREBUILT, "1").env(CASES_ON, platform.to_string());
    process::run(
        cargo.args(["test", "--package", "riposte-tests", "--test", "cases", "--"]).args(filter),
    )
}

/// The editor makes the exports.
fn ensure_editor_library() -> Result<()> {
    library::build_for(&[Platform::Linux], &[Flavor::Editor])
}

fn game(platform: Platform, filter: Option<&str>) -> Result<()> {
    let (engine, runner, home) = (Engine::find()?, Runner::of(platform)?, tempfile::tempdir()?);
    ensure_editor_library()?;
    let export = |platform| {
        library::build_for(&[platform], &[Flavor::Release])?;
        let template = match platform {
            Platform::Linux => engine.debian_template(debian::RELEASE_TEMPLATE),
            _ => None,
        };
        let template = template.map_or_else(|| runner.template(&engine), Ok)?;
        export::built_game(&engine, platform, &template)
    };
    let program = export(platform)?;
    let mut command = match platform {
        Platform::Web => {
            let site = Site::open(&export::folder(platform), 0)?;
            let mut node = runner.interpreter();
            node.arg(web_script("game.js")).arg(site.address()).arg(export(Platform::Linux)?);
            return process::run(node.arg(workspace::output("shots")).args(filter));
        }
        Platform::Linux => {
            // A copy, where neither the cache nor the checkout is to be seen.
            let script = r#"cp -r "$1" "$2/copy" && mount -t tmpfs none "$3" && mount -t tmpfs none "$4" &&
                cd "$2" && export HOME="$2" && shift 4 && exec copy/riposte.x86_64 "$@""#;
            let mut hidden = Command::new("unshare");
            hidden.args(["--map-root-user", "--mount", "sh", "-c", script, "sh"]);
            hidden.arg(export::folder(platform)).arg(home.path());
            hidden.arg(cache::folder()?).arg(workspace::root());
            hidden.args(["--headless", "--fixed-fps", "60"]);
            hidden
        }
        _ => runner.game(&program, home.path()),
    };
    command.args(["--", "--bot", "--scene", "duel"]);
    let run = progress::step("Playing", "the duel", || process::capture(&mut command, GAME_LIMIT))?;
    log::ensure_clean_export(&run)?;
    ensure!(play::outcome(&run.log) == Some("won"), "{}the bot did not win", run.log);
    Ok(())
}
