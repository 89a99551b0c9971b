use std::marker::PhantomData;
use std::sync::Arc;

use super::table::Entry;
use crate::{Error, Rules};

/// A hash of the text that some rules were read from. It is the same in every battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RulesId(pub u64);

/// Plain data that stands for an entry, so that running state holds no pointers.
#[derive(Debug, PartialEq)]
pub(crate) struct Ref<T> {
    pub rules: RulesId,
    place: u16,
    entry: PhantomData<fn() -> T>,
}

impl<T> Clone for Ref<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Ref<T> {}

impl Rules {
    pub(crate) fn id(&self) -> RulesId {
        self.id
    }

    pub(crate) fn refer<T: Entry>(&self, id: &str) -> Result<Ref<T>, Error> {
        let table = T::table(self);
        let place = table.place(id).ok_or_else(|| table.unknown(id))?;
        Ok(Ref { rules: self.id, place, entry: PhantomData })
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
    pub fn add(&mut self, rules: &Arc<Rules>) {
        if self.0.iter().all(|known| known.id != rules.id) {
            self.0.push(Arc::clone(rules));
        }
    }

    pub fn all(&self) -> &[Arc<Rules>] {
        &self.0
    }

    pub fn rules(&self, id: RulesId) -> &Arc<Rules> {
        let found = self.0.iter().find(|rules| rules.id == id);
        found.expect("rules join the library before anything refers to them")
    }

    pub fn get<T: Entry>(&self, entry: Ref<T>) -> &T {
        &T::table(self.rules(entry.rules)).all()[usize::from(entry.place)]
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
