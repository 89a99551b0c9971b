use riposte_core::*;

use super::{Land, circle, named};
use crate::yard::{Wall, ms};

impl Land {
    fn prop(&mut self, site: Site, change: impl FnOnce(&mut PropSetup)) -> PlaceId {
        let (id, mut setup) = (self.battle.new_place(), PropSetup::default());
        change(&mut setup);
        self.battle.set_prop(id, site, setup).unwrap();
        id
    }

    fn is_on(&self, prop: PlaceId) -> bool {
        self.battle.prop(prop).unwrap().is_on
    }

    fn perform(&mut self, attack: &str) {
        assert!(self.yard.battle.use_move(self.yard.player, attack).unwrap());
        self.pass(2000);
    }
}

/// A metre thick, from this X on.
fn slab(x: f32) -> Site {
    let mut site = circle(x + 0.5, 0.0, 0.0);
    site.size = Vec2::new(1.0, 3.0);
    site
}

#[test]
fn only_a_charging_boar_breaks_the_cracked_wall() {
    let mut land = Land::new();
    land.wall = Wall(Some(1.5));
    let me = land.player;
    let wall = land.prop(slab(1.5), |it| {
        (it.blows, it.only) = (vec![PropContact::Rush], vec!["wild_boar".into()])
    });
    land.perform("test_shove");
    land.perform("test_arrow");
    assert_eq!(
        (land.is_on(wall), land.count(wall, PlaceEvent::Prop(PropEvent::Struck(false)))),
        (false, 2)
    );
    for (kind, attack, breaks) in [("warlord", "rush", false), ("wild_boar", "charge", true)] {
        land.put(me, 1.0, 0.0);
        let enemy = land.puppet(kind, -5.0, 0.0);
        land.battle.order_attack(enemy, attack).unwrap();
        land.run_until_state(enemy, BrainState::Attack);
        land.put(me, 0.0, 6.0);
        land.pass(2000);
        assert_eq!(land.is_on(wall), breaks, "{kind}");
        land.battle.remove_fighter(enemy).unwrap();
    }
    assert_eq!(land.count(wall, PlaceEvent::Prop(PropEvent::Struck(false))), 3);
}

#[test]
fn each_kind_of_blow_trips_only_its_own_switch() {
    for (attack, x, expected) in [
        ("test_shove", 1.5, Some(PropContact::Swing)),
        ("test_arrow", 9.0, Some(PropContact::Shot)),
        ("test_beam", 9.0, Some(PropContact::Shot)),
        ("test_bomb", 5.0, Some(PropContact::Blast)),
        ("test_smoke", 5.0, None),
        ("test_shove", -1.5, None),
    ] {
        let mut land = Land::new();
        let switches = PropContact::ALL
            .map(|kind| (kind, land.prop(circle(x, 0.0, 0.3), |it| it.blows = vec![kind])));
        land.perform(attack);
        let on: Vec<_> = switches.iter().filter(|it| land.is_on(it.1)).map(|it| it.0).collect();
        assert_eq!(on, Vec::from_iter(expected), "{attack}");
    }
}

#[test]
fn a_wall_shelters_a_switch() {
    let mut land = Land::new();
    land.wall = Wall(Some(0.6));
    let switch = land.prop(circle(1.8, 0.0, 0.3), |_| {});
    land.perform("test_shove");
    land.perform("test_arrow");
    assert!(!land.is_on(switch));
    land.wall = Wall(None);
    land.perform("test_shove");
    assert!(land.is_on(switch));
}

#[test]
fn a_knocked_body_and_a_falling_rock_are_blows_too() {
    let mut land = Land::new();
    land.wall = Wall(Some(3.0));
    let door = land.prop(slab(3.0), |it| it.blows = vec![PropContact::Body]);
    let pot = land.prop(circle(0.0, 9.0, 0.3), |it| it.only = vec!["falling_rock".into()]);
    let rock = land.hazard(circle(0.0, 8.0, 1.0), "falling_rock", |_| {});
    land.battle.trigger_hazard(rock).unwrap();
    land.puppet("bandit", 1.5, 0.0);
    land.perform("test_shove");
    assert!(land.is_on(door) && land.is_on(pot));
}

#[test]
fn a_swing_counts_once_and_a_timed_switch_lets_go() {
    let mut land = Land::new();
    let switch = land.prop(circle(1.5, 0.0, 0.3), |it| {
        (it.hits_needed, it.latches, it.hold_time) = (2, false, ms(3000));
    });
    land.perform("test_shove");
    assert!(!land.is_on(switch));
    land.perform("test_shove");
    assert!(land.is_on(switch));
    land.pass(1500);
    assert!(!land.is_on(switch));
}

#[test]
fn a_plate_for_foes_takes_one_that_is_knocked_onto_it_even_dead() {
    for health in [200.0, 0.5] {
        let mut land = Land::new();
        let me = land.player;
        let plate = land.prop(circle(4.5, 0.0, 1.5), |it| {
            (it.mode, it.by_characters, it.latches) = (PropMode::Pressed, false, false);
        });
        land.put(me, 4.5, 0.0);
        land.pass(100);
        assert!(!land.is_on(plate));
        land.put(me, 0.0, 0.0);
        let bandit = land.puppet("bandit", 1.5, 0.0);
        land.battle.set_pool(bandit, Pool::Health, health).unwrap();
        land.perform("test_shove");
        assert_eq!(land.battle.prop(plate).unwrap().last_fighter, Some(bandit));
        assert_eq!(land.count(plate, PlaceEvent::Prop(PropEvent::Switched(true))), 1);
        land.battle.remove_fighter(bandit).unwrap();
        land.pass(10);
        assert!(!land.is_on(plate));
    }
}

#[test]
fn a_plate_that_needs_a_knock_ignores_a_walker() {
    let mut land = Land::new();
    let plate = land.prop(circle(4.5, 0.0, 1.5), |it| {
        (it.mode, it.needs_knock, it.latches) = (PropMode::Pressed, true, false);
    });
    let bandit = land.puppet("bandit", 4.5, 0.0);
    land.pass(100);
    assert!(!land.is_on(plate));
    land.put(bandit, 1.5, 0.0);
    land.perform("test_shove");
    land.pass(3000);
    assert!(land.is_on(plate), "it stays down after he has found his feet");
}

#[test]
fn nobody_takes_a_prop_for_a_foe() {
    let mut land = Land::new();
    land.prop(circle(1.0, 1.0, 0.5), |_| {});
    land.prop(circle(99.0, 0.0, 0.5), |_| {});
    let (bandit, far) = (land.dummy(2.0, -1.5), land.enemy("bandit", 100.0, 0.0));
    land.tap(Key::Light);
    land.pass(1000);
    assert!(land.me().facing().y < 0.0 && land.lost(bandit) > 0.0);
    assert_eq!(land.view(far).brain_state(), Some(BrainState::Idle));
}

#[test]
fn the_nearest_thing_in_reach_is_focused_and_used() {
    let mut land = Land::new();
    let me = land.player;
    let sign =
        land.prop(circle(0.0, 1.6, 0.5), |it| (it.mode, it.latches) = (PropMode::Used, false));
    let chest = land.prop(circle(1.0, 0.0, 0.5), |it| it.mode = PropMode::Used);
    land.pass(10);
    let focused = |land: &Land| [sign, chest].map(|id| land.battle.prop(id).unwrap().is_focused);
    assert_eq!(focused(&land), [false, true]);
    let used = [(); 3].map(|()| land.battle.interact(me).unwrap());
    assert_eq!(used, [chest, sign, sign].map(Some));
    land.pass(10);
    assert_eq!(
        (focused(&land), land.count(sign, PlaceEvent::Prop(PropEvent::Switched(true)))),
        ([true, false], 2)
    );
    land.put(me, 0.0, -0.2);
    assert_eq!(land.battle.interactable(me), Ok(None));
    land.put(me, 0.0, 0.0);
    land.kill(me);
    assert_eq!(land.battle.interact(me), Ok(None));
}

#[test]
fn a_latched_prop_is_restored_and_not_worked_again() {
    let build = || {
        let mut land = Land::new();
        let wall = land.prop(named(slab(1.5), "wall"), |_| {});
        (land, wall)
    };
    let ((mut land, _), (mut later, wall)) = (build(), build());
    land.perform("test_shove");
    later.battle.restore_new_places(&land.saved());
    later.battle.restore_new_places(&land.saved());
    later.perform("test_shove");
    assert!(later.is_on(wall));
    assert_eq!(
        [PlaceEvent::Prop(PropEvent::Restored), PlaceEvent::Prop(PropEvent::Switched(true))]
            .map(|it| later.count(wall, it)),
        [1, 0]
    );
}
