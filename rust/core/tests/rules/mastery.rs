use riposte_core::*;

use crate::yard::*;

fn with_mastery(points: u32) -> Book {
    let save = format!(
        r#"(format: 1, style: "sword", experience: {{}}, mastery: {{"rising_strike": {points}}})"#
    );
    let mut book = Book::default();
    book.load_save("save", save.as_bytes()).unwrap();
    book
}

#[test]
fn rank_r_needs_twenty_times_r_minus_one_times_r() {
    for (rank, power) in [(2, 1.1), (3, 1.2), (4, 1.3), (5, 1.4)] {
        let needed = 20 * (u32::from(rank) - 1) * u32::from(rank);
        assert_eq!(with_mastery(needed - 1).rank("rising_strike"), Ok(rank - 1));
        assert_eq!(with_mastery(needed).rank("rising_strike"), Ok(rank));
        assert_eq!(with_mastery(needed).power("rising_strike"), Ok(power));
    }
    assert_eq!(with_mastery(0).power("rising_strike"), Ok(1.0));
    assert_eq!(with_mastery(u32::MAX).rank("rising_strike"), Ok(5));
}

#[test]
fn making_earns_two_and_landing_three_more() {
    let mut book = with_mastery(35);
    assert_eq!(book.record_made("rising_strike"), Ok(vec![]));
    assert_eq!(book.mastery("rising_strike"), Ok(37));
    assert_eq!(
        book.record_landed("rising_strike"),
        Ok(vec![Milestone::RankedUp("rising_strike".into(), 2)])
    );
    assert_eq!(book.mastery("rising_strike"), Ok(40));
}

#[test]
fn perks_come_on_landing_from_ranks_three_and_five() {
    let cost = Rules::built_in().find_move("rising_edge").unwrap().stamina;
    for (points, lands, stamina, special) in [
        (40, true, 100.0 - cost, 0.0),
        (120, true, 100.0, 0.0),
        (240, true, 100.0, 0.0),
        (400, true, 100.0, 1.0),
        (400, false, 100.0 - cost, 0.0),
    ] {
        let mut yard = Yard::with(&with_mastery(points));
        yard.play(keys("L L H"));
        yard.dummy(if lands { 2.5 } else { 20.0 }, 0.0);
        yard.run(ms(350));
        assert_eq!(
            (yard.me().amount(Pool::Stamina), yard.me().amount(Pool::SpecialPoints)),
            (stamina, special)
        );
    }
}

#[test]
fn levels_and_the_specialty_decide_what_is_known() {
    let mut book = Book::default();
    assert_eq!((book.style().as_str(), book.usable_combos().count()), ("sword", 1));
    for level in 1..=10 {
        book.set_level("sword", level).unwrap();
        assert_eq!(book.usable_combos().count() as i64, level.min(8));
    }
    let learned = ["heavens_edge", "thousand_cuts"].map(|id| Milestone::Learned(id.into()));
    assert_eq!(book.set_specialty(Some("sword")).unwrap(), learned);
    book.set_level("sword", 8).unwrap();
    assert_eq!(book.usable_combos().count(), 8);
    assert_eq!(book.level("axe"), Ok(1));
    assert!(book.set_level("sword", 0).is_err() && book.set_level("sword", 11).is_err());
}

#[test]
fn hits_and_kills_teach_the_style_that_made_them() {
    let mut yard = Yard::with(&book_at("archery", 1));
    let rabbit = yard.puppet("rabbit", 12.0, 0.0);
    yard.battle.set_pool(rabbit, Pool::Health, 1.0).unwrap();
    yard.tap(Key::Light);
    yard.run(ms(300));
    yard.battle.set_weapon(yard.player, "sword").unwrap();
    yard.run(ms(1000));
    let mut book = yard.me().book().unwrap().clone();
    assert_eq!((book.experience("archery"), book.experience("sword")), (Ok(4 + 8), Ok(0)));
    assert_eq!(book.add_experience("sword", 59), Ok(vec![]));
    let milestones =
        vec![Milestone::LeveledUp("sword".into(), 2), Milestone::Learned("cross_cut".into())];
    assert_eq!(book.add_experience("sword", 1), Ok(milestones));
}

#[test]
fn a_reset_goes_back_to_the_starting_style_and_specialty() {
    let mut book = book_at("axe", 5);
    book.keep_style_as_start();
    book.keep_specialty_as_start();
    book.load_save("save.ron", book_at("sword", 3).save_text().as_bytes()).unwrap();
    book.reset_progress();
    assert_eq!((book.style().as_str(), book.specialty()), ("axe", Some(&"axe".into())));
    assert_eq!([book.level("axe"), book.level("sword")], [Ok(1), Ok(1)]);
}
