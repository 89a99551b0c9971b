//! Styles and weapons as data: which move each key starts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::{Id, Micros};
use crate::data::schema::Describe;

/// A way of fighting, with its own level and combos.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Style {
    /// The name that files, scripts and saves know it by.
    pub id: Id,
    /// What the player reads.
    #[edit(start = "New Style")]
    pub name: String,
    /// Its weapons. Taking up the style draws the first.
    #[edit(id = "weapons")]
    pub weapons: Vec<Id>,
}

/// Which move each key starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Weapon {
    /// Its id, and the animation library that is searched first.
    pub id: Id,
    /// The light attacks, in order.
    #[edit(id = "moves")]
    pub chain: Vec<Id>,
    /// The heavy attack.
    #[edit(id = "moves")]
    pub heavy: Id,
    /// What holding the heavy turns it into, in rising order.
    #[serde(default)]
    pub charges: Vec<Charge>,
    /// The light attack in the air. Without one, the chain's first.
    #[serde(default)]
    #[edit(id = "moves")]
    pub air_light: Option<Id>,
    /// What a heavy attack or heavy finisher becomes in the air. Without one, it stays as it is.
    #[serde(default)]
    #[edit(id = "moves")]
    pub plunge: Option<Id>,
    /// The moves that are cast directly for special points.
    #[serde(default)]
    #[edit(id = "moves")]
    pub specials: Vec<Id>,
    /// The weapon's own moves for the finishers that combos name.
    #[serde(default)]
    #[edit(kind = pair(half("named", Kind::Id("moves")), half("becomes", Kind::Id("moves"))))]
    pub finishers: BTreeMap<Id, Id>,
}

impl Weapon {
    /// The move that this weapon makes for a combo's finisher.
    pub fn finisher<'a>(&'a self, named: &'a Id) -> &'a Id {
        self.finishers.get(named).unwrap_or(named)
    }
}

/// One stage of a charged heavy attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Charge {
    /// How long the key is held past the heavy's windup.
    pub after: Micros,
    /// The move that letting go then starts.
    #[edit(id = "moves")]
    pub becomes: Id,
}
