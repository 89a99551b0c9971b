//! Parses RON, and puts its errors in words that a designer can act on.

use std::marker::PhantomData;

use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeSeed;

use super::DataError;
use super::syntax::token_length;
use crate::base::advice;

/// The dialect of data and saves: `Some(..)` and a variant's doubled brackets may be left out.
pub(crate) fn ron_options() -> ron::Options {
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    ron::Options::default().with_default_extension(extensions)
}

/// The one way that data and saves are parsed.
pub(crate) fn parse_ron<'a, T: Deserialize<'a>>(name: &str, text: &'a str) -> Result<T, DataError> {
    parse_ron_with(name, text, PhantomData)
}

pub(super) fn parse_ron_with<'a, S: DeserializeSeed<'a>>(
    name: &str,
    text: &'a str,
    reader: S,
) -> Result<S::Value, DataError> {
    if text.trim().is_empty() {
        return Err(DataError::at(name, "", "the file is empty"));
    }
    ron_options().from_str_seed(text, reader).map_err(|error| {
        if let Some(stray) = invisible_in_code(name, text) {
            return stray;
        }
        let (start, end) = (error.span.start, error.span.end);
        // A span that crosses lines starts at the end of whatever came before the fault.
        let place = if start.line == end.line { start } else { end };
        let line = text.lines().nth(end.line.saturating_sub(1)).unwrap_or_default();
        let cause = describe(&error.code, line.chars().nth(end.col.saturating_sub(1)));
        DataError { file: name.to_owned(), line: place.line, column: place.col, cause }
    })
}

/// Text pasted from a web page brings spaces that aren't, and RON blames whatever comes next.
fn invisible_in_code(name: &str, text: &str) -> Option<DataError> {
    let mut at = 0;
    while let Some(symbol) = text[at..].chars().next() {
        if matches!(symbol, '\u{a0}' | '\u{200b}' | '\u{202f}' | '\u{3000}' | '\u{feff}') {
            let code = symbol as u32;
            let cause = format!("there is an invisible U+{code:04X} here; type a plain space");
            return Some(DataError::at(name, &text[..at], cause));
        }
        at += token_length(&text[at..])?;
    }
    None
}

pub(super) fn unknown_field(found: &str, expected: &[&str]) -> String {
    format!("unknown field \"{found}\"{}", advice(found, expected.iter().copied()))
}

/// `next` is the character that the parser stopped before.
fn describe(error: &ron::Error, next: Option<char>) -> String {
    match error {
        ron::Error::NoSuchStructField { expected, found, .. } => unknown_field(found, expected),
        ron::Error::NoSuchEnumVariant { expected, found, .. } => {
            format!("unknown name \"{found}\"{}", advice(found, expected.iter().copied()))
        }
        ron::Error::MissingStructField { field, .. } => format!("the field \"{field}\" is missing"),
        ron::Error::ExceededRecursionLimit => "brackets are nested too deeply".to_owned(),
        ron::Error::Eof => "the file ends too soon".to_owned(),
        ron::Error::ExpectedString => "expected text in straight double quotes".to_owned(),
        ron::Error::ExpectedMap => {
            "expected curly brackets here, as in `needs: {\"wood\": 2}`".to_owned()
        }
        ron::Error::ExpectedArray => {
            "expected a list in square brackets here, even for one entry".to_owned()
        }
        ron::Error::ExpectedComma if next == Some('(') => {
            "expected comma: is one missing, or does the name before take no brackets?".to_owned()
        }
        ron::Error::ExpectedComma if next == Some('.') => {
            "expected a whole number, as in `color: (230, 90, 40)`".to_owned()
        }
        ron::Error::ExpectedComma => {
            "expected comma: is one missing, or a closing bracket or quote before it?".to_owned()
        }
        ron::Error::ExpectedIdentifier | ron::Error::SuggestRawIdentifier(_) => {
            "expected a name without quotes, as in `weight: Heavy`, `Arc(reach: 2.5, degrees: 90)` or `Kill(enemy: \"bandit\")`"
                .to_owned()
        }
        ron::Error::ExpectedStructLike | ron::Error::ExpectedNamedStructLike(_) => {
            "expected round brackets here, as in `Kill()`, `radius: (6, 7)` or `color: (230, 90, 40)`".to_owned()
        }
        ron::Error::ExpectedDifferentStructName { found, .. } => {
            format!("expected an opening round bracket before \"{found}\"")
        }
        other => other.to_string(),
    }
}
