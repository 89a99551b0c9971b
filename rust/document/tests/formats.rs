//! Format 2's merging, and the upgrade to it.

use std::sync::Arc;

use riposte_core::Rules;
use riposte_core::data::syntax::Node;
use riposte_document::{Document, Edit, Value};

fn rules(text: &str) -> Arc<Rules> {
    riposte_adventure::load("test.ron", text.as_bytes()).unwrap_or_else(|it| panic!("{it}"))
}

/// Every entry that a file leaves in play, in order.
fn meaning(text: &str) -> String {
    let (document, rules) = (Document::new(text), rules(text));
    let mut all = format!("{:?}", rules.tuning());
    for section in riposte_document::sections().iter().filter(|it| it.is_list()) {
        for entry in document.entries(section.name) {
            let read = riposte_adventure::entry(&rules, section.name, &entry.id).unwrap();
            all += &format!("\n{read:?}");
        }
    }
    all
}

/// Each section of each pack, with its entries as `write` gives them.
fn every_built_in_entry(write: impl Fn(&Node) -> String) -> Vec<String> {
    let packs = riposte_adventure::packs().filter(|it| it.id != "unarmed");
    let sections = packs.flat_map(|it| Node::parse(it.source.text).unwrap().items);
    let lists =
        sections.filter(|it| it.value.items.iter().any(|entry| !entry.value.id().is_empty()));
    let files = lists.map(|it| {
        let entries: Vec<_> = it.value.items.iter().map(|entry| write(&entry.value)).collect();
        format!("{}: [{}]", it.field.unwrap(), entries.join(",\n"))
    });
    files.collect()
}

#[test]
fn an_entry_that_names_only_its_id_changes_nothing() {
    let sections = every_built_in_entry(|entry| format!("(id: \"{}\")", entry.id()));
    assert!(sections.len() > 20);
    let built_in = meaning("()");
    for section in sections {
        assert!(meaning(&format!("(format: 2, {section})")) == built_in, "{section}");
    }
}

#[test]
fn an_upgraded_file_means_the_same_and_keeps_its_comments() {
    let hiding = r#"// Ours.
        (enemies: [(id: "bandit", /* frail */ health: 50)], // Disarmed.
         moves: [(id: "heavy", damage: 1)], effects: [(id: "a", lasts: 1, parts: [Modify(stat: Speed, times: 2)])])"#;
    let keeping = r#"(keep_built_in_combos: true, // All sixty.
        combos: [(id: "a", name: "A", style: "sword", tier: Master, keys: "J J J H", finisher: "heavy")])"#;
    for text in [
        "()",
        hiding,
        &hiding.replace('\n', "\r\n"),
        keeping,
        &keeping.replace("true", "false"),
        include_str!("../../../tests/releases/0.1.0/data.ron"),
        include_str!("../../adventure/tests/adventure/adventure.ron"),
        include_str!("../../core/tests/rules/fixtures/catalog.ron"),
    ] {
        let upgraded = Document::new(text).upgraded().unwrap();
        assert!(Document::new(text).is_outdated() && !upgraded.is_outdated());
        let new = upgraded.text();
        let (before, after) = (meaning(text), meaning(new));
        before.lines().zip(after.lines()).for_each(|(before, after)| assert_eq!(after, before));
        assert_eq!(after.len(), before.len());
        let comments = text.lines().filter_map(|line| Some(line.split_once("// ")?.1));
        assert!(comments.into_iter().all(|it| new.contains(it)), "{new}");
        assert_eq!(new.contains("frail"), text.contains("frail"));
    }
}

#[test]
fn an_edit_of_a_built_in_entry_writes_only_its_field() {
    let mut document = Document::new("(format: 2)");
    document.edit("enemies", "bandit", "health", &Edit::Set(Value::Number(50.0))).unwrap();
    let written: String = document.text().split_whitespace().collect();
    assert!(
        written.contains(r#"[(id:"bandit",health:50"#) && !written.contains("patterns"),
        "{written}"
    );
    assert!(!rules(document.text()).enemy("bandit").unwrap().patterns.is_empty());
}

#[test]
fn a_pack_comes_with_those_that_it_needs_and_goes_with_those_that_need_it() {
    let mut document = Document::new("(format: 2, packs: [])");
    let combos = |document: &Document| rules(document.text()).combos().len();
    document.set_pack("combos", true).unwrap();
    assert_eq!(combos(&document), 60);
    document.set_pack("styles", false).unwrap();
    assert_eq!(combos(&document), 0);
}
