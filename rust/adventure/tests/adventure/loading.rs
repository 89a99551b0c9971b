use super::*;

/// Each fault of the fixture with one change: its kind, and whether it is on the changed line.
#[track_caller]
fn assert_refused(good: &str, bad: &str, kind: &str, cause: &str) {
    let line = DATA.lines().position(|line| line.contains(good)).unwrap() + 1;
    let faults = inspect("own.ron", &DATA.replacen(good, bad, 1)).unwrap_err();
    let [(found, error)] = &faults[..] else { panic!("{faults:?}") };
    assert!((*found, error.line) == (kind, line) && error.cause.contains(cause), "{found} {error}");
}

#[test]
fn an_id_that_names_nothing_is_refused_at_its_line() {
    for (field, id) in [
        ("weapon: ", "spear"),
        ("action: ", "sling_shot"),
        ("ammo: ", "pebble"),
        ("effects: [", "rage"),
        ("makes: ", "coat"),
        ("tools: [", "tongs"),
        ("item: ", "pelt"),
        ("tree: ", "craft"),
        ("needs: [", "sewing"),
        ("recipes: [", "coat"),
        ("moves: [", "kick"),
        ("levels: {", "axe"),
        ("enemy: ", "rabbit"),
        ("takes: {", "ore"),
        ("items: {", "crown"),
        ("needs: [", "hunt"),
        ("drops: [(id: ", "rabbit"),
    ] {
        let (good, bad) = (format!("{field}\"{id}\""), format!("{field}\"{id}q\""));
        assert_refused(&good, &bad, "missing", &format!("\"{id}q\"; did you mean \"{id}\""));
    }
}

#[test]
fn prerequisites_may_not_go_in_a_circle() {
    let circle = "sewing needs brawling needs sewing";
    assert_refused("cost: 10,", r#"needs: ["brawling"],"#, "cycle", circle);
    assert_refused(r#"needs: ["hunt"]"#, r#"needs: ["beyond"]"#, "cycle", "beyond needs beyond");
    let waits = r#"Finish(objective: "beyond")"#;
    assert_refused(r#"Kill(enemy: "rabbit")"#, waits, "cycle", "hunt needs beyond needs hunt");
}

#[test]
fn values_that_could_do_nothing_are_refused() {
    for (good, bad, cause) in [
        ("stack: 5", "stack: 0", "stack must be from 1"),
        ("stack: 5", "heals: 5", "`heals` is only for a usable kind"),
        ("stack: 5", r#"passives: ["keen"]"#, "`passives` is only for"),
        ("wears_out: 2, ", "", "`weapon` is only for"),
        (r#""pelt": 2"#, r#""pelt": 0"#, "the count of \"pelt\" must be from 1"),
        ("count: (2, 4)", "count: (4, 2)", "the fewest, then the most"),
        ("chance: 0.5", "chance: 50", "chance must be from 0 to 1"),
        (r#"[(goal: Flag(name: "stone"))]"#, "[]", "at least one step"),
        (r#"Flag(name: "cave")"#, r#"Flag(name: "")"#, "needs the name"),
        ("within: 5", "within: 0", "longer than 0"),
    ] {
        assert_refused(good, bad, "invalid", cause);
    }
    assert_refused(r#""pelt": 2"#, r#""pelt": 2, "pelt": 1"#, "syntax", "listed twice");
}

#[test]
fn a_no_break_space_is_named_where_it_breaks_the_file_and_is_fine_in_text() {
    assert_refused("stack: 5", "stack:\u{a0}5", "syntax", "invisible U+00A0");
    let named = rules(&DATA.replacen("stack: 5", "name: \"Bog\u{a0}ore\"", 1));
    assert_eq!(named.item("ore").unwrap().name, "Bog\u{a0}ore");
}

#[test]
fn the_examples_in_the_manual_load() {
    let pages = [
        include_str!("../../../../docs/encounters.md"),
        include_str!("../../../../docs/swarms.md"),
    ];
    let examples = pages.iter().flat_map(|page| page.split("```ron").skip(1));
    let loaded: Vec<_> = examples.map(|it| rules(it.split("```").next().unwrap())).collect();
    assert!(loaded[0].hazard("blades").is_ok() && loaded[1].swarm("wolf_mist").is_ok());
    assert_eq!(loaded[2].homes().len(), 2, "a file's homes replace the built-in ones");
}

#[test]
fn a_fault_names_its_line_and_its_fix() {
    let effects = r#"effects: [(id: "worn", passive: true, parts: [Modify(stat: Speed, times: 2)]), (id: "once", parts: [Cure])]"#;
    for (section, cause) in [
        (r#"recipes: [(id: "a", needs: ["wood"])]"#, "curly brackets"),
        (r#"objectives: [(id: "a", steps: [(goal: Kill)])]"#, "as in `Kill()`"),
        (
            r#"objectives: [(id: "a", steps: [(goal: Kill("bandit"))])]"#,
            "`Kill(enemy: \"bandit\")`",
        ),
        (r#"items: [(id: "i", kind: Consumable, effects: ["worn"])]"#, "is only worn"),
        (r#"items: [(id: "i", kind: Artifact, passives: ["once"])]"#, "does nothing when worn"),
        (
            r#"swarms: [(id: "a", nexuses: [(wraiths: [("shade", 1)])], reward: (items: {"con": 1}))]"#,
            "did you mean \"coin\"",
        ),
        ("itmes: []", "unknown field \"itmes\"; did you mean \"items\"?"),
        ("items: [], items: []", "duplicate field"),
    ] {
        let error = load("own.ron", format!("({effects},\n{section})").as_bytes()).unwrap_err();
        assert!(error.line == 2 && error.cause.contains(cause), "{section}: {error}");
    }
}

#[test]
fn the_core_alone_knows_none_of_these_sections() {
    let error = Rules::load("own.ron", b"(items: [])").unwrap_err();
    assert!(error.cause.contains("unknown field \"items\""), "{error}");
    assert_eq!(Rules::load("own.ron", b"()").unwrap().items(), rules("()").items());
}
