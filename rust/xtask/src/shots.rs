//! The game's screenshots, on a virtual display when there is no real one.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::engine::log::{self, Kind};
use crate::engine::{self, Engine};
use crate::project::Project;
use crate::{files, process, progress, workspace};

/// Software rendering takes about a quarter of a second for each frame.
const LIMIT: Duration = Duration::from_secs(60 * 60);

pub fn render(only: Option<&str>) -> Result<()> {
    let engine = Engine::find()?;
    let mut command = windowed(&engine)?;
    let game = Project::game(&engine)?;
    // Into a fresh folder, so that an old picture cannot pass for a new one.
    let (home, fresh) = (tempfile::tempdir()?, tempfile::tempdir()?);
    engine::keep_files_in(&mut command, home.path());
    command.arg("--path").arg(game.folder()).args(["--fixed-fps", "60", "--audio-driver", "Dummy"]);
    command.args(["--", "--shots"]).arg(fresh.path());
    if let Some(name) = only {
        command.args(["--only", name]);
    }
    progress::say("Rendering", only.unwrap_or("every screenshot"));
    let run = process::follow(&mut command, LIMIT, process::echo)?;

    let folder = workspace::output("shots");
    files::overlay(fresh.path(), &folder)?;
    ensure!(run.status.success(), "the game failed ({})", run.status);
    // Plain warnings pass, because graphics drivers have their own.
    let mut problems = log::problems(run.log.lines()).into_iter();
    if let Some(problem) = problems
        .find(|problem| problem.kind != Kind::Complaint || problem.text.starts_with("ERROR"))
    {
        bail!("the engine reported {problem}");
    }
    let count = files::list(fresh.path())?.len();
    ensure!(count > 0, "the game rendered nothing");
    progress::say("Rendered", format_args!("{count} into {}", folder.display()));
    Ok(())
}

fn windowed(engine: &Engine) -> Result<Command> {
    if engine::has_display() {
        return Ok(engine.command());
    }
    let xvfb = which::which("xvfb-run")
        .ok()
        .context("there is no display and no xvfb-run: install xvfb and xauth")?;
    let mut command = Command::new(xvfb);
    command.args(["--auto-servernum", "--server-args=-screen 0 3840x2160x24"]).arg(engine.path());
    Ok(command)
}
