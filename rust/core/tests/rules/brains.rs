//! The rules that every enemy follows.

use riposte_core::*;

use crate::yard::*;

fn ring_of(yard: &mut Yard, archetype: &str, count: u16) -> Vec<FighterId> {
    let place = |n: u16| Vec2::from_angle(f32::from(n) * 2.4) * (6.0 + f32::from(n) * 0.04);
    (0..count).map(|n| yard.enemy(archetype, place(n).x, place(n).y)).collect()
}

#[test]
fn enough_damage_in_a_short_time_interrupts_an_attack() {
    let mut yard = Yard::new();
    let bandit = yard.enemy("bandit", 1.5, 0.0);
    yard.run_until_state(bandit, BrainState::Telegraph);
    yard.hit(bandit, 54.0, None);
    assert_eq!(yard.view(bandit).brain_state(), Some(BrainState::Telegraph));
    yard.hit(bandit, 1.0, None);
    assert!(!yard.view(bandit).has_turn());
    yard.run(ms(1100));
    assert_eq!(
        (yard.lost(yard.player), yard.view(bandit).brain_state()),
        (0.0, Some(BrainState::Rest))
    );
}

#[test]
fn poise_returns_only_after_a_while_without_a_hit() {
    let mut yard = Yard::new();
    let bandit = yard.puppet("bandit", 5.0, 0.0);
    yard.hit(bandit, 30.0, None);
    yard.run(ms(1500));
    assert_eq!(yard.view(bandit).amount(Pool::Poise), 25.0);
    yard.run(ms(2000));
    assert_eq!(yard.view(bandit).amount(Pool::Poise), 55.0);
}

#[test]
fn repeated_staggers_and_launches_diminish_until_the_enemy_strikes_back() {
    for launches in [false, true] {
        let mut yard = Yard::with_anvil();
        let bandit = yard.enemy("bandit", 1.5, 0.0);
        yard.set(bandit, |it| it.max_health = Some(1e8));
        for _ in 0..40 {
            yard.hit(bandit, 100.0, None);
            if launches {
                yard.apply("launch", bandit, 0.0);
            }
            yard.run(ms(500));
        }
        assert!(yard.lost(yard.player) > 0.0);
        let staggers = yard.stays(bandit, BrainState::Stagger);
        assert!(launches || staggers[..4].is_sorted_by(|a, b| a > b), "{staggers:?}");
    }
}

#[test]
fn a_foe_knocked_into_a_wall_staggers() {
    let mut yard = Yard { wall: Wall(Some(2.6)), ..Yard::new() };
    let bandit = yard.puppet("bandit", 1.8, 0.0);
    yard.tap(Key::Heavy);
    yard.run(ms(1000));
    assert_eq!(yard.reactions(bandit), ["knockback", "stagger"]);
}

#[test]
fn only_a_few_attack_at_once_and_everyone_gets_a_turn() {
    for most in [1, 2, 4] {
        let mut yard = Yard::with_anvil().at_rate(60);
        let mut settings = yard.battle.settings();
        settings.max_attackers = most;
        yard.battle.set_settings(settings).unwrap();
        let bandits = ring_of(&mut yard, "bandit", 10);
        let mut peak = 0;
        for _ in 0..2400 {
            yard.run(yard.step);
            let attacking = |id: &&FighterId| yard.view(**id).timeline().is_some();
            peak = peak.max(bandits.iter().filter(attacking).count());
        }
        assert_eq!(peak, usize::from(most));
        assert!(bandits.iter().all(|&id| !yard.moves(id).is_empty()));
    }
}

#[test]
fn a_crowd_keeps_apart_and_shoves_nobody() {
    let mut yard = Yard::with_anvil().at_rate(60);
    let mut crowd = ring_of(&mut yard, "bandit", 150);
    crowd.extend([0; 4].map(|_| yard.enemy("bandit", 5.0, 5.0)));
    let ally = yard.dummy(4.0, 0.0);
    yard.run(ms(10_000));
    let nearest = |&a: &FighterId| {
        crowd.iter().filter(|&&b| a != b).map(|&b| yard.distance(a, b)).fold(f32::MAX, f32::min)
    };
    let touching = crowd.iter().map(nearest).filter(|&gap| gap < 0.9).count();
    assert!(touching <= 8, "{touching} overlap");
    assert_eq!([yard.player, ally].map(|id| yard.view(id).position()), [Vec3::ZERO, Vec3::X * 4.0]);
    assert!(yard.hits(yard.player).len() >= 5);
}

#[test]
fn an_enemy_notices_gives_up_and_goes_home() {
    let mut yard = Yard::new().at_rate(60);
    let bandit = yard.enemy("bandit", 16.1, 0.0);
    yard.run(ms(1000));
    yard.put(yard.player, 0.2, 0.0);
    yard.run(ms(2000));
    yard.put(yard.player, -25.0, 0.0);
    yard.run(ms(3000));
    use BrainState::*;
    assert_eq!(
        heard!(yard, bandit, EventKind::Brain(BrainEvent::BrainChanged(state)) => state),
        [Chase, Return, Idle]
    );
    assert_near(yard.view(bandit).position().x, 16.1, 0.41);
    yard.put(yard.player, -5.0, 0.0);
    yard.hit(bandit, 1.0, Some(yard.player));
    assert_eq!(yard.view(bandit).target(), Some(yard.player), "a blow from afar is noticed");
}

#[test]
fn enemies_of_different_teams_fight_each_other() {
    let mut yard = Yard::new().at_rate(60);
    let [red, blue] = [100.0, 106.0].map(|x| yard.enemy("bandit", x, 0.0));
    yard.set(blue, |it| it.team = Some(2));
    yard.run_until(|yard| !yard.view(red).is_alive() || !yard.view(blue).is_alive());
    assert!(yard.lost(red) > 0.0 && yard.lost(blue) > 0.0);
}

#[test]
fn difficulty_scales_a_telegraph_in_progress_and_never_damage() {
    let mut yard = Yard::new();
    let bandit = yard.puppet("bandit", 1.5, 0.0);
    yard.battle.order_attack(bandit, "slash").unwrap();
    yard.run(ms(350));
    let mut settings = yard.battle.settings();
    settings.telegraph_scale = 3.0;
    yard.battle.set_settings(settings).unwrap();
    assert_eq!(yard.view(bandit).pose().progress, Some(0.5), "the animation doesn't jump");
    yard.run(ms(2000));
    assert_eq!(
        heard!(yard, bandit, at, EventKind::Fight(FightEvent::MoveActivated(_)) => at),
        [ms(350 + 3 * 350)]
    );
    assert_eq!(yard.lost(yard.player), 26.0);
}

#[test]
fn a_telegraphs_area_holds_everyone_that_it_then_hits() {
    let rules = Rules::built_in();
    for used in rules.moves().iter().filter(|it| it.telegraph.is_some() && it.is_harmful()) {
        let mut yard = Yard::with_anvil().at_rate(60);
        let boss = yard.puppet("warlord", (used.range() * 0.7).min(8.0), 0.0);
        // Only a boss may be ordered to use any move, but a rabbit's pounce needs a rabbit's size.
        yard.set(boss, |it| it.radius = used.lineage.is_none().then_some(0.3));
        yard.battle.order_attack(boss, &used.id).unwrap();
        yard.run_until(|yard| yard.view(boss).threat().is_some_and(|it| it.progress > 0.7));
        let area = yard.view(boss).threat().unwrap().area.unwrap();
        let places = (-12..=12_i8)
            .flat_map(|x| (0..=6_i8).map(move |z| Vec2::new(x.into(), z.into()) * 0.9));
        let outside: Vec<_> =
            places.filter(|&at| !area.touches(at, 1.0)).map(|at| yard.dummy(at.x, at.y)).collect();
        outside.iter().for_each(|&id| yard.set(id, |it| it.team = Some(0)));
        yard.run(ms(4000));
        assert!(area.touches(Vec2::ZERO, 0.4) && !yard.hits(yard.player).is_empty(), "{}", used.id);
        assert!(outside.iter().all(|&id| yard.hits(id).is_empty()), "{}", used.id);
    }
}

#[test]
fn a_turn_is_given_up_when_the_target_or_the_attacker_leaves() {
    let mut yard = Yard::with_anvil().at_rate(60);
    let bandits = ring_of(&mut yard, "bandit", 3);
    yard.run_until(|yard| {
        bandits.iter().filter(|&&id| yard.view(id).timeline().is_some()).count() == 2
    });
    let (attacking, waiting): (Vec<_>, Vec<_>) =
        bandits.iter().partition(|&&id| yard.view(id).has_turn());
    yard.battle.remove_fighter(attacking[0]).unwrap();
    yard.run(ms(50));
    assert!(yard.view(waiting[0]).has_turn());
    yard.battle.remove_fighter(yard.player).unwrap();
    yard.run(ms(50));
    assert!(!yard.view(attacking[1]).has_turn() && !yard.view(waiting[0]).has_turn());
}

#[test]
fn an_order_always_ends_and_an_unfair_one_is_refused() {
    let mut yard = Yard::new().at_rate(60);
    let (near, stuck) = (yard.puppet("bandit", 1.5, 0.0), yard.puppet("bandit", 9.0, 0.0));
    for (id, taken) in [(near, true), (near, false), (stuck, true)] {
        assert_eq!(yard.battle.order_attack(id, "slash"), Ok(taken));
    }
    yard.run(ms(20_000));
    assert_eq!(
        [near, stuck].map(
            |id| heard!(yard, id, EventKind::Brain(BrainEvent::AttackFinished(_, done)) => done)
        ),
        [[true], [false]]
    );
    for (attack, cause) in [("wolf_tithe", "common enemy"), ("slsh", "did you mean \"slash\"")] {
        assert!(yard.battle.order_attack(near, attack).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn reloading_its_data_keeps_a_bosses_phase_and_forms() {
    let mut yard = Yard::with_anvil();
    let boss = yard.enemy("warlord", 5.0, 0.0);
    yard.battle.set_pool(boss, Pool::Health, 2000.0).unwrap();
    yard.run(ms(100));
    let forms =
        |yard: &Yard| yard.view(boss).forms().iter().map(|it| it.id.clone()).collect::<Vec<_>>();
    let before = forms(&yard);
    yard.battle
        .set_brain(boss, &rules("(tuning: (buffer: 0.3))"), BrainSetup::new("warlord"))
        .unwrap();
    yard.run(ms(100));
    assert_eq!(
        (heard!(yard, boss, EventKind::Brain(BrainEvent::PhaseChanged(n)) => n), forms(&yard)),
        (vec![1], before)
    );
}

#[test]
fn a_captain_in_a_crowd_does_not_queue_behind_it() {
    let mut yard = Yard::with_anvil().at_rate(60);
    let bandits = ring_of(&mut yard, "bandit", 12);
    let captain = yard.enemy("captain", 4.0, 0.0);
    yard.run(ms(60_000));
    let turns = |id| yard.stays(id, BrainState::Rest).len();
    let busiest_bandit = bandits.into_iter().map(turns).max().unwrap();
    assert!(turns(captain) >= 2 * busiest_bandit, "{} and {busiest_bandit}", turns(captain));
}

#[test]
fn poise_does_not_stop_an_ultimate() {
    for (attack, state) in [("ultimate", BrainState::Telegraph), ("cleave", BrainState::Stagger)] {
        let mut yard = Yard::new();
        let boss = yard.puppet("warlord", 2.5, 0.0);
        yard.battle.order_attack(boss, attack).unwrap();
        yard.run(ms(500));
        yard.hit(boss, 700.0, None);
        assert_eq!(yard.view(boss).brain_state(), Some(state));
    }
}
