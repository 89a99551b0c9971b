//! Combos as data: a pattern of keys and the finisher that it starts.

use serde::{Deserialize, Serialize};

use super::Keys;
use crate::base::Id;
use crate::data::schema::Describe;
use crate::data::{Rules, id_or_word, one};

/// A pattern of keys and the finisher that it starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Combo {
    /// Saves name the combo by this.
    pub id: Id,
    /// What the player reads.
    #[edit(start = "NEW COMBO")]
    pub name: String,
    /// The style that it belongs to.
    #[edit(id = "styles")]
    pub style: Id,
    /// How advanced it is.
    #[serde(default = "basic", deserialize_with = "id_or_word")]
    #[edit(id = "tiers")]
    pub tier: Id,
    /// The style's level at which it is learned.
    #[serde(default = "one")]
    #[edit(kind = COUNT)]
    pub level: u8,
    /// Its pattern.
    #[edit(start = "H H L")]
    pub keys: Keys,
    /// The move that it starts. A weapon may put its own in that move's place.
    #[edit(id = "moves")]
    pub finisher: Id,
    /// Multiplies the finisher's damage or healing.
    #[serde(default = "one")]
    #[edit(kind = FACTOR)]
    pub power: f64,
    /// Applied to the finisher's first victim.
    #[serde(default)]
    #[edit(id = "effects")]
    pub effect: Option<Id>,
    /// Played instead of the finisher's own clip.
    #[serde(default)]
    pub clip: Option<Id>,
}

fn basic() -> Id {
    Id::new_static("basic")
}

impl Combo {
    /// Whether it is known only in the player's specialty.
    pub fn needs_specialty(&self, rules: &Rules) -> bool {
        rules.find::<Tier>(&self.tier).is_some_and(|it| it.needs_specialty)
    }
}

/// How advanced a combo is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Tier {
    /// The name that files and scripts know it by.
    pub id: Id,
    /// What the player reads.
    #[edit(start = "New Tier")]
    pub name: String,
    /// Whether its combos are known only in the player's specialty.
    pub needs_specialty: bool,
}
