//! The order that `needs` puts skills and objectives in.

use riposte_core::{Id, Rules};

use crate::{AdventureRules, Goal, Objective};

/// For each entry of a table, the places of those that must come before it.
pub(crate) struct Prerequisites(Vec<Vec<usize>>);

impl Prerequisites {
    pub fn of_skills(rules: &Rules) -> Self {
        let place = |id: &Id| rules.table::<crate::Skill>().index(id).map(usize::from);
        Self(rules.skills().iter().map(|it| it.needs.iter().filter_map(place).collect()).collect())
    }

    /// A step that waits for another objective holds its own back as surely as `needs` does.
    pub fn of_objectives(rules: &Rules) -> Self {
        let place = |id: &Id| rules.table::<Objective>().index(id).map(usize::from);
        let before = |it: &Objective| {
            let goals = it.steps.iter().map(|step| &step.goal).chain(&it.starts_on);
            let awaited = goals.filter_map(|goal| match goal {
                Goal::Finish { objective, .. } => objective.as_ref(),
                _ => None,
            });
            it.needs.iter().chain(awaited).filter_map(place).collect()
        };
        Self(rules.objectives().iter().map(before).collect())
    }

    /// The longest way to each entry from one that needs nothing. In or behind a circle, none.
    pub fn depths(&self) -> Vec<Option<u32>> {
        let mut followers = vec![Vec::new(); self.0.len()];
        for (entry, needs) in self.0.iter().enumerate() {
            for &need in needs {
                followers[need].push(entry);
            }
        }
        let mut unmet: Vec<usize> = self.0.iter().map(Vec::len).collect();
        let mut ready: Vec<usize> = (0..unmet.len()).filter(|&it| unmet[it] == 0).collect();
        let mut depths = vec![None; unmet.len()];
        while let Some(entry) = ready.pop() {
            let deepest = self.0[entry].iter().filter_map(|&need| depths[need]).max();
            depths[entry] = Some(deepest.map_or(0, |depth| depth + 1));
            for &follower in &followers[entry] {
                unmet[follower] -= 1;
                ready.extend((unmet[follower] == 0).then_some(follower));
            }
        }
        depths
    }

    /// Circles of entries, each of which needs the next.
    pub fn circles(&self) -> Vec<Vec<usize>> {
        let depths = self.depths();
        let mut seen: Vec<bool> = depths.iter().map(Option::is_some).collect();
        let mut circles = Vec::new();
        for first in 0..self.0.len() {
            let (mut at, mut way) = (first, Vec::new());
            while !std::mem::replace(&mut seen[at], true) {
                way.push(at);
                at = self.0[at].iter().copied().find(|&it| depths[it].is_none()).unwrap_or(at);
            }
            circles.extend(way.iter().position(|&it| it == at).map(|start| way.split_off(start)));
        }
        circles
    }
}

/// For each skill in the data, its row in a tree: 0 for one that needs no other.
pub fn skill_depths(rules: &Rules) -> Vec<u32> {
    Prerequisites::of_skills(rules).depths().into_iter().map(|it| it.unwrap_or(0)).collect()
}
