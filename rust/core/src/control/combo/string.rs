//! The combo string: a player's recent keys, and what became of each press.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Book, Key, Keys, Match};
use crate::base::{Id, Micros};
use crate::fight::Refusal;

/// Room for the longest pattern with refused presses between its keys.
const REMEMBERED_PRESSES: usize = 3 * Keys::CAPACITY;

/// A key as it was judged.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Press {
    pub key: Key,
    pub on_beat: bool,
    /// How far outside the beat: negative is early. Zero on the beat, or with none to hit.
    pub miss: Micros,
    pub at: Micros,
}

/// What became of a press, kept to explain why a combo did not come.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub press: Press,
    pub result: PressResult,
    /// The string just after it.
    pub string: Keys,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum PressResult {
    Joined,
    Held { combo: Id, held_for: Id },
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
    pub fn press<'a>(
        &mut self,
        book: &'a Book,
        key: Key,
        on_beat: bool,
        now: Micros,
    ) -> Option<Match<'a>> {
        self.expire(book, now);
        let found = book.find_match(self.keys.then(key, on_beat));
        self.join(Press { key, on_beat, miss: Micros::ZERO, at: now }, found);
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
        self.keys = self.keys.then(press.key, press.on_beat);
        self.last_key_at = press.at;
        let result = match found {
            Some(Match { combo, held_for: Some(longer), fires: false }) => {
                PressResult::Held { combo: combo.id.clone(), held_for: longer.id.clone() }
            }
            Some(found) => PressResult::Finished(found.combo.id.clone()),
            None => PressResult::Joined,
        };
        self.remember(press, result);
        undo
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
        self.history.push_back(Record { press, result, string: self.keys });
    }
}
