//! Effects that pile up, tick, are kept off or cleansed, or take control away.

use riposte_core::*;

use crate::yard::*;

const DATA: &str = r#"moves: [(id: "chant", mana: 1), (id: "jab")], effects: [
    (id: "venom", lasts: 3, period: 1, max_stacks: 3, tags: ["poison"],
        parts: [Damage(amount: 2), Modify(stat: "defence", add: 1)]),
    (id: "antidote", parts: [Cleanse("poison"), Cleanse("daze")]),
    (id: "ward", lasts: 1, parts: [Immune("poison")]),
    (id: "daze", lasts: 2.5, parts: [Stun]),
    (id: "vines", lasts: 1.5, parts: [Root]),
    (id: "hush", lasts: 1.5, parts: [Silence])]"#;

#[test]
fn stacks_count_up_to_their_limit_and_tick_alike_at_any_step_rate() {
    for rate in [7, 60, 1000] {
        let mut yard = Yard::of(DATA).at_rate(rate);
        let player = yard.player;
        (0..5).for_each(|_| yard.apply("venom", player, 0.0));
        assert_eq!((yard.stat(player, "defence"), yard.lost(player)), (3.0, 0.0));
        yard.run(ms(5000));
        assert_eq!((yard.stat(player, "defence"), yard.lost(player)), (0.0, 18.0), "{rate}");
    }
}

#[test]
fn a_stack_that_comes_often_does_not_put_the_ticks_off() {
    let mut yard = Yard::of(DATA);
    for _ in 0..3 {
        yard.apply("venom", yard.player, 0.0);
        yard.run(ms(700));
    }
    assert_eq!(yard.lost(yard.player), 2.0 * 2.0 + 3.0 * 2.0);
}

#[test]
fn a_tag_is_cleansed_and_kept_off() {
    let mut yard = Yard::of(DATA);
    let player = yard.player;
    let is_poisoned_after = |yard: &mut Yard, effects: &[&str]| {
        effects.iter().for_each(|it| yard.apply(it, player, 0.0));
        yard.stat(player, "defence") > 0.0
    };
    assert!(is_poisoned_after(&mut yard, &["venom"]));
    assert!(!is_poisoned_after(&mut yard, &["antidote", "ward", "venom"]));
    yard.run(ms(1001));
    assert!(is_poisoned_after(&mut yard, &["venom"]));
    yard.set(player, |it| it.immunities = vec!["poison".into()]);
    assert!(!is_poisoned_after(&mut yard, &["antidote", "venom"]));
}

#[test]
fn a_stun_outlasts_a_stagger_and_ends_with_its_effect() {
    let acts_after = |then: &dyn Fn(&mut Yard)| {
        let mut yard = Yard::of(DATA);
        yard.apply("daze", yard.player, 0.0);
        then(&mut yard);
        while yard.moves(yard.player).is_empty() {
            yard.tap(Key::Light);
            yard.run(ms(10));
        }
        yard.battle.now().seconds()
    };
    assert_near(acts_after(&|_| {}), 2.5, 0.03);
    assert_near(acts_after(&|it| _ = it.hit(it.player, 60.0, None)), 2.5, 0.2);
    assert_near(acts_after(&|it| it.apply("antidote", it.player, 0.0)), 0.0, 0.03);
}

#[test]
fn a_rooted_fighter_strikes_but_stays_where_it_is() {
    let mut yard = Yard::of(DATA);
    yard.apply("vines", yard.player, 0.0);
    yard.battle.steer(yard.player, Vec2::X).unwrap();
    assert_eq!([Key::Dodge, Key::Jump, Key::Light].map(|it| yard.tap(it)), [false, false, true]);
    yard.run(ms(1400));
    assert_eq!(yard.me().position(), Vec3::ZERO);
    yard.run(ms(600));
    assert!(yard.me().position().x > 1.0);
}

#[test]
fn silence_stops_spells_alone() {
    let mut yard = Yard::of(DATA);
    yard.apply("hush", yard.player, 0.0);
    let tries = ["jab", "chant", "chant"].map(|it| yard.try_move(it));
    assert_eq!(tries, [Ok(()), Err(Refusal::Silenced), Ok(())]);
}

#[test]
fn damage_kills_unless_it_is_told_not_to() {
    for (field, left) in [("", 0.0), ("lethal: false", 1.0)] {
        let mut yard =
            Yard::of(&format!(r#"effects: [(id: "a", parts: [Damage(amount: 1e6, {field})])]"#));
        yard.apply("a", yard.player, 0.0);
        assert_eq!(yard.me().amount(Pool::Health), left);
    }
}
