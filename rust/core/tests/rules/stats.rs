//! The one stat table: modifiers that add or multiply, from any source, on factors and on pools.

use riposte_core::*;

use crate::yard::*;

fn modifier(stat: &str, add: f64, times: f64) -> Modifier {
    Modifier { stat: stat.into(), add, times }
}

#[test]
fn adds_come_before_factors_whatever_their_source_and_leave_no_drift() {
    let Yard { mut battle, player, .. } = Yard::new();
    let fleet =
        rules(r#"(effects: [(id: "a", passive: true, parts: [Modify(stat: Speed, times: 2)])])"#);
    battle.set_passives(player, "boots", Some(&fleet), &["a".into()]).unwrap();
    battle.set_modifiers(player, "ring", &[modifier("speed", 0.0, 3.0)]).unwrap();
    battle.set_modifiers(player, "tonic", &[modifier("speed", 0.5, 1.0)]).unwrap();
    assert_eq!(battle.fighter(player).unwrap().stat("speed").unwrap().value, 9.0);
    for step in 1..100 {
        let odd = modifier("speed", 0.1 * f64::from(step), 1.0 / 3.0);
        battle.set_modifiers(player, "ring", &[odd]).unwrap();
    }
    battle.set_modifiers(player, "ring", &[]).unwrap();
    assert_eq!(battle.fighter(player).unwrap().stat("speed").unwrap().value, 3.0);
    assert!(battle.set_modifiers(player, "ring", &[modifier("speed", f64::NAN, 1.0)]).is_err());
}

#[test]
fn a_modifier_changes_a_pools_maximum_and_so_its_regeneration() {
    let mut yard = Yard::new();
    let (player, base) = (yard.player, yard.view(yard.player).most(Pool::Mana));
    yard.battle.set_modifiers(player, "robe", &[modifier("max_mana", 10.0, 2.0)]).unwrap();
    let most = (base + 10.0) * 2.0;
    assert_eq!(
        (yard.view(player).most(Pool::Mana), yard.view(player).amount(Pool::Mana)),
        (most, most)
    );
    yard.battle.set_pool(player, Pool::Mana, 0.0).unwrap();
    yard.run(ms(1000));
    assert_same(
        yard.view(player).amount(Pool::Mana),
        most * Rules::built_in().tuning().mana_regain,
    );
    yard.battle.set_modifiers(player, "robe", &[]).unwrap();
    assert_eq!(yard.view(player).most(Pool::Mana), base);
}

#[test]
fn a_rules_pool_is_in_the_same_table() {
    let Yard { mut battle, player, .. } = Yard::new();
    let most = Rules::built_in().tuning().overdrive;
    battle.set_modifiers(player, "banner", &[modifier("max_overdrive", 25.0, 1.0)]).unwrap();
    battle.set_overdrive(player, 1e6).unwrap();
    assert_eq!(battle.fighter(player).unwrap().overdrive(), most + 25.0);
    let told = FightEvent::StatChanged("overdrive".into(), most + 25.0);
    assert_eq!(battle.take_events().next_back().unwrap().what, told.into());
}

#[test]
fn a_maximum_keeps_the_share_so_changing_gear_neither_heals_nor_kills() {
    let mut yard = Yard::new();
    let (player, most) = (yard.player, yard.stat(yard.player, "max_health"));
    yard.fill(Pool::Health, most / 4.0);
    for times in [0.0, 3.0] {
        yard.battle.set_modifiers(player, "gear", &[modifier("max_health", 0.0, times)]).unwrap();
        yard.battle.set_modifiers(player, "gear", &[]).unwrap();
        assert!(yard.me().is_alive());
        assert_same(yard.stat(player, "health"), most / 4.0);
    }
    let refused = yard.battle.set_modifiers(player, "gear", &[modifier("health", 1.0, 1.0)]);
    assert!(refused.unwrap_err().to_string().contains("max_health"));
}

#[test]
fn a_stat_starts_from_the_fighter_then_its_archetype_then_the_data() {
    let mut yard = Yard::of(
        r#"stats: [(id: "strength", base: 10, max: 20), (id: "max_health", base: 50, scales: {"strength": 5})],
           enemies: [(id: "bandit", stats: {"strength": 4})]"#,
    );
    let (player, bandit) = (yard.player, yard.own_puppet("bandit", 5.0));
    assert_eq!([player, bandit].map(|id| yard.stat(id, "strength")), [10.0, 4.0]);
    yard.set(bandit, |it| _ = it.stats.insert("strength".into(), 7.0));
    assert_eq!((yard.stat(bandit, "strength"), yard.me().most(Pool::Health)), (7.0, 100.0));
    yard.battle.set_stat(player, "strength", 1e3).unwrap();
    assert_eq!((yard.stat(player, "strength"), yard.me().most(Pool::Health)), (20.0, 150.0));
    let typo = yard.battle.set_stat(player, "strenght", 1.0).unwrap_err();
    assert!(typo.to_string().contains("\"strength\""), "{typo}");
}

#[test]
fn a_pool_regenerates_after_its_delay_alike_at_any_step_rate() {
    for rate in [7, 60, 1000] {
        let sections = r#"stats: [(id: "rage", max: 100, regen: -2, regen_delay: 1)]"#;
        let mut yard = Yard::of(sections).at_rate(rate);
        yard.battle.set_stat(yard.player, "rage", 10.0).unwrap();
        let seen = [1000, 2500, 9000].map(|millis| {
            yard.run(ms(millis));
            yard.stat(yard.player, "rage")
        });
        assert_eq!(seen, [10.0, 5.0, 0.0]);
    }
}

#[test]
fn a_move_costs_any_stat_and_waits_for_its_cooldown() {
    let mut yard = Yard::of(
        r#"stats: [(id: "rage", max: 100)], moves: [(id: "roar", costs: {"rage": -40}),
           (id: "smite", costs: {"rage": 30}, cooldown: 2.5), (id: "pact", costs: {"health": 1000})]"#,
    );
    assert_eq!(yard.try_move("smite"), Err(Refusal::Cost("rage".into())));
    let tries = ["roar", "roar", "smite", "smite"].map(|it| yard.try_move(it));
    assert_eq!(tries, [Ok(()), Ok(()), Ok(()), Err(Refusal::Cooldown)]);
    assert_eq!(yard.me().cooldown_left(yard.me().rules().find_move("smite").unwrap()), ms(500));
    let mut restored = yard.clone();
    restored.run(ms(9000));
    restored.battle.restore(&yard.battle.snapshot()).unwrap();
    for mut yard in [yard, restored] {
        assert_eq!(["smite"; 2].map(|it| yard.try_move(it)), [Err(Refusal::Cooldown), Ok(())]);
        assert_eq!(yard.stat(yard.player, "rage"), 20.0);
        assert_eq!(yard.try_move("pact"), Err(Refusal::Cost("health".into())));
    }
}

#[test]
fn an_enemy_keeps_to_its_cooldown_and_winds_up_with_no_telegraph() {
    let mut yard = Yard::of(
        r#"moves: [(id: "claw", windup: 0.6, damage: 1, cooldown: 10)],
           enemies: [(id: "ghoul", health: 30, patterns: [(id: "a", moves: ["claw"], rest: (1, 2))])]"#,
    );
    let rules = yard.me().book().unwrap().rules().clone();
    let ghoul = yard.enemy_with(&rules, BrainSetup::new("ghoul"), 1.5, 0.0);
    yard.run_until(|it| it.view(ghoul).timeline().is_some());
    assert_eq!(yard.view(ghoul).timeline().unwrap().windup, ms(600));
    yard.run(ms(19_000));
    assert_eq!(yard.moves(ghoul), ["claw", "claw"]);
}

#[test]
fn a_condition_tests_any_stat() {
    let mut yard = Yard::of(
        r#"stats: [(id: "rage", max: 100)], effects: [(id: "fury", lasts: 9, parts: [
           ModifyIf(stat: "speed", add: 1, when: [AtLeast("rage", 50)])])]"#,
    );
    yard.apply("fury", yard.player, 0.0);
    let speeds = [49.0, 50.0].map(|rage| {
        yard.battle.set_stat(yard.player, "rage", rage).unwrap();
        yard.stat(yard.player, "speed")
    });
    assert_eq!(speeds, [1.0, 2.0]);
}

#[test]
fn a_lowered_maximum_takes_nothing_from_a_base() {
    let mut yard = Yard::of(r#"stats: [(id: "aim", base: 10, max: 30)]"#);
    let player = yard.player;
    yard.battle.set_modifiers(player, "curse", &[modifier("max_aim", -25.0, 1.0)]).unwrap();
    let cursed = yard.me().stat("aim").unwrap();
    assert_eq!((cursed.base, cursed.value), (10.0, 5.0));
    yard.battle.set_stat(player, "aim", cursed.base + 1.0).unwrap();
    yard.battle.set_modifiers(player, "curse", &[]).unwrap();
    assert_eq!(yard.stat(player, "aim"), 11.0);
}

#[test]
fn a_pool_keeps_no_hidden_surplus() {
    let mut yard = Yard::of(
        r#"stats: [(id: "ammo", max: 6, regen: 1), (id: "charge", max: 6)],
           moves: [(id: "zap", costs: {"charge": 1})]"#,
    );
    let bag = [modifier("max_ammo", 4.0, 1.0), modifier("max_charge", 4.0, 1.0)];
    let wear = |yard: &mut Yard, bag: &[Modifier]| {
        yard.battle.set_modifiers(yard.player, "bag", bag).unwrap();
        ["ammo", "charge"].map(|it| yard.stat(yard.player, it))
    };
    yard.run(ms(20_000));
    assert_eq!(wear(&mut yard, &bag), [6.0, 0.0]);
    yard.battle.set_stat(yard.player, "charge", 10.0).unwrap();
    yard.run(ms(2000));
    assert_eq!((wear(&mut yard, &bag), wear(&mut yard, &[])), ([8.0, 10.0], [6.0, 6.0]));
    yard.run(ms(10_000));
    assert_eq!(wear(&mut yard, &bag), [6.0, 6.0]);
    let refused = yard.battle.set_modifiers(yard.player, "belt", &[modifier("ammo", 2.0, 1.0)]);
    assert!(refused.unwrap_err().to_string().contains("max_ammo"));
}

#[test]
fn what_a_modifier_has_taken_away_cannot_be_spent() {
    let mut yard =
        Yard::of(r#"stats: [(id: "faith", base: 5)], moves: [(id: "pray", costs: {"faith": 2})]"#);
    yard.battle.set_modifiers(yard.player, "doubt", &[modifier("faith", -2.0, 1.0)]).unwrap();
    let tries = ["pray"; 2].map(|it| yard.try_move(it));
    assert_eq!(tries, [Ok(()), Err(Refusal::Cost("faith".into()))]);
}

#[test]
fn a_stat_scales_healing_too() {
    let mut yard = Yard::of(
        r#"stats: [(id: "faith", base: 5)],
           moves: [(id: "pray", delivery: Heal(10), scales: {"faith": 2})]"#,
    );
    yard.fill(Pool::Health, 1.0);
    yard.try_move("pray").unwrap();
    assert_eq!(yard.me().amount(Pool::Health), 21.0);
}
