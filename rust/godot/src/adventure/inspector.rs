//! What the editor shows of an adventure and a pick-up: drop-downs of the data's ids, and warnings.

use std::sync::Arc;

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_core::{Reward, Rules};

use super::BattleAdventure;
use super::pickup::BattlePickup;
use super::rewards::{check_items, reward_from};
use crate::node::children_of_class;
use crate::inspector::{suggest_each, suggest_items};
use crate::space::is_spatial;
use crate::values::warnings;

fn rules_in_scene(node: &Node) -> Option<Arc<Rules>> {
    crate::inspector::rules_in_scene(node, "BattleAdventure")
}

/// What the adventure in a node's scene would have against a reward.
pub fn check_in_scene(node: &Node, reward: &Reward) -> Result<(), String> {
    rules_in_scene(node).map_or(Ok(()), |rules| reward.check(&rules).map_err(|fault| fault.to_string()))
}

impl BattleAdventure {
    pub(super) fn faults(&self) -> PackedStringArray {
        let rules = match self.data.fresh() {
            Ok(rules) => rules,
            Err(fault) => return warnings([fault]),
        };
        let items = check_items(&self.starting_items, &rules).err();
        let items = items.map(|fault| format!("{fault}\nMend Starting Items, or set Data Path."));
        let parent = self.base().get_parent();
        let has_twin = parent.is_some_and(|it| children_of_class::<Self>(&it).count() > 1);
        let twins = "A save holds one adventure. Remove all but one BattleAdventure.";
        warnings(items.into_iter().chain(has_twin.then(|| twins.to_owned())))
    }
}

impl BattlePickup {
    fn rules_in_scene(&self) -> Option<Arc<Rules>> {
        match self.chosen.get() {
            Some(adventure) => adventure.bind().data.fresh().ok(),
            None => rules_in_scene(&self.base()),
        }
    }

    pub(super) fn suggest(&self, property: &mut PropertyInfo) {
        let rules = || self.rules_in_scene().unwrap_or_else(Rules::built_in);
        if property.property_name == "items" || property.property_name == "cost" {
            suggest_items(property, &rules());
        } else if property.property_name == "recipes" {
            suggest_each(property, rules().recipes().iter().map(|it| &it.id));
        }
    }

    pub(super) fn faults(&self) -> PackedStringArray {
        let no_site = "It needs a place. Make it the child of a Node2D or a Node3D.";
        let no_site = (!self.base().get_parent().is_some_and(|it| is_spatial(&it))).then(|| no_site.to_owned());
        let fault = self.reward().and_then(|reward| {
            let Some(rules) = self.rules_in_scene() else {
                return reward_from(&self.cost, 0).map(drop);
            };
            reward.check(&rules).map_err(|fault| fault.to_string())?;
            check_items(&self.cost, &rules).map(drop)
        });
        let fault = fault.err().map(|fault| format!("{fault}\nMend Items, Recipes or Cost."));
        warnings(no_site.into_iter().chain(fault))
    }
}
