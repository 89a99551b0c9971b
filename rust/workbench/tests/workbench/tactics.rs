//! The checker's findings about tactics.

use riposte_core::Rules;
use riposte_workbench::check;

/// Each finding's line, its severity and code, and a part of its message.
#[track_caller]
fn assert_finds(text: &str, expected: &[(usize, &str, &str)]) {
    let findings = check("own.ron", text.as_bytes());
    let agree = findings.iter().zip(expected).all(|(it, &(line, kind, part))| {
        it.line == line && it.to_string().contains(kind) && it.message.contains(part)
    });
    assert!(agree && findings.len() == expected.len(), "{findings:#?}");
}

const ELEMENTS: &str = r#"elements: [
    (id: "sun", name: "Sun", beats: "moon", color: (9, 9, 9), reason: "Day comes."),
    (id: "moon", name: "Moon", beats: "tide", color: (9, 9, 9), reason: "It pulls."),
    (id: "tide", name: "Tide", beats: "sun", color: (9, 9, 9), reason: "It sets at sea.")],"#;

#[test]
fn what_a_full_bar_cannot_pay_for() {
    let action = |fields: &str| {
        format!(
            "(moves: [(id: \"drain_all\", mana: 101)],
            actions: [(id: \"big\", name: \"Big\", kind: Offensive, aim: Foe,\n{fields})])"
        )
    };
    let dear = |fields, price| assert_finds(&action(fields), &[(3, "error[unaffordable]", price)]);
    assert_finds(&action("makes: \"heavy\", cost: 100, morale: 100"), &[]);
    dear("makes: \"heavy\", cost: 101", "costs 101 overdrive, and a full bar has 100");
    dear("makes: \"heavy\", morale: 150", "costs 150 morale");
    dear("makes: \"drain_all\"", "costs 101 mana");
    assert_finds(
        "(defences: [(id: \"wall\", name: \"Wall\", kind: Brace,\nmana: 200,
        outcomes: [(name: \"Held\", chance: 1, takes: (0, 0))])])",
        &[(2, "error[unaffordable]", "defence \"wall\" costs 200 mana")],
    );
    let short = (2, "error[unaffordable]", "a full bar has 5");
    let finishers = Rules::built_in().actions().iter().filter(|it| it.morale > 5.0).count();
    assert_finds("(tuning: (\nmorale: 5))", &vec![short; finishers.max(1)]);
}

#[test]
fn armour_that_no_player_has_the_element_for() {
    let with = |more: &str| {
        format!(
            "({ELEMENTS} {more}
            enemies: [(id: \"owl\", elemental_armor: (element: \"moon\", amount: 50))])"
        )
    };
    assert_finds(&with(""), &[(5, "warning[no-weakness]", "no player's attack is of sun")]);
    assert_finds(&with("moves: [(id: \"ray\", element: \"sun\", damage: 5)],"), &[]);
    assert_finds(&with("effects: [(id: \"dawn\", lasts: 5, parts: [Imbue(\"sun\")])],"), &[]);
}

#[test]
fn a_flag_that_nothing_carries_and_builds_that_cannot_work() {
    let flag = "attack_flags: [(id: \"sly\", name: \"Sly\", dodge: 0.5)]";
    assert_finds(&format!("({flag})"), &[(1, "warning[unused]", "\"sly\"")]);
    assert_finds(&format!("({flag}, moves: [(id: \"jab\", flags: [\"sly\"])])"), &[]);
    assert_finds(
        "(builds: [(id: \"oaf\",\nbasics: [\"gather\"],\ndefences: [\"brace\", \"ward\"])])",
        &[(2, "warning[disarmed]", "\"gather\""), (3, "warning[predictable]", "can only brace")],
    );
}

#[test]
fn a_broken_cycle_of_elements_is_one_finding() {
    let broken = ELEMENTS.replace("beats: \"sun\"", "beats: \"sn\"");
    let text = format!("({broken} moves: [(id: \"ray\", element: \"sun\")])");
    assert_finds(&text, &[(4, "error[cycle]", "\"sn\", which is not in the cycle")]);
}

#[test]
fn a_file_need_not_suit_the_built_in_tactics() {
    assert_finds(&format!("({ELEMENTS})"), &[]);
    assert_finds("(combos: [], tuning: (mana: 10))", &[]);
    assert_finds("(moves: [(id: \"stonebreaker\", mana: 500), (id: \"landslide\")])", &[]);
    assert_finds("(moves: [(id: \"ember_seeker\"), (id: \"show_dodge\", damage: 5)])", &[]);
}
