//! `riposte upgrade`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use riposte_core::data::FORMAT;
use riposte_document::Document;

use crate::files;

#[derive(clap::Args)]
pub struct Arguments {
    /// The RON files to rewrite
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

pub fn run(Arguments { paths }: &Arguments) -> Result<()> {
    for path in paths {
        let name = files::name(path);
        // A faulty file has no meaning to keep.
        files::load(Some(path))?;
        let (encoding, text) =
            files::existing(path)?.with_context(|| format!("{name} is no file"))?;
        let document = Document::new(text);
        let upgraded = document.upgraded().with_context(|| files::left_alone(path))?;
        if document.is_outdated() {
            files::write(path, &encoding.encode(upgraded.text()))?;
        }
        let outcome = if document.is_outdated() { "now has" } else { "already had" };
        _ = writeln!(io::stderr(), "{name} {outcome} format {FORMAT}");
    }
    Ok(())
}
