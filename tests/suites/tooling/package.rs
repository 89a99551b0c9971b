//! `cargo xtask package`.

use std::collections::HashSet;
use std::fs::{self, File};

use anyhow::Result;
use riposte_tests::engine;
use xtask::library::{Flavor, Platform};
use xtask::package::{HUD, README, RELEASE_LIMIT};
use xtask::project::{ADDON, Project};
use xtask::{files, lint};

use crate::{assert_addon_works, assert_has};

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
