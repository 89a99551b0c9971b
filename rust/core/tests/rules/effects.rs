use riposte_core::*;

use crate::yard::*;

fn yard_and_foe() -> (Yard, FighterId) {
    let mut yard = Yard::new();
    let foe = yard.dummy(10.0, 0.0);
    (yard, foe)
}

fn ticks(yard: &Yard, foe: FighterId) -> Vec<(Micros, f64)> {
    heard!(yard, foe, at, EventKind::Fight(FightEvent::EffectTicked(_, amount)) => (at, amount))
}

fn ends(yard: &Yard, foe: FighterId) -> Vec<(Micros, Id)> {
    heard!(yard, foe, at, EventKind::Fight(FightEvent::EffectEnded(id)) => (at, id))
}

#[test]
fn launch_lifts_light_foes_at_seven_metres_a_second() {
    for (archetype, speed) in
        [("bandit", 7.0), ("direwolf", 7.0), ("wild_boar", 0.0), ("warlord", 0.0)]
    {
        let mut yard = Yard::new();
        let foe = yard.puppet(archetype, 5.0, 0.0);
        yard.apply("launch", foe, 50.0);
        yard.run(MS);
        assert_near(yard.view(foe).height() * 1000.0, speed, 0.01);
    }
}

#[test]
fn a_launched_foe_can_be_juggled_but_not_for_ever() {
    let mut yard = Yard::with(&book_at("hand_to_hand", 1));
    let foe = yard.dummy(1.2, 0.0);
    yard.set(foe, |it| it.moves_body = false);
    yard.apply("launch", foe, 0.0);
    yard.run(ms(500));
    while yard.view(foe).height() > 0.0 {
        assert!(yard.battle.now() < ms(6000), "it never came down");
        yard.tap(Key::Light);
        yard.run(ms(50));
    }
    assert!(yard.battle.now() > ms(1600), "a launch alone lasts a second");
}

#[test]
fn sunder_breaks_the_guard_and_empties_stamina() {
    let mut yard = Yard::new();
    let foe = yard.puppet("shield_bearer", 2.0, 0.0);
    yard.apply("sunder", foe, 10.0);
    assert_eq!(
        (yard.view(foe).amount(Pool::Stamina), yard.view(foe).amount(Pool::Poise)),
        (0.0, 70.0)
    );
    assert_eq!(yard.reactions(foe), ["guard_break"]);
    yard.run(ms(2000));
    assert_eq!(yard.hit(foe, 10.0, Some(yard.player)).answer, Answer::None);
}

#[test]
fn sunder_costs_a_boss_three_hundred_poise() {
    let mut yard = Yard::new();
    let boss = yard.puppet("warlord", 3.0, 0.0);
    yard.apply("sunder", boss, 10.0);
    assert_eq!(yard.view(boss).most(Pool::Poise) - yard.view(boss).amount(Pool::Poise), 300.0);
}

#[test]
fn bleed_is_eight_equal_ticks_half_a_second_apart() {
    let (mut yard, foe) = yard_and_foe();
    yard.apply("bleed", foe, 100.0);
    yard.run(ms(5000));
    assert_eq!(ticks(&yard, foe), (1..=8).map(|n| (ms(500 * n), 7.5)).collect::<Vec<_>>());
    assert_eq!(ends(&yard, foe), [(ms(4000), "bleed".into())]);
}

#[test]
fn bleed_never_takes_the_last_point_of_health() {
    let (mut yard, foe) = yard_and_foe();
    yard.battle.set_pool(foe, Pool::Health, 20.0).unwrap();
    yard.apply("bleed", foe, 1000.0);
    yard.run(ms(5000));
    assert_eq!(yard.view(foe).amount(Pool::Health), 1.0);
}

#[test]
fn a_new_wound_adds_to_what_is_left_and_restarts_the_time() {
    let (mut yard, foe) = yard_and_foe();
    yard.apply("bleed", foe, 100.0);
    yard.run(ms(2200));
    yard.apply("bleed", foe, 50.0);
    yard.run(ms(5000));
    assert_eq!(ticks(&yard, foe)[4], (ms(2700), (30.0 + 30.0) / 8.0));
    assert_same(yard.lost(foe), 90.0);
    assert_eq!(ends(&yard, foe), [(ms(6200), "bleed".into())]);
}

#[test]
fn a_bleed_tick_is_not_a_blow() {
    let (mut yard, foe) = yard_and_foe();
    yard.set(foe, |it| (it.max_poise, it.armor) = (Some(0.0), 0.5));
    yard.apply("mark", foe, 0.0);
    yard.apply("bleed", foe, 100.0);
    yard.run(ms(4000));
    assert_same(yard.lost(foe), 60.0);
    assert!(yard.hits(foe).is_empty() && yard.reactions(foe).is_empty());
}

#[test]
fn drain_heals_the_attacker() {
    let (mut yard, foe) = yard_and_foe();
    yard.fill(Pool::Health, 100.0);
    yard.apply("drain", foe, 80.0);
    assert_same(yard.me().amount(Pool::Health), 128.0);
    assert_eq!(yard.lost(foe), 0.0);
}

#[test]
fn shockwave_strikes_other_foes_within_its_radius() {
    let (mut yard, target) = yard_and_foe();
    let [inside, outside, marked, ally] =
        [(10.0, 3.5), (10.0, -3.51), (11.0, 0.0), (9.0, 0.0)].map(|(x, z)| yard.dummy(x, z));
    yard.set(ally, |it| it.team = Some(0));
    yard.set(inside, |it| it.max_poise = Some(0.0));
    yard.apply("mark", marked, 0.0);
    yard.apply("shockwave", target, 100.0);
    yard.run(ms(1000));
    assert_eq!(
        [target, inside, outside, marked, ally].map(|id| yard.lost(id)),
        [0.0, 50.0, 0.0, 62.5, 0.0]
    );
    assert_eq!(yard.view(inside).position(), Vec3::new(10.0, 0.0, 3.5), "splash has no knockback");
    assert!(heard!(yard, inside, EventKind::Fight(FightEvent::EffectStarted(..)) => ()).is_empty());
}

#[test]
fn chain_strikes_the_three_nearest_within_eight_metres() {
    for (distances, expected) in [
        ([4.0, 1.0, 3.0, 2.0], [0.0, 60.0, 60.0, 60.0]),
        ([8.0, 8.01, 9.0, 1.0], [60.0, 0.0, 0.0, 60.0]),
    ] {
        let (mut yard, target) = yard_and_foe();
        let others = distances.map(|z| yard.dummy(10.0, z));
        yard.apply("chain", target, 100.0);
        assert_eq!(others.map(|id| yard.lost(id)), expected);
        assert_eq!(yard.lost(target), 0.0);
    }
}

#[test]
fn a_mark_raises_anyones_blows_for_six_seconds_and_only_restarts() {
    let (mut yard, foe) = yard_and_foe();
    yard.apply("mark", foe, 0.0);
    yard.run(ms(1000));
    yard.apply("mark", foe, 0.0);
    yard.run(ms(6000) - Micros(1));
    assert_eq!(yard.hit(foe, 100.0, None).breakdown.total(), 125.0);
    yard.run(Micros(1));
    assert_eq!(yard.hit(foe, 100.0, None).breakdown.total(), 100.0);
    assert_eq!(ends(&yard, foe), [(ms(7000), "mark".into())]);
}

#[test]
fn the_blow_that_marks_is_not_raised() {
    let mut yard = Yard::with(&book_at("sword", 4));
    yard.play(keys("D L"));
    let foe = yard.dummy(yard.me().position().x + 1.5, 0.0);
    yard.run(ms(900));
    yard.play(keys("L"));
    yard.run(ms(400));
    assert_eq!(
        yard.hits(foe).iter().map(|hit| hit.breakdown.mark).collect::<Vec<_>>(),
        [1.0, 1.25]
    );
}

#[test]
fn a_lasting_effect_announces_its_end_whatever_ended_it() {
    let endings: [fn(&mut Battle, FighterId); 4] = [
        |battle, foe| _ = battle.take_hit(foe, 1e7, None).unwrap(),
        |battle, foe| _ = battle.remove_fighter(foe).unwrap(),
        |battle, foe| battle.remove_effect("bleed", foe).unwrap(),
        |battle, foe| battle.revive(foe).unwrap(),
    ];
    for end in endings {
        let (mut yard, foe) = yard_and_foe();
        yard.apply("bleed", foe, 100.0);
        end(&mut yard.battle, foe);
        yard.run(ms(5000));
        assert_eq!(ends(&yard, foe), [(Micros::ZERO, "bleed".into())]);
    }
}

#[test]
fn totals_agree_at_every_step_rate() {
    let fight = |rate| {
        let mut yard = Yard::with(&book_at("sword", 4)).at_rate(rate);
        let foes = [yard.dummy(1.6, 0.0), yard.dummy(2.0, 1.0), yard.dummy(6.0, 0.0)];
        yard.fill(Pool::Health, 50.0);
        for pattern in ["L H*", "L H", "L L L H"] {
            yard.play(keys(pattern));
            yard.run(ms(1230));
            ["mark", "chain", "drain"]
                .into_iter()
                .for_each(|effect| yard.apply(effect, foes[0], 40.0));
        }
        yard.run(ms(7000));
        assert_eq!(yard.made().len(), 3);
        [foes[0], foes[1], foes[2], yard.player].map(|id| yard.lost(id))
    };
    let reference = fight(1000);
    assert!(reference.iter().all(|&lost| lost > 0.0));
    for rate in RATES {
        fight(rate)
            .into_iter()
            .zip(reference)
            .for_each(|(lost, expected)| assert_same(lost, expected));
    }
}

#[test]
fn a_designer_makes_a_burn_and_a_slow_from_the_same_parts() {
    let own = rules(
        r#"(effects: [
            (id: "burn", lasts: 2, stacking: Ignore, parts: [DamageOverTime(share: 1, ticks: 4, lethal: true)]),
            (id: "slow", lasts: 1, parts: [Modify(stat: Speed, times: 0.5)]),
        ])"#,
    );
    let (mut yard, foe) = yard_and_foe();
    yard.battle.set_pool(foe, Pool::Health, 40.0).unwrap();
    for (effect, target, blow) in
        [("burn", foe, 40.0), ("burn", foe, 4000.0), ("slow", yard.player, 0.0)]
    {
        yard.battle.apply_effect(Some(&own), effect, None, target, blow).unwrap();
    }
    yard.battle.steer(yard.player, Vec2::Y).unwrap();
    yard.run(ms(2000));
    assert_eq!(heard!(yard, foe, at, EventKind::Fight(FightEvent::Died) => at), [ms(2000)]);
    assert_near(yard.me().position().z, 5.5 * 1.5, 0.01);
}
