use riposte_workbench::{Finding, Severity, check, check_built_in};

use crate::{catalog, combo};

/// Each finding, as the start of its printed form after the file's name and a part of the rest.
#[track_caller]
pub fn assert_finds(text: &str, expected: &[(usize, &str, &str)]) {
    let findings = check("own.ron", text.as_bytes());
    let all = findings.iter().map(Finding::to_string).collect::<Vec<_>>().join("\n");
    assert_eq!(findings.len(), expected.len(), "{all}");
    for (finding, (line, kind, part)) in findings.iter().zip(expected) {
        let shown = finding.to_string();
        let placed = shown.starts_with(&format!("own.ron:{line}:"));
        assert!(placed && shown.contains(kind) && shown.contains(part), "{all}");
    }
}

#[test]
fn the_built_in_data_has_only_its_twelve_notes() {
    let findings = check_built_in();
    let held: Vec<_> = findings.iter().filter_map(|it| it.message.split('"').nth(1)).collect();
    let expected = "dash_cut riposte flurry cleaver hewing_arc bonebreaker bell_ringer \
                    crushing_blow spark_chain blink_blast scatter hunters_mark";
    assert_eq!(held.join(" "), expected, "{findings:#?}");
    assert!(findings.iter().all(|it| (it.severity, it.code) == (Severity::Note, "held-back")));
    assert!(findings[4].message.contains("\"blood_arc\" (L H* L*) from level 6"));
    let text = riposte_adventure::packs().find(|it| it.id == "combos").unwrap().source.text;
    assert_eq!(findings[4].file, "built-in combos.ron");
    assert!(text.lines().nth(findings[4].line - 1).unwrap().contains("hewing_arc"));
}

#[test]
fn the_built_in_notes_are_not_laid_at_another_files_door() {
    assert_finds("(effects: [(id: \"burn\")])", &[]);
}

#[test]
fn duplicates() {
    let twice = |second| catalog(&[combo("a", "L H", ""), second], "");
    assert_finds(&twice(combo("a", "D L", "")), &[(3, "error[duplicate]", "id twice")]);
    assert_finds(&twice(combo("b", "lh", "")), &[(3, "error[duplicate]", "same keys as \"a\"")]);
    assert_finds(&twice(combo("A", "G H", "")), &[(3, "warning[duplicate]", "same name")]);
}

#[test]
fn every_missing_reference() {
    let combos = [combo("a", "L H", "finisher: \"hevy\", effect: \"bled\"")];
    let expected = [
        (2, "error[missing]", "did you mean \"heavy\""),
        (2, "error[missing]", "did you mean \"bleed\""),
        (4, "error[missing]", "unknown weapon \"whip\""),
    ];
    let style = "styles: [(id: \"lash\", name: \"Lash\", weapons: [\"whip\"])]";
    assert_finds(&catalog(&combos, style), &expected);
}

#[test]
fn a_combo_that_is_pre_empted_from_some_level() {
    let with = |more| catalog(&[combo("a", "L H", ""), combo("b", "L H L", more)], "");
    assert_finds(&with("level: 7"), &[(2, "error[pre-empted]", "\"b\" (L H L) from level 7:")]);
    assert_finds(&with("tier: Master"), &[(2, "error[pre-empted]", "level 1 in the specialty")]);
}

#[test]
fn a_new_combo_that_pre_empts_a_built_in_one() {
    let text = catalog(&[combo("b", "L H G", "")], "keep_built_in_combos: true");
    assert_finds(&text, &[(2, "error[pre-empted]", "\"cross_cut\" (L H) is always")]);
}

#[test]
fn a_combo_held_back_on_the_beat() {
    let text = catalog(&[combo("a", "L H", ""), combo("b", "L H* L", "level: 4")], "");
    assert_finds(&text, &[(2, "note[held-back]", "\"b\" (L H* L) from level 4")]);
}

#[test]
fn a_combo_too_slow_to_press() {
    let with = |windup| {
        let slow = format!("moves: [(id: \"light_one\", windup: {windup}, damage: 9)]");
        catalog(&[combo("a", "L H*", "")], &slow)
    };
    assert_finds(&with(1.4), &[(2, "error[too-slow]", "key 2 (H*) within 1 s")]);
    // The beat opens 0.04 s after the windup.
    assert_finds(&with(0.97), &[(2, "error[too-slow]", "\"light_one\"")]);
    assert_finds(&with(0.93), &[]);
}

#[test]
fn a_slow_move_of_the_second_weapon_is_blamed_where_it_is_written() {
    let findings = check("own.ron", b"(moves: [\n(id: \"spear_heavy\", damage: 62,\n windup: 2)])");
    let blamed =
        |it: &Finding| (it.code, it.line) == ("too-slow", 3) && it.message.contains("\"spear\"");
    assert_eq!(findings.iter().filter(|it| blamed(it)).count(), 4, "{findings:#?}");
}

#[test]
fn a_combo_that_a_full_bar_cannot_pay_for() {
    let with = |keys, cost| {
        let dear = format!("moves: [(id: \"dear\", damage: 9, {cost})]");
        catalog(&[combo("a", keys, "finisher: \"dear\"")], &dear)
    };
    assert_finds(&with("L H", "mana: 101"), &[(2, "error[unaffordable]", "101 mana")]);
    assert_finds(&with("D H*", "stamina: 95"), &[(2, "error[unaffordable]", "110 stamina")]);
    // Without the star there is time to get some back.
    assert_finds(&with("D H", "stamina: 95"), &[]);
}

#[test]
fn a_harder_combo_that_pays_less() {
    let with = |more| {
        let easy = combo("easy", "G H", "power: 2, effect: \"mark\"");
        catalog(&[easy, combo("hard", "L L* H*", more)], "")
    };
    let advice = "\"easy\" (G H), which has the same effect: raise its power to 2.00";
    assert_finds(&with("power: 1.5, effect: \"mark\""), &[(3, "warning[pays-less]", advice)]);
    assert_finds(&with("power: 2, effect: \"mark\""), &[]);
    assert_finds(&with("power: 1.5, effect: \"bleed\""), &[]);
    assert_finds(&with("power: 1.8, effect: \"mark\", finisher: \"whirlwind\""), &[]);
}

#[test]
fn a_faulty_cycle() {
    let link =
        |id, beats| format!("(id: {id:?}, beats: {beats:?}, reason: \"So.\", color: (0, 0, 0)),\n");
    let links =
        [link("sword", "axe"), link("axe", "sword"), link("mace", "magic"), link("magic", "mace")];
    let text = format!("(lineages: [\n{}])", links.concat());
    assert_finds(&text, &[(2, "error[cycle]", "closes after 2 of its 4")]);
}

#[test]
fn a_telegraph_that_is_missing_or_too_short() {
    let with = |more| format!("(moves: [\n(id: \"bandit_lunge\", damage: 9, {more})])");
    assert_finds(&with(""), &[(2, "note[no-telegraph]", "nobody can react")]);
    assert_finds(&with("windup: 0"), &[(2, "error[telegraph]", "has no telegraph")]);
    assert_finds(&with("telegraph: 0.1"), &[(2, "warning[telegraph]", "0.1 s")]);
}

#[test]
fn one_run_reports_faults_of_every_stage_and_none_that_only_follow() {
    let combos = [
        combo("a", "L ?", ""),
        combo("b", "G L", "powr: 2"),
        combo("c", "G H", "level: 11, power: -1"),
        combo("d", "D L", "finisher: \"broken\""),
        combo("e", "L H", ""),
        combo("f", "L H H", ""),
    ];
    let rest = "moves: [(id: \"broken\", /* ) */ name: \"é ]\" damage: 1)],\ntuning: (health: 0, bufer: 1)";
    let expected = [
        (2, "error[syntax]", "'?'"),
        (3, "error[syntax]", "\"powr\""),
        (4, "error[invalid]", "level"),
        (4, "error[invalid]", "power"),
        (6, "error[pre-empted]", "\"f\""),
        (9, "error[syntax]", "comma"),
        (10, "error[invalid]", "health"),
        (10, "error[syntax]", "\"bufer\""),
    ];
    assert_finds(&catalog(&combos, rest), &expected);
}

#[test]
fn a_file_that_cannot_be_read_at_all() {
    assert_finds("", &[(1, "error[syntax]", "empty")]);
    assert_finds("(combos: [\n(id: \"a\"", &[(2, "error[syntax]", "")]);
    assert_finds("(format: 9, spells: [])", &[(1, "error[syntax]", "format 9")]);
    assert_eq!(check("own.ron", b"(\n// caf\xe9\n)")[0].code, "encoding");
}

#[test]
fn past_a_hundred_faults_it_says_that_there_are_more() {
    let findings = check("own.ron", format!("(effects: [{}])", "(x: 1),".repeat(150)).as_bytes());
    assert_eq!((findings.len(), findings[0].code), (101, "too-many"));
}

#[test]
fn a_damaged_file_has_an_error_whenever_loading_refuses_it() {
    let text = catalog(&[combo("é", "L H", "")], "tuning: (buffer: 0.2) // end\n");
    for (at, symbol) in text.char_indices() {
        let damaged = format!("{}{}", &text[..at], &text[at + symbol.len_utf8()..]);
        if let Err(error) = riposte_adventure::load("own.ron", damaged.as_bytes()) {
            let findings = check("own.ron", damaged.as_bytes());
            assert!(findings.iter().any(|it| it.message == error.cause), "{damaged}");
        }
    }
}

#[test]
fn a_built_in_enemy_replaced_by_one_with_no_attacks() {
    let text = "(enemies: [\n(id: \"bandit\", health: 500)])";
    assert_finds(text, &[(2, "warning[disarmed]", "never attacks")]);
}

#[test]
fn each_of_a_thousand_unknown_ids_is_named_at_its_own_line_and_column() {
    let faulty = |it| combo(&format!("é{it}"), "L H", &format!("finisher: \"heavy_{it}\""));
    let combos: Vec<_> = (0..1000).map(faulty).collect();
    let findings = check("own.ron", catalog(&combos, "").as_bytes());
    assert_eq!(findings.len(), combos.len());
    for (index, (finding, line)) in findings.iter().zip(&combos).enumerate() {
        let id = format!("\"heavy_{index}\"");
        let pointed_at: String = line.chars().skip(finding.column - 1).collect();
        assert_eq!((finding.line, finding.code), (index + 2, "missing"));
        assert!(pointed_at.starts_with(&id) && finding.message.contains(&id), "{finding}");
        assert_eq!(finding.message.contains("did you mean"), index < 200, "{finding}");
    }
}

#[test]
fn it_notes_a_script_that_it_cannot_run_and_a_move_with_no_telegraph() {
    let text = r#"(format: 2, packs: [],
        effects: [(id: "hex", parts: [Script("curse")])],
        moves: [(id: "claw", windup: 0.7, damage: 3, effect: "hex")],
        enemies: [(id: "ghoul", patterns: [(id: "rake", moves: ["claw"], rest: (1, 2))])])"#;
    assert_finds(text, &[(2, "note[scripted]", "`curse`"), (3, "note[no-telegraph]", "claw")]);
}

#[test]
fn every_pack_is_sound_with_only_what_it_needs() {
    let named = riposte_adventure::packs().filter(|it| it.is_optional());
    for pack in named.map(|it| format!("\"{}\"", it.id)).chain([String::new()]) {
        let findings = check("own.ron", format!("(format: 2, packs: [{pack}])").as_bytes());
        assert!(findings.iter().all(|it| it.severity == Severity::Note), "{pack}: {findings:#?}");
    }
}

#[test]
fn a_cost_that_cannot_be_paid() {
    let text = r#"(format: 2, packs: [], stats: [(id: "rage", max: 100)], moves: [
        (id: "smite", costs: {"rage": 500}),
        (id: "claw", telegraph: 0.7, damage: 3, costs: {"rage": 5})],
        enemies: [(id: "ghoul", patterns: [(id: "rake", moves: ["claw"], rest: (1, 2))])])"#;
    let too_dear = (2, "warning[unaffordable]", "its maximum is 100");
    assert_finds(text, &[too_dear, (3, "warning[unaffordable]", "nothing gives it any")]);
    assert_finds(&text.replace("max: 100", "max: 100, regen: 1"), &[too_dear]);
}

#[test]
fn the_proof_covers_own_keys_motions_holds_and_keys_together() {
    let rest = r#"keys: [(id: "K", move: "light_one"), (id: "S", move: "slow")], moves: [(id: "slow", windup: 2)],"#;
    let with = |keys| {
        catalog(&[combo("a", keys, "")], rest)
            .replace("keys: [", "keys: [(id: \"L\"), (id: \"H\", acts_as: Heavy), ")
    };
    for keys in
        ["K* forward+H* 236L*", "K L+H*", "L [H]", "L ]H[", "[K] L* ]K[", "[K] ]K[", "[4]6K K*"]
    {
        assert_finds(&with(keys), &[]);
    }
    assert_finds(&with("S 236L"), &[(2, "error[too-slow]", "key 2 (236L)")]);
}
