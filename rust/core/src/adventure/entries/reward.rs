use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::data::schema::Describe;
use crate::data::{each_once, one};
use crate::{Error, Id, Rules};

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

    /// Whether the data has all that it names.
    pub fn check(&self, rules: &Rules) -> Result<(), Error> {
        self.items.keys().try_for_each(|id| rules.item(id).map(drop))?;
        self.recipes.iter().try_for_each(|id| rules.recipe(id).map(drop))?;
        self.passives.iter().try_for_each(|id| rules.effect(id).map(drop))
    }
}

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
