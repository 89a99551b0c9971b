//! The balance of the shipped reactions, as the simulator plays them.

use std::sync::LazyLock;

use riposte_core::Rules;
use riposte_workbench::{PolicyRow, compare_policies};

use crate::rules;

static SHIPPED: LazyLock<Vec<PolicyRow>> =
    LazyLock::new(|| compare_policies(&Rules::built_in(), &[], 10, 0).unwrap().rows);

/// Each policy of a build, with the mean of a figure over the enemies, least first.
fn ranked(rows: &[PolicyRow], build: &str, figure: fn(&PolicyRow) -> f64) -> Vec<(String, f64)> {
    let of_policies = rows.chunk_by(|a, b| (&a.build, &a.policy) == (&b.build, &b.policy));
    let mean = |rows: &[PolicyRow]| rows.iter().map(figure).sum::<f64>() / rows.len() as f64;
    let own = of_policies.filter(|rows| rows[0].build == build);
    let mut ranked: Vec<_> = own.map(|rows| (rows[0].policy.clone(), mean(rows))).collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    ranked
}

fn least(ranked: &[(String, f64)], word: &str) -> f64 {
    ranked.iter().find(|(policy, _)| policy.contains(word)).unwrap().1
}

#[test]
fn no_single_repeated_reaction_wins_for_any_build() {
    for build in Rules::built_in().builds() {
        for figure in [|it: &PolicyRow| it.taken, |it: &PolicyRow| it.taken - it.returned] {
            let ranked = ranked(&SHIPPED, &build.id, figure);
            assert_eq!(ranked.len(), 9);
            assert!(least(&ranked, "always") > least(&ranked, "alternate") + 0.1, "{ranked:?}");
        }
    }
}

#[test]
fn a_specialist_profits_by_repeating_its_own_a_few_times_where_no_flag_punishes_it() {
    let rows = compare_policies(&Rules::built_in(), &["bandit".to_owned()], 30, 0).unwrap().rows;
    for build in Rules::built_in().builds() {
        let ranked = ranked(&rows, &build.id, |it| it.taken);
        assert!(least(&ranked, "3 times") < least(&ranked, "alternate") - 0.01, "{ranked:?}");
    }
}

#[test]
fn reading_the_odds_pays() {
    for build in Rules::built_in().builds() {
        let ranked = ranked(&SHIPPED, &build.id, |it| it.taken);
        assert!(least(&ranked, "best odds") < least(&ranked, "alternate"), "{ranked:?}");
        assert!(least(&ranked, "best odds") < least(&ranked, "random") - 0.05, "{ranked:?}");
    }
}

#[test]
fn it_is_predictability_that_makes_repeating_lose() {
    let forgiving = rules("(tuning: (predictability: 0))");
    let rows = compare_policies(&forgiving, &["bandit".to_owned()], 4, 0).unwrap().rows;
    let ranked = ranked(&rows, "warden", |it| it.taken);
    assert!(least(&ranked, "always block") < least(&ranked, "alternate") - 0.03, "{ranked:?}");
}

#[test]
fn the_seed_settles_the_report_and_an_enemy_that_never_attacks_ends_its_fights() {
    let rules = rules(r#"(enemies: [(id: "statue")])"#);
    let against = |enemy: &str, seed| compare_policies(&rules, &[enemy.to_owned()], 1, seed);
    assert_eq!(against("shade", 3), against("shade", 3));
    assert_ne!(against("shade", 3).unwrap().rows, against("shade", 4).unwrap().rows);
    assert!(against("statue", 0).unwrap().rows.iter().all(|it| it.taken == 0.0 && it.mana == 0.0));
    assert!(against("shad", 0).unwrap_err().to_string().contains("did you mean \"shade\""));
}
