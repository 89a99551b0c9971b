//! `cargo xtask play`.

use anyhow::Result;
use xtask::library::Flavor;

use crate::{assert_has, fails, succeeds, xtask};

fn closing_line(log: &str) -> &str {
    log.lines().last().unwrap_or_default()
}

/// Where there can be no display, the same fight shows that the bot takes over.
#[test]
fn wins_the_village_with_combos() -> Result<()> {
    let mut play = xtask(&[Flavor::Editor])?;
    play.arg("play").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let log = succeeds(play.args((!cfg!(target_os = "linux")).then_some("--bot")))?;
    assert_eq!(log.contains("There is no display"), cfg!(target_os = "linux"), "{log}");
    assert_has(closing_line(&log), "scene=village outcome=won seconds=");
    let combos = closing_line(&log)
        .split(' ')
        .find_map(|field| field.strip_prefix("combos=")?.parse::<u32>().ok());
    assert!(combos > Some(0), "{log}");
    Ok(())
}

#[test]
fn loses_with_its_input_off() -> Result<()> {
    let log = fails(xtask(&[Flavor::Editor])?.args([
        "play",
        "--bot",
        "--bot-input",
        "off",
        "--seed",
        "7",
    ]))?;
    assert_has(closing_line(&log), "scene=village outcome=lost");
    Ok(())
}

#[test]
#[ignore = "slow: minutes with a few hundred fighters"]
fn wins_the_battlefield() -> Result<()> {
    let log =
        succeeds(xtask(&[Flavor::Editor])?.args(["play", "--bot", "--scene", "battlefield"]))?;
    assert_has(closing_line(&log), "scene=battlefield outcome=won");
    Ok(())
}

#[test]
fn an_unknown_scene_lists_the_real_ones() -> Result<()> {
    let log = fails(xtask(&[])?.args(["play", "--bot", "--scene", "vilage"]))?;
    assert_has(&log, "there is no scene `vilage`");
    assert_has(&log, "village");
    Ok(())
}
