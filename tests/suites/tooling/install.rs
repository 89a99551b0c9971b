//! `cargo xtask install`.

use anyhow::Result;
use riposte_tests::engine;
use xtask::files;
use xtask::library::Flavor;
use xtask::package::HUD;
use xtask::platform::Platform;
use xtask::project::{ADDON, Project};

use crate::{assert_addon_works, assert_has, fails, succeeds, xtask};

#[test]
fn works_in_an_empty_project_with_nothing_to_enable() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let project = Project::create(&scratch.path().join("épée game"))?;
    let settings = files::read(&project.folder().join("project.godot"))?;
    succeeds(xtask(&Flavor::BOTH)?.current_dir(scratch.path()).args(["install", "épée game"]))?;

    assert_eq!(files::read(&project.folder().join("project.godot"))?, settings);
    for flavor in Flavor::BOTH {
        assert!(project.folder().join(ADDON).join(Platform::host()?.library(flavor)).is_file());
    }
    assert_addon_works(&project)?;
    let problems = project.reimport(engine()?)?;
    assert!(problems.is_empty(), "{problems:#?}");
    Ok(())
}

#[test]
fn an_update_replaces_the_library_and_keeps_what_is_not_ours() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let project = Project::create(scratch.path())?;
    let library = project.folder().join(ADDON).join(Platform::host()?.library(Flavor::Editor));
    let own = project.folder().join(ADDON).join("my_combos.ron");
    let extensions = project.folder().join(".godot/extension_list.cfg");
    files::write(&library, "old")?;
    let retired = project.folder().join(ADDON).join("battle_data_loader.gd");
    files::write(&retired, "")?;
    files::write(&own, "()")?;
    files::write(&extensions, "res://other.gdextension")?;
    let held = std::fs::File::open(&library)?;

    for _ in 0..2 {
        succeeds(xtask(&Flavor::BOTH)?.arg("install").arg(scratch.path().join("project.godot")))?;
    }
    assert_eq!(
        std::io::read_to_string(held)?,
        "old",
        "an open editor keeps the library that it loaded"
    );
    assert!(files::read(&library)? == files::read(riposte_tests::built(Flavor::Editor)?)?);
    assert_eq!(files::read_text(&own)?, "()");
    assert!(!retired.exists());
    assert_eq!(
        files::read_text(&extensions)?,
        "res://other.gdextension\nres://addons/riposte/riposte.gdextension\n"
    );
    Ok(())
}

#[test]
fn gives_the_files_of_the_zip_and_keeps_the_projects_readme_and_licence() -> Result<()> {
    let (installed, unzipped) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let own = ["README.md", "LICENSE", "LICENSE.txt", "LICENSE.md"];
    for folder in [&installed, &unzipped] {
        Project::create(folder.path())?;
        own.iter().try_for_each(|name| files::write(&folder.path().join(name), "mine"))?;
    }
    succeeds(xtask(&Flavor::BOTH)?.arg("install").arg(installed.path()))?;
    zip::ZipArchive::new(std::fs::File::open(riposte_tests::package()?)?)?.extract(&unzipped)?;

    let listed = files::list(installed.path())?;
    assert_eq!(listed, files::list(unzipped.path())?);
    assert!(installed.path().join(HUD).join("fight_hud.tscn").is_file());
    for file in listed {
        let [ours, theirs] = [&installed, &unzipped].map(|it| files::read(&it.path().join(&file)));
        assert!(ours? == theirs?, "{} differs", file.display());
    }
    for name in own {
        assert_eq!(files::read_text(&installed.path().join(name))?, "mine");
    }
    Ok(())
}

#[test]
fn an_update_keeps_a_hud_that_was_changed_or_moved() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    Project::create(scratch.path())?;
    let install = || succeeds(xtask(&Flavor::BOTH)?.arg("install").arg(scratch.path()));
    let (hud, moved) = (scratch.path().join(HUD), scratch.path().join("ui"));
    install()?;
    files::write(&hud.join("theme.tres"), "mine")?;
    assert_has(&install()?, "the project's HUD");
    assert_eq!(files::read_text(&hud.join("theme.tres"))?, "mine");

    std::fs::rename(&hud, &moved)?;
    install()?;
    assert!(!hud.exists(), "a second copy has the same classes and UIDs");

    std::fs::remove_dir_all(moved)?;
    install()?;
    assert_has(&files::read_text(&hud.join("theme.tres"))?, "Theme");
    Ok(())
}

#[test]
fn refuses_a_folder_that_is_no_project() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    assert_has(&fails(xtask(&[])?.arg("install").arg(scratch.path()))?, "it has no project.godot");
    assert_has(
        &fails(xtask(&[])?.arg("install").arg(scratch.path().join("nowhere")))?,
        "cannot find",
    );
    assert_eq!(std::fs::read_dir(scratch.path())?.count(), 0);
    Ok(())
}
