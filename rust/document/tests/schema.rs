//! Holds `schema.ron` against the core, so that the panel shows every field and true defaults.

use std::collections::BTreeSet;
use std::fmt::Debug;

use riposte_core::Rules;
use riposte_document::{Document, Edit, Kind, Row, Value, copy_of_built_in};

const LISTS: &[&str] = Rules::SECTIONS;

fn load(document: &Document) -> std::sync::Arc<Rules> {
    let text = document.text();
    Rules::load("test.ron", text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The entry as the core holds it.
fn parsed(rules: &Rules, section: &str, id: &str) -> String {
    let entry: &dyn Debug = match section {
        "tuning" => rules.tuning(),
        _ => rules.entry(section, id).unwrap(),
    };
    format!("{entry:#?}")
}

fn every_entry(document: &Document) -> Vec<(&'static str, String)> {
    let entries = |section| document.entries(section).into_iter().map(move |it| (section, it.id));
    LISTS.iter().copied().flat_map(entries).chain([("tuning", String::new())]).collect()
}

#[test]
fn every_entry_has_the_fields_that_the_core_has() {
    let (document, rules) = (Document::new("()"), Rules::built_in());
    for (section, id) in every_entry(&document) {
        let printed = parsed(&rules, section, &id);
        let names = printed.lines().filter_map(|line| Some(line.trim().split_once(": ")?.0));
        let in_core: BTreeSet<_> = names.filter(|name| !name.contains('"')).collect();
        let rows = document.rows(section, &id).unwrap();
        let steps = rows.iter().filter_map(|row| row.path.rsplit('/').next());
        let shown: BTreeSet<_> = steps.filter(|step| step.parse::<usize>().is_err()).collect();
        assert_eq!(shown, in_core, "{section} {id}");
        let unread = |row: &&Row| row.value == Value::Nothing && !row.is_optional();
        assert!(rows.iter().find(unread).is_none(), "{section} {id}");
    }
}

#[test]
fn writing_a_default_out_changes_nothing() {
    let (empty, rules) = (Document::new("()"), Rules::built_in());
    let mut seen = BTreeSet::new();
    for (section, id) in every_entry(&empty) {
        let mut document = empty.clone();
        for row in empty.rows(section, &id).unwrap().into_iter().filter(|row| !row.written) {
            let other = match (row.kind, &row.value) {
                (Kind::Number { min, max, .. }, Value::Number(now)) => {
                    Value::Number(if now == min { *max } else { *min })
                }
                (Kind::Flag, Value::Flag(now)) => Value::Flag(!now),
                (Kind::Choice(all), Value::Text(now)) if !row.path.starts_with("delivery") => {
                    Value::Text(all.iter().find(|it| it.name != *now).unwrap().name.clone())
                }
                _ => continue,
            };
            if seen.insert((section, row.path.clone(), row.help)) {
                for value in [other, row.value] {
                    document.edit(section, &id, &row.path, &Edit::Set(value)).unwrap();
                }
            }
        }
        if document.text() != empty.text() {
            assert_eq!(parsed(&load(&document), section, &id), parsed(&rules, section, &id));
        }
    }
    assert!(seen.len() > 100);
}

#[test]
fn a_copy_of_the_built_in_data_is_the_built_in_data() {
    let copy = Document::new(copy_of_built_in());
    let (loaded, built_in) = (load(&copy), Rules::built_in());
    assert_eq!(every_entry(&copy), every_entry(&Document::new("()")));
    for (section, id) in every_entry(&copy) {
        assert_eq!(parsed(&loaded, section, &id), parsed(&built_in, section, &id));
    }
}

#[test]
fn new_entries_load() {
    // A new lineage or element has to be worked into the cycle first.
    for section in LISTS.iter().copied().filter(|it| !["lineages", "elements"].contains(it)) {
        let mut document = Document::new("()");
        let id = document.add(section, "fresh").unwrap();
        assert!(parsed(&load(&document), section, &id).contains(&id));
    }
}

#[test]
fn every_delivery_shape_and_part_loads() {
    let text = r#"(moves: [(id: "a")], effects: [(id: "a", lasts: 1, parts: [BreakGuard])])"#;
    for (section, path) in [("moves", "delivery"), ("moves", "delivery/0"), ("effects", "parts/0")]
    {
        let rows = Document::new(text).rows(section, "a").unwrap();
        let kind = rows.iter().find(|row| row.path == path).unwrap().kind;
        let Kind::Choice(variants) = kind else { panic!("{path} is no choice") };
        for variant in variants {
            let mut document = Document::new(text);
            let chosen = Edit::Set(Value::Text(variant.name.clone()));
            document.edit(section, "a", path, &chosen).unwrap();
            assert!(parsed(&load(&document), section, "a").contains(&variant.name));
        }
    }
}

#[test]
fn every_choice_in_a_modifier_or_a_trigger_loads() {
    let text = r#"(effects: [(id: "a", lasts: 1, parts: [
        On(event: Hit, when: [Still]), Grant(knack: Slay), Modify(stat: Speed, times: 2),
        Restore(pool: Mana, amount: 1),
    ])])"#;
    for path in ["parts/0/event", "parts/0/when/0", "parts/1/knack", "parts/2/stat", "parts/3/pool"]
    {
        let rows = Document::new(text).rows("effects", "a").unwrap();
        let kind = rows.iter().find(|row| row.path == path).unwrap().kind;
        let Kind::Choice(variants) = kind else { panic!("{path} is no choice") };
        for variant in variants {
            let mut document = Document::new(text);
            let chosen = Edit::Set(Value::Text(variant.name.clone()));
            document.edit("effects", "a", path, &chosen).unwrap();
            assert!(parsed(&load(&document), "effects", "a").contains(&variant.name));
        }
    }
}
