//! Godot projects: putting the addon in one, staging copies, and importing.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::engine::log::{self, Problem};
use crate::engine::{self, Engine};
use crate::library::{self, Flavor};
use crate::{files, process, progress, workspace};

/// Where the addon is in a project.
pub const ADDON: &str = "addons/riposte";

const EXTENSION: &str = "res://addons/riposte/riposte.gdextension";
const EMPTY_PROJECT: &str = "config_version=5\n\n[application]\n\nconfig/name=\"Empty\"\n";
const IMPORT_LIMIT: Duration = Duration::from_secs(600);

/// A folder with a `project.godot`.
#[derive(Clone, Debug)]
pub struct Project {
    folder: PathBuf,
}

impl Project {
    /// An existing project, named by its folder or its `project.godot`.
    pub fn open(path: &Path) -> Result<Self> {
        let mut folder =
            dunce::canonicalize(path).with_context(|| format!("cannot find {}", path.display()))?;
        if folder.is_file() && folder.ends_with("project.godot") {
            folder.pop();
        }
        ensure!(
            folder.join("project.godot").is_file(),
            "{} is not a Godot project: it has no project.godot",
            path.display()
        );
        Ok(Self { folder })
    }

    /// Makes `folder` a project with nothing in it.
    pub fn create(folder: &Path) -> Result<Self> {
        files::write(&folder.join("project.godot"), EMPTY_PROJECT)?;
        Self::open(folder)
    }

    /// The game in the checkout, with a fresh library, imported.
    pub fn game(engine: &Engine) -> Result<Self> {
        library::build(Flavor::Editor)?;
        let game = Self::open(&workspace::game())?;
        let _lock = files::lock(&workspace::output("stage").join("checkout.lock"))?;
        game.mirror_addon()?;
        for problem in game.import(engine)? {
            eprintln!("{problem}");
        }
        Ok(game)
    }

    /// A project under `target/stage`, kept between runs: the addon as it was last built, on top of
    /// `source` or of an empty project. `furnish` then writes the paths `own`, and all is imported.
    pub fn stage(
        engine: &Engine,
        name: &str,
        source: Option<&Path>,
        own: &[&str],
        furnish: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Self> {
        let folder = workspace::output("stage").join(name);
        let _lock = files::lock(&folder.with_extension("lock"))?;
        let project = match source {
            Some(source) => {
                files::mirror(source, &folder, &[own, &[ADDON]].concat())?;
                Self::open(&folder)?
            }
            None => Self::create(&folder)?,
        };
        project.mirror_addon()?;
        furnish(&folder)?;
        project.import(engine)?;
        Ok(project)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Copies the addon in as it was last built, without the rest of the package, ready to run.
    pub fn install_addon(&self) -> Result<()> {
        self.mirror_addon()?;
        self.register_extension()
    }

    fn mirror_addon(&self) -> Result<()> {
        files::mirror(&workspace::addon(), &self.folder.join(ADDON), &[])
    }

    /// Lists the extension as the editor would on its first scan, so that the project runs before
    /// it is ever opened.
    pub fn register_extension(&self) -> Result<()> {
        let list = self.folder.join(".godot").join("extension_list.cfg");
        let listed = if list.exists() { files::read_text(&list)? } else { String::new() };
        let mut lines: Vec<&str> = listed.lines().collect();
        if !lines.contains(&EXTENSION) {
            lines.push(EXTENSION);
        }
        files::write(&list, lines.join("\n") + "\n")
    }

    /// The engine on this project, with the user's own saves and settings.
    pub fn command(&self, engine: &Engine) -> Command {
        let mut command = engine.command();
        command.arg("--path").arg(&self.folder);
        command
    }

    /// The engine on this project with no window, faster than real time, keeping its files in `home`.
    pub fn headless(&self, engine: &Engine, home: &Path) -> Command {
        let mut command = self.command(engine);
        command.args(["--headless", "--fixed-fps", "60", "--language", "en"]);
        engine::keep_files_in(&mut command, home);
        command
    }

    /// The editor on this project with no window, and apart from the user's editor settings.
    pub fn editor(&self, engine: &Engine) -> Command {
        let mut command = self.command(engine);
        command.arg("--headless");
        engine::keep_files_in(&mut command, &workspace::output("stage").join("editor_home"));
        command
    }

    /// Runs a `SceneTree` script and returns its log. Any problem in it is an error.
    pub fn run_script(&self, engine: &Engine, script: &Path) -> Result<String> {
        let home = tempfile::tempdir()?;
        let mut command = self.headless(engine, home.path());
        let run = process::capture(command.arg("--script").arg(script), Duration::from_secs(180))?;
        log::ensure_clean(&run)?;
        Ok(run.log)
    }

    /// Imports the project unless nothing changed since the last time, and returns new complaints.
    pub fn import(&self, engine: &Engine) -> Result<Vec<Problem>> {
        let stamp = self.folder.join(".godot").join("xtask_imported");
        if fs::read_to_string(&stamp).ok() == Some(self.fingerprint(engine)?) {
            return Ok(Vec::new());
        }
        let problems = self.reimport(engine)?;
        files::write(&stamp, self.fingerprint(engine)?)?;
        Ok(problems)
    }

    /// Imports the project, and returns the engine's complaints.
    pub fn reimport(&self, engine: &Engine) -> Result<Vec<Problem>> {
        progress::step("Importing", &self.folder.to_string_lossy(), || {
            let import = || process::capture(self.editor(engine).arg("--import"), IMPORT_LIMIT);
            let mut run = import()?;
            // The first time, the theme and autoloads are loaded before their images are imported.
            if run.status.success() && log::ensure_clean(&run).is_err() {
                run = import()?;
            }
            ensure!(run.status.success(), "{}the import failed ({})", run.log, run.status);
            Ok(log::problems(run.log.lines()))
        })
    }

    /// Changes whenever an import would find something to do.
    fn fingerprint(&self, engine: &Engine) -> Result<String> {
        let mut hasher = DefaultHasher::new();
        engine.version().hash(&mut hasher);
        for file in files::list(&self.folder)? {
            let path = self.folder.join(&file);
            file.hash(&mut hasher);
            if files::has_extension(&file, "gd") {
                // Of a script, an import keeps only the global class.
                let source = files::read_text(&path)?;
                let heading =
                    |line: &&str| line.contains("class_name ") || line.starts_with("extends ");
                source.lines().filter(heading).for_each(|line| line.hash(&mut hasher));
            } else if !file.starts_with(Path::new(ADDON).join("bin")) {
                fs::metadata(&path)?.modified()?.hash(&mut hasher);
            }
        }
        Ok(format!("{:016x}", hasher.finish()))
    }
}
