//! Any data that is read can be fought with.
#![no_main]

use riposte_core::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(rules) = riposte_adventure::load("data", bytes) else { return };
    let mut battle = Battle::new(0);
    let player = battle.add_fighter(Setup::default()).unwrap();
    battle.set_book(player, &Book::new(rules.clone()), true).unwrap();
    let enemy = battle.add_fighter(Setup::default()).unwrap();
    let newest = &rules.enemies().last().unwrap().id;
    battle.set_brain(enemy, &rules, BrainSetup::new(newest)).unwrap();
    battle.place(enemy, Vec3::X * 2.0).unwrap();
    for (turn, effect) in rules.effects().iter().rev().take(8).enumerate() {
        battle.press(player, Key::BUILT_IN[[0, 0, 1, 3, 1, 4, 2, 1][turn]]).unwrap();
        battle.apply_effect(None, &effect.id, Some(player), enemy, 10.0).unwrap();
        battle.step(Micros::from_millis(400), &mut OpenField);
    }
    for fighter in battle.fighters() {
        assert!(fighter.amount(Pool::Health).is_finite() && fighter.position().is_finite());
    }
});
