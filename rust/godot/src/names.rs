//! The engine's names for ids, keys and signals, which cost more to make than most uses of them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::mem::ManuallyDrop;

use godot::prelude::*;
use riposte_core::Id;

/// Past so many, scripts must be making ids up, and it starts afresh.
const MOST: usize = 4096;

struct Known {
    name: StringName,
    /// The name, and the same as a String, as Variants.
    variants: [Variant; 2],
}

/// FNV-1a, which is quick on short text.
#[derive(Default)]
struct Fnv(u64);

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Table = HashMap<Id, Known, BuildHasherDefault<Fnv>>;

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

fn look_up<T>(text: &str, take: fn(&Known) -> T) -> T {
    let make = || {
        let name = StringName::from(text);
        Known { variants: [name.to_variant(), text.to_variant()], name }
    };
    KNOWN.with_borrow_mut(|known| {
        let Some(known) = known.as_mut() else { return take(&make()) };
        known.get(text).map(take).unwrap_or_else(|| {
            if known.len() == MOST {
                known.clear();
            }
            take(known.entry(text.into()).or_insert_with(make))
        })
    })
}

pub fn name(id: &str) -> StringName {
    look_up(id, |known| known.name.clone())
}

/// A signal's name, as `emit_signal` takes it.
pub fn signal(name: &str) -> Variant {
    look_up(name, |known| known.variants[0].clone())
}

/// A Dictionary's key: a String.
pub fn key(key: &str) -> Variant {
    look_up(key, |known| known.variants[1].clone())
}
