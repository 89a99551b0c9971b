//! What enemies drop.

use riposte_core::Id;
use riposte_core::data::one;
use riposte_core::data::schema::Describe;
use serde::{Deserialize, Serialize};

/// What a kind of enemy leaves when it is killed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Drops {
    /// The enemy that drops them.
    #[edit(id = "enemies")]
    pub id: Id,
    /// Each is rolled for by itself.
    pub items: Vec<Loot>,
}

/// One item that an enemy may drop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Loot {
    /// Which.
    #[edit(id = "items")]
    pub item: Id,
    /// The fewest and the most.
    #[serde(default = "just_one")]
    #[edit(kind = pair(half("fewest", POINTS), half("most", QUANTITY)))]
    pub count: (u32, u32),
    /// How likely it is.
    #[serde(default = "one")]
    #[edit(kind = SHARE)]
    pub chance: f64,
}

fn just_one() -> (u32, u32) {
    (1, 1)
}
