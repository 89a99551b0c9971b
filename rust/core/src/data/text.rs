use ron::extensions::Extensions;
use serde::Deserialize;

use super::DataError;
use crate::base::advice;

const MOST_BYTES: usize = 4 << 20;
const MOST_NESTING: usize = 24;

/// Turns a file's bytes into text with plain newlines, from UTF-8 or UTF-16, with or without a
/// byte-order mark. `name` is for messages.
pub fn decode_text(name: &str, bytes: &[u8]) -> Result<String, DataError> {
    if bytes.len() > MOST_BYTES {
        let cause = format!("the file is larger than the limit of {} MiB", MOST_BYTES >> 20);
        return Err(DataError::at(name, "", cause));
    }
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] | rest @ [1..=255, 0, ..] => utf16(name, rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=255, ..] => utf16(name, rest, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let good = String::from_utf8_lossy(&bytes[..error.utf8_error().valid_up_to()]);
            DataError::at(name, &good, "this is neither UTF-8 nor UTF-16; save the file as UTF-8")
        })?,
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf16(name: &str, bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, DataError> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let broken = |good: &str| DataError::at(name, good, "the UTF-16 text is damaged or cut short");
    let mut text = String::with_capacity(pairs.len());
    for symbol in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(symbol.map_err(|_| broken(&text))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(broken(&text)) }
}

/// The text with its comments turned into spaces, byte for byte.
pub(super) fn without_comments(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for (symbol, context) in scan(text) {
        match context {
            Context::Comment => plain.extend(std::iter::repeat_n(' ', symbol.len_utf8())),
            Context::Code | Context::String => plain.push(symbol),
        }
    }
    plain
}

#[derive(Clone, Copy, PartialEq)]
enum Context {
    Code,
    String,
    Comment,
}

fn scan(text: &str) -> impl Iterator<Item = (char, Context)> {
    let (mut context, mut ends_at) = (Context::Code, 0);
    text.char_indices().map(move |(at, symbol)| {
        if at >= ends_at {
            let rest = &text[at..];
            let until = |end: &str| rest[2..].find(end).map_or(rest.len(), |n| n + 2 + end.len());
            let length;
            (context, length) = match rest.as_bytes() {
                [b'/', b'/', ..] => (Context::Comment, until("\n")),
                [b'/', b'*', ..] => (Context::Comment, until("*/")),
                [b'"', ..] => (Context::String, string_length(rest)),
                _ => (Context::Code, 1),
            };
            ends_at = at + length;
        }
        (symbol, context)
    })
}

fn string_length(rest: &str) -> usize {
    let mut escaped = false;
    let closing = rest.bytes().skip(1).position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    });
    closing.map_or(rest.len(), |inside| inside + 2)
}

/// RON looks ahead at each level, so deep nesting is slow well before it overflows anything.
fn check_nesting(name: &str, text: &str) -> Result<(), DataError> {
    let (mut depth, mut at) = (0_usize, 0);
    for (symbol, context) in scan(text) {
        match (symbol, context) {
            ('(' | '[' | '{', Context::Code) => depth += 1,
            (')' | ']' | '}', Context::Code) => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MOST_NESTING {
            let cause = format!("brackets are nested deeper than the limit of {MOST_NESTING}");
            return Err(DataError::at(name, &text[..at], cause));
        }
        at += symbol.len_utf8();
    }
    Ok(())
}

/// The one way that data and saves are parsed.
pub(crate) fn parse_ron<'a, T: Deserialize<'a>>(name: &str, text: &'a str) -> Result<T, DataError> {
    if text.trim().is_empty() {
        return Err(DataError::at(name, "", "the file is empty"));
    }
    check_nesting(name, text)?;
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    ron::Options::default().with_default_extension(extensions).from_str(text).map_err(|error| {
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
    let is_stray = |it| matches!(it, '\u{a0}' | '\u{200b}' | '\u{202f}' | '\u{3000}' | '\u{feff}');
    let mut symbols = text.char_indices().map(|(at, _)| at).zip(scan(text));
    let (at, (symbol, _)) =
        symbols.find(|(_, (it, place))| *place == Context::Code && is_stray(*it))?;
    let cause = format!("there is an invisible U+{:04X} here; type a plain space", symbol as u32);
    Some(DataError::at(name, &text[..at], cause))
}

/// `next` is the character that the parser stopped before.
fn describe(error: &ron::Error, next: Option<char>) -> String {
    match error {
        ron::Error::NoSuchStructField { expected, found, .. } => {
            format!("unknown field \"{found}\"{}", advice(found, expected.iter().copied()))
        }
        ron::Error::NoSuchEnumVariant { expected, found, .. } => {
            format!("unknown name \"{found}\"{}", advice(found, expected.iter().copied()))
        }
        ron::Error::MissingStructField { field, .. } => format!("the field \"{field}\" is missing"),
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
        ron::Error::ExpectedComma => {
            "expected comma: is one missing, or a closing bracket or quote before it?".to_owned()
        }
        ron::Error::ExpectedIdentifier | ron::Error::SuggestRawIdentifier(_) => {
            "expected a name without quotes, as in `tier: Expert`, `Arc(reach: 2.5, degrees: 90)` or `Kill(enemy: \"bandit\")`"
                .to_owned()
        }
        ron::Error::ExpectedStructLike | ron::Error::ExpectedNamedStructLike(_) => {
            "expected round brackets here, as in `Kill()` or `radius: (6, 7)`".to_owned()
        }
        ron::Error::ExpectedDifferentStructName { found, .. } => {
            format!("expected an opening round bracket before \"{found}\"")
        }
        other => other.to_string(),
    }
}
