//! State refers to data by handle, and each handle is checked as it is read. Serde can't pass the
//! data down to where that happens, so the thread holds it for the while.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serializer, de};

use super::{Library, Rules, RulesId};

thread_local! {
    static AT_HAND: RefCell<Vec<Arc<Rules>>> = const { RefCell::new(Vec::new()) };
    static LACKED: Cell<bool> = const { Cell::new(false) };
}

/// Whether a handle named rules that the library doesn't have.
pub(crate) struct Lacked(pub bool);

pub(crate) fn reading_with<T>(data: &Library, read: impl FnOnce() -> T) -> (T, Lacked) {
    AT_HAND.with_borrow_mut(|all| all.extend_from_slice(data.all()));
    let read = read();
    AT_HAND.with_borrow_mut(Vec::clear);
    (read, Lacked(LACKED.take()))
}

/// The rules with this hash, for something that is being read and can do without them.
pub(super) fn at_hand(hash: u64) -> Option<Arc<Rules>> {
    AT_HAND.with_borrow(|all| all.iter().find(|it| it.id() == RulesId(hash)).cloned())
}

/// Looks at the rules with this hash, for something that is being read.
pub(crate) fn resolve_rules<T, E: de::Error>(
    hash: u64,
    look: impl FnOnce(&Arc<Rules>) -> T,
) -> Result<T, E> {
    let found = AT_HAND.with_borrow(|all| all.iter().find(|it| it.id() == RulesId(hash)).map(look));
    found.ok_or_else(|| {
        LACKED.set(true);
        E::custom("other data")
    })
}

/// For `#[serde(with)]` on an `Arc<Rules>`.
pub(crate) mod rules_by_handle {
    use super::*;

    pub fn serialize<S: Serializer>(rules: &Arc<Rules>, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_u64(rules.id().0)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<Rules>, D::Error> {
        resolve_rules(u64::deserialize(from)?, Arc::clone)
    }
}
