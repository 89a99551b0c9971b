use proptest::prelude::*;
use riposte_core::*;

use crate::yard::*;

const CATALOG: &str = include_str!("fixtures/catalog.ron");

#[track_caller]
fn assert_refused(text: &str, place: &str, cause: &str) {
    let error = Rules::load("own.ron", text.as_bytes()).unwrap_err().to_string();
    assert!(error.starts_with(&format!("own.ron:{place}")) && error.contains(cause), "{error}");
}

#[test]
fn a_fault_is_named_with_its_file_line_column_and_nearest_name() {
    let faults = [
        ("power: 2.0", "powr: 2.0", "10:13", "unknown field \"powr\"; did you mean \"power\"?"),
        ("Expert", "Expret", "7:19", "did you mean \"expert\"?"),
        (
            "finisher: \"heavy\"",
            "finisher: \"hevy\"",
            "9:23",
            "unknown move \"hevy\"; did you mean \"heavy\"?",
        ),
        ("\"bleed\"", "\"bleeding\"", "11:21", "did you mean \"bleed\"?"),
        ("style: \"sword\"", "style: \"Sword\"", "6:20", "did you mean \"sword\"?"),
        ("power: 2.0", "power: -2.0", "10:13", "power must be from 0"),
        ("power: 2.0", "power: NaN", "10:13", "not NaN"),
        ("L L* H*", "L X", "8:13", "unknown key \"X\""),
        ("L L* H*", "L ?", "8:", "'?' is not a key's letter"),
        ("Expert,", "Expert", "8:", "xpected comma"),
        ("name: \"ÉCLAIR 雷\",", "", "12:", "\"name\" is missing"),
        ("windup: 0.25", "windup: -1", "14:", "a time must be from 0"),
        ("damage: 40.0", "damage: inf", "14:41", "damage must be"),
    ];
    for (good, bad, place, cause) in faults {
        assert!(CATALOG.contains(good));
        assert_refused(&CATALOG.replace(good, bad), place, cause);
    }
    assert_refused("(effects: [(id: \"a\"),\n  (id: \"a\")])", "2:4", "twice");
    assert_refused("(tuning: (\n rank_mastery: [5, 1]))", "2:2", "must start at 0");
    assert_refused("(weapons: [(id: \"a\", finishers: [])])", "1:", "curly brackets");
    assert_refused("(moves: [(id: \"a\", tags: \"blast\")])", "1:", "square brackets");
    assert_refused("(effects: [(id: \"a\", parts: [On(event: Hit())])])", "1:", "no brackets");
    assert_refused("(format: 3, spells: [])", "1:", "data format 3");
    assert_refused("", "1:1", "empty");
    assert_refused("items: []", "1:", "an opening round bracket before \"items\"");
}

#[test]
fn an_enemy_that_cannot_be_read_is_refused() {
    let enemy = |fields: &str| format!("(enemies: [(id: \"imp\",\n{fields})])");
    let using =
        |id: &str| enemy(&format!("patterns: [(id: \"p\", rest: (1, 1), moves: [{id:?}])]"));
    let instant = r#")], moves: [(id: "zap", windup: 0, damage: 1)])"#;
    let with_zap = using("zap").strip_suffix(")])").unwrap().to_owned() + instant;
    assert_refused(&with_zap, "2:44", "its move \"zap\" is harmful, but has no telegraph");
    assert_refused(&using("wolf_tithe"), "2:44", "a common enemy can't have one");
    assert_refused(&using("bandit_slsh"), "2:44", "did you mean \"bandit_slash\"?");
    assert_refused(&enemy("forms: 1"), "2:1", "a common enemy can't have a form");
    assert_refused(
        &enemy("rarity: Captain, forms: 2"),
        "2:18",
        "a captain with a form needs `forms: 1`",
    );
    assert_refused(
        &using("bandit_slash").replace("(1, 1)", "(0, 0)"),
        "2:17",
        "must end in a rest",
    );
    assert_refused(
        "(moves: [\n(id: \"bandit_slash\", windup: 0, damage: 9)])",
        "2:2",
        "no telegraph",
    );
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let clean = rules(CATALOG);
    assert_eq!(clean.combos()[0].name, "ÉCLAIR 雷");
    let marked = format!("\u{feff}{}", CATALOG.replace('\n', "\r\n"));
    let variants = [
        marked.clone().into_bytes(),
        CATALOG.replace('\n', "\r").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        CATALOG.replace(",\n        )", ")").replace("40.0)", "40.0,),").into_bytes(),
        CATALOG.replace(".0", "").into_bytes(),
        CATALOG.replace("L L* H*", "ll*h*").into_bytes(),
        CATALOG.replace("\"bleed\"", "Some(\"bleed\")").into_bytes(),
    ];
    for bytes in variants {
        let read = Rules::load("own.ron", &bytes).unwrap();
        assert_eq!((read.combos(), read.moves()), (clean.combos(), clean.moves()));
    }
    let unmarked = Rules::load("own.ron", &utf16(CATALOG, u16::to_le_bytes)).unwrap_err();
    assert!(unmarked.cause.contains("save the file as UTF-8"), "{unmarked}");
    let latin1 = Rules::load("own.ron", b"(\n// caf\xe9\n)").unwrap_err();
    assert_eq!(
        (latin1.line, latin1.column, latin1.cause.contains("save the file as UTF-8")),
        (2, 7, true)
    );
}

#[test]
fn raw_strings_and_nested_comments_read_and_do_not_move_a_fault() {
    let name = format!("say \"{} // \\", "(".repeat(40));
    let text =
        format!("(moves: [(id: \"a\", name: r#\"{name}\"#, /* /* */ damage: */\n damage: 1)])");
    assert_eq!(rules(&text).find_move("a").unwrap().name, name);
    assert_refused(&text.replace("damage: 1", "damage: -1"), "2:2", "damage must be");
    assert_refused(&text.replace(" damage: 1", "\u{a0}damage: 1"), "2:1", "invisible U+00A0");
}

#[test]
fn a_catalog_replaces_the_built_in_one_and_other_entries_join_it() {
    let own = rules(CATALOG);
    assert_eq!((own.combos().len(), own.moves().len()), (1, Rules::built_in().moves().len()));
    assert_eq!(own.find_move("heavy").unwrap().damage, 40.0);
    assert_eq!(
        rules(&CATALOG.replace("combos:", "keep_built_in_combos: true, combos:")).combos().len(),
        61
    );
}

#[test]
fn files_past_the_limits_are_refused() {
    assert_refused(&" ".repeat((4 << 20) + 1), "1:1", "limit of 4 MiB");
    assert_refused(&"[(".repeat(100_000), "1:1", "round brackets");
    let save = format!("(format: 2, sections: {{\"own\": {}", "[(".repeat(100_000));
    let error = Book::default().load_save("save.ron", save.as_bytes()).unwrap_err().to_string();
    assert!(error.contains("save.ron:1:") && error.contains("nested too deeply"), "{error}");
    let effects: String = (0..10_001).map(|n| format!("(id: \"e{n}\"),")).collect();
    assert_refused(&format!("(effects: [{effects}])"), "1:", "limit of 10000");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_loads_or_names_a_place_inside_it(at in 0..CATALOG.len(), cut in 0..8_usize, put in "[ -~\n雷]{0,4}") {
        let mut bytes = CATALOG.as_bytes().to_vec();
        bytes.splice(at..(at + cut).min(CATALOG.len()), put.bytes());
        if let Err(error) = Rules::load("own.ron", &bytes) {
            prop_assert!((1..=bytes.split(|&byte| byte == b'\n').count()).contains(&error.line), "{error}");
        }
    }
}

#[test]
fn the_manuals_examples_load() {
    let example = |page: &str, nth| {
        let text =
            std::fs::read_to_string(format!("{}/../../docs/{page}", env!("CARGO_MANIFEST_DIR")));
        text.unwrap().split("```ron").nth(nth).unwrap().split("```").next().unwrap().to_owned()
    };
    let mut book = Book::new(rules(&example("data.md", 1)));
    assert_eq!(book.finisher_for(keys("D H")).unwrap().effect.as_deref(), Some("burn"));
    book.load_save("saves.md", example("saves.md", 1).as_bytes()).unwrap();
    assert_eq!(book.level("sword"), Ok(9));
    let book = Book::new(rules(&example("input.md", 1)));
    assert_eq!(book.finisher_for(keys("K forward+H 236L")).unwrap().id, "wave");
    assert_eq!(rules(&example("input.md", 2)).weapon("sword").unwrap().inputs.len(), 5);
}

#[test]
fn a_fault_in_a_phase_points_into_that_phase() {
    let toad = |second: &str| {
        format!(
            "(enemies: [(id: \"toad\", patterns: [(id: \"p\", moves: [\"bandit_slash\"], rest: (1, 1))],
phases: [(name: \"One\", below: 1),
(name: \"Two\", {second})])])"
        )
    };
    assert_refused(&toad("below: 50"), "3:15", "a share of health");
    assert_refused(&toad("below: 0.5, opens_with: \"bandit_slash\""), "3:39", "unknown pattern");
}

#[test]
fn a_value_where_a_name_belongs_is_explained() {
    assert_refused("(moves: [(delivery: Swing(Arc(2, 120)))])", "1:", "Arc(reach: 2.5");
    assert_refused(r#"(moves: [(id: "a", weight: "Heavy")])"#, "1:", "without quotes");
}
