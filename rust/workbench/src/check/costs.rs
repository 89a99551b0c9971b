//! Finds moves whose `costs` can't be paid. A script or gear may yet pay them, so these are warnings.

use riposte_core::{DeclaredStat, Move, Part, Rules, max_of};

use super::{Concern, Place};
use crate::Severity;

pub(super) fn check(rules: &Rules) -> Vec<Concern> {
    let mut concerns = Vec::new();
    for used in rules.moves() {
        for (id, &cost) in &used.costs {
            let Some(stat) = rules.find::<DeclaredStat>(id) else { continue };
            let Some(cause) = shortfall(rules, used, stat, cost + stat.min) else { continue };
            concerns.push(Concern {
                severity: Severity::Warning,
                code: "unaffordable",
                message: format!("move \"{}\" costs {cost} {id}, but {cause}", used.id),
                places: vec![Place::entry("moves", &used.id, "costs")],
            });
        }
    }
    concerns
}

fn shortfall(rules: &Rules, used: &Move, stat: &DeclaredStat, needed: f64) -> Option<String> {
    let has_fixed_maximum = rules.find::<DeclaredStat>(&max_of(&stat.id)).is_none();
    if let Some(most) = stat.max.filter(|&most| has_fixed_maximum && most < needed) {
        return Some(format!("its maximum is {most}"));
    }
    let mut parts = rules.effects().iter().flat_map(|it| &it.parts);
    let rises = stat.regen > 0.0
        || rules.moves().iter().any(|it| it.costs.get(&stat.id).is_some_and(|&cost| cost < 0.0))
        || parts.any(|it| matches!(it, Part::Restore { pool, .. } if *pool == stat.id));
    let mut users = rules
        .enemies()
        .iter()
        .filter(|enemy| enemy.patterns.iter().any(|pattern| pattern.moves.contains(&used.id)));
    let poor =
        users.find(|it| it.stats.get(&stat.id).copied().or(stat.base).unwrap_or(0.0) < needed);
    let is_built_in_pool = stat.id.parse::<riposte_core::Pool>().is_ok();
    poor.filter(|_| !rises && !is_built_in_pool)
        .map(|enemy| format!("enemy \"{}\" starts with less, and nothing gives it any", enemy.id))
}
