use crate::findings::assert_finds;

/// Each entry is on a line of its own, and the first item on line 2.
fn file(items: &[&str], recipes: &[&str], objectives: &[&str]) -> String {
    let list = |entries: &[&str]| entries.iter().map(|it| format!("\n({it}),")).collect::<String>();
    let (items, recipes, objectives) = (list(items), list(recipes), list(objectives));
    format!("(items: [{items}], recipes: [{recipes}], objectives: [{objectives}])")
}

#[test]
fn recipes_that_need_each_other_can_be_made_only_if_one_item_has_a_source() {
    let recipes =
        [r#"id: "a", makes: "a", needs: {"b": 1}"#, r#"id: "b", makes: "b", tools: ["a"]"#];
    let expected =
        [(4, "error[unmakeable]", "gives \"b\""), (5, "error[unmakeable]", "gives \"a\"")];
    assert_finds(&file(&[r#"id: "a""#, r#"id: "b""#], &recipes, &[]), &expected);
    assert_finds(&file(&[r#"id: "a""#, r#"id: "b", found: true"#], &recipes, &[]), &[]);
    let quest = r#"id: "q", steps: [(goal: Parry)], reward: (items: {"a": 1})"#;
    assert_finds(&file(&[r#"id: "a""#, r#"id: "b""#], &recipes, &[quest]), &[]);
}

#[test]
fn a_recipe_beyond_what_can_be_carried_or_that_nothing_teaches() {
    let recipes = [
        r#"id: "a", makes: "coin", needs: {"gem": 3}"#,
        r#"id: "b", makes: "gem", count: 3"#,
        r#"id: "c", makes: "gem", locked: true"#,
    ];
    let expected = [
        (3, "error[unmakeable]", "only 2 of \"gem\" can be carried, not 3"),
        (4, "error[unmakeable]", "only 2 of \"gem\""),
        (5, "warning[unmakeable]", "no skill or objective teaches it"),
    ];
    assert_finds(&file(&[r#"id: "gem", most: 2, found: true"#], &recipes, &[]), &expected);
}

#[test]
fn a_quest_that_asks_for_its_own_reward_is_blamed_and_its_sequel_is_not() {
    let quests = |gift: &str| {
        let first = format!(
            r#"id: "a", steps: [(goal: Parry{gift}), (goal: Dodge, takes: {{"gem": 1}})], reward: (items: {{"gem": 1}})"#
        );
        file(&[r#"id: "gem""#], &[], &[&first, r#"id: "b", needs: ["a"], steps: [(goal: Die)]"#])
    };
    assert_finds(&quests(""), &[(3, "error[unreachable]", "in step 2, no drop")]);
    assert_finds(&quests(r#", reward: (items: {"gem": 1})"#), &[]);
}

#[test]
fn goals_that_count_further_than_the_data_goes() {
    for (fields, cause) in [
        ("steps: [(goal: Own(kind: Artifact), count: 27)]", "there are 26 such items"),
        (r#"steps: [(goal: Learn(tree: "archery"), count: 7)]"#, "there are 6 such skills"),
        ("kind: Lore, steps: [(goal: Finish(kind: Lore))]", "there are 0 such objectives"),
        (r#"steps: [(goal: Use(item: "coin"))]"#, "can't be used"),
        ("fails_on: [Hurt], steps: [(goal: Hurt)]", "it fails on what step 1 asks for"),
    ] {
        let text = file(&[], &[], &[&format!("id: \"a\", {fields}")]);
        assert_finds(&text, &[(2, "error[unreachable]", cause)]);
    }
}

#[test]
fn one_run_finds_a_circle_and_a_name_of_nothing_without_their_echoes() {
    let objectives = [
        r#"id: "a", needs: ["b"], steps: [(goal: Parry)], reward: (items: {"gem": 1})"#,
        r#"id: "b", needs: ["a"], steps: [(goal: Parry)]"#,
        r#"id: "c", steps: [(goal: Kill(enemy: "wild_bore"))]"#,
        r#"id: "d", steps: [(goal: Have(item: "gem"))]"#,
    ];
    let expected =
        [(3, "error[cycle]", "a needs b needs a"), (5, "error[missing]", "mean \"wild_boar\"")];
    assert_finds(&file(&[r#"id: "gem""#], &[], &objectives), &expected);
}

#[test]
fn a_home_that_is_neither_for_sale_nor_to_let() {
    let homes = "(homes: [\n(id: \"a\"),\n(id: \"b\", price: 0),\n(id: \"c\", rent: 3)])";
    assert_finds(homes, &[(2, "warning[unreachable]", "give it a `price` or a `rent`")]);
}
