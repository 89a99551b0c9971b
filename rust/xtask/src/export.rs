//! Exporting a project for Linux.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::engine::official::Release;
use crate::engine::{Engine, cache, log};
use crate::library::{self, Flavor, Platform};
use crate::project::Project;
use crate::{files, package, process, progress, workspace};

pub const PRESETS: &str = "export_presets.cfg";
const TEMPLATE: &str = "linux_release.x86_64";
const TEMPLATE_OPTION: &str = "custom_template/release=";

/// Exports the game into `folder`, which is emptied first. Returns the program's path.
pub fn game(engine: &Engine, folder: &Path) -> Result<PathBuf> {
    library::build_both()?;
    let needed = workspace::addon().join(Platform::Linux.library(Flavor::Release));
    ensure!(
        needed.is_file(),
        "a Linux export needs {}, which only Linux can build",
        needed.display()
    );
    // A copy, because the template's path is this machine's own and goes into the preset.
    let _lock = files::lock(&workspace::output("stage").join("exporting.lock"))?;
    let copy = Project::stage(engine, "export", Some(&workspace::game()), &[PRESETS], |_| Ok(()))?;
    files::empty_folder(folder)?;
    let program = folder.join("riposte.x86_64");
    project(engine, &copy, &program)?;
    for (name, text) in package::legal_files()? {
        files::write(&folder.join(name), text)?;
    }
    files::write(&folder.join("GODOT_NOTICES.txt"), godot_notices(engine)?)?;
    Ok(program)
}

/// Gives a project the game's Linux preset, and exports it as `program`.
pub fn project(engine: &Engine, project: &Project, program: &Path) -> Result<()> {
    with_presets(engine, project, &files::read_text(&workspace::game().join(PRESETS))?, program)
}

/// The same with other presets, of which one is named Linux.
pub fn with_presets(
    engine: &Engine,
    project: &Project,
    presets: &str,
    program: &Path,
) -> Result<()> {
    let option = format!("{TEMPLATE_OPTION}{}", serde_json::to_string(&template(engine)?)?);
    let lines =
        presets.lines().map(|line| if line.starts_with(TEMPLATE_OPTION) { &option } else { line });
    files::write(&project.folder().join(PRESETS), lines.collect::<Vec<_>>().join("\n"))?;

    let mut command = project.editor(engine);
    command.args(["--export-release", "Linux"]).arg(program);
    let export = || process::capture(&mut command, Duration::from_secs(900));
    let run = progress::step("Exporting", &program.to_string_lossy(), export)?;
    log::ensure_clean(&run)?;
    ensure!(program.is_file(), "{}the export made no program", run.log);
    Ok(())
}

/// `GODOT_TEMPLATE`, Debian's beside its engine, one that the editor installed, or a download.
fn template(engine: &Engine) -> Result<PathBuf> {
    if let Some(named) = workspace::setting("GODOT_TEMPLATE") {
        ensure!(
            Path::new(&named).is_file(),
            "GODOT_TEMPLATE is set to {}, which is no file",
            named.display()
        );
        return Ok(std::path::absolute(named)?);
    }
    if let Some(template) = engine.debian_template() {
        let advice = "which runs on this machine only. For other people, set GODOT_TEMPLATE to the official one";
        progress::say("Using", format_args!("Debian's export template, {advice}"));
        return Ok(template);
    }
    let editor = if cfg!(any(windows, target_os = "macos")) { "Godot" } else { "godot" };
    let installed = format!("{editor}/export_templates/{}.stable/{TEMPLATE}", engine.version());
    match dirs::data_dir().map(|data| data.join(installed)).filter(|template| template.is_file()) {
        Some(template) => Ok(template),
        None => Release::published(engine.version()).install_template(TEMPLATE, &cache::folder()?),
    }
}

/// The engine's licence and those of its parts, which an exported game has to carry.
fn godot_notices(engine: &Engine) -> Result<String> {
    let folder = tempfile::tempdir()?;
    Project::create(folder.path())?.run_script(engine, &workspace::script("godot_notices.gd"))
}
