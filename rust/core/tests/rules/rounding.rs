//! Amounts that add up on paper add up in the game.

use riposte_core::*;

use crate::yard::*;

/// A whole, and the number of equal parts to cut it into. Few of the parts are exact in binary.
fn cuts() -> impl Iterator<Item = (f64, u8)> {
    [1.0, 0.3, 70.0, 100.0].into_iter().flat_map(|whole| (3..=14).map(move |parts| (whole, parts)))
}

/// A player with this data, who regains nothing.
fn yard_with(tuning: &str, sections: &str) -> Yard {
    let still = "stamina_regain: 0, mana_regain: 0, poise_regain: 0";
    Yard::with(&Book::new(rules(&format!("(tuning: ({still}, {tuning}), {sections})"))))
}

fn make(yard: &mut Yard, used: &str) {
    yard.battle.use_move(yard.player, used).unwrap();
    yard.run(ms(1500));
}

#[test]
fn the_last_of_the_blows_that_add_up_to_the_health_kills() {
    for ((health, blows), armor) in cuts().flat_map(|it| [0.0, 0.3, 0.9].map(|by| (it, by))) {
        let mut yard = Yard::new();
        yard.set(yard.player, |it| (it.max_health, it.armor) = (Some(health), armor));
        for blow in 1..=blows {
            let hit = yard.hit(yard.player, health / f64::from(blows) / (1.0 - armor), None);
            assert_eq!([hit.killed, !yard.me().is_alive()], [blow == blows; 2], "{health}/{blows}");
        }
    }
}

#[test]
fn a_little_health_is_not_rounding() {
    let mut yard = Yard::new();
    yard.set(yard.player, |it| it.max_health = Some(1e6));
    assert!(!yard.hit(yard.player, 1e6 - 0.001, None).killed && yard.me().is_alive());
}

#[test]
fn the_last_blow_sets_off_what_waits_for_a_kill() {
    for (health, blows) in cuts().filter(|it| it.0 > 50.0) {
        let saved = r#"effects: [(id: "a", passive: true, parts: [On(event: SurviveBlow)])]"#;
        let mut yard = yard_with(&format!("health: {health}"), saved);
        yard.battle.set_passives(yard.player, "test", None, &["a".into()]).unwrap();
        (0..blows).for_each(|_| _ = yard.hit(yard.player, health / f64::from(blows), None));
        assert_same(yard.me().amount(Pool::Health), 1.0);
    }
}

#[test]
fn ticks_that_add_up_to_the_health_kill() {
    for (health, ticks) in cuts() {
        let part = format!("DamageOverTime(share: 0.3, ticks: {ticks}, lethal: true)");
        let rot = format!("effects: [(id: \"rot\", lasts: 1, parts: [{part}])]");
        let mut yard = yard_with(&format!("health: {health}"), &rot).at_rate(30);
        yard.hit(yard.player, health * 0.7, None);
        yard.apply("rot", yard.player, health);
        yard.run(ms(1100));
        assert!(!yard.me().is_alive(), "{health}/{ticks}");
    }
}

#[test]
fn healing_that_adds_up_to_the_wound_makes_whole() {
    for (wound, heals) in cuts() {
        let mut yard = Yard::new();
        yard.set(yard.player, |it| it.max_health = Some(wound * 1.5));
        yard.hit(yard.player, wound, None);
        (0..heals).for_each(|_| _ = yard.battle.heal(yard.player, wound / f64::from(heals)));
        assert_eq!(yard.lost(yard.player), 0.0, "{wound}/{heals}");
    }
}

#[test]
fn blows_that_add_up_to_the_poise_stagger_and_to_the_stamina_break_the_guard() {
    for (whole, blows) in cuts() {
        let tuning = format!("health: 1000, poise: {whole}, stamina: {whole}, guard_stamina: 1");
        for guards in [false, true] {
            let mut yard = yard_with(&tuning, "").at_rate(30);
            let foe = yard.dummy(1.5, 0.0);
            _ = guards && yard.hold(Key::Guard);
            yard.run(ms(500));
            for blow in 1..=blows {
                yard.hit(yard.player, whole / f64::from(blows), Some(foe));
                let reacted = !yard.reactions(yard.player).is_empty();
                assert_eq!(reacted, blow == blows, "{whole}/{blows}, guarding {guards}");
            }
        }
    }
}

#[test]
fn blows_that_add_up_to_elemental_armour_break_it() {
    for (whole, blows) in cuts() {
        let damage = whole / f64::from(blows);
        let singe = format!("moves: [(id: \"singe\", element: \"fire\", damage: {damage})]");
        let mut yard = yard_with("wear_by_same: 1", &singe).at_rate(30);
        let (foe, book) = (yard.dummy(1.5, 0.0), yard.me().book().unwrap().clone());
        yard.battle.set_book(foe, &book, false).unwrap();
        yard.battle.set_elemental_armor(foe, Some(ElementalArmor::new("fire", whole))).unwrap();
        (0..blows).for_each(|_| make(&mut yard, "singe"));
        assert_eq!(
            heard!(yard, foe, EventKind::Armor(ArmorEvent::ArmorBroken) => ()).len(),
            1,
            "{whole}/{blows}"
        );
    }
}

#[test]
fn a_pool_pays_for_every_move_that_it_adds_up_to_and_no_more() {
    for (whole, uses) in cuts() {
        for (field, pool) in [("stamina", Pool::Stamina), ("mana", Pool::Mana)] {
            let cast = format!("moves: [(id: \"cast\", {field}: {})]", whole / f64::from(uses));
            let mut yard = yard_with(&format!("{field}: {whole}"), &cast).at_rate(30);
            (0..=uses).for_each(|_| make(&mut yard, "cast"));
            let made = yard.moves(yard.player).len();
            assert_eq!((made, yard.me().amount(pool)), (uses.into(), 0.0), "{field} {whole}");
        }
    }
}

#[test]
fn so_do_overdrive_morale_and_the_mana_for_rolled_reactions() {
    for (whole, uses) in cuts() {
        let cost = whole / f64::from(uses);
        let sections = format!(
            r#"moves: [(id: "wave")],
            actions: [(id: "spin", name: "Spin", kind: Offensive, aim: User, makes: "wave", cost: {cost}, morale: {cost})],
            defences: [(id: "duck", name: "Duck", kind: Dodge, mana: {cost}, outcomes: [(name: "None", chance: 1, takes: (0, 0))])],
            builds: [(id: "a", name: "A", actions: ["spin"], defences: ["duck"])]"#
        );
        let mut yard = yard_with(&format!("mana: {whole}, morale: 100"), &sections).at_rate(30);
        let player = yard.player;
        yard.battle.set_build(player, Some("a")).unwrap();
        yard.battle.set_lock_on(player, Some(LockSetup::default())).unwrap();
        yard.battle.set_rolls(player, Some(RollSetup::default())).unwrap();
        yard.battle.set_overdrive(player, whole).unwrap();
        yard.battle.set_morale(player, whole).unwrap();
        for used in 0..=uses {
            let spun = yard.battle.use_action(player, "spin", None).unwrap().is_none();
            yard.run(ms(1500));
            let ducked = yard.battle.roll_against(player, "duck", "wave", None).unwrap().is_some();
            assert_eq!([spun, ducked], [used < uses; 2], "{whole}/{uses}");
        }
        assert_eq!([yard.me().overdrive(), yard.me().morale()], [0.0; 2]);
    }
}

#[test]
fn exactly_a_share_of_health_starts_a_phase_and_is_not_below_that_share() {
    let data = rules(
        r#"(effects: [(id: "flee", passive: true, parts: [ModifyIf(stat: Speed, times: 2, when: [HealthBelow(0.66)])])])"#,
    );
    for (health, blows) in cuts() {
        let mut yard = Yard::new();
        let boss = yard.puppet("warlord", 50.0, 0.0);
        yard.set(boss, |it| it.max_health = Some(health));
        yard.battle.set_passives(boss, "test", Some(&data), &["flee".into()]).unwrap();
        (0..blows).for_each(|_| _ = yard.hit(boss, health * 0.34 / f64::from(blows), None));
        assert_eq!(yard.view(boss).stat("speed").unwrap().value, 1.0, "{health}/{blows}");
        yard.run(MS);
        assert_eq!(
            heard!(yard, boss, EventKind::Brain(BrainEvent::PhaseChanged(to)) => to),
            [1],
            "{health}/{blows}"
        );
    }
}
