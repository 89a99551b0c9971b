use std::collections::BTreeMap;

use serde::Deserialize;

use crate::Id;
use crate::data::each_once;

/// A page of skills.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct SkillTree {
    /// Its id.
    pub id: Id,
    /// What the player reads.
    pub name: String,
    /// What it is about.
    pub text: String,
    /// Its picture, if that isn't named as the tree is.
    pub icon: Option<Id>,
}

/// Something that experience buys for good.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Skill {
    /// Saves name the skill by this.
    pub id: Id,
    /// What the player reads.
    #[serde(default)]
    pub name: String,
    /// What it does, for the player.
    #[serde(default)]
    pub text: String,
    /// Its picture, if that isn't named as the skill is.
    #[serde(default)]
    pub icon: Option<Id>,
    /// The tree that it is in.
    pub tree: Id,
    /// The experience that it takes.
    #[serde(default)]
    pub cost: u32,
    /// The skills that must be learned first.
    #[serde(default)]
    pub needs: Vec<Id>,
    /// The effects that are worn from then on.
    #[serde(default)]
    pub passives: Vec<Id>,
    /// The moves that can then be used as techniques.
    #[serde(default)]
    pub moves: Vec<Id>,
    /// The level that each style is raised to, which teaches its combos.
    #[serde(default, deserialize_with = "each_once")]
    pub levels: BTreeMap<Id, u8>,
    /// The recipes that it teaches.
    #[serde(default)]
    pub recipes: Vec<Id>,
}
