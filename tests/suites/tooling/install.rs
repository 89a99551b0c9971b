//! `cargo xtask install`.

use anyhow::Result;
use riposte_tests::engine;
use xtask::files;
use xtask::library::{Flavor, Platform};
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
    assert_eq!(
        files::read_text(&extensions)?,
        "res://other.gdextension\nres://addons/riposte/riposte.gdextension\n"
    );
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
