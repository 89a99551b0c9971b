use super::*;

fn armored(yard: &mut Yard, element: &str, amount: f64) -> FighterId {
    let foe = yard.dummy(1.5, 0.0);
    yard.battle.set_elemental_armor(foe, Some(ElementalArmor::new(element, amount))).unwrap();
    foe
}

fn left(yard: &Yard, id: FighterId) -> f64 {
    yard.view(id).elemental_armor().unwrap().amount
}

#[test]
fn it_soaks_up_most_physical_damage_which_never_wears_it_and_lets_more_through_as_it_weakens() {
    let mut yard = leader("");
    let foe = armored(&mut yard, "frost", 400.0);
    for (amount, through) in [(400.0, 15.0), (200.0, 57.5), (0.0, 100.0), (400.0, 15.0)] {
        yard.battle.set_armor_left(foe, amount).unwrap();
        assert_same(yard.hit(foe, 100.0, None).breakdown.total(), through);
        yard.land("poke", foe, "all");
        assert_eq!(left(&yard, foe), amount);
    }
}

#[test]
fn each_element_wears_it_by_its_place_in_the_cycle() {
    let cycle = ["fire", "frost", "stone", "storm"];
    for (place, made_of) in cycle.into_iter().enumerate() {
        for (ahead, factor) in [(0, 0.25), (1, 0.5), (2, 1.0), (3, 2.0)] {
            let (mut yard, element) = (leader(""), cycle[(place + ahead) % 4]);
            let foe = armored(&mut yard, made_of, 400.0);
            yard.land(element, foe, "all");
            let worn = heard!(yard, foe, EventKind::Armor(ArmorEvent::ArmorWorn(amount, factor)) => (amount, factor));
            assert_eq!(worn, [(100.0 * factor, factor)], "{element} on {made_of}");
            assert_same(yard.lost(foe), 50.0);
            let weak_to = &yard.view(foe).elemental_armor().unwrap().weak_to.unwrap().id;
            assert_eq!(weak_to == element, factor == 2.0);
        }
    }
}

#[test]
fn it_is_worn_only_by_what_gets_past_the_answer_breaks_once_and_is_whole_after_a_revival() {
    let mut yard = leader("");
    let foe = armored(&mut yard, "frost", 250.0);
    for (defence, amount) in [("none", 250.0), ("half", 150.0), ("all", 0.0), ("all", 0.0)] {
        yard.land("fire", foe, defence);
        assert_eq!(left(&yard, foe), amount);
    }
    assert_eq!(heard!(yard, foe, EventKind::Armor(ArmorEvent::ArmorBroken) => ()).len(), 1);
    yard.battle.revive(foe).unwrap();
    assert_eq!(left(&yard, foe), 250.0);
}

#[test]
fn a_fighters_own_armour_replaces_its_archetypes_until_it_is_taken_off() {
    let mut yard = Yard::new();
    let wraith = yard.puppet("frost_wraith", 5.0, 0.0);
    let element = |yard: &Yard| yard.view(wraith).elemental_armor().unwrap().element.id.clone();
    let mut wear = |armor| yard.battle.set_elemental_armor(wraith, Some(armor));
    assert!(wear(ElementalArmor::new("frots", 9.0)).unwrap_err().to_string().contains("\"frost\""));
    assert!(wear(ElementalArmor::new("fire", f64::NAN)).is_err());
    wear(ElementalArmor::new("fire", 9.0)).unwrap();
    assert_eq!(element(&yard), "fire");
    yard.battle.set_elemental_armor(wraith, None).unwrap();
    assert_eq!(element(&yard), "frost");
}

#[test]
fn in_the_action_game_a_sword_needs_fire_for_a_bandit_in_frost_armour() {
    let mut yard = Yard::new();
    let bandit = yard.puppet("bandit", 1.5, 0.0);
    yard.set(bandit, |it| (it.max_health, it.max_poise) = (Some(1e4), Some(1e4)));
    let slash = |yard: &mut Yard| {
        yard.tap(Key::Light);
        yard.run(ms(2000));
        yard.hits(bandit).last().unwrap().breakdown.armor
    };
    yard.battle.set_elemental_armor(bandit, Some(ElementalArmor::new("frost", 30.0))).unwrap();
    assert_same(slash(&mut yard), 0.15);
    yard.apply("fire_imbued", yard.player, 0.0);
    assert_same(slash(&mut yard), 0.5);
    yard.battle.remove_effect("fire_imbued", yard.player).unwrap();
    assert_same(slash(&mut yard), 1.0);
}
