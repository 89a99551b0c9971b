//! Reading the engine's log. Godot exits with 0 after most of what can go wrong.

use std::fmt;

use anyhow::{Result, ensure};

use crate::process::Finished;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Panic,
    Crash,
    ScriptError,
    Leak,
    /// An error or a warning.
    Complaint,
}

/// One bad entry of the log, with the lines that belong to it.
#[derive(Clone, Debug)]
pub struct Problem {
    pub kind: Kind,
    pub text: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let label = match self.kind {
            Kind::Panic => "a panic",
            Kind::Crash => "a crash",
            Kind::ScriptError => "a script error",
            Kind::Leak => "a leak",
            Kind::Complaint => "an unexpected error or warning",
        };
        write!(out, "{label}: {}", self.text)
    }
}

/// The kind of problem that begins on this line, if one does.
pub fn kind_of(line: &str) -> Option<Kind> {
    let starts = |starts: &[&str]| {
        starts.iter().any(|start| line.trim_start_matches("USER ").starts_with(start))
    };
    let has = |parts: &[&str]| parts.iter().any(|part| line.contains(part));
    let complaint = starts(&["ERROR:", "WARNING:", "SHADER ERROR:"]);
    if has(&["[panic", "panicked"]) {
        Some(Kind::Panic)
    } else if has(&["handle_crash:", "CrashHandlerException:"]) {
        Some(Kind::Crash)
    } else if starts(&["SCRIPT ERROR:"]) {
        Some(Kind::ScriptError)
    } else if complaint && has(&["leaked", "still in use at exit", "in use exist at exit"]) {
        Some(Kind::Leak)
    } else {
        complaint.then_some(Kind::Complaint)
    }
}

pub fn problems<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<Problem> {
    let mut problems: Vec<Problem> = Vec::new();
    let mut continues = false;
    for line in lines {
        if let Some(kind) = kind_of(line) {
            problems.push(Problem { kind, text: line.to_owned() });
            continues = true;
        } else if let Some(problem) = problems.last_mut().filter(|_| continues) {
            problem.text.extend(["\n", line]);
            // A message may have many lines. Its place in the source comes last.
            continues = !line.trim_start().starts_with("at: ");
        }
    }
    problems
}

/// Fails on any problem in the log of `run`, and on a bad exit status.
pub fn ensure_clean(run: &Finished) -> Result<()> {
    ensure_none(run, &problems(run.log.lines()))
}

/// The same for an exported game. Debian's release template complains of its own nameless
/// callables whenever it frees a container or a skeleton, with or without the addon.
pub fn ensure_clean_export(run: &Finished) -> Result<()> {
    let mut found = problems(run.log.lines());
    found.retain(|it| {
        !(it.text.contains("disconnect a nonexistent connection")
            && it.text.contains("callable: ''"))
    });
    ensure_none(run, &found)
}

fn ensure_none(run: &Finished, found: &[Problem]) -> Result<()> {
    let found: Vec<String> = found.iter().map(Problem::to_string).collect();
    ensure!(found.is_empty(), "the engine reported\n{}", found.join("\n"));
    ensure!(run.status.success(), "{}the engine failed ({})", run.log, run.status);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_the_kinds_apart() {
        for (line, kind) in [
            ("ERROR: [panic src/book.rs:12]  no such combo", Some(Kind::Panic)),
            ("thread '<unnamed>' panicked at src/book.rs:12:5:", Some(Kind::Panic)),
            ("handle_crash: Program crashed with signal 11", Some(Kind::Crash)),
            ("SCRIPT ERROR: Invalid call.", Some(Kind::ScriptError)),
            ("WARNING: ObjectDB instances leaked at exit", Some(Kind::Leak)),
            ("ERROR: 1 resources still in use at exit", Some(Kind::Leak)),
            ("USER WARNING: careful", Some(Kind::Complaint)),
            ("the bandit made an ERROR: it turned its back", None),
        ] {
            assert_eq!(kind_of(line), kind, "{line}");
        }
    }

    #[test]
    fn a_problem_runs_to_its_place_in_the_source() {
        let found = problems(["ERROR: one", "two", "   at: here", "chatter", "WARNING: three"]);
        let texts: Vec<&str> = found.iter().map(|problem| problem.text.as_str()).collect();
        assert_eq!(texts, ["ERROR: one\ntwo\n   at: here", "WARNING: three"]);
    }
}
