//! Data that is refused, and data that replaces the built-in tactics.

use super::*;

const SOUND: &str = r#"(
elements: [
(id: "sun", name: "Sun", beats: "moon", color: (9, 9, 9), reason: "Day comes."),
(id: "moon", name: "Moon", beats: "tide", color: (9, 9, 9), reason: "It pulls."),
(id: "tide", name: "Tide", beats: "sun", color: (9, 9, 9), reason: "It sets at sea.")],
defences: [(id: "duck", name: "Duck", kind: Dodge, mana: 1, shown_by: "gather",
outcomes: [(name: "Under", chance: 0.25, takes: (0, 0.1)), (name: "Late", chance: 0.75, takes: (1, 1))])],
attack_flags: [(id: "low", name: "Low", dodge: 0.5)],
moves: [(id: "ray", element: "sun", flags: ["low"], damage: 10, mana_damage: 2)],
effects: [(id: "wet", lasts: 3, parts: [Imbue("tide")])],
actions: [(id: "shine", name: "Shine", kind: Offensive, aim: Foe, cost: 5, morale: 6, cooldown: 7, makes: "ray")],
builds: [(id: "priest", actions: ["shine"], defences: ["duck"])],
enemies: [(id: "owl", elemental_armor: (element: "moon", amount: 50))],
tuning: (defences: ["dodge"], armor_soak: 0.9),
)"#;

#[test]
fn each_fault_is_refused_with_its_place() {
    let faults = [
        ("0.75", "0.7", "7:1", "add up to 0.950, and must add up to 1"),
        ("0.25", "-0.25", "7:", "chance must be from 0 to 1"),
        ("0.25", "NaN", "7:", "not NaN"),
        ("(0, 0.1)", "(0.3, 0.1)", "7:", "the least and the most"),
        ("(1, 1)", "(1, 2)", "7:", "shares from 0 to 1"),
        ("(1, 1)", "(0, 0)", "7:1", "from taking least to taking most"),
        ("mana: 1", "mana: -1", "6:52", "mana must be from 0"),
        ("\"gather\"", "\"heavy\"", "6:", "must be harmless"),
        ("dodge: 0.5", "dodge: -1", "8:41", "dodge must be from 0"),
        ("element: \"sun\"", "element: \"fire\"", "9:30", "unknown element \"fire\""),
        ("[\"low\"]", "[\"lwo\"]", "9:45", "unknown attack flag \"lwo\""),
        ("Imbue(\"tide\")", "Imbue(\"tid\")", "10:47", "did you mean \"tide\"?"),
        ("cost: 5", "cost: -5", "11:67", "cost must be from 0"),
        ("morale: 6", "morale: -6", "11:76", "morale must be from 0"),
        ("cooldown: 7", "cooldown: -7", "11:", "a time must be from 0"),
        ("[\"shine\"]", "[\"shin\"]", "12:35", "did you mean \"shine\"?"),
        ("element: \"moon\"", "element: \"mon\"", "13:50", "did you mean \"moon\"?"),
        ("amount: 50", "amount: -50", "13:58", "amount must be from 0"),
        ("[\"dodge\"]", "[\"doge\"]", "14:10", "did you mean \"dodge\"?"),
        ("armor_soak: 0.9", "armor_soak: 9", "14:31", "from 0 to 1"),
        ("beats: \"sun\"", "beats: \"moon\"", "5:28", "\"sun\" already beats \"moon\""),
        ("\"It pulls.\"", "\"\"", "4:", "one-line reason"),
    ];
    for (good, bad, place, cause) in faults {
        assert!(SOUND.contains(good));
        let text = SOUND.replacen(good, bad, 1);
        let error = Rules::load("own.ron", text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("own.ron:{place}")) && error.contains(cause), "{error}");
    }
}

#[test]
fn with_other_elements_the_built_in_builds_and_wraiths_still_fight() {
    let rules = rules(SOUND);
    let mut yard = Yard::with(&Book::new(Arc::clone(&rules)));
    yard.battle.set_build(yard.player, Some("mystic")).unwrap();
    yard.locks(|_| {});
    let wraith = yard.enemy_with(&rules, BrainSetup::new("frost_wraith"), 6.0, 0.0);
    assert_eq!(yard.view(wraith).elemental_armor(), None);
    yard.set_bars(100.0, 0.0);
    yard.order("fireball", Some(wraith));
    yard.run_until(|yard| yard.lost(wraith) > 0.0);

    let owl = yard.enemy_with(&rules, BrainSetup::new("owl"), 0.0, 1.0);
    yard.set_bars(100.0, 100.0);
    yard.order("shine", Some(owl));
    yard.run_until(|yard| yard.lost(owl) > 0.0);
    assert_eq!(yard.view(owl).elemental_armor().unwrap().amount, 30.0);
}

#[test]
fn the_manuals_example_loads() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/tactics.md");
    let page = std::fs::read_to_string(page).unwrap();
    let example = page.split("```ron").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(rules(example).builds().len(), Rules::built_in().builds().len() + 1);
}
