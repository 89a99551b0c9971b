//! Fights that are seen from the side, and those with two facings.

use riposte_core::*;

use crate::yard::*;

fn dummy_at(yard: &mut Yard, x: f32, y: f32) -> FighterId {
    let id = yard.dummy(x, 0.0);
    yard.battle.place(id, Vec3::new(x, y, 0.0)).unwrap();
    id
}

fn make(yard: &mut Yard, step: &str) {
    assert!(yard.battle.press_step(yard.player, step.parse().unwrap()).unwrap());
}

fn bounces(yard: &Yard) -> usize {
    heard!(yard, yard.player, EventKind::Fight(FightEvent::Bounced) => ()).len()
}

fn hazard(yard: &mut Yard, centre: Vec3, size: Vec2) {
    let (place, mut site, mut setup) =
        (yard.battle.new_place(), Site::circle(centre, 1.0), HazardSetup::default());
    (site.size, setup.hazard) = (size, "thorns".into());
    let rules = rules(r#"(format: 2, hazards: [(id: "thorns", timing: Always, damage: 10)])"#);
    yard.battle.set_hazard(place, site, &rules, setup).unwrap();
}

#[test]
fn a_swing_reaches_what_its_picture_covers() {
    let spots =
        [(1.5, 0.0), (1.5, 1.5), (1.5, 2.1), (1.5, -2.1), (0.0, 3.0), (0.0, 4.0), (-1.5, 0.0)];
    let struck = |step: &str, facing: f32| {
        spots.map(|(x, y)| {
            let mut yard = Yard::new().side_on();
            yard.battle.face(yard.player, Vec2::X * facing).unwrap();
            let foe = dummy_at(&mut yard, x * facing, y);
            make(&mut yard, step);
            yard.run(ms(600));
            u8::from(yard.lost(foe) > 0.0)
        })
    };
    for facing in [1.0, -1.0] {
        assert_eq!(struck("L", facing), [1, 1, 0, 0, 0, 0, 0]);
        assert_eq!(struck("up+L", facing), [1, 1, 1, 0, 1, 0, 1]);
    }
}

#[test]
fn up_and_down_attacks_are_only_for_the_side_view() {
    for (is_side_on, expected) in [(true, "up_slash down_slash"), (false, "light_one air_light")] {
        let mut yard = if is_side_on { Yard::new().side_on() } else { Yard::new() };
        yard.stick("8", 10);
        yard.tap(Key::Light);
        yard.stick("5", 1200);
        yard.tap(Key::Jump);
        yard.stick("3", 100);
        yard.tap(Key::Light);
        assert_eq!(yard.own_moves(), expected);
    }
}

#[test]
fn a_downward_slash_bounces_off_a_foe_a_hazard_or_a_prop_and_not_off_nothing() {
    let things: [(Deed, usize); 4] = [
        (|it| _ = dummy_at(it, 0.3, -1.8), 1),
        (|it| hazard(it, Vec3::NEG_Y * 0.3, Vec2::new(4.0, 0.4)), 1),
        (
            |it| {
                let place = it.battle.new_place();
                it.battle
                    .set_prop(place, Site::circle(Vec3::NEG_Y * 0.3, 0.3), PropSetup::default())
                    .unwrap();
            },
            1,
        ),
        (|it| hazard(it, Vec3::NEG_Y * 4.0, Vec2::new(4.0, 0.4)), 0),
    ];
    for (put, expected) in things {
        let mut yard = Yard::new().side_on();
        put(&mut yard);
        yard.tap(Key::Jump);
        yard.run(ms(450));
        make(&mut yard, "down+L");
        yard.run(ms(550));
        assert_eq!((bounces(&yard), yard.me().height() > 2.0), (expected, expected == 1));
    }
}

#[test]
fn a_jump_keeps_its_course_through_an_attack() {
    let mut yard = Yard::new().side_on();
    yard.tap(Key::Jump);
    yard.stick("3", 10);
    yard.tap(Key::Light);
    yard.run(ms(290));
    assert_eq!(yard.me().state(), FighterState::Attack);
    assert_near(yard.me().position().x, f64::from(yard.me().speed()) * 0.3, 0.01);
}

#[test]
fn a_place_stands_upright_even_if_it_was_made_before_the_view_was_set() {
    for (y, hurts) in [(0.0, true), (2.0, true), (2.5, false), (-0.8, false)] {
        let mut yard = Yard::new();
        hazard(&mut yard, Vec3::Y * y, Vec2::new(2.0, 1.0));
        let mut yard = yard.side_on();
        yard.run(ms(100));
        assert_eq!(yard.lost(yard.player) > 0.0, hurts, "at {y}");
    }
}

#[test]
fn a_lob_rises_and_comes_down_on_its_target_in_either_view_at_any_rate() {
    for (rate, is_side_on, x) in
        RATES.into_iter().flat_map(|it| [(it, true, -8.0), (it, false, 8.0)])
    {
        let yard = Yard::of(
            r#"moves: [(id: "lob", damage: 9, delivery: Shot(speed: 12, range: 30, gravity: 14))]"#,
        );
        let mut yard = if is_side_on { yard.side_on() } else { yard }.at_rate(rate);
        let foe = yard.dummy(x, 0.0);
        yard.battle.face(yard.player, Vec2::X * x).unwrap();
        yard.battle.use_move(yard.player, "lob").unwrap();
        yard.run(ms(500));
        assert!(yard.battle.projectiles().next().unwrap().position.y > 1.9);
        yard.run(ms(1000));
        assert_eq!(yard.lost(foe), 9.0);
    }
}

#[test]
fn an_upward_shot_hits_who_is_overhead() {
    let mut yard = Yard::with(&book_at("archery", 1)).side_on();
    let (over, ahead) = (dummy_at(&mut yard, 0.1, 6.0), dummy_at(&mut yard, 3.0, 0.0));
    make(&mut yard, "up+L");
    yard.run(ms(1000));
    assert!(yard.lost(over) > 0.0 && yard.lost(ahead) == 0.0);
}

#[test]
fn walkers_wait_in_line_and_only_the_first_on_each_side_strikes() {
    let mut yard = Yard::with_anvil().side_on();
    yard.set(yard.player, |it| it.moves_body = false);
    let line = [3.0, 5.0, 7.0, -4.0].map(|x| yard.enemy("bandit", x, 0.0));
    for _ in 0..200 {
        yard.run(ms(100));
        let [first, second, third, _] = line.map(|it| yard.view(it).position());
        assert!(
            first.x < second.x && second.x < third.x && first.z == 0.0,
            "{first} {second} {third}"
        );
    }
    assert_eq!(line.map(|it| !yard.moves(it).is_empty()), [true, false, false, true]);
}

#[test]
fn a_walker_on_the_floor_below_makes_no_swing_and_keeps_no_turn() {
    let mut yard = Yard::with_anvil().side_on();
    let below = [1.0, -1.0].map(|x| yard.enemy("bandit", x, 0.0));
    let beside = yard.enemy("bandit", 4.0, 0.0);
    below
        .iter()
        .for_each(|&it| yard.battle.place(it, yard.view(it).position() - Vec3::Y * 2.0).unwrap());
    yard.run(ms(5000));
    assert!(below.iter().all(|&it| yard.moves(it).is_empty()) && !yard.moves(beside).is_empty());
}

#[test]
fn a_flyer_keeps_overhead_and_dives_in_its_telegraph() {
    let mut yard = Yard::of(r#"enemies: [(id: "bandit", flies: true)]"#).side_on();
    yard.set(yard.player, |it| it.max_health = Some(1e6));
    let rules = yard.me().book().unwrap().rules().clone();
    let flyer = yard.enemy_with(&rules, BrainSetup::new("bandit"), 8.0, 0.0);
    yard.run_until_state(flyer, BrainState::Telegraph);
    assert!(yard.view(flyer).height() > 2.0);
    yard.run_until(|it| it.lost(it.player) > 0.0);
    assert!(yard.view(flyer).height() < 1.0);
    yard.run_until(|it| it.view(flyer).height() > 2.0);
}

/// Two platforms with a pit between them, the second higher.
struct Ledges;

impl Terrain for Ledges {
    fn floor_near(&self, point: Vec3, reach: f32) -> Option<f32> {
        let floor =
            [(-6.0..=0.0, 0.0), (3.0..=9.0, 2.0)].into_iter().find(|it| it.0.contains(&point.x));
        floor.map(|it| it.1).filter(|y| (point.y - y).abs() <= reach)
    }

    fn is_clear(&self, _: Vec3, _: Vec3) -> bool {
        true
    }
}

#[test]
fn links_alone_make_a_way_between_platforms() {
    let ends = [Vec3::new(-0.5, 0.4, 0.0), Vec3::new(3.5, 2.0, 0.0)];
    let mut mesh =
        NavMesh::of_platforms(&[NavLink { ends, both_ways: false, layers: 1, cost: 1.0 }], &Ledges);
    let mut way = |from: (f32, f32), to: (f32, f32)| {
        let [from, to] = [from, to].map(|it| Vec3::new(it.0, it.1, 0.0));
        mesh.way(&mut Walker::new(1, 0.4), from, to)
            .map(|it| (it.next.x, it.leaps, it.length.is_some()))
    };
    assert_eq!(way((-5.0, 0.0), (8.0, 2.0)), Some((-0.5, false, true)));
    assert_eq!(way((-0.6, 0.0), (8.0, 2.0)), Some((3.5, true, true)));
    assert_eq!(way((8.0, 2.0), (-5.0, 0.0)), Some((-5.0, false, false)));
    assert_eq!(way((20.0, 0.0), (-5.0, 0.0)), None);
}

#[test]
fn with_two_facings_a_player_keeps_its_side_and_hits_only_its_own_row() {
    let mut yard = Yard::new();
    yard.set(yard.player, |it| (it.two_way, it.aim_assist) = (true, 0.0));
    yard.stick("485", 50);
    yard.stick("2", 1);
    yard.tap(Key::Dodge);
    yard.stick("5", 1000);
    assert_eq!(yard.me().facing(), Vec2::NEG_X);
    yard.put(yard.player, 0.0, 0.0);
    let foes = [(-1.8, 0.6), (-1.2, 1.2), (1.5, 0.0)].map(|(x, z)| yard.dummy(x, z));
    yard.tap(Key::Light);
    yard.run(ms(600));
    assert_eq!(foes.map(|it| yard.lost(it) > 0.0), [true, false, false]);
}

#[test]
fn with_two_facings_an_enemy_comes_round_to_the_side_before_it_strikes() {
    let mut yard = Yard::with_anvil();
    let enemy = yard.enemy("bandit", 0.0, 4.0);
    yard.set(enemy, |it| it.two_way = true);
    yard.run_until_state(enemy, BrainState::Telegraph);
    let (at, facing) = (yard.view(enemy).position(), yard.view(enemy).facing());
    assert!(at.z.abs() < 0.4 && facing == Vec2::X * -at.x.signum(), "{at} {facing}");
    yard.run(ms(1500));
    assert!(yard.lost(yard.player) > 0.0);
}
