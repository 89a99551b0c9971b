//! Aiming apart from walking, and walking through a move.

use riposte_core::*;

use crate::yard::*;

fn degrees_faced(yard: &Yard) -> f32 {
    yard.me().facing().to_angle().to_degrees()
}

#[test]
fn the_assist_strays_from_an_aim_by_no_more_than_its_setting() {
    for (assist, foe_at) in [(15.0, 10.0), (15.0, 40.0), (45.0, 40.0), (0.0, 10.0)] {
        let mut yard = Yard::new();
        let at = Vec2::from_angle(f32::to_radians(foe_at)) * 2.0;
        yard.dummy(at.x, at.y);
        yard.set(yard.player, |it| it.aim_assist = assist);
        yard.battle.steer(yard.player, Vec2::NEG_Y).unwrap();
        yard.battle.aim(yard.player, Vec2::X).unwrap();
        yard.tap(Key::Light);
        yard.run(ms(100));
        assert!(degrees_faced(&yard).abs() <= assist + 0.1);
        if foe_at <= assist {
            assert_near(degrees_faced(&yard), foe_at.into(), 0.5);
        }
    }
}

#[test]
fn the_guard_faces_the_aim_and_not_the_walk() {
    let mut yard = Yard::new();
    yard.battle.steer(yard.player, Vec2::NEG_X).unwrap();
    yard.battle.aim(yard.player, Vec2::Y).unwrap();
    yard.hold(Key::Guard);
    yard.run(ms(500));
    assert_near(degrees_faced(&yard), 90.0, 0.5);
    assert!(yard.me().position().x < -0.5);
}

#[test]
fn a_move_lets_its_user_walk_at_its_share() {
    let walked = |share: f32| {
        let moves = format!("moves: [(id: \"shuffle\", windup: 2, walk_speed: {share})]");
        let mut yard = Yard::of(&moves);
        yard.battle.steer(yard.player, Vec2::Y).unwrap();
        yard.try_move("shuffle").unwrap();
        yard.me().position().z
    };
    assert_near(walked(0.0), 0.0, 0.01);
    assert_near(walked(0.5), 2.75, 0.05);
}

#[test]
fn an_enemy_of_any_radius_reaches_its_target() {
    for radius in [0.2, 3.0] {
        let mut yard = Yard::with_anvil();
        let giant = yard.enemy("bandit", 8.0, 0.0);
        yard.set(giant, |it| it.radius = Some(radius));
        yard.run_until(|it| it.lost(it.player) > 0.0);
        assert!(yard.distance(giant, yard.player) > radius);
    }
}
