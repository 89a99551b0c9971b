use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{AMOUNT, Checking, Faults, each, each_own};
use crate::adventure::Prerequisites;
use crate::data::fault::Fault;
use crate::data::file::Own;
use crate::data::table::Entry;
use crate::{
    Archetype, Combo, Drops, Effect, Goal, Id, Item, ItemKind, Micros, Move, Objective, Recipe,
    Reward, Rules, Skill, SkillTree, Style, Weapon,
};

const SOME: RangeInclusive<f64> = 1.0..=crate::base::MOST;
const LISTED_OF_A_CIRCLE: usize = 8;

pub fn check(rules: &Rules, own: &Own, faults: &Faults) {
    each(rules, faults, check_item);
    each_own(rules, own, faults, check_weapon_is_held);
    each(rules, faults, check_recipe);
    each(rules, faults, check_skill);
    each(rules, faults, check_drops);
    each(rules, faults, check_objective);
    check_circles(rules.skills(), &Prerequisites::of_skills(rules), faults);
    check_circles(rules.objectives(), &Prerequisites::of_objectives(rules), faults);
}

impl<T: Entry> Checking<'_, T> {
    pub(super) fn reward(&self, reward: &Reward) {
        self.items(&reward.items);
        self.all::<Recipe>(&reward.recipes);
        reward.passives.iter().for_each(|id| self.wears(id));
        self.require(reward.flags.iter().all(|it| !it.is_empty()), "flags", "a flag needs a name");
    }

    fn items(&self, items: &BTreeMap<Id, u32>) {
        for (id, count) in items {
            self.names::<Item>(id);
            let cause = format_args!("the count of \"{id}\" must be from 1 to {}", SOME.end());
            self.require(SOME.contains(&f64::from(*count)), id, cause);
        }
    }

    fn all<'id, Other: Entry>(&self, ids: impl IntoIterator<Item = &'id Id>) {
        ids.into_iter().for_each(|id| _ = self.names::<Other>(id));
    }
}

fn check_item(it: &Checking<Item>) {
    let item = it.entry;
    item.passives.iter().for_each(|id| it.wears(id));
    item.effects.iter().for_each(|id| it.applies(id));
    it.all::<Weapon>(&item.weapon);
    it.all::<Move>(&item.action);
    it.all::<Item>(&item.ammo);
    it.number("heals", item.heals, AMOUNT);
    for (field, count) in
        [("stack", item.stack), ("most", item.most), ("wears_out", item.wears_out)]
    {
        it.number(field, count.unwrap_or(1), SOME);
    }

    // A field that its kind ignores would be an item that doesn't do what its text says.
    let only = |field: &str, is_set: bool, counts: bool, owners: &str| {
        it.require(!is_set || counts, field, format_args!("`{field}` is only for {owners}"));
    };
    let is_consumable = item.kind == ItemKind::Consumable;
    let is_temporary = is_consumable && item.wears_out.is_some();
    let usable = "a Consumable, a Secondary or a Tool";
    only("action", item.action.is_some(), item.is_usable(), usable);
    only("heals", item.heals > 0.0, item.is_usable(), usable);
    only("effects", !item.effects.is_empty(), item.is_usable(), usable);
    only("ammo", item.ammo.is_some(), item.is_usable() && !is_consumable, "a Secondary or a Tool");
    only("wears_out", item.wears_out.is_some(), is_consumable, "a Consumable");
    let is_weapon = item.kind == ItemKind::Weapon || is_temporary;
    only("weapon", item.weapon.is_some(), is_weapon, "a Weapon, or a Consumable with `wears_out`");
    let is_worn = item.kind.slot().is_some() || item.kind == ItemKind::Key || is_temporary;
    let worn = "what is equipped, a Key, or a Consumable with `wears_out`";
    only("passives", !item.passives.is_empty(), is_worn, worn);
}

fn check_weapon_is_held(it: &Checking<Item>) {
    if let Some(weapon) =
        it.entry.weapon.as_ref().filter(|id| it.rules.tables.weapons.find(id).is_some())
    {
        let held = it.rules.styles().iter().any(|style| style.weapons.contains(weapon));
        it.require(held, weapon, format_args!("no style holds the weapon \"{weapon}\""));
    }
}

fn check_recipe(it: &Checking<Recipe>) {
    let recipe = it.entry;
    it.all::<Item>(recipe.tools.iter().chain([&recipe.makes]));
    it.items(&recipe.needs);
    it.number("count", recipe.count, SOME);
    it.number("stock", recipe.stock.unwrap_or(1), SOME);
    let named = recipe.station.as_ref().is_none_or(|station| !station.is_empty());
    it.require(named, "station", "a station needs a name; leave it out for anywhere");
}

fn check_skill(it: &Checking<Skill>) {
    let skill = it.entry;
    it.names::<SkillTree>(&skill.tree);
    it.all::<Skill>(&skill.needs);
    skill.passives.iter().for_each(|id| it.wears(id));
    it.all::<Move>(&skill.moves);
    it.all::<Recipe>(&skill.recipes);
    it.all::<Style>(skill.levels.keys());
    let levels = 1.0..=it.rules.tuning.level_experience.len() as f64;
    skill.levels.values().for_each(|&level| it.number("levels", level, levels.clone()));
}

fn check_drops(it: &Checking<Drops>) {
    it.names::<Archetype>(&it.entry.id);
    for loot in &it.entry.items {
        it.names::<Item>(&loot.item);
        it.number("chance", loot.chance, 0.0..=1.0);
        it.number("count", loot.count.1, SOME);
        it.require(loot.count.0 <= loot.count.1, "count", "count is the fewest, then the most");
    }
}

fn check_objective(it: &Checking<Objective>) {
    let objective = it.entry;
    it.require(!objective.steps.is_empty(), "steps", "it needs at least one step");
    it.require(objective.within != Some(Micros::ZERO), "within", "within must be longer than 0");
    it.all::<Objective>(&objective.needs);
    it.reward(&objective.reward);
    objective.starts_on.iter().chain(&objective.fails_on).for_each(|goal| check_goal(it, goal));
    for step in &objective.steps {
        check_goal(it, &step.goal);
        it.number("count", step.count, SOME);
        it.items(&step.takes);
        it.reward(&step.reward);
    }
}

fn check_goal(it: &Checking<Objective>, goal: &Goal) {
    match goal {
        Goal::Kill { enemy, by } => {
            it.all::<Archetype>(enemy);
            it.all::<Move>(by);
        }
        Goal::Hit { by } => it.all::<Move>(by),
        Goal::Finisher { combo } => it.all::<Combo>(combo),
        Goal::Effect { effect } => it.all::<Effect>(effect),
        Goal::Craft { recipe } => it.all::<Recipe>(recipe),
        Goal::Use { item } => it.all::<Item>(item),
        Goal::Have { item } => it.all::<Item>([item]),
        Goal::Learn { skill, tree } => {
            it.all::<Skill>(skill);
            it.all::<SkillTree>(tree);
        }
        Goal::Finish { objective, .. } => it.all::<Objective>(objective),
        Goal::Event { name } | Goal::Flag { name } => {
            it.require(
                !name.is_empty(),
                "",
                "an Event or a Flag needs the name that the game reports",
            );
        }
        Goal::Parry | Goal::Block | Goal::Dodge | Goal::Hurt | Goal::Die | Goal::Own { .. } => {}
    }
}

fn check_circles<T: Entry>(entries: &[T], order: &Prerequisites, faults: &Faults) {
    for circle in order.circles() {
        let members = || circle.iter().cycle().map(|&place| &entries[place]);
        let listed = members().take(circle.len().min(LISTED_OF_A_CIRCLE) + 1);
        let way = listed.map(|it| it.id().as_str()).collect::<Vec<_>>().join(" needs ");
        let more = if circle.len() > LISTED_OF_A_CIRCLE { ", and so on" } else { "" };
        let cause = format!("its prerequisites go in a circle: {way}{more}");
        // The file may hold only one of the members.
        let mut links = members().zip(members().skip(1)).take(circle.len());
        let Some((first, next)) = links.next() else { continue };
        let fault = Fault::in_entry(first, next.id(), cause).of_kind("cycle");
        faults.push(links.fold(fault, |fault, (it, next)| fault.or_at(it, next.id())));
    }
}
