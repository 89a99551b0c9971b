use proptest::prelude::*;
use riposte_core::EncounterState::*;
use riposte_core::*;

use super::{Land, assert_refused, circle, named};
use crate::yard::{RATES, assert_near, heard, seeded};

/// The player and an ally are inside, sealed in with two wraiths.
pub fn sealed_pair() -> (Land, PlaceId, FighterId, FighterId) {
    let mut land = Land::new();
    let (swarm, me, ally) = (land.swarm("still"), land.player, land.ally(17.0, 2.0));
    land.enter(me);
    land.pass(5100);
    assert_eq!((land.at(swarm).state(), land.enemies(swarm).len()), (Sealed, 2));
    (land, swarm, me, ally)
}

#[test]
fn nexuses_make_a_finite_number_and_the_reward_comes_once() {
    let (mut land, swarm, me, ally) = sealed_pair();
    let made: Vec<_> = land
        .times(swarm, PlaceEvent::Encounter(EncounterEvent::EnemyEntered))
        .iter()
        .map(|it| it.0)
        .collect();
    assert_eq!(made, [0.51, 1.51], "the third waits for room");
    assert_eq!(land.battle.fighters().count(), 4, "neither the swarm nor its nexus is a fighter");
    assert_eq!((land.at(swarm).nexuses()[0].left, land.at(swarm).enemies_left()), (1, 3));
    land.kill(ally);
    land.cut_down_to(swarm, 0);
    land.pass(10_000);
    assert_eq!(
        (
            land.at(swarm).state(),
            land.count(swarm, PlaceEvent::Encounter(EncounterEvent::EnemyEntered))
        ),
        (Cleared, 3)
    );
    assert_eq!(land.rewarded(), [[me, ally]]);
    land.walk(me, Vec2::NEG_X, 1000);
    assert!(land.x(me) < 14.0, "the wall is gone");

    land.battle.reset_encounter(swarm).unwrap();
    land.enter(me);
    land.cut_down_to(swarm, 0);
    assert_eq!(land.count(swarm, PlaceEvent::Encounter(EncounterEvent::Cleared)), 2);
    for id in [me, ally] {
        assert_eq!(
            heard!(land, id, EventKind::Progression(ProgressionEvent::Experience(_, amount)) => amount),
            [40]
        );
    }
}

#[test]
fn those_who_fled_or_never_came_get_nothing() {
    let (mut land, swarm, me, ally) = sealed_pair();
    land.ally(10.0, 0.0);
    land.battle.attempt_escape(swarm, ally).unwrap();
    land.pass(1100);
    land.cut_down_to(swarm, 0);
    assert_eq!(land.rewarded(), [[me]]);
}

#[test]
fn the_last_character_and_the_last_wraith_dying_in_one_step_is_a_win() {
    let mut land = Land::new();
    let (swarm, me) = (land.swarm("still"), land.player);
    land.enter(me);
    land.cut_down_to(swarm, 1);
    land.pass(6000);
    let wraith = land.enemies(swarm)[0];
    for id in [me, wraith] {
        land.battle.set_pool(id, Pool::Health, 1.0).unwrap();
    }
    land.hazard(circle(20.0, 0.0, 6.0), "fire", |_| {});
    land.pass(10);
    assert!(!land.view(me).is_alive() && !land.view(wraith).is_alive());
    assert_eq!((land.at(swarm).state(), land.rewarded()), (Cleared, vec![vec![me]]));
    assert_eq!(land.count(swarm, PlaceEvent::Encounter(EncounterEvent::Failed)), 0);
}

#[test]
fn a_swarm_cannot_be_worn_down() {
    let mut land = Land::new();
    let (swarm, me) = (land.swarm("still"), land.player);
    let ways_out: [fn(&mut Land, PlaceId); 3] = [
        |land, _| land.kill(land.player),
        |land, swarm| _ = land.yard.battle.attempt_escape(swarm, land.yard.player),
        |land, _| land.yard.put(land.yard.player, -50.0, 0.0),
    ];
    for leave in ways_out {
        land.battle.revive(me).unwrap();
        land.enter(me);
        land.pass(600);
        assert_eq!((land.at(swarm).enemies_left(), land.lost(land.enemies(swarm)[0])), (3, 0.0));
        land.cut_down_to(swarm, 1);
        land.pass(6000);
        let last = land.enemies(swarm)[0];
        land.hit(last, 99.0, Some(me));
        leave(&mut land, swarm);
        land.pass(3000);
        assert_eq!((land.at(swarm).state(), land.at(swarm).enemies_left()), (Waiting, 3));
        assert!(land.battle.fighter(last).is_err());
    }
    assert_eq!(
        (land.count(swarm, PlaceEvent::Encounter(EncounterEvent::Failed)), land.rewarded().len()),
        (3, 0)
    );
}

#[test]
fn it_roams_and_swells_within_its_range_and_stands_still_to_fight() {
    let mut land = Land::new();
    let swarm = land.swarm_at(circle(40.0, 0.0, 0.0), "drifting", |it| it.roam_range = 10.0);
    let (mut sizes, mut farthest) = (Vec::new(), 0.0_f32);
    for _ in 0..60 {
        land.pass(500);
        sizes.push(land.at(swarm).site().radius);
        farthest = farthest.max(land.at(swarm).site().origin.distance(Vec3::X * 40.0));
    }
    assert!((4.0..=10.0).contains(&farthest), "{farthest}");
    assert_near(sizes.iter().copied().fold(0.0, f32::max), 6.0, 0.01);
    assert_near(sizes.iter().copied().fold(9.0, f32::min), 4.0, 0.01);
    let (me, at) = (land.player, land.at(swarm).site().origin);
    land.put(me, at.x, at.z);
    land.pass(10);
    let site = land.at(swarm).site().clone();
    land.pass(3000);
    assert_eq!(*land.at(swarm).site(), site);
}

#[test]
fn it_follows_a_route_and_takes_in_whom_it_rolls_over() {
    for rate in RATES {
        let mut land = Land::new();
        land.step = Micros(1_000_000 / rate);
        let route =
            vec![Vec3::new(30.0, 0.0, 0.0), Vec3::new(30.0, 0.0, 4.0), Vec3::new(0.0, 0.0, 4.0)];
        let swarm = land.swarm_at(circle(30.0, 0.0, 0.0), "drifting", |it| it.route = route);
        land.pass(5000);
        assert!(land.at(swarm).site().origin.distance(Vec3::new(24.0, 0.0, 4.0)) < 0.01);
        land.pass(12_000);
        assert_eq!(land.members(swarm), [land.player]);
    }
}

#[test]
fn a_character_is_in_one_swarm_at_a_time_and_removing_it_frees_them() {
    let mut land = Land::new();
    let (first, second, me) = (land.swarm("still"), land.swarm("still"), land.player);
    land.enter(me);
    land.pass(6000);
    assert_eq!((land.at(first).state(), land.at(second).state()), (Sealed, Waiting));
    land.battle.remove_place(first);
    land.pass(10);
    assert_eq!((land.members(second), land.battle.fighters().count()), (vec![me], 1));
    assert_eq!(land.battle.attempt_escape(first, me), Err(Error::NoSuchPlace));
}

#[test]
fn a_destroyed_swarm_stays_destroyed_in_the_save() {
    let build = || {
        let mut land = Land::new();
        let swarm = land.swarm_at(named(circle(20.0, 0.0, 0.0), "north"), "still", |_| {});
        land.enter(land.player);
        (land, swarm)
    };
    let (mut land, swarm) = build();
    land.cut_down_to(swarm, 1);
    assert_eq!(land.saved(), PlacesProgress::default());
    land.cut_down_to(swarm, 0);
    let (mut later, swarm) = build();
    later.pass(6000);
    later.battle.restore_places(&land.saved());
    later.pass(1000);
    assert_eq!((later.at(swarm).state(), later.battle.fighters().count()), (Cleared, 1));
    assert_eq!(
        (
            later.rewarded().len(),
            later.count(swarm, PlaceEvent::Encounter(EncounterEvent::Restored))
        ),
        (0, 1)
    );
}

#[test]
fn every_built_in_swarm_finds_its_visitor_and_can_be_destroyed() {
    for kind in Rules::built_in().swarms() {
        let mut land = Land::new();
        land.step = Battle::SLICE;
        let (swarm, me) = (land.swarm(&kind.id), land.player);
        land.set(me, |it| it.immortal = true);
        land.enter(me);
        land.pass(15_000);
        assert!(land.lost(me) > 0.0, "{}", kind.id);
        land.cut_down_to(swarm, 0);
        assert_eq!(land.rewarded(), [[me]]);
    }
}

#[test]
fn faulty_swarms_are_refused_with_their_place() {
    let nexus = r#"nexuses: [(wraiths: [("shade", 1)])]"#;
    for (fields, cause) in [
        (format!("{nexus},\nradius: (9, 4)"), "(least, most)"),
        (format!("{nexus},\nescape: (chance: 1.5)"), "chance must be from 0 to 1"),
        ("\nnexuses: [(wraiths: [(\"shad\", 1)])]".into(), "did you mean \"shade\""),
        ("\nnexuses: [(wraiths: [(\"shade\", 0)])]".into(), "wraiths must be from 1"),
        ("\nnexuses: [(at: (1, 1), wraiths: [(\"shade\", 1)])]".into(), "outside"),
    ] {
        assert_refused(&format!("(swarms: [(id: \"a\", {fields})])"), 2, cause);
    }
    assert_refused("(swarms: [\n(id: \"a\")])", 2, "needs a nexus");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn whatever_is_done_a_seal_divides_exactly_and_pays_once(
        deeds in prop::collection::vec((0..7_u8, 0..3_usize, 0..2500_i64), 1..40),
    ) {
        let mut land = Land::new();
        land.step = Battle::SLICE;
        let swarm = land.swarm("still");
        let party = [land.player, land.ally(0.0, 2.0), land.ally(0.0, 4.0)];
        let witness = land.dummy(-30.0, 0.0);
        for (deed, who, millis) in deeds {
            let id = party[who];
            match deed {
                0 | 1 => land.put(id, 17.0, who as f32),
                2 => land.put(id, 0.0, 0.0),
                3 => land.kill(id),
                4 => land.battle.revive(id).unwrap(),
                5 => _ = land.battle.attempt_escape(swarm, id),
                _ => land.enemies(swarm).into_iter().for_each(|id| land.kill(id)),
            }
            land.pass(millis + 1);
            let (state, members) = (land.at(swarm).state(), land.members(swarm));
            prop_assert_eq!(state.is_running(), !members.is_empty());
            prop_assert!(state != Waiting || land.at(swarm).enemies_left() == 3);
            for id in party {
                let is_shut_in = land.battle.take_hit(witness, 0.0, Some(id)).is_err();
                prop_assert_eq!(is_shut_in, state == Sealed && members.contains(&id));
            }
            prop_assert_eq!(land.rewarded().len(), usize::from(state == Cleared));
        }
    }
}
