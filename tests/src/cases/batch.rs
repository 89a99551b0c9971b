//! One start of the engine, running tests of one file in order.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;
use xtask::engine::log::{self, Kind};
use xtask::files;
use xtask::process::{Event, Running};
use xtask::project::Project;

use super::Verdict;
use super::record::{Mark, Record};
use crate::{Stage, engine};

/// For the engine to start, and to exit. A test's own limit comes from its case.
const ENGINE_LIMIT: Duration = Duration::from_secs(120);
/// A script error may leave a test waiting for ever, and it has failed already.
const LIMIT_AFTER_SCRIPT_ERROR: Duration = Duration::from_secs(5);

pub struct Batch {
    /// For the tests that were reached, and at least one.
    pub verdicts: Vec<Verdict>,
    /// On what came after the last test.
    pub exit: Verdict,
}

impl Batch {
    pub fn run(stage: Stage, file: &str, tests: &[String]) -> Result<Self> {
        let (home, exported) = (tempfile::tempdir()?, stage.exported()?);
        let slowness = exported.map_or(1, |it| it.runner.slowness());
        let mut command = if let Some(exported) = exported {
            exported.command(home.path())
        } else if file.starts_with("cases/editor/") {
            in_editor(stage.project()?, home.path())?
        } else {
            let mut command = stage.project()?.headless(engine()?, home.path());
            command.args(["--script", "res://harness/runner.gd"]);
            command
        };
        // Not after `--`, where the game reads its own.
        command.arg(format!("--case-file=res://{file}"));
        command.arg(format!("--case-tests={}", tests.join(",")));
        let mut running = Running::start(&mut command)?;

        let mut start = Record::default();
        let mut records: Vec<Record> = Vec::new();
        let mut exit = None;
        let mut deadline = Instant::now() + ENGINE_LIMIT;
        let ending = loop {
            let line = match running.next(deadline)? {
                Event::Line(line) => line,
                Event::Exited(status) => break Ok(status),
                Event::TimedOut => break Err("it timed out"),
            };
            match Mark::parse(&line) {
                Some(Mark::Begin(limit)) => {
                    records.push(Record::default());
                    deadline = Instant::now() + limit * slowness;
                }
                Some(Mark::Exit) => {
                    exit = Some(Record::default());
                    deadline = Instant::now() + ENGINE_LIMIT;
                }
                mark => {
                    if log::kind_of(&line) == Some(Kind::ScriptError) && !records.is_empty() {
                        deadline = deadline.min(Instant::now() + LIMIT_AFTER_SCRIPT_ERROR);
                    }
                    exit.as_mut().or(records.last_mut()).unwrap_or(&mut start).add(mark, line);
                }
            }
        };
        let clean_exit = ending.is_ok_and(|status| status.success());
        let ending =
            ending.map_or_else(str::to_owned, |status| format!("the engine stopped ({status})"));

        if records.is_empty() {
            let failed = start.judge_log(Some(format!("{file} did not start: {ending}")));
            return Ok(Self { verdicts: vec![failed; tests.len()], exit: Ok(()) });
        }
        let start = start.judge_log(None);
        let verdicts =
            records.iter().map(|record| start.clone().and(record.judge_test(&ending))).collect();
        let exit = exit.map_or(Ok(()), |exit| exit.judge_log((!clean_exit).then_some(ending)));
        Ok(Self { verdicts, exit })
    }

    /// The verdicts, with a bad exit held against every test.
    pub fn with_exit(self) -> Vec<Verdict> {
        self.verdicts.into_iter().map(|verdict| verdict.and(self.exit.clone())).collect()
    }
}

/// The editor writes to its project, so each run has a copy.
fn in_editor(project: &Project, home: &Path) -> Result<Command> {
    const AUTOLOAD: &str = "\n[autoload]\n\nCases=\"res://harness/in_editor.gd\"\n";
    let copy = home.join("project");
    files::mirror(project.folder(), &copy, &[])?;
    files::mirror(&project.folder().join(".godot"), &copy.join(".godot"), &[])?;
    let settings = copy.join("project.godot");
    files::write(&settings, files::read_text(&settings)? + AUTOLOAD)?;
    let mut command = Project::open(&copy)?.headless(engine()?, home);
    command.arg("--editor");
    Ok(command)
}
