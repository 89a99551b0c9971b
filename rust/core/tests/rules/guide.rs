//! What the book tells a player, and which pools a HUD may leave out.

use std::sync::Arc;

use riposte_core::*;

use crate::yard::*;

fn load(text: &str) -> Arc<Rules> {
    Rules::load("own.ron", format!("(format: 2, {text})").as_bytes()).unwrap()
}

fn summary(rules: &Rules, effect: &str) -> String {
    rules.effect(effect).unwrap().summary(rules, Wording::ENGLISH)
}

#[test]
fn every_built_in_effect_is_put_in_words() {
    let rules = Rules::built_in();
    assert_eq!(summary(&rules, "mark"), "The target's damage taken: ×1.25. Lasts 6 s.");
    assert_eq!(summary(&rules, "drain"), "Heals you for 35% of the hit.");
    for effect in rules.effects().iter().filter(|it| !it.parts.is_empty()) {
        let text = summary(&rules, &effect.id);
        assert!(text.ends_with(['.', ':']) && !text.contains('{'), "{}: {text}", effect.id);
    }
}

#[test]
fn a_designers_effect_is_told_from_its_parts_or_its_own_text() {
    let rules = load(
        r#"effects: [
            (id: "venom", lasts: 5, period: 0.5, max_stacks: 3, parts: [Damage(amount: 2), Root]),
            (id: "hex", text: "Turns the foe into a frog.", parts: [Script("frog")]),
            (id: "echo", name: "ECHO", lasts: 1, parts: [On(event: Kill, effect: "echo")]),
        ]"#,
    );
    assert_eq!(
        summary(&rules, "venom"),
        "Deals 2 damage. The target can't walk, dodge or jump. Acts every 0.5 s. Lasts 5 s. \
         Stacks up to 3 times."
    );
    assert_eq!(summary(&rules, "hex"), "Turns the foe into a frog.");
    assert!(summary(&rules, "echo").starts_with("On a kill: On a kill: ECHO."));
}

#[test]
fn a_template_is_translated_before_it_is_filled() {
    let rules = Rules::built_in();
    let french = |text: &str| text.replace("Heals you for {n}% of the hit.", "Soigne de {n} %.");
    assert_eq!(rules.effect("drain").unwrap().summary(&rules, Wording(&french)), "Soigne de 35 %.");
}

#[test]
fn ranks_follow_the_tuning() {
    let text = |rules: &Rules, rank| rules.rank_summary(rank, Wording::ENGLISH);
    let (built_in, own) = (Rules::built_in(), load("tuning: (stamina_perk_rank: 2)"));
    assert_eq!(text(&built_in, 2).unwrap(), "Power ×1.1.");
    assert!(text(&built_in, 3).unwrap().contains("stamina back"));
    assert_eq!(text(&built_in, 5).unwrap(), "Power ×1.4. Special points for landing it: 1.");
    assert!(text(&own, 2).unwrap().contains("stamina back"));
    assert!(text(&own, 0).is_err() && text(&own, 6).is_err());
}

#[test]
fn the_advice_on_timing_makes_every_combo() {
    let (rules, mut held) = (Rules::built_in(), 0);
    for combo in rules.combos() {
        let book = book_at(&combo.style, 9);
        let rival = book.rival_of(combo);
        let late = rival.as_ref().map_or(&[][..], |it| &it.off_beat);
        let timed = combo.keys.iter().enumerate().map(|(n, step)| step.timed(!late.contains(&n)));
        assert_eq!(book.finisher_for(timed.collect()), Some(combo));
        held += usize::from(rival.is_some_and(|it| it.holds));
    }
    assert!(held > 0);
}

#[test]
fn a_rival_depends_on_the_level_and_the_policy_and_not_on_the_style_in_hand() {
    let rules = load(
        r#"replaces: ["combos"], combos: [
            (id: "short", name: "A", style: "axe", keys: "L H", finisher: "heavy"),
            (id: "long", name: "B", style: "axe", keys: "L H* L", finisher: "heavy", level: 2),
            (id: "lost", name: "C", style: "axe", keys: "D D", finisher: "heavy"),
            (id: "over", name: "D", style: "axe", keys: "D D L", finisher: "heavy"),
        ]"#,
    );
    let rival = |book: &Book, id| {
        let found = book.rival_of(rules.combo(id).unwrap());
        found.map(|it| (it.combo.id.to_string(), it.holds, it.off_beat))
    };
    let mut book = Book::new(rules.clone());
    assert_eq!(rival(&book, "short"), None);
    assert_eq!(rival(&book, "lost"), Some(("over".into(), true, vec![])));
    book.set_level("axe", 2).unwrap();
    assert_eq!(rival(&book, "short"), Some(("long".into(), true, vec![1])));
    book.set_hold_policy(HoldPolicy::FireAndContinue);
    assert_eq!(rival(&book, "short"), None);
}

#[test]
fn a_style_has_no_use_for_pools_that_its_moves_leave_alone() {
    let mut book = Book::new(load(
        r#"stats: [(id: "rage", max: 10), (id: "air", max: 10, regen: -1)],
        moves: [(id: "fists_heavy", costs: {"rage": 5})]"#,
    ));
    assert_eq!(book.unused_pools(), ["mana", "rage"]);
    book.set_style("hand_to_hand").unwrap();
    assert_eq!(book.unused_pools(), ["mana"]);
    book.set_style("magic").unwrap();
    assert_eq!(book.unused_pools(), ["rage"]);
}
