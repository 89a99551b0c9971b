use super::*;

#[test]
fn an_upgrade_needs_its_station_tool_and_materials_and_takes_the_old_ones_place() {
    let mut it = carrying(&[("hatchet", 2), ("pike", 1), ("ore", 1)]);
    assert_denied(&mut it, Denial::Station, |it| it.craft("keen_hatchet"));
    it.set_station(Some("forge"));
    assert_denied(&mut it, Denial::Tools, |it| it.craft("keen_hatchet"));
    it.add_item("tongs", 1).unwrap();
    assert_denied(&mut it, Denial::Materials, |it| it.craft("keen_hatchet"));
    it.add_item("ore", 1).unwrap();
    it.craft("keen_hatchet").unwrap();
    assert_eq!(["hatchet", "ore", "tongs", "keen_hatchet"].map(|id| it.count(id)), [1, 0, 1, 1]);
    assert_eq!(in_slot(&it, "weapon"), ["keen_hatchet"]);
}

#[test]
fn upgrading_a_spare_leaves_the_weapon_in_hand() {
    let mut it = carrying(&[("pike", 1), ("hatchet", 1), ("ore", 2), ("tongs", 1)]);
    it.set_station(Some("forge"));
    it.craft("keen_hatchet").unwrap();
    assert_eq!(in_slot(&it, "weapon"), ["pike"]);
}

#[test]
fn a_craft_needs_room_which_its_ingredients_may_make() {
    let mut it = carrying(&[("ore", 2)]);
    resize(&mut it, 1, 3);
    assert_denied(&mut it, Denial::BagFull, |it| it.craft("pebble"));
    it.discard("ore", 1).unwrap();
    it.craft("pebble").unwrap();
    assert_eq!((it.count("ore"), it.count("pebble")), (0, 4));
}

#[test]
fn a_shop_sells_out_for_good() {
    let mut it = carrying(&[("gold", 9)]);
    it.craft("salve").unwrap();
    assert_denied(&mut it, Denial::Materials, |it| it.craft("salve"));
    it.add_item("gold", 50).unwrap();
    it.craft("salve").unwrap();
    assert_denied(&mut reloaded(&it), Denial::SoldOut, |it| it.craft("salve"));
    assert_eq!((it.count("gold"), it.count("salve")), (49, 4));
}

#[test]
fn skills_cost_experience_follow_their_prerequisites_and_teach_recipes() {
    let mut it = carrying(&[("pelt", 2)]);
    assert_denied(&mut it, Denial::Experience, |it| it.learn("sewing"));
    it.give(&reward("(experience: 35)"), None).unwrap();
    assert_denied(&mut it, Denial::Needs, |it| it.learn("brawling"));
    assert_denied(&mut it, Denial::Locked, |it| it.craft("coat"));
    it.learn("sewing").unwrap();
    let expected = [
        AdventureEvent::SkillLearned("sewing".into()),
        AdventureEvent::RecipeLearned("coat".into()),
    ];
    assert_eq!(it.take_events(), expected);
    assert_denied(&mut it, Denial::Learned, |it| it.learn("sewing"));
    it.craft("coat").unwrap();
    it.learn("brawling").unwrap();
    assert_eq!((it.experience(), it.passives()), (5, vec!["keen".into(), "tough".into()]));
    assert!(skill_depths(&data()).ends_with(&[0, 1]));
}

#[test]
fn a_skill_raises_a_style_and_never_lowers_it() {
    let mut it = carrying(&[]);
    it.give(&reward("(experience: 30)"), None).unwrap();
    ["sewing", "brawling"].into_iter().for_each(|skill| it.learn(skill).unwrap());
    let (mut novice, mut master) = (Book::default(), book_at("axe", 7));
    assert!(it.raises_levels_of(&novice) && !it.raises_levels_of(&master));
    assert!(it.raise_levels(&mut novice).contains(&Milestone::Learned("timber".into())));
    assert!(it.raise_levels(&mut master).is_empty());
    assert_eq!((novice.level("axe"), master.level("axe")), (Ok(3), Ok(7)));
}
