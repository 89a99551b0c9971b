//! `riposte import` and `riposte export`. Each changes only the combos of a file that exists.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use riposte_core::{Encoding, decode_text};
use riposte_document::{Catalog, Document, newline, with_newlines};
use riposte_workbench::{Finding, export_table, import_table, update_table};

use crate::files;

#[derive(clap::Args)]
pub struct Import {
    /// A CSV or TSV file, or - for standard input
    table: PathBuf,
    /// Put the combos in this file instead, keeping all else that it holds
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Remove the file's combos that the table lacks
    #[arg(long, requires = "output")]
    prune: bool,
}

#[derive(clap::Args)]
pub struct Export {
    /// A RON file, or - for standard input [default: the built-in data]
    path: Option<PathBuf>,
    /// Put the combos in this table instead, keeping all else that it holds
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Remove the table's combos that the catalog lacks
    #[arg(long, requires = "output")]
    prune: bool,
}

/// Says whether the table was sound.
pub fn import(Import { table, output, prune }: &Import) -> Result<bool> {
    let import = import_table(&files::name(table), &files::read(table)?);
    import.findings.iter().for_each(|finding| _ = writeln!(io::stderr(), "{finding}"));
    let Some(ron) = &import.ron else { return Ok(false) };
    let Some(output) = output else { return files::print(ron).map(|()| true) };
    let Some((encoding, text)) = files::existing(output)? else {
        return files::write(output, ron.as_bytes()).map(|()| true);
    };
    ensure_parses(output, &text).with_context(|| files::left_alone(output))?;

    let mut document = Document::new(text);
    let (unknown_fields, made_up_ids) = (&import.unknown_fields, &import.made_up_ids);
    let updated = document.update_combos(&Catalog { ron, unknown_fields, made_up_ids });
    let lacking = updated.with_context(|| files::left_alone(output))?;
    for id in lacking.iter().filter(|_| *prune) {
        document.remove("combos", id).with_context(|| files::left_alone(output))?;
    }
    files::write(output, &encoding.encode(document.text()))?;
    tell_of_lacking(output, &files::name(table), &lacking, *prune);
    Ok(true)
}

/// Other faults are no bar, since the table may be what mends them.
fn ensure_parses(path: &Path, text: &str) -> Result<()> {
    let name = path.display().to_string();
    let faults = riposte_adventure::inspect(&name, &decode_text(&name, text.as_bytes())?).err();
    match faults.into_iter().flatten().find(|(kind, _)| *kind == "syntax") {
        Some((_, fault)) => Err(fault.into()),
        None => Ok(()),
    }
}

pub fn export(Export { path, output, prune }: &Export) -> Result<()> {
    let rules = files::load(path.as_deref())?;
    let Some(output) = output else { return files::print(&export_table(&rules)) };
    let Some((encoding, old)) = files::existing(output)? else {
        return files::write(output, export_table(&rules).as_bytes());
    };
    let updated = update_table(&output.display().to_string(), &old, &rules, *prune);
    let updated = updated.map_err(|errors| {
        let errors: Vec<_> = errors.iter().map(Finding::to_string).collect();
        let advice = "mend it, delete it, or name another file";
        anyhow!("{}; {advice}:\n{}", files::left_alone(output), errors.join("\n"))
    })?;
    let mut bytes = encoding.encode(&with_newlines(&updated.text, newline(&old)));
    // Without the mark, Excel reads UTF-8 as the system's own code page.
    if encoding == Encoding::default() && old.is_ascii() && !bytes.is_ascii() {
        bytes.splice(..0, "\u{feff}".bytes());
    }
    files::write(output, &bytes)?;
    let source = path.as_deref().map_or("the built-in data".to_owned(), files::name);
    tell_of_lacking(output, &source, &updated.lacking, *prune);
    Ok(())
}

fn tell_of_lacking(output: &Path, source: &str, ids: &[String], pruned: bool) {
    if ids.is_empty() {
        return;
    }
    let what = format!("the combos that {source} lacks: {}", ids.join(", "));
    let message = match pruned {
        true => format!("removed {what}"),
        false => format!("warning: kept {what}; --prune removes them"),
    };
    _ = writeln!(io::stderr(), "{}: {message}", output.display());
}
