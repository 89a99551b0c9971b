//! Moves that dodge, guard and parry, and what moves cancel into.

use riposte_core::*;

use crate::yard::*;

fn yard(moves: &str, inputs: &str) -> Yard {
    Yard::of(&format!(r#"moves: [{moves}], weapons: [(id: "sword", inputs: [{inputs}])]"#))
}

#[test]
fn each_window_answers_a_hit_only_while_it_is_open() {
    for (is, answer) in [
        ("Invulnerable", Answer::Dodged),
        ("Guarding", Answer::Blocked),
        ("Parrying", Answer::Parried),
        ("Armored", Answer::None),
    ] {
        for (at, is_open) in [(90, false), (110, true), (290, true), (310, false)] {
            let moves =
                format!(r#"(id: "x", windup: 0.5, windows: [(is: {is}, from: 0.1, to: 0.3)])"#);
            let mut yard = yard(&moves, r#"(input: "L", move: "x")"#);
            let foe = yard.dummy(1.0, 0.0);
            yard.tap(Key::Light);
            yard.run(ms(at));
            let hit = yard.hit(yard.player, 100.0, Some(foe));
            assert_eq!(hit.answer, if is_open { answer } else { Answer::None }, "{is} at {at}");
            assert_eq!(yard.me().state() == FighterState::Attack, is_open, "{is} at {at}");
        }
    }
}

#[test]
fn a_weapon_has_its_own_dash_which_is_a_dodge_to_combos_and_goes_through_foes() {
    let dash = r#"(id: "dash", kind: Dodge, windup: 0, active: 0.15, recovery: 0.1, advance: 6, windows: [(is: Invulnerable)])"#;
    for rate in RATES {
        let mut yard = yard(dash, r#"(input: "D", move: "dash")"#).at_rate(rate);
        yard.dummy(2.0, 0.0);
        yard.tap(Key::Dodge);
        assert!(yard.me().is_invulnerable() && yard.me().state() == FighterState::Dodge);
        yard.run(ms(300));
        assert_near(yard.me().position().x, 6.0, 1e-3);
        assert_eq!((yard.own_moves(), yard.string()), ("dash".into(), "D".into()));
        assert_eq!(
            heard!(yard, yard.player, EventKind::Input(InputEvent::DodgeStarted) => ()).len(),
            1
        );
    }
}

#[test]
fn an_air_dash_keeps_its_height_and_comes_once_in_a_jump() {
    let dash = r#"(id: "dash", kind: Dodge, windup: 0, active: 0.3, recovery: 0, advance: 3, floats: true)"#;
    let mut yard = yard(dash, r#"(input: "D", when: Air, move: "dash")"#);
    yard.tap(Key::Jump);
    yard.run(ms(300));
    let height = yard.me().height();
    assert!(yard.tap(Key::Dodge));
    yard.run(ms(300));
    assert_near(yard.me().height(), height.into(), 0.01);
    yard.tap(Key::Dodge);
    yard.run(ms(1500));
    yard.tap(Key::Jump);
    yard.run(ms(300));
    yard.tap(Key::Dodge);
    assert_eq!(yard.own_moves(), "dash dash");
}

#[test]
fn a_counter_follows_its_parry_and_a_stance_that_meets_nothing_just_ends() {
    let moves = r#"(id: "stance", kind: Parry, windup: 0, active: 0.4, windows: [(is: Parrying, to: 0.4)], counter: "riposte"),
        (id: "riposte", windup: 0.05, damage: 77)"#;
    let mut yard = yard(moves, r#"(input: "G", move: "stance")"#);
    let foe = yard.dummy(1.5, 0.0);
    yard.hold(Key::Guard);
    yard.run(ms(1000));
    assert_eq!(yard.me().state(), FighterState::Idle);
    yard.hold(Key::Guard);
    yard.run(ms(350));
    assert_eq!(yard.hit(yard.player, 10.0, Some(foe)).answer, Answer::Parried);
    yard.run(ms(1000));
    assert_eq!((yard.own_moves(), yard.lost(foe)), ("stance stance riposte".into(), 77.0));
}

#[test]
fn a_weapons_own_guard_is_held_and_comes_back_after_a_stagger() {
    let wall = r#"(id: "wall", kind: Guard, windup: 0, active: 0.1, recovery: 0.1, stamina: 10, windows: [(is: Guarding)])"#;
    let mut yard = yard(wall, r#"(input: "G", move: "wall")"#);
    let foe = yard.dummy(1.5, 0.0);
    yard.hold(Key::Guard);
    assert_eq!(yard.hit(yard.player, 10.0, Some(foe)).answer, Answer::Blocked);
    yard.hit(yard.player, 100.0, None);
    assert_eq!(yard.me().state(), FighterState::Stagger);
    yard.run(ms(2000));
    assert_eq!(yard.hit(yard.player, 10.0, Some(foe)).answer, Answer::Blocked);
    yard.release(Key::Guard);
    yard.run(ms(100));
    assert_eq!(yard.me().state(), FighterState::Idle);
}

#[test]
fn a_move_gives_way_only_to_what_it_lists_and_only_in_that_window() {
    let moves = r#"(id: "x", windup: 0.2, active: 0.1, recovery: 1, cancels: [(into: ["dodge", "quick"], after: 0.1, until: 0.4)]),
        (id: "y", tags: ["quick"])"#;
    let inputs = r#"(input: "L", move: "x"), (input: "G", move: "y")"#;
    for (key, at, cancels) in [
        (Key::Dodge, 150, true),
        (Key::Guard, 150, true),
        (Key::Heavy, 150, false),
        (Key::Jump, 150, false),
        (Key::Dodge, 600, false),
    ] {
        let mut yard = yard(moves, inputs);
        yard.tap(Key::Light);
        yard.run(ms(at));
        assert_eq!(yard.tap(key), cancels, "{key:?} at {at}");
        assert_eq!(yard.me().timeline().unwrap().move_id != "x", cancels, "{key:?} at {at}");
    }
}

#[test]
fn a_cancel_that_needs_a_hit_is_buffered_before_it_and_dropped_after_a_miss() {
    let moves = r#"(id: "x", windup: 0.3, active: 0.1, recovery: 1, damage: 5, cancels: [(into: ["attack"], needs_hit: true)])"#;
    // The last press is on the beat.
    for (distance, at, expected, string) in
        [(1.5, 200, "x heavy", "L H"), (9.0, 200, "x", "L"), (9.0, 380, "x", "L")]
    {
        let mut yard = yard(moves, r#"(input: "L", move: "x")"#);
        yard.dummy(distance, 0.0);
        yard.tap(Key::Light);
        yard.run(ms(at));
        assert!(yard.tap(Key::Heavy));
        yard.run(ms(300));
        assert_eq!((yard.own_moves(), yard.string()), (expected.into(), string.into()));
        yard.run(ms(2000));
        assert_eq!(yard.own_moves(), expected);
    }
}

#[test]
fn an_enemys_window_stretches_with_its_telegraph() {
    let mut yard = Yard::of(
        r#"moves: [(id: "x", windup: 0.2, telegraph: 1, damage: 5, windows: [(is: Invulnerable, from: 0.1, to: 0.2)])]"#,
    );
    let enemy = yard.own_puppet("bandit", 1.2);
    yard.battle.order_attack(enemy, "x").unwrap();
    yard.run_until_state(enemy, BrainState::Telegraph);
    let looks = [450, 100, 400, 100].map(|wait| {
        yard.run(ms(wait));
        yard.view(enemy).is_invulnerable()
    });
    assert_eq!(looks, [false, true, true, false]);
}
