//! What a won fight pays. The battle gives the experience, and passes the rest to the game unread.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::Id;
use crate::data::each_once;
use crate::data::schema::Describe;

/// What an objective, a pick-up or a won fight gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Reward {
    /// How many of each item.
    #[serde(deserialize_with = "each_once")]
    #[edit(kind = pair(half("item", Kind::Id("items")), half("count", QUANTITY)))]
    pub items: BTreeMap<Id, u32>,
    /// Experience to spend on skills.
    pub experience: u32,
    /// The recipes that it teaches.
    #[edit(id = "recipes")]
    pub recipes: Vec<Id>,
    /// The effects that are worn from then on.
    #[edit(id = "effects")]
    pub passives: Vec<Id>,
    /// The flags that it sets.
    pub flags: Vec<Id>,
}

impl Reward {
    /// Whether it gives nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
