//! What a cell's text means. Reading is lenient, so text that it would change, or that a
//! spreadsheet would run, is written between backticks with JSON's escapes, and read exactly.

use riposte_core::Keys;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub(super) type Read<T> = Result<T, String>;

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
const MOST_POWER: f64 = 1000.0;

/// Text for a CSV cell that no spreadsheet runs as a formula, whichever separator it splits at.
pub fn safe_cell(text: &str) -> String {
    let runs = |part: &str| part.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS);
    let risky = text.split([',', ';']).any(runs) || text.contains(char::is_control);
    if risky { quote(text) } else { text.to_owned() }
}

fn quote(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    format!("`{}`", json[1..json.len() - 1].replace(';', "\\u003b").replace(',', "\\u002c"))
}

fn unquote(cell: &str) -> Option<String> {
    serde_json::from_str(&format!("\"{}\"", cell.strip_prefix('`')?.strip_suffix('`')?)).ok()
}

/// The first spelling that reads back as `value`.
pub(super) fn spell(
    value: &str,
    spellings: &[&str],
    read: impl Fn(&str) -> Option<String>,
) -> String {
    let fits = |it: &&&str| safe_cell(it) == **it && read(trim(it)).as_deref() == Some(value);
    spellings.iter().find(fits).map_or_else(|| quote(value), |it| (*it).to_owned())
}

pub(super) fn trim(cell: &str) -> &str {
    cell.trim_matches(|it: char| it.is_whitespace() || matches!(it, '\u{feff}' | '\u{200b}'))
}

pub(super) fn text(cell: &str) -> Read<String> {
    // A spreadsheet's own way to keep text from running.
    let guarded = cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS));
    let words = || guarded.unwrap_or(cell).split_whitespace().collect::<Vec<_>>().join(" ");
    let text = unquote(cell).unwrap_or_else(|| words().nfc().collect());
    match cell.contains(|it: char| it.is_control() && !it.is_whitespace()) {
        true if !cell.starts_with('`') => Err("holds a control character".to_owned()),
        _ => Ok(text),
    }
}

/// Full-width letters and digits as plain ones, and accents in one form.
fn plain(cell: &str) -> String {
    cell.nfkc().collect()
}

/// "HEAVEN'S EDGE" is `heavens_edge`.
pub(super) fn snake_case(text: &str) -> String {
    let text = plain(text).to_lowercase().replace(['\'', '’', '‘', 'ʼ'], "");
    let words = text
        .split(|it: char| !it.is_alphanumeric() && !is_combining_mark(it))
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

pub(super) fn id(cell: &str) -> Read<String> {
    if let Some(exact) = unquote(cell) {
        return Ok(exact);
    }
    if cell.starts_with('=') || (cell.starts_with('#') && cell.ends_with(['!', '?', 'A'])) {
        return Err("is a formula or its error, not a name".to_owned());
    }
    let id = snake_case(cell);
    match id.contains(char::is_alphabetic) {
        true => Ok(id),
        false => Err("is not a name; is a decimal comma before it missing its quotes?".to_owned()),
    }
}

/// A combo's own id, which may be a number.
pub(super) fn own_id(cell: &str) -> Read<String> {
    id(cell).or_else(|_| text(cell))
}

/// How people write that a cell has nothing.
pub(super) fn is_nothing(cell: &str) -> bool {
    ["", "-", "–", "—", "none", "n/a", "na", "null"].contains(&cell.to_lowercase().as_str())
}

pub(super) fn keys(cell: &str) -> Read<Keys> {
    plain(cell).parse().map_err(|error| match error {
        riposte_core::Error::BadKeys { cause, .. } => format!("is not a pattern: {cause}"),
        other => other.to_string(),
    })
}

/// No level or power reaches the thousands, so a comma can only be a decimal one.
fn number(cell: &str) -> Option<f64> {
    plain(cell).trim_start_matches('\'').trim().replace(',', ".").parse().ok()
}

pub(super) fn level(cell: &str) -> Read<u8> {
    let level = number(cell).filter(|it| it.fract() == 0.0 && (1.0..=100.0).contains(it));
    level.map(|it| it as u8).ok_or_else(|| "is not a whole number from 1 to 100".to_owned())
}

pub(super) fn power(cell: &str) -> Read<f64> {
    let power = match cell.strip_suffix('%') {
        Some(percent) => number(&format!("{}e-2", percent.trim())),
        None => number(cell.trim_matches(['x', 'X', '×'])),
    };
    let power = power.filter(|it| (0.0..=MOST_POWER).contains(it));
    power.ok_or_else(|| format!("is not a number from 0 to {MOST_POWER}, such as 1.25"))
}
