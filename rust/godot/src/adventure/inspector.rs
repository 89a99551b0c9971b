//! What the editor shows of an adventure and a pick-up: drop-downs of the data's ids, and warnings.

use std::sync::Arc;

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use riposte_core::{Id, Reward, Rules};

use super::BattleAdventure;
use super::pickup::BattlePickup;
use super::rewards::{check_items, reward_from};
use crate::node::children_of_class;
use crate::values::{text, warnings};

/// A hint for the elements of a collection: a drop-down that still takes typing.
fn one_of<'a>(ids: impl Iterator<Item = &'a Id>) -> String {
    let ids: Vec<_> = ids.map(Id::as_str).filter(|id| !id.contains([',', ';', ':'])).collect();
    let (kind, hint) = (VariantType::STRING_NAME.ord(), PropertyHint::ENUM_SUGGESTION.ord());
    format!("{kind}/{hint}:{}", ids.join(","))
}

/// The Dictionary stays untyped, so that a script may assign any.
pub fn suggest_items(property: &mut PropertyInfo, rules: &Rules) {
    let (ids, count) = (one_of(rules.items().iter().map(|it| &it.id)), VariantType::INT.ord());
    property.hint_info.hint = PropertyHint::TYPE_STRING;
    property.hint_info.hint_string = text(&format!("{ids};{count}:"));
}

/// In a scene with no adventure, nothing says which data a node will meet.
fn in_scene(node: &Node) -> Option<Gd<BattleAdventure>> {
    let all = node.get_owner()?.find_children_ex("*").type_("BattleAdventure").owned(false).done();
    all.front()?.try_cast().ok()
}

/// What the adventure in a node's scene would have against a reward.
pub fn check_in_scene(node: &Node, reward: &Reward) -> Result<(), String> {
    let rules = in_scene(node).and_then(|adventure| adventure.bind().data.fresh().ok());
    rules.map_or(Ok(()), |rules| reward.check(&rules).map_err(|fault| fault.to_string()))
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
        self.chosen.get().or_else(|| in_scene(&self.base()))?.bind().data.fresh().ok()
    }

    pub(super) fn suggest(&self, property: &mut PropertyInfo) {
        let rules = || self.rules_in_scene().unwrap_or_else(Rules::built_in);
        if property.property_name == "items" || property.property_name == "cost" {
            suggest_items(property, &rules());
        } else if property.property_name == "recipes" {
            property.hint_info.hint = PropertyHint::TYPE_STRING;
            property.hint_info.hint_string =
                text(&one_of(rules().recipes().iter().map(|it| &it.id)));
        }
    }

    pub(super) fn faults(&self) -> PackedStringArray {
        let is_site = |it: Gd<Node>| it.is_class("Node2D") || it.is_class("Node3D");
        let no_site = "It needs a place. Make it the child of a Node2D or a Node3D.";
        let no_site = (!self.base().get_parent().is_some_and(is_site)).then(|| no_site.to_owned());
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
