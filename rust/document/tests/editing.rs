//! What edits do to a designer's text, and to the file on disk.

use proptest::prelude::*;
use riposte_core::{Encoding, Rules, write_atomically};
use riposte_document::{Document, Edit, Origin, Refusal, Value};

const FILE: &str = r#"// Tuned by feel.
(
    format: 2,
    replaces: ["combos"],
    moves: [
        (id: "jab", damage: 5.0 /* weak */), // opener
    ],
    combos: [
        (id: "one_two", name: "Ōne Two", style: "sword", keys: "L H", finisher: "jab"),
    ],
)
"#;

fn number(value: f64) -> Edit {
    Edit::Set(Value::Number(value))
}

fn text(value: &str) -> Edit {
    Edit::Set(Value::Text(value.to_owned()))
}

fn edited(section: &str, id: &str, path: &str, edit: &Edit) -> String {
    let mut document = Document::new(FILE);
    document.edit(section, id, path, edit).unwrap();
    document.text().to_owned()
}

fn rules(document: &Document) -> std::sync::Arc<Rules> {
    riposte_adventure::load("test.ron", document.text().as_bytes()).unwrap()
}

#[test]
fn only_the_edited_value_changes() {
    assert_eq!(edited("moves", "jab", "damage", &number(0.1 + 0.2)), FILE.replace("5.0", "0.3"));
    assert_eq!(edited("moves", "jab", "damage", &number(5.0)), FILE);
    assert_eq!(edited("combos", "one_two", "keys", &text("dl*")), FILE.replace("L H", "D L*"));
}

#[test]
fn a_default_is_written_out_to_be_changed_inside() {
    let delivery = "5.0, delivery: Swing(Lane(reach: 2.0, width: 1))";
    assert_eq!(edited("moves", "jab", "delivery/0", &text("Lane")), FILE.replace("5.0", delivery));
}

#[test]
fn renaming_takes_references_along() {
    assert_eq!(edited("moves", "jab", "id", &text("poke")), FILE.replace("jab", "poke"));
    let mut document = Document::new("()");
    document.edit("enemies", "warlord", "patterns/0/id", &text("chop")).unwrap();
    assert_eq!(rules(&document).enemy("warlord").unwrap().phases[0].patterns[0], "chop");
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut document = Document::new(FILE);
    let taken = document.edit("moves", "jab", "id", &text("heavy"));
    assert_eq!(taken, Err(Refusal::IdTaken("heavy".into())));
    assert_eq!(document.remove("moves", "heavy"), Err(Refusal::BuiltIn("heavy".into())));
    assert!(document.edit("moves", "heavy", "damage", &number(f64::NAN)).is_err());
    assert!(document.edit("moves", "jab", "id", &text("a b")).is_err());
    assert!(document.edit("combos", "one_two", "keys", &text("L ?")).is_err());
    assert!(document.edit("combos", "one_two", "keys", &Edit::Clear).is_err());
    assert!(document.edit("weapons", "fists", "finishers/0", &Edit::Add).is_err());
    assert_eq!(document.text(), FILE);
    assert_eq!(Document::new("(moves: [").add("moves", "a"), Err(Refusal::Unreadable));
}

#[test]
fn editing_a_built_in_entry_keeps_the_others_in_play() {
    let (mut document, built_in) = (Document::new("(\n)\n"), Rules::built_in());
    document.edit("combos", "tempest", "power", &number(3.0)).unwrap();
    document.edit("lineages", "axe", "reason", &text("It \"hooks\".")).unwrap();
    assert_eq!(rules(&document).combo("tempest").unwrap().power, 3.0);
    assert_eq!(rules(&document).combos().len(), built_in.combos().len());
    assert_eq!(rules(&document).lineages().len(), built_in.lineages().len());
    assert_eq!(document.entries("combos")[2].origin, Origin::Override);

    document.remove("combos", "cross_cut").unwrap();
    assert!(rules(&document).combo("cross_cut").is_err());
    assert_eq!(rules(&document).combos().len(), built_in.combos().len() - 1);
}

#[test]
fn lists_and_maps_grow_shrink_and_reorder() {
    let mut document = Document::new("()");
    for (path, edit) in [
        ("chain/2", Edit::Raise),
        ("chain/0", Edit::Clear),
        ("finishers", Edit::Add),
        ("finishers/0/1", text("heavy")),
    ] {
        document.edit("weapons", "sword", path, &edit).unwrap();
    }
    let rules = rules(&document);
    let sword = rules.weapon("sword").unwrap();
    assert_eq!(sword.chain, ["light_three", "light_two"]);
    assert_eq!(sword.finishers["light_one"], "heavy");
}

#[test]
fn a_line_and_column_name_a_field() {
    let place = Document::new(FILE.replace('\n', "\r\n")).place_at(6, 21).unwrap();
    assert_eq!([place.section, place.id, place.path], ["moves", "jab", "damage"]);
    assert_eq!(Document::new(FILE).place_at(99, 1), None);
}

#[test]
fn every_encoding_comes_back_byte_for_byte() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    };
    let marked = format!("\u{feff}{}", FILE.replace('\n', "\r\n"));
    let (little, big) = (utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes));
    for bytes in [FILE.into(), marked.into_bytes(), little, big] {
        let (encoding, read) = Encoding::decode("test.ron", &bytes).unwrap();
        assert!(Document::new(&read).is_readable());
        assert_eq!(encoding.encode(&read), bytes);
    }
    for unmarked in [utf16(FILE, u16::to_le_bytes), utf16(FILE, u16::to_be_bytes)] {
        assert!(
            Encoding::decode("test.ron", &unmarked)
                .unwrap_err()
                .cause
                .contains("save the file as UTF-8")
        );
    }
}

#[cfg(unix)]
#[test]
fn saving_follows_links_respects_read_only_and_leaves_nothing_beside() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["a.ron", "link.ron"].map(|name| folder.path().join(name));
    write_atomically(&file, b"old").unwrap();
    symlink(&file, &link).unwrap();
    write_atomically(&link, b"new").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(write_atomically(&file, b"newer").is_err());
    assert!(link.is_symlink());
    assert_eq!(fs::read(&file).unwrap(), b"new");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

proptest! {
    #[test]
    fn any_name_reaches_the_game_as_typed(name in "(?s).{0,12}") {
        let document = Document::new(edited("combos", "one_two", "name", &text(&name)));
        prop_assert_eq!(&rules(&document).combo("one_two").unwrap().name.clone(), &name);
    }

    #[test]
    fn edits_keep_comments_and_line_endings(
        ending in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        steps in prop::collection::vec((0..4_usize, any::<prop::sample::Index>(), 0..5_usize), 1..8),
    ) {
        let mut document = Document::new(FILE.replace('\n', ending));
        for (entry, row, edit) in steps {
            let entries = [("moves", "jab"), ("enemies", "warlord"), ("weapons", "fists"), ("tuning", "")];
            let (section, id) = entries[entry];
            let rows = document.rows(section, id).unwrap();
            let edits = [Edit::Add, Edit::Clear, Edit::Raise, number(1.0), text("Gesture")];
            let path = &row.get(&rows).path;
            if path != "id" {
                let outcome = document.edit(section, id, path, &edits[edit]);
                prop_assert_ne!(outcome, Err(Refusal::Unreadable));
            }
        }
        for comment in ["// Tuned by feel.", "/* weak */", "// opener"] {
            prop_assert!(document.text().contains(comment));
        }
        prop_assert!(!document.text().replace(ending, "").contains(['\r', '\n']));
        let plain = document.text().replace(ending, "\n");
        prop_assert!(ron::from_str::<serde::de::IgnoredAny>(&plain).is_ok());
    }
}

#[test]
fn a_new_key_gets_a_free_letter_and_patterns_follow_its_renaming() {
    let mut document = Document::new(FILE);
    assert_eq!(document.add("keys", "new_key").unwrap(), "A");
    document.edit("combos", "one_two", "keys", &text("236A* A+K L")).unwrap();
    assert!(document.edit("keys", "A", "id", &text("kick")).is_err());
    document.edit("keys", "A", "id", &text("P")).unwrap();
    assert!(document.text().contains("\"236P* K+P L\""), "{}", document.text());
}
