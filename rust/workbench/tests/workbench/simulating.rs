use std::sync::Arc;

use riposte_core::Rules;
use riposte_workbench::{Options, Report, Simulation};

use crate::{catalog, combo, rules};

fn simulate(rules: Arc<Rules>, options: Options) -> Report {
    Simulation::start(rules, options).unwrap().finish().unwrap()
}

fn sword(timing_error: f64, trials: u32, fights: u32) -> Options {
    let style = Some("sword".to_owned());
    Options { timing_error, trials, fights, style, level: Some(1), ..Options::default() }
}

#[test]
fn a_perfect_player_makes_and_lands_every_combo() {
    let options = Options { timing_error: 0.0, trials: 1, fights: 0, ..Options::default() };
    let report = simulate(Rules::built_in(), options);
    assert_eq!(report.combos.len(), 70);
    for row in report.combos {
        assert_eq!(
            (row.success_rate, row.finisher_damage > 0.0),
            (1.0, row.combo != "sanctuary"),
            "{row:?}"
        );
    }
}

#[test]
fn the_figures_are_those_worked_out_from_the_data() {
    let moves = "moves: [(id: \"slam\", windup: 0.3, active: 0.1, recovery: 0.6, hit_stop: 0, damage: 50, stamina: 20)]";
    let text =
        catalog(&[combo("a", "H", "finisher: \"slam\", power: 2, effect: \"bleed\"")], moves);
    let row = &simulate(rules(&text), sword(0.05, 3, 0)).combos[0];
    assert_eq!((row.finisher_damage, row.damage_per_mana), (100.0, None));
    // The wound adds 60%, and the move takes a second.
    assert!((row.damage_per_second - 160.0).abs() < 1e-6, "{row:?}");
    assert!((row.damage_per_stamina.unwrap() - 8.0).abs() < 1e-6, "{row:?}");
}

#[test]
fn success_follows_the_normal_distribution() {
    // With an error of half the beat's width, 68% of presses meet it.
    for (keys, expected) in [("L H*", 0.683), ("L L* H*", 0.683 * 0.683)] {
        let text = catalog(&[combo("a", keys, "")], "");
        let rate = simulate(rules(&text), sword(0.11, 1500, 0)).combos[0].success_rate;
        assert!((rate - expected).abs() < 0.04, "{keys}: {rate}");
    }
}

#[test]
fn a_combo_that_cannot_be_made_scores_nothing() {
    let text = catalog(&[combo("a", "L H", ""), combo("b", "L H H", "")], "");
    let report = simulate(rules(&text), sword(0.0, 2, 0));
    assert_eq!((report.combos[0].success_rate, report.combos[1].success_rate), (0.0, 1.0));
}

#[test]
fn the_seed_decides_the_report() {
    let run = |seed| simulate(Rules::built_in(), Options { seed, ..sword(0.1, 20, 1) });
    assert_eq!(run(1), run(1));
    assert_ne!(run(1).kills, run(2).kills);
}

#[test]
fn more_health_takes_longer_and_too_much_is_never_killed() {
    let enemy = |id, health| format!("(id: {id:?}, health: {health}, speed: 0),");
    let text =
        format!("(enemies: [{}{}{}])", enemy("a", 500), enemy("b", 2000), enemy("c", 1_000_000));
    let report = simulate(rules(&text), sword(0.05, 1, 1));
    let [.., weak, strong, wall] = &report.kills[..] else { panic!("{report:?}") };
    assert!(strong.seconds_to_kill.unwrap() > 3.0 * weak.seconds_to_kill.unwrap(), "{report:?}");
    assert_eq!((wall.kill_rate, wall.seconds_to_kill), (0.0, None));
}

#[test]
fn no_shipped_weapon_dominates() {
    let report =
        simulate(Rules::built_in(), Options { trials: 20, fights: 2, ..Options::default() });
    assert!(report.kills.iter().all(|it| it.kill_rate == 1.0));
    let attacks: Vec<_> = report.combos.iter().filter(|it| it.combo != "sanctuary").collect();
    let weapons = attacks.chunk_by(|a, b| a.weapon == b.weapon);
    let means: Vec<f64> = weapons
        .map(|rows| rows.iter().map(|it| it.damage_per_second).sum::<f64>() / rows.len() as f64)
        .collect();
    assert!(means.iter().all(|a| means.iter().all(|b| a / b < 1.35)), "{means:?}");
}

#[test]
fn it_reports_progress_and_can_be_cancelled() {
    let simulation = Simulation::start(Rules::built_in(), sword(0.05, 1_000_000, 1000)).unwrap();
    while simulation.progress() == 0.0 {
        std::thread::yield_now();
    }
    assert!(simulation.progress() < 1.0 && !simulation.is_finished());
    simulation.cancel();
    assert_eq!(simulation.finish(), None);
}

#[test]
fn bad_options_are_refused() {
    let refusal = |options| Simulation::start(Rules::built_in(), options).unwrap_err().to_string();
    assert!(refusal(sword(f64::NAN, 1, 0)).contains("timing error"));
    assert!(refusal(sword(0.0, 0, 0)).contains("trials"));
    assert!(refusal(Options { level: Some(11), ..Options::default() }).contains("from 1 to 10"));
    assert!(
        refusal(Options { style: Some("swrd".into()), ..Options::default() })
            .contains("\"sword\"?")
    );
}

#[test]
fn with_no_combos_the_player_uses_both_plain_attacks() {
    let seconds = |damage: u32| {
        let text = format!(
            r#"(format: 2, packs: [], moves: [(id: "heavy_punch", damage: {damage})], enemies: [(id: "post", health: 1000, speed: 0)])"#
        );
        let rules = riposte_adventure::load("own.ron", text.as_bytes()).unwrap();
        let options = Options { fights: 3, ..Options::default() };
        simulate(rules, options).kills[0].seconds_to_kill.unwrap()
    };
    assert!(seconds(500) < seconds(0) / 2.0);
}

#[test]
fn side_on_fights_are_won_too_and_a_combo_may_end_in_a_release() {
    let file = r#"(format: 2, replaces: ["combos"],
        combos: [(id: "a", name: "A", style: "sword", keys: "236L ]H[", finisher: "whirlwind")])"#;
    let rules = Rules::load("own.ron", file.as_bytes()).unwrap();
    let [above, beside] = [false, true]
        .map(|side_on| simulate(rules.clone(), Options { side_on, ..sword(0.0, 2, 1) }));
    assert_eq!(beside.combos[0].success_rate, 1.0);
    assert!(beside.kills.iter().any(|it| it.enemy == "bandit" && it.kill_rate == 1.0));
    assert_ne!(above.kills, beside.kills);
}
