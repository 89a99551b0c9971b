use super::*;

fn weapon(field: &Field) -> &str {
    &field.hero().weapon().unwrap().id
}

#[test]
fn gear_changes_the_fighter_and_taking_it_off_undoes_that() {
    let mut field = Field::new(carrying(&[("pike", 1), ("coat", 1)]));
    assert_eq!((weapon(&field), field.hero().stat("damage_taken").unwrap().value), ("spear", 0.5));
    ["pike", "coat"].into_iter().for_each(|id| field.adventure.unequip(id).unwrap());
    field.follow();
    assert_eq!((weapon(&field), field.hero().stat("damage_taken").unwrap().value), ("sword", 1.0));
    field.adventure.add_item("seal", 1).unwrap();
    field.follow();
    assert_eq!(field.hero().stat("damage_taken").unwrap().value, 0.5);
}

#[test]
fn a_potion_heals_and_is_not_wasted_on_the_whole_or_the_dead() {
    let mut field = Field::new(carrying(&[("salve", 2)]));
    let full = field.hero().most(Pool::Health);
    assert_eq!(field.use_item("salve"), Err(Denial::FullHealth));
    field.hit(field.yard.player, 50.0, None);
    field.use_item("salve").unwrap();
    assert_same(field.hero().amount(Pool::Health), full - 10.0);
    field.yard.battle.set_pool(field.yard.player, Pool::Health, 0.0).unwrap();
    assert_eq!(field.use_item("salve"), Err(Denial::Dead));
    assert_denied(&mut field.adventure, Denial::NoFighter, |it| it.use_item("salve", None));
    assert_eq!(field.adventure.count("salve"), 1);
}

#[test]
fn each_shot_that_flies_costs_one_and_an_interrupted_one_costs_none() {
    let mut field = Field::new(carrying(&[("sling", 1), ("pebble", 2)]));
    field.use_item("sling").unwrap();
    field.pass(100);
    let poise = field.hero().most(Pool::Poise);
    field.hit(field.yard.player, poise, None);
    field.pass(2000);
    assert_eq!(field.adventure.count("pebble"), 2);

    let mut shots = 0;
    for _ in 0..300 {
        _ = field.use_item("sling");
        let before = field.yard.battle.projectiles().map(|it| it.id).max();
        field.pass(10);
        shots += u32::from(field.yard.battle.projectiles().map(|it| it.id).max() > before);
    }
    assert_eq!((shots, field.adventure.count("pebble")), (2, 0));
    assert_eq!(field.use_item("sling"), Err(Denial::NoAmmo));
}

#[test]
fn a_temporary_weapon_wears_out_by_blows_that_land_and_gives_the_old_one_back() {
    let mut field = Field::new(carrying(&[("keen_hatchet", 1), ("club", 2)]));
    field.use_item("club").unwrap();
    assert_eq!((weapon(&field), field.hero().stat("damage_dealt").unwrap().value), ("mace", 1.0));
    assert_eq!(field.use_item("club"), Err(Denial::Wielding));
    let swing = |field: &mut Field| {
        field.tap(Key::Light);
        field.pass(1500);
        field.adventure.temporary_weapon().map(|(_, left)| left)
    };
    assert_eq!(swing(&mut field), Some(2));
    let mut field = Field::new(reloaded(&field.adventure));
    field.yard.dummy(1.5, 0.0);
    assert_eq!((swing(&mut field), weapon(&field)), (Some(1), "mace"));
    assert_eq!((swing(&mut field), weapon(&field)), (None, "axe"));
    assert_eq!(
        (field.hero().stat("damage_dealt").unwrap().value, field.adventure.count("club")),
        (2.0, 1)
    );
    assert!(field.adventure.take_events().contains(&AdventureEvent::WoreOut("club".into())));
}

#[test]
fn a_load_gives_back_health_and_only_what_was_left_of_a_buff() {
    let mut field = Field::new(carrying(&[("brew", 1)]));
    field.use_item("brew").unwrap();
    field.pass(7000);
    field.adventure.set_resume(Resume::new("fen", &[3.0, 4.0], Some(55.0)));
    let mut field = Field::new(reloaded(&field.adventure));
    assert_eq!(field.hero().amount(Pool::Health), 55.0);
    field.pass(2900);
    assert_eq!(field.hero().stat("damage_dealt").unwrap().value, 3.0);
    field.pass(200);
    assert_eq!(
        (field.hero().stat("damage_dealt").unwrap().value, field.adventure.buffs().count()),
        (1.0, 0)
    );
}

#[test]
fn loading_an_earlier_save_ends_a_buff_that_it_lacks() {
    let mut field = Field::new(carrying(&[("brew", 1)]));
    let earlier = save_of(&field.adventure);
    field.use_item("brew").unwrap();
    let later = save_of(&field.adventure);
    for (save, factor, brews) in [(&later, 3.0, 0), (&earlier, 1.0, 1)] {
        load_into(&mut field.adventure, save);
        field.pass(100);
        assert_eq!(field.hero().stat("damage_dealt").unwrap().value, factor);
        assert_eq!(field.adventure.count("brew"), brews);
        assert_eq!(field.adventure.buffs().count() as u32, 1 - brews);
    }
}

#[test]
fn a_technique_needs_its_skill() {
    let mut field = Field::new(carrying(&[]));
    let Field { yard, adventure } = &mut field;
    assert_eq!(adventure.use_technique("kick", &mut yard.battle, yard.player), Err(Denial::Locked));
    adventure.give(&reward("(experience: 30)"), None).unwrap();
    ["sewing", "brawling"].into_iter().for_each(|skill| adventure.learn(skill).unwrap());
    adventure.use_technique("kick", &mut yard.battle, yard.player).unwrap();
    assert_eq!(field.hero().timeline().unwrap().move_id, "kick");
}

#[test]
fn a_kill_is_the_heros_a_hazards_or_with_a_party_an_allys() {
    let mut field = Field::new(carrying(&[]));
    let ally = field.yard.battle.add_fighter(Setup::default()).unwrap();
    let boar = field.yard.puppet("wild_boar", 9.0, 9.0);
    let hero = field.yard.player;
    for (killer, party, pelts) in [
        (Some(hero), false, 1),
        (None, false, 2),
        (Some(boar), false, 3),
        (Some(ally), false, 3),
        (Some(ally), true, 4),
    ] {
        let rabbit = field.yard.puppet("rabbit", 5.0, 0.0);
        field.yard.battle.take_hit(rabbit, 1e6, killer).unwrap();
        let events: Vec<_> = field.yard.battle.take_events().collect();
        field.adventure.record_all(Activities::gather(&field.yard.battle, hero, party, &events));
        assert_eq!(field.adventure.count("pelt"), pelts, "{killer:?}");
    }
    // A script that clears the field is not a kill.
    field.yard.battle.set_pool(boar, Pool::Health, 0.0).unwrap();
    field.follow();
    assert_eq!(field.adventure.experience(), 4 * data().enemy("rabbit").unwrap().experience);
}

#[test]
fn drops_follow_their_odds_and_a_load_does_not_roll_them_again() {
    let mut it = carrying(&[]);
    let mut counts = [0; 5];
    for _ in 0..900 {
        let before = it.count("gold");
        it.report_kill("rabbit").unwrap();
        counts[(it.count("gold") - before) as usize] += 1;
    }
    for (count, expected) in counts.into_iter().zip([450.0, 0.0, 150.0, 150.0, 150.0]) {
        assert_near(count, expected, expected * 0.25);
    }
    let mut again = reloaded(&it);
    for adventure in [&mut it, &mut again] {
        (0..20).for_each(|_| adventure.report_kill("rabbit").unwrap());
    }
    assert_eq!(save_of(&it), save_of(&again));
}

/// The fighter draws a weapon by itself. Gives what it then holds, and its damage.
fn draw(field: &mut Field, drawn: &str) -> (String, f64) {
    field.yard.battle.set_weapon(field.yard.player, drawn).unwrap();
    field.follow();
    (weapon(field).into(), field.hero().stat("damage_dealt").unwrap().value)
}

#[test]
fn the_equipment_follows_a_weapon_that_the_fighter_draws() {
    let mut field = Field::new(carrying(&[("keen_hatchet", 1), ("hatchet", 1), ("pike", 1)]));
    for (drawn, damage, equipped) in [
        ("spear", 1.0, &["pike"][..]),
        ("axe", 2.0, &["keen_hatchet"]),
        ("bow", 1.0, &[]),
        ("axe", 2.0, &["keen_hatchet"]),
    ] {
        assert_eq!(draw(&mut field, drawn), (drawn.into(), damage));
        assert_eq!(in_slot(&field.adventure, "weapon"), equipped);
        assert_eq!(
            field.adventure.take_events(),
            [AdventureEvent::EquipmentChanged("weapon".into())]
        );
    }
    field.adventure.unequip("keen_hatchet").unwrap();
    field.follow();
    assert_eq!(weapon(&field), "bow");
}

#[test]
fn a_new_style_takes_the_item_off_and_equipping_it_draws_it_again() {
    let mut field = Field::new(carrying(&[("keen_hatchet", 1)]));
    field.yard.battle.set_book(field.yard.player, &Book::new(data()), true).unwrap();
    field.follow();
    assert_eq!((weapon(&field), field.hero().stat("damage_dealt").unwrap().value), ("sword", 1.0));
    field.adventure.equip("keen_hatchet").unwrap();
    field.follow();
    assert_eq!((weapon(&field), field.hero().stat("damage_dealt").unwrap().value), ("axe", 2.0));
}

#[test]
fn a_temporary_weapon_that_is_not_in_hand_gives_nothing_and_does_not_wear() {
    let mut field = Field::new(carrying(&[("ember_axe", 1)]));
    field.use_item("ember_axe").unwrap();
    field.yard.dummy(1.5, 0.0);
    for (drawn, passives, left) in [("sword", 0, 20), ("axe", 1, 19)] {
        draw(&mut field, drawn);
        field.tap(Key::Light);
        field.pass(1500);
        let wielded = field.adventure.temporary_weapon().unwrap();
        assert_eq!((field.hero().passives().count(), wielded.1), (passives, left));
    }
}
