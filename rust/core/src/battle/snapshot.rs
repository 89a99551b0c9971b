//! Snapshots: the whole battle as bytes, for rollback and for rewinding.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Envelope, ReplayEntry, ReplayError};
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
        let (_extra, restored): (Vec<u8>, Self) = Envelope::SNAPSHOT.open(snapshot, &self.data)?;
        restored.is_sound().then_some(()).ok_or(ReplayError::Damaged("snapshot"))?;
        self.record(|| ReplayEntry::Restore(snapshot.to_vec()));
        self.take_events();
        self.take_state_of(restored);
        Ok(())
    }
}
