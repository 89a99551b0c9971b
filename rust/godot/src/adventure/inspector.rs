//! What the editor shows of an adventure and a pick-up: drop-downs of the data's ids, and warnings.

use std::sync::Arc;

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_adventure::AdventureRules;
use riposte_core::{Reward, Rules};

use super::BattleAdventure;
use super::pickup::BattlePickup;
use super::rewards::{check_items, reward_from};
use crate::inspector::{parent_fault, save_id_fault, suggest_each, suggest_items, twin_fault};
use crate::values::warnings;

fn rules_in_scene(node: &Node) -> Option<Arc<Rules>> {
    crate::inspector::rules_in_scene(node, "BattleAdventure")
}

/// Makes a reward's items a drop-down of those that the adventure in a node's scene has.
pub fn suggest_in_scene(node: &Node, property: &mut PropertyInfo) {
    suggest_items(property, &rules_in_scene(node).unwrap_or_else(Rules::built_in));
}

/// What the adventure in a node's scene would have against a reward.
pub fn check_in_scene(node: &Node, reward: &Reward) -> Result<(), String> {
    rules_in_scene(node).map_or(Ok(()), |rules| {
        riposte_adventure::check_reward(reward, &rules).map_err(|fault| fault.to_string())
    })
}

impl BattleAdventure {
    pub(super) fn faults(&self) -> PackedStringArray {
        let rules = match self.data.fresh() {
            Ok(rules) => rules,
            Err(fault) => return warnings([fault]),
        };
        let items = check_items(&self.starting_items, &rules).err();
        let items = items.map(|fault| format!("{fault}\nMend Starting Items, or set Data Path."));
        warnings(items.into_iter().chain(twin_fault(&self.base(), "A save holds one adventure.")))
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
        let fault = self.reward().and_then(|reward| {
            let Some(rules) = self.rules_in_scene() else {
                return reward_from(&self.cost, 0).map(drop);
            };
            riposte_adventure::check_reward(&reward, &rules).map_err(|fault| fault.to_string())?;
            check_items(&self.cost, &rules).map(drop)
        });
        let fault = fault.err().map(|fault| format!("{fault}\nMend Items, Recipes or Cost."));
        let node = self.base();
        warnings([parent_fault(&node, "site"), fault, save_id_fault(&node)].into_iter().flatten())
    }
}
