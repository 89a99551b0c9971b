//! What the dice give over many rolls, and what tilts them.

use super::*;

const ROLLS: u32 = 100_000;

/// How often none and all was taken, the mean share taken and dealt back, and each tenth's count.
#[derive(Debug, Default)]
struct Run {
    none: f64,
    all: f64,
    mean: f64,
    returns: f64,
    tenths: [u32; 10],
}

/// Rolls through the damage path, each time with the predictability counter at `streak`.
fn run(mut yard: Yard, defence: &str, attack: &str, streak: u32) -> Run {
    let (mut run, each, id) = (Run::default(), 1.0 / f64::from(ROLLS), yard.player);
    let mut roll = |yard: &mut Yard| {
        yard.battle.revive(id).unwrap();
        for _ in 0..streak {
            yard.battle.roll_against(id, defence, attack, None).unwrap();
        }
        let before = yard.lost(id);
        let roll = yard.battle.roll_against(id, defence, attack, None).unwrap().unwrap();
        yard.battle.take_events();
        let share = (yard.lost(id) - before) / 100.0;
        assert_same(share, roll.share);
        run.none += each * f64::from(roll.share == 0.0);
        run.all += each * f64::from(roll.share == 1.0);
        run.mean += each * share;
        run.returns += each * roll.returned / 100.0;
        if 0.0 < roll.share && roll.share < 1.0 {
            run.tenths[(roll.share * 10.0) as usize] += 1;
        }
    };
    (0..ROLLS).for_each(|_| roll(&mut yard));
    run
}

#[test]
fn a_hundred_thousand_rolls_show_how_a_dodge_and_each_brace_compare() {
    let dodge = run(defender(""), "dodge", "poke", 0);
    assert!(dodge.tenths.iter().all(|&count| count > 1000), "a dodge can take anything: {dodge:?}");
    for id in ["brace", "block", "ward"] {
        assert_eq!(drill().defence(id).unwrap().kind, DefenceKind::Brace);
        let brace = run(defender(""), id, "poke", 0);
        let both = format!("{dodge:?}, {id}: {brace:?}");
        assert!(dodge.none > 4.0 * brace.none && dodge.all > 4.0 * brace.all, "{both}");
        assert!([brace.none, brace.all].iter().all(|it| (0.01..0.1).contains(it)), "{both}");
        assert!((0.8..0.95).contains(&(brace.mean / dodge.mean)), "{both}");
    }
}

#[test]
fn the_odds_that_are_shown_are_those_that_are_rolled() {
    let cases = [
        ("ranger", "dodge", "seek", 0),
        ("mystic", "counter_beam", "ray", 1),
        ("", "ward", "ray", 2),
    ];
    for (build, defence, attack, streak) in cases {
        let mut yard = defender(build);
        (0..streak).for_each(|_| _ = yard.roll(defence, attack, None));
        let (odds, run) = (yard.odds(defence, attack), run(yard.clone(), defence, attack, streak));
        assert_same(odds.chances().map(|(_, chance)| chance).sum(), 1.0);
        // Four standard errors at the widest.
        assert_near(run.none, odds.none(), 0.0065);
        assert_near(run.all, odds.all(), 0.0065);
        assert_near(run.mean, odds.mean(), 0.0065);
        assert_near(run.returns, odds.returns(), 0.008);
    }
}

#[test]
fn the_same_seed_gives_the_same_rolls() {
    let shares = |seed| {
        let mut yard = defender("");
        yard.battle.reseed(seed);
        [(); 8].map(|()| yard.roll("brace", "poke", None).share)
    };
    assert!(shares(1) == shares(1) && shares(1) != shares(2));
}

#[test]
fn repeating_is_free_at_first_then_slightly_penalised_and_worse_with_each_step() {
    let mut yard = defender("");
    let mut steps = Vec::new();
    for streak in 0..6 {
        let Odds { penalty, streak: counter, .. } = yard.odds("dodge", "poke");
        steps.push((penalty, yard.odds("dodge", "poke").mean()));
        assert_eq!((counter, yard.roll("dodge", "poke", None).penalty), (streak, penalty));
    }
    assert!(steps[0].0 == 0.0 && steps[1].1 - steps[0].1 < 0.04, "{steps:?}");
    assert!(steps.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1), "{steps:?}");
}

#[test]
fn a_reaction_resets_the_others_counters_so_alternating_is_never_penalised() {
    let mut yard = defender("");
    let counters =
        |yard: &Yard| Vec::from_iter(DefenceKind::ALL.iter().map(|&it| yard.me().streak(it)));
    assert_eq!(counters(&yard), [0, 0, 0]);
    for defence in ["dodge", "brace", "counter", "brace", "dodge", "counter", "dodge"] {
        assert_eq!(yard.roll(defence, "poke", None).penalty, 0.0);
    }
    assert_eq!(counters(&yard), [1, 0, 0]);
    for brace in ["brace", "block", "ward"] {
        yard.roll(brace, "poke", None);
    }
    assert_eq!(counters(&yard), [0, 3, 0]);
}

#[test]
fn a_new_fight_starts_the_counters_at_zero() {
    let starts: [fn(&mut Yard); 3] = [
        |yard| yard.battle.forget_streaks(yard.player).unwrap(),
        |yard| yard.battle.revive(yard.player).unwrap(),
        |yard| yard.run(ms(1100)),
    ];
    for start in starts {
        let mut yard = defender("").at_rate(30);
        yard.roll("dodge", "poke", None);
        yard.run(drill().tuning().streak_memory - ms(1000));
        assert_eq!(yard.me().streak(DefenceKind::Dodge), 1);
        start(&mut yard);
        assert_eq!(yard.me().streak(DefenceKind::Dodge), 0);
    }
}

/// Whether each kind takes less (-1), the same or more (1) than a plain fighter's of a plain blow.
fn tilts(yard: &Yard, attack: &str) -> [i32; 3] {
    let plain = defender("");
    ["dodge", "brace", "counter"]
        .map(|id| yard.odds(id, attack).mean().total_cmp(&plain.odds(id, "poke").mean()) as i32)
}

#[test]
fn builds_statuses_and_flags_each_tilt_their_own_reaction() {
    for (build, tilt) in [("ranger", [-1, 0, 0]), ("warden", [0, -1, 0]), ("mystic", [0, 0, -1])] {
        assert_eq!(tilts(&defender(build), "poke"), tilt);
    }
    let statuses = [
        ("chilled", [1, 0, 0]),
        ("scorched", [0, 1, 0]),
        ("dazzled", [0, 0, 1]),
        ("fortified", [0, -1, 0]),
    ];
    for (status, tilt) in statuses {
        let mut yard = defender("");
        yard.apply(status, yard.player, 0.0);
        assert_eq!(tilts(&yard, "poke"), tilt);
    }
    let yard = defender("");
    for (attack, tilt) in
        [("seek", [1, 0, 0]), ("frost_slam", [0, 1, 0]), ("frost_claw", [0, 0, 1])]
    {
        assert_eq!(tilts(&yard, attack), tilt);
    }
    assert!(yard.odds("dodge", "seek").none() < yard.odds("dodge", "poke").none() / 3.0);
}

#[test]
fn for_no_build_is_one_reaction_best_against_every_attack_of_the_wraiths() {
    let rules = Rules::built_in();
    let wraiths = ["shade", "frost_wraith", "ember_wraith", "storm_wraith"];
    let patterns = wraiths.iter().flat_map(|id| &rules.enemy(id).unwrap().patterns);
    let attacks = patterns.flat_map(|it| &it.moves).map(|id| rules.find_move(id).unwrap());
    for build in rules.builds().iter().map(|build| build.id.as_str()).chain([""]) {
        let mut yard = leader(build);
        yard.battle.set_rolls(yard.player, Some(RollSetup::default())).unwrap();
        let best = |attack| {
            let odds = yard.me().odds(Some(attack)).into_iter();
            odds.min_by(|a, b| a.mean().total_cmp(&b.mean())).unwrap().defence.kind
        };
        let best: Vec<_> = attacks.clone().map(best).collect();
        assert!(best.iter().any(|&kind| kind != best[0]), "{build}: {best:?}");
    }
}
