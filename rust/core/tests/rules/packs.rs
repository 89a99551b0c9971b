//! What lies beneath a data file: packs, and how each format merges with them.

use riposte_core::*;

use crate::yard::*;

#[test]
fn with_no_packs_a_fighter_still_fights() {
    let mut yard = Yard::of("packs: []");
    let data = yard.me().rules();
    let counts = [data.combos().len(), data.enemies().len(), data.elements().len()];
    assert_eq!((counts, data.styles().len(), data.weapons().len()), ([0; 3], 1, 1));
    let foe = yard.dummy(1.2, 0.0);
    for key in [Key::Light, Key::Heavy, Key::Guard, Key::Jump, Key::Dodge] {
        assert!(yard.tap(key), "{key:?}");
        yard.run(ms(2000));
    }
    assert_eq!(yard.hits(foe).len(), 2);
}

#[test]
fn a_files_own_style_is_its_only_one() {
    let yard = Yard::of(
        r#"packs: [], moves: [(id: "zap")], weapons: [(id: "laser", chain: ["zap"], heavy: "zap")],
           styles: [(id: "robot", name: "Robot", weapons: ["laser"])]"#,
    );
    assert_eq!(Vec::from_iter(yard.me().rules().styles().iter().map(|it| &*it.id)), ["robot"]);
    assert_eq!(yard.me().weapon().unwrap().id, "laser");
}

#[test]
fn format_2_changes_only_the_fields_that_it_names_and_format_1_keeps_its_meaning() {
    let sections = r#"enemies: [(id: "bandit", health: 50)],
        combos: [(id: "mine", name: "MINE", style: "sword", keys: "J J J H", finisher: "heavy")]"#;
    let mut expected = Rules::built_in().enemy("bandit").unwrap().clone();
    expected.health = 50.0;
    let new = rules(&format!("(format: 2, {sections})"));
    assert_eq!((new.enemy("bandit").unwrap(), new.combos().len()), (&expected, 61));
    for header in ["", "format: 1,"] {
        let old = rules(&format!("({header} {sections})"));
        assert_eq!((old.enemy("bandit").unwrap().patterns.len(), old.combos().len()), (0, 1));
    }
    assert_eq!(
        rules(&format!(r#"(format: 2, replaces: ["combos"], {sections})"#)).combos().len(),
        1
    );
}

#[test]
fn a_boss_needs_no_forms() {
    let mut yard = Yard::of(
        r#"packs: [], moves: [(id: "stomp", damage: 5, telegraph: 0.8)],
           enemies: [(id: "giant", rarity: Boss, health: 900, patterns: [(id: "a", moves: ["stomp"], rest: (1, 2))])]"#,
    );
    let rules = yard.me().book().unwrap().rules().clone();
    yard.enemy_with(&rules, BrainSetup::new("giant"), 3.0, 0.0);
    yard.run_until(|it| it.lost(it.player) > 0.0);
}

#[test]
fn bad_data_gets_its_line_and_cause() {
    for (sections, cause) in [
        (r#"packs: ["combo"]"#, r#""combos""#),
        (
            r#"packs: [], enemies: [(id: "a", patterns: [(id: "a", moves: ["light_one"], rest: (1, 2))])]"#,
            "light_one",
        ),
        (r#"replaces: ["moves"]"#, "section to replace"),
        (r#"keep_built_in_combos: true"#, "format"),
        (
            r#"stats: [(id: "a", scales: {"b": 1}), (id: "b", scales: {"a": 1})]"#,
            "a needs b needs a",
        ),
        (r#"stats: [(id: "a", max: 9), (id: "max_a", scales: {"a": 1})]"#, "circle"),
        (r#"stats: [(id: "a", base: 10, max: 5)]"#, "base"),
        (r#"moves: [(id: "a", costs: {"manna": 1})]"#, r#""mana""#),
        (r#"moves: [(id: "a", scales: {"speed": 1, "speed": 2})]"#, "twice"),
        (r#"enemies: [(id: "bandit", damage_taken: {"holy": 2})]"#, "holy"),
        (r#"enemies: [(id: "bandit", immunities: ["bled"])]"#, r#""bleed""#),
        (r#"effects: [(id: "a", parts: [Stun])]"#, "lasts"),
        (r#"effects: [(id: "a", parts: [Restore(pool: "health", amount: -1)])]"#, "use Damage"),
        (r#"stats: [(id: "crit_chance", base: 20)]"#, "from 0 to 1"),
        (r#"stats: [(id: "a", color: (1.0, 0.5, 0.2))]"#, "whole number"),
    ] {
        let error =
            Rules::load("a.ron", format!("(format: 2,\n{sections})").as_bytes()).unwrap_err();
        assert!(error.line == 2 && error.to_string().contains(cause), "{sections}: {error}");
    }
}

#[test]
fn a_fault_after_an_entry_that_inherits_keeps_its_column() {
    let text = r#"(format: 2, enemies: [(id: "bandit", health: 5), (id: "b", health: "x")])"#;
    let [new, old] = [text, &text.replace('2', "1")]
        .map(|it| Rules::load("a.ron", it.as_bytes()).unwrap_err().column);
    assert_eq!(new, old);
}
