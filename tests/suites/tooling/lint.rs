//! The part of `cargo xtask lint` that is our own.

use anyhow::Result;
use riposte_tests::{built, engine};
use xtask::library::Flavor;
use xtask::project::Project;
use xtask::{files, lint};

use crate::assert_has;

#[test]
fn an_untyped_declaration_is_an_error_even_in_an_addon() -> Result<()> {
    built(Flavor::Editor)?;
    let scratch = tempfile::tempdir()?;
    Project::create(scratch.path())?;
    let script = scratch.path().join("addons/other/counter.gd");

    files::write(&script, "extends Node\nvar count := 0\n")?;
    assert!(lint::check_project(engine()?, "untyped", scratch.path())? > 0);

    files::write(&script, "extends Node\nvar count = 0\n")?;
    let why = lint::check_project(engine()?, "untyped", scratch.path()).unwrap_err().to_string();
    assert_has(&why, "has no static type");
    assert_has(&why, "counter.gd:2");
    Ok(())
}
