//! Combos as data: a pattern of keys and the finisher that it starts.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::Keys;
use crate::base::Id;
use crate::data::one;
use crate::data::schema::Describe;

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
    /// A label, except that a master combo needs the specialty.
    #[serde(default)]
    pub tier: Tier,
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

impl Combo {
    /// Whether it is known only in the player's specialty.
    pub fn needs_specialty(&self) -> bool {
        self.tier == Tier::Master
    }
}

/// How advanced a combo is.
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
    IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Tier {
    /// Two or three plain keys.
    #[default]
    Basic,
    /// Tends to bring in a dodge, a jump or the guard.
    Advanced,
    /// Needs beats.
    Expert,
    /// Long, mostly on the beat, and only in the specialty.
    Master,
}

impl Tier {
    /// The tier in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}
