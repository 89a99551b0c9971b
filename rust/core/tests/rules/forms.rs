use std::collections::HashSet;

use riposte_core::*;

use crate::yard::*;

const STYLES: [&str; 6] = ["hand_to_hand", "sword", "axe", "mace", "magic", "archery"];

/// Each style beats the one at the index given.
fn cycle(beats: &[usize]) -> Result<(), String> {
    let link = |(n, &to): (usize, &usize)| {
        format!(
            "(id: {:?}, beats: {:?}, reason: \"So.\", color: (0, 0, 0)),\n",
            STYLES[n], STYLES[to]
        )
    };
    let text =
        format!("(lineages: [\n{}])", beats.iter().enumerate().map(link).collect::<String>());
    Rules::load("cycle.ron", text.as_bytes()).map(drop).map_err(|error| error.to_string())
}

#[test]
fn one_ring_of_three_four_or_six_loads() {
    for beats in [&[1, 2, 0][..], &[2, 3, 1, 0], &[1, 2, 3, 4, 5, 0]] {
        assert_eq!(cycle(beats), Ok(()));
    }
}

#[test]
fn a_broken_cycle_is_refused_with_its_place_and_cause() {
    let faults: [(&[usize], &str, &str); 5] = [
        (&[1, 2, 0, 4, 5, 3], "cycle.ron:2:", "closes after 3 of its 6 members"),
        (&[1, 0, 2], "cycle.ron:4:", "it beats itself"),
        (&[1, 2, 1], "cycle.ron:4:", "\"hand_to_hand\" already beats \"sword\""),
        (&[1, 0], "cycle.ron:2:", "at least 3"),
        (&[1, 2, 3], "cycle.ron:4:", "\"mace\", which is not in the cycle"),
    ];
    for (beats, place, cause) in faults {
        let error = cycle(beats).unwrap_err();
        assert!(error.starts_with(place) && error.contains(cause), "{error}");
    }
}

#[test]
fn the_shipped_cycle_runs_through_the_styles() {
    let rules = Rules::built_in();
    for (n, style) in STYLES.into_iter().enumerate() {
        assert_eq!(
            rules.counter_to::<riposte_core::Lineage>(STYLES[(n + 1) % 6]).unwrap().id,
            style
        );
    }
}

#[test]
fn lineage_colours_are_well_apart_in_lightness() {
    let linear = |part: u8| libm::pow((f64::from(part) / 255.0 + 0.055) / 1.055, 2.4);
    let lightness = |(r, g, b)| {
        116.0 * libm::cbrt(0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b)) - 16.0
    };
    let mut steps: Vec<f64> =
        Rules::built_in().lineages().iter().map(|it| lightness(it.color)).collect();
    steps.sort_by(f64::total_cmp);
    assert!(steps.windows(2).all(|pair| pair[1] - pair[0] >= 10.0), "{steps:?}");
}

#[test]
fn forty_four_forms_differ_in_name_timing_and_shape() {
    let rules = Rules::built_in();
    let distinct =
        |what: fn(&Move) -> String| rules.forms().map(what).collect::<HashSet<_>>().len();
    assert_eq!(distinct(|it| it.name.clone()), 44);
    assert_eq!(distinct(|it| format!("{:?}", (it.telegraph, it.active, it.recovery))), 44);
    assert_eq!(distinct(|it| format!("{:?}", it.delivery)), 44);
    for form in rules.forms() {
        let (expected, tolerance) = if form.ultimate { (2.4, 0.0) } else { (0.9, 0.101) };
        assert_near(form.telegraph.unwrap().seconds(), expected, tolerance);
    }
}

/// Faces an axe form that deals 64, doing each thing 0.4 s after the last.
fn against_a_form(doings: &[(&str, Key)]) -> (f64, Vec<Id>, Vec<bool>) {
    let mut yard = Yard::new();
    let boss = yard.puppet("warlord", 2.5, 0.0);
    yard.set(yard.player, |it| it.moves_body = false);
    yard.battle.order_attack(boss, "harvest_of_crows").unwrap();
    yard.run(ms(850 - 400 * doings.len().saturating_sub(1) as i64));
    for (weapon, key) in doings {
        yard.battle.set_weapon(yard.player, weapon).unwrap();
        assert!(yard.tap(*key));
        yard.run(ms(400));
    }
    yard.run(ms(1000));
    let damage = yard.hits(yard.player).iter().map(|hit| hit.breakdown.total()).sum();
    assert_same(yard.lost(yard.player), damage);
    (
        damage,
        yard.reactions(boss),
        heard!(yard, boss, EventKind::Forms(FormsEvent::FormAnswered(_, _, right)) => right),
    )
}

#[test]
fn the_three_verdicts_replace_guard_parry_and_dodge() {
    let open = vec![Id::from("open")];
    assert_eq!(against_a_form(&[("sword", Key::Guard)]), (0.0, open, vec![true]));
    assert_eq!(against_a_form(&[("mace", Key::Guard)]), (64.0 * 0.6, vec![], vec![false]));
    assert_eq!(against_a_form(&[]), (64.0, vec![], vec![]));
    assert_eq!(against_a_form(&[("sword", Key::Dodge)]).0, 64.0);
}

#[test]
fn a_right_answer_after_a_wrong_one_stops_the_damage_and_opens_nothing() {
    let (wrong, right) = (("mace", Key::Guard), ("sword", Key::Guard));
    assert_eq!(against_a_form(&[wrong, right]), (0.0, vec![], vec![false, true]));
    assert_eq!(against_a_form(&[right, wrong]), (0.0, vec!["open".into()], vec![true]));
}

fn answers_to(yard: &Yard, boss: FighterId) -> Vec<bool> {
    heard!(yard, boss, EventKind::Forms(FormsEvent::FormAnswered(_, _, right)) => right)
}

#[test]
fn a_guard_that_is_held_answers_nothing_in_any_style() {
    for (waits, answers) in [(true, vec![]), (false, vec![false])] {
        let mut yard = Yard::with(&book_at("mace", 1));
        let boss = yard.puppet("warlord", 2.5, 0.0);
        if waits {
            yard.battle.press(yard.player, Key::Guard).unwrap();
        }
        yard.battle.order_attack(boss, "harvest_of_crows").unwrap();
        yard.run(ms(100));
        if !waits {
            yard.battle.press(yard.player, Key::Guard).unwrap();
        }
        yard.battle.set_weapon(yard.player, "sword").unwrap();
        yard.run(ms(2000));
        assert_eq!(answers_to(&yard, boss), answers);
        assert_same(yard.lost(yard.player), if waits { 64.0 } else { 64.0 * 0.6 });
    }
}

/// When each answer came, in tenths of a second, for one who presses this key again and again.
fn mashing_after_a_wrong_answer(key: Key) -> Vec<i64> {
    let rules = Rules::built_in();
    let ultimate = rules.forms().find(|it| it.ultimate).unwrap();
    let mut yard = Yard::with(&book_at(ultimate.lineage.as_ref().unwrap(), 1));
    let boss = yard.puppet("warlord", 2.0, 0.0);
    yard.battle.order_attack(boss, &ultimate.id).unwrap();
    yard.run(ms(20));
    let starts = |yard: &Yard| {
        let is_start = |it| matches!(it, InputEvent::GuardRaised | InputEvent::DodgeStarted);
        heard!(yard, yard.player, EventKind::Input(it) => is_start(it))
            .iter()
            .filter(|it| **it)
            .count()
    };
    let is_new = |&tick: &i64| {
        let before = starts(&yard);
        yard.tap(if tick == 0 { Key::Guard } else { key });
        yard.run(ms(10));
        starts(&yard) > before
    };
    (0..200).filter(is_new).map(|tick| (tick + 2) / 10).collect()
}

#[test]
fn each_wrong_answer_costs_a_longer_recovery_from_any_move() {
    assert_eq!(mashing_after_a_wrong_answer(Key::Guard), [0, 4, 12]);
    assert_eq!(mashing_after_a_wrong_answer(Key::Dodge)[..2], [0, 4]);
}

#[test]
fn the_book_keeps_the_forms_met_and_counts_right_first_answers() {
    let mut yard = Yard::with_anvil();
    let boss = yard.puppet("warlord", 2.5, 0.0);
    let mut counts = Vec::new();
    for weapons in [&[][..], &["mace", "sword"], &["sword"], &["sword"]] {
        yard.battle.order_attack(boss, "harvest_of_crows").unwrap();
        while yard.view(boss).threat().is_none() {
            yard.run(ms(50));
        }
        for weapon in weapons {
            yard.battle.set_weapon(yard.player, weapon).unwrap();
            yard.tap(Key::Guard);
            yard.run(ms(450));
        }
        yard.run(ms(5000));
        counts.push(yard.view(yard.player).book().unwrap().times_countered("harvest_of_crows"));
    }
    assert_eq!(counts, [0, 0, 1, 2].map(Some));
    let news =
        heard!(yard, yard.player, EventKind::Input(InputEvent::BookChanged(it)) => it).concat();
    assert_eq!(news, [Milestone::FormMet("harvest_of_crows".into())]);
    let mut loaded = Book::default();
    let saved = yard.view(yard.player).book().unwrap().save_text();
    loaded.load_save("save.ron", saved.as_bytes()).unwrap();
    let counts = ["harvest_of_crows", "cathedral_falling"].map(|it| loaded.times_countered(it));
    assert_eq!(counts, [Some(2), None]);
}

#[test]
fn every_form_is_left_by_distance_and_turned_by_its_counter() {
    let rules = Rules::built_in();
    for form in rules.forms() {
        let mut yard = Yard::with(&book_at(
            &rules.counter_to::<riposte_core::Lineage>(form.lineage.as_ref().unwrap()).unwrap().id,
            1,
        ))
        .at_rate(60);
        let boss = yard.puppet("warlord", 2.0, 0.0);
        yard.battle.order_attack(boss, &form.id).unwrap();
        yard.run(form.telegraph.unwrap() - ms(100));
        let mut fled = yard.clone();
        fled.put(yard.player, 0.0, 25.0);
        yard.tap(Key::Guard);
        [&mut yard, &mut fled].into_iter().for_each(|yard| yard.run(ms(4000)));
        assert_eq!([yard.lost(yard.player), fled.lost(yard.player)], [0.0, 0.0], "{}", form.id);
        assert_eq!(
            [yard.reactions(boss), fled.reactions(boss)],
            [vec![Id::from("open")], vec![]],
            "{}",
            form.id
        );
    }
}

fn forms_of(yard: &mut Yard, archetype: &str, identity: &str) -> Vec<Move> {
    let mut setup = BrainSetup::new(archetype);
    setup.identity = identity.into();
    let id = yard.enemy_with(&Rules::built_in(), setup, 5.0, 0.0);
    yard.view(id).forms().into_iter().cloned().collect()
}

#[test]
fn rarity_decides_how_many_forms() {
    let ultimates = |archetype| {
        forms_of(&mut Yard::new(), archetype, "a").iter().map(|it| it.ultimate).collect::<Vec<_>>()
    };
    assert_eq!(ultimates("bandit"), []);
    assert_eq!(ultimates("captain"), [false]);
    assert_eq!(ultimates("warlord"), [false, false, false, false, false, false, true]);
}

#[test]
fn forms_follow_from_identity_and_not_from_the_dice() {
    let alone = |seed, identity: &str| {
        let mut yard = Yard::new();
        yard.battle.reseed(seed);
        forms_of(&mut yard, "captain", identity).remove(0)
    };
    assert_eq!(alone(1, "gate keeper"), alone(2, "gate keeper"));
    assert_eq!(
        alone(1, "gate keeper").id,
        "cathedral_falling",
        "saved games rely on this never changing"
    );
    assert_eq!(
        (1..=6).map(|n| alone(1, &format!("captain_{n}")).lineage).collect::<HashSet<_>>().len(),
        6
    );
}

#[test]
fn captains_that_fight_together_differ() {
    let mut yard = Yard::new();
    assert_eq!(
        (0..30)
            .map(|_| forms_of(&mut yard, "captain", "twin").remove(0).id)
            .collect::<HashSet<_>>()
            .len(),
        30
    );
}

#[test]
fn a_card_shows_one_on_one_and_not_among_many() {
    let mut yard = Yard::with_anvil();
    let captain = yard.enemy("captain", 5.0, 0.0);
    yard.run(ms(100));
    assert!(yard.view(captain).is_one_on_one());
    let bandit = yard.enemy("bandit", -5.0, 0.0);
    yard.run(ms(100));
    assert!(!yard.view(captain).is_one_on_one());
    yard.hit(bandit, 1000.0, None);
    assert!(yard.view(captain).is_one_on_one());
}
