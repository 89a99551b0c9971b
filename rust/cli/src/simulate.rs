use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};
use riposte_core::Rules;
use riposte_workbench::{Options, Simulation, compare_policies, to_json};

use crate::{files, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// A RON file, or - for standard input [default: the built-in data]
    path: Option<PathBuf>,
    /// The standard deviation of the player's presses, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = Options::default().timing_error * 1000.0)]
    timing_error: f64,
    /// Attempts at each combo with each weapon
    #[arg(long, value_name = "N", default_value_t = Options::default().trials)]
    trials: u32,
    /// Fights against each enemy with each weapon; 0 leaves them out
    #[arg(long, value_name = "N", default_value_t = Options::default().fights)]
    fights: u32,
    /// The player's level [default: the top]
    #[arg(long)]
    level: Option<u8>,
    /// Play only this style
    #[arg(long, value_name = "ID")]
    style: Option<String>,
    /// Fight as in a game that is seen from the side
    #[arg(long)]
    side_on: bool,
    /// Compare ways to pick rolled reactions, for each build, instead of playing combos
    #[arg(long, conflicts_with_all = ["timing_error", "trials", "level", "style", "side_on"])]
    reactions: bool,
    /// The enemies for --reactions [default: those that have an attack with a flag]
    #[arg(long, value_name = "ID", value_delimiter = ',', requires = "reactions")]
    against: Vec<String>,
    /// The same seed gives the same figures
    #[arg(long, default_value_t = Options::default().seed)]
    seed: u64,
    /// How to print the figures
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Write this file instead of printing. Only an earlier report is written over
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Csv,
    Json,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { path, timing_error, trials, fights, level, style, side_on, seed, .. } =
        arguments;
    let format = if arguments.json { Format::Json } else { arguments.format };
    let rules = files::load(path.as_deref())?;
    if let Some(output) = &arguments.output
        && let Some((_, old)) = files::existing(output)?
    {
        let advice = "it is not a report of `riposte simulate`; delete it, or name another file";
        ensure!(report::is_one(&old), "{}: {advice}", files::left_alone(output));
    }
    let text = if arguments.reactions {
        let report = compare_policies(&rules, &arguments.against, fights, seed)?;
        ensure!(!report.rows.is_empty(), "no enemy's attack has a flag: name some with --against");
        match format {
            Format::Table => report::policy_tables(&report),
            Format::Csv => report::policy_csv(&report)?,
            Format::Json => to_json(&report) + "\n",
        }
    } else {
        let timing_error = timing_error / 1000.0;
        play_combos(
            rules,
            Options { timing_error, trials, fights, seed, level, style, side_on },
            format,
        )?
    };
    match &arguments.output {
        Some(output) => files::write(output, text.as_bytes()),
        None => files::print(&text),
    }
}

fn play_combos(rules: Arc<Rules>, options: Options, format: Format) -> Result<String> {
    const STEPS: f64 = 1000.0;
    let simulation = Simulation::start(rules, options)?;

    // It draws on standard error, and only if that is a terminal.
    let look = ProgressStyle::with_template("Playing {wide_bar} {percent:>3}% {eta:>4}")?;
    let bar = ProgressBar::new(STEPS as u64).with_style(look);
    while !simulation.is_finished() {
        bar.set_position((simulation.progress() * STEPS) as u64);
        std::thread::sleep(Duration::from_millis(20));
    }
    bar.finish_and_clear();

    let report = simulation.finish().context("the simulation was cancelled")?;
    for caveat in &report.caveats {
        eprintln!("note: {caveat}");
    }
    Ok(match format {
        Format::Table => report::tables(&report),
        Format::Csv => report::csv(&report)?,
        Format::Json => to_json(&report) + "\n",
    })
}
