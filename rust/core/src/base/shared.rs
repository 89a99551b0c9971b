//! Setups that many fighters have alike, stored once.

use std::ops::Deref;
use std::sync::Arc;

/// More kinds of soldier than one army has.
const REMEMBERED: usize = 32;

/// A value that never changes, so that fighters with equal ones can hold one copy. Sharing is
/// never seen: it compares, and is saved, as the value itself.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shared<T>(Arc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: serde::Serialize> serde::Serialize for Shared<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, serializer)
    }
}

impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Shared<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::new)
    }
}

/// The values that were shared last, the latest at the end.
#[derive(Clone, Debug)]
pub(crate) struct Recent<T>(Vec<Shared<T>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone + PartialEq> Recent<T> {
    pub fn share(&mut self, value: T) -> Shared<T> {
        let known = self.0.iter().rposition(|known| **known == value);
        let shared = known.map_or_else(|| Shared::new(value), |place| self.0.remove(place));
        if self.0.len() == REMEMBERED {
            self.0.remove(0);
        }
        self.0.push(shared.clone());
        shared
    }
}
