//! Each archetype's behaviour and timings, measured from its events.

use riposte_core::*;

use crate::yard::*;

fn watch(archetype: &str, seconds: i64, rate: i64) -> (Yard, FighterId) {
    let mut yard = Yard::with_anvil().at_rate(rate);
    let enemy = yard.enemy(archetype, 8.0, 0.0);
    yard.run(ms(seconds * 1000));
    (yard, enemy)
}

fn light_hits_to_stagger(archetype: &str) -> usize {
    let mut yard = Yard::new();
    let enemy = yard.puppet(archetype, 1.5, 0.0);
    yard.set(enemy, |it| it.max_health = Some(1e6));
    while yard.reactions(enemy).is_empty() {
        yard.play(keys("L"));
        yard.run(ms(300));
    }
    yard.hits(enemy).len()
}

#[test]
fn poise_is_as_the_table_says() {
    assert_eq!(["rabbit", "direwolf", "wild_boar"].map(light_hits_to_stagger), [1, 2, 3]);
    assert!(Rules::built_in().enemy("warlord").unwrap().poise > 300.0);
}

#[test]
fn every_archetype_telegraphs_for_as_long_as_it_says_hits_and_rests() {
    let rules = Rules::built_in();
    assert_eq!(rules.enemies().len(), 12);
    for kind in rules.enemies() {
        let (yard, enemy) = watch(&kind.id, 40, 250);
        let begun = heard!(yard, enemy, at, EventKind::Brain(BrainEvent::TelegraphStarted(id, length)) => (at, id, length));
        let struck = heard!(yard, enemy, at, EventKind::Fight(FightEvent::MoveActivated(_)) => at);
        assert!(struck.len() >= 4 && yard.lost(yard.player) > 0.0, "{}", kind.id);
        for ((start, id, length), end) in begun.into_iter().zip(struck) {
            assert_eq!(rules.find_move(&id).unwrap().telegraph, Some(length));
            assert_near((end - start).seconds(), length.seconds(), 0.0041);
        }
        let finished =
            heard!(yard, enemy, EventKind::Brain(BrainEvent::AttackFinished(id, true)) => id);
        let rests = yard.stays(enemy, BrainState::Rest);
        assert!(finished.len() >= 3 && rests.len() + 1 >= finished.len(), "{}", kind.id);
        for (id, rest) in finished.iter().zip(rests) {
            let (least, most) = kind.patterns.iter().find(|it| it.id == *id).unwrap().rest;
            assert!(
                least.seconds() - 0.005 <= rest && rest <= most.seconds() + 0.005,
                "{id}: {rest}"
            );
        }
    }
}

#[test]
fn a_rabbit_pounces_once_and_rests_two_seconds_at_any_rate() {
    for rate in RATES {
        let (yard, rabbit) = watch("rabbit", 30, rate);
        let rests = yard.stays(rabbit, BrainState::Rest);
        assert!(rests.len() > 5 && yard.moves(rabbit).len() <= rests.len() + 1);
        rests.into_iter().for_each(|rest| assert_near(rest, 2.0, 1.01 / rate as f64));
    }
}

#[test]
fn a_boar_charges_straight_through_runs_on_stands_and_turns() {
    let mut yard = Yard::with_anvil();
    let boar = yard.enemy("wild_boar", 8.0, 0.0);
    yard.battle.pin_target(boar, Some(yard.player)).unwrap();
    let bystander = yard.dummy(4.0, 0.5);
    yard.set(bystander, |it| it.team = Some(2));
    yard.run_until_state(boar, BrainState::Rest);
    let stop = yard.view(boar).position();
    assert!(stop.abs_diff_eq(Vec3::new(-3.0, 0.0, 0.0), 0.05), "{stop}");
    assert_eq!([yard.player, bystander].map(|id| yard.hits(id).len()), [1, 1]);
    yard.run(ms(1990));
    assert_eq!((yard.view(boar).position(), yard.view(boar).facing()), (stop, Vec2::NEG_X));
    yard.run_until_state(boar, BrainState::Attack);
    assert_near(yard.stays(boar, BrainState::Rest)[0], 2.0, 0.0011);
    assert!(yard.view(boar).facing().x > 0.99);
}

#[test]
fn a_wall_staggers_a_charging_boar() {
    let mut yard = Yard { wall: Wall(Some(2.0)), ..Yard::with_anvil() };
    let boar = yard.enemy("wild_boar", -7.0, 0.0);
    yard.run_until_state(boar, BrainState::Stagger);
    assert_near(yard.view(boar).position().x, 2.0 - 0.65, 0.01);
    assert_eq!(heard!(yard, boar, EventKind::Fight(FightEvent::HitWall) => ()).len(), 1);
}

#[test]
fn a_direwolf_pounces_three_times_then_keeps_away_for_three_to_five_seconds() {
    let mut yard = Yard::with_anvil().at_rate(60);
    let wolf = yard.enemy("direwolf", 8.0, 0.0);
    for round in 1..=12 {
        yard.run_until_state(wolf, BrainState::Rest);
        assert_eq!(yard.moves(wolf).len(), round * 3);
        yard.run(ms(2900));
        assert!(yard.distance(wolf, yard.player) > 6.0);
        yard.run_until_state(wolf, BrainState::Telegraph);
    }
    let mut rests = yard.stays(wolf, BrainState::Rest);
    rests.sort_by(f64::total_cmp);
    assert!((2.98..3.6).contains(&rests[0]) && (4.4..5.02).contains(&rests[11]), "{rests:?}");
}

#[test]
fn an_archer_keeps_its_range_and_shoots() {
    let mut yard = Yard::with_anvil().at_rate(60);
    let archer = yard.enemy("archer", 3.5, 0.0);
    yard.run(ms(15_000));
    assert!(yard.distance(archer, yard.player) > 7.0);
    assert!(
        yard.hits(yard.player).iter().filter(|hit| hit.kind == HitKind::Projectile).count() >= 3
    );
}

#[test]
fn a_shield_bearer_is_flanked_or_has_its_guard_broken() {
    let mut yard = Yard::new();
    let bearer = yard.puppet("shield_bearer", 1.5, 0.0);
    let mut flanking = yard.clone();
    flanking.put(yard.player, 3.0, 0.0);
    assert_eq!(flanking.hit(bearer, 30.0, Some(yard.player)).answer, Answer::None);
    let answers = [0; 6].map(|_| yard.hit(bearer, 30.0, Some(yard.player)).answer);
    assert_eq!(answers[..5], [Answer::Blocked; 5]);
    assert_eq!((answers[5], yard.lost(bearer)), (Answer::None, 30.0));
}

#[test]
fn the_warlord_has_three_phases_each_with_its_own_mechanic() {
    let mut yard = Yard::with_anvil().at_rate(60);
    let boss = yard.enemy("warlord", 5.0, 0.0);
    assert_eq!(yard.hit(boss, 10.0, Some(yard.player)).answer, Answer::Blocked);
    let mut phase = |share: f64| {
        yard.run_until_state(boss, BrainState::Rest);
        yard.log.clear();
        yard.battle.set_pool(boss, Pool::Health, 4200.0 * share).unwrap();
        yard.run(ms(40_000));
        let called =
            heard!(yard, boss, EventKind::Brain(BrainEvent::AlliesCalled(_, count)) => count);
        (
            heard!(yard, boss, EventKind::Brain(BrainEvent::PhaseChanged(n)) => n),
            called.len(),
            yard.moves(boss),
        )
    };
    let ultimate = |id: &Id| Rules::built_in().find_move(id).unwrap().ultimate;
    let (first, second, third) = (phase(0.67), phase(0.66), phase(0.3));
    assert_eq!(
        [(&first.0, first.1), (&second.0, second.1), (&third.0, third.1)],
        [(&vec![], 0), (&vec![1], 2), (&vec![2], 0)]
    );
    assert!(second.2[0] == "warlord_horn" && second.2.contains(&"warlord_firebomb".into()));
    assert!(ultimate(&third.2[0]) && !first.2.iter().chain(&second.2).any(ultimate));
}

#[test]
fn the_manuals_own_enemy_works() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/enemies.md"))
            .unwrap();
    let text = manual.split("```ron").nth(1).unwrap().split("```").next().unwrap().trim();
    assert!(text.lines().count() < 30);
    let mut yard = Yard::with_anvil().at_rate(60);
    let toad = yard.enemy_with(&rules(text), BrainSetup::new("ember_toad"), 9.0, 0.0);
    yard.run(ms(12_000));
    assert_eq!(yard.view(toad).position().x, 9.0, "it is rooted");
    assert!(yard.hits(yard.player).len() >= 4);
    yard.battle.set_pool(toad, Pool::Health, 50.0).unwrap();
    yard.run(ms(6000));
    assert!(yard.moves(toad).contains(&"toad_ring".into()));
}
