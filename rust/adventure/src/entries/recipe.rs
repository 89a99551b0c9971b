//! Recipes: crafts, upgrades and purchases.

use std::collections::BTreeMap;

use riposte_core::Id;
use riposte_core::data::schema::Describe;
use riposte_core::data::{each_once, one};
use serde::{Deserialize, Serialize};

/// An exchange of items: a craft, an upgrade or a purchase.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Recipe {
    /// The name that files, scripts and saves know it by.
    pub id: Id,
    /// What the player reads, if not the item's name.
    #[serde(default)]
    pub name: String,
    /// What it does, if not the item's text.
    #[serde(default)]
    pub text: String,
    /// The item that it gives.
    #[edit(id = "items")]
    pub makes: Id,
    /// How many.
    #[serde(default = "one")]
    #[edit(kind = QUANTITY)]
    pub count: u32,
    /// The items that it takes. An upgrade takes the old item, and a purchase takes money.
    #[serde(default, deserialize_with = "each_once")]
    #[edit(kind = pair(half("item", Kind::Id("items")), half("count", QUANTITY)))]
    pub needs: BTreeMap<Id, u32>,
    /// The items that must be carried, and are kept.
    #[serde(default)]
    #[edit(id = "items")]
    pub tools: Vec<Id>,
    /// Where it is made or sold. Without one, anywhere.
    #[serde(default)]
    #[edit(start = "camp")]
    pub station: Option<Id>,
    /// Whether a skill or a reward must teach it first.
    #[serde(default)]
    pub locked: bool,
    /// How often it can be made.
    #[serde(default)]
    #[edit(kind = QUANTITY)]
    pub stock: Option<u32>,
}
