//! The `riposte` command.

#![forbid(unsafe_code)]

mod check;
mod files;
mod replay;
mod report;
mod simulate;
mod tables;
mod upgrade;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use riposte_core::DataError;

/// Check, simulate, import and export Riposte's combat data, and replay fights.
#[derive(Parser)]
#[command(name = "riposte", version)]
#[command(after_help = "Exit status: 0 if all is well, 1 for faulty data, 2 if it could not run.")]
enum Command {
    /// Report faults in RON data, and prove that each combo can be pressed and paid for
    Check(check::Arguments),
    /// Play each combo and fight each enemy with a player of imperfect timing
    Simulate(simulate::Arguments),
    /// Fight a recorded fight again, and check that it goes as it was recorded
    Replay(replay::Arguments),
    /// Print a spreadsheet's table of combos as a RON catalog
    Import(tables::Import),
    /// Print a catalog as CSV
    Export(tables::Export),
    /// Rewrite data files of format 1 in format 2, with their meaning and their comments
    Upgrade(upgrade::Arguments),
}

/// Says whether the data was sound.
fn run(command: Command) -> Result<bool> {
    match command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Simulate(arguments) => simulate::run(arguments).map(|()| true),
        Command::Replay(arguments) => replay::run(&arguments),
        Command::Upgrade(arguments) => upgrade::run(&arguments).map(|()| true),
        Command::Import(arguments) => tables::import(&arguments),
        Command::Export(arguments) => tables::export(&arguments).map(|()| true),
    }
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(sound) => ExitCode::from(u8::from(!sound)),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(if error.is::<DataError>() { 1 } else { 2 })
        }
    }
}
