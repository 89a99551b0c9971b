use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::adventure::Prerequisites;
use crate::data::range::*;
use crate::data::*;
use crate::{
    Archetype, Combo, Drops, Effect, Goal, Home, Id, Item, ItemKind, Micros, Move, Objective,
    Recipe, Region, Reward, Skill, SkillTree, Style, Swarm, Weapon,
};

const SOME: RangeInclusive<f64> = 1.0..=crate::base::MOST;
const LISTED_OF_A_CIRCLE: usize = 8;

crate::sections! {
    pub(crate) struct AdventureData, checked by check {
        items: Item, "item", item, ById;
        recipes: Recipe, "recipe", recipe, ById;
        drops: Drops, "drops of", drops_of, ById;
        skill_trees: SkillTree, "skill tree", skill_tree, ById;
        skills: Skill, "skill", skill, ById;
        objectives: Objective, "objective", objective, ById;
        regions: Region, "region", region, Replace;
        homes: Home, "home", home, Replace;
    }
}

fn check(checker: &Checker) {
    let rules = checker.rules;
    checker.each(check_item);
    checker.each_own(check_weapon_is_held);
    checker.each(check_recipe);
    checker.each(check_skill);
    checker.each(check_drops);
    checker.each(check_objective);
    checker.each::<Swarm>(|it| it.reward(&it.entry.reward));
    checker.each_own(check_home);
    check_circles(rules.skills(), &Prerequisites::of_skills(rules), checker);
    check_circles(rules.objectives(), &Prerequisites::of_objectives(rules), checker);
}

impl<T: Entry> EntryCheck<'_, T> {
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
}

fn check_item(it: &EntryCheck<Item>) {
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

fn check_weapon_is_held(it: &EntryCheck<Item>) {
    if let Some(weapon) =
        it.entry.weapon.as_ref().filter(|id| it.rules.find::<crate::Weapon>(id).is_some())
    {
        let held = it.rules.styles().iter().any(|style| style.weapons.contains(weapon));
        it.require(held, weapon, format_args!("no style holds the weapon \"{weapon}\""));
    }
}

fn check_recipe(it: &EntryCheck<Recipe>) {
    let recipe = it.entry;
    it.all::<Item>(recipe.tools.iter().chain([&recipe.makes]));
    it.items(&recipe.needs);
    it.number("count", recipe.count, SOME);
    it.number("stock", recipe.stock.unwrap_or(1), SOME);
    let named = recipe.station.as_ref().is_none_or(|station| !station.is_empty());
    it.require(named, "station", "a station needs a name; leave it out for anywhere");
}

fn check_skill(it: &EntryCheck<Skill>) {
    let skill = it.entry;
    it.names::<SkillTree>(&skill.tree);
    it.all::<Skill>(&skill.needs);
    skill.passives.iter().for_each(|id| it.wears(id));
    it.all::<Move>(&skill.moves);
    it.all::<Recipe>(&skill.recipes);
    it.all::<Style>(skill.levels.keys());
    let levels = 1.0..=it.rules.tuning().level_experience.len() as f64;
    skill.levels.values().for_each(|&level| it.number("levels", level, levels.clone()));
}

fn check_drops(it: &EntryCheck<Drops>) {
    it.names::<Archetype>(&it.entry.id);
    for loot in &it.entry.items {
        it.names::<Item>(&loot.item);
        it.number("chance", loot.chance, 0.0..=1.0);
        it.number("count", loot.count.1, SOME);
        it.require(loot.count.0 <= loot.count.1, "count", "count is the fewest, then the most");
    }
}

fn check_objective(it: &EntryCheck<Objective>) {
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

fn check_goal(it: &EntryCheck<Objective>, goal: &Goal) {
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

fn check_circles<T: Entry>(entries: &[T], order: &Prerequisites, checker: &Checker) {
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
        checker.report(links.fold(fault, |fault, (it, next)| fault.or_at(it, next.id())));
    }
}

fn check_home(it: &EntryCheck<Home>) {
    let home = it.entry;
    it.number("rent_time", home.rent_time.seconds(), 1.0..=3600.0);
    it.all::<Region>(&home.region);
    it.names::<Item>(&home.currency);
}
