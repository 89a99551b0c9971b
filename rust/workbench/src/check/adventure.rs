//! Recipes, objectives and homes that are out of reach. Starting from what is found and dropped,
//! it gathers all that a player could come by, and reports the rest.

use std::collections::{BTreeMap, HashSet};

use riposte_adventure::{AdventureRules, Goal, Objective, Recipe, Step};
use riposte_core::{Id, Reward, Rules};

use super::{Concern, Place};
use crate::Severity;

pub(super) fn check(rules: &Rules) -> Vec<Concern> {
    let reach = Reach::of(rules);
    let mut concerns = Vec::new();
    let mut add = |severity, code, place, message| {
        concerns.push(Concern { severity, code, message, places: vec![place] });
    };
    let rewarded = rules.objectives().iter().flat_map(rewards).flat_map(|it| &it.recipes);
    let taught: HashSet<_> =
        rules.skills().iter().flat_map(|it| &it.recipes).chain(rewarded).collect();
    for recipe in rules.recipes() {
        let (id, place) = (&recipe.id, |field| Place::entry("recipes", &recipe.id, field));
        if let Err((field, cause)) = reach.can_make(recipe) {
            let message = format!("recipe \"{id}\" can never be made: {cause}");
            add(Severity::Error, "unmakeable", place(field), message);
        } else if recipe.locked && !taught.contains(id) {
            let message = format!(
                "recipe \"{id}\" is locked, and no skill or objective teaches it: unless a scene \
                 does, it can never be made"
            );
            add(Severity::Warning, "unmakeable", place("locked"), message);
        }
    }
    for objective in rules.objectives() {
        // One that only waits for another that can't be done is mended with that one.
        if let Err((field, cause)) =
            reach.can_start(objective).and_then(|()| reach.can_end(objective))
        {
            let message = format!("objective \"{}\" can never be done: {cause}", objective.id);
            let place = Place::entry("objectives", &objective.id, field);
            add(Severity::Error, "unreachable", place, message);
        }
    }
    for home in rules.homes().iter().filter(|it| it.price.or(it.rent).is_none()) {
        let message = format!(
            "home \"{}\" can never be had: give it a `price` or a `rent`, 0 if it is free",
            home.id
        );
        add(Severity::Warning, "unreachable", Place::entry("homes", &home.id, "id"), message);
    }
    concerns
}

fn rewards(objective: &Objective) -> impl Iterator<Item = &Reward> {
    objective.steps.iter().map(|step| &step.reward).chain([&objective.reward])
}

/// The field to point at, and the cause.
type Verdict = Result<(), (&'static str, String)>;

struct Reach<'a> {
    rules: &'a Rules,
    items: HashSet<&'a Id>,
    made: HashSet<&'a Id>,
    done: HashSet<&'a Id>,
}

impl<'a> Reach<'a> {
    fn of(rules: &'a Rules) -> Self {
        let found = rules.items().iter().filter(|item| item.found).map(|item| &item.id);
        let loot = rules.drops().iter().flat_map(|it| &it.items).filter(|it| it.chance > 0.0);
        let items = found.chain(loot.map(|it| &it.item)).collect();
        let mut reach = Self { rules, items, made: HashSet::new(), done: HashSet::new() };
        while reach.grow() {}
        reach
    }

    fn grow(&mut self) -> bool {
        let size = |it: &Self| it.items.len() + it.made.len() + it.done.len();
        let before = size(self);
        for recipe in self.rules.recipes() {
            if !self.made.contains(&recipe.id) && self.can_make(recipe).is_ok() {
                self.made.insert(&recipe.id);
                self.items.insert(&recipe.makes);
            }
        }
        for objective in self.rules.objectives() {
            let is_open = objective.needs.iter().all(|id| self.done.contains(id));
            if !is_open || self.done.contains(&objective.id) || self.can_start(objective).is_err() {
                continue;
            }
            let passed = objective.steps.iter().take_while(|it| self.can_pass(it).is_ok()).count();
            let is_done = passed == objective.steps.len();
            let paid = rewards(objective).take(passed + usize::from(is_done));
            self.items.extend(paid.flat_map(|reward| reward.items.keys()));
            self.done.extend(is_done.then_some(&objective.id));
        }
        size(self) > before
    }

    fn can_make(&self, recipe: &Recipe) -> Verdict {
        self.can_carry_all(&recipe.needs).map_err(|cause| ("needs", cause))?;
        let tools = recipe.tools.iter().try_for_each(|tool| self.can_carry(tool, 1));
        tools.map_err(|cause| ("tools", cause))?;
        self.is_within_limit(&recipe.makes, recipe.count).map_err(|cause| ("count", cause))
    }

    fn can_start(&self, objective: &Objective) -> Verdict {
        let start = objective.starts_on.iter().try_for_each(|goal| self.can_count(goal, 1));
        start.map_err(|cause| ("starts_on", cause))
    }

    fn can_end(&self, objective: &Objective) -> Verdict {
        objective.steps.iter().zip(1..).try_for_each(|(step, number)| {
            if objective.fails_on.contains(&step.goal) {
                return Err(("fails_on", format!("it fails on what step {number} asks for")));
            }
            self.can_pass(step).map_err(|cause| ("steps", format!("in step {number}, {cause}")))
        })
    }

    fn can_pass(&self, step: &Step) -> Result<(), String> {
        self.can_count(&step.goal, step.count)?;
        self.can_carry_all(&step.takes)
    }

    fn can_count(&self, goal: &Goal, count: u32) -> Result<(), String> {
        let rules = self.rules;
        let (there_are, what) = match goal {
            Goal::Have { item } => return self.can_carry(item, count),
            Goal::Use { item: Some(id) }
                if rules.item(id).is_ok_and(|it| !it.kind(rules).usable) =>
            {
                return Err(format!("\"{id}\" is of a kind that can't be used"));
            }
            Goal::Use { item: Some(id) } => return self.can_carry(id, 1),
            Goal::Craft { recipe: Some(id) } if !self.made.contains(id) => {
                return Err(format!("the recipe \"{id}\" can never be made"));
            }
            Goal::Craft { recipe: Some(id) } => {
                let stock = rules.recipe(id).ok().and_then(|recipe| recipe.stock);
                (stock.unwrap_or(count) as usize, "in the recipe's stock")
            }
            Goal::Own { kind } => {
                let meant = rules.items().iter().filter(|it| admits(kind, &it.kind));
                (meant.filter(|it| self.items.contains(&it.id)).count(), "such items to be had")
            }
            Goal::Learn { skill, tree } => {
                let all = rules.skills().iter();
                (
                    all.filter(|it| admits(skill, &it.id) && admits(tree, &it.tree)).count(),
                    "such skills",
                )
            }
            Goal::Finish { objective, kind } => {
                let doable = rules.objectives().iter().filter(|it| self.done.contains(&it.id));
                let meant = doable.filter(|it| admits(objective, &it.id) && admits(kind, &it.kind));
                (meant.count(), "such objectives that can be done")
            }
            _ => return Ok(()),
        };
        match there_are >= count as usize {
            true => Ok(()),
            false => Err(format!("it counts to {count}, and there are {there_are} {what}")),
        }
    }

    fn can_carry_all(&self, items: &BTreeMap<Id, u32>) -> Result<(), String> {
        items.iter().try_for_each(|(id, &count)| self.can_carry(id, count))
    }

    fn can_carry(&self, id: &Id, count: u32) -> Result<(), String> {
        if !self.items.contains(id) {
            return Err(format!(
                "no drop, reward or recipe that can be had gives \"{id}\"; if a scene does, mark \
                 the item `found: true`"
            ));
        }
        self.is_within_limit(id, count)
    }

    fn is_within_limit(&self, id: &Id, count: u32) -> Result<(), String> {
        match self.rules.item(id).ok().and_then(|item| item.most).filter(|&most| most < count) {
            Some(most) => Err(format!("only {most} of \"{id}\" can be carried, not {count}")),
            None => Ok(()),
        }
    }
}

fn admits<T: PartialEq>(wanted: &Option<T>, found: &T) -> bool {
    wanted.as_ref().is_none_or(|wanted| wanted == found)
}
