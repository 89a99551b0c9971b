//! Tactics at the wall of a swarm.

use super::*;
use crate::places::Land;

/// The player is outside, and an ally is sealed in with a wraith.
fn shut_out(before: impl FnOnce(&mut Land, FighterId)) -> (Land, FighterId, FighterId) {
    let mut land = Land::new();
    let (swarm, me, ally) = (land.swarm("still"), land.player, land.ally(17.0, 2.0));
    land.put(me, 12.0, 0.0);
    land.battle.set_build(me, Some("ranger")).unwrap();
    land.locks(|_| {});
    land.set_bars(100.0, 100.0);
    land.pass(4900);
    let wraith = land.enemies(swarm)[0];
    before(&mut land, wraith);
    land.pass(200);
    assert_eq!(land.at(swarm).state(), EncounterState::Sealed);
    (land, ally, wraith)
}

#[test]
fn nothing_aimed_across_a_sealed_boundary_spends_anything_and_each_says_why() {
    let (mut land, ally, wraith) = shut_out(|_, _| {});
    let me = land.player;
    land.hit(ally, 100.0, None);
    assert_eq!(land.battle.lock(me, Some(wraith)), Ok(Some(Refusal::Sealed)));
    for (action, target) in [("storm_shot", wraith), ("tempest", wraith), ("field_dressing", ally)]
    {
        assert_eq!(land.order(action, Some(target)), Some(Refusal::Sealed));
    }
    land.rolls(me, |_| {});
    assert_eq!(land.battle.roll_against(me, "counter", "heavy", Some(wraith)), Err(Error::Sealed));
    land.pass(1000);
    assert_eq!((land.bars(), land.me().amount(Pool::Mana)), ((100.0, 100.0), 100.0));
    assert!(land.me().actions().iter().all(|it| it.cooldown_left == Micros::ZERO));

    assert_eq!(land.order("warm_light", None), None);
    land.pass(1000);
    assert_eq!((land.lost(ally), land.lost(wraith)), (100.0, 0.0));
}

#[test]
fn the_seal_ends_an_outsiders_lock_and_refuses_an_order_on_its_way() {
    let (land, ..) = shut_out(|land, wraith| {
        let me = land.player;
        land.put(me, -20.0, 0.0);
        land.lock(wraith);
        land.order("storm_shot", None);
    });
    let told = heard!(land, land.player, EventKind::Overdrive(OverdriveEvent::ActionRefused(_, why)) | EventKind::LockOn(LockOnEvent::LockRefused(why)) => why);
    assert_eq!((told, land.me().locked_on()), (vec![Refusal::Sealed], None));
    assert_eq!(land.bars(), (100.0, 100.0));
}

#[test]
fn joining_a_swarm_starts_the_predictability_counters_at_zero() {
    let mut land = Land::new();
    let me = land.player;
    land.swarm("still");
    land.rolls(me, |_| {});
    land.roll("dodge", "light_one", None);
    land.pass(10);
    assert_eq!(land.me().streak(DefenceKind::Dodge), 1);
    land.enter(me);
    assert_eq!(land.me().streak(DefenceKind::Dodge), 0);
}
