//! A replay is the battle as it began, every call made on it, and the world's answers.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::{Command, Envelope, Event, RecordedWorld, Tape};
use crate::base::{FighterId, Id, Micros};
use crate::data::{Library, Rules};
use crate::fight::{Battle, HitChange, World};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Replay {
    /// Comes first, so that it can be read without the data.
    pub files: Files,
    /// The data that the battle knew, in the order that lookups depend on.
    pub known: Library,
    pub start: Battle,
    pub calls: Vec<ReplayEntry>,
    pub tape: Tape,
}

/// One thing that was done to the battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ReplayEntry {
    Command(Command),
    Step(Micros),
    /// The host's answer about a hit.
    Resume(HitChange),
    Learn(Library),
    Restore(Vec<u8>),
    /// The digest of every event so far.
    Checksum(u32),
    /// What the host needs in order to show a fighter.
    Cast(FighterId, Vec<u8>),
}

impl<T: Into<Command>> From<T> for ReplayEntry {
    fn from(command: T) -> Self {
        Self::Command(command.into())
    }
}

impl From<Library> for ReplayEntry {
    fn from(data: Library) -> Self {
        Self::Learn(data)
    }
}

impl Extend<ReplayEntry> for Recorder {
    fn extend<I: IntoIterator<Item = ReplayEntry>>(&mut self, entries: I) {
        self.replay.calls.extend(entries);
    }
}

/// The hash and the name of each data file that the battle knew.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Files(Vec<(u64, Id)>);

impl Files {
    fn of(data: &Library) -> Self {
        let own = data.all().iter().filter(|it| it.id() != Rules::built_in().id());
        Self(own.map(|it| (it.id().0, it.file.clone())).collect())
    }

    pub fn lacking_in(&self, at_hand: &Library) -> Vec<Id> {
        let is_at_hand = |hash| at_hand.all().iter().any(|it| it.id().0 == hash);
        let mut names: BTreeSet<_> = self.0.iter().map(|(_, name)| name).collect();
        for (_, name) in self.0.iter().filter(|it| is_at_hand(it.0)) {
            names.remove(name);
        }
        names.into_iter().cloned().collect()
    }
}

/// A running hash of events. They are not in the file, since playing it makes them again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Digest(u64);

impl Digest {
    pub fn add_events(&mut self, events: &[Event]) {
        for event in events {
            let bytes = postcard::to_allocvec(event).expect("plain data serialises");
            self.0 = xxh64(&bytes, self.0);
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
    pub fn add_events(&mut self, events: &[Event]) {
        let before = self.digest;
        self.digest.add_events(events.get(std::mem::take(&mut self.earlier)..).unwrap_or_default());
        if self.digest != before {
            self.replay.calls.push(ReplayEntry::Checksum(self.digest.short()));
        }
    }

    pub fn record_world(&mut self, world: &mut dyn World, step: impl FnOnce(&mut dyn World)) {
        step(&mut RecordedWorld { world, tape: &mut self.replay.tape });
    }
}

impl Battle {
    /// Starts a recording from the battle as it is now. One that was running is dropped.
    pub fn start_recording(&mut self) {
        self.recorder = None;
        let (files, calls, tape) = Default::default();
        let replay = Replay { files, known: self.data.clone(), start: self.clone(), calls, tape };
        let earlier = self.events.len();
        self.recorder = Some(Box::new(Recorder { replay, digest: Digest::default(), earlier }));
    }

    /// Notes in the recording how the host can show a fighter. See [`Playback::cast`](super::Playback::cast).
    pub fn record_cast(&mut self, id: FighterId, how: &impl Serialize) {
        self.record(|| ReplayEntry::Cast(id, postcard::to_allocvec(how).unwrap_or_default()));
    }

    /// Whether a recording is running.
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// Ends the recording, if there is one, and returns the bytes of its replay file.
    pub fn stop_recording(&mut self) -> Option<Vec<u8>> {
        let mut recorder = self.recorder.take()?;
        recorder.add_events(&self.events);
        recorder.replay.files = Files::of(&self.data);
        Some(Envelope::REPLAY.seal(&recorder.replay))
    }
}
