//! One engine that runs in real time, and the reports that its script prints.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use riposte_tests::engine;
use serde_json::Value;
use tempfile::TempDir;
use xtask::process::{Event, Running};
use xtask::project::Project;

pub struct Peer {
    running: Running,
    /// Each is a list that starts with its kind.
    reports: Vec<Value>,
    log: String,
    _home: TempDir,
}

impl Peer {
    pub fn start(project: &Project, script: &str, arguments: &[&str]) -> Result<Self> {
        let (mut command, home) = (project.command(engine()?), tempfile::tempdir()?);
        xtask::engine::keep_files_in(&mut command, home.path());
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("harness/online").join(script);
        command.args(["--headless", "--max-fps", "60", "--script"]).arg(script).args(arguments);
        let running = Running::start(&mut command)?;
        Ok(Self { running, reports: Vec::new(), log: String::new(), _home: home })
    }

    /// Reads what it has printed. An error in that, or its end, is an error.
    pub fn listen(&mut self) -> Result<()> {
        loop {
            match self.running.next(Instant::now() + Duration::from_millis(5))? {
                Event::Line(line) => match serde_json::from_str(&line) {
                    Ok(report) => self.reports.push(report),
                    Err(_) => self.log.extend([&line, "\n"]),
                },
                Event::Exited(status) => bail!("{}it ended ({status})", self.log),
                Event::TimedOut => break,
            }
        }
        ensure!(xtask::engine::log::problems(self.log.lines()).is_empty(), "{}", self.log);
        Ok(())
    }

    /// What it has said in its reports of a kind, in order.
    pub fn said(&self, kind: &str) -> Vec<Value> {
        self.reports.iter().filter(|it| it[0] == kind).map(|it| it[1].clone()).collect()
    }

    pub fn wait_for(&mut self, kind: &str, limit: Duration) -> Result<Value> {
        let began = Instant::now();
        while self.said(kind).is_empty() {
            self.listen()?;
            ensure!(began.elapsed() < limit, "{}it never said {kind}", self.log);
        }
        Ok(self.said(kind).remove(0))
    }
}
