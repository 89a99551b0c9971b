use riposte_core::EncounterState::*;
use riposte_core::*;

use super::{Land, circle, named};
use crate::yard::{assert_near, ms};

/// It covers 14 to 26 along X.
pub fn clearing(
    waves: &[u16],
    change: impl FnOnce(&mut EncounterSetup),
) -> (Land, PlaceId, FighterId) {
    let (mut land, mut setup) = (Land::new(), EncounterSetup::default());
    (setup.waves, setup.wave_delay) = (waves.to_vec(), ms(2000));
    change(&mut setup);
    let (id, me) = (land.battle.new_place(), land.player);
    land.battle.set_encounter(id, named(circle(20.0, 0.0, 6.0), "clearing"), setup).unwrap();
    land.pass(100);
    (land, id, me)
}

#[test]
fn waves_come_in_turn_after_their_lull() {
    let (mut land, place, me) = clearing(&[2, 1], |_| {});
    assert_eq!((land.at(place).state(), land.enemies(place).len()), (Waiting, 2));
    land.enter(me);
    assert_eq!((land.at(place).state(), land.at(place).enemy_total()), (Fighting, 3));
    land.cut_down_to(place, 1);
    land.pass(1800);
    assert_eq!((land.at(place).state(), land.enemies(place).len()), (Fighting, 0));
    land.pass(200);
    assert_eq!((land.at(place).wave(), land.enemies(place).len()), (1, 1));
    land.cut_down_to(place, 0);
    let started = [0, 1]
        .map(|wave| land.count(place, PlaceEvent::Encounter(EncounterEvent::WaveStarted(wave))));
    assert_eq!(
        (land.at(place).state(), started, land.rewarded()),
        (Cleared, [1, 1], vec![vec![me]])
    );
}

#[test]
fn an_ambush_waits_for_its_call_and_waves_can_overlap() {
    let (mut land, place, _) = clearing(&[3, 2], |it| {
        (it.ambush, it.waits_for_call, it.next_wave_at, it.wave_delay) = (true, true, 1, ms(0));
    });
    land.enter(land.player);
    assert_eq!((land.at(place).state(), land.enemies(place).len()), (Waiting, 0));
    assert_eq!([(); 2].map(|()| land.battle.start_encounter(place).unwrap()), [true, false]);
    land.cut_down_to(place, 3);
    assert_eq!(land.enemies(place).len(), 3);
}

#[test]
fn dying_or_getting_away_fails_it_and_it_is_whole_again() {
    let (mut land, place, me) = clearing(&[2, 1], |_| {});
    land.enter(me);
    land.cut_down_to(place, 1);
    land.kill(me);
    land.pass(100);
    assert_eq!((land.at(place).state(), land.enemies(place).len()), (Waiting, 2));

    land.battle.revive(me).unwrap();
    land.pass(100);
    land.put(me, 5.0, 0.0);
    land.pass(2000);
    assert_eq!(land.at(place).state(), Fighting, "its enemies are still after the player");
    land.put(me, -100.0, 0.0);
    land.pass(100);
    assert_eq!(
        (
            land.count(place, PlaceEvent::Encounter(EncounterEvent::Failed)),
            land.at(place).enemies_left()
        ),
        (2, 3)
    );
}

#[test]
fn chasing_the_last_of_a_wave_outside_is_not_getting_away() {
    // From the first the next wave comes for the player. The second is too far for that.
    for (x, is_hunted) in [(8.0, true), (-30.0, false)] {
        let (mut land, place, me) = clearing(&[1, 1], |it| it.wave_delay = ms(9000));
        land.enter(me);
        land.put(me, x, 0.0);
        land.cut_down_to(place, 1);
        land.pass(16_000);
        assert_eq!((land.at(place).wave(), land.members(place)), (1, vec![me]));
        land.pass(2000);
        assert_eq!(
            land.count(place, PlaceEvent::Encounter(EncounterEvent::Failed)),
            usize::from(!is_hunted)
        );
    }
}

#[test]
fn a_blow_from_afar_starts_an_open_one_and_cannot_reach_a_sealing_one() {
    let (mut land, place, me) = clearing(&[1], |_| {});
    let enemy = land.enemies(place)[0];
    land.hit(enemy, 1.0, Some(me));
    land.pass(10);
    assert_eq!(land.members(place), [me]);

    let (mut land, place, me) = clearing(&[1], |it| it.seals = true);
    let enemy = land.enemies(place)[0];
    assert_eq!(land.battle.take_hit(enemy, 1.0, Some(me)), Err(Error::Sealed));
    land.enter(me);
    land.hit(enemy, 1.0, Some(me));
    land.walk(me, Vec2::NEG_X, 2000);
    assert!(land.at(place).state() == Sealed && land.x(me) > 14.0);
}

#[test]
fn a_box_holds_at_its_sides_however_it_is_turned() {
    let mut land = Land::new();
    let (place, me, mut setup) = (land.battle.new_place(), land.player, EncounterSetup::default());
    (setup.waves, setup.seals) = (vec![1], true);
    let mut site = circle(20.0, 0.0, 0.0);
    (site.size, site.direction) = (Vec2::new(20.0, 10.0), Vec2::Y);
    land.battle.set_encounter(place, site, setup).unwrap();
    land.enter(me);
    land.walk(me, Vec2::new(-1.0, -1.0), 6000);
    let (at, radius) = (land.me().position(), f64::from(land.me().radius()));
    assert_near(at.x, 15.0 + radius, 0.1);
    assert_near(at.z, -10.0 + radius, 0.1);
}

#[test]
fn an_added_enemy_must_fall_and_one_that_is_taken_away_need_not() {
    let (mut land, place, me) = clearing(&[1], |_| {});
    land.enter(me);
    let (own, summoned) = (land.enemies(place)[0], land.dummy(22.0, 0.0));
    assert_eq!([(); 2].map(|()| land.battle.add_enemy(place, summoned).unwrap()), [true, false]);
    land.battle.remove_fighter(own).unwrap();
    land.pass(100);
    assert_eq!((land.at(place).state(), land.at(place).enemy_total()), (Fighting, 2));
    land.kill(summoned);
    land.pass(10);
    assert_eq!(land.at(place).state(), Cleared);
}

#[test]
fn it_is_not_won_while_an_enemy_is_owed_and_a_stale_ticket_is_refused() {
    let (mut land, place, me) = clearing(&[1], |it| it.ambush = true);
    land.put(me, 16.0, 0.0);
    land.run(ms(1000));
    assert_eq!((land.at(place).state(), land.at(place).enemies_left()), (Fighting, 1));
    let ticket = land.log.iter().find_map(|(_, event)| match event.what {
        EventKind::Place(_, PlaceEvent::Encounter(EncounterEvent::EnemyWanted(ticket, _))) => {
            Some(ticket)
        }
        _ => None,
    });
    land.battle.reset_encounter(place).unwrap();
    let late = land.dummy(20.0, 0.0);
    assert_eq!(land.battle.supply_enemy(place, ticket.unwrap(), late), Ok(false));
}

#[test]
fn one_that_returns_pays_once_even_across_a_save() {
    let (mut land, place, me) = clearing(&[1], |it| it.returns_after = ms(3000));
    for _ in 0..2 {
        land.enter(me);
        land.cut_down_to(place, 0);
        land.pass(3100);
        assert_eq!(land.enemies(place).len(), 1);
    }
    assert_eq!(
        (land.count(place, PlaceEvent::Encounter(EncounterEvent::Cleared)), land.rewarded().len()),
        (2, 1)
    );

    let (mut later, place, me) = clearing(&[1], |it| it.returns_after = ms(3000));
    later.battle.restore_new_places(&land.saved());
    later.enter(me);
    later.cut_down_to(place, 0);
    assert_eq!(
        (
            later.count(place, PlaceEvent::Encounter(EncounterEvent::Cleared)),
            later.rewarded().len()
        ),
        (1, 0)
    );
}

#[test]
fn a_save_keeps_other_maps_and_an_earlier_one_undoes_a_win() {
    let (mut land, place, me) = clearing(&[1], |_| {});
    land.enter(me);
    land.cut_down_to(place, 0);
    let mut save = land.saved();
    Land::new().battle.store_places(&mut save);
    clearing(&[1], |_| {}).0.battle.store_places(&mut save);
    assert_eq!(save, land.saved(), "neither another map nor one not yet recalled erases it");

    land.put(me, 0.0, 0.0);
    land.battle.restore_places(&PlacesProgress::default());
    land.pass(100);
    land.battle.store_places(&mut save);
    assert_eq!((land.enemies(place).len(), save), (1, PlacesProgress::default()));
}

#[test]
fn its_enemies_gain_health_for_each_ally_who_joins_and_keep_it_when_one_falls() {
    let (mut land, place, me) = clearing(&[1, 1], |it| it.health_for_each_ally = 0.5);
    let health = |land: &Land| {
        let enemy = land.battle.fighter(land.enemies(place)[0]).unwrap();
        assert_eq!(enemy.amount(Pool::Health), enemy.most(Pool::Health));
        enemy.most(Pool::Health)
    };
    land.enter(me);
    let alone = health(&land);
    let allies = [(); 2].map(|()| land.battle.add_fighter(Setup::default()).unwrap());
    allies.into_iter().for_each(|it| land.enter(it));
    assert_eq!(health(&land), 2.0 * alone);
    land.kill(allies[0]);
    land.cut_down_to(place, 1);
    land.pass(2400);
    assert_eq!(land.at(place).wave(), 1);
    assert_eq!(health(&land), 2.0 * alone);
}
