use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Command, Envelope, ReplayError};
use crate::base::{FighterId, Id};
use crate::fight::Battle;

impl Battle {
    /// The whole battle as bytes: fighters, projectiles, places, dice and clock. The data is only
    /// named, and events that wait to be taken are left out. Equal battles give equal bytes.
    pub fn snapshot(&self) -> Vec<u8> {
        self.snapshot_with(&())
    }

    /// A snapshot that also holds some state of the game's own.
    pub fn snapshot_with<T: Serialize>(&self, extra: &T) -> Vec<u8> {
        Envelope::SNAPSHOT.seal(&(postcard::to_allocvec(extra).unwrap_or_default(), self))
    }

    /// What [`Battle::snapshot_with`] put in a snapshot that has been restored.
    pub fn extra_of<T: DeserializeOwned>(snapshot: &[u8]) -> Option<T> {
        postcard::from_bytes(Envelope::first_in(snapshot)?).ok()
    }

    /// Becomes the battle of a snapshot, which then goes on exactly as it did. It must know the
    /// snapshot's data: see [`Battle::learn`]. Handles are the snapshot's from here on.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), ReplayError> {
        let (_extra, restored): (Vec<u8>, _) = Envelope::SNAPSHOT.open(snapshot, &self.data)?;
        self.record(|| Command::Restore(snapshot.to_vec()));
        self.take_events();
        self.resume(restored);
        Ok(())
    }

    /// Names the fighters, so that a game can tell who is who in a snapshot or a replay.
    pub fn set_names(&mut self, names: Vec<(FighterId, Id)>) {
        if self.names != names {
            self.record(|| Command::SetNames(names.clone()));
            self.names = names;
        }
    }

    /// The names that were last set.
    pub fn names(&self) -> &[(FighterId, Id)] {
        &self.names
    }
}
