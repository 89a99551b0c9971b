//! `cargo xtask export`, and exports of other people's projects.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use riposte_tests::{built, engine};
use xtask::engine::{keep_files_in, log};
use xtask::library::Flavor;
use xtask::project::{ADDON, Project};
use xtask::{export, files, play, process};

use crate::{LIMIT, assert_has, succeeds, xtask};

const SETTINGS: &str = "config_version=5\n[application]\nrun/main_scene=\"res://main.tscn\"\n";
const SCENE: &str = "[gd_scene format=3]\n\
    [ext_resource type=\"Script\" path=\"res://main.gd\" id=\"1\"]\n\
    [node name=\"Main\" type=\"Node\"]\nscript = ExtResource(\"1\")\n";
const SCRIPT: &str = r#"extends Node
func _ready():
	print("data: ", FileAccess.get_file_as_string("res://data/mine.ron"))
	print("nodes: ", ClassDB.class_exists(&"ComboBook"))
	print("tools: ", DirAccess.dir_exists_absolute("res://addons/riposte/editor"))
	get_tree().quit()
"#;

/// A fresh clone of a project with both libraries, whose main scene runs `main.gd`.
fn project_of(folder: &Path, own: &[(&str, &str)]) -> Result<Project> {
    for flavor in Flavor::BOTH {
        built(flavor)?;
    }
    for (name, text) in [("project.godot", SETTINGS), ("main.tscn", SCENE)].iter().chain(own) {
        files::write(&folder.join(name), text)?;
    }
    files::overlay(&xtask::workspace::addon(), &folder.join(ADDON))?;
    Project::open(folder)
}

fn run_exported(program: &Path, arguments: &[&str]) -> Result<String> {
    let home = tempfile::tempdir()?;
    let mut command = Command::new(program);
    keep_files_in(&mut command, home.path());
    command
        .current_dir(home.path())
        .args(["--headless", "--fixed-fps", "60", "--"])
        .args(arguments);
    let run = process::capture(&mut command, LIMIT)?;
    log::ensure_clean_export(&run)?;
    Ok(run.log)
}

/// An export packs each scene again, as saving it does. That drops the anchors of an instanced
/// Control that lacks `layout_mode = 1`, and changes inside an instance that is not `editable`.
fn assert_same_scenes(sources: &Project, pack: &Path) -> Result<()> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("harness/list_nodes.gd");
    let written = sources.run_script(engine()?, &script)?;

    // The pack has no library for the editor's engine, which finds one in its working folder.
    let folder = tempfile::tempdir()?;
    project_of(folder.path(), &[])?;
    let mut command = engine()?.command();
    keep_files_in(&mut command, folder.path());
    command.current_dir(folder.path()).args(["--headless", "--main-pack"]).arg(pack);
    let packed = succeeds(command.arg("--script").arg(script))?;

    let packed: HashSet<_> = packed.lines().collect();
    let written: Vec<_> = written.lines().filter(|it| it.starts_with("node:")).collect();
    let lost: Vec<_> = written.iter().filter(|&&line| !packed.contains(line)).collect();
    assert!(written.len() > 1000 && lost.is_empty(), "of {}: {lost:#?}", written.len());
    Ok(())
}

#[test]
fn the_bot_wins_the_village_and_the_wilds_in_the_exported_game_far_from_its_sources() -> Result<()>
{
    succeeds(xtask(&Flavor::BOTH)?.arg("export"))?;
    let (exported, elsewhere) = (xtask::workspace::output("export"), tempfile::tempdir()?);
    let shipped = files::list(&exported)?;
    succeeds(Command::new("cp").arg("-rT").arg(&exported).arg(elsewhere.path()))?;
    let find = |start: &str| -> Vec<_> {
        let is_it = |file: &&PathBuf| file.iter().any(|it| it.to_string_lossy().starts_with(start));
        shipped.iter().filter(is_it).collect()
    };
    assert!(
        matches!(find("libriposte")[..], [it] if it.ends_with("libriposte.linux.release.x86_64.so"))
    );
    let exported_from = xtask::workspace::output("stage").join("export");
    assert_same_scenes(&Project::open(&exported_from)?, &exported.join(find("riposte.pck")[0]))?;
    fs::remove_dir_all(exported_from)?;

    let program = elsewhere.path().join("riposte.x86_64");
    for scene in ["village", "wilds"] {
        let log = run_exported(&program, &["--bot", "--scene", scene])?;
        assert_eq!(play::outcome(&log), Some("won"), "{log}");
    }
    assert_needs_no_cache(&program)
}

/// The loader says which libraries it starts. Those that came along have their notices.
fn assert_needs_no_cache(program: &Path) -> Result<()> {
    let log =
        succeeds(Command::new(program).env("LD_DEBUG", "libs").args(["--headless", "--version"]))?;
    let started: Vec<_> = log.lines().filter_map(|it| it.split("calling init: ").nth(1)).collect();
    let cache = xtask::engine::cache::folder()?;
    assert!(
        !started.is_empty() && !started.iter().any(|it| Path::new(it).starts_with(&cache)),
        "{log}"
    );
    if program.with_file_name("game").is_dir() {
        let notices = files::read_text(&program.with_file_name("DEBIAN_NOTICES.txt"))?;
        assert_has(&notices, "\nlibc6, from glibc=");
        assert_has(&notices, "GNU LESSER GENERAL PUBLIC LICENSE");
    }
    Ok(())
}

#[test]
fn a_designers_own_data_is_exported_with_no_filter_to_set() -> Result<()> {
    let (sources, exported) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let project =
        project_of(sources.path(), &[("main.gd", SCRIPT), ("data/mine.ron", "(épée: 1)")])?;
    let program = exported.path().join("mine.x86_64");
    export::project(engine()?, &project, &program)?;
    sources.close()?;

    let log = run_exported(&program, &[])?;
    assert_has(&log, "nodes: true");
    assert_has(&log, "tools: false");
    assert_has(&log, "data: (épée: 1)");
    Ok(())
}

const DATA_SCENE: &str = r#"[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Node"]
script = ExtResource("1")
[node name="ByUid" type="ComboBook" parent="."]
catalog_path = "uid://bq4yfk1ewm7xs"
[node name="ByPath" type="ComboBook" parent="."]
catalog_path = "res://data/by_path.ron"
"#;
const DATA_SCRIPT: &str = r#"extends Node
func _ready():
	print("preloaded ", preload("res://data/by_path.ron").resource_path)
	for book in get_children():
		print(book.name, " has ", book.get_combo_ids(&"sword")[0])
	for path in ["data/secret.ron", "drafts/deep/boss.ron", "data/old.WIP.ron"]:
		print(path, ": ", FileAccess.file_exists("res://" + path))
	get_tree().quit()
"#;

/// The first export of a fresh clone, with these settings in the preset. Its data has to work, and
/// each of the three spare files has to be `shipped` or not.
fn assert_first_export(settings: &str, shipped: [bool; 3]) -> Result<()> {
    let catalog = |id| {
        format!(
            r#"(combos: [(id: "{id}", name: "A", style: "sword", keys: "L H", finisher: "heavy")])"#
        )
    };
    let spare = ["data/secret.ron", "drafts/deep/boss.ron", "data/old.WIP.ron"];
    let (first, second) = (catalog("first"), catalog("second"));
    let mut own = vec![
        ("main.tscn", DATA_SCENE),
        ("main.gd", DATA_SCRIPT),
        ("data/by_uid.ron", &first),
        ("data/by_uid.ron.uid", "uid://bq4yfk1ewm7xs\n"),
        ("data/by_path.ron", &second),
    ];
    own.extend(spare.map(|name| (name, "()")));
    let (sources, exported) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let project = project_of(sources.path(), &own)?;
    // Of two settings with one name, the later counts.
    let presets = files::read_text(&xtask::workspace::game().join(export::PRESETS))?
        .replace("[preset.0.options]", &format!("{settings}\n[preset.0.options]"));
    let program = exported.path().join("mine.x86_64");
    export::with_presets(engine()?, &project, &presets, &program)?;
    sources.close()?;

    let log = run_exported(&program, &[])?;
    assert_has(&log, "preloaded res://data/by_path.ron");
    assert_has(&log, "ByUid has first");
    assert_has(&log, "ByPath has second");
    for (name, shipped) in spare.iter().zip(shipped) {
        assert_has(&log, &format!("{name}: {shipped}"));
    }
    Ok(())
}

#[test]
fn the_first_export_of_a_fresh_clone_has_its_data_by_uid_and_by_path() -> Result<()> {
    assert_first_export("", [true; 3])
}

#[test]
fn data_that_the_preset_filters_out_is_left_out() -> Result<()> {
    let filter = r#"exclude_filter="res://data/secret.ron, drafts/* ,*.wip.ron,""#;
    assert_first_export(filter, [false; 3])
}

#[test]
fn data_that_is_ticked_to_be_excluded_is_left_out() -> Result<()> {
    let settings = r#"export_filter="exclude"
        export_files=PackedStringArray("res://data/secret.ron")"#;
    assert_first_export(settings, [false, true, true])
}

#[test]
fn data_that_a_servers_preset_removes_is_left_out() -> Result<()> {
    let settings = r#"export_filter="customized"
        customized_files={"res://": "keep", "res://drafts/": "remove", "res://data/secret.ron": "remove"}"#;
    assert_first_export(settings, [false, false, true])
}

#[test]
fn an_export_of_chosen_resources_has_the_data_that_is_not_filtered_out() -> Result<()> {
    let settings = r#"export_filter="resources"
        export_files=PackedStringArray("res://main.tscn", "res://addons/riposte/riposte.gdextension")
        exclude_filter="drafts/*""#;
    assert_first_export(settings, [true, false, true])
}

#[test]
fn the_debug_library_and_the_exported_release_library_fight_the_same_fight() -> Result<()> {
    let script = include_str!("../../harness/fingerprint.gd");
    let pinned = script.split("const PINNED := \"").nth(1).and_then(|it| it.split('"').next());
    let pinned = format!("fingerprint: {}\n", pinned.context("nothing is pinned")?);
    let (sources, exported) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let project = project_of(sources.path(), &[("main.gd", script)])?;
    let program = exported.path().join("fight.x86_64");
    export::project(engine()?, &project, &program)?;

    let in_editor = succeeds(&mut project.headless(engine()?, exported.path()))?;
    assert_has(&in_editor, &pinned);
    assert_has(&run_exported(&program, &[])?, &pinned);
    Ok(())
}
