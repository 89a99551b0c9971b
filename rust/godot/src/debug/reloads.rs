//! The overlay's lines about data files that were edited while the game ran.

use super::report::{Table, Tone};
use crate::data::live;

/// Where a fault's text is folded, in characters.
const LINE: usize = 90;

pub fn table() -> Table {
    let mut lines = Vec::new();
    for fault in live::faults() {
        lines.push(Tone::Danger.of("The old data is still in play"));
        lines.extend(folded(&fault).into_iter().map(|line| Tone::Danger.of(line)));
    }
    lines.extend(live::just_reloaded().iter().map(|it| Tone::Good.of(format!("Reloaded {it}"))));
    lines.into_iter().map(|line| vec![line]).collect()
}

fn folded(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}
