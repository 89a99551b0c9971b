//! Skills, and the trees that list them.

use std::collections::BTreeMap;

use riposte_core::Id;
use riposte_core::data::each_once;
use riposte_core::data::schema::Describe;
use serde::{Deserialize, Serialize};

/// A page of skills.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct SkillTree {
    /// The name that files and scripts know it by.
    pub id: Id,
    /// What the player reads.
    #[edit(start = "New Tree")]
    pub name: String,
    /// What it is about.
    pub text: String,
    /// Its picture, if that isn't named as the tree is.
    pub icon: Option<Id>,
}

/// Something that experience buys for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Skill {
    /// The name that files, scripts and saves know it by.
    pub id: Id,
    /// What the player reads.
    #[serde(default)]
    #[edit(start = "New Skill")]
    pub name: String,
    /// What it does, for the player.
    #[serde(default)]
    pub text: String,
    /// Its picture, if that isn't named as the skill is.
    #[serde(default)]
    pub icon: Option<Id>,
    /// The tree that it is in.
    #[edit(id = "skill_trees")]
    pub tree: Id,
    /// The experience that it takes.
    #[serde(default)]
    #[edit(start = 100)]
    pub cost: u32,
    /// The skills that must be learned first.
    #[serde(default)]
    #[edit(id = "skills")]
    pub needs: Vec<Id>,

    /// The effects that are worn from then on.
    #[serde(default)]
    #[edit(group = "Gives", id = "effects")]
    pub passives: Vec<Id>,
    /// The moves that can then be used as techniques.
    #[serde(default)]
    #[edit(id = "moves")]
    pub moves: Vec<Id>,
    /// The level that each style is raised to, which teaches its combos.
    #[serde(default, deserialize_with = "each_once")]
    #[edit(kind = pair(half("style", Kind::Id("styles")), half("level", COUNT)))]
    pub levels: BTreeMap<Id, u8>,
    /// The recipes that it teaches.
    #[serde(default)]
    #[edit(id = "recipes")]
    pub recipes: Vec<Id>,
}
