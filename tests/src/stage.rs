//! The engine, libraries and projects that tests use, each made ready once in a process.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, anyhow};
use xtask::engine::{Engine, log};
use xtask::library::{self, Flavor};
use xtask::project::Project;
use xtask::{files, process, workspace};

use crate::exported::{self, Exported};

/// Tests need not be typed. The lint checks the types of the game's own scripts.
const OVERRIDES: &str = "[debug]\n\ngdscript/warnings/untyped_declaration=0\n";

const JOLT: &str = "\n[physics]\n\n3d/physics_engine=\"Jolt Physics\"\n";

/// Keeps a failure too, so that every test reports it and none tries again.
type Once<T> = OnceLock<Result<T, String>>;

fn once<T>(cell: &'static Once<T>, make: impl FnOnce() -> Result<T>) -> Result<&'static T> {
    let made = cell.get_or_init(|| make().map_err(|why| format!("{why:#}")));
    made.as_ref().map_err(|why| anyhow!("{why}"))
}

/// The engine. Not having one fails the test that asks.
pub fn engine() -> Result<&'static Engine> {
    static ENGINE: Once<Engine> = Once::new();
    once(&ENGINE, Engine::find)
}

/// The path of an up-to-date library.
pub fn built(flavor: Flavor) -> Result<&'static PathBuf> {
    static LIBRARIES: [Once<PathBuf>; 2] = [Once::new(), Once::new()];
    once(&LIBRARIES[flavor as usize], || library::build(flavor))
}

/// The path of an up-to-date zip of the addon.
pub fn package() -> Result<&'static PathBuf> {
    static ZIP: Once<PathBuf> = Once::new();
    once(&ZIP, || {
        Flavor::BOTH.into_iter().try_for_each(|flavor| built(flavor).map(drop))?;
        xtask::package::make(&workspace::output("package"))
    })
}

/// Makes `folder` a project as a designer would: empty, with the package unzipped into it, and opened once.
pub fn project_with_package(folder: &Path) -> Result<Project> {
    let project = Project::create(folder)?;
    zip::ZipArchive::new(File::open(package()?)?)?.extract(folder)?;
    // Once only, so that the very first import has to be clean.
    let mut import = project.editor(engine()?);
    log::ensure_clean(&process::capture(import.arg("--import"), Duration::from_secs(600))?)?;
    Ok(project)
}

/// A project with `harness`, `cases` and `releases`, from `tests`, at its root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The addon alone.
    Bare,
    /// The same, with Jolt in place of Godot Physics.
    Jolt,
    /// A copy of the game.
    Game,
}

impl Stage {
    pub fn project(self) -> Result<&'static Project> {
        static PROJECTS: [Once<Project>; 3] = [const { Once::new() }; 3];
        once(&PROJECTS[self as usize], || {
            let name = format!("{self:?}").to_lowercase();
            self.staged_as(&name, |folder, it| files::write(&folder.join("override.cfg"), it))
        })
    }

    /// Its export, when the cases are to run on another platform.
    pub fn exported(self) -> Result<Option<&'static Exported>> {
        static EXPORTS: [Once<Exported>; 3] = [const { Once::new() }; 3];
        let make = |platform| once(&EXPORTS[self as usize], || Exported::make(self, platform));
        exported::platform()?.map(make).transpose()
    }

    /// `configure` is given the folder, and the project settings that the stage needs.
    pub(crate) fn staged_as(
        self,
        name: &str,
        configure: impl FnOnce(&Path, &str) -> Result<()>,
    ) -> Result<Project> {
        built(Flavor::Editor)?;
        let game = workspace::game();
        let (source, left_out): (_, &[&str]) = match self {
            Self::Bare | Self::Jolt => (None, &["game"]),
            Self::Game => (Some(game.as_path()), &[]),
        };
        let own = ["harness", "cases", "releases", "override.cfg"];
        Project::stage(engine()?, name, source, &own, |folder| {
            let tests = Path::new(env!("CARGO_MANIFEST_DIR"));
            files::mirror(&tests.join("harness"), &folder.join("harness"), &[])?;
            files::mirror(&tests.join("cases"), &folder.join("cases"), left_out)?;
            files::mirror(&tests.join("releases"), &folder.join("releases"), &[])?;
            let physics = if self == Self::Jolt { JOLT } else { "" };
            configure(folder, &[OVERRIDES, physics].concat())
        })
    }
}
