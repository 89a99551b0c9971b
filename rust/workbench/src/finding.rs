use std::fmt;

use riposte_core::DataError;
use serde::Serialize;

/// How much a finding matters.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Severity {
    /// The data doesn't load, or a player can't do what it describes.
    Error,
    /// It works, but is probably not what was meant.
    Warning,
    /// It is worth knowing.
    Note,
}

impl Severity {
    /// The severity in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// Something to tell a designer about a place in a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// The file's name, as it was given.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1: characters in RON, cells in a table.
    pub column: usize,
    /// The kind of finding, such as "pre-empted". Scripts can rely on it.
    pub code: &'static str,
    /// What is wrong, and how to mend it.
    pub message: String,
}

impl Finding {
    pub(crate) fn new(
        severity: Severity,
        code: &'static str,
        file: &str,
        (line, column): (usize, usize),
        message: String,
    ) -> Self {
        Self { severity, file: file.to_owned(), line, column, code, message }
    }

    pub(crate) fn refusal(code: &'static str, error: DataError) -> Self {
        Self::new(Severity::Error, code, &error.file, (error.line, error.column), error.cause)
    }
}

/// The form that editors and terminals turn into a link.
impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { severity, file, line, column, code, message } = self;
        write!(out, "{file}:{line}:{column}: {}[{code}]: {message}", severity.id())
    }
}
