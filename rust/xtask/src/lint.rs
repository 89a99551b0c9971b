//! Format and style checks.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use crate::engine::Engine;
use crate::library::{self, Flavor, bindings};
use crate::project::{ADDON, Project};
use crate::{files, process, progress, workspace};

/// Godot leaves addons out of its warnings: by a switch in 4.5, by a table from 4.6.
const STRICT: &str = "[debug]\n\n\
    gdscript/warnings/untyped_declaration=2\n\
    gdscript/warnings/exclude_addons=false\n\
    gdscript/warnings/directory_rules={}\n";

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Check {
    Rustfmt,
    Clippy,
    Gdformat,
    Gdlint,
    /// Godot's own check of the addon and the game, with untyped declarations as errors
    Godot,
}

/// Runs `checks`, or all of them, carrying on after a failure.
pub fn run(checks: &[Check]) -> Result<()> {
    let mut failed = Vec::new();
    for check in if checks.is_empty() { Check::value_variants() } else { checks } {
        let name = format!("{check:?}").to_lowercase();
        progress::say("Linting", format_args!("with {name}"));
        if let Err(why) = check.run() {
            eprintln!("{why:#}");
            failed.push(name);
        }
    }
    ensure!(failed.is_empty(), "these checks failed: {}", failed.join(", "));
    Ok(())
}

impl Check {
    fn run(self) -> Result<()> {
        match self {
            Self::Rustfmt => process::run(workspace::cargo().args(["fmt", "--all", "--check"])),
            Self::Clippy => clippy(),
            Self::Gdformat => gdtoolkit("gdformat", &["--check"]),
            Self::Gdlint => gdtoolkit("gdlint", &[]),
            Self::Godot => {
                library::build(Flavor::Editor)?;
                let count = check_project(&Engine::find()?, "lint", &workspace::game())?;
                progress::say("Loaded", format_args!("{count} scripts, scenes and resources"));
                Ok(())
            }
        }
    }
}

fn clippy() -> Result<()> {
    let mut cargo = workspace::cargo();
    cargo.args(["clippy", "--workspace", "--all-targets", "--locked"]);
    bindings::trim_for(cargo.args(["--features", "editor"]))?;
    process::run(cargo.args(["--", "--deny", "warnings"]))
}

/// Loads every script, scene and resource of a strict copy of `source` with the addon, and counts them.
pub fn check_project(engine: &Engine, stage: &str, source: &Path) -> Result<usize> {
    let strict = |folder: &Path| files::write(&folder.join("override.cfg"), STRICT);
    let project = Project::stage(engine, stage, Some(source), &["override.cfg"], strict)?;
    let count = load_everything(engine, &project)?;
    // Staging imports only after a change, and a complaint has to last until it is mended.
    if let Some(problem) = project.reimport(engine)?.first() {
        bail!("the import reported {problem}");
    }
    Ok(count)
}

/// Loads every script, scene and resource of an imported project, and counts them.
pub fn load_everything(engine: &Engine, project: &Project) -> Result<usize> {
    let log = project.run_script(engine, &workspace::script("load_everything.gd"))?;
    let count = log.lines().find_map(|line| line.strip_prefix("loaded ")?.parse().ok());
    count.with_context(|| format!("{log}the check did not finish"))
}

fn gdtoolkit(tool: &str, flags: &[&str]) -> Result<()> {
    let tool = which::which(tool)
        .ok()
        .with_context(|| format!("{tool} is missing: pip install gdtoolkit"))?;
    // Windows limits the length of a command.
    let runs = scripts()?
        .chunks(300)
        .map(|scripts| {
            process::run(
                Command::new(&tool).current_dir(workspace::root()).args(flags).args(scripts),
            )
        })
        .collect::<Vec<_>>();
    runs.into_iter().collect()
}

fn scripts() -> Result<Vec<PathBuf>> {
    let mut scripts = Vec::new();
    for folder in ["addons", "docs", "godot_project", "rust", "tests"] {
        let found = files::list(&workspace::root().join(folder))?;
        scripts.extend(found.iter().map(|file| Path::new(folder).join(file)));
    }
    let copy = Path::new("godot_project").join(ADDON);
    scripts.retain(|file| files::has_extension(file, "gd") && !file.starts_with(&copy));
    Ok(scripts)
}
