//! GDScript cases: finding them, running them a file at a time, and judging each from the log.

mod batch;
mod record;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use xtask::files;

use self::batch::Batch;
use crate::Stage;

/// Why a test failed, or that it passed.
pub type Verdict = Result<(), String>;

/// A script with `test_` functions.
#[derive(Clone, Debug)]
pub struct CaseFile {
    /// From `tests/`, and so from `res://`: `cases/combo/book.gd`.
    pub path: String,
    pub tests: Vec<String>,
    pub stage: Stage,
}

impl CaseFile {
    /// Reads the file at `path`, from `tests/`.
    pub fn read(path: &str) -> Result<Self> {
        let source = files::read_text(&Path::new(env!("CARGO_MANIFEST_DIR")).join(path))?;
        let stage = if path.starts_with("cases/game/") { Stage::Game } else { Stage::Bare };
        Ok(Self { path: path.to_owned(), tests: test_names(&source), stage })
    }

    /// Every script under `tests/cases` that has tests. The others are there for those to use.
    /// Those under `physics` come twice, once for each physics engine.
    pub fn all() -> Result<Vec<Self>> {
        let mut found = Vec::new();
        for file in files::list(&Path::new(env!("CARGO_MANIFEST_DIR")).join("cases"))? {
            if files::has_extension(&file, "gd") {
                found.push(Self::read(&format!("cases/{}", files::slashed(&file)))?);
            }
        }
        found.retain(|file| !file.tests.is_empty());
        let of_physics = found.iter().filter(|file| file.path.starts_with("cases/physics/"));
        let on_jolt: Vec<_> =
            of_physics.map(|it| Self { stage: Stage::Jolt, ..it.clone() }).collect();
        Ok([found, on_jolt].concat())
    }

    /// What cargo calls one of the tests: `combo::book::test_starts_at_sword`.
    pub fn full_name(&self, test: &str) -> String {
        let stem = self.path.trim_start_matches("cases/").trim_end_matches(".gd");
        let engine = if self.stage == Stage::Jolt { "jolt::" } else { "" };
        format!("{engine}{}::{test}", stem.replace('/', "::"))
    }

    /// Runs the tests in one engine if they let it, and judges each.
    pub fn run(&self) -> Result<BTreeMap<String, Verdict>> {
        let mut verdicts = Vec::new();
        // A test that stops the engine leaves the rest to a new one.
        while verdicts.len() < self.tests.len() {
            let waiting = &self.tests[verdicts.len()..];
            let batch = Batch::run(self.stage, &self.path, waiting)?;
            let count = batch.verdicts.len();
            if batch.exit.is_ok() || count == 1 {
                verdicts.extend(batch.with_exit());
                continue;
            }
            // Leaks show only at exit, so each test runs alone to find whose they are.
            let mut alone = Vec::new();
            for test in waiting[..count].chunks(1) {
                alone.push(Batch::run(self.stage, &self.path, test)?);
            }
            if alone.iter().all(|batch| batch.exit.is_ok()) {
                verdicts.extend(batch.with_exit());
            } else {
                let both =
                    batch.verdicts.into_iter().zip(alone.into_iter().flat_map(Batch::with_exit));
                verdicts.extend(both.map(|(together, alone)| alone.and(together)));
            }
        }
        Ok(self.tests.iter().cloned().zip(verdicts).collect())
    }
}

fn test_names(source: &str) -> Vec<String> {
    let functions = source.lines().filter_map(|line| line.strip_prefix("func "));
    let names = functions.filter_map(|rest| rest.split('(').next()).map(str::trim);
    names.filter(|name| name.starts_with("test_")).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_top_level_test_functions_are_tests() {
        let source = "func test_a():\n# func test_b():\nfunc help():\nclass C:\n\tfunc test_d():\nfunc test_e() -> void:";
        assert_eq!(super::test_names(source), ["test_a", "test_e"]);
    }
}
