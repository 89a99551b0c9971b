use super::*;

#[test]
fn what_does_not_fit_waits_and_moves_in_when_there_is_room() {
    let mut it = carrying(&[]);
    resize(&mut it, 2, 3);
    it.give(&reward(r#"(items: {"ore": 13, "gold": 500, "seal": 1})"#), None).unwrap();
    assert_eq!((it.count("ore"), it.count_waiting("ore"), it.used_slots()), (10, 3, 2));
    assert_eq!((it.count("gold"), it.count("seal")), (500, 1));
    assert!(it.take_events().contains(&AdventureEvent::Waiting("ore".into(), 3)));

    let mut it = reloaded(&it);
    it.discard("ore", 2).unwrap();
    assert_eq!(
        it.take_events(),
        [AdventureEvent::Lost("ore".into(), 2), AdventureEvent::Gained("ore".into(), 2)]
    );
    resize(&mut it, 3, 3);
    assert_eq!((it.count("ore"), it.count_waiting("ore")), (11, 0));
}

#[test]
fn an_items_own_limit_holds_in_an_empty_bag() {
    let it = carrying(&[("pebble", 14)]);
    assert_eq!((it.count("pebble"), it.count_waiting("pebble")), (10, 4));
}

#[test]
fn a_bag_that_shrinks_keeps_what_it_holds() {
    let mut it = carrying(&[("ore", 12)]);
    resize(&mut it, 1, 3);
    it.add_item("ore", 9).unwrap();
    assert_eq!((it.count("ore"), it.count_waiting("ore")), (15, 6));
}

#[test]
fn taking_is_whole_or_not_at_all() {
    let mut it = carrying(&[("ore", 2), ("seal", 1)]);
    assert_denied(&mut it, Denial::NotCarried, |it| it.remove_item("ore", 3));
    assert_denied(&mut it, Denial::Precious, |it| it.discard("seal", 1));
    let (cost, prize) = (reward(r#"(items: {"ore": 3, "seal": 1})"#), reward("(experience: 5)"));
    assert_denied(&mut it, Denial::Materials, |it| it.give_for(&cost.items, &prize, Some("chest")));
    it.add_item("ore", 4).unwrap();
    it.give_for(&cost.items, &prize, Some("chest")).unwrap();
    assert_eq!((it.count("ore"), it.count("seal"), it.experience()), (3, 0, 5));
    assert_denied(&mut it, Denial::Done, |it| it.give_for(&cost.items, &prize, Some("chest")));
}

#[test]
fn a_named_reward_is_given_once_even_across_a_save() {
    let (mut it, prize) = (carrying(&[]), reward(r#"(items: {"gold": 7})"#));
    assert_eq!(it.give(&prize, Some("chest")), Ok(true));
    let mut it = reloaded(&it);
    assert_eq!(it.give(&prize, Some("chest")), Ok(false));
    assert_eq!(it.give(&prize, Some("other")), Ok(true));
    assert_eq!(it.count("gold"), 14);
}

#[test]
fn a_reward_that_names_nothing_gives_nothing_and_is_not_used_up() {
    let mut it = carrying(&[]);
    let error = it.give(&reward(r#"(items: {"gold": 1, "oer": 1})"#), Some("chest")).unwrap_err();
    assert!(error.to_string().starts_with("unknown item \"oer\""), "{error}");
    assert_eq!((it.count("gold"), it.was_given("chest")), (0, false));
}

#[test]
fn new_gear_fills_free_slots_only_and_looks_are_left_to_the_player() {
    let mut it = carrying(&[("hatchet", 1), ("pike", 1), ("crown", 1)]);
    assert_eq!(in_slot(&it, "weapon"), ["hatchet"]);
    assert!(!it.is_equipped("crown"));
    for expected in ["pike", "hatchet"] {
        it.cycle("weapon").unwrap();
        assert_eq!(in_slot(&it, "weapon"), [expected]);
    }
    it.remove_item("hatchet", 1).unwrap();
    assert!(in_slot(&it, "weapon").is_empty());
    assert_denied(&mut it, Denial::NotCarried, |it| it.equip("hatchet"));
    assert_denied(&mut it, Denial::NotCarried, |it| it.cycle("armor"));
    assert_denied(&mut it, Denial::NotEquipment, |it| it.equip("ore"));
    assert_denied(&mut it, Denial::NotEquipped, |it| it.unequip("pike"));
}

#[test]
fn only_so_many_artifacts_are_worn() {
    let mut it = carrying(&[("red_bead", 1), ("blue_bead", 1), ("leech_fang", 1)]);
    resize(&mut it, 24, 2);
    assert_eq!(in_slot(&it, "artifact"), ["blue_bead", "leech_fang"]);
    assert_denied(&mut it, Denial::SlotsFull, |it| it.equip("red_bead"));
    it.unequip("leech_fang").unwrap();
    it.equip("red_bead").unwrap();
    assert_eq!(it.passives(), ["fleet"]);
}
