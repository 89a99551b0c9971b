//! The panel shows every field with its true default, and what it writes loads.

use std::collections::BTreeSet;
use std::fmt::Debug;

use riposte_core::Rules;
use riposte_document::{Document, Edit, Field, Kind, Row, Value, copy_of_built_in, sections};

fn lists() -> impl Iterator<Item = &'static str> {
    sections().iter().filter(|section| section.is_list()).map(|section| section.name)
}

fn load(document: &Document) -> std::sync::Arc<Rules> {
    let text = document.text();
    riposte_adventure::load("test.ron", text.as_bytes())
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The entry as the core holds it.
fn parsed(rules: &Rules, section: &str, id: &str) -> String {
    let entry: &dyn Debug = match section {
        "tuning" => rules.tuning(),
        _ => riposte_adventure::entry(rules, section, id).unwrap(),
    };
    format!("{entry:#?}")
}

fn every_entry(document: &Document) -> Vec<(&'static str, String)> {
    let entries = |section| document.entries(section).into_iter().map(move |it| (section, it.id));
    lists().flat_map(entries).chain([("tuning", String::new())]).collect()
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
                    Value::Text(all.iter().find(|it| it.name != *now).unwrap().name.to_owned())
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
    for section in lists().filter(|it| !["lineages", "elements"].contains(it)) {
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
            let chosen = Edit::Set(Value::Text(variant.name.to_owned()));
            document.edit(section, "a", path, &chosen).unwrap();
            assert!(parsed(&load(&document), section, "a").contains(variant.name));
        }
    }
}

#[test]
fn every_choice_in_a_modifier_or_a_trigger_loads() {
    let text = r#"(effects: [(id: "a", lasts: 1, parts: [
        On(event: Hit, when: [Still]), Grant(knack: Slay), Modify(stat: Speed, times: 2),
        Restore(pool: Mana, amount: 1),
    ])])"#;
    let document = Document::new(text);
    for (path, list) in [("parts/2/stat", "stats"), ("parts/3/pool", "stats")] {
        let rows = document.rows("effects", "a").unwrap();
        let ids = document.choices(list, &rows);
        let loads = |id: &&String| {
            let mut document = document.clone();
            document.edit("effects", "a", path, &Edit::Set(Value::Text((*id).clone()))).unwrap();
            riposte_adventure::load("own.ron", document.text().as_bytes()).is_ok()
        };
        let refused: Vec<_> = ids.iter().filter(|id| !loads(id)).collect();
        // A modifier goes on a pool's maximum, as the error says.
        assert!(
            ids.len() > 25 && refused.iter().all(|id| id.parse::<riposte_core::Pool>().is_ok()),
            "{refused:?}"
        );
    }
    for path in ["parts/0/event", "parts/0/when/0", "parts/1/knack"] {
        let rows = Document::new(text).rows("effects", "a").unwrap();
        let kind = rows.iter().find(|row| row.path == path).unwrap().kind;
        let Kind::Choice(variants) = kind else { panic!("{path} is no choice") };
        for variant in variants {
            let mut document = Document::new(text);
            let chosen = Edit::Set(Value::Text(variant.name.to_owned()));
            document.edit("effects", "a", path, &chosen).unwrap();
            assert!(parsed(&load(&document), "effects", "a").contains(variant.name));
        }
    }
}

/// Each field at any depth, with its path.
fn fields<'a>(kind: &'a Kind, path: &str, found: &mut Vec<(String, &'a Field)>) {
    let mut add = |own: &'a [Field], path: &str| {
        for field in own {
            let path = format!("{path}/{}", field.name);
            found.push((path.clone(), field));
            fields(&field.kind, &path, found);
        }
    };
    match kind {
        Kind::Record(own) => add(own, path),
        Kind::Choice(all) => {
            all.iter().for_each(|it| add(&it.fields, &format!("{path}/{}", it.name)))
        }
        Kind::List(item) | Kind::Map(item) => fields(item, path, found),
        _ => {}
    }
}

#[test]
fn every_field_is_explained_and_every_drop_down_has_a_list() {
    let mut all = Vec::new();
    for section in sections() {
        fields(&section.kind, section.name, &mut all);
    }
    for (path, field) in &all {
        let is_labelled = field.is_positional() && !["0", "first", "second"].contains(&field.label);
        assert!(is_labelled || !field.help.is_empty(), "{path} needs a doc comment or a label");
        let kind = if let Kind::List(item) = &field.kind { item } else { &field.kind };
        if let Kind::Id(list) = kind {
            let own_list = format!("{}/{list}", path.split('/').next().unwrap());
            assert!(
                lists().any(|it| it == *list) || all.iter().any(|it| it.0 == own_list),
                "{path}"
            );
        }
    }
    let field = |path: &str| all.iter().find(|it| it.0 == path).unwrap().1;
    let speed = field("moves/delivery/Shot/speed");
    assert!(matches!(speed.kind, Kind::Number { unit: "m/s", .. }));
    assert_eq!(speed.default.as_ref().unwrap().number(), Some(24.0));
    assert!(matches!(field("combos/finisher").kind, Kind::Id("moves")));
    assert_eq!(field("swarms/escape").default.as_ref().unwrap().raw, "()");
}
