//! Licence notices for the crates that are linked into the libraries.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};

use crate::platform::Platform;
use crate::{files, process, workspace};

const LICENCE_FILES: [&str; 5] = ["license", "licence", "copying", "copyright", "notice"];

const HEADING: &str = "\
Third-party notices

Riposte's libraries contain the Rust standard library (MIT OR Apache-2.0,
https://github.com/rust-lang/rust) and the unmodified crates below. Ship this file
with your game.

The godot-rust crates are under the Mozilla Public License 2.0, which is at
https://mozilla.org/MPL/2.0/. It covers their own source, which you can get from the
address beside each, and not Riposte or your game.

";

/// The text of the notices file, from cargo's dependency graph.
pub fn text() -> Result<String> {
    let linked = linked()?;
    let mut text = HEADING.to_owned();
    // Many crates share a text, word for word.
    let mut licences: Vec<(String, Vec<String>)> = Vec::new();
    for package in workspace::packages(&targets())? {
        let field = |key: &str| {
            package[key].as_str().with_context(|| format!("{} has no {key}", package["id"]))
        };
        let name = format!("{} v{}", field("name")?, field("version")?);
        if package["source"].is_null() || !linked.contains(&name) {
            continue;
        }
        writeln!(
            text,
            "{name}: {}, {}",
            field("license")?,
            field("repository").or(field("homepage"))?
        )?;
        for licence in licence_texts(Path::new(field("manifest_path")?))? {
            match licences
                .iter_mut()
                .find(|(known, _)| known.split_whitespace().eq(licence.split_whitespace()))
            {
                Some((_, users)) => users.push(name.clone()),
                None => licences.push((licence, vec![name.clone()])),
            }
        }
    }
    for (licence, users) in licences {
        write!(text, "\n{}\n{}\n\n{}\n", "=".repeat(80), users.join(", "), licence.trim_end())?;
    }
    Ok(text)
}

/// Those of the package, and the one that a Windows machine builds for itself.
fn targets() -> Vec<&'static str> {
    [&Platform::ALL.map(Platform::targets).concat()[..], &["x86_64-pc-windows-msvc"]].concat()
}

/// Each as `name v1.2.3`. Macros and build scripts leave no code of their own in a library.
fn linked() -> Result<BTreeSet<String>> {
    let mut tree = workspace::cargo();
    tree.args([
        "tree",
        "--package",
        "riposte-godot",
        "--edges",
        "normal,no-proc-macro",
        "--prefix",
        "none",
    ]);
    tree.args(["--color", "never"]).args(targets().iter().flat_map(|target| ["--target", target]));
    let tree = process::read(&mut tree)?;
    Ok(tree.lines().map(|line| line.split(" (").next().unwrap_or(line).to_owned()).collect())
}

fn licence_texts(manifest: &Path) -> Result<Vec<String>> {
    let folder = manifest.parent().context("a manifest has no folder")?;
    let is_licence = |file: &Path| {
        let name = files::slashed(file).to_lowercase();
        LICENCE_FILES.iter().any(|start| name.starts_with(start))
    };
    let found = files::list(folder)?.into_iter().filter(|file| is_licence(file));
    found.map(|file| files::read_text(&folder.join(file))).collect()
}
