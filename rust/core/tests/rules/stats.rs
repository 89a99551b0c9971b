//! The one stat table: modifiers that add or multiply, from any source, on factors and on pools.

use riposte_core::*;

use crate::yard::*;

fn modifier(stat: impl Into<StatId>, add: f64, times: f64) -> StatModifier {
    StatModifier { stat: stat.into(), add, times }
}

#[test]
fn adds_come_before_factors_whatever_their_source_and_leave_no_drift() {
    let Yard { mut battle, player, .. } = Yard::new();
    let fleet =
        rules(r#"(effects: [(id: "a", passive: true, parts: [Modify(stat: Speed, times: 2)])])"#);
    battle.set_passives(player, "boots", Some(&fleet), &["a".into()]).unwrap();
    battle.set_modifiers(player, "ring", &[modifier(Stat::Speed, 0.0, 3.0)]).unwrap();
    battle.set_modifiers(player, "tonic", &[modifier(Stat::Speed, 0.5, 1.0)]).unwrap();
    assert_eq!(battle.fighter(player).unwrap().stat(Stat::Speed), 9.0);
    for step in 1..100 {
        let odd = modifier(Stat::Speed, 0.1 * f64::from(step), 1.0 / 3.0);
        battle.set_modifiers(player, "ring", &[odd]).unwrap();
    }
    battle.set_modifiers(player, "ring", &[]).unwrap();
    assert_eq!(battle.fighter(player).unwrap().stat(Stat::Speed), 3.0);
    assert!(battle.set_modifiers(player, "ring", &[modifier(Stat::Speed, f64::NAN, 1.0)]).is_err());
}

#[test]
fn a_modifier_changes_a_pools_maximum_and_so_its_regeneration() {
    let mut yard = Yard::new();
    let (player, base) = (yard.player, yard.view(yard.player).most(Pool::Mana));
    yard.battle.set_modifiers(player, "robe", &[modifier(Pool::Mana, 10.0, 2.0)]).unwrap();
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
    battle.set_modifiers(player, "banner", &[modifier(Id::from("overdrive"), 25.0, 1.0)]).unwrap();
    battle.set_overdrive(player, 1e6).unwrap();
    assert_eq!(battle.fighter(player).unwrap().overdrive(), most + 25.0);
    let told = FightEvent::StatChanged("overdrive".into(), most + 25.0);
    assert_eq!(battle.take_events().next_back().unwrap().what, told.into());
}

#[test]
fn a_maximum_health_of_nothing_kills() {
    let Yard { mut battle, player, .. } = Yard::new();
    battle.set_modifiers(player, "curse", &[modifier(Pool::Health, 0.0, 0.0)]).unwrap();
    battle.set_modifiers(player, "curse", &[]).unwrap();
    let fighter = battle.fighter(player).unwrap();
    assert_eq!((fighter.is_alive(), fighter.amount(Pool::Health)), (false, 0.0));
}
