use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use riposte_workbench::{Finding, Severity, check, check_built_in, to_json};
use walkdir::{DirEntry, WalkDir};

use crate::files;

#[derive(clap::Args)]
pub struct Arguments {
    /// RON files, folders to search for them, or - for standard input. Each is checked over the
    /// built-in data, as a game loads it [default: the built-in data]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the findings as a JSON array
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let mut findings = if arguments.paths.is_empty() { check_built_in() } else { Vec::new() };
    for path in &arguments.paths {
        for file in data_files(path)? {
            findings.extend(check(&files::name(&file), &files::read(&file)?));
        }
    }
    let text = if arguments.json { to_json(&findings) } else { listing(&findings) };
    files::print(&(text + "\n"))?;
    let tolerated = if arguments.strict { Severity::Note } else { Severity::Warning };
    Ok(findings.iter().all(|finding| finding.severity >= tolerated))
}

fn data_files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let visible =
        |it: &DirEntry| it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.');
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(visible);
    let mut found = entries.map(|it| Ok(it?.into_path())).collect::<Result<Vec<_>>>()?;
    found.retain(|it| {
        it.is_file() && it.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))
    });
    ensure!(!found.is_empty(), "there is no .ron file in {}", path.display());
    Ok(found)
}

fn listing(findings: &[Finding]) -> String {
    let counts = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| {
        let count = findings.iter().filter(|it| it.severity == severity).count();
        format!("{count} {}{}", severity.id(), if count == 1 { "" } else { "s" })
    });
    let lines = findings.iter().map(Finding::to_string).chain([counts.join(", ")]);
    lines.collect::<Vec<_>>().join("\n")
}
