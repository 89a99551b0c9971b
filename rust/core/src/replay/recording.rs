//! A replay is the battle as it began, every call made on it, and the world's answers.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::Call;
use super::envelope::Envelope;
use super::tape::{Overheard, Tape};
use crate::data::Library;
use crate::{Battle, Event, World};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Replay {
    /// The data that the battle knew, in the order that lookups depend on.
    pub known: Library,
    pub start: Battle,
    pub calls: Vec<Call>,
    pub tape: Tape,
}

/// A running hash of events. They are not in the file, since playing it makes them again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Digest(u64);

impl Digest {
    pub fn hear(&mut self, events: &[Event]) {
        let mut text = String::new();
        for event in events {
            text.clear();
            _ = write!(text, "{event:?}");
            self.0 = xxh64(text.as_bytes(), self.0);
        }
    }

    pub fn short(self) -> u32 {
        self.0 as u32
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Recorder {
    replay: Replay,
    digest: Digest,
    /// How many of the events that wait to be taken are from before the recording.
    earlier: usize,
}

impl Recorder {
    /// Takes in events as they leave the battle.
    pub fn hear(&mut self, events: &[Event]) {
        let before = self.digest;
        self.digest.hear(events.get(std::mem::take(&mut self.earlier)..).unwrap_or_default());
        if self.digest != before {
            self.replay.calls.push(Call::Heard(self.digest.short()));
        }
    }

    pub fn overhear(&mut self, world: &mut dyn World, step: impl FnOnce(&mut dyn World)) {
        step(&mut Overheard { world, tape: &mut self.replay.tape });
    }
}

impl Battle {
    /// Starts a recording from the battle as it is now. One that was running is dropped.
    pub fn start_recording(&mut self) {
        self.recorder = None;
        let known = self.data.clone();
        let replay =
            Replay { known, start: self.clone(), calls: Vec::new(), tape: Tape::default() };
        let earlier = self.events.len();
        self.recorder = Some(Box::new(Recorder { replay, digest: Digest::default(), earlier }));
    }

    /// Whether a recording is running.
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// Ends the recording, if there is one, and returns the bytes of its replay file.
    pub fn stop_recording(&mut self) -> Option<Vec<u8>> {
        let mut recorder = self.recorder.take()?;
        recorder.hear(&self.events);
        Some(Envelope::REPLAY.seal(&recorder.replay))
    }

    /// Every public call that changes the battle says so here, once, before it does.
    #[inline]
    pub(crate) fn note(&mut self, call: impl FnOnce() -> Call) {
        if let Some(recorder) = &mut self.recorder {
            recorder.replay.calls.push(call());
        }
    }
}
