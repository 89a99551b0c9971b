//! The combo string: a player's recent keys, and what became of each press.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Book, Key, Keys, Match, Step};
use crate::base::{Id, Micros};
use crate::fight::Refusal;

/// Room for the longest pattern with refused presses between its keys.
const REMEMBERED_PRESSES: usize = 3 * Keys::CAPACITY;

/// A key as it was judged.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[repr(Rust, packed(2))]
pub(crate) struct Press {
    pub step: Step,
    /// How far outside the beat: negative is early. Zero on the beat, or with none to hit.
    pub miss: Micros,
    pub at: Micros,
}

/// What became of a press, kept to explain why a combo did not come.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub press: Press,
    pub result: PressResult,
    /// Whether the string had nothing else just after it.
    pub starts_string: bool,
    /// Whether its key is still down, and so may yet be held.
    pub is_down: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum PressResult {
    Joined,
    /// The combo, and the one that it is held for. It is rare, and would double every record.
    Held(Box<(Id, Id)>),
    Finished(Id),
    Refused(Refusal),
    Interrupted,
}

/// The string as it stood before a press that may yet come to nothing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Undo {
    keys: Keys,
    last_key_at: Micros,
}

/// The keys that a player has strung together.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ComboString {
    keys: Keys,
    last_key_at: Micros,
    pub(crate) history: VecDeque<Record>,
}

impl ComboString {
    /// The last eight keys.
    pub fn keys(&self) -> Keys {
        self.keys
    }

    /// Adds a key for a game that judges beats itself. A finisher that fires starts at once.
    pub fn press<'a>(&mut self, book: &'a Book, step: Step, now: Micros) -> Option<Match<'a>> {
        self.expire(book, now);
        let found = book.find_match(self.keys.then(step));
        self.join(Press { step, miss: Micros::ZERO, at: now }, found);
        if found.is_some_and(|found| found.held_for.is_none()) {
            self.clear();
        }
        found
    }

    /// Empties the string, and says whether it had keys.
    pub fn clear(&mut self) -> bool {
        !std::mem::take(&mut self.keys).is_empty()
    }

    /// Empties the string if its last key is too old, and says whether it did.
    pub fn expire(&mut self, book: &Book, now: Micros) -> bool {
        now - self.last_key_at > book.rules().tuning().string_timeout && self.clear()
    }

    pub(crate) fn join(&mut self, press: Press, found: Option<Match>) -> Undo {
        let undo = Undo { keys: self.keys, last_key_at: self.last_key_at };
        self.keys = self.keys.then(press.step);
        self.last_key_at = press.at;
        let result = match found {
            Some(Match { combo, held_for: Some(longer), fires: false }) => {
                PressResult::Held(Box::new((combo.id.clone(), longer.id.clone())))
            }
            Some(found) => PressResult::Finished(found.combo.id.clone()),
            None => PressResult::Joined,
        };
        self.remember(press, result);
        undo
    }

    /// Puts the string back as it was before its last key, which is about to join in another form.
    pub(crate) fn reopen(&mut self, before: Keys) {
        self.keys = before;
        let is_taken = |it: &Record| !matches!(it.result, PressResult::Refused(_));
        self.history.truncate(self.history.iter().rposition(is_taken).unwrap_or(0));
    }

    /// Counts the string's timeout from now.
    pub(crate) fn keep_alive(&mut self, now: Micros) {
        self.last_key_at = now;
    }

    pub(crate) fn note_key(&mut self, key: Key, is_down: bool) {
        if let Some(record) = self.history.iter_mut().rfind(|it| it.press.step.key == key) {
            record.is_down = is_down;
        }
    }

    pub(crate) fn refuse(&mut self, press: Press, why: Refusal) {
        self.remember(press, PressResult::Refused(why));
    }

    /// Takes back the last key that joined. A string that was broken meanwhile stays broken.
    pub(crate) fn undo(&mut self, undo: Undo) {
        if !self.keys.is_empty() {
            (self.keys, self.last_key_at) = (undo.keys, undo.last_key_at);
        }
        let mut joined = self.history.iter_mut().rev();
        if let Some(record) =
            joined.find(|record| !matches!(record.result, PressResult::Refused(_)))
        {
            record.result = PressResult::Interrupted;
        }
    }

    fn remember(&mut self, press: Press, result: PressResult) {
        if self.history.len() == REMEMBERED_PRESSES {
            self.history.pop_front();
        }
        self.history.reserve_exact(REMEMBERED_PRESSES.saturating_sub(self.history.len()));
        let starts_string = self.keys.len() == 1;
        self.history.push_back(Record { press, result, starts_string, is_down: false });
    }
}
