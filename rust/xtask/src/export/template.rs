//! Finding the export template for a platform.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::engine::official::{Release, TEMPLATES};
use crate::engine::{Engine, cache, debian, source};
use crate::platform::Platform;
use crate::{progress, workspace};

/// `GODOT_TEMPLATE`, Debian's beside its engine, one that the editor installed, or a download.
/// Failing those, Debian's engine gets one for the web from Debian's source.
pub fn find(engine: &Engine, platform: Platform) -> Result<PathBuf> {
    if let Some(named) = workspace::setting("GODOT_TEMPLATE") {
        ensure!(
            Path::new(&named).is_file(),
            "GODOT_TEMPLATE is set to {}, which is no file",
            named.display()
        );
        return Ok(std::path::absolute(named)?);
    }
    match (platform, engine.debian_template(debian::RELEASE_TEMPLATE)) {
        (Platform::Linux, Some(template)) => Ok(template),
        (Platform::Web, Some(_)) => official(engine, platform).or_else(|why| {
            let instead = "a debug template from Debian's source, which is bigger and slower";
            progress::say("Using", format_args!("{instead}: {why:#}"));
            source::template(platform)
        }),
        _ => official(engine, platform),
    }
}

fn official(engine: &Engine, platform: Platform) -> Result<PathBuf> {
    let (_, name) = TEMPLATES.iter().find(|it| it.0 == platform).context("it has no template")?;
    let editor = if cfg!(any(windows, target_os = "macos")) { "Godot" } else { "godot" };
    let installed = format!("{editor}/export_templates/{}.stable/{name}", engine.version());
    match dirs::data_dir().map(|data| data.join(installed)).filter(|template| template.is_file()) {
        Some(template) => Ok(template),
        None => Release::published(engine.version())
            .install_template(name, &cache::folder()?)
            .with_context(|| format!("there is no {name}. Install Godot's export templates, or set GODOT_TEMPLATE to it")),
    }
}
