use std::collections::BTreeMap;

use serde::Deserialize;

use crate::Id;
use crate::data::{each_once, one};

/// An exchange of items: a craft, an upgrade or a purchase.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Recipe {
    /// Saves name the recipe by this.
    pub id: Id,
    /// What the player reads, if not the item's name.
    #[serde(default)]
    pub name: String,
    /// What it does, if not the item's text.
    #[serde(default)]
    pub text: String,
    /// The item that it gives.
    pub makes: Id,
    /// How many.
    #[serde(default = "one")]
    pub count: u32,
    /// The items that it takes.
    #[serde(default, deserialize_with = "each_once")]
    pub needs: BTreeMap<Id, u32>,
    /// The items that must be carried, and are kept.
    #[serde(default)]
    pub tools: Vec<Id>,
    /// Where it is made or sold. Without one, anywhere.
    #[serde(default)]
    pub station: Option<Id>,
    /// Whether a skill or a reward must teach it first.
    #[serde(default)]
    pub locked: bool,
    /// How often it can be made.
    #[serde(default)]
    pub stock: Option<u32>,
}
