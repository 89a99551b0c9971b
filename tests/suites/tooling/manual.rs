//! The manual's own code, run against the unzipped package.

use std::fs;

use anyhow::Result;
use riposte_tests::{engine, project_with_package};

use crate::assert_has;

pub fn page(name: &str) -> Result<String> {
    let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    Ok(fs::read_to_string(docs.join(name))?.replace('\r', ""))
}

/// The page's first block of code in a language.
pub fn code_in<'a>(page: &'a str, language: &str) -> &'a str {
    let rest = page.split(&format!("```{language}\n")).nth(1).unwrap_or_default();
    rest.split("```").next().unwrap_or_default()
}

#[test]
fn your_own_rules_work_as_written_in_40_lines_of_data_and_15_of_script() -> Result<()> {
    let harness = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("harness");
    let (folder, rules) = (tempfile::tempdir()?, page("own_rules.md")?);
    let [data, script] = ["ron", "gdscript"].map(|language| code_in(&rules, language));
    assert!(data.lines().count() <= 40 && script.lines().count() <= 15);
    let project = project_with_package(folder.path())?;
    let write = |name, text: &str| fs::write(folder.path().join(name), text);
    write("rules.md", &rules)?;
    write("combat.ron", data)?;
    write("override.cfg", "[riposte]\ndata/file=\"res://combat.ron\"\n")?;
    for first_fight in ["first_fight_2d.md", "first_fight_3d.md"] {
        write("page.md", &page(first_fight)?)?;
        let log = project.run_script(engine()?, &harness.join("own_rules.gd"))?;
        assert_has(&log, "the tutorial works");
    }
    Ok(())
}

#[test]
fn the_tutorials_work_as_written() -> Result<()> {
    let tests = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = tempfile::tempdir()?;
    let project = project_with_package(folder.path())?;
    for name in ["first_fight_2d.md", "first_fight_3d.md", "own_controller.md"] {
        let page = page(name)?;
        let lines = code_in(&page, "gdscript").lines().count();
        assert!(!name.starts_with("first") || (1..=20).contains(&lines), "{name}: {lines} lines");
        fs::write(folder.path().join("page.md"), page)?;
        let log = project.run_script(engine()?, &tests.join("harness/tutorial.gd"))?;
        assert_has(&log, "the tutorial works");
    }
    Ok(())
}

#[test]
fn the_side_on_tutorial_works_as_written_with_no_script() -> Result<()> {
    let script = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("harness/side_on.gd");
    let (folder, page) = (tempfile::tempdir()?, page("first_fight_side_on.md")?);
    assert_eq!(code_in(&page, "gdscript"), "");
    assert_has(&page, "**Riposte > World > View** to **Side On**");
    let project = project_with_package(folder.path())?;
    let write = |name, text: &str| fs::write(folder.path().join(name), text);
    write("page.md", &page)?;
    write("combat.ron", code_in(&page, "ron"))?;
    write("override.cfg", "[riposte]\nworld/view=1\ndata/file=\"res://combat.ron\"\n")?;
    assert_has(&project.run_script(engine()?, &script)?, "the tutorial works");
    Ok(())
}

#[test]
fn the_scripted_brains_work_as_written() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let project = project_with_package(folder.path())?;
    fs::write(folder.path().join("page.md"), page("levels.md")?)?;
    let script = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("harness/raider.gd");
    assert_has(&project.run_script(engine()?, &script)?, "the tutorial works");
    Ok(())
}

#[test]
fn your_own_character_fights_with_at_most_10_new_lines() -> Result<()> {
    let harness = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("harness");
    let folder = tempfile::tempdir()?;
    let project = project_with_package(folder.path())?;
    for name in ["your_character_2d.md", "your_character_3d.md"] {
        let page = page(name)?;
        let (new, old): (Vec<_>, Vec<_>) =
            code_in(&page, "gdscript").lines().partition(|it| it.contains("# new"));
        assert!((1..=10).contains(&new.len()), "{name}: {} new lines", new.len());
        assert!(!old.concat().to_lowercase().contains("fighter"), "{name}: a line is unmarked");
        let is_side_on = page.contains("**Riposte > World > View** to **Side On**");
        let settings = format!("[riposte]\nworld/view={}\n", u8::from(is_side_on));
        fs::write(folder.path().join("override.cfg"), settings)?;
        fs::write(folder.path().join("page.md"), page)?;
        let log = project.run_script(engine()?, &harness.join("your_character.gd"))?;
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
