use riposte_core::*;

use crate::yard::*;

fn why(yard: &Yard, combo: &str) -> String {
    yard.me().string().unwrap().explain(yard.me().book().unwrap(), combo).unwrap().to_string()
}

fn nearest_miss(yard: &Yard) -> Option<Id> {
    Some(yard.me().string()?.explain_nearest_miss(yard.me().book()?)?.combo)
}

fn sword_after(pattern: &str) -> Yard {
    let mut yard = Yard::with(&book_at("sword", 9));
    yard.play(keys(pattern));
    yard
}

#[test]
fn a_missed_beat_is_given_in_milliseconds() {
    for (wait, expected) in
        [(465, "H was 45 ms late"), (170, "H was 30 ms early"), (10, "H was 190 ms early")]
    {
        let mut yard = sword_after("L L*");
        yard.run(ms(wait));
        yard.tap(Key::Heavy);
        assert_eq!(why(&yard, "river_of_steel"), expected);
        assert_eq!(nearest_miss(&yard).unwrap(), "river_of_steel");
    }
}

#[test]
fn a_combo_that_is_held_or_outranked_names_the_other() {
    assert_eq!(why(&sword_after("L L* L* D L*"), "dash_cut"), "held for THOUSAND CUTS");
    assert_eq!(why(&sword_after("L L* H*"), "rising_strike"), "RIVER OF STEEL came instead");
    assert_eq!(why(&sword_after("D L"), "crescent"), "L was 5 ms late");
}

#[test]
fn a_combo_that_is_not_known_says_what_it_needs() {
    assert_eq!(why(&Yard::new(), "sky_breaker"), "learned at level 7");
    assert_eq!(why(&Yard::new(), "timber"), "belongs to Axe");
    let mut book = book_at("sword", 9);
    book.set_specialty(None).unwrap();
    assert_eq!(why(&Yard::with(&book), "thousand_cuts"), "needs Sword as the specialty");
}

#[test]
fn slowness_cost_and_interruption_are_named() {
    let mut slow = sword_after("L");
    slow.run(ms(1200));
    slow.tap(Key::Heavy);
    assert_eq!(why(&slow, "cross_cut"), "H came 200 ms after the string ran out");

    let mut tired = sword_after("L");
    tired.run(ms(250));
    let mut struck = tired.clone();
    tired.fill(Pool::Stamina, 0.0);
    tired.tap(Key::Heavy);
    assert_eq!(why(&tired, "cross_cut"), "not enough stamina for H");

    struck.tap(Key::Heavy);
    struck.hit(struck.player, 50.0, None);
    assert_eq!(why(&struck, "cross_cut"), "H was interrupted");
}

#[test]
fn a_combo_under_way_names_its_next_key_and_one_that_came_is_no_miss() {
    assert_eq!(why(&sword_after("L L*"), "river_of_steel"), "H is next, on the beat");
    let made = sword_after("L L* H*");
    assert_eq!((why(&made, "river_of_steel"), nearest_miss(&made)), ("made".into(), None));
}
