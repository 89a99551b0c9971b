//! The keys that make combos, and short sequences of them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::base::Error;
use crate::data::schema::{Describe, Kind};

/// One of the five keys that make combos.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Key {
    /// `L`
    Light = 0,
    /// `H`
    Heavy = 1,
    /// `D`
    Dodge = 2,
    /// `J`
    Jump = 3,
    /// `G`, a tap of the guard.
    Guard = 4,
}

impl Key {
    /// Every key, in the order of their numbers.
    pub const ALL: [Self; 5] = [Self::Light, Self::Heavy, Self::Dodge, Self::Jump, Self::Guard];

    /// The key's letter in a pattern.
    pub fn letter(self) -> char {
        match self {
            Self::Light => 'L',
            Self::Heavy => 'H',
            Self::Dodge => 'D',
            Self::Jump => 'J',
            Self::Guard => 'G',
        }
    }
}

/// Up to eight keys, each on the beat or not: a player's string or a combo's pattern.
///
/// The newest key is in the lowest bits, so comparing a tail is a mask and an equality.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Keys {
    nibbles: u32,
    stars: u8,
    len: u8,
}

impl Keys {
    /// How many keys are held.
    pub const CAPACITY: usize = 8;

    /// These keys and one more. The oldest drops out when there is no room.
    #[must_use]
    pub fn then(self, key: Key, on_beat: bool) -> Self {
        Self {
            nibbles: self.nibbles << 4 | key as u32,
            stars: self.stars << 1 | u8::from(on_beat),
            len: (self.len + 1).min(Self::CAPACITY as u8),
        }
    }

    /// How many keys there are.
    pub fn len(self) -> usize {
        usize::from(self.len)
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Each key and whether it is starred, oldest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = (Key, bool)> + ExactSizeIterator + Clone {
        (0..self.len).rev().map(move |age| {
            let key = Key::ALL[(self.nibbles >> (4 * age) & 0xf) as usize];
            (key, self.stars >> age & 1 == 1)
        })
    }

    pub(crate) fn star_count(self) -> u32 {
        self.stars.count_ones()
    }

    /// The first `count` keys, for a count from 1 to `len`.
    pub(crate) fn first(self, count: usize) -> Self {
        let dropped = self.len() - count;
        Self {
            nibbles: self.nibbles >> (4 * dropped),
            stars: self.stars >> dropped,
            len: count as u8,
        }
    }

    /// Whether the tail has the pattern's keys, on the beat wherever the pattern has a star.
    pub(crate) fn ends_with(self, pattern: Self) -> bool {
        let mask = ((1u64 << (4 * pattern.len)) - 1) as u32;
        self.len >= pattern.len
            && self.nibbles & mask == pattern.nibbles
            && pattern.stars & !self.stars == 0
    }

    /// The most keys at the tail that begin `pattern` without finishing it.
    pub(crate) fn progress_in(self, pattern: Self) -> usize {
        let most = self.len().min(pattern.len().saturating_sub(1));
        (1..=most).rev().find(|&count| self.ends_with(pattern.first(count))).unwrap_or(0)
    }

    /// Reads a string of any length, keeping its last eight keys as a tracker would.
    pub fn parse_tail(text: &str) -> Result<Self, Error> {
        Ok(read(text)?.into_iter().collect())
    }
}

fn bad_keys(text: &str, cause: String) -> Error {
    Error::BadKeys { text: text.chars().take(64).collect(), cause }
}

fn read(text: &str) -> Result<Vec<(Key, bool)>, Error> {
    let mut steps: Vec<(Key, bool)> = Vec::new();
    for symbol in text.chars().filter(|&symbol| !symbol.is_whitespace() && symbol != ',') {
        let key = Key::ALL.into_iter().find(|key| key.letter() == symbol.to_ascii_uppercase());
        match (key, symbol, steps.last_mut()) {
            (Some(key), _, _) => steps.push((key, false)),
            (None, '*', Some((_, star @ false))) => *star = true,
            (None, '*', _) => return Err(bad_keys(text, "a * must follow a key".into())),
            (None, _, _) => {
                let cause = format!("{symbol:?} is not one of L, H, D, J, G or *");
                return Err(bad_keys(text, cause));
            }
        }
    }
    Ok(steps)
}

impl FromIterator<(Key, bool)> for Keys {
    fn from_iter<I: IntoIterator<Item = (Key, bool)>>(steps: I) -> Self {
        steps.into_iter().fold(Self::default(), |keys, (key, star)| keys.then(key, star))
    }
}

/// Reads a pattern of one to eight keys. Letter case and spaces don't matter.
impl FromStr for Keys {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let steps = read(text)?;
        if steps.is_empty() || steps.len() > Self::CAPACITY {
            let cause = format!("a pattern has 1 to {} keys, not {}", Self::CAPACITY, steps.len());
            return Err(bad_keys(text, cause));
        }
        Ok(steps.into_iter().collect())
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (key, star)) in self.iter().enumerate() {
            let space = if index == 0 { "" } else { " " };
            write!(out, "{space}{}{}", key.letter(), if star { "*" } else { "" })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Keys {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\"{self}\"")
    }
}

impl Describe for Keys {
    fn kind() -> Kind {
        Kind::Keys
    }
}

impl Serialize for Keys {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() {
            out.collect_str(self)
        } else {
            (self.nibbles, self.stars, self.len).serialize(out)
        }
    }
}

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            let (nibbles, stars, len) = Deserialize::deserialize(deserializer)?;
            let is_key = |age| (nibbles >> (4 * age) & 0xf) < Key::ALL.len() as u32;
            let sound = usize::from(len) <= Self::CAPACITY && (0..len).all(is_key);
            return sound
                .then_some(Self { nibbles, stars, len })
                .ok_or(de::Error::custom("bad keys"));
        }
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
