//! Handles to entries, and the sets of rules that they refer to.

use std::marker::PhantomData;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::handles::{at_hand, resolve_rules};
use super::table::UNLISTED;
use super::{Entry, Rules};
use crate::base::Error;

/// A hash of the text that some rules were read from, less its layout and comments. It is the same in every battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
// Every fighter holds several `Ref`s, which this takes from 16 bytes to 10.
#[repr(Rust, packed(2))]
pub(crate) struct RulesId(pub u64);

/// Plain data that stands for an entry, so that running state holds no pointers.
#[derive(Debug, PartialEq)]
pub(crate) struct Ref<T> {
    pub rules: RulesId,
    index: u16,
    entry: PhantomData<fn() -> T>,
}

impl<T> Clone for Ref<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Ref<T> {}

impl<T> Ref<T> {
    /// The entry at this place among those that no file lists.
    pub fn unlisted(rules: RulesId, place: u16) -> Self {
        Self { rules, index: UNLISTED + place, entry: PhantomData }
    }

    pub fn is_unlisted(self) -> bool {
        self.index >= UNLISTED
    }
}

impl Rules {
    pub(crate) fn id(&self) -> RulesId {
        self.id
    }

    pub(crate) fn refer<T: Entry>(&self, id: &str) -> Result<Ref<T>, Error> {
        let table = T::table(self);
        let index = table.index(id).ok_or_else(|| table.unknown(id))?;
        Ok(Ref { rules: self.id, index, entry: PhantomData })
    }
}

/// Every set of rules that a battle has used. None is dropped: a move in flight may refer to it.
#[derive(Clone, Debug)]
pub(crate) struct Library(Vec<Arc<Rules>>);

impl Default for Library {
    fn default() -> Self {
        Self(vec![Rules::built_in()])
    }
}

impl Library {
    pub fn with(rules: &Arc<Rules>) -> Self {
        let mut library = Self::default();
        library.add(rules);
        library
    }

    /// Says whether they were new.
    pub fn add(&mut self, rules: &Arc<Rules>) -> bool {
        let new = self.0.iter().all(|known| known.id != rules.id);
        self.0.extend(new.then(|| Arc::clone(rules)));
        new
    }

    pub fn all(&self) -> &[Arc<Rules>] {
        &self.0
    }

    pub fn rules(&self, id: RulesId) -> &Arc<Rules> {
        let found = self.0.iter().find(|rules| rules.id == id);
        found.expect("rules join the library before anything refers to them")
    }

    pub fn get<T: Entry>(&self, entry: Ref<T>) -> &T {
        T::table(self.rules(entry.rules))
            .at(entry.index)
            .expect("handles are checked as they are made")
    }

    /// Looks in the preferred rules first, then in all, the newest first.
    pub fn find<T: Entry>(&self, preferred: Option<RulesId>, id: &str) -> Result<Ref<T>, Error> {
        let mut sets = preferred.map(|it| self.rules(it)).into_iter().chain(self.0.iter().rev());
        let first = sets.next().unwrap_or(&self.0[0]).refer(id);
        first.or_else(|error| sets.find_map(|rules| rules.refer(id).ok()).ok_or(error))
    }

    /// An entry that the rules themselves name, or one of the built-in reactions.
    pub fn named<T: Entry>(&self, rules: RulesId, id: &str) -> Ref<T> {
        self.rules(rules).refer(id).expect("loading checks every id that the data names")
    }
}

impl<'de> Deserialize<'de> for RulesId {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        resolve_rules(u64::deserialize(from)?, |rules| rules.id)
    }
}

impl<T> Serialize for Ref<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.rules, self.index).serialize(out)
    }
}

impl<'de, T: Entry> Deserialize<'de> for Ref<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (hash, index) = <(u64, u16)>::deserialize(from)?;
        let exists = resolve_rules(hash, |rules| T::table(rules).at(index).is_some())?;
        let entry = Self { rules: RulesId(hash), index, entry: PhantomData };
        exists.then_some(entry).ok_or_else(|| de::Error::custom("no such entry"))
    }
}

impl Serialize for Library {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().map(|rules| rules.id))
    }
}

/// Rules that nothing refers to any more, as after a reload, need not be at hand.
impl<'de> Deserialize<'de> for Library {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut library = Self::default();
        Vec::deserialize(from)?.into_iter().filter_map(at_hand).for_each(|it| _ = library.add(&it));
        Ok(library)
    }
}
