//! What a BattleAdventure can be asked.

use godot::prelude::*;
use riposte_adventure::{AdventureRules, Denial, Item, ObjectiveKind, ObjectiveState};
use riposte_core::{Error, Rules};
use strum::VariantArray;

use super::BattleAdventure;
use super::records::{icon, label};
use crate::engine::call::CallSite;
use crate::values::{name, names, one_of, record, text, warnings};

#[godot_api(secondary)]
impl BattleAdventure {
    /// How many of an item are carried, equipped or not.
    #[func]
    fn get_count(&self, id: StringName) -> i64 {
        self.look_up("get_count", &id, Rules::item, |it| self.core.count(&it.id).into())
    }

    /// The experience that is left to spend on skills.
    #[func]
    fn get_experience(&self) -> i64 {
        self.core.experience().into()
    }

    /// How many of [member bag_slots] are in use.
    #[func]
    fn get_used_slots(&self) -> i64 {
        self.core.used_slots().into()
    }

    /// The items in a slot: `weapon`, `armor`, `secondary`, `artifact`, `cosmetic` or one of
    /// your own.
    #[func]
    fn get_equipped(&self, slot: StringName) -> Array<StringName> {
        let slot =
            CallSite::of(self, "get_equipped").check(self.core.rules().slot(&slot.to_string()));
        names(slot.into_iter().flat_map(|slot| self.core.equipped(&slot.id)).map(|item| &item.id))
    }

    /// An item's `id`, `name`, `text`, `icon`, `kind`, `count`, `stack`, `most` (0 for no limit),
    /// the `slots` that it fills, how many are `waiting`, its `slot`, whether it is `equipped`,
    /// what it `heals`, its `ammo` and `ammo_count`, and `use_refusal`, `equip_refusal` and
    /// `discard_refusal`, each empty if that can be done now.
    #[func]
    fn get_item(&self, id: StringName) -> VarDictionary {
        self.look_up("get_item", &id, Rules::item, |item| self.item_record(item))
    }

    /// The items that are carried, as [method get_item] has them: all, or those of a kind.
    #[func]
    fn get_items(&self, #[opt(default = "")] kind: StringName) -> Array<VarDictionary> {
        if !CallSite::of(self, "get_items").is_on_right_thread() {
            return Array::new();
        }
        let carried = self.items_of("get_items", &kind).filter(|it| self.core.count(&it.id) > 0);
        carried.map(|item| self.item_record(item)).collect()
    }

    /// As [method get_items], with those of the data that are not carried.
    #[func]
    fn get_all_items(&self, #[opt(default = "")] kind: StringName) -> Array<VarDictionary> {
        if !CallSite::of(self, "get_all_items").is_on_right_thread() {
            return Array::new();
        }
        self.items_of("get_all_items", &kind).map(|item| self.item_record(item)).collect()
    }

    /// Up to `count` items of a kind that are not carried, as [method get_item] has them, for the
    /// player to choose among. The same `seed` draws the same. Nothing is given.
    #[func]
    fn draw_items(&self, kind: StringName, count: i64, seed: i64) -> Array<VarDictionary> {
        let call = CallSite::of(self, "draw_items");
        if !call.is_on_right_thread() {
            return Array::new();
        }
        let drawn = super::rewards::count_from(count)
            .and_then(|count| self.core.draw_items(&kind.to_string(), count as usize, seed as u64));
        call.check(drawn).into_iter().flatten().map(|item| self.item_record(item)).collect()
    }

    /// The items that wait for room, each with `id`, `name`, `icon`, `count`, and how many the
    /// player has already as `have`.
    #[func]
    fn get_waiting(&self) -> Array<VarDictionary> {
        let all = self.core.rules().items().iter();
        let counts = all.map(|item| (&item.id, self.core.count_waiting(&item.id)));
        self.count_records(counts.filter(|(_, count)| *count > 0))
    }

    /// The temporary weapon's `id`, `name` and `icon`, and the blows that it has `left` of its
    /// `most`. Empty if there is none.
    #[func]
    fn get_temporary_weapon(&self) -> VarDictionary {
        let Some((item, left)) = self.core.temporary_weapon() else { return VarDictionary::new() };
        record! {
            "id": name(&item.id),
            "name": label(&item.name, &item.id),
            "icon": icon(&item.icon, &item.id),
            "left": left,
            "most": item.wears_out.unwrap_or(left),
        }
    }

    /// The timed effects that items have given: the effect's `id`, the `item` with its `name` and
    /// `icon`, and the `seconds_left` of its `seconds`.
    #[func]
    fn get_buffs(&self) -> Array<VarDictionary> {
        let records = self.core.buffs().map(|(effect, item, left)| {
            record! {
                "id": name(&effect.id),
                "item": name(&item.id),
                "name": label(&item.name, &item.id),
                "icon": icon(&item.icon, &item.id),
                "seconds_left": left.seconds(),
                "seconds": effect.lasts.seconds(),
            }
        });
        records.collect()
    }

    /// A recipe's `id`, `name`, `text` and `icon`; what it `makes`, with its `kind` and `count`;
    /// its `needs` and `tools`, as [method get_waiting] lists items; its `station`; whether it is
    /// `known` and an `upgrade`; its `stock_left` (-1 for no limit); and a `refusal`, empty if it
    /// can be made now.
    #[func]
    fn get_recipe(&self, id: StringName) -> VarDictionary {
        self.look_up("get_recipe", &id, Rules::recipe, |recipe| self.recipe_record(recipe))
    }

    /// Every recipe, known or not, as [method get_recipe] has it.
    #[func]
    fn get_recipes(&self) -> Array<VarDictionary> {
        self.core.rules().recipes().iter().map(|recipe| self.recipe_record(recipe)).collect()
    }

    /// Each tree's `id`, `name`, `text` and `icon`.
    #[func]
    fn get_skill_trees(&self) -> Array<VarDictionary> {
        let records = self.core.rules().skill_trees().iter().map(|tree| {
            record! {
                "id": name(&tree.id),
                "name": label(&tree.name, &tree.id),
                "text": text(&tree.text),
                "icon": icon(&tree.icon, &tree.id),
            }
        });
        records.collect()
    }

    /// A skill's `id`, `name`, `text`, `icon`, `tree` and `cost`; the skills that it `needs`; its
    /// `depth` in the tree, from 0; whether it is `learned`; the `recipes` and `moves` that it
    /// gives; and a `refusal`, empty if it can be learned now.
    #[func]
    fn get_skill(&self, id: StringName) -> VarDictionary {
        self.look_up("get_skill", &id, Rules::skill, |skill| {
            self.skills_where(|it| it.id == skill.id).front().unwrap_or_default()
        })
    }

    /// The skills, as [method get_skill] has them: all, or those of a tree.
    #[func]
    fn get_skills(&self, #[opt(default = "")] tree: StringName) -> Array<VarDictionary> {
        if tree.is_empty() {
            return self.skills_where(|_| true);
        }
        self.look_up("get_skills", &tree, Rules::skill_tree, |tree| {
            self.skills_where(|skill| skill.tree == tree.id)
        })
    }

    /// Whether a skill is learned.
    #[func]
    fn has_skill(&self, id: StringName) -> bool {
        self.look_up("has_skill", &id, Rules::skill, |skill| self.core.has_skill(&skill.id))
    }

    /// The moves that skills have unlocked, for [method use_technique].
    #[func]
    fn get_techniques(&self) -> Array<StringName> {
        names(self.core.techniques())
    }

    /// An objective's `id`, `name`, `text`, `icon` and `kind`; its `state` (`locked`,
    /// `available`, `active`, `failed` or `done`); whether it is still `hidden`; the place of its
    /// current `step`; its `steps`, each with `text`, `count`, `progress`, `done` and `takes`; the
    /// `seconds_left` of its `seconds` (0 if untimed); and its `reward`.
    #[func]
    fn get_objective(&self, id: StringName) -> VarDictionary {
        self.look_up("get_objective", &id, Rules::objective, |it| self.objective_record(it))
    }

    /// The objectives, as [method get_objective] has them: all, or those of one kind of `quest`,
    /// `side_quest`, `challenge`, `secret`, `lore` and `achievement`.
    #[func]
    fn get_objectives(&self, #[opt(default = "")] kind: StringName) -> Array<VarDictionary> {
        let kinds =
            self.filter("get_objectives", &kind, ObjectiveKind::VARIANTS, ObjectiveKind::id);
        let meant = self.core.rules().objectives().iter().filter(|it| kinds.contains(&it.kind));
        meant.map(|objective| self.objective_record(objective)).collect()
    }

    /// Whether an objective is done.
    #[func]
    fn is_done(&self, objective: StringName) -> bool {
        let view = CallSite::of(self, "is_done").check(self.core.objective(&objective.to_string()));
        view.is_some_and(|view| view.state == ObjectiveState::Done)
    }

    /// A flag's value. One that was never set is 0.
    #[func]
    fn get_flag(&self, name: StringName) -> i64 {
        self.core.flag(&name.to_string())
    }

    /// Whether a flag is other than 0.
    #[func]
    fn has_flag(&self, name: StringName) -> bool {
        self.get_flag(name) != 0
    }

    /// Whether [method give] has given a reward under this name.
    #[func]
    fn was_given(&self, once: StringName) -> bool {
        self.core.was_given(&once.to_string())
    }

    /// The `place`, `position` and `health` that the last load held, for a game that has several
    /// maps to choose from. Either of the last two may be null. Empty for a new adventure.
    #[func]
    fn get_resume(&self) -> VarDictionary {
        let Some(resume) = &self.tree.loaded_resume else { return VarDictionary::new() };
        let position = match resume.position[..] {
            [x, y] => Vector2::new(x, y).to_variant(),
            [x, y, z] => Vector3::new(x, y, z).to_variant(),
            _ => Variant::nil(),
        };
        let health = resume.health.map(Variant::from).unwrap_or_default();
        record! { "place": name(&resume.place), "position": position, "health": health }
    }

    /// A reason for a refusal as a short English sentence. An empty reason gives no text.
    #[func]
    fn get_refusal_text(&self, reason: StringName) -> GString {
        let wanted = reason.to_string();
        let found = Denial::ALL.iter().find(|denial| denial.id() == wanted);
        if found.is_none() && !wanted.is_empty() {
            CallSite::of(self, "get_refusal_text").fail(format!("\"{wanted}\" is no reason"));
        }
        found.map(|denial| text(&denial.to_string())).unwrap_or_default()
    }

    /// Why the last data file could not be read. Empty if it could.
    #[func]
    fn get_errors(&self) -> PackedStringArray {
        warnings(&self.data.fault)
    }
}

impl BattleAdventure {
    fn look_up<T, Answer: Default>(
        &self,
        method: &'static str,
        id: &StringName,
        find: for<'a> fn(&'a Rules, &str) -> Result<&'a T, Error>,
        answer: impl FnOnce(&T) -> Answer,
    ) -> Answer {
        let found = CallSite::of(self, method).check(find(self.core.rules(), &id.to_string()));
        found.map(answer).unwrap_or_default()
    }

    /// All the kinds for an empty name, and none for a wrong one.
    fn filter<T: Copy>(
        &self,
        method: &'static str,
        kind: &StringName,
        all: &[T],
        id: fn(T) -> &'static str,
    ) -> Vec<T> {
        if kind.is_empty() {
            return all.to_vec();
        }
        CallSite::of(self, method).check(one_of("kind", kind, all, id)).into_iter().collect()
    }

    fn items_of(&self, method: &'static str, kind: &StringName) -> impl Iterator<Item = &Item> {
        let (rules, kind) = (self.core.rules(), crate::values::optional_id(kind));
        CallSite::of(self, method).check(kind.as_ref().map(|it| rules.item_kind(it)).transpose());
        rules.items().iter().filter(move |item| kind.as_ref().is_none_or(|it| *it == item.kind))
    }

    fn skills_where(
        &self,
        meant: impl Fn(&riposte_adventure::Skill) -> bool,
    ) -> Array<VarDictionary> {
        let rules = self.core.rules();
        let skills = rules
            .skills()
            .iter()
            .zip(riposte_adventure::skill_depths(rules))
            .filter(|it| meant(it.0));
        skills.map(|(skill, depth)| self.skill_record(skill, depth)).collect()
    }
}
