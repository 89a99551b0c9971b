//! The checks of the adventure's entries, and of the rewards in the core's.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use riposte_core::data::range::AMOUNT;
use riposte_core::data::{Checker, Entry, EntryCheck, Fault};
use riposte_core::{Archetype, Combo, Effect, Id, Micros, Move, Reward, Style, Swarm, Weapon};

use crate::{
    AdventureRules, Drops, Goal, Home, Item, ItemKind, Objective, Prerequisites, Recipe, Region,
    Skill, SkillTree, Slot,
};

const SOME: RangeInclusive<f64> = 1.0..=riposte_core::MOST;
const LISTED_OF_A_CIRCLE: usize = 8;

pub(super) fn check(checker: &Checker) {
    let rules = checker.rules;
    checker.each::<Slot>(|it| it.number("holds", it.entry.holds, 1.0..=100.0));
    checker.each::<ItemKind>(|it| it.all::<Slot>(&it.entry.slot));
    checker.each(check_item);
    checker.each_own(check_weapon_is_held);
    checker.each(check_recipe);
    checker.each(check_skill);
    checker.each(check_drops);
    checker.each(check_objective);
    checker.each::<Swarm>(|it| check_reward(it, &it.entry.reward));
    checker.each_own(check_home);
    check_circles(rules.skills(), &Prerequisites::of_skills(rules), checker);
    check_circles(rules.objectives(), &Prerequisites::of_objectives(rules), checker);
}

fn check_reward<T: Entry>(it: &EntryCheck<T>, reward: &Reward) {
    check_counts(it, &reward.items);
    it.all::<Recipe>(&reward.recipes);
    for id in &reward.passives {
        it.wears(id);
    }
    it.require(reward.flags.iter().all(|flag| !flag.is_empty()), "flags", "a flag needs a name");
}

fn check_counts<T: Entry>(it: &EntryCheck<T>, items: &BTreeMap<Id, u32>) {
    for (id, count) in items {
        it.names::<Item>(id);
        let cause = format_args!("the count of \"{id}\" must be from 1 to {}", SOME.end());
        it.require(SOME.contains(&f64::from(*count)), id, cause);
    }
}

fn check_item(it: &EntryCheck<Item>) {
    let item = it.entry;
    for id in &item.passives {
        it.wears(id);
    }
    for id in &item.effects {
        it.applies(id);
    }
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
    let Some(kind) = it.names::<ItemKind>(&item.kind) else { return };
    let is_consumable = kind.consumed;
    let is_temporary = is_consumable && item.wears_out.is_some();
    let usable = "a usable kind, such as a consumable, a secondary or a tool";
    only("action", item.action.is_some(), kind.usable, usable);
    only("heals", item.heals > 0.0, kind.usable, usable);
    only("effects", !item.effects.is_empty(), kind.usable, usable);
    only("ammo", item.ammo.is_some(), kind.usable && !is_consumable, "a secondary or a tool");
    only("wears_out", item.wears_out.is_some(), is_consumable, "a consumable");
    let is_weapon = kind.slot.as_deref() == Some(Slot::WEAPON) || is_temporary;
    only("weapon", item.weapon.is_some(), is_weapon, "a weapon, or a consumable with `wears_out`");
    let is_worn = kind.slot.is_some() || kind.works_in_bag || is_temporary;
    let worn = "what is equipped, a key, or a consumable with `wears_out`";
    only("passives", !item.passives.is_empty(), is_worn, worn);
}

fn check_weapon_is_held(it: &EntryCheck<Item>) {
    if let Some(weapon) =
        it.entry.weapon.as_ref().filter(|id| it.rules.find::<Weapon>(id).is_some())
    {
        let held = it.rules.styles().iter().any(|style| style.weapons.contains(weapon));
        it.require(held, weapon, format_args!("no style holds the weapon \"{weapon}\""));
    }
}

fn check_recipe(it: &EntryCheck<Recipe>) {
    let recipe = it.entry;
    it.all::<Item>(recipe.tools.iter().chain([&recipe.makes]));
    check_counts(it, &recipe.needs);
    it.number("count", recipe.count, SOME);
    it.number("stock", recipe.stock.unwrap_or(1), SOME);
    let named = recipe.station.as_ref().is_none_or(|station| !station.is_empty());
    it.require(named, "station", "a station needs a name; leave it out for anywhere");
}

fn check_skill(it: &EntryCheck<Skill>) {
    let skill = it.entry;
    it.names::<SkillTree>(&skill.tree);
    it.all::<Skill>(&skill.needs);
    for id in &skill.passives {
        it.wears(id);
    }
    it.all::<Move>(&skill.moves);
    it.all::<Recipe>(&skill.recipes);
    it.all::<Style>(skill.levels.keys());
    let levels = 1.0..=it.rules.tuning().level_experience.len() as f64;
    for &level in skill.levels.values() {
        it.number("levels", level, levels.clone());
    }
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
    check_reward(it, &objective.reward);
    for goal in objective.starts_on.iter().chain(&objective.fails_on) {
        check_goal(it, goal);
    }
    for step in &objective.steps {
        check_goal(it, &step.goal);
        it.number("count", step.count, SOME);
        check_counts(it, &step.takes);
        check_reward(it, &step.reward);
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
        Goal::Parry | Goal::Block | Goal::Dodge | Goal::Hurt | Goal::Die => {}
        Goal::Own { kind } => it.all::<ItemKind>(kind),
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
