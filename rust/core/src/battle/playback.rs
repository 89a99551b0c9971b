//! Playing a replay: making its recorded calls again on a new battle.

use std::sync::Arc;

use super::{Digest, Envelope, Event, Files, Replay, ReplayEntry, ReplayError, Tape};
use crate::base::{FighterId, Micros};
use crate::data::{Library, Rules};
use crate::fight::Battle;

/// A recorded fight, fought again by the rules. Its events are checked against the recording's.
#[derive(Clone, Debug)]
pub struct Playback {
    battle: Battle,
    calls: std::vec::IntoIter<ReplayEntry>,
    tape: Tape,
    digest: Digest,
    events: Vec<Event>,
    length: Micros,
    played: Micros,
    /// How far it has been asked to play, which is seldom the end of a recorded step.
    wanted: Micros,
}

impl Playback {
    /// Opens the bytes of a replay file. `data` must hold each data file that the fight used.
    pub fn open(bytes: &[u8], data: &[Arc<Rules>]) -> Result<Self, ReplayError> {
        let mut at_hand = Library::default();
        for rules in data {
            at_hand.add(rules);
        }
        let opened = Envelope::REPLAY.open(bytes, &at_hand);
        let Replay { known, start, calls, tape, .. } =
            opened.map_err(|fault| name_the_files(fault, bytes, &at_hand))?;
        start.is_sound().then_some(()).ok_or(ReplayError::Damaged("replay"))?;
        let mut battle = Battle::new(0);
        battle.take_state_of(start);
        battle.data = known;
        let length =
            calls.iter().filter_map(ReplayEntry::time).fold(Micros::ZERO, |sum, it| sum + it);
        let (digest, events, played, wanted) = Default::default();
        let calls = calls.into_iter();
        Ok(Self { battle, calls, tape, digest, events, length, played, wanted })
    }

    /// The battle as far as it has been played.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// What [`Battle::record_cast`] said of each fighter, in the part that has yet to be played.
    pub fn cast<T: serde::de::DeserializeOwned>(&self) -> Vec<(FighterId, T)> {
        let read = |it: &ReplayEntry| match it {
            ReplayEntry::Cast(id, bytes) => Some((*id, postcard::from_bytes(bytes).ok()?)),
            _ => None,
        };
        self.calls.as_slice().iter().filter_map(read).collect()
    }

    /// The length of the recording.
    pub fn length(&self) -> Micros {
        self.length
    }

    /// How much of it has been played.
    pub fn played(&self) -> Micros {
        self.played
    }

    /// Whether all of it has.
    pub fn is_over(&self) -> bool {
        self.calls.as_slice().is_empty()
    }

    /// Plays the recorded steps that are at least half within the next `time`, and returns their
    /// events. An error ends the playback.
    pub fn step(&mut self, time: Micros) -> Result<std::vec::Drain<'_, Event>, ReplayError> {
        self.wanted = Micros(self.wanted.0.saturating_add(time.0.max(0)));
        while let Some(call) = self.next_due() {
            self.played += call.time().unwrap_or_default();
            let (known, mut expected) = (self.events.len(), None);
            let Self { battle, tape, events, .. } = self;
            // A call that was refused is refused again, so its result is of no interest.
            match call {
                ReplayEntry::Command(command) => _ = battle.apply(command),
                ReplayEntry::Step(time) => events.extend(battle.step(time, tape)),
                ReplayEntry::Resume(change) => {
                    events.extend(battle.resume(change, tape).into_iter().flatten())
                }
                ReplayEntry::Learn(data) => data.all().iter().for_each(|rules| battle.learn(rules)),
                ReplayEntry::Restore(snapshot) => _ = battle.restore(&snapshot),
                ReplayEntry::Checksum(digest) => expected = Some(digest),
                ReplayEntry::Cast(..) => {}
            }
            self.events.extend(self.battle.take_events());
            self.digest.add_events(&self.events[known..]);
            if expected.is_some_and(|digest| digest != self.digest.short()) {
                self.calls = Default::default();
                return Err(ReplayError::Diverged(self.played));
            }
        }
        Ok(self.events.drain(..))
    }

    fn next_due(&mut self) -> Option<ReplayEntry> {
        let time = self.calls.as_slice().first()?.time().unwrap_or_default();
        (self.played + time.part(1, 2) <= self.wanted).then(|| self.calls.next())?
    }
}

fn name_the_files(fault: ReplayError, bytes: &[u8], at_hand: &Library) -> ReplayError {
    let ReplayError::OtherData(_) = fault else { return fault };
    let lacking = Envelope::first_in::<Files>(bytes).unwrap_or_default().lacking_in(at_hand);
    if lacking.is_empty() { fault } else { ReplayError::LacksFiles(lacking) }
}

impl ReplayEntry {
    fn time(&self) -> Option<Micros> {
        match self {
            Self::Step(time) => Some(Micros::ZERO.max(*time)),
            _ => None,
        }
    }
}
