//! What an enemy sees and hears, and the orders that it takes.

use proptest::prelude::*;
use riposte_core::*;

use crate::yard::*;

fn told(yard: &Yard, id: FighterId) -> Vec<&'static str> {
    let events = heard!(yard, id, EventKind::Brain(it) => it);
    let word = |it| match it {
        BrainEvent::TargetFound(_) => Some("found"),
        BrainEvent::TargetLost => Some("lost"),
        BrainEvent::NoiseHeard(_) => Some("noise"),
        BrainEvent::AlarmRaised => Some("alarm"),
        BrainEvent::GaveUp => Some("gave up"),
        BrainEvent::Returned => Some("returned"),
        _ => None,
    };
    events.into_iter().filter_map(word).collect()
}

/// A bandit that looks away from the player.
fn sentry(yard: &mut Yard, x: f32) -> FighterId {
    let mut setup = BrainSetup::new("bandit");
    setup.sight_degrees = Some(90.0);
    let id = yard.enemy_with(&Rules::built_in(), setup, x, 0.0);
    yard.battle.face(id, Vec2::X).unwrap();
    id
}

#[test]
fn a_foe_that_gets_behind_a_wall_is_searched_for_and_given_up() {
    let mut yard = Yard::with_anvil().at_rate(60);
    let bandit = yard.enemy("bandit", 12.0, 0.0);
    yard.run(ms(600));
    yard.put(yard.player, -3.0, 0.0);
    yard.wall = Wall(Some(5.0));
    yard.run(ms(1000));
    assert_eq!(yard.view(bandit).brain_reason(), Some(BrainReason::Searching));
    yard.put(yard.player, -50.0, 0.0);
    yard.wall = Wall(None);
    yard.run(ms(15_000));
    assert_eq!(told(&yard, bandit), ["found", "alarm", "lost", "gave up", "returned"]);
    assert_near(yard.view(bandit).position().x, 12.0, 0.5);
}

#[test]
fn a_noise_carries_by_its_loudness_and_not_through_a_wall() {
    for (loudness, wall, is_heard) in
        [(1.0, None, true), (0.5, None, false), (1.0, Some(4.0), false)]
    {
        let mut yard = Yard::with_anvil().at_rate(60);
        let bandit = sentry(&mut yard, 10.0);
        yard.wall = Wall(wall);
        yard.run(ms(1000));
        yard.battle.make_noise(Vec3::ZERO, loudness, 0).unwrap();
        yard.run(ms(2000));
        let expected: &[_] = if is_heard { &["noise", "found", "alarm"] } else { &[] };
        assert_eq!(told(&yard, bandit), expected);
    }
}

#[test]
fn an_alarm_reaches_near_allies_and_goes_no_farther() {
    let mut yard = Yard::with_anvil().at_rate(60);
    yard.puppet("bandit", 5.0, 0.0);
    let [near, far] = [12.0, 19.0].map(|x| sentry(&mut yard, x));
    yard.run(ms(1500));
    assert_eq!([near, far].map(|it| yard.view(it).target()), [Some(yard.player), None]);
}

#[test]
fn a_touch_hurts_once_in_each_interval() {
    let mut yard = Yard::of(
        r#"moves: [(id: "sting", damage: 5, poise: 0, knockback: 0, hit_stop: 0)],
        enemies: [(id: "urchin", touch: "sting")]"#,
    )
    .at_rate(60);
    yard.own_puppet("urchin", 0.7);
    yard.run(ms(2500));
    assert_same(yard.lost(yard.player), 15.0);
    yard.put(yard.player, -2.0, 0.0);
    yard.run(ms(2500));
    assert_same(yard.lost(yard.player), 15.0);
}

#[test]
fn an_order_to_walk_calls_a_telegraph_off() {
    let mut yard = Yard::with_anvil().at_rate(60);
    let bandit = yard.enemy("bandit", 2.0, 0.0);
    yard.run_until_state(bandit, BrainState::Telegraph);
    assert!(yard.battle.order_move(bandit, Vec3::X * 20.0).unwrap());
    yard.run(ms(2000));
    assert_same(yard.lost(yard.player), 0.0);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn each_order_that_is_taken_ends_in_exactly_one_event(
        deeds in prop::collection::vec((0..7, -9.0_f32..9.0, 0_i64..1500), 1..14),
    ) {
        let mut yard = Yard::with_anvil().at_rate(30);
        let mut setup = BrainSetup::new("bandit");
        setup.attacks_by_itself = false;
        let id = yard.enemy_with(&Rules::built_in(), setup, 3.0, 0.0);
        yard.wall = Wall(Some(5.0));
        let (mut walks, mut attacks) = (0, 0);
        for (deed, x, wait) in deeds {
            match deed {
                0 | 1 => walks += usize::from(yard.battle.order_move(id, Vec3::X * x).unwrap()),
                2 | 3 => attacks += usize::from(yard.battle.order_attack(id, "lunge").unwrap()),
                4 => yard.battle.forget(id).unwrap(),
                5 => _ = yard.battle.take_hit(id, 120.0, None).unwrap(),
                _ => yard.battle.revive(id).unwrap(),
            }
            yard.run(ms(wait));
        }
        yard.run(ms(20_000));
        let walked = heard!(yard, id, EventKind::Brain(BrainEvent::MoveFinished(_)) => ());
        let attacked = heard!(yard, id, EventKind::Brain(BrainEvent::AttackFinished(..)) => ());
        prop_assert_eq!((walked.len(), attacked.len()), (walks, attacks));
    }
}

#[test]
fn a_foe_that_vanishes_is_searched_for_where_it_was() {
    for wait in [600, 700, 800, 900] {
        let mut yard = Yard::with_anvil().at_rate(60);
        let bandit = yard.enemy("bandit", 12.0, 0.0);
        yard.wall = Wall(Some(-5.0));
        yard.run(ms(wait));
        yard.battle.teleport(yard.player, Vec3::new(-8.0, 0.0, 6.0)).unwrap();
        yard.run(ms(1000));
        assert_eq!(yard.view(bandit).errand(), Some(Vec3::ZERO));
    }
}

#[test]
fn a_guard_comes_home_to_face_the_way_that_it_was_last_turned() {
    for way in [Vec2::X, Vec2::new(0.6, -0.8)] {
        let mut yard = Yard::with_anvil().at_rate(60);
        let bandit = sentry(&mut yard, 100.0);
        yard.run(ms(500));
        yard.battle.face(bandit, way).unwrap();
        yard.run(ms(500));
        yard.battle.make_noise(Vec3::new(106.0, 0.0, 2.0), 1.0, 0).unwrap();
        yard.run(ms(15_000));
        assert_eq!(told(&yard, bandit), ["noise", "gave up", "returned"]);
        assert!(yard.view(bandit).facing().abs_diff_eq(way, 0.01));
    }
}

#[test]
fn one_that_forgets_its_errand_goes_home() {
    let mut yard = Yard::with_anvil().at_rate(60);
    let bandit = sentry(&mut yard, 100.0);
    yard.battle.order_move(bandit, Vec3::new(130.0, 0.0, 0.0)).unwrap();
    yard.run(ms(1500));
    assert!(yard.view(bandit).position().x > 103.0);
    yard.battle.forget(bandit).unwrap();
    yard.run(ms(3000));
    assert_eq!(told(&yard, bandit), ["returned"]);
    assert_near(yard.view(bandit).position().x, 100.0, 0.5);
}

#[test]
fn a_hit_is_put_to_the_script_that_picks_the_targets() {
    for (choice, expected) in
        [(TargetChoice::Nobody, &[][..]), (TargetChoice::Own, &["found", "alarm"])]
    {
        let mut yard = Yard::with_anvil().at_rate(60);
        let mut setup = BrainSetup::new("bandit");
        setup.asks_for_target = true;
        let bandit = yard.enemy_with(&Rules::built_in(), setup, 1.2, 0.0);
        yard.run(ms(50));
        yard.log.clear();
        yard.battle.take_move(bandit, "bandit_slash", Some(yard.player)).unwrap();
        yard.run(ms(20));
        let asked = heard!(yard, bandit, EventKind::Brain(BrainEvent::TargetWanted(it)) => it);
        assert_eq!(asked, [[yard.player]]);
        yard.battle.choose_target(bandit, &asked[0], choice).unwrap();
        assert_ne!(yard.view(bandit).brain_reason(), Some(BrainReason::NoUsableAttack));
        yard.run(ms(20));
        assert_eq!(told(&yard, bandit), expected);
    }
}
