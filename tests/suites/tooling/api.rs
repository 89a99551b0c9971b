//! The public API is the one in `docs/api.txt`.

use anyhow::Result;
use riposte_tests::engine;
use xtask::{api, files};

#[test]
fn matches_the_committed_listing() -> Result<()> {
    let differences =
        api::differences(&files::read_text(&api::committed())?, &api::listing(engine()?)?);
    assert!(
        differences.is_empty(),
        "{}\nIf this is meant, run `cargo xtask api`.",
        differences.join("\n")
    );
    Ok(())
}
