//! In a big battle enemies think only now and then, which must change little else.

use riposte_core::*;

use crate::yard::*;

/// Makes the battle a big one, with enemies too far away to take part.
fn with_bystanders(yard: Yard) -> Yard {
    beside(80, yard)
}

fn beside(bystanders: u16, mut yard: Yard) -> Yard {
    (0..bystanders).for_each(|n| _ = yard.enemy("bandit", 500.0 + f32::from(n) * 3.0, 0.0));
    yard
}

/// A big battle and a horde, with the longest that their enemies go between two looks.
fn big_battles() -> [(Yard, i64); 2] {
    [(80, 510), (2000, 610)]
        .map(|(count, look)| (beside(count, Yard::with_anvil().at_rate(60)), look))
}

#[test]
fn an_enemy_walks_bleeds_and_recovers_as_in_a_small_battle_at_any_rate() {
    let story = |mut yard: Yard| {
        let mut setup = BrainSetup::new("bandit");
        setup.notices = Some(100.0);
        let bandit = yard.enemy_with(&Rules::built_in(), setup, 60.0, 0.0);
        yard.run(ms(200));
        let start = yard.view(bandit).position().x;
        yard.hit(bandit, 40.0, None);
        yard.apply("bleed", bandit, 50.0);
        yard.run(ms(3000));
        let poise = yard.view(bandit).amount(Pool::Poise);
        yard.run(ms(2000));
        let ticks = heard!(yard, bandit, at, EventKind::Fight(FightEvent::EffectTicked(_, amount)) => (at, amount));
        let ended = heard!(yard, bandit, at, EventKind::Fight(FightEvent::EffectEnded(_)) => at);
        ((ticks, ended), start - yard.view(bandit).position().x, poise)
    };
    for rate in RATES {
        let small = story(Yard::new().at_rate(rate));
        let big = story(with_bystanders(Yard::new().at_rate(rate)));
        assert_eq!((&big.0, big.0.0.len()), (&small.0, 8));
        assert_near(big.1, small.1.into(), 0.01);
        assert_near(big.2, small.2, 55.0 * 0.35 * 0.11);
    }
}

#[test]
fn a_slowing_effect_an_order_and_a_stagger_take_hold_at_the_next_step() {
    let mire = rules(
        r#"(effects: [(id: "mire", name: "MIRE", lasts: 9, parts: [Modify(stat: Speed, times: 0.5)])])"#,
    );
    for wait in 0..6 {
        let mut yard = with_bystanders(Yard::with_anvil().at_rate(60));
        let (walker, puppet) = (yard.enemy("bandit", 15.0, 0.0), yard.puppet("bandit", 0.0, 1.5));
        yard.run(ms(300 + wait * 17));
        let speed_next = |yard: &mut Yard| {
            yard.run(yard.step);
            yard.view(walker).velocity().length()
        };
        yard.battle.apply_effect(Some(&mire), "mire", None, walker, 0.0).unwrap();
        yard.battle.order_attack(puppet, "slash").unwrap();
        assert_near(speed_next(&mut yard), 1.8, 0.001);
        assert_eq!(yard.view(puppet).brain_state(), Some(BrainState::Telegraph));
        yard.battle.remove_effect("mire", walker).unwrap();
        assert_near(speed_next(&mut yard), 3.6, 0.001);
        yard.hit(walker, 60.0, None);
        assert_eq!(speed_next(&mut yard), 0.0);
    }
}

#[test]
fn a_passive_takes_hold_at_the_next_step() {
    let fleet =
        rules(r#"(effects: [(id: "a", passive: true, parts: [Modify(stat: Speed, times: 2)])])"#);
    for wait in 0..6 {
        let mut yard = with_bystanders(Yard::with_anvil().at_rate(60));
        let walker = yard.enemy("bandit", 15.0, 0.0);
        yard.run(ms(300 + wait * 17));
        yard.battle.set_passives(walker, "test", Some(&fleet), &["a".into()]).unwrap();
        yard.run(yard.step);
        assert_near(yard.view(walker).velocity().length(), 7.2, 0.001);
    }
}

#[test]
fn turns_are_still_few_and_fair_and_rests_no_longer() {
    let mut yard = with_bystanders(Yard::with_anvil().at_rate(60));
    let place = |n: u8| Vec2::from_angle(f32::from(n) * 0.78) * 6.0;
    let rabbits: Vec<_> = (0..8).map(|n| yard.enemy("rabbit", place(n).x, place(n).y)).collect();
    let mut peak = 0;
    for _ in 0..900 {
        yard.run(yard.step);
        peak = peak.max(rabbits.iter().filter(|&&id| yard.view(id).has_turn()).count());
    }
    assert_eq!(peak, 2);
    for rabbit in rabbits {
        assert_near(yard.stays(rabbit, BrainState::Rest)[0], 2.0, 0.02);
    }
}

#[test]
fn one_of_a_horde_still_runs_at_full_speed_and_strikes() {
    let mut yard = beside(2000, Yard::with_anvil().at_rate(60));
    let bandit = yard.enemy("bandit", 15.0, 0.0);
    yard.run(ms(2000));
    assert_near(yard.view(bandit).velocity().length(), 3.6, 0.05);
    yard.run(ms(4000));
    assert!(yard.lost(yard.player) > 0.0);
}

#[test]
fn a_packed_crowd_does_not_shake() {
    for bystanders in [0, 2000] {
        let reversals = reversals_in_a_crush(beside(bystanders, Yard::with_anvil().at_rate(60)));
        assert!(reversals < 80, "{reversals} of 4,000 moves were reversed beside {bystanders}");
    }
}

fn reversals_in_a_crush(mut yard: Yard) -> usize {
    let place = |n: u16| Vec2::from_angle(f32::from(n) * 2.4) * (5.0 + f32::from(n) * 0.05);
    let crowd: Vec<_> = (0..200).map(|n| yard.enemy("bandit", place(n).x, place(n).y)).collect();
    yard.run(ms(6000));
    let mut reversals = 0;
    for _ in 0..20 {
        let before: Vec<_> = crowd.iter().map(|&id| yard.view(id).velocity()).collect();
        yard.run(ms(100));
        let turned_back =
            |(id, was): &(&FighterId, Vec2)| yard.view(**id).velocity().dot(*was) < -0.25;
        reversals += crowd.iter().zip(before).filter(turned_back).count();
    }
    reversals
}

#[test]
fn every_enemy_loses_a_target_behind_a_wall_within_four_looks() {
    for (mut yard, look) in big_battles() {
        let bandits: Vec<_> = (0..12_u8).map(|n| yard.puppet("bandit", 6.0, n.into())).collect();
        let chasing = |yard: &Yard| bandits.iter().filter_map(|&it| yard.view(it).target()).count();
        for _ in 0..3 {
            yard.wall = Wall(None);
            yard.run_until(|it| chasing(it) == bandits.len());
            yard.run(ms(1000));
            yard.wall = Wall(Some(1.0));
            yard.run(ms(4 * look));
            assert_eq!(chasing(&yard), 0);
        }
    }
}

#[test]
fn every_idle_enemy_hears_a_noise_whenever_it_is_made() {
    for (mut yard, look) in big_battles() {
        yard.put(yard.player, -100.0, 0.0);
        let places = (0..36_u8).map(|n| Vec2::from_angle(f32::from(n) * 0.17) * 6.0);
        let listeners: Vec<_> = places.map(|at| yard.puppet("bandit", at.x, at.y)).collect();
        yard.run(ms(1000));
        for _ in 0..36 {
            yard.run(yard.step);
            let mut yard = yard.clone();
            yard.battle.make_noise(Vec3::ZERO, 1.0, 0).unwrap();
            yard.run(ms(look + 20));
            let is_deaf = |&&id: &&_| yard.view(id).brain_reason() != Some(BrainReason::Searching);
            assert_eq!(listeners.iter().filter(is_deaf).count(), 0);
        }
    }
}

#[test]
fn one_that_knows_where_its_target_is_learns_of_a_wall_and_sooner_that_it_has_gone() {
    for (yard, look) in big_battles() {
        for (away, looks_to_clear) in [(2.0, 1), (8.0, 3)] {
            for wait in 1..=6 {
                let mut yard = yard.clone();
                let archer = yard.puppet("archer", away, 0.0);
                yard.battle.pin_target(archer, Some(yard.player)).unwrap();
                yard.run(ms(wait * look));
                let is_walled_off =
                    |it: &Yard| it.view(archer).brain_reason() == Some(BrainReason::NoClearLine);
                for (wall, looks) in [(Some(0.5), 6), (None, looks_to_clear)] {
                    let due = yard.battle.now() + ms(looks * look);
                    yard.wall = Wall(wall);
                    yard.run_until(|it| is_walled_off(it) == wall.is_some());
                    assert!(yard.battle.now() <= due, "{wall:?} was learnt late from {away} m");
                }
            }
        }
    }
}
