//! The adventure's sections of a data file, and loading a file that may have them.

mod check;

use std::fmt::Debug;
use std::sync::Arc;

use once_cell::sync::Lazy;
use riposte_core::data::schema::Section;
use riposte_core::data::{Extension, InRules, Pack, Sections};
use riposte_core::{DataError, Error, Reward, Rules};

use crate::{Drops, Home, Item, ItemKind, Objective, Recipe, Region, Skill, SkillTree, Slot};

riposte_core::sections! {
    struct AdventureData, checked by check::check, lookups AdventureRules {
        items: Item, "item", item, ById;
        item_kinds: ItemKind, "item kind", item_kind, ById;
        slots: Slot, "slot", slot, ById;
        recipes: Recipe, "recipe", recipe, ById;
        drops: Drops, "drops of", drops_of, ById;
        skill_trees: SkillTree, "skill tree", skill_tree, ById;
        skills: Skill, "skill", skill, ById;
        objectives: Objective, "objective", objective, ById;
        regions: Region, "region", region, Replaceable;
        homes: Home, "home", home, Replaceable;
    }
}

const PACKS: &[Pack] = riposte_core::packs![
    "kinds": Always,
    "items": Needing(&["perks", "styles", "bestiary"]),
    "recipes": Needing(&["items", "skills"]),
    "skills": Needing(&["recipes"]),
    "homes": Needing(&["items"]),
];

static BUILT_IN: Lazy<AdventureData> = Lazy::new(|| {
    AdventureData::of(&Rules::built_in().with_packs(AdventureData::default(), PACKS)).clone()
});

/// Rules that were loaded without these sections have the built-in ones.
impl InRules for AdventureData {
    fn of(rules: &Rules) -> &Self {
        rules.extension::<Self>().unwrap_or_else(|| &BUILT_IN)
    }
}

/// As [`Rules::load`], for a file that may have the adventure's sections too.
pub fn load(name: &str, bytes: &[u8]) -> Result<Arc<Rules>, DataError> {
    Rules::load_with(Extension { built_in: &*BUILT_IN, packs: PACKS }, name, bytes)
}

/// As [`Rules::inspect`], for a file that may have the adventure's sections too.
pub fn inspect(name: &str, text: &str) -> Result<Arc<Rules>, Vec<(&'static str, DataError)>> {
    Rules::inspect(Extension { built_in: &*BUILT_IN, packs: PACKS }, name, text)
}

/// The files of the built-in data: the core's, then the adventure's.
pub fn packs() -> impl Iterator<Item = &'static Pack> {
    Rules::packs().iter().chain(PACKS)
}

/// The description of every section: the core's, then the adventure's.
#[inline]
pub fn schema() -> Vec<Section> {
    let mut sections = Rules::schema();
    AdventureData::describe(&mut sections);
    sections
}

/// An entry of any section, for a tool to print.
pub fn entry<'a>(rules: &'a Rules, section: &str, id: &str) -> Option<&'a dyn Debug> {
    rules.entry(section, id).or_else(|| AdventureData::of(rules).entry(section, id))
}

/// Whether the data has all that a reward names.
pub fn check_reward(reward: &Reward, rules: &Rules) -> Result<(), Error> {
    reward.items.keys().try_for_each(|id| rules.item(id).map(drop))?;
    reward.recipes.iter().try_for_each(|id| rules.recipe(id).map(drop))?;
    reward.passives.iter().try_for_each(|id| rules.effect(id).map(drop))
}
