//! No objective is built in, so `schema.rs` can't hold their fields against the core.

use std::collections::BTreeSet;

use riposte_document::{Document, Edit, Kind, Value};

fn printed(document: &Document, section: &str, id: &str) -> String {
    let text = document.text();
    let rules = riposte_adventure::load("test.ron", text.as_bytes())
        .unwrap_or_else(|it| panic!("{it}\n{text}"));
    format!("{:#?}", riposte_adventure::entry(&rules, section, id).unwrap())
}

#[test]
fn an_objective_with_any_goal_loads_and_shows_the_fields_that_the_core_has() {
    let mut document = Document::new("()");
    let id = document.add("objectives", "quest").unwrap();
    let rows = document.rows("objectives", &id).unwrap();
    let goal = rows.iter().find(|row| row.path == "steps/0/goal").unwrap();
    let Kind::Choice(goals) = goal.kind else { panic!("a goal is a choice") };
    for variant in goals {
        let chosen = Edit::Set(Value::Text(variant.name.to_owned()));
        document.edit("objectives", &id, &goal.path, &chosen).unwrap();
        let printed = printed(&document, "objectives", &id);
        assert!(printed.contains(&format!("goal: {}", variant.name)));
        let in_core = printed.lines().filter_map(|line| Some(line.trim().split_once(": ")?.0));
        let rows = document.rows("objectives", &id).unwrap();
        let steps = rows.iter().filter_map(|row| row.path.rsplit('/').next());
        let shown: BTreeSet<_> = steps.filter(|step| step.parse::<usize>().is_err()).collect();
        assert_eq!(shown, in_core.collect());
    }
}

#[test]
fn each_item_added_to_a_reward_is_another_and_a_rename_reaches_it() {
    let mut document = Document::new(r#"(items: [(id: "gem")])"#);
    let id = document.add("objectives", "quest").unwrap();
    for _ in 0..3 {
        document.edit("objectives", &id, "reward/items", &Edit::Add).unwrap();
    }
    let set = |text: &str| Edit::Set(Value::Text(text.into()));
    document.edit("objectives", &id, "reward/items/1/0", &set("gem")).unwrap();
    document.edit("items", "gem", "id", &set("jewel")).unwrap();
    let printed = printed(&document, "objectives", &id);
    assert!(printed.contains("\"jewel\": 1") && printed.matches("\": 1").count() == 3, "{printed}");
}
