use super::*;

#[test]
fn a_melee_lock_walks_into_range_and_repeats_its_basic_attacks_in_turn() {
    let mut yard = leader("warden");
    let (near, far) = (yard.dummy(-3.0, 0.0), yard.dummy(8.0, 0.0));
    yard.lock(far);
    yard.run_until(|yard| yard.hits(far).len() == 3);
    assert_eq!(yard.moves(yard.player), ["mace_light_one", "mace_light_two", "mace_light_one"]);
    assert!(yard.distance(yard.player, far) < 3.0 && yard.lost(near) == 0.0);
    assert_eq!(yard.me().overdrive(), 3.0 * drill().tuning().overdrive_for_hit);
}

#[test]
fn a_ranged_lock_shoots_from_where_it_stands_until_it_is_moved_or_broken() {
    for build in ["ranger", "mystic"] {
        let mut yard = leader(build);
        let (first, second) = (yard.dummy(9.0, 0.0), yard.dummy(-6.0, 5.0));
        yard.lock(first);
        yard.run_until(|yard| yard.hits(first).len() == 2);
        yard.lock(second);
        yard.run_until(|yard| yard.hits(second).len() == 2);
        yard.battle.lock(yard.player, None).unwrap();
        let made = yard.moves(yard.player).len();
        yard.run(ms(4000));
        assert_eq!((yard.moves(yard.player).len(), yard.me().position()), (made, Vec3::ZERO));
        let locks =
            heard!(yard, yard.player, EventKind::LockOn(LockOnEvent::LockChanged(foe)) => foe);
        assert_eq!(locks, [Some(first), Some(second), None]);
    }
}

#[test]
fn with_no_build_it_repeats_its_weapons_chain() {
    let mut yard = leader("");
    let foe = yard.dummy(1.5, 0.0);
    yard.lock(foe);
    let chain = yard.me().weapon().unwrap().chain.clone();
    yard.run_until(|yard| yard.hits(foe).len() == chain.len());
    assert_eq!(yard.moves(yard.player), chain);
}

#[test]
fn moving_stops_the_attacks_and_keeps_the_lock_and_they_resume_at_a_stand() {
    for by_stick in [false, true] {
        let mut yard = leader("ranger");
        let foe = yard.dummy(5.0, 0.0);
        yard.lock(foe);
        yard.run(ms(50));
        match by_stick {
            true => yard.battle.steer(yard.player, Vec2::Y).unwrap(),
            false => yard.battle.send_to(yard.player, Some(Vec3::Z * 10.0)).unwrap(),
        }
        yard.run_until(|yard| yard.me().position().z > 9.5);
        assert_eq!((yard.moves(yard.player).len(), yard.lost(foe)), (1, 0.0));
        assert_eq!(yard.me().locked_on(), Some(foe));
        yard.battle.steer(yard.player, Vec2::ZERO).unwrap();
        yard.run_until(|yard| yard.hits(foe).len() == 2);
        let arrivals = heard!(yard, yard.player, EventKind::LockOn(LockOnEvent::Arrived) => ());
        assert_eq!(arrivals.len(), usize::from(!by_stick));
    }
}

#[test]
fn sent_out_of_range_it_holds_its_ground_until_the_foe_comes_near() {
    let mut yard = leader("warden");
    let foe = yard.dummy(2.0, 0.0);
    yard.lock(foe);
    yard.battle.send_to(yard.player, Some(Vec3::X * -6.0)).unwrap();
    yard.run(ms(5000));
    assert_near(yard.me().position().x, -6.0, 0.2);
    assert!(yard.moves(yard.player).is_empty());
    yard.put(foe, -4.0, 0.0);
    yard.run_until(|yard| yard.lost(foe) > 0.0);
}

#[test]
fn stutter_stepping_attacks_no_faster() {
    let hits = |fidgets: bool| {
        let mut yard = leader("ranger");
        let foe = yard.dummy(3.0, 0.0);
        yard.lock(foe);
        for _ in 0..10 {
            let shots = yard.hits(foe).len();
            yard.run_until(|yard| yard.hits(foe).len() > shots);
            yard.battle.steer(yard.player, Vec2::Y * f32::from(fidgets)).unwrap();
            yard.run(MS);
            yard.battle.steer(yard.player, Vec2::ZERO).unwrap();
        }
        yard.battle.now().seconds()
    };
    assert_near(hits(true), hits(false), 0.01);
}

#[test]
fn the_count_of_attacks_is_the_same_at_any_rate() {
    for build in ["warden", "ranger", "mystic"] {
        let results = RATES.map(|rate| {
            let mut yard = leader(build).at_rate(rate);
            let foe = yard.dummy(2.0, 0.0);
            yard.lock(foe);
            yard.run(ms(30_000));
            (yard.moves(yard.player).len(), yard.hits(foe).len(), yard.bars())
        });
        assert!(results[0].1 > 20 && results.iter().all(|it| *it == results[0]), "{results:?}");
    }
}

#[test]
fn a_basic_attack_waits_until_it_can_be_paid_for() {
    let mut yard = leader("mystic");
    let foe = yard.dummy(5.0, 0.0);
    yard.fill(Pool::Mana, 0.0);
    yard.lock(foe);
    yard.run(ms(100));
    assert!(yard.moves(yard.player).is_empty());
    yard.run_until(|yard| yard.lost(foe) > 0.0);
}

#[test]
fn a_lock_ends_with_its_target_or_passes_to_the_nearest_foe() {
    for (retargets, removed) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut yard = leader("ranger");
        yard.locks(|it| it.retargets = retargets);
        let [first, _, nearest] = [3.0, 9.0, 0.0].map(|x| yard.dummy(x, 0.0));
        yard.lock(first);
        match removed {
            true => drop(yard.battle.remove_fighter(first).unwrap()),
            false => drop(yard.hit(first, 1e6, None)),
        }
        yard.run(MS);
        assert_eq!(yard.me().locked_on(), retargets.then_some(nearest));
    }
}

#[test]
fn only_a_living_foe_can_be_locked_and_a_refusal_keeps_the_old_lock() {
    let mut yard = leader("ranger");
    let (foe, dead, friend) = (yard.dummy(5.0, 0.0), yard.dummy(6.0, 0.0), yard.friend(1.0, 0.0));
    yard.hit(dead, 1e6, None);
    yard.lock(foe);
    for other in [dead, friend, yard.player] {
        assert_eq!(yard.battle.lock(yard.player, Some(other)), Ok(Some(Refusal::NoTarget)));
    }
    assert_eq!(yard.me().locked_on(), Some(foe));
    assert_eq!(yard.battle.lock(foe, Some(friend)), Err(Error::NoLockOn));
}

#[test]
fn death_ends_a_lock_and_a_walk_and_revival_empties_the_bars() {
    let mut yard = leader("ranger");
    let foe = yard.dummy(5.0, 0.0);
    yard.lock(foe);
    yard.set_bars(50.0, 50.0);
    yard.battle.send_to(yard.player, Some(Vec3::Z * 9.0)).unwrap();
    yard.hit(yard.player, 1e8, None);
    yard.run(MS);
    assert_eq!((yard.me().locked_on(), yard.me().destination()), (None, None));
    assert_eq!(yard.battle.lock(yard.player, Some(foe)), Ok(Some(Refusal::Dead)));
    yard.battle.revive(yard.player).unwrap();
    assert_eq!(yard.bars(), (0.0, 0.0));
}

#[test]
fn a_wall_ends_a_walk_and_no_shot_is_wasted_on_it() {
    let mut yard = leader("ranger");
    yard.wall = Wall(Some(3.0));
    let foe = yard.dummy(6.0, 0.0);
    yard.lock(foe);
    yard.battle.send_to(yard.player, Some(Vec3::X * 5.0)).unwrap();
    yard.run(ms(3000));
    assert_eq!(heard!(yard, yard.player, EventKind::LockOn(LockOnEvent::Arrived) => ()).len(), 1);
    assert!(yard.moves(yard.player).is_empty());
}

#[test]
fn a_stick_that_is_held_as_the_lock_comes_and_goes_still_steers() {
    let mut yard = Yard::new();
    yard.battle.steer(yard.player, Vec2::Y).unwrap();
    for setup in [Some(LockSetup::default()), None] {
        yard.battle.set_lock_on(yard.player, setup).unwrap();
        yard.run(MS);
        assert_eq!(yard.me().heading(), Vec2::Y);
    }
}
