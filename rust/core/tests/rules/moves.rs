use riposte_core::*;

use crate::yard::*;

fn armed(weapon: &str) -> Yard {
    let mut yard = Yard::new();
    yard.battle.set_weapon(yard.player, weapon).unwrap();
    yard
}

/// A player whose light attack has these fields, stands still, and doesn't turn.
fn with_light(fields: &str) -> Yard {
    let text =
        format!(r#"(tuning: (aim_speed: 0), moves: [(id: "light_one", damage: 10, {fields})])"#);
    Yard::with(&Book::new(rules(&text)))
}

fn losses<const N: usize>(mut yard: Yard, places: [(f32, f32); N]) -> [f64; N] {
    let foes = places.map(|(x, z)| yard.dummy(x, z));
    yard.tap(Key::Light);
    yard.run(ms(3000));
    foes.map(|foe| yard.lost(foe))
}

#[test]
fn the_swords_first_light_attack_deals_thirty() {
    assert_eq!(losses(Yard::new(), [(1.5, 0.0)]), [30.0]);
}

#[test]
fn each_weapons_chain_rises_and_each_has_its_own_rhythm() {
    let rules = Rules::built_in();
    let mut rhythms = std::collections::HashSet::new();
    for weapon in rules.weapons() {
        let chain: Vec<&Move> =
            weapon.chain.iter().map(|id| rules.find_move(id).unwrap()).collect();
        assert!(chain.is_sorted_by(|a, b| a.damage < b.damage), "{}", weapon.id);
        rhythms.insert((chain[0].windup, chain[0].active));
    }
    assert_eq!(rhythms.len(), 7);
}

#[test]
fn a_chain_wraps_and_is_forgotten_after_a_pause() {
    let mut yard = Yard::new();
    yard.play(keys("L L* L L*"));
    yard.run(ms(1000));
    yard.play(keys("L"));
    assert_eq!(
        yard.moves(yard.player),
        ["light_one", "light_two", "light_three", "light_one", "light_one"]
    );
}

#[test]
fn one_press_is_buffered_for_a_short_while_and_starts_on_time() {
    for rate in RATES {
        let mut yard = Yard::new().at_rate(rate);
        yard.tap(Key::Light);
        yard.run(ms(69));
        assert!(!yard.tap(Key::Light));
        yard.run(MS);
        assert!(yard.tap(Key::Light) && !yard.tap(Key::Heavy));
        yard.run(ms(330));
        let timeline = yard.me().timeline().unwrap();
        assert_eq!((timeline.move_id, timeline.elapsed), ("light_two", ms(400 - 320)));
    }
}

#[test]
fn a_dodge_or_a_jump_cancels_a_recovery_but_not_the_blow() {
    for (key, state) in [(Key::Dodge, FighterState::Dodge), (Key::Jump, FighterState::Air)] {
        let mut yard = Yard::new();
        yard.tap(Key::Heavy);
        yard.run(ms(300));
        assert!(yard.tap(key));
        yard.run(ms(119));
        assert_eq!(yard.me().state(), FighterState::Attack);
        yard.run(MS);
        assert_eq!(yard.me().state(), state);
    }
}

#[test]
fn a_dodge_takes_the_place_of_a_buffered_attack() {
    let mut yard = Yard::new();
    yard.tap(Key::Light);
    yard.run(ms(100));
    assert!(yard.tap(Key::Light) && yard.tap(Key::Dodge));
    yard.run(ms(200));
    assert_eq!((yard.string(), yard.me().state()), ("L D".into(), FighterState::Dodge));
}

#[test]
fn holding_heavy_charges_it() {
    let cases = [
        ("axe", 100, "axe_heavy"),
        ("axe", 500, "axe_heavy"),
        ("axe", 800, "axe_charged"),
        ("axe", 1300, "axe_full_spin"),
        ("axe", 9000, "axe_full_spin"),
        ("spear", 900, "spear_charged"),
    ];
    for (weapon, held, expected) in cases {
        let mut yard = armed(weapon);
        yard.hold(Key::Heavy);
        assert_eq!(yard.string(), "H", "a key joins as it goes down");
        yard.run(ms(held));
        yard.release(Key::Heavy);
        yard.run(ms(2000));
        assert_eq!(
            heard!(yard, yard.player, EventKind::Fight(FightEvent::MoveActivated(id)) => id),
            [expected]
        );
        assert_eq!(yard.me().position().x > 5.0, weapon == "spear", "only the spear runs");
    }
}

#[test]
fn a_finisher_comes_before_charging() {
    let mut yard = Yard::new();
    yard.play(keys("L L"));
    yard.run(ms(400));
    yard.hold(Key::Heavy);
    yard.run(ms(3000));
    assert_eq!(yard.moves(yard.player), ["light_one", "light_two", "rising_edge"]);
}

#[test]
fn a_style_is_reached_during_a_recovery() {
    let mut yard = Yard::new();
    yard.tap(Key::Light);
    yard.run(ms(330));
    yard.battle.set_weapon(yard.player, "bow").unwrap();
    yard.tap(Key::Light);
    assert_eq!(yard.moves(yard.player), ["light_one", "bow_light_one"]);
}

#[test]
fn shapes_reach_to_the_edge_of_a_body() {
    let arc = with_light("delivery: Swing(Arc(reach: 2, degrees: 90))");
    assert_eq!(
        losses(arc, [(2.4, 0.0), (2.41, 0.0), (1.0, 1.5), (1.0, 1.6), (-1.0, 0.0)]),
        [10.0, 0.0, 10.0, 0.0, 0.0]
    );
    let lane = with_light("delivery: Swing(Lane(reach: 3, width: 1))");
    assert_eq!(
        losses(lane, [(3.4, 0.0), (3.41, 0.0), (2.0, -0.9), (2.0, -0.91)]),
        [10.0, 0.0, 10.0, 0.0]
    );
    let circle = with_light("delivery: Swing(Circle(radius: 2, ahead: 1))");
    assert_eq!(losses(circle, [(-1.4, 0.0), (-1.41, 0.0), (3.4, 0.0)]), [10.0, 0.0, 10.0]);
}

#[test]
fn a_swing_hits_each_foe_once_for_each_declared_hit() {
    for rate in RATES {
        assert_eq!(
            losses(with_light("active: 1").at_rate(rate), [(0.0, 0.0), (1.0, 0.0)]),
            [10.0, 10.0]
        );
        assert_eq!(losses(with_light("active: 0.01, hits: 4").at_rate(rate), [(1.0, 0.0)]), [40.0]);
    }
}

#[test]
fn swings_and_shots_spare_allies_and_stop_at_walls() {
    for weapon in ["spear", "bow"] {
        let mut yard = armed(weapon);
        let ally = yard.dummy(1.0, 0.0);
        yard.set(ally, |it| it.team = Some(0));
        let foe = yard.dummy(2.5, 0.0);
        for (wall, hits) in [(Some(2.0), 0), (None, 1)] {
            yard.wall = Wall(wall);
            yard.tap(Key::Light);
            yard.run(ms(1500));
            assert_eq!((yard.hits(ally).len(), yard.hits(foe).len()), (0, hits));
        }
    }
}

#[test]
fn a_projectile_takes_time_and_can_miss() {
    let mut yard = armed("bow");
    let foe = yard.dummy(15.0, 0.0);
    yard.tap(Key::Light);
    yard.run(ms(400));
    assert_eq!((yard.battle.projectiles().count(), yard.lost(foe)), (1, 0.0));
    yard.put(foe, 15.0, 1.0);
    yard.run(ms(1000));
    assert_eq!(
        heard!(yard, yard.player, EventKind::Fight(FightEvent::ProjectileEnded(_, end)) => end),
        [ProjectileEnd::Spent]
    );
}

#[test]
fn no_projectile_is_fast_enough_to_tunnel() {
    let shot = |more| {
        with_light(&format!("delivery: Shot(speed: 9000, range: 900, radius: 0{more})")).at_rate(30)
    };
    assert_eq!(losses(shot(""), [(333.3, 0.0), (334.5, 0.0)]), [10.0, 0.0]);
    let walled = Yard { wall: Wall(Some(335.0)), ..shot(", pierces: true") };
    assert_eq!(losses(walled, [(333.3, 0.0), (334.5, 0.0), (336.0, 0.0)]), [10.0, 10.0, 0.0]);
}

#[test]
fn fans_bursts_and_zones_cover_their_ground() {
    let fan = with_light("delivery: Shot(count: 3, spread: 90)");
    assert_eq!(
        losses(fan, [(5.0, 5.0), (7.0, 0.0), (5.0, -5.0), (7.0, 3.0)]),
        [10.0, 10.0, 10.0, 0.0]
    );
    let burst = with_light("delivery: Shot(burst: 2)");
    assert_eq!(losses(burst, [(5.0, 0.0), (5.0, 2.0), (5.0, 3.0)]), [10.0, 10.0, 0.0]);
    let zone =
        with_light(r#"delivery: Zone(look: "fire", radius: 2, range: 9, pulses: 5, lasts: 2)"#);
    assert_eq!(losses(zone, [(6.0, 0.0), (8.0, 0.0), (9.0, 0.0)]), [50.0, 50.0, 0.0]);
}

#[test]
fn attacks_turn_toward_the_nearest_foe_ahead_only() {
    for (place, is_hit) in [((0.5, 2.0), true), ((-2.0, 0.5), false)] {
        assert_eq!(losses(armed("spear"), [place])[0] > 0.0, is_hit);
    }
}

#[test]
fn hit_stop_holds_the_attacker_and_the_victim_and_nobody_else() {
    let mut yard = with_light("windup: 0.1, hit_stop: 2");
    let (victim, bystander) = (yard.dummy(1.0, 0.0), yard.dummy(9.0, 0.0));
    [victim, bystander].into_iter().for_each(|id| yard.battle.steer(id, Vec2::Y).unwrap());
    yard.apply("bleed", victim, 100.0);
    yard.tap(Key::Light);
    yard.run(ms(2000));
    assert_eq!((yard.me().timeline().unwrap().elapsed, yard.string()), (ms(100), "L".into()));
    assert_near(yard.view(victim).position().z, 0.55, 0.01);
    assert_near(yard.view(bystander).position().z, 11.0, 0.01);
    assert_same(yard.lost(victim), 10.0 + 30.0);
}

#[test]
fn one_long_step_is_the_same_as_many_short_ones() {
    let stepped = |step| Yard { step, ..Yard::new() };
    assert_eq!(losses(stepped(ms(3000)), [(2.9, 0.0)]), [30.0]);
    let mut yard = stepped(ms(5000));
    yard.tap(Key::Dodge);
    yard.run(ms(5000));
    assert_eq!(yard.battle.now(), ms(5000));
    assert_near(yard.me().position().x, 3.4, 0.001);
}

#[test]
fn hulls_touch_only_when_they_overlap() {
    let cube = |x: f32| {
        Hull::new(
            (0..8).map(|n| Vec3::new((n & 1) as f32 + x, (n >> 1 & 1) as f32, (n >> 2) as f32)),
            0.0,
        )
    };
    assert!(cube(0.0).touches(&cube(0.99)) && !cube(0.0).touches(&cube(1.02)));
    let ball = |radius| Hull::new([Vec3::splat(2.0)], radius);
    assert!(cube(0.0).touches(&ball(1.74)) && !cube(0.0).touches(&ball(1.72)));
    assert!(!cube(0.0).touches(&Hull::new([], 100.0)));
}
