//! The keys that make combos. Each is a letter, which the data gives an action and a meaning.

use serde::{Deserialize, Serialize};
use strum::{FromRepr, IntoStaticStr};

use crate::base::{Error, Id};
use crate::data::Rules;
use crate::data::schema::Describe;

const LETTERS: &str = "LHDJGABCEFIKMNOPQRSTUVWXYZ";

/// A letter in a pattern. The five built-in ones have names, and come first.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, FromRepr,
)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Key {
    #[default]
    Light, Heavy, Dodge, Jump, Guard,
    A, B, C, E, F, I, K, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
}

impl Key {
    /// `L`, `H`, `D`, `J` and `G`.
    pub const BUILT_IN: [Self; 5] =
        [Self::Light, Self::Heavy, Self::Dodge, Self::Jump, Self::Guard];

    /// The key with this letter, in either case.
    pub fn of(letter: char) -> Option<Self> {
        Self::from_repr(LETTERS.find(letter.to_ascii_uppercase())?)
    }

    /// The key that has this id in the data.
    pub fn with_id(id: &str) -> Option<Self> {
        id.chars().next().and_then(Self::of).filter(|key| id == key.id())
    }

    /// Its letter, which is its id in the data.
    pub fn id(self) -> &'static str {
        &LETTERS[self as usize..][..1]
    }
}

/// What the data says of one key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Button {
    /// One capital letter, which patterns know it by.
    pub id: Id,
    /// What the player reads.
    pub name: String,
    /// The action of the input map that presses it.
    #[edit(start = "kick")]
    pub action: Id,
    /// Which of the weapon's moves it starts, if it has none of its own.
    pub acts_as: Role,
    /// The move that it starts, with any weapon.
    #[edit(id = "moves")]
    pub r#move: Option<Id>,
}

impl Button {
    /// Its key. Loading refuses a button that has none.
    pub fn key(&self) -> Option<Key> {
        Key::with_id(&self.id)
    }
}

/// What a key does when nothing says otherwise.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Describe, IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// The weapon's chain.
    #[default]
    Light,
    /// The weapon's heavy attack, which charges while the key is down.
    Heavy,
    /// A roll.
    Dodge,
    /// A jump.
    Jump,
    /// The guard, which stays up while the key is down.
    Guard,
}

impl Role {
    /// The role in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

impl Rules {
    /// Refuses a pattern that has a key which this data lacks.
    pub fn check_keys(&self, pattern: super::Keys) -> Result<(), Error> {
        pattern.iter().flat_map(super::Step::keys).try_for_each(|key| self.key(key.id()).map(drop))
    }

    /// Whether this data has every key of a pattern.
    pub fn has_keys(&self, pattern: super::Keys) -> bool {
        pattern.iter().flat_map(super::Step::keys).all(|it| self.find::<Button>(it.id()).is_some())
    }

    pub(crate) fn role_of(&self, key: Key) -> Role {
        self.find::<Button>(key.id()).map_or(Role::Light, |it| it.acts_as)
    }
}
