//! The Dictionaries that describe items, recipes, skills and objectives to scripts.

use godot::prelude::*;
use riposte_adventure::{
    AdventureRules, Denial, Item, Objective, ObjectiveState, Recipe, Skill, Step,
};
use riposte_core::{Id, Micros, Reward};

use super::BattleAdventure;
use crate::values::{name, name_or_empty, names, record, text};

/// What the player reads of an entry that was given no name.
pub fn label(given: &str, id: &str) -> GString {
    if given.is_empty() { text(id).capitalize() } else { text(given) }
}

pub fn icon(given: &Option<Id>, id: &str) -> StringName {
    name(given.as_deref().unwrap_or(id))
}

fn refusal<T>(outcome: Result<T, Denial>) -> StringName {
    outcome.err().map(|denial| name(denial.id())).unwrap_or_default()
}

impl BattleAdventure {
    pub(super) fn item_record(&self, item: &Item) -> VarDictionary {
        let (core, id) = (&self.core, &item.id);
        let handle = self.tree.player.get().map(|player| player.bind().handle());
        let usable = handle.and_then(|handle| handle.view(|user, _| core.can_use(id, Some(user))));
        record! {
            "id": name(id),
            "name": label(&item.name, id),
            "text": text(&item.text),
            "icon": icon(&item.icon, id),
            "kind": name(&item.kind),
            "count": core.count(id),
            "stack": item.stack_size(core.rules()),
            "most": item.most.unwrap_or(0),
            "slots": item.slots_for(core.rules(), core.count(id)),
            "waiting": core.count_waiting(id),
            "slot": name_or_empty(item.kind(core.rules()).slot.as_ref()),
            "equipped": core.is_equipped(id),
            "heals": item.heals,
            "ammo": name_or_empty(item.ammo.as_ref()),
            "ammo_count": item.ammo.as_ref().map_or(0, |ammo| core.count(ammo)),
            "use_refusal": refusal(usable.unwrap_or_else(|| core.can_use(id, None))),
            "equip_refusal": refusal(core.can_equip(id)),
            "discard_refusal": refusal(core.can_discard(id, 1)),
        }
    }

    pub(super) fn count_records<'a>(
        &self,
        counts: impl IntoIterator<Item = (&'a Id, u32)>,
    ) -> Array<VarDictionary> {
        let describe = |(id, count): (&Id, u32)| {
            let item = self.core.rules().item(id).ok()?;
            Some(record! {
                "id": name(id),
                "name": label(&item.name, id),
                "icon": icon(&item.icon, id),
                "count": count,
                "have": self.core.count(id),
            })
        };
        counts.into_iter().filter_map(describe).collect()
    }

    pub(super) fn reward_record(&self, reward: &Reward) -> VarDictionary {
        record! {
            "items": self.count_records(reward.items.iter().map(|(id, &count)| (id, count))),
            "experience": reward.experience,
            "recipes": names(&reward.recipes),
            "passives": names(&reward.passives),
            "flags": names(&reward.flags),
        }
    }

    pub(super) fn recipe_record(&self, recipe: &Recipe) -> VarDictionary {
        let core = &self.core;
        let Ok(item) = core.rules().item(&recipe.makes) else { return VarDictionary::new() };
        record! {
            "id": name(&recipe.id),
            "name": label(if recipe.name.is_empty() { &item.name } else { &recipe.name }, &item.id),
            "text": text(if recipe.text.is_empty() { &item.text } else { &recipe.text }),
            "icon": icon(&item.icon, &item.id),
            "makes": name(&item.id),
            "kind": name(&item.kind),
            "count": recipe.count,
            "needs": self.count_records(recipe.needs.iter().map(|(id, &count)| (id, count))),
            "tools": self.count_records(recipe.tools.iter().map(|id| (id, 1))),
            "station": name_or_empty(recipe.station.as_ref()),
            "known": core.knows_recipe(recipe),
            "upgrade": core.upgraded_by(recipe).is_some(),
            "stock_left": core.stock_left(recipe).map_or(-1, i64::from),
            "refusal": refusal(core.can_craft(&recipe.id)),
        }
    }

    pub(super) fn skill_record(&self, skill: &Skill, depth: u32) -> VarDictionary {
        record! {
            "id": name(&skill.id),
            "name": label(&skill.name, &skill.id),
            "text": text(&skill.text),
            "icon": icon(&skill.icon, &skill.id),
            "tree": name(&skill.tree),
            "cost": skill.cost,
            "needs": names(&skill.needs),
            "depth": depth,
            "learned": self.core.has_skill(&skill.id),
            "recipes": names(&skill.recipes),
            "moves": names(&skill.moves),
            "refusal": refusal(self.core.can_learn(&skill.id)),
        }
    }

    pub(super) fn objective_record(&self, objective: &Objective) -> VarDictionary {
        let Ok(view) = self.core.objective(&objective.id) else { return VarDictionary::new() };
        let describe = |(place, step): (usize, &Step)| {
            let so_far = if place == view.step { view.progress } else { 0 };
            record! {
                "text": text(&step.text),
                "count": step.count,
                "progress": if place < view.step { step.count } else { so_far },
                "done": place < view.step,
                "takes": self.count_records(step.takes.iter().map(|(id, &count)| (id, count))),
            }
        };
        record! {
            "id": name(&objective.id),
            "name": label(&objective.name, &objective.id),
            "text": text(&objective.text),
            "icon": icon(&objective.icon, &objective.id),
            "kind": name(objective.kind.id()),
            "state": name(view.state.id()),
            "hidden": objective.is_hidden() && view.state != ObjectiveState::Done,
            "step": view.step as i64,
            "steps": objective.steps.iter().enumerate().map(describe).collect::<Array<_>>(),
            "seconds_left": view.time_left.map_or(0.0, Micros::seconds),
            "seconds": objective.within.map_or(0.0, Micros::seconds),
            "reward": self.reward_record(&objective.reward),
        }
    }
}
