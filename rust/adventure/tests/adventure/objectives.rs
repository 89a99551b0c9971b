use ObjectiveState::*;

use super::*;

fn standing(adventure: &Adventure, id: &str) -> (ObjectiveState, usize, u32) {
    let view = adventure.objective(id).unwrap();
    (view.state, view.step, view.progress)
}

/// An adventure whose objective `it` has these fields.
fn with(fields: &str) -> Adventure {
    let added = format!("objectives: [(id: \"it\", {fields}),");
    Adventure::new(rules(&DATA.replace("objectives: [", &added)))
}

#[test]
fn a_quest_runs_in_order_and_takes_what_it_asks_for() {
    let mut field = Field::new(carrying(&[("ore", 1)]));
    field.kill("rabbit");
    assert_eq!(standing(&field.adventure, "hunt"), (Available, 0, 0));
    field.adventure.report("talk", 1);
    ["wild_boar", "rabbit"].into_iter().for_each(|kind| field.kill(kind));
    field.adventure.report("talk", 1);
    assert_eq!(standing(&field.adventure, "hunt"), (Active, 0, 1));
    field.kill("rabbit");

    let mut it = reloaded(&field.adventure);
    let experience = it.experience();
    it.report("talk", 1);
    it.add_item("ore", 2).unwrap();
    assert_eq!(standing(&it, "hunt"), (Active, 1, 0), "who came empty-handed must come again");
    it.report("talk", 1);
    assert_eq!(standing(&it, "hunt"), (Done, 2, 0));
    assert_eq!((it.count("ore"), it.experience() - experience, it.flag("gate")), (1, 50, 1));

    let mut it = reloaded(&it);
    it.report("talk", 1);
    assert_denied(&mut it, Denial::Done, |it| it.start_objective("hunt"));
    assert_eq!(it.experience() - experience, 50);
}

#[test]
fn what_was_done_early_counts_once_the_prerequisites_are() {
    let mut it = carrying(&[("ore", 2)]);
    it.report("cave", 1);
    assert_eq!(standing(&it, "beyond").0, Locked);
    assert_denied(&mut it, Denial::Needs, |it| it.start_objective("beyond"));
    it.start_objective("hunt").unwrap();
    (0..2).for_each(|_| it.report_kill("rabbit").unwrap());
    it.report("talk", 1);
    assert_eq!(standing(&it, "beyond").0, Done);
}

#[test]
fn a_challenge_fails_by_a_deed_or_the_clock_and_a_retry_pays_no_step_twice() {
    let mut field = Field::new(carrying(&[]));
    let begin = |it: &mut Adventure| ["gong", "post"].map(|name| it.report(name, 1));
    begin(&mut field.adventure);
    field.hit(field.yard.player, 1.0, None);
    assert_eq!(standing(&field.adventure, "trial"), (Failed, 1, 0));
    field.adventure.report("post", 1);
    assert_eq!(standing(&field.adventure, "trial").0, Failed);

    begin(&mut field.adventure);
    field.pass(3000);
    let mut it = reloaded(&field.adventure);
    assert_eq!(it.objective("trial").unwrap().time_left, Some(ms(2000)));
    assert!(!it.pass_time(ms(1999)) && it.pass_time(ms(1)));
    assert_eq!(it.take_events(), [AdventureEvent::Failed("trial".into())]);

    begin(&mut it);
    it.abandon_objective("trial").unwrap();
    assert_denied(&mut it, Denial::NotActive, |it| it.abandon_objective("trial"));
    begin(&mut it);
    assert_denied(&mut it, Denial::Active, |it| it.start_objective("trial"));
    it.report("post", 1);
    assert_eq!((standing(&it, "trial").0, it.experience()), (Done, 1));
}

#[test]
fn a_streak_starts_over_by_itself_and_is_silent_while_it_has_nothing_to_lose() {
    let mut field = Field::new(carrying(&[]));
    field.hit(field.yard.player, 1.0, None);
    assert_eq!(field.adventure.take_events(), []);
    (0..2).for_each(|_| field.kill("bandit"));
    field.pass(1000);
    field.hit(field.yard.player, 1.0, None);
    assert_eq!(standing(&field.adventure, "unscathed"), (Active, 0, 0));
    (0..3).for_each(|_| field.kill("bandit"));
    assert_eq!(standing(&field.adventure, "unscathed").0, Done);
}

#[test]
fn a_timed_streak_is_timed_from_its_first_progress() {
    let mut it = with("within: 5, steps: [(goal: Kill(), count: 2)]");
    it.pass_time(ms(4000));
    it.report_kill("rabbit").unwrap();
    it.pass_time(ms(4000));
    assert_eq!(standing(&it, "it"), (Active, 0, 1));
    it.pass_time(ms(1000));
    assert_eq!(standing(&it, "it"), (Active, 0, 0));
}

#[test]
fn lore_leads_to_an_achievement_with_a_cosmetic_and_a_bonus() {
    let mut it = carrying(&[]);
    it.report("stone", 1);
    let done = |news| if let AdventureEvent::Completed(id) = news { Some(id) } else { None };
    assert_eq!(
        it.take_events().into_iter().filter_map(done).collect::<Vec<_>>(),
        ["tale", "reader"]
    );
    let field = Field::new(reloaded(&it));
    assert_eq!(
        (field.adventure.count("crown"), field.hero().stat("speed").unwrap().value),
        (1, 2.0)
    );
}

#[test]
fn a_state_that_fails_it_also_keeps_it_from_starting_again() {
    let mut it = with(r#"fails_on: [Flag(name: "alarm")], steps: [(goal: Parry)]"#);
    it.set_flag("alarm", 1);
    assert_eq!(standing(&it, "it").0, Failed);
    it.set_flag("alarm", 0);
    assert_eq!(standing(&it, "it").0, Active);
}

#[test]
fn two_objectives_do_not_both_take_the_same_items() {
    let mut it = with(r#"steps: [(goal: Event(name: "talk"), takes: {"ore": 2})]"#);
    it.start_objective("hunt").unwrap();
    (0..2).for_each(|_| it.report_kill("rabbit").unwrap());
    it.add_item("ore", 3).unwrap();
    it.report("talk", 1);
    assert_eq!((standing(&it, "it").0, standing(&it, "hunt")), (Done, (Active, 1, 0)));
    assert_eq!(it.count("ore"), 1);
}

#[test]
fn each_goal_counts_its_own_deed_and_no_other() {
    fn blow(field: &mut Field, key: Key, after: i64) {
        let foe = field.yard.dummy(1.5, 0.0);
        field.yard.battle.press(field.yard.player, key).unwrap();
        field.pass(after);
        field.hit(field.yard.player, 5.0, Some(foe));
    }
    fn cleave(field: &mut Field) {
        field.yard.dummy(1.5, 0.0);
        field.yard.battle.set_weapon(field.yard.player, "axe").unwrap();
        for key in [Key::Light, Key::Light, Key::Heavy] {
            field.tap(key);
            field.pass(550);
        }
        field.pass(1000);
    }
    fn shoot(field: &mut Field) {
        let rabbit = field.yard.puppet("rabbit", 3.0, 0.0);
        field.yard.battle.set_pool(rabbit, Pool::Health, 1.0).unwrap();
        ["sling", "pebble"].into_iter().for_each(|id| field.adventure.add_item(id, 1).unwrap());
        field.use_item("sling").unwrap();
        field.pass(1000);
    }
    type Act = fn(&mut Field);
    let acts: [(Act, &[&str]); 8] = [
        (|it| blow(it, Key::Guard, 20), &["Parry"]),
        (|it| blow(it, Key::Guard, 600), &["Block"]),
        (|it| blow(it, Key::Dodge, 50), &["Dodge"]),
        (|it| _ = it.yard.battle.set_pool(it.yard.player, Pool::Health, 0.0), &["Die"]),
        (cleave, &[r#"Finisher(combo: "cleaver")"#, r#"Effect(effect: "bleed")"#]),
        (
            shoot,
            &[r#"Hit(by: "sling_shot")"#, r#"Kill(by: "sling_shot")"#, r#"Use(item: "sling")"#],
        ),
        (
            |it| {
                it.adventure.add_item("gold", 5).unwrap();
                it.adventure.craft("salve").unwrap();
            },
            &[r#"Craft(recipe: "salve")"#, r#"Have(item: "salve")"#, "Own(kind: Consumable)"],
        ),
        (
            |it| {
                it.adventure.give(&reward("(experience: 10)"), None).unwrap();
                it.adventure.learn("sewing").unwrap();
            },
            &[r#"Learn(tree: "craft")"#],
        ),
    ];
    let goals: Vec<&str> = acts.iter().flat_map(|(_, goals)| goals.iter().copied()).collect();
    let entry = |(place, goal)| format!("(id: \"{place}\", steps: [(goal: {goal})]),");
    let entries: String = goals.iter().enumerate().map(entry).collect();
    let rules = rules(&DATA.replace("objectives: [", &format!("objectives: [{entries}")));
    for (act, expected) in acts {
        let mut field = Field::new(Adventure::new(Arc::clone(&rules)));
        act(&mut field);
        field.follow();
        let is_done = |place: &usize| standing(&field.adventure, &place.to_string()).0 == Done;
        let done: Vec<_> = (0..goals.len()).filter(is_done).map(|place| goals[place]).collect();
        assert_eq!(done, expected);
    }
}
