//! `cargo xtask package`.

use std::collections::HashSet;
use std::fs::{self, File};

use anyhow::Result;
use riposte_tests::engine;
use xtask::library::Flavor;
use xtask::package::{HUD, README, RELEASE_LIMIT};
use xtask::platform::Platform;
use xtask::project::{ADDON, Project};
use xtask::{files, lint};

use crate::{assert_addon_works, assert_has, succeeds};

#[test]
fn holds_the_addon_with_its_notices_and_no_more() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    zip::ZipArchive::new(File::open(riposte_tests::package()?)?)?.extract(scratch.path())?;
    for file in files::list(scratch.path())? {
        let is_ours = [ADDON, HUD, README].iter().any(|place| file.starts_with(place));
        assert!(is_ours, "{}", file.display());
    }
    let roots = fs::read_dir(scratch.path())?.count();
    assert!(roots > 1, "the Asset Library drops a single root folder");
    assert_has(&files::read_text(&scratch.path().join(README))?, "fight_hud.tscn");

    let addon = scratch.path().join(ADDON);
    assert_has(&files::read_text(&addon.join("LICENSE.txt"))?, "MIT License");
    let notices = files::read_text(&addon.join("THIRD_PARTY_NOTICES.txt"))?;
    assert!(
        notices.lines().any(|line| line.starts_with("godot-core v") && line.contains("MPL-2.0"))
    );
    assert_has(&notices, "\nron v");
    assert_has(&notices, "Permission is hereby granted");
    assert!(!notices.contains("\nclap v"), "the tooling's crates are not shipped");

    let manifest = files::read_text(&addon.join("riposte.gdextension"))?;
    for icon in manifest.split('"').filter(|part| part.starts_with("icons/")) {
        assert!(addon.join(icon).is_file(), "{icon}");
    }
    assert!(
        files::read(&addon.join(Platform::host()?.library(Flavor::Release)))?.len()
            <= RELEASE_LIMIT
    );
    if cfg!(target_os = "linux") {
        for flavor in Flavor::BOTH {
            let library = files::read(&addon.join(Platform::host()?.library(flavor)))?;
            assert!(
                !library.windows(9).any(|bytes| bytes == b"\0.symtab\0"),
                "{flavor:?} is not stripped"
            );
        }
    }
    Ok(())
}

#[test]
fn works_in_an_empty_project_with_the_hud_and_without() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let project: Project = riposte_tests::project_with_package(scratch.path())?;
    assert_addon_works(&project)?;
    assert!(lint::load_everything(engine()?, &project)? > 0);
    let script = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("harness/hud_works.gd");
    assert_has(&project.run_script(engine()?, &script)?, "the HUD works");

    fs::remove_dir_all(project.folder().join(HUD))?;
    assert_addon_works(&project)
}

/// A UID that the editor had to make up would differ from project to project.
#[test]
fn each_file_that_takes_a_uid_comes_with_one_of_its_own() -> Result<()> {
    let (unzipped, imported) = (tempfile::tempdir()?, tempfile::tempdir()?);
    zip::ZipArchive::new(File::open(riposte_tests::package()?)?)?.extract(unzipped.path())?;
    riposte_tests::project_with_package(imported.path())?;

    let mut uids = HashSet::new();
    for file in files::list(imported.path())?.iter().filter(|it| files::has_extension(it, "uid")) {
        let uid = files::read_text(&imported.path().join(file))?;
        assert_eq!(files::read_text(&unzipped.path().join(file))?, uid);
        assert!(uids.insert(uid), "{} has another file's UID", file.display());
    }
    assert!(uids.len() > 50);
    Ok(())
}

/// No double-precision engine is at hand, so this one is given the entries with the tags swapped.
#[test]
fn an_engine_of_the_other_precision_is_refused_in_words() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    riposte_tests::built(Flavor::Editor)?;
    let project = Project::create(scratch.path())?;
    project.install_addon()?;
    let manifest = project.folder().join(ADDON).join("riposte.gdextension");
    let swapped = files::read_text(&manifest)?
        .replace(".single =", ".double =")
        .replace("\ndouble =", "\nsingle =");
    files::write(&manifest, swapped)?;
    files::write(&scratch.path().join("quit.gd"), "extends SceneTree\nfunc _init():\n\tquit()\n")?;

    let log = succeeds(project.headless(engine()?, scratch.path()).args(["--script", "quit.gd"]))?;
    assert_has(&log, "Riposte needs a single-precision Godot, and this one is double-precision");
    assert!(!log.contains("godot-rust"), "the library was loaded:\n{log}");
    Ok(())
}

#[test]
#[cfg(unix)]
fn packaging_for_all_names_every_missing_tool_before_it_builds() -> Result<()> {
    // A Rust with no other targets and no rustup, and nothing else on PATH.
    let scratch = tempfile::tempdir()?;
    let write = "printf '#!/bin/sh\\necho %s\\n' \"$PWD\" > rustc && chmod +x rustc";
    succeeds(std::process::Command::new("sh").current_dir(scratch.path()).args(["-c", write]))?;
    let mut package = crate::xtask(&[])?;
    package.env_remove(xtask::library::PREBUILT).env_remove("RUSTC").env("PATH", scratch.path());
    let log = crate::fails(package.args(["package", "--all"]))?;
    for advice in
        ["cargo-zigbuild", "g++-mingw-w64", "emsdk install", "rust-std-aarch64-apple-darwin="]
    {
        assert_has(&log, advice);
    }
    assert!(!log.contains("Building"), "{log}");
    Ok(())
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_library_for_another_processor_or_that_is_not_ours_fails_inspection() -> Result<()> {
    let refusal = |platform, path: &std::path::Path| -> Result<String> {
        let inspected = xtask::library::inspect::library(platform, &files::read(path)?);
        Ok(inspected.map_or_else(|why| why.to_string(), |_| "passed".into()))
    };
    let ours = riposte_tests::built(Flavor::Release)?;
    assert_has(&refusal(Platform::LinuxArm, ours)?, "another processor");
    assert_has(&refusal(Platform::Linux, &std::env::current_exe()?)?, "does not export");
    for platform in [Platform::Windows, Platform::MacOs, Platform::Web] {
        assert_ne!(refusal(platform, ours)?, "passed");
    }
    Ok(())
}
