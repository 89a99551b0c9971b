//! The engine's names for ids, keys and signals, which cost more to make than most uses of them.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use godot::prelude::*;
use riposte_core::Id;
use rustc_hash::FxHashMap;

/// Past so many, scripts must be making ids up, and it starts afresh.
const MOST: usize = 4096;

type Table = FxHashMap<Id, (StringName, Variant)>;

thread_local! {
    /// Only the main thread has one, and only while the main loop runs: the engine must have its
    /// names back before it goes.
    static KNOWN: RefCell<ManuallyDrop<Option<Table>>> = const { RefCell::new(ManuallyDrop::new(None)) };
}

pub fn start() {
    KNOWN.with_borrow_mut(|known| **known = Some(Table::default()));
}

pub fn stop() {
    KNOWN.with_borrow_mut(|known| **known = None);
}

fn look_up<T>(text: &str, take: impl Fn(&(StringName, Variant)) -> T) -> T {
    let make = || (StringName::from(text), text.to_variant());
    KNOWN.with_borrow_mut(|known| {
        let Some(known) = known.as_mut() else { return take(&make()) };
        known.get(text).map(&take).unwrap_or_else(|| {
            if known.len() == MOST {
                known.clear();
            }
            take(known.entry(text.into()).or_insert_with(make))
        })
    })
}

pub fn name(id: &str) -> StringName {
    look_up(id, |known| known.0.clone())
}

/// Lends a name, which spares the engine counting it. `ask` must not look one up.
pub fn with_name<T>(id: &str, ask: impl Fn(&StringName) -> T) -> T {
    look_up(id, |known| ask(&known.0))
}

/// A Dictionary's key: a String.
pub fn key(key: &str) -> Variant {
    look_up(key, |known| known.1.clone())
}
