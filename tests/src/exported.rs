//! The cases in an export for another platform, for `cargo xtask platforms`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use xtask::platform::Platform;
use xtask::platforms::CASES_ON;
use xtask::platforms::runner::Runner;
use xtask::project::Project;
use xtask::serve::Site;
use xtask::{export, files, workspace};

use crate::{Stage, engine};

/// Scenes stay as text, which some cases read.
const SETTINGS: &str = "\n[application]\nrun/main_scene=\"res://harness/exported.tscn\"\n\
    [editor]\nexport/convert_text_resources_to_binary=false\n";

/// Cases that can't run in an export, or on some platforms, by how their names begin.
const LEFT_OUT: &[(&[Platform], &[&str])] = &[
    // They need the editor, or its library's reloading of data.
    (
        &Platform::ALL,
        &[
            "editor::",
            "debug::live_data::",
            "adventure::playing::test_an_edit_of_the_data_comes_into_play",
            "fighter::stats::test_the_projects_data_is_reloaded_in_play",
            "places::swarms::test_a_saved_file_comes_into_play",
            "tactics::together::test_a_saved_file_changes",
        ],
    ),
    // They would take hours, so the bot plays the exported game instead.
    (&Platform::ALL, &["game::"]),
    // In qemu these take longer than all the rest together.
    (&[Platform::LinuxArm], &["scripts::endurance::"]),
    // The templates from source have no Jolt.
    (&[Platform::Windows, Platform::Web], &["jolt::"]),
    // A page can't host, has no threads, and its clock is too coarse to time one small step.
    (
        &[Platform::Web],
        &[
            "online::",
            "scripts::threads::",
            "scripts::careless::test_a_scene_can_be_loaded_and_instantiated_on_threads",
            "debug::overlay::test_step_time_is_real_time",
        ],
    ),
];

/// The platform that the cases are to run on, if not in this machine's editor.
pub fn platform() -> Result<Option<Platform>> {
    let parse =
        |name: String| Platform::from_str(&name, false).map_err(|why| anyhow!("{CASES_ON}: {why}"));
    std::env::var(CASES_ON).ok().map(parse).transpose()
}

pub fn leaves_out(platform: Platform, test: &str) -> bool {
    let here = LEFT_OUT.iter().filter(|(platforms, _)| platforms.contains(&platform));
    here.flat_map(|(_, starts)| *starts).any(|start| test.starts_with(start))
}

pub struct Exported {
    pub runner: Runner,
    program: PathBuf,
    _site: Option<Site>,
}

impl Exported {
    pub fn make(stage: Stage, platform: Platform) -> Result<Self> {
        let (engine, runner) = (engine()?, Runner::of(platform)?);
        let name = format!("{stage:?}_{platform}").to_lowercase();
        let project: Project = stage.staged_as(&name, |folder, settings| {
            // An export has no override.cfg.
            let file = folder.join("project.godot");
            files::write(&file, [&files::read_text(&file)?, SETTINGS, settings].concat())
        })?;
        let folder = workspace::output("exported_cases").join(name);
        files::empty_folder(&folder)?;
        let program = folder.join(export::names(platform).1);
        let template = runner.template(engine)?;
        export::with_template(
            engine,
            &project,
            &presets(platform)?,
            (platform, &template),
            &program,
        )?;
        let site = (platform == Platform::Web).then(|| Site::open(&folder, 0)).transpose()?;
        let program = site.as_ref().map_or(program, |it| it.address().into());
        Ok(Self { runner, program, _site: site })
    }

    pub fn command(&self, home: &Path) -> Command {
        self.runner.game(&self.program, home)
    }
}

/// The game's, with the scripts as text, the cases' plain files, and Godot's own page.
fn presets(platform: Platform) -> Result<String> {
    let changes =
        ["script_export_mode=0", "include_filter=\"*.cfg,*.txt\"", "html/custom_html_shell=\"\""];
    let key = |line: &str| line.split('=').next().map(str::to_owned);
    let mut presets = export::presets()?;
    if platform == Platform::LinuxArm {
        presets = presets.replace("\"x86_64\"", "\"arm64\"");
    }
    let changed = |line| changes.into_iter().find(|it| key(it) == key(line)).unwrap_or(line);
    Ok(presets.lines().map(changed).collect::<Vec<_>>().join("\n"))
}
