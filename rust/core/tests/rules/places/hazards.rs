use riposte_core::HazardState::*;
use riposte_core::*;

use super::{Land, assert_refused, circle};
use crate::yard::{RATES, Wall, assert_near, ms, rules};

impl Land {
    pub fn hazard(
        &mut self,
        site: Site,
        kind: &str,
        change: impl FnOnce(&mut HazardSetup),
    ) -> PlaceId {
        let (id, mut setup) = (self.battle.new_place(), HazardSetup::default());
        setup.hazard = kind.into();
        change(&mut setup);
        self.yard.battle.set_hazard(id, site, &self.rules, setup).unwrap();
        id
    }

    fn doing(&self, hazard: PlaceId) -> HazardState {
        self.battle.hazard(hazard).unwrap().state
    }
}

#[test]
fn it_warns_and_then_harms_and_staggers_both_sides_alike() {
    let mut land = Land::new();
    let (me, bandit, clear) = (land.player, land.puppet("bandit", 1.0, 0.0), land.dummy(0.0, 4.0));
    let spikes = land.hazard(circle(0.5, 0.0, 1.5), "spikes", |_| {});
    land.pass(2250);
    assert_eq!((land.doing(spikes), land.lost(me)), (Warning, 0.0));
    assert_near(land.battle.hazard(spikes).unwrap().time_left.seconds(), 0.05, 1e-6);
    land.pass(500);
    for id in [me, bandit] {
        let hit = land.hits(id)[0].clone();
        assert_eq!((land.lost(id), hit.kind, hit.attacker), (30.0, HitKind::Hazard, None));
        assert_eq!(land.reactions(id).len(), 1);
    }
    assert!(land.x(me) < 0.0 && land.x(bandit) > 1.0, "each is thrown outward");
    assert_eq!(land.lost(clear), 0.0);
}

#[test]
fn totals_agree_at_any_rate() {
    for (kind, blows) in [("fire", 13), ("spikes", 3), ("fire_vent", 4)] {
        for rate in RATES {
            let mut land = Land::new();
            land.step = Micros(1_000_000 / rate);
            let dummy = land.dummy(10.0, 0.0);
            land.hazard(circle(10.0, 0.0, 1.0), kind, |_| {});
            land.pass(10_000);
            assert_eq!(land.hits(dummy).len(), blows, "{kind} at {rate}");
        }
    }
}

#[test]
fn an_offset_delays_the_cycle_and_disabling_stops_it() {
    let mut land = Land::new();
    let first = land.hazard(circle(9.0, 0.0, 1.0), "spikes", |_| {});
    let second = land.hazard(circle(0.0, 0.0, 1.0), "spikes", |it| it.offset = ms(500));
    land.pass(2400);
    assert_eq!((land.doing(first), land.doing(second)), (Active, Warning));
    let (mut site, mut setup) = (circle(0.0, 0.0, 1.0), HazardSetup::default());
    (site.enabled, setup.hazard, setup.tripped_by_touch) = (false, "spikes".into(), true);
    land.yard.battle.set_hazard(second, site, &land.rules, setup).unwrap();
    land.pass(5000);
    assert_eq!((land.doing(second), land.lost(land.player)), (Idle, 0.0));
    assert_eq!(land.battle.trigger_hazard(second), Ok(false));
}

#[test]
fn a_triggered_one_goes_off_once_for_each_trigger_and_can_be_outrun() {
    let mut land = Land::new();
    let me = land.player;
    let by_call = land.hazard(circle(0.0, 0.0, 1.0), "falling_rock", |_| {});
    land.hazard(circle(5.0, 0.0, 1.0), "falling_rock", |it| it.tripped_by_touch = true);
    land.pass(3000);
    assert_eq!([(); 2].map(|()| land.battle.trigger_hazard(by_call).unwrap()), [true, false]);
    let dummy = land.dummy(0.0, 0.8);
    land.walk(me, Vec2::X, 5000);
    assert_eq!((land.lost(dummy), land.lost(me), land.doing(by_call)), (70.0, 0.0, Idle));
    land.put(dummy, 5.0, 0.0);
    land.pass(2000);
    assert_eq!(land.lost(dummy), 140.0);
}

#[test]
fn a_dodge_or_a_jump_avoids_it_and_a_guard_does_not() {
    let lost = |key, kind| {
        let mut land = Land::new();
        let hazard = land.hazard(circle(0.5, 0.0, 9.0), kind, |_| {});
        land.battle.trigger_hazard(hazard).unwrap();
        let warning = land.battle.hazard(hazard).unwrap().time_left.0 / 1000;
        land.pass(warning - if key == Key::Jump { 250 } else { 30 });
        land.hold(key);
        land.pass(400);
        land.lost(land.player)
    };
    assert_eq!(
        [Key::Dodge, Key::Guard, Key::Jump].map(|key| lost(key, "falling_rock")),
        [0.0, 70.0, 70.0]
    );
    assert_eq!(lost(Key::Jump, "spike_trap"), 0.0);
}

#[test]
fn an_obstacle_hurts_only_who_is_knocked_or_charges_into_it() {
    for wall in [None, Some(3.0)] {
        let mut land = Land::new();
        land.wall = Wall(wall);
        let me = land.player;
        land.hazard(circle(3.5, 0.0, 0.5), "stakes", |_| {});
        land.walk(me, Vec2::X, 1000);
        assert_eq!(land.lost(me), 0.0);
        land.put(me, 0.0, 0.0);
        let bandit = land.puppet("bandit", 1.5, 0.0);
        land.battle.use_move(me, "test_shove").unwrap();
        land.pass(1000);
        assert_near(land.lost(bandit), 61.0, 0.2);

        land.battle.remove_fighter(bandit).unwrap();
        land.put(me, 5.0, 0.0);
        let boar = land.puppet("wild_boar", -2.0, 0.0);
        land.battle.order_attack(boar, "charge").unwrap();
        land.pass(3000);
        assert_eq!((land.lost(boar), land.lost(me)), (60.0, 0.0), "{wall:?}");
    }
}

#[test]
fn its_effect_is_set_off_and_it_follows_its_site() {
    let mut land = Land::new();
    land.rules = rules(r#"(hazards: [(id: "thorns", every: 9, effect: "bleed")])"#);
    let thorns = land.hazard(circle(9.0, 0.0, 1.0), "thorns", |_| {});
    land.pass(100);
    assert_eq!(land.me().effects().count(), 0);
    land.battle.move_place(thorns, Vec3::ZERO, Vec2::X).unwrap();
    land.pass(100);
    assert_eq!(land.me().effects().next().unwrap().0, "bleed");
    assert!(land.battle.move_place(thorns, Vec3::NAN, Vec2::X).is_err());
}

#[test]
fn faulty_hazards_are_refused_with_their_place() {
    for (fields, cause) in [
        ("timing: Timed, warning: 0", "needs a warning"),
        ("damage: -1", "damage must be from 0"),
        ("every: 0", "every must be from"),
        ("timing: Timed, lasts: 0", "lasts must be from"),
        ("effect: \"blead\"", "did you mean \"bleed\""),
    ] {
        assert_refused(&format!("(hazards: [(id: \"a\",\n{fields})])"), 2, cause);
    }
}
