//! Passives, conditions and triggers, with data of the tests' own.

use std::sync::Arc;

use proptest::prelude::*;
use riposte_core::*;

use crate::yard::*;

fn wear(yard: &mut Yard, id: FighterId, rules: &Arc<Rules>, effects: &[&str]) {
    let effects: Vec<_> = effects.iter().map(Id::new).collect();
    yard.battle.set_passives(id, "test", Some(rules), &effects).unwrap();
}

fn wearing(parts: &str) -> Yard {
    let (mut yard, text) =
        (Yard::with_anvil(), format!("(effects: [(id: \"a\", passive: true, parts: [{parts}])])"));
    let player = yard.player;
    wear(&mut yard, player, &rules(&text), &["a"]);
    yard
}

fn triggered(yard: &Yard, id: FighterId) -> usize {
    heard!(yard, id, EventKind::Fight(FightEvent::PassiveTriggered(_)) => ()).len()
}

#[test]
fn each_source_replaces_only_its_own_and_an_effect_counts_once() {
    let mut yard = Yard::new();
    let mut set = |source, effects: &[&str]| {
        let effects: Vec<_> = effects.iter().map(Id::new).collect();
        let done = yard.battle.set_passives(yard.player, source, None, &effects);
        (done.map_err(|error| error.to_string()), yard.me().stat("damage_taken").unwrap().value)
    };
    assert_eq!(set("armour", &["hide_vest"]), (Ok(()), 0.85));
    assert_eq!(set("gift", &["hide_vest", "ironskin"]), (Ok(()), 0.425));
    let (refused, unchanged) = set("gift", &["iron_mail", "hide_vets"]);
    assert!(refused.unwrap_err().contains("did you mean \"hide_vest\""));
    assert_eq!(unchanged, 0.425);
    assert_eq!(set("gift", &[]), (Ok(()), 0.85));
    assert_eq!(set("armour", &[]), (Ok(()), 1.0));
}

#[test]
fn a_cooldown_outlasts_taking_off_dying_and_travelling() {
    let (mut yard, built_in) = (Yard::new(), Rules::built_in());
    let player = yard.player;
    wear(&mut yard, player, &built_in, &["amber_drop"]);
    assert_eq!(yard.hit(player, 10.0, None).answer, Answer::Invulnerable);
    wear(&mut yard, player, &built_in, &[]);
    wear(&mut yard, player, &built_in, &["amber_drop"]);
    assert!(yard.hit(player, 1000.0, None).killed);

    let mut other = Yard::new().at_rate(1);
    other.run(ms(60_000));
    let player = other.battle.admit(yard.battle.remove_fighter(player).unwrap());
    other.battle.revive(player).unwrap();
    assert_eq!(other.hit(player, 10.0, None).answer, Answer::None);
    other.run(ms(20_000));
    assert_eq!(other.hit(player, 10.0, None).answer, Answer::Invulnerable);
}

#[test]
fn a_timed_effect_has_triggers_only_while_it_lasts() {
    let rules = rules(r#"(effects: [(id: "ward", lasts: 1, parts: [On(event: StopBlow)])])"#);
    let mut yard = Yard::new();
    let player = yard.player;
    yard.battle.apply_effect(Some(&rules), "ward", None, player, 0.0).unwrap();
    let damage = [999, 1].map(|pause| {
        yard.run(ms(pause));
        yard.hit(player, 10.0, None).breakdown.total()
    });
    assert_eq!(damage, [0.0, 10.0]);
}

#[test]
fn a_chance_follows_the_battles_dice() {
    let count = |seed| {
        let mut yard = wearing("On(event: Hurt, chance: 0.25)");
        yard.battle.reseed(seed);
        (0..1000).for_each(|_| _ = yard.hit(yard.player, 1.0, None));
        triggered(&yard, yard.player)
    };
    assert_near(count(1) as f64, 250.0, 45.0);
    assert_eq!(count(1), count(1));
    assert_ne!(count(1), count(2));
}

#[test]
fn conditions_ask_after_the_effects_of_both() {
    let mut yard = wearing(
        r#"ModifyIf(stat: DamageTaken, times: 0.5, when: [FoeHas("slowed")], unless: [Has("swift")])"#,
    );
    let (player, foe) = (yard.player, yard.dummy(2.0, 0.0));
    let damage = [("swift", foe), ("slowed", foe), ("swift", player)].map(|(effect, on)| {
        yard.apply(effect, on, 0.0);
        yard.hit(player, 10.0, Some(foe)).breakdown.total()
    });
    assert_eq!(damage, [10.0, 5.0, 10.0]);
}

#[test]
fn what_a_trigger_sets_off_starts_no_chain() {
    let mut yard = wearing(
        r#"On(event: Hurt, effect: "thorns", on_foe: true), On(event: Healed, effect: "leeched"),
           On(event: Hit, effect: "wind_blade")"#,
    );
    let (player, foe) = (yard.player, yard.dummy(2.0, 0.0));
    wear(&mut yard, foe, &Rules::built_in(), &["bramble_heart"]);
    yard.tap(Key::Light);
    yard.run(ms(3000));
    assert_eq!([yard.lost(player), yard.lost(foe)], [30.0, 30.0 + 18.0]);
    yard.battle.heal(player, 1.0).unwrap();
    assert_eq!(yard.lost(player), 9.0);
}

#[test]
fn two_who_stop_blows_by_dealing_them_come_to_an_end() {
    let rules = rules(
        r#"(effects: [(id: "a", passive: true, parts: [On(event: StopBlow, effect: "thorns", on_foe: true)])])"#,
    );
    let mut yard = Yard::new();
    let (player, foe) = (yard.player, yard.dummy(2.0, 0.0));
    [player, foe].into_iter().for_each(|it| wear(&mut yard, it, &rules, &["a"]));
    yard.hit(player, 10.0, Some(foe));
    assert_eq!(yard.lost(player) + yard.lost(foe), 10.0);
}

#[test]
fn a_trigger_between_steps_meets_those_who_are_there_now() {
    let mut yard = wearing(r#"On(event: Hurt, effect: "shockwave")"#);
    let gone = yard.dummy(1.0, 0.0);
    yard.run(MS);
    yard.battle.remove_fighter(gone).unwrap();
    let new = yard.dummy(2.0, 0.0);
    yard.hit(yard.player, 10.0, None);
    assert_eq!(yard.lost(new), 5.0);
}

#[test]
fn staggers_by_effect_cannot_hold_a_foe_for_ever() {
    let mut yard = Yard::new().at_rate(60);
    let foe = yard.dummy(2.0, 0.0);
    let free = (0..20).filter(|_| {
        yard.apply("daze", foe, 0.0);
        yard.run(ms(500));
        yard.view(foe).state() != FighterState::Stagger
    });
    assert!(free.count() >= 4);
}

#[test]
fn any_move_can_be_used_under_the_rules_of_an_attack() {
    let mut yard = Yard::new();
    let player = yard.player;
    assert!(yard.battle.use_move(player, "bow_shto").unwrap_err().to_string().contains("bow_shot"));
    yard.tap(Key::Light);
    assert_eq!(yard.battle.use_move(player, "bow_shot"), Ok(false));
    yard.run(ms(200));
    assert_eq!(yard.battle.use_move(player, "bow_shot"), Ok(true));
    yard.run(ms(1500));
    assert_eq!(yard.moves(player), ["light_one", "bow_shot"]);
    yard.fill(Pool::Stamina, 0.0);
    assert_eq!(yard.battle.use_move(player, "hook_throw"), Ok(false));
}

#[test]
fn a_bomb_stays_on_this_side_of_a_wall_and_bursts_on_time() {
    for rate in RATES {
        let mut yard = Yard::new().at_rate(rate);
        yard.wall = Wall(Some(1.5));
        let (beside, beyond) = (yard.dummy(-0.5, 1.0), yard.dummy(2.5, 0.0));
        yard.set(beside, |it| it.max_poise = Some(1.0));
        yard.battle.use_move(yard.player, "bomb_throw").unwrap();
        yard.run(ms(1379));
        assert_eq!(yard.lost(beside), 0.0);
        yard.run(ms(2));
        assert_eq!([yard.lost(beside), yard.lost(beyond)], [110.0, 0.0]);
        yard.run(ms(1000));
        assert!(yard.view(beside).position().x < -2.0);
    }
}

#[test]
fn a_trap_that_nobody_treads_on_is_spent() {
    let mut yard = Yard::new().at_rate(1);
    yard.battle.use_move(yard.player, "jaw_trap_set").unwrap();
    yard.run(ms(90_000));
    assert_eq!(yard.battle.projectiles().count(), 1);
    yard.run(ms(1000));
    let ends =
        heard!(yard, yard.player, EventKind::Fight(FightEvent::ProjectileEnded(_, end)) => end);
    assert_eq!(ends, [ProjectileEnd::Spent]);
}

#[test]
fn faulty_parts_are_named_on_loading() {
    for (parts, cause) in [
        ("On(event: Roll, on_foe: true)", "Roll has no foe"),
        ("On(event: Attack, when: [BehindFoe])", "BehindFoe asks about a blow"),
        ("On(event: Hit, every: 0)", "every"),
        ("On(event: Hit, chance: 2)", "chance"),
        ("On(event: Hit, effect: \"bleeed\")", "did you mean \"bleed\""),
        ("On(event: Hit, unless: [Tagged(\"blasts\")])", "did you mean \"blast\""),
        ("ModifyIf(stat: Speed, times: 2, when: [Melee])", "Melee asks about a move"),
        ("ModifyIf(stat: Speed, times: -1)", "times"),
        ("Grant(knack: Slay, when: [FoeHealthBelow(25)])", "a share of health"),
        ("Swap(from: \"heavy\", to: \"nothing\")", "nothing"),
        ("Release(\"heavy\")", "Release needs a Shot or a Zone"),
        ("Stagger(reaction: \"dased\")", "did you mean \"dazed\""),
    ] {
        let text = format!("(effects: [\n(id: \"a\", lasts: 1, parts: [{parts}])])");
        let error = Rules::load("test.ron", text.as_bytes()).unwrap_err();
        assert!(error.line == 2 && error.to_string().contains(cause), "{parts}: {error}");
    }
    let fleeting = r#"(effects: [(id: "a", parts: [On(event: Hit)])])"#;
    assert!(Rules::load("t", fleeting.as_bytes()).unwrap_err().to_string().contains("passive"));
}

#[test]
fn an_effect_is_refused_where_it_could_do_nothing() {
    let effects = r#"effects: [
        (id: "worn", passive: true, parts: [Modify(stat: Speed, times: 2)]),
        (id: "once", parts: [Stagger(reaction: "dazed")]),
    ]"#;
    for (entry, cause) in [
        (r#"moves: [(id: "m", effect: "worn")]"#, "is only worn"),
        (r#"hazards: [(id: "h", effect: "worn")]"#, "is only worn"),
    ] {
        let error = Rules::load("t", format!("({effects},\n{entry})").as_bytes()).unwrap_err();
        assert!(error.line == 5 && error.to_string().contains(cause), "{entry}: {error}");
    }
    let mixed = r#"(effects: [(id: "a", passive: true, parts: [Stagger(reaction: "dazed")])])"#;
    assert!(Rules::load("t", mixed.as_bytes()).unwrap_err().to_string().contains("never happen"));

    let (mut yard, rules) = (Yard::new(), rules(&format!("({effects})")));
    let player = yard.player;
    let worn = yard.battle.set_passives(player, "test", Some(&rules), &["once".into()]);
    assert_eq!(worn, Err(Error::NotWearable("once".into())));
    let applied = yard.battle.apply_effect(Some(&rules), "worn", None, player, 0.0);
    assert_eq!(applied, Err(Error::OnlyWorn("worn".into())));
}

#[test]
fn a_file_may_reuse_the_id_of_a_move_that_a_built_in_effect_releases() {
    let rules = rules(r#"(moves: [(id: "ember_trail", damage: 5), (id: "bow_shot")])"#);
    let mut yard = Yard::new();
    let player = yard.player;
    wear(&mut yard, player, &rules, &["ember_boots"]);
    yard.tap(Key::Dodge);
    assert_eq!((triggered(&yard, player), yard.battle.projectiles().count()), (1, 0));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_brawl_with_any_passives_on_everyone_stays_sound(
        picks in prop::collection::vec(any::<u64>(), 5),
        presses in prop::collection::vec(0..8_usize, 40),
    ) {
        let (mut yard, rules) = (Yard::with(&book_at("axe", 3)).at_rate(30), Rules::built_in());
        let kinds = ["bandit", "archer", "direwolf", "wild_boar"].into_iter().zip([2.0, 6.0, -3.0, -6.0]);
        let mut all: Vec<_> = kinds.map(|(kind, x)| yard.enemy(kind, x, 1.0)).collect();
        all.push(yard.player);
        for (&id, pick) in all.iter().zip(picks) {
            let passives = rules.effects().iter().filter(|it| it.passive).enumerate();
            let worn = passives.filter(|(place, _)| pick >> (place % 64) & 1 == 1);
            wear(&mut yard, id, &rules, &worn.map(|(_, it)| it.id.as_str()).collect::<Vec<_>>());
        }
        for press in presses {
            match ["bow_shot", "bomb_throw", "hook_throw"].get(press) {
                Some(used) => _ = yard.battle.use_move(yard.player, used).unwrap(),
                None => _ = yard.tap(Key::BUILT_IN[press - 3]),
            }
            yard.run(ms(300));
            for &id in &all {
                let (it, health) = (yard.view(id), yard.view(id).amount(Pool::Health));
                prop_assert!(it.position().is_finite() && health <= it.most(Pool::Health));
                prop_assert_eq!(it.is_alive(), health > 0.0);
                if !it.is_alive() {
                    yard.battle.revive(id).unwrap();
                }
            }
        }
        for id in all {
            let kills = yard.hits(id).iter().filter(|hit| hit.killed).count();
            prop_assert_eq!(kills, heard!(yard, id, EventKind::Fight(FightEvent::Died) => ()).len());
        }
        prop_assert!(yard.log.len() < 5000);
    }
}

#[test]
fn noticed_counts_from_a_passive_a_timed_effect_a_build_and_a_phase() {
    let data = rules(
        r#"(
            effects: [
                (id: "worn", passive: true, parts: [Modify(stat: Noticed, times: 0.1)]),
                (id: "timed", lasts: 9, parts: [Modify(stat: Noticed, times: 0.1)]),
            ],
            builds: [(id: "sneak", name: "Sneak", modifiers: [(stat: Noticed, times: 0.1)])],
            enemies: [(id: "shade", rarity: Boss, forms: 2, speed: 0,
                patterns: [(id: "a", ends_with: Form, rest: (1, 1)), (id: "b", ends_with: Ultimate, rest: (1, 1))],
                phases: [(name: "Unseen", modifiers: [(stat: Noticed, times: 0.1)])])],
        )"#,
    );
    for source in ["nothing", "worn", "timed", "build", "phase"] {
        let mut yard = Yard::with(&Book::new(Arc::clone(&data)));
        let player = yard.player;
        yard.set(player, |it| it.team = Some(0));
        match source {
            "worn" => wear(&mut yard, player, &data, &["worn"]),
            "timed" => yard.apply("timed", player, 0.0),
            "build" => yard.battle.set_build(player, Some("sneak")).unwrap(),
            "phase" => yard.battle.set_brain(player, &data, BrainSetup::new("shade")).unwrap(),
            _ => {}
        }
        let bandit = yard.enemy("bandit", 8.0, 0.0);
        yard.run(ms(100));
        let is_idle = yard.view(bandit).brain_state() == Some(BrainState::Idle);
        assert_eq!(is_idle, source != "nothing", "{source}");
    }
}

#[test]
fn conditions_see_a_worn_effect_on_the_wearer_and_on_the_foe() {
    let data = rules(
        r#"(effects: [
            (id: "cursed", passive: true),
            (id: "seer", passive: true, parts: [
                ModifyIf(stat: DamageTaken, times: 2, when: [Has("cursed")]),
                ModifyIf(stat: DamageTaken, times: 3, when: [FoeHas("cursed")]),
            ]),
        ])"#,
    );
    let mut yard = Yard::with_anvil();
    let (player, foe) = (yard.player, yard.dummy(1.5, 0.0));
    let mut taken = |own: &[&str], foes: &[&str]| {
        wear(&mut yard, player, &data, own);
        wear(&mut yard, foe, &data, foes);
        yard.hit(player, 1.0, Some(foe)).breakdown.total()
    };
    assert_eq!(taken(&["seer", "cursed"], &[]), 2.0);
    assert_eq!(taken(&["seer"], &["cursed"]), 3.0);
    assert_eq!(taken(&["seer"], &[]), 1.0);
}

#[test]
fn a_roll_counts_for_an_effect_that_comes_just_after_it() {
    let part = "ModifyIf(stat: Speed, times: 2, when: [JustRolled(0.7)])";
    let data = rules(&format!("(effects: [(id: \"a\", passive: true, parts: [{part}])])"));
    let mut yard = Yard::new();
    let player = yard.player;
    yard.tap(Key::Dodge);
    yard.run(ms(600));
    wear(&mut yard, player, &data, &["a"]);
    assert_eq!(yard.me().stat("speed").unwrap().value, 2.0);
    yard.run(ms(200));
    assert_eq!(yard.me().stat("speed").unwrap().value, 1.0);
}
