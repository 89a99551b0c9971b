//! Crafts, upgrades and purchases.

use std::sync::Arc;

use riposte_core::Id;

use crate::activity::Activity;
use crate::bag::subtract;
use crate::{Adventure, AdventureEvent, AdventureRules, Denial, Item, Recipe};

impl Adventure {
    /// The station that the player stands at.
    pub fn station(&self) -> Option<&Id> {
        self.station.as_ref()
    }

    /// Says where the player stands. A save doesn't hold it.
    pub fn set_station(&mut self, station: Option<&str>) {
        self.station = station.map(Id::from);
    }

    /// Whether a recipe was never locked, or a skill or a reward has taught it.
    pub fn knows_recipe(&self, recipe: &Recipe) -> bool {
        !recipe.locked
            || self.state.recipes.contains(&recipe.id)
            || self.learned_skills().any(|skill| skill.recipes.contains(&recipe.id))
    }

    /// How much more often a recipe that has a stock can be made.
    pub fn stock_left(&self, recipe: &Recipe) -> Option<u32> {
        let made = self.state.made.get(&recipe.id).copied().unwrap_or(0);
        recipe.stock.map(|stock| stock.saturating_sub(made))
    }

    /// The ingredient that a recipe improves on: one that goes in the same slot as what it makes.
    pub fn upgraded_by(&self, recipe: &Recipe) -> Option<&Item> {
        let slot = self.known_item(&recipe.makes)?.kind(&self.rules).slot.as_ref()?;
        let needed = recipe.needs.keys().filter_map(|id| self.known_item(id));
        needed
            .filter(|it| it.kind(&self.rules).slot.as_ref() == Some(slot))
            .max_by_key(|it| self.is_equipped(&it.id))
    }

    /// Whether a recipe can be made now.
    pub fn can_craft(&self, recipe: &str) -> Result<(), Denial> {
        let recipe = self.rules.recipe(recipe)?;
        Denial::Locked.unless(self.knows_recipe(recipe))?;
        Denial::SoldOut.unless(self.stock_left(recipe) != Some(0))?;
        Denial::Station.unless(recipe.station.is_none() || recipe.station == self.station)?;
        Denial::Tools.unless(recipe.tools.iter().all(|tool| self.count(tool) > 0))?;
        Denial::Materials.unless(self.carries(&recipe.needs))?;
        let mut after = self.state.items.clone();
        for (id, &count) in &recipe.needs {
            subtract(&mut after, id, count);
        }
        Denial::BagFull
            .unless(self.room_in(&after, self.rules.item(&recipe.makes)?) >= recipe.count)
    }

    /// Makes or buys something, whole or not at all. An upgrade of what is equipped is equipped.
    pub fn craft(&mut self, recipe: &str) -> Result<(), Denial> {
        self.can_craft(recipe)?;
        let rules = Arc::clone(&self.rules);
        let recipe = rules.recipe(recipe)?;
        let was_worn = self.upgraded_by(recipe).is_some_and(|old| self.is_equipped(&old.id));
        self.take_items(&recipe.needs);
        self.receive(&recipe.makes, recipe.count);
        if was_worn {
            _ = self.equip(&recipe.makes);
        }
        if recipe.stock.is_some() {
            *self.state.made.entry(recipe.id.clone()).or_default() += 1;
        }
        self.events.push(AdventureEvent::Crafted(recipe.id.clone()));
        self.count_activity(&Activity::Craft(recipe.id.clone()), 1);
        self.update();
        Ok(())
    }

    pub(super) fn is_new_recipe(&self, id: &str) -> bool {
        self.rules.find::<crate::Recipe>(id).is_some_and(|recipe| !self.knows_recipe(recipe))
    }

    pub(super) fn learn_recipe(&mut self, id: &Id) {
        if self.is_new_recipe(id) {
            self.events.push(AdventureEvent::RecipeLearned(id.clone()));
        }
        self.state.recipes.insert(id.clone());
    }
}
