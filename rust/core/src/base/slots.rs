//! Things found by generational handles.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use slotmap::{Key, KeyData};

use super::prefetch;

/// A `SlotMap` forgets the order of its free slots when it is serialised. A restored battle would
/// then give a newcomer another handle, and so another place in the order of the step.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
pub(crate) struct Slots<K, T> {
    slots: Vec<SlotEntry<T>>,
    free: Vec<u32>,
    key: PhantomData<fn() -> K>,
}

/// A generation is odd, as handles need. The tag lies beside it, where an `Option`'s would be deep in
/// the value, and cost each look-up another cache line.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(u32)]
enum SlotEntry<T> {
    Free { generation: u32 },
    Used { generation: u32, value: T },
}

impl<T> SlotEntry<T> {
    fn generation(&self) -> u32 {
        let (Self::Free { generation } | Self::Used { generation, .. }) = self;
        *generation
    }

    #[inline]
    fn used(&self) -> Option<(u32, &T)> {
        let Self::Used { generation, value } = self else { return None };
        Some((*generation, value))
    }

    #[inline]
    fn used_mut(&mut self) -> Option<(u32, &mut T)> {
        let Self::Used { generation, value } = self else { return None };
        Some((*generation, value))
    }
}

impl<K, T> Default for Slots<K, T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), key: PhantomData }
    }
}

/// Handles count from 1.
fn join<K: Key>(place: usize, generation: u32) -> K {
    KeyData::from_ffi(u64::from(generation) << 32 | (place as u64 + 1)).into()
}

fn split(key: impl Key) -> (usize, u32) {
    let bits = key.data().as_ffi();
    ((bits as u32).wrapping_sub(1) as usize, (bits >> 32) as u32)
}

impl<K: Key, T> Slots<K, T> {
    pub fn insert(&mut self, value: T) -> K {
        let place = self.free.pop().map_or(self.slots.len(), |place| place as usize);
        if place == self.slots.len() {
            self.slots.push(SlotEntry::Free { generation: 1 });
        }
        let generation = self.slots[place].generation();
        self.slots[place] = SlotEntry::Used { generation, value };
        join(place, generation)
    }

    pub fn remove(&mut self, key: K) -> Option<T> {
        self.get(key)?;
        let (place, generation) = split(key);
        self.free.push(place as u32);
        let free = SlotEntry::Free { generation: generation.wrapping_add(2) };
        match std::mem::replace(&mut self.slots[place], free) {
            SlotEntry::Used { value, .. } => Some(value),
            SlotEntry::Free { .. } => None,
        }
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<&T> {
        let (place, generation) = split(key);
        Some(self.slots.get(place)?.used().filter(|it| it.0 == generation)?.1)
    }

    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut T> {
        let (place, generation) = split(key);
        Some(self.slots.get_mut(place)?.used_mut().filter(|it| it.0 == generation)?.1)
    }

    /// Asks for a value's memory, without reading any.
    #[inline]
    pub fn prefetch(&self, key: K) {
        prefetch::whole(self.slots.as_ptr().wrapping_add(split(key).0));
    }

    /// Asks for what a walk over the slots reads so many places after this value: the generation,
    /// which lies just before a value, and the value's first bytes.
    #[inline]
    pub fn prefetch_after(value: &T, places: usize, bytes: usize) {
        let (slot, generation) = (size_of::<SlotEntry<T>>(), align_of::<SlotEntry<T>>());
        let start = std::ptr::from_ref(value).wrapping_byte_add(places * slot - generation);
        prefetch::bytes(start, generation + bytes);
    }

    /// Whether the free list is just the empty slots, and every handle finds its own.
    pub fn is_sound(&self) -> bool {
        let mut free = self.free.clone();
        free.sort_unstable();
        let empty = self.slots.iter().zip(0..).filter(|it| it.0.used().is_none()).map(|it| it.1);
        empty.eq(free) && self.slots.iter().all(|it| it.generation() % 2 == 1)
    }

    pub fn contains_key(&self, key: K) -> bool {
        self.get(key).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &T)> + Clone {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(place, slot)| slot.used().map(|it| (join(place, it.0), it.1)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (K, &mut T)> {
        let slots = self.slots.iter_mut().enumerate();
        slots.filter_map(|(place, slot)| slot.used_mut().map(|it| (join(place, it.0), it.1)))
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().filter_map(|slot| Some(slot.used()?.1))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().filter_map(|slot| Some(slot.used_mut()?.1))
    }
}

impl<K: Key, T> Index<K> for Slots<K, T> {
    type Output = T;

    #[inline]
    fn index(&self, key: K) -> &T {
        self.get(key).expect("a handle is checked before it is used")
    }
}

impl<K: Key, T> IndexMut<K> for Slots<K, T> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut T {
        self.get_mut(key).expect("a handle is checked before it is used")
    }
}
