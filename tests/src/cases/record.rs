//! What one test wrote to the log, and whether that is a pass.

use std::time::Duration;

use xtask::engine::log::{self, Kind};

use super::Verdict;

/// How much of a log, and how many reasons, a failure shows.
const SHOWN_LINES: usize = 60;
const SHOWN_REASONS: usize = 12;

/// A line that `harness/case.gd` or `harness/runner.gd` wrote for us.
pub enum Mark {
    Begin(Duration),
    Failure(String),
    Declared(String),
    End { expectations: u64 },
    Exit,
}

impl Mark {
    pub fn parse(line: &str) -> Option<Self> {
        let (word, value) = line.strip_prefix("@case ")?.split_once(' ')?;
        let value: serde_json::Value = serde_json::from_str(value).ok()?;
        Some(match word {
            "begin" => Self::Begin(Duration::try_from_secs_f64(value.as_f64()?).ok()?),
            "failure" => Self::Failure(value.as_str()?.to_owned()),
            "declared" => Self::Declared(value.as_str()?.to_owned()),
            "end" => Self::End { expectations: value.as_u64()? },
            "exit" => Self::Exit,
            _ => return None,
        })
    }
}

#[derive(Default)]
pub struct Record {
    log: Vec<String>,
    failures: Vec<String>,
    declared: Vec<String>,
    /// Known once the test has ended.
    expectations: Option<u64>,
}

impl Record {
    pub fn add(&mut self, mark: Option<Mark>, line: String) {
        match mark {
            Some(Mark::Failure(text)) => self.failures.push(text),
            Some(Mark::Declared(text)) => self.declared.push(text),
            Some(Mark::End { expectations }) => self.expectations = Some(expectations),
            _ => self.log.push(line),
        }
    }

    /// A pass takes a positive result. `ending` says what became of the engine, should there be none.
    pub fn judge_test(&self, ending: &str) -> Verdict {
        self.judge_log(match self.expectations {
            None => Some(format!("no result: {ending}")),
            Some(0) => Some("the test asserted nothing".to_owned()),
            Some(_) => None,
        })
    }

    pub fn judge_log(&self, known_reason: Option<String>) -> Verdict {
        let mut problems = log::problems(self.log.iter().map(String::as_str));
        let mut missing = Vec::new();
        for declared in &self.declared {
            let is_it = |problem: &log::Problem| {
                problem.kind == Kind::Complaint && problem.text.contains(declared)
            };
            if !problems.iter().any(is_it) {
                missing.push(format!("the declared error never came: {declared}"));
            }
        }
        problems.retain(|problem| {
            problem.kind != Kind::Complaint
                || !self.declared.iter().any(|declared| problem.text.contains(declared))
        });

        let reasons = problems.iter().map(ToString::to_string);
        let reasons =
            reasons.chain(self.failures.iter().cloned()).chain(missing).take(SHOWN_REASONS);
        let mut report: Vec<String> = reasons.chain(known_reason).collect();
        if report.is_empty() {
            return Ok(());
        }
        if !self.log.is_empty() {
            report.push("--- the end of the log".to_owned());
            report.extend_from_slice(&self.log[self.log.len().saturating_sub(SHOWN_LINES)..]);
        }
        Err(report.join("\n"))
    }
}
