//! Objectives, their steps, and the goals that steps count.

use std::collections::BTreeMap;

use riposte_core::data::schema::Describe;
use riposte_core::data::{each_once, one};
use riposte_core::{Id, Micros, Reward};
use serde::{Deserialize, Serialize};

/// A quest, a challenge, a secret, a page of lore or an achievement.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Objective {
    /// The name that files, scripts and saves know it by.
    pub id: Id,
    /// What the player reads.
    #[edit(start = "New Objective")]
    pub name: String,
    /// What it is about. For lore, the page itself.
    pub text: String,
    /// Its picture, if that isn't named as the objective is.
    pub icon: Option<Id>,
    /// Where a journal lists it.
    pub kind: ObjectiveKind,
    /// Whether the player learns of it only once it is done, as of every secret and all lore.
    pub hidden: bool,

    /// The objectives that must be done first.
    #[edit(group = "Course", id = "objectives")]
    pub needs: Vec<Id>,
    /// What starts it, and starts it again after a failure. Without one, it starts by itself.
    #[edit(start_ron = r#"Event(name: "talked")"#)]
    pub starts_on: Option<Goal>,
    /// What is to be done, in order.
    #[edit(required)]
    pub steps: Vec<Step>,
    /// Any of these fails it.
    pub fails_on: Vec<Goal>,
    /// It fails after this long. One that starts by itself is timed from its first progress.
    #[edit(start = 60)]
    pub within: Option<Micros>,
    /// Given once, when it is done.
    pub reward: Reward,
}

impl Objective {
    /// Whether the player learns of it only once it is done, as of every secret and all lore.
    pub fn is_hidden(&self) -> bool {
        self.hidden || matches!(self.kind, ObjectiveKind::Secret | ObjectiveKind::Lore)
    }
}

/// Where a journal lists an objective.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Describe,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum ObjectiveKind {
    /// Part of the main story.
    #[default]
    Quest,
    /// An errand.
    SideQuest,
    /// A trial that can be tried again.
    Challenge,
    /// A place to find.
    Secret,
    /// A page to collect and reread.
    Lore,
    /// A feat or a milestone.
    Achievement,
}

impl ObjectiveKind {
    /// The kind in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// One part of an objective.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Step {
    /// What the journal says.
    #[serde(default)]
    pub text: String,
    /// What is counted. A field that is left out stands for any.
    pub goal: Goal,
    /// How many.
    #[serde(default = "one")]
    #[edit(kind = QUANTITY)]
    pub count: u32,
    /// Items that are handed over. Without them, the step can't end.
    #[serde(default, deserialize_with = "each_once")]
    #[edit(kind = pair(half("item", Kind::Id("items")), half("count", QUANTITY)))]
    pub takes: BTreeMap<Id, u32>,
    /// Given the first time that the step ends.
    #[serde(default)]
    pub reward: Reward,
}

/// Something to count. A field that is left out stands for any.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Goal {
    /// A foe is killed.
    Kill {
        /// Its archetype.
        #[edit(id = "enemies")]
        enemy: Option<Id>,
        /// The move of the last blow.
        #[edit(id = "moves")]
        by: Option<Id>,
    },
    /// A blow lands on a foe.
    Hit {
        /// Its move.
        #[edit(id = "moves")]
        by: Option<Id>,
    },
    /// A finisher lands.
    Finisher {
        /// Its combo.
        #[edit(id = "combos")]
        combo: Option<Id>,
    },
    /// An effect is set off on a foe.
    Effect {
        /// Which.
        #[edit(id = "effects")]
        effect: Option<Id>,
    },
    /// A blow is parried.
    Parry,
    /// A blow is blocked.
    Block,
    /// A blow is dodged.
    Dodge,
    /// The player loses health.
    Hurt,
    /// The player dies.
    Die,
    /// Something is made or bought.
    Craft {
        /// By this recipe.
        #[edit(id = "recipes")]
        recipe: Option<Id>,
    },
    /// An item is used.
    Use {
        /// Which.
        #[edit(id = "items")]
        item: Option<Id>,
    },
    /// The game reports something while the step is current.
    Event {
        /// What the game calls it.
        #[edit(start = "talked")]
        name: Id,
    },
    /// A flag's value, which is also how often its name was ever reported.
    Flag {
        /// What the game calls it.
        #[edit(start = "arrived")]
        name: Id,
    },
    /// How many of an item are carried.
    Have {
        /// Which.
        #[edit(id = "items")]
        item: Id,
    },
    /// How many different items are carried.
    Own {
        /// Of this kind.
        #[serde(default, deserialize_with = "riposte_core::data::optional_id_or_word")]
        #[edit(id = "item_kinds")]
        kind: Option<Id>,
    },
    /// How many skills are learned.
    Learn {
        /// Only this one.
        #[edit(id = "skills")]
        skill: Option<Id>,
        /// Of this tree.
        #[edit(id = "skill_trees")]
        tree: Option<Id>,
    },
    /// How many objectives are done.
    Finish {
        /// Only this one.
        #[edit(id = "objectives")]
        objective: Option<Id>,
        /// Of this kind.
        kind: Option<ObjectiveKind>,
    },
}

/// Whether a goal's field lets a value through.
pub(crate) fn passes_filter<T: PartialEq>(wanted: &Option<T>, found: &T) -> bool {
    wanted.as_ref().is_none_or(|wanted| wanted == found)
}
