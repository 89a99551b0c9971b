//! Keys as data, and steps that are more than a key.

use proptest::prelude::*;
use riposte_core::*;

use crate::yard::*;

/// Harmless moves to tell inputs apart by, and a sword with these inputs.
pub fn yard_with(inputs: &str, sections: &str) -> Yard {
    let moves = ["a", "b", "c"]
        .map(|id| format!(r#"(id: "{id}", windup: 0.1, active: 0.1, recovery: 0.1),"#))
        .concat();
    Yard::of(&format!(
        r#"moves: [{moves}], weapons: [(id: "sword", inputs: [{inputs}])], {sections}"#
    ))
}

fn with_combos(patterns: &[&str]) -> Yard {
    let combo = |(n, keys)| {
        format!(r#"(id: "c{n}", name: "C{n}", style: "sword", keys: "{keys}", finisher: "a"),"#)
    };
    let combos: String = patterns.iter().enumerate().map(combo).collect();
    yard_with(
        "",
        &format!(r#"keys: [(id: "K", move: "b")], replaces: ["combos"], combos: [{combos}]"#),
    )
}

impl Yard {
    /// Walks and points the stick through numpad directions on the screen, each for so long.
    pub fn stick(&mut self, digits: &str, each: i64) {
        for digit in digits.bytes().map(|it| it - b'1') {
            let way = Vec2::new(f32::from(digit % 3) - 1.0, 1.0 - f32::from(digit / 3));
            self.battle.set_stick(self.player, way.normalize_or_zero(), Vec2::NEG_Y).unwrap();
            self.battle.steer(self.player, way).unwrap();
            self.run(ms(each));
        }
    }

    pub fn side_on(mut self) -> Self {
        let mut settings = self.battle.settings();
        settings.side_on = true;
        self.battle.set_settings(settings).unwrap();
        self
    }

    pub fn own_moves(&self) -> String {
        self.moves(self.player).join(" ")
    }

    fn why(&self, combo: &str) -> String {
        self.me().string().unwrap().explain(self.me().book().unwrap(), combo).unwrap().to_string()
    }
}

const SPECIALS: &str =
    r#"(input: "236L", move: "a"), (input: "214L", move: "b"), (input: "623L", move: "c")"#;

fn after(inputs: &str, digits: &str, each: i64) -> (String, f32) {
    let mut yard = yard_with(inputs, "").side_on();
    yard.stick(digits, each);
    yard.tap(Key::Light);
    (yard.own_moves(), yard.me().facing().x)
}

#[test]
fn patterns_read_back_as_they_are_written() {
    for text in
        ["K forward+H 236L", "down+back+L* [4]6H", "L+H* [H] ]H[*", "up+[2]8[K] U P+Z", "41236D+K"]
    {
        assert_eq!(text.parse::<Keys>().unwrap().to_string(), text);
    }
    assert_eq!(
        "h + l,Forward+k 2 3 6 L".parse::<Keys>().unwrap().to_string(),
        "L+H forward+K 236L"
    );
    for (text, cause) in [
        ("236", "ends where a key"),
        ("206L", "from 1 to 9"),
        ("123412341L", "up to 8"),
        ("[46]L", "a charge is one"),
        ("[5]6L", "a charge is one"),
        ("[H", "a hold is one"),
        ("[L+H]", "a hold is one"),
        ("L+L", "two different"),
        ("L+H+D", "two different"),
        ("up+down+L", "can't both"),
        ("L left+L", "\"left\" is not a direction"),
        ("foward+H", "\"foward\" is not a direction"),
        ("é", "not a key's letter"),
    ] {
        let error = text.parse::<Keys>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn whatever_parses_survives_text_and_snapshots(text in r"((up\+|back\+)?(\[4\])?[1-9]{0,3}(L|H|K|\[L\]|\]H\[|L\+K|U|é|\+)\*? ?){1,4}") {
        if let Ok(keys) = text.parse::<Keys>() {
            prop_assert_eq!(keys.to_string().parse::<Keys>().unwrap(), keys);
            prop_assert_eq!(postcard::from_bytes::<Keys>(&postcard::to_allocvec(&keys).unwrap()).unwrap(), keys);
        }
    }
}

#[test]
fn a_key_of_the_data_has_its_own_move_and_joins_combos_on_the_beat() {
    let mut yard = with_combos(&["L K* K*"]);
    yard.play(keys("L K* K*"));
    assert_eq!((yard.own_moves(), yard.made()), ("light_one b a".into(), vec!["c0".into()]));

    let mut late = with_combos(&["L K* K*"]);
    late.play(keys("L K* K"));
    assert_eq!((late.made(), late.why("c0")), (vec![], "K was 5 ms late".into()));
}

#[test]
fn a_new_key_may_act_as_any_of_the_five() {
    let mut yard = Yard::of(r#"keys: [(id: "B", acts_as: Guard), (id: "X", acts_as: Heavy)]"#);
    yard.hold(Key::B);
    yard.run(ms(2000));
    assert_eq!(yard.me().state(), FighterState::Guard);
    yard.release(Key::B);
    yard.hold(Key::X);
    yard.run(ms(800));
    yard.release(Key::X);
    yard.run(ms(100));
    assert_eq!(yard.own_moves(), "heavy charged");
}

#[test]
fn a_key_that_is_taken_out_hides_the_built_in_combos_that_need_it() {
    let mut yard = Yard::of(r#"replaces: ["keys"], keys: [(id: "L"), (id: "H", acts_as: Heavy)]"#);
    let mut book = yard.me().book().unwrap().clone();
    book.set_level("sword", 9).unwrap();
    let known: Vec<_> = book.usable_combos().map(|it| it.keys.to_string()).collect();
    assert!(known.len() > 2 && known.iter().all(|it| !it.contains(['D', 'J', 'G'])), "{known:?}");
    let error = yard.battle.press(yard.player, Key::Dodge).unwrap_err().to_string();
    assert!(error.contains("key \"D\""), "{error}");
}

#[test]
fn faults_in_keys_inputs_and_windows_name_their_cause() {
    for (sections, cause) in [
        (r#"keys: [(id: "kick")]"#, "one capital letter"),
        (r#"keys: [(id: "K", move: "kik")]"#, "kik"),
        (
            r#"combos: [(id: "x", name: "X", style: "sword", keys: "L K", finisher: "heavy")]"#,
            "listed under `keys`",
        ),
        (
            r#"weapons: [(id: "sword", inputs: [(input: "236K", move: "heavy")])]"#,
            "listed under `keys`",
        ),
        (r#"weapons: [(id: "sword", inputs: [(input: "L H", move: "heavy")])]"#, "make it a combo"),
        (
            r#"moves: [(id: "x", windows: [(is: Armored, from: 0.3, to: 0.1)])]"#,
            "close after it opens",
        ),
        (r#"moves: [(id: "x", windows: [(is: Armored, from: 12)])]"#, "after the move has ended"),
        (r#"moves: [(id: "x", cancels: [(into: ["atack"])])]"#, "did you mean \"attack\""),
        (
            r#"weapons: [(id: "sword", inputs: [(input: "L", move: "heavy"), (input: "l", move: "plunge")])]"#,
            "twice",
        ),
        (r#"moves: [(id: "x", counter: "heavy")]"#, "needs a Parrying window"),
    ] {
        let error = Rules::load("x.ron", format!("(format: 2, {sections})").as_bytes())
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause) && error.contains("x.ron:1"), "{error}");
    }
}

#[test]
fn motions_are_told_apart_and_face_the_way_that_they_began() {
    assert_eq!(after(SPECIALS, "236", 50), ("a".into(), 1.0));
    assert_eq!(after(SPECIALS, "214", 50), ("b".into(), 1.0));
    assert_eq!(after(SPECIALS, "623", 50), ("c".into(), 1.0));
    // Facing left, from having walked that way.
    assert_eq!(after(SPECIALS, "4555555214", 50), ("a".into(), -1.0));
    assert_eq!(after(SPECIALS, "4555555236", 50), ("b".into(), -1.0));
    assert_eq!(after(SPECIALS, "4555555421", 50), ("c".into(), -1.0));
}

#[test]
fn a_motion_toward_its_back_turns_a_fighter_that_has_no_backward_one() {
    assert_eq!(after(r#"(input: "236L", move: "a")"#, "214", 50), ("a".into(), -1.0));
    assert_eq!(after(r#"(input: "214L", move: "b")"#, "236", 50).0, "light_one");
}

#[test]
fn each_leniency_has_its_own_number() {
    let made = |tuning: &str, digits: &str, each: i64| {
        let mut yard = yard_with(r#"(input: "236L", move: "a")"#, &format!("tuning: ({tuning})"));
        yard.stick(digits, each);
        yard.tap(Key::Light);
        yard.own_moves() == "a"
    };
    for (lenient, strict, digits, each) in [
        ("", "motion_gap: 0.1", "236", 150),
        ("motion_gap: 0.4, motion_press: 0.4", "motion_press: 0.4", "236", 300),
        ("", "motion_press: 0.1", "2365", 100),
        ("", "motion_strays: 0", "2369", 40),
        ("motion_strays: 2", "", "23698", 40),
        ("", "motion_skips_diagonals: false", "256", 40),
    ] {
        assert!(
            made(lenient, digits, each) && !made(strict, digits, each),
            "{digits} with {lenient} and {strict}"
        );
    }
    assert!(made("", "222222222236", 100), "the first may be held");
    assert!(!made("", "6", 50) && !made("", "36", 50) && !made("", "23", 50));
}

#[test]
fn a_wobbling_stick_makes_one_motion_and_that_makes_one_move() {
    for rate in RATES {
        let mut yard =
            yard_with(r#"(input: "236L", move: "a")"#, "tuning: (motion_press: 1)").at_rate(rate);
        for tick in 0..=30 {
            let degrees = 90.0 - 3.0 * tick as f32 + if tick % 2 == 0 { 4.0 } else { -4.0 };
            yard.battle
                .set_stick(yard.player, Vec2::from_angle(degrees.to_radians()) * 0.8, Vec2::NEG_Y)
                .unwrap();
            yard.run(ms(8));
        }
        yard.tap(Key::Light);
        yard.run(ms(400));
        yard.tap(Key::Light);
        assert_eq!(yard.own_moves(), "a light_one");
    }
}

#[test]
fn charges_and_double_taps_need_their_time_and_their_gap() {
    let inputs = r#"(input: "[4]6L", move: "a"), (input: "66L", move: "b")"#;
    assert_eq!(after(inputs, "44411116", 100), ("a".into(), 1.0));
    assert_eq!(after(inputs, "4446", 100).0, "light_one");
    assert_eq!(after(inputs, "656", 60).0, "b");
    assert_eq!(after(inputs, "636", 60).0, "light_one");
}

#[test]
fn held_directions_go_by_the_facing_and_the_camera() {
    let inputs = r#"(input: "forward+L", move: "a"), (input: "back+L", move: "b"), (input: "down+L", move: "c")"#;
    assert_eq!(after(inputs, "6", 30), ("a".into(), 1.0));
    assert_eq!(after(inputs, "4", 30), ("b".into(), 1.0));
    assert_eq!(after(inputs, "4", 600), ("a".into(), -1.0));
    assert_eq!(after(inputs, "2", 30).0, "c");
    assert_eq!(after(inputs, "65", 30).0, "light_one");

    // The camera is behind a fighter that faces along X.
    let mut yard = yard_with(inputs, "");
    yard.battle.set_stick(yard.player, Vec2::NEG_Y, Vec2::X).unwrap();
    yard.tap(Key::Light);
    assert_eq!(yard.own_moves(), "a");
}

#[test]
fn a_roll_or_an_attack_goes_by_the_stick_while_a_controller_still_slides_the_other_way() {
    for key in [Key::Dodge, Key::Light] {
        let mut yard = Yard::new().side_on();
        yard.set(yard.player, |it| it.controller = Some(Controller::Flat));
        yard.stick("6", 500);
        yard.battle.set_stick(yard.player, Vec2::NEG_X, Vec2::NEG_Y).unwrap();
        yard.run(ms(50));
        yard.tap(key);
        assert_eq!(yard.me().facing(), Vec2::NEG_X);
    }
}

#[test]
fn the_stick_changes_no_string_that_has_no_use_for_it() {
    let mut yard = Yard::new();
    yard.stick("236", 30);
    yard.play(keys("L L"));
    assert_eq!(yard.string(), "L L");
    yard.stick("8", 1);
    yard.play(keys("H"));
    assert_eq!(yard.made(), ["rising_strike"]);
}

#[test]
fn a_combo_takes_directions_and_motions_and_says_what_was_lacking() {
    let attempt = |direction: &str, motion: &str| {
        let mut yard = with_combos(&["K forward+H 236L"]).side_on();
        yard.play(keys("K"));
        yard.stick(direction, 20);
        yard.play(keys("H"));
        let hints = yard.me().book().unwrap().hints(yard.me().string().unwrap().keys());
        let pressed = hints.first().map(|it| it.pressed);
        yard.run(ms(400));
        yard.stick(motion, 40);
        yard.play(keys("L"));
        (pressed, yard.why("c0"))
    };
    assert_eq!(attempt("6", "236"), (Some(2), "made".into()));
    assert_eq!(attempt("5", "236"), (None, "H needs a direction: forward+H".into()));
    assert_eq!(attempt("6", "555"), (Some(2), "L needs a motion: 236L".into()));
}

#[test]
fn a_motion_beats_a_longer_plain_combo_and_waits_for_none() {
    let yard = with_combos(&["236H", "L L H", "H H L", "forward+H"]);
    let made =
        |string| yard.me().book().unwrap().finisher_for(keys(string)).map(|it| it.id.to_string());
    assert_eq!(made("L L 236H").unwrap(), "c0");
    assert_eq!(made("41236H").unwrap(), "c0");
    assert_eq!(made("L L forward+H").unwrap(), "c1");
    assert_eq!(made("forward+H").unwrap(), "c3");
    assert_eq!(made("H"), None);
}

#[test]
fn two_keys_count_as_together_within_the_window_in_either_order() {
    for (first, second, gap, expected) in [
        (Key::Light, Key::Heavy, 40, "a"),
        (Key::Heavy, Key::Light, 0, "a"),
        (Key::Light, Key::Heavy, 60, "light_one"),
    ] {
        let mut yard = yard_with(r#"(input: "L+H", move: "a")"#, "");
        yard.hold(first);
        yard.run(ms(gap));
        yard.hold(second);
        assert_eq!(yard.own_moves(), expected);
    }
}

#[test]
fn only_a_key_that_could_be_paired_waits_and_it_is_judged_as_it_was_pressed() {
    let mut yard = with_combos(&["K L+H*", "K L* K"]);
    yard.hold(Key::Light);
    assert_eq!(yard.own_moves(), "light_one");

    let mut yard = with_combos(&["K L+H*", "K L* K"]);
    yard.tap(Key::K);
    yard.run(yard.me().beat().unwrap().closes_in - ms(10));
    yard.hold(Key::Light);
    assert_eq!(yard.string(), "K");
    yard.run(ms(60));
    assert_eq!((yard.string(), yard.why("c0")), ("K L*".into(), "L+H are pressed together".into()));
}

#[test]
fn a_hold_takes_over_from_its_tap_and_a_release_follows_a_hold() {
    let inputs = r#"(input: "[H]", move: "a"), (input: "]L[", move: "b")"#;
    for (key, time, expected) in [
        (Key::Heavy, 200, "heavy"),
        (Key::Heavy, 300, "heavy a"),
        (Key::Light, 200, "light_one"),
        (Key::Light, 3000, "light_one b"),
    ] {
        let mut yard = yard_with(inputs, "");
        yard.hold(key);
        yard.run(ms(time));
        yard.release(key);
        yard.run(ms(1500));
        assert_eq!(yard.own_moves(), expected);
        let activated =
            heard!(yard, yard.player, EventKind::Fight(FightEvent::MoveActivated(id)) => id);
        assert_eq!(activated.contains(&"heavy".into()), expected == "heavy");
    }
}

#[test]
fn combos_take_holds_and_releases_however_long_the_key_is_down() {
    let mut yard = with_combos(&["L [K] L ]K["]);
    yard.play(keys("L"));
    yard.run(ms(600));
    yard.hold(Key::K);
    assert_eq!(yard.why("c0"), "[K] is next");
    yard.run(ms(3000));
    assert_eq!(yard.string(), "L [K]");
    yard.play(keys("L"));
    yard.release(Key::K);
    yard.run(ms(1000));
    assert_eq!(yard.made(), ["c0"]);

    let mut short = with_combos(&["L [K]"]);
    short.play(keys("L K"));
    assert_eq!(short.why("c0"), "K was not held long enough");
}

#[test]
fn a_weapon_picks_its_move_by_the_situation() {
    let started = |when: &str, lead_in: Deed| {
        let mut yard = yard_with(&format!(r#"(input: "L", when: {when}, move: "a")"#), "");
        lead_in(&mut yard);
        yard.tap(Key::Light);
        yard.run(ms(300));
        yard.own_moves() == "a"
    };
    let leads: [(&str, Deed); 6] = [
        ("Ground", |_| {}),
        ("Air", |it| _ = it.tap(Key::Jump)),
        ("Running", |it| it.stick("6", 300)),
        ("AfterDodge", |it| {
            it.tap(Key::Dodge);
            it.run(ms(250));
        }),
        ("AfterParry", |it| {
            let foe = it.dummy(1.0, 0.0);
            it.tap(Key::Guard);
            it.hit(it.player, 10.0, Some(foe));
        }),
        ("Ground", |it| {
            it.tap(Key::Dodge);
            it.run(ms(1000));
            it.stick("6", 100);
        }),
    ];
    for when in ["Ground", "Air", "Running", "AfterDodge", "AfterParry"] {
        for (situation, lead_in) in leads {
            let holds = when == situation || (when == "Ground" && situation != "Air");
            assert_eq!(started(when, lead_in), holds, "{when} when {situation}");
        }
    }
}

const EVERYTHING: &str = r#"keys: [(id: "K", move: "kick")],
    moves: [
        (id: "kick", damage: 5, cancels: [(into: ["attack"], needs_hit: true), (into: ["dodge"], after: 0)]),
        (id: "dash", kind: Dodge, windup: 0, advance: 3, floats: true, windows: [(is: Invulnerable)]),
        (id: "wall", kind: Guard, cooldown: 1, windows: [(is: Guarding), (is: Parrying, to: 0.2)], counter: "kick"),
        (id: "hop", kind: Jump, windup: 0, lift: 6),
    ],
    weapons: [(id: "sword", inputs: [
        (input: "26L", move: "kick"), (input: "L+K", move: "whirlwind"), (input: "[H]", move: "kick"),
        (input: "]G[", move: "heavy"), (input: "D", when: Air, move: "dash"), (input: "down+G", move: "wall"),
        (input: "J", when: Air, move: "hop"), (input: "down+L", when: Air, move: "down_slash"),
    ])],
    combos: [
        (id: "a", name: "A", style: "sword", keys: "[K] L ]K[", finisher: "heavy"),
        (id: "b", name: "B", style: "sword", keys: "L forward+[L]", finisher: "heavy"),
        (id: "c", name: "C", style: "sword", keys: "K D+G", finisher: "dash"),
    ]"#;

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_mashing_goes_on_the_same_from_a_snapshot_and_leaves_nothing_stuck(
        doings in prop::collection::vec((0..21_usize, prop::sample::select(&[0, 0, 16, 40, 120, 300][..])), 150),
        is_side_on: bool,
    ) {
        let all = [Key::Light, Key::Heavy, Key::Dodge, Key::Jump, Key::Guard, Key::K];
        let yard = Yard::of(EVERYTHING).at_rate(60);
        let mut yard = if is_side_on { yard.side_on() } else { yard };
        yard.set(yard.player, |it| it.immortal = true);
        let enemy = yard.enemy("bandit", 2.0, 0.0);
        let mut copy = yard.clone();
        for (what, wait) in doings {
            copy.battle.restore(&yard.battle.snapshot()).unwrap();
            for it in [&mut yard, &mut copy] {
                match what {
                    0..6 => _ = it.hold(all[what]),
                    6..12 => it.release(all[what - 6]),
                    _ => it.stick(&(what - 11).to_string(), 0),
                }
                it.run(ms(wait));
            }
            prop_assert_eq!(yard.battle.snapshot(), copy.battle.snapshot());
        }
        all.into_iter().for_each(|key| yard.release(key));
        yard.battle.remove_fighter(enemy).unwrap();
        yard.stick("5", 5000);
        prop_assert_eq!((yard.me().state(), yard.string()), (FighterState::Idle, String::new()));
    }
}
