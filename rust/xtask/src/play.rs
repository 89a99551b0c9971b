//! Starting the game, for a person or for the bot.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;

use crate::engine::{self, Engine, log};
use crate::project::Project;
use crate::{files, process, workspace};

const BOT_SCENE: &str = "village";
/// The bot gives up by itself long before this. The limit is for a hung engine.
const BOT_LIMIT: Duration = Duration::from_secs(20 * 60);

#[derive(Args)]
pub struct Options {
    /// Let the bot play, with no window. It exits with 0 if it wins
    #[arg(long)]
    bot: bool,
    /// Go straight to this scene of godot_project/scenes [the bot's default: village]
    #[arg(long, value_name = "NAME")]
    scene: Option<String>,
    /// Seed the fight's random numbers
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// With `off`, the bot presses nothing
    #[arg(long, requires = "bot", value_parser = ["on", "off"])]
    bot_input: Option<String>,
    /// How well the bot plays
    #[arg(long, requires = "bot", value_parser = ["reads", "ignores", "wrong", "masher", "imprecise", "beginner"])]
    bot_policy: Option<String>,
}

impl Options {
    /// The arguments for the game itself.
    fn arguments(&self, bot: bool) -> Vec<String> {
        let valued = [
            ("--scene", self.scene.clone().or_else(|| bot.then(|| BOT_SCENE.to_owned()))),
            ("--seed", self.seed.map(|seed| seed.to_string())),
            ("--bot-input", self.bot_input.clone()),
            ("--bot-policy", self.bot_policy.clone()),
        ];
        let valued = valued.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
        bot.then(|| "--bot".to_owned()).into_iter().chain(valued.flatten()).collect()
    }
}

pub fn run(options: &Options) -> Result<ExitCode> {
    if let Some(scene) = &options.scene {
        let scenes = scenes()?;
        ensure!(
            scenes.contains(scene),
            "there is no scene `{scene}`. There are: {}",
            scenes.join(", ")
        );
    }
    let engine = Engine::find()?;
    let game = Project::game(&engine)?;
    if !options.bot {
        if engine::has_display() {
            process::run(game.command(&engine).arg("--").args(options.arguments(false)))?;
            return Ok(ExitCode::SUCCESS);
        }
        eprintln!("There is no display, so the bot plays instead.");
    }

    let home = tempfile::tempdir()?;
    let mut command = game.headless(&engine, home.path());
    command.arg("--").args(options.arguments(true));
    let run = process::follow(&mut command, BOT_LIMIT, process::echo)?;
    let problems = log::problems(run.log.lines()).len();
    ensure!(problems == 0, "the engine reported {problems} errors or warnings, shown above");
    ensure!(outcome(&run.log).is_some(), "the bot ended with no result ({})", run.status);
    Ok(if run.status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The outcome on the bot's closing line, such as `won`.
pub fn outcome(log: &str) -> Option<&str> {
    let closing = log.lines().rfind(|line| line.starts_with("scene="))?;
    closing.split(' ').find_map(|field| field.strip_prefix("outcome="))
}

fn scenes() -> Result<Vec<String>> {
    let found = files::list(&workspace::game().join("scenes"))?.into_iter().filter_map(|file| {
        let (folder, name) = (file.parent()?.to_str()?, file.file_name()?.to_str()?);
        (name == format!("{folder}.tscn")).then(|| folder.to_owned())
    });
    Ok(found.collect())
}
