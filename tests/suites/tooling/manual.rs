//! The manual's own code, run against the unzipped package.

use std::fs;

use anyhow::Result;
use riposte_tests::{engine, project_with_package};

use crate::assert_has;

#[test]
fn the_tutorials_work_as_written() -> Result<()> {
    let tests = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = tempfile::tempdir()?;
    let project = project_with_package(folder.path())?;
    for name in ["first_fight_2d.md", "first_fight_3d.md", "own_controller.md"] {
        let page = fs::read_to_string(tests.join("../docs").join(name))?.replace('\r', "");
        let script = page.split("```gdscript\n").nth(1).and_then(|rest| rest.split("```").next());
        let lines = script.map_or(0, |script| script.lines().count());
        assert!(!name.starts_with("first") || (1..=20).contains(&lines), "{name}: {lines} lines");
        fs::write(folder.path().join("page.md"), page)?;
        let log = project.run_script(engine()?, &tests.join("harness/tutorial.gd"))?;
        assert_has(&log, "the tutorial works");
    }
    Ok(())
}

#[test]
fn the_tutorials_of_every_release_still_work() -> Result<()> {
    let tests = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = tempfile::tempdir()?;
    let project = project_with_package(folder.path())?;
    for release in fs::read_dir(tests.join("releases"))? {
        let release = release?.path();
        for name in ["first_fight_2d.tscn", "first_fight_3d.tscn"] {
            fs::copy(release.join(name), folder.path().join("tutorial.tscn"))?;
            let log = project.run_script(engine()?, &tests.join("harness/tutorial.gd"))?;
            assert_has(&log, "the tutorial works");
        }
    }
    Ok(())
}
