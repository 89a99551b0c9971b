//! Hostile, neutral and allied teams, and friendly fire.

use riposte_core::*;

use crate::yard::*;

#[test]
fn an_ally_is_hit_only_by_friendly_fire() {
    use Relation::*;
    for (relation, friendly_fire, is_hit) in [
        (Hostile, false, true),
        (Neutral, false, true),
        (Allied, false, false),
        (Allied, true, true),
    ] {
        let mut yard = Yard::new();
        let other = yard.dummy(1.2, 0.0);
        yard.battle.set_relation(1, 0, relation).unwrap();
        yard.battle.set_friendly_fire(friendly_fire);
        yard.tap(Key::Light);
        yard.run(ms(1000));
        assert_eq!((yard.lost(other) > 0.0, yard.lost(yard.player)), (is_hit, 0.0), "{relation:?}");
        assert_eq!(yard.battle.relation(0, 1), relation);
    }
    assert_eq!(Battle::new(1).set_relation(2, 2, Hostile), Err(Error::SameTeam));
}

#[test]
fn a_neutral_enemy_fights_only_once_it_is_hit_and_until_peace_is_made() {
    let mut yard = Yard::with_anvil();
    let bandit = yard.enemy("bandit", 2.0, 0.0);
    let attacks_after = |yard: &mut Yard, change: &dyn Fn(&mut Yard)| {
        change(yard);
        yard.run(ms(2000));
        let before = yard.moves(bandit).len();
        yard.run(ms(10_000));
        yard.moves(bandit).len() > before
    };
    let set = |relation| move |it: &mut Yard| it.battle.set_relation(0, 1, relation).unwrap();
    assert!(!attacks_after(&mut yard, &set(Relation::Neutral)));
    assert!(attacks_after(&mut yard, &|it| _ = it.hit(bandit, 1.0, Some(it.player))));
    assert!(!attacks_after(&mut yard, &set(Relation::Neutral)));
    assert!(attacks_after(&mut yard, &set(Relation::Hostile)));
    assert!(!attacks_after(&mut yard, &set(Relation::Allied)));
}

#[test]
fn take_move_spares_the_attacker_and_its_allies() {
    let mut yard = Yard::new();
    let (player, ally) = (yard.player, yard.dummy(1.2, 0.0));
    yard.battle.set_relation(0, 1, Relation::Allied).unwrap();
    for friendly_fire in [false, true] {
        yard.battle.set_friendly_fire(friendly_fire);
        let hits = [player, ally].map(|it| yard.battle.take_move(it, "heavy", Some(player)));
        assert_eq!(hits.map(|it| it.unwrap().is_some()), [false, friendly_fire]);
    }
}
