//! The tools for scenes, in the real editor. These tests move files, change settings and press
//! Play, so they have a new project to themselves. One editor runs all the scripts, in order.

use std::net::TcpListener;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use riposte_tests::{built, engine};
use xtask::engine::log;
use xtask::library::Flavor;
use xtask::package::HUD;
use xtask::process::{self, Finished};
use xtask::project::Project;
use xtask::{files, workspace};

const SCRIPTS: &str = "adding,classes,places,playing,saving";
const LIMIT: Duration = Duration::from_secs(600);
const SETTINGS: &str = r#"config_version=5
[editor]
run/main_run_args="--headless"
[editor_plugins]
enabled=PackedStringArray("res://addons/tests/plugin.cfg")
"#;
const PLUGIN: &str = r#"[plugin]
name="Tests"
description=""
author=""
version=""
script="runner.gd"
"#;

fn run_editor() -> Result<(Project, Finished)> {
    built(Flavor::Editor)?;
    let tests = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = workspace::output("stage").join("scene_tools");
    let plugin = folder.join("addons/tests");
    files::empty_folder(&folder)?;
    files::overlay(&tests.join("suites/scene_tools/scripts"), &plugin)?;
    files::write(&plugin.join("case.gd"), files::read_text(&tests.join("harness/case.gd"))?)?;
    files::write(&plugin.join("plugin.cfg"), PLUGIN)?;
    files::write(&folder.join("project.godot"), SETTINGS)?;
    files::write(&folder.join("older_than_the_addon.ron"), "()")?;
    let project = Project::open(&folder)?;
    project.install_addon()?;
    files::overlay(&workspace::game().join(HUD), &folder.join(HUD))?;

    let free = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
    let mut editor = project.editor(engine()?);
    editor.args(["--editor", "--debug-server", &format!("tcp://{free}")]);
    let run = process::capture(editor.env("RIPOSTE_SCENE_TESTS", SCRIPTS), LIMIT)?;
    Ok((project, run))
}

fn edited() -> Result<&'static (Project, Finished)> {
    static EDITED: LazyLock<Result<(Project, Finished)>> = LazyLock::new(run_editor);
    EDITED.as_ref().map_err(|why| anyhow!("{why:#}"))
}

/// Judges one script by its part of the log. `declared` is the one error that it may log.
fn passes(script: &str, declared: Option<&str>) -> Result<()> {
    let whole = &edited()?.1.log;
    let part = whole.split("@script ").find(|part| part.starts_with(script));
    let part = part.with_context(|| format!("{whole}{script} never ran"))?;
    let mut problems = log::problems(part.lines());
    problems.retain(|it| declared.is_none_or(|declared| !it.text.contains(declared)));
    let ran = part.contains("@case begin") && part.contains("@finished");
    ensure!(ran && problems.is_empty() && !part.contains("@case failure"), "{part}");
    Ok(())
}

#[test]
fn the_editor_opens_a_new_project_and_quits_without_a_complaint() -> Result<()> {
    let Finished { status, log } = &edited()?.1;
    let parts: Vec<&str> = log.split("@script ").collect();
    let ends = [parts[0], parts[parts.len() - 1]].concat();
    log::ensure_clean(&Finished { status: *status, log: ends })
}

#[test]
fn fighters_are_added_undone_and_drawn() -> Result<()> {
    passes("adding", None)
}

#[test]
fn classes_have_help_icons_drop_downs_and_warnings() -> Result<()> {
    passes("classes", None)
}

#[test]
fn play_gives_a_fight_that_the_debugger_shows_and_saved_data_changes() -> Result<()> {
    passes("playing", Some("Riposte keeps the old data in play"))
}

#[test]
fn scenes_survive_saving_and_their_data_being_moved() -> Result<()> {
    passes("saving", None)
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn an_export_finds_data_that_was_moved_and_has_the_overlay() -> Result<()> {
    built(Flavor::Release)?;
    let (project, exported) = (&edited()?.0, tempfile::tempdir()?);
    project.install_addon()?;
    let program = exported.path().join("game.x86_64");
    xtask::export::project(engine()?, project, &program)?;

    let mut game = std::process::Command::new(program);
    xtask::engine::keep_files_in(&mut game, exported.path());
    let run = process::capture(game.args(["--headless", "--quit-after", "2"]), LIMIT)?;
    log::ensure_clean_export(&run)?;
    ensure!(run.log.contains("Ogre\tidle\t\t321 / 321"), "{}", run.log);
    Ok(())
}

#[test]
fn places_warn_and_show_their_ground() -> Result<()> {
    passes("places", None)
}
