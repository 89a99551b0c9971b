//! A swarm's boundary: joining, its wall, and escaping.

use riposte_core::EncounterState::*;
use riposte_core::*;

use super::Land;
use super::swarms::sealed_pair;
use crate::yard::{RATES, assert_near};

#[test]
fn others_join_at_4_9_seconds_and_not_at_5_1() {
    for rate in RATES {
        let mut land = Land::new();
        land.step = Micros(1_000_000 / rate);
        let (swarm, me) = (land.swarm("still"), land.player);
        let (early, late) = (land.ally(0.0, 3.0), land.ally(0.0, 6.0));
        land.pass(1000);
        assert_eq!(land.at(swarm).state(), Waiting);
        land.enter(me);
        land.pass(4900);
        assert_near(land.at(swarm).join_time_left().seconds(), 0.1, 0.011);
        land.enter(early);
        land.pass(190);
        land.enter(late);
        assert_eq!((land.at(swarm).state(), land.members(swarm)), (Sealed, vec![me, early]));
        land.pass(500);
        assert!(land.x(late) < 14.0, "whoever is put inside is put out");
    }
}

#[test]
fn the_wall_holds_members_and_wraiths_in_and_everyone_else_out() {
    let mut land = Land::new();
    let (swarm, me, outsider) = (land.swarm("still"), land.player, land.ally(10.0, 0.0));
    land.enter(me);
    land.walk(me, Vec2::NEG_X, 2000);
    assert!(land.at(swarm).state() == Joining && land.x(me) > 14.0, "held from the first moment");
    land.pass(3500);
    land.walk(outsider, Vec2::X, 3000);
    assert_near(land.x(outsider), 14.0 - f64::from(land.view(outsider).radius()), 0.01);
    assert_eq!(land.count(swarm, PlaceEvent::Encounter(EncounterEvent::TurnedAway)), 1);
    let wraith = land.enemies(swarm)[0];
    land.put(wraith, 28.0, 0.0);
    land.pass(500);
    assert!(land.x(wraith) < 26.0);
}

#[test]
fn the_wall_holds_in_a_big_crowd_too() {
    let mut land = Land::new();
    land.step = Battle::SLICE;
    let (swarm, me) = (land.swarm("still"), land.player);
    land.enter(me);
    land.pass(5100);
    let bait = land.ally(28.0, 0.0);
    land.set(bait, |it| it.immortal = true);
    for n in 0..80 {
        let mut setup = BrainSetup::new("bandit");
        setup.notices = Some(60.0);
        land.enemy_with(&Rules::built_in(), setup, 11.0 - (n / 8) as f32, (n % 8) as f32 - 3.5);
    }
    for _ in 0..30 {
        land.pass(100);
        let site = land.at(swarm).site();
        let is_inside =
            |it: &FighterView| site.distance(Vec2::new(it.position().x, it.position().z)) < 0.3;
        assert_eq!(land.battle.fighters().filter(is_inside).count(), 3);
    }
    assert!(land.battle.fighters().filter(|it| it.position().x > 14.0).count() > 4);
}

#[test]
fn nothing_crosses_a_seal() {
    let mut land = Land::new();
    let (swarm, me, outsider) = (land.swarm("still"), land.player, land.ally(5.0, 0.0));
    let bandit = land.dummy(5.0, 20.0);
    land.enter(me);
    land.pass(4000);
    let wraith = land.enemies(swarm)[0];
    for (by, on) in [(outsider, wraith), (bandit, me), (me, bandit), (me, land.enemies(swarm)[1])] {
        land.battle.apply_effect(None, "slow_poison", Some(by), on, 60.0).unwrap();
    }
    // It is let go before the seal, and arrives after it.
    land.battle.use_move(outsider, "test_arrow").unwrap();
    land.pass(1100);
    assert_eq!(land.battle.projectiles().count(), 1);
    let poisoned = |land: &Land, id| land.view(id).effects().count() == 1;
    assert!(![wraith, me, bandit].iter().any(|&id| poisoned(&land, id)));
    assert!(poisoned(&land, land.enemies(swarm)[1]), "an effect from inside stays");

    let lost = land.lost(wraith);
    land.pass(3000);
    land.put(wraith, 14.6, 0.0);
    land.put(me, 20.0, 4.0);
    land.put(outsider, 13.5, 0.0);
    for attack in ["test_shove", "test_arrow", "test_bomb"] {
        assert!(land.battle.use_move(outsider, attack).unwrap());
        land.pass(1500);
    }
    assert_eq!(land.battle.take_hit(wraith, 5.0, Some(outsider)), Err(Error::Sealed));
    assert_eq!(
        land.battle.apply_effect(None, "bleed", Some(outsider), wraith, 5.0),
        Err(Error::Sealed)
    );
    assert_eq!((land.lost(wraith), land.hits(wraith).len()), (lost, 0));

    land.put(me, 16.0, 0.0);
    land.battle.face(me, Vec2::NEG_X).unwrap();
    land.battle.use_move(me, "test_shove").unwrap();
    land.pass(1000);
    assert_eq!(land.hits(wraith).len(), 1, "the same blow lands from inside");
}

#[test]
fn whoever_escapes_stays_out_while_others_remain() {
    let (mut land, swarm, me, ally) = sealed_pair();
    assert!(land.battle.attempt_escape(swarm, me).unwrap());
    assert!(!land.battle.attempt_escape(swarm, me).unwrap());
    land.pass(900);
    assert_eq!(land.members(swarm).len(), 2);
    land.pass(1000);
    assert!(land.x(me) < 13.0 && land.at(swarm).is_barred(me));
    assert!(!land.battle.attempt_escape(swarm, me).unwrap());
    land.pass(0);
    for why in [Refusal::AlreadyTrying, Refusal::NotInside] {
        assert_eq!(
            land.count(swarm, PlaceEvent::Encounter(EncounterEvent::Refused("".into(), why))),
            1
        );
    }
    land.walk(me, Vec2::X, 2000);
    assert!(land.x(me) < 14.0 && land.members(swarm) == [ally]);

    land.battle.attempt_escape(swarm, ally).unwrap();
    land.pass(2500);
    assert_eq!(
        (land.at(swarm).state(), land.count(swarm, PlaceEvent::Encounter(EncounterEvent::Started))),
        (Waiting, 1)
    );
    land.walk(me, Vec2::X, 500);
    assert_eq!((land.at(swarm).state(), land.members(swarm)), (Joining, vec![me]));
}

#[test]
fn an_escape_before_the_seal_bars_too() {
    let mut land = Land::new();
    let (swarm, me, ally) = (land.swarm("still"), land.player, land.ally(17.0, 2.0));
    land.enter(me);
    land.battle.attempt_escape(swarm, me).unwrap();
    land.pass(2000);
    land.walk(me, Vec2::X, 1500);
    assert_eq!((land.at(swarm).state(), land.members(swarm)), (Joining, vec![ally]));
    assert!(land.x(me) < 14.0);
}

#[test]
fn a_failed_escape_betters_the_odds_and_the_dice_keep_to_them() {
    let mut land = Land::new();
    let (swarm, me) = (land.swarm("sticky"), land.player);
    land.enter(me);
    land.battle.attempt_escape(swarm, me).unwrap();
    land.pass(1100);
    assert_eq!(land.count(swarm, PlaceEvent::Encounter(EncounterEvent::EscapeFailed)), 1);
    assert_eq!((land.members(swarm), land.at(swarm).escape_chance(me)), (vec![me], 1.0));

    let mut land = Land::new();
    land.step = Battle::SLICE;
    let swarm = land.swarm("drifting");
    let crowd: Vec<_> = (0..300).map(|_| land.ally(20.0, 0.0)).collect();
    land.pass(40);
    crowd.iter().for_each(|&id| assert!(land.battle.attempt_escape(swarm, id).unwrap()));
    land.pass(2100);
    assert_near(
        land.count(swarm, PlaceEvent::Encounter(EncounterEvent::Escaped)) as f64 / 300.0,
        0.5,
        0.08,
    );
}
