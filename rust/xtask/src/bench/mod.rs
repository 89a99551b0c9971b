//! The benchmarks of `tests/benchmarks`: the core's in a release build, the nodes' in a release export.

mod table;

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use self::table::Samples;
use crate::engine::{self, Engine, log};
use crate::project::Project;
use crate::{export, files, library, process, progress, workspace};

const LIMIT: Duration = Duration::from_secs(30 * 60);
const EDITOR_TURNS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Row {
    /// Enemies on Node3Ds, against the engine's floor and against GDScript enemies
    Crowd,
    /// Enemies on CharacterBody3Ds, against `move_and_slide` alone
    Bodies,
    /// Enemies on Node3Ds that go round walls, against GDScript enemies with agents
    Walls,
    /// A step run from the editor with the package's library, against an export
    Editor,
    /// Freeing saved props, and idle pick-ups: 10,000 against 1,000
    Level,
    /// 10,000 against 1,000 in the core
    Scale,
    /// The same, all on one target
    Siege,
    /// A snapshot and a restore of ten fighters in the core
    Snapshot,
    /// The checker on 10,000 unknown ids against 1,000
    Check,
    /// Bytes and allocations in the core
    Memory,
}

impl Row {
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn needs_engine(self) -> bool {
        matches!(self, Self::Crowd | Self::Bodies | Self::Walls | Self::Editor | Self::Level)
    }
}

/// Measures `rows`, or all of them, and prints the table. A missed target is no error, but a crowd
/// that does not fight is.
pub fn run(rows: &[Row]) -> Result<()> {
    let rows = if rows.is_empty() { Row::value_variants() } else { rows };
    let (in_engine, in_core): (Vec<Row>, Vec<Row>) = rows.iter().partition(|it| it.needs_engine());
    let mut log = String::new();
    if !in_core.is_empty() {
        let mut cargo = workspace::cargo();
        cargo.args(["run", "--quiet", "--release", "--package", "riposte-benchmarks", "--"]);
        cargo.args(in_core.iter().map(|row| row.name()));
        log += &progress::step("Measuring", "the core", || process::read(&mut cargo))?;
    }
    if !in_engine.is_empty() {
        log += &measure_export(&in_engine)?;
    }
    let samples = Samples::read(&log);
    println!("{}", samples.table(rows)?);
    log.lines().filter_map(|line| line.strip_prefix("note ")).for_each(|it| println!("- {it}"));
    Ok(())
}

fn measure_export(rows: &[Row]) -> Result<String> {
    let engine = Engine::find()?;
    if rows.contains(&Row::Editor) { library::build_optimised() } else { library::build_both() }?;
    let source = workspace::root().join("tests").join("benchmarks").join("project");
    let project = Project::stage(&engine, "bench", Some(&source), &[export::PRESETS], |_| Ok(()))?;
    let folder = workspace::output("bench");
    files::empty_folder(&folder)?;
    let program = folder.join("benchmarks.x86_64");
    ensure!(cfg!(target_os = "linux"), "the benchmarks of the nodes run in a Linux export");
    export::project(&engine, &project, &program)?;

    let home = tempfile::tempdir()?;
    let exported = || {
        let mut command = Command::new(&program);
        engine::keep_files_in(&mut command, home.path());
        command.args(["--headless", "--fixed-fps", "60"]);
        command
    };
    let names: Vec<_> = rows.iter().map(|it| it.name()).collect();
    let mut log = progress::step("Measuring", "the export", || measure(exported(), &names))?;
    // These are two programs, so they take turns as wholes.
    for _ in 0..if rows.contains(&Row::Editor) { EDITOR_TURNS } else { 0 } {
        for command in [project.headless(&engine, home.path()), exported()] {
            log += &measure(command, &["alone".into()])?;
        }
    }
    Ok(log)
}

fn measure(mut command: Command, arguments: &[String]) -> Result<String> {
    let run = process::capture(command.arg("--").args(arguments), LIMIT)?;
    log::ensure_clean_export(&run).inspect_err(|_| eprintln!("{}", run.log))?;
    Ok(run.log)
}
