use riposte_core::*;

use crate::yard::*;

fn four_way(weapon: &str) -> Yard {
    let mut yard = Yard::new().at_rate(60);
    yard.set(yard.player, |it| it.four_way = true);
    yard.battle.set_weapon(yard.player, weapon).unwrap();
    yard
}

fn steer(yard: &mut Yard, x: f32, z: f32) {
    yard.battle.steer(yard.player, Vec2::new(x, z)).unwrap();
}

#[test]
fn it_walks_any_way_and_a_diagonal_keeps_its_facing() {
    let mut yard = four_way("axe");
    for (stick, facing, direction) in [
        ((1.0, 1.0), Vec2::X, "right"),
        ((0.2, 1.0), Vec2::Y, "down"),
        ((1.0, 1.0), Vec2::Y, "down"),
        ((1.0, -1.0), Vec2::NEG_Y, "up"),
        ((-1.0, 0.3), Vec2::NEG_X, "left"),
        ((0.0, 0.0), Vec2::NEG_X, "left"),
    ] {
        steer(&mut yard, stick.0, stick.1);
        yard.run(yard.step);
        assert_eq!((yard.me().facing(), yard.me().direction()), (facing, direction));
        let way = Vec2::from(stick).normalize_or_zero();
        assert!(yard.me().velocity().normalize_or_zero().abs_diff_eq(way, 1e-4));
    }
    yard.battle.face(yard.player, Vec2::new(1.0, 3.0)).unwrap();
    assert_eq!(yard.me().facing(), Vec2::Y);
}

#[test]
fn a_roll_goes_where_it_is_steered_and_the_next_attack_along_an_axis() {
    let mut yard = four_way("axe");
    steer(&mut yard, 1.0, 1.0);
    yard.tap(Key::Dodge);
    steer(&mut yard, 0.0, 0.0);
    yard.run(ms(340));
    assert_near(yard.me().position().x - yard.me().position().z, 0.0, 1e-4);
    yard.tap(Key::Light);
    assert_eq!(yard.me().facing(), Vec2::X);
}

#[test]
fn shots_and_bombs_keep_to_the_axis_wherever_the_foe_is() {
    for degrees in (0..360).step_by(20) {
        for used in ["bow_shot", "bomb_throw"] {
            let mut yard = four_way("axe");
            let foe = Vec2::from_angle((degrees as f32).to_radians()) * 5.0;
            yard.dummy(foe.x, foe.y);
            yard.battle.use_move(yard.player, used).unwrap();
            yard.run(ms(400));
            let it = &heard!(yard, yard.player, EventKind::Fight(FightEvent::ProjectileLaunched(it)) => it)
                [0];
            assert!(it.velocity.z == 0.0 && it.position.z == 0.0, "{used} at {degrees}");
            assert!(it.velocity.x + it.position.x > 0.0, "{used} at {degrees}");
        }
    }
}

#[test]
fn a_thrust_sidesteps_to_a_foe_that_is_nearly_in_line() {
    let hits = [1.2, 1.6].map(|aside| {
        let mut yard = four_way("spear");
        let foe = yard.dummy(2.5, aside);
        yard.tap(Key::Light);
        yard.run(ms(600));
        assert_eq!(yard.me().facing(), Vec2::X);
        yard.hits(foe).len()
    });
    assert_eq!(hits, [1, 0]);
}

#[test]
fn a_diagonal_stick_attacks_along_the_axis_that_has_a_foe() {
    let facings = [(1.0, 1.0), (1.0, 0.0), (0.0, 0.0)].map(|(x, z)| {
        let mut yard = four_way("spear");
        yard.dummy(0.0, 2.5);
        yard.run(MS);
        steer(&mut yard, x, z);
        yard.tap(Key::Light);
        yard.run(ms(200));
        yard.me().facing()
    });
    assert_eq!(facings, [Vec2::Y, Vec2::X, Vec2::X]);
}

#[test]
fn a_four_way_enemy_gets_into_line_and_hits() {
    for kind in ["rabbit", "wild_boar", "direwolf", "bandit", "archer", "shield_bearer"] {
        let mut yard = Yard::with_anvil().at_rate(30);
        let enemy = yard.enemy(kind, 5.0, 4.0);
        yard.set(enemy, |it| it.four_way = true);
        yard.run_until(|it| it.lost(it.player) > 0.0);
        assert!(yard.battle.now() < ms(8000), "{kind}");
        assert_eq!(yard.view(enemy).facing().abs().min_element(), 0.0, "{kind}");
    }
}
