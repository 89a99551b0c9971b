//! What is frozen takes no part, and goes on where it was.

use riposte_core::EncounterState::*;
use riposte_core::Presence::*;
use riposte_core::*;

use super::encounters::clearing;
use super::{Land, circle};
use crate::yard::ms;

fn add_hazard(land: &mut Land, kind: &str, site: Site) -> PlaceId {
    let (id, mut setup) = (land.battle.new_place(), HazardSetup::default());
    setup.hazard = kind.into();
    land.battle.set_hazard(id, site, &Rules::built_in(), setup).unwrap();
    id
}

fn freeze_all(land: &mut Land, places: &[PlaceId], presence: Presence) {
    for id in land.battle.all_fighters().map(|it| it.id()).collect::<Vec<_>>() {
        land.battle.set_presence(id, presence).unwrap();
    }
    for (id, ..) in land.battle.projectile_owners().collect::<Vec<_>>() {
        land.battle.set_projectile_presence(id, presence);
    }
    for &id in places {
        land.battle.set_place_presence(id, presence).unwrap();
    }
}

#[test]
fn a_fight_that_is_frozen_at_any_moment_goes_on_as_one_that_never_was() {
    let fight = |pause_at: Option<i64>| {
        let (mut land, place, me) = clearing(&[1, 1], |it| it.seals = true);
        land.set(me, |it| it.immortal = true);
        let places = [place, add_hazard(&mut land, "spikes", circle(16.0, 0.0, 2.0))];
        land.enter(me);
        for (kind, z) in [("archer", 4.0), ("bandit", -2.0)] {
            let enemy = land.enemy(kind, 19.0, z);
            land.battle.add_enemy(place, enemy).unwrap();
        }
        land.apply("bleed", me, 30.0);
        for tenth in 0..60 {
            if pause_at == Some(tenth) {
                freeze_all(&mut land, &places, Frozen);
                land.pass(7000);
                freeze_all(&mut land, &places, Active);
            }
            land.tap(Key::Light);
            land.pass(100);
        }
        land.log.iter().map(|(_, event)| event.clone()).collect::<Vec<_>>()
    };
    let plain = fight(None);
    assert!(
        plain.iter().any(|it| matches!(it.what, EventKind::Fight(FightEvent::ProjectileEnded(..))))
    );
    for tenth in (1..60).step_by(4) {
        assert!(fight(Some(tenth)) == plain, "frozen after {tenth} tenths of a second");
    }
}

#[test]
fn an_absent_enemy_is_not_beaten_and_one_that_is_lost_comes_anew() {
    let (mut land, place, me) = clearing(&[1], |_| {});
    land.enter(me);
    let first = land.enemies(place)[0];
    land.battle.set_presence(first, Absent).unwrap();
    land.pass(3000);
    assert_eq!((land.at(place).state(), land.battle.fighters().count()), (Fighting, 1));
    land.battle.replace_enemy(first);
    land.battle.remove_fighter(first).unwrap();
    land.pass(100);
    assert_eq!((land.at(place).state(), land.enemies(place).len()), (Fighting, 1));
    assert!(land.rewarded().is_empty());
}

#[test]
fn an_enemy_that_a_pool_revives_at_once_was_still_beaten() {
    let (mut land, place, me) = clearing(&[1], |it| it.seals = true);
    land.enter(me);
    let enemy = land.enemies(place)[0];
    land.kill(enemy);
    land.battle.set_presence(enemy, Absent).unwrap();
    land.battle.revive(enemy).unwrap();
    land.pass(100);
    land.battle.set_presence(enemy, Active).unwrap();
    assert_eq!((land.at(place).state(), land.rewarded().len()), (Cleared, 1));
    assert_eq!(land.hit(enemy, 5.0, Some(me)).breakdown.total(), 5.0, "it is behind no seal");
}

#[test]
fn a_frozen_seal_holds_nobody_and_closes_again() {
    let (mut land, place, me) = clearing(&[1], |it| it.seals = true);
    land.enter(me);
    let outsider = land.dummy(0.0, 0.0);
    land.battle.set_place_presence(place, Absent).unwrap();
    land.walk(me, Vec2::NEG_X, 2000);
    assert!(land.x(me) < 10.0 && land.battle.take_hit(outsider, 1.0, Some(me)).is_ok());
    land.put(me, 16.0, 0.0);
    land.battle.set_place_presence(place, Active).unwrap();
    land.pass(100);
    assert_eq!((land.at(place).state(), land.members(place)), (Sealed, vec![me]));
    assert_eq!(land.battle.take_hit(outsider, 1.0, Some(me)), Err(Error::Sealed));
}

#[test]
fn an_encounter_with_no_enemies_pays_nothing_and_is_not_saved_as_won() {
    let (mut land, place, me) = clearing(&[], |it| it.reward.experience = 10);
    land.enter(me);
    land.pass(100);
    assert_eq!((land.at(place).state(), land.rewarded().len()), (Cleared, 0));
    assert_eq!(land.saved(), PlacesProgress::default());
}

#[test]
fn nothing_reaches_into_another_world() {
    let (mut land, place, me) = clearing(&[1], |_| {});
    land.battle.set_world(me, 1).unwrap();
    land.enter(me);
    add_hazard(&mut land, "fire", circle(16.0, 0.0, 0.5));
    let bandit = land.enemy("bandit", 17.5, 0.0);
    land.tap(Key::Light);
    land.pass(4000);
    assert_eq!((land.lost(me), land.lost(bandit), land.at(place).state()), (0.0, 0.0, Waiting));
    land.battle.set_world(me, 0).unwrap();
    land.pass(1000);
    assert!(land.lost(me) > 0.0 && land.at(place).state() == Fighting);
}

#[test]
fn a_paused_brain_stands_and_can_be_hit_and_then_goes_on() {
    let mut land = Land::new();
    let (me, bandit) = (land.player, land.enemy("bandit", 1.5, 0.0));
    land.battle.pause_brain(bandit, true).unwrap();
    land.tap(Key::Light);
    land.run(ms(5000));
    assert!(land.lost(bandit) > 0.0 && land.lost(me) == 0.0);
    assert_eq!(land.view(bandit).brain_state(), Some(BrainState::Idle));
    land.battle.pause_brain(bandit, false).unwrap();
    land.run(ms(4000));
    assert!(land.lost(me) > 0.0);
}
