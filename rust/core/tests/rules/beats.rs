use riposte_core::*;

use crate::yard::*;

fn is_on_beat(mut yard: Yard, wait: Micros) -> bool {
    yard.run(wait);
    yard.tap(Key::Light);
    yard.string().ends_with("L*")
}

/// The beat runs from `opens` to `closes` milliseconds from now, both included.
#[track_caller]
fn assert_beat(yard: &Yard, opens: i64, closes: i64) {
    let tick = Micros(1);
    for rate in RATES {
        let probes = [ms(opens) - tick, ms(opens), ms(closes), ms(closes) + tick];
        let judged =
            probes.map(|wait| wait >= Micros::ZERO && is_on_beat(yard.clone().at_rate(rate), wait));
        assert_eq!(judged, [false, true, true, false], "at {rate} steps a second");
    }
}

fn after(key: Key) -> Yard {
    let mut yard = Yard::new();
    yard.tap(key);
    yard
}

#[test]
fn an_attacks_beat_surrounds_the_end_of_its_active_part() {
    assert_beat(&after(Key::Light), 260 - 60, 260 + 160);
}

#[test]
fn a_dodges_beat_is_its_end() {
    assert_beat(&after(Key::Dodge), 450 - 220, 450);
}

#[test]
fn a_guard_taps_beat_is_its_end() {
    assert_beat(&after(Key::Guard), 380 - 220, 380);
}

#[test]
fn a_jumps_beat_is_centred_on_its_top() {
    assert_beat(&after(Key::Jump), 350 - 110, 350 + 110);
}

#[test]
fn a_parry_opens_a_beat_at_once() {
    let mut yard = after(Key::Guard);
    let foe = yard.dummy(1.0, 0.0);
    yard.hit(yard.player, 10.0, Some(foe));
    let beat = yard.me().beat().unwrap();
    assert_eq!((beat.opens_in, beat.closes_in), (Micros::ZERO, ms(220)));
    assert_beat(&yard, 0, 220 + 160);
}

#[test]
fn hit_stop_delays_the_beat_by_exactly_its_length() {
    let mut yard = after(Key::Light);
    yard.dummy(1.5, 0.0);
    assert_beat(&yard, 200 + 50, 420 + 50);
}

#[test]
fn options_widen_and_delay_the_beat() {
    let mut yard = after(Key::Light);
    yard.set(yard.player, |it| (it.beat_scale, it.input_latency) = (2.0, ms(40)));
    assert_beat(&yard, 200 - 110 + 40, 420 + 110 + 40);
}

#[test]
fn jump_cancelling_a_recovery_counts_as_the_beat() {
    for (key, wait, expected) in
        [(Key::Jump, 500, "L J*"), (Key::Dodge, 500, "L D"), (Key::Jump, 600, "L J")]
    {
        let mut yard = after(Key::Light);
        yard.run(ms(wait));
        yard.tap(key);
        assert_eq!(yard.string(), expected);
    }
}

#[test]
fn a_well_timed_attack_deals_a_tenth_more() {
    for (pattern, factor) in [("L L", 1.0), ("L L*", 1.1), ("L L H*", 1.1)] {
        let mut yard = Yard::new();
        let foe = yard.dummy(1.5, 0.0);
        yard.play(keys(pattern));
        yard.run(ms(500));
        assert_eq!(yard.hits(foe).last().unwrap().breakdown.beat, factor);
    }
}

#[test]
fn a_miss_says_how_early_or_late() {
    for (wait, miss) in [(170, -30), (465, 45), (300, 0)] {
        let mut yard = after(Key::Light);
        yard.run(ms(wait));
        yard.tap(Key::Heavy);
        assert_eq!(
            heard!(yard, yard.player, EventKind::Input(InputEvent::KeyJudged(Key::Heavy, _, by)) => by),
            [ms(miss)]
        );
    }
}

#[test]
fn mashing_adds_one_key_for_each_move() {
    let mut yard = Yard::new();
    for _ in 0..60 {
        yard.tap(Key::Light);
        yard.run(ms(10));
        assert!(yard.me().string().unwrap().keys().len() <= yard.moves(yard.player).len() + 1);
    }
    assert_eq!(yard.string(), "L L L");
}

#[test]
fn a_special_or_a_change_of_style_clears_the_string() {
    let mut yard = after(Key::Light);
    yard.run(ms(400));
    let mut changed = yard.clone();
    changed.battle.set_weapon(yard.player, "mace").unwrap();
    assert_eq!(changed.string(), "");

    assert!(!yard.battle.use_special(yard.player, 0).unwrap());
    assert_eq!(yard.string(), "L");
    yard.fill(Pool::SpecialPoints, 1.0);
    assert!(yard.battle.use_special(yard.player, 0).unwrap());
    assert_eq!((yard.string(), yard.me().amount(Pool::SpecialPoints)), (String::new(), 0.0));
}
