//! Styles and weapons as data: which move each key starts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Keys;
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
    /// Moves for particular inputs and situations, which come before all the above.
    #[serde(default)]
    pub inputs: Vec<WeaponInput>,
    /// The weapon's own moves for the finishers that combos name.
    #[serde(default)]
    #[edit(kind = pair(half("named", Kind::Id("moves")), half("becomes", Kind::Id("moves"))))]
    pub finishers: BTreeMap<Id, Id>,
}

/// A move that one input starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WeaponInput {
    /// One step of a pattern, such as up+L or 236L.
    #[edit(start = "forward+H")]
    pub input: Keys,
    /// Where and when it applies.
    #[serde(default)]
    pub when: Situation,
    /// Whether it applies only in a fight that is seen from the side.
    #[serde(default)]
    pub side_on: bool,
    /// The move that it starts.
    #[edit(id = "moves")]
    pub r#move: Id,
}

impl WeaponInput {
    /// Its input's one step.
    pub fn step(&self) -> super::Step {
        self.input.last().unwrap_or_default()
    }
}

/// What a fighter is doing as an input comes. Of several that hold, the last listed wins.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Describe,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Situation {
    /// Anything.
    #[default]
    Any,
    /// It is on the ground.
    Ground,
    /// It is in the air.
    Air,
    /// It has been running for the tuning's `run_up`.
    Running,
    /// Its last move was a dodge, which has only just ended or is ending.
    AfterDodge,
    /// It has just parried.
    AfterParry,
}

impl Situation {
    /// The situation in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

impl Weapon {
    /// Every move that its keys and specials start.
    pub fn moves(&self) -> impl Iterator<Item = &Id> {
        (self.chain.iter().chain([&self.heavy]))
            .chain(self.charges.iter().map(|charge| &charge.becomes))
            .chain(self.air_light.iter().chain(&self.plunge).chain(&self.specials))
            .chain(self.inputs.iter().map(|it| &it.r#move))
    }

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
