//! Handles as bytes. A client's battle has other handles than its server's, so while it reads the
//! server's state, each handle is translated on its way in.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use slotmap::{Key, KeyData};

slotmap::new_key_type! {
    /// A handle to a fighter in one battle. It goes stale when the fighter leaves.
    pub struct FighterId;
}

/// Side tables make room up to a handle's slot, so a forged one must not be huge.
const MOST_SLOTS: u32 = 1 << 20;

thread_local! {
    static TRANSLATION: RefCell<Option<Translation>> = const { RefCell::new(None) };
}

/// This battle's handle for each of another's. Any that it lacks is read as a null handle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Translation {
    pub fighters: FxHashMap<FighterId, FighterId>,
    pub places: FxHashMap<u32, u32>,
}

impl Translation {
    pub fn reading<T>(&mut self, read: impl FnOnce() -> T) -> T {
        TRANSLATION.set(Some(std::mem::take(self)));
        let read = read();
        *self = TRANSLATION.take().unwrap_or_default();
        read
    }
}

/// For `#[serde(deserialize_with)]` on the number of a place.
pub(crate) fn translated_place<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    let id = u32::deserialize(from)?;
    let own = |it: &Translation| it.places.get(&id).copied().unwrap_or_default();
    Ok(TRANSLATION.with_borrow(|it| it.as_ref().map_or(id, own)))
}

impl FighterId {
    /// What it has in common with those who had its place in the list before.
    pub(crate) fn slot(self) -> u32 {
        self.data().as_ffi() as u32
    }
}

#[derive(Serialize, Deserialize)]
struct Written {
    idx: u32,
    version: u32,
}

impl Serialize for FighterId {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Written { idx: self.slot(), version: (self.data().as_ffi() >> 32) as u32 }.serialize(out)
    }
}

impl<'de> Deserialize<'de> for FighterId {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Written { idx: slot, version: generation } = Written::deserialize(from)?;
        let id = Self::from(KeyData::from_ffi(u64::from(generation) << 32 | u64::from(slot)));
        if slot > MOST_SLOTS && !id.is_null() {
            return Err(de::Error::custom("no such fighter"));
        }
        let own = |it: &Translation| it.fighters.get(&id).copied().unwrap_or_default();
        Ok(TRANSLATION.with_borrow(|it| it.as_ref().map_or(id, own)))
    }
}
