//! Exporting the game, and other projects with the game's presets.

mod portable;
pub mod template;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::engine::{Engine, debian, log};
use crate::library::{self, Flavor, inspect, toolchain};
use crate::platform::Platform;
use crate::project::Project;
use crate::{files, package, process, progress, workspace};

pub const PRESETS: &str = "export_presets.cfg";
const TEMPLATE_OPTION: &str = "custom_template/release=";

/// Where the game for a platform goes.
pub fn folder(platform: Platform) -> PathBuf {
    match platform {
        Platform::Linux => workspace::output("export"),
        other => workspace::output(&format!("export_{other}")),
    }
}

/// The name of the platform's preset, and of the file that starts the game.
pub fn names(platform: Platform) -> (&'static str, &'static str) {
    match platform {
        Platform::Linux => ("Linux", "riposte.x86_64"),
        Platform::LinuxArm => ("Linux", "riposte.arm64"),
        Platform::Windows => ("Windows", "riposte.exe"),
        Platform::MacOs => ("macOS", "riposte.zip"),
        Platform::Web => ("Web", "index.html"),
    }
}

/// Exports the game into the platform's [`folder`], which is emptied first. Returns the program's path.
pub fn game(engine: &Engine, platform: Platform) -> Result<PathBuf> {
    let template = template::find(engine, platform)?;
    library::build(Flavor::Editor)?;
    build_library(platform, is_debians(engine, &template))?;
    built_game(engine, platform, &template)
}

/// The same with the libraries as they are.
pub fn built_game(engine: &Engine, platform: Platform, template: &Path) -> Result<PathBuf> {
    // A copy, because the template's path is this machine's own and goes into the preset.
    let _lock = files::lock(&workspace::output("stage").join("exporting.lock"))?;
    let copy = Project::stage(engine, "export", Some(&workspace::game()), &[PRESETS], |_| Ok(()))?;
    let folder = folder(platform);
    files::empty_folder(&folder)?;
    let program = folder.join(names(platform).1);
    with_template(engine, &copy, &presets()?, (platform, template), &program)?;
    if is_debians(engine, template) {
        portable::bundle(template, &program)?;
    }
    for (name, text) in package::legal_files()? {
        files::write(&folder.join(name), text)?;
    }
    files::write(&folder.join("GODOT_NOTICES.txt"), godot_notices(engine)?)?;
    Ok(program)
}

fn is_debians(engine: &Engine, template: &Path) -> bool {
    engine.debian_template(debian::RELEASE_TEMPLATE).is_some_and(|it| it == template)
}

/// A game that brings its own libc can take this machine's library. So can one made without Zig.
fn build_library(platform: Platform, brings_libc: bool) -> Result<()> {
    let is_linux_here = platform == Platform::Linux && Platform::host()? == platform;
    match toolchain::missing_linker(platform) {
        _ if is_linux_here && brings_libc => library::build(Flavor::Release).map(drop),
        Some(zig) if is_linux_here => {
            let [major, minor] =
                inspect::glibc_of(&files::read(&library::build(Flavor::Release)?)?)?;
            if [major, minor] > inspect::GLIBC {
                let advice = format!("For older systems, install {zig}");
                progress::say(
                    "Note",
                    format_args!("the game needs glibc {major}.{minor}. {advice}"),
                );
            }
            Ok(())
        }
        _ => library::build_for(&[platform], &[Flavor::Release]),
    }
}

/// The game's.
pub fn presets() -> Result<String> {
    files::read_text(&workspace::game().join(PRESETS))
}

/// Gives a project the game's presets, and exports it for this machine as `program`.
pub fn project(engine: &Engine, project: &Project, program: &Path) -> Result<()> {
    with_presets(engine, project, &presets()?, program)
}

/// The same with other presets, of which one is named Linux.
pub fn with_presets(
    engine: &Engine,
    project: &Project,
    presets: &str,
    program: &Path,
) -> Result<()> {
    let template = template::find(engine, Platform::Linux)?;
    with_template(engine, project, presets, (Platform::Linux, &template), program)
}

/// The same for any platform.
pub fn with_template(
    engine: &Engine,
    project: &Project,
    presets: &str,
    (platform, template): (Platform, &Path),
    program: &Path,
) -> Result<()> {
    let option = format!("{TEMPLATE_OPTION}{}", serde_json::to_string(template)?);
    let lines =
        presets.lines().map(|line| if line.starts_with(TEMPLATE_OPTION) { &option } else { line });
    files::write(&project.folder().join(PRESETS), lines.collect::<Vec<_>>().join("\n"))?;

    let mut command = project.editor(engine);
    command.args(["--export-release", names(platform).0]).arg(program);
    let export = || process::capture(&mut command, Duration::from_secs(900));
    let run = progress::step("Exporting", &program.to_string_lossy(), export)?;
    log::ensure_clean(&run)?;
    ensure!(program.is_file(), "{}the export made no program", run.log);
    Ok(())
}

/// The engine's licence and those of its parts, which an exported game has to carry.
fn godot_notices(engine: &Engine) -> Result<String> {
    let folder = tempfile::tempdir()?;
    Project::create(folder.path())?.run_script(engine, &workspace::script("godot_notices.gd"))
}
