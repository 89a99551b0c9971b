//! Points by combo or by form. They are most of a book and seldom change, so copies of a book share
//! them, and so do the snapshots that are taken while they stay the same.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::base::Id;

/// More than the players of one battle go through in the span of a rollback.
const REMEMBERED: usize = 64;

thread_local! {
    /// Those that were last encoded, which a restore need not decode.
    static RECENT: RefCell<VecDeque<Tally>> = const { RefCell::new(VecDeque::new()) };
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally(Arc<Points>);

#[derive(Clone, Debug, Default)]
struct Points {
    by_id: BTreeMap<Id, u32>,
    encoded: OnceLock<Vec<u8>>,
}

impl Tally {
    pub fn new(by_id: BTreeMap<Id, u32>) -> Self {
        Self(Arc::new(Points { by_id, encoded: OnceLock::new() }))
    }

    pub fn by_id(&self) -> &BTreeMap<Id, u32> {
        &self.0.by_id
    }

    pub fn points_mut(&mut self, combo: &Id) -> &mut u32 {
        let points = Arc::make_mut(&mut self.0);
        points.encoded.take();
        points.by_id.entry(combo.clone()).or_default()
    }

    fn encode(&self) -> Vec<u8> {
        RECENT.with_borrow_mut(|recent| {
            recent.truncate(REMEMBERED - 1);
            recent.push_front(self.clone());
        });
        postcard::to_allocvec(self.by_id()).expect("strings and integers serialise")
    }
}

impl PartialEq for Tally {
    fn eq(&self, other: &Self) -> bool {
        self.by_id() == other.by_id()
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(self.0.encoded.get_or_init(|| self.encode()))
    }
}

impl<'de> Deserialize<'de> for Tally {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let bytes = <&[u8]>::deserialize(from)?;
        let is_same = |it: &&Self| it.0.encoded.get().is_some_and(|encoded| encoded == bytes);
        match RECENT.with_borrow(|recent| recent.iter().find(is_same).cloned()) {
            Some(known) => Ok(known),
            None => postcard::from_bytes(bytes).map(Self::new).map_err(de::Error::custom),
        }
    }
}
