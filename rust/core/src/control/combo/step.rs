//! One step of a pattern: a key, with the directions, motion, second key or hold that go with it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Key;

/// A direction that is held with a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Down,
    Forward,
    Back,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Forward, Self::Back];

    /// Its word in a pattern.
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub(crate) fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// Up to eight directions in numpad notation, as if facing right: 2 is down and 6 is forward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
// A player holds dozens of steps, which this takes from 16 bytes to 10.
#[repr(Rust, packed)]
pub struct Motion {
    /// The last is in the lowest four bits.
    pub(super) digits: u32,
    /// Whether the first must be held for a while.
    pub is_charged: bool,
}

impl Motion {
    pub(crate) const CAPACITY: usize = 8;

    pub(crate) fn len(self) -> usize {
        (32 - self.digits.leading_zeros()).div_ceil(4) as usize
    }

    /// Whether there is no motion.
    pub fn is_empty(self) -> bool {
        self.digits == 0
    }

    /// Its directions, first to last.
    pub fn digits(self) -> impl DoubleEndedIterator<Item = u8> {
        (0..self.len()).rev().map(move |age| (self.digits >> (4 * age) & 0xf) as u8)
    }

    /// A half circle ends in a quarter circle.
    fn ends_with(self, wanted: Self) -> bool {
        let mask = ((1u64 << (4 * wanted.len())) - 1) as u32;
        self == wanted || (!wanted.is_charged && self.digits & mask == { wanted.digits })
    }
}

/// How long a key is down. Each counts as those before it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, strum::FromRepr)]
pub enum Grip {
    /// It has been pressed.
    #[default]
    Tap,
    /// It has been held.
    Hold,
    /// It has been held and let go.
    Release,
}

/// What a pattern asks for at one place, or what a player did there.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Step {
    /// Its key. Of two together, the one with the lower number.
    pub key: Key,
    /// The other of two together.
    pub with: Option<Key>,
    /// A bit for each [`Direction`].
    pub(crate) held: u8,
    /// What the stick did before it.
    pub motion: Motion,
    /// Whether it is a tap, a hold or a release.
    pub grip: Grip,
    /// Whether it is starred.
    pub on_beat: bool,
}

impl From<Key> for Step {
    fn from(key: Key) -> Self {
        Self { key, ..Self::default() }
    }
}

impl Step {
    /// The same, on the beat or not.
    #[must_use]
    pub fn timed(self, on_beat: bool) -> Self {
        Self { on_beat, ..self }
    }

    /// The same, with another grip.
    #[must_use]
    pub fn gripped(self, grip: Grip) -> Self {
        Self { grip, ..self }
    }

    pub(crate) fn together(self, other: Key) -> Self {
        Self { key: self.key.min(other), with: Some(self.key.max(other)), ..self }
    }

    /// The same, with one key in another's place.
    #[must_use]
    pub fn swapped(self, old: Key, new: Key) -> Self {
        let swap = |key| if key == old { new } else { key };
        let first = Self { key: swap(self.key), ..self };
        self.with.map_or(first, |other| first.together(swap(other)))
    }

    /// Its key, or both.
    pub fn keys(self) -> impl Iterator<Item = Key> {
        [self.key].into_iter().chain(self.with)
    }

    /// The directions that are held with it.
    pub fn directions(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |it| self.held & it.bit() != 0)
    }

    /// Whether it has all that `wanted` asks for.
    pub(crate) fn meets(self, wanted: Self) -> bool {
        (self.key, self.with) == (wanted.key, wanted.with)
            && wanted.held & !self.held == 0
            && self.motion.ends_with(wanted.motion)
            && self.grip >= wanted.grip
            && (self.on_beat || !wanted.on_beat)
    }

    /// How much it asks for besides its key and the beat. Of two that are met, the more demanding
    /// is what the player meant.
    pub(crate) fn demands(self) -> (Grip, bool, usize, u32) {
        let motion = 2 * self.motion.len() + usize::from(self.motion.is_charged);
        (self.grip, self.with.is_some(), motion, self.held.count_ones())
    }

    /// Whether it is more than a key. A direction is left out, as walking holds one by chance.
    pub(crate) fn is_deliberate(self) -> bool {
        !Self { held: 0, ..self }.is_plain()
    }

    /// Whether it is only a key, on the beat or not.
    pub fn is_plain(self) -> bool {
        self.timed(false) == self.key.into()
    }

    /// A plain step fits in one byte of a snapshot.
    fn packed(self) -> u64 {
        self.key as u64
            | u64::from(self.on_beat) << 5
            | (self.grip as u64) << 6
            | self.with.map_or(0, |it| it as u64) << 8
            | u64::from(self.held) << 13
            | u64::from(self.motion.is_charged) << 17
            | u64::from(self.motion.digits) << 18
    }

    fn unpacked(bits: u64) -> Option<Self> {
        let part = |from: u32, count: u32| (bits >> from & ((1 << count) - 1)) as usize;
        let motion = Motion { digits: part(18, 32) as u32, is_charged: part(17, 1) == 1 };
        let step = Self {
            key: Key::from_repr(part(0, 5))?,
            on_beat: part(5, 1) == 1,
            grip: Grip::from_repr(part(6, 2))?,
            // The first key is never the higher of two.
            with: Some(Key::from_repr(part(8, 5))?).filter(|&it| it != Key::Light),
            held: part(13, 4) as u8,
            motion,
        };
        motion.digits().all(|it| (1..=9).contains(&it)).then_some(step)
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() { out.collect_str(self) } else { self.packed().serialize(out) }
    }
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            return String::deserialize(from)?.parse().map_err(de::Error::custom);
        }
        Self::unpacked(u64::deserialize(from)?).ok_or_else(|| de::Error::custom("bad keys"))
    }
}
