//! Short sequences of steps.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use smallvec::SmallVec;

use super::Step;
use crate::data::schema::{Describe, Kind};

/// Up to eight steps: a player's string or a combo's pattern.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Keys {
    /// Oldest first. Those past `len` are the default.
    steps: [Step; Self::CAPACITY],
    len: u8,
}

impl Keys {
    /// How many steps are held.
    pub const CAPACITY: usize = 8;

    /// These steps and one more. The oldest drops out when there is no room.
    #[must_use]
    pub fn then(mut self, step: Step) -> Self {
        if self.len() == Self::CAPACITY {
            self.steps.rotate_left(1);
            self.len -= 1;
        }
        self.steps[self.len()] = step;
        self.len += 1;
        self
    }

    /// How many steps there are.
    pub fn len(&self) -> usize {
        usize::from(self.len)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Each step, oldest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Step> + ExactSizeIterator + Clone {
        self.steps.into_iter().take(self.len())
    }

    /// The newest step.
    pub fn last(&self) -> Option<Step> {
        self.steps().last().copied()
    }

    fn steps(&self) -> &[Step] {
        &self.steps[..self.len()]
    }

    pub(crate) fn star_count(self) -> usize {
        self.iter().filter(|it| it.on_beat).count()
    }

    /// The first `count` steps.
    pub(crate) fn first(self, count: usize) -> Self {
        self.iter().take(count).collect()
    }

    /// Whether the tail meets each step of the pattern.
    pub(crate) fn ends_with(&self, pattern: &Self) -> bool {
        self.len >= pattern.len && self.ends_with_steps(pattern.steps())
    }

    /// The pattern's last step, if the tail meets all those before it.
    pub(crate) fn next_in(&self, pattern: &Self) -> Option<Step> {
        let (last, before) = pattern.steps().split_last()?;
        (self.len() >= before.len() && self.ends_with_steps(before)).then_some(*last)
    }

    fn ends_with_steps(&self, wanted: &[Step]) -> bool {
        self.steps().iter().rev().zip(wanted.iter().rev()).all(|(made, wanted)| made.meets(*wanted))
    }

    /// The most steps at the tail that begin `pattern` without finishing it.
    pub(crate) fn progress_in(&self, pattern: &Self) -> usize {
        let most = self.len().min(pattern.len().saturating_sub(1));
        (1..=most).rev().find(|&count| self.ends_with_steps(&pattern.steps[..count])).unwrap_or(0)
    }
}

impl FromIterator<Step> for Keys {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        steps.into_iter().fold(Self::default(), Self::then)
    }
}

impl Describe for Keys {
    fn kind() -> Kind {
        Kind::Keys
    }
}

impl Serialize for Keys {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() { out.collect_str(self) } else { self.steps().serialize(out) }
    }
}

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            return String::deserialize(from)?.parse().map_err(de::Error::custom);
        }
        Ok(SmallVec::<[Step; Self::CAPACITY]>::deserialize(from)?.into_iter().collect())
    }
}
