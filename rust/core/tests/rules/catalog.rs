use riposte_core::*;

use crate::yard::*;

#[test]
fn each_style_has_its_ten_combos_at_their_levels() {
    let rules = Rules::built_in();
    assert_eq!((rules.styles().len(), rules.combos().len()), (6, 60));
    let tiers =
        "basic basic advanced advanced advanced expert expert expert master master".split(' ');
    for style in rules.styles() {
        let ladder =
            rules.combos().iter().filter(|it| it.style == style.id).map(|it| (&*it.tier, it.level));
        assert!(ladder.eq(tiers.clone().zip([1, 2, 3, 4, 5, 6, 7, 8, 9, 9])), "{}", style.id);
    }
    let finishers: std::collections::HashSet<_> =
        rules.combos().iter().map(|it| &it.finisher).collect();
    assert_eq!(finishers.len(), 15);
}

/// Every combo, with every weapon of its style.
fn each_combo(check: impl Fn(&Combo, &Weapon)) {
    let rules = Rules::built_in();
    for combo in rules.combos() {
        for weapon in &rules.style(&combo.style).unwrap().weapons {
            check(combo, rules.weapon(weapon).unwrap());
        }
    }
}

#[test]
fn each_combo_is_made_from_its_own_keys_with_no_other_on_the_way() {
    each_combo(|combo, weapon| {
        for (level, rate) in [(combo.level.into(), 30), (10, 60), (10, 144)] {
            let mut yard = Yard::with(&book_at(&combo.style, level)).at_rate(rate);
            yard.battle.set_weapon(yard.player, &weapon.id).unwrap();
            yard.play(combo.keys);
            assert_eq!(yard.made(), [combo.id.as_str()], "level {level} with {}", weapon.id);
            assert_eq!(yard.string(), "");
        }
    });
}

#[test]
fn each_combo_lands_once_and_sets_off_its_effect() {
    each_combo(|combo, weapon| {
        let mut yard = Yard::with(&book_at(&combo.style, 10)).at_rate(60);
        yard.battle.set_weapon(yard.player, &weapon.id).unwrap();
        yard.fill(Pool::Health, 100.0);
        yard.play(combo.keys);
        let x = yard.me().position().x;
        let foes = [yard.dummy(x + 1.6, 0.0), yard.dummy(x + 2.2, 0.3)];
        yard.run(ms(2500));
        assert_eq!(yard.mastery(&combo.id), 5, "{} with {}", combo.id, weapon.id);
        let effects = foes
            .map(|foe| heard!(yard, foe, EventKind::Fight(FightEvent::EffectStarted(id, _)) => id));
        assert_eq!(effects, [Vec::from_iter(combo.effect.clone()), vec![]], "{}", combo.id);
    });
}

#[test]
fn every_finisher_costs_stamina() {
    each_combo(|combo, weapon| {
        for id in [weapon.finisher(&combo.finisher), weapon.plunge.as_ref().unwrap()] {
            assert!(Rules::built_in().find_move(id).unwrap().stamina > 0.0, "{id}");
        }
    });
}

#[test]
fn a_heavy_finisher_in_the_air_becomes_a_plunge() {
    let text =
        r#"(combos: [(id: "c", name: "C", style: "sword", keys: "J H", finisher: "whirlwind")])"#;
    for (wait, expected) in [(300, "plunge"), (800, "whirlwind")] {
        let mut yard = Yard::with(&Book::new(rules(text)));
        yard.tap(Key::Jump);
        yard.run(ms(wait));
        yard.tap(Key::Heavy);
        assert_eq!((yard.moves(yard.player), yard.made().len()), (vec![expected.into()], 1));
    }
}

#[test]
fn a_finisher_deals_its_move_times_power_and_rank_for_no_special_points() {
    let mut book = book_at("sword", 2);
    (0..20).for_each(|_| _ = book.record_made("cross_cut").unwrap());
    let mut yard = Yard::with(&book);
    yard.play(keys("L H"));
    let foe = yard.dummy(2.0, 0.0);
    yard.run(ms(450));
    let heavy = book.rules().find_move("heavy").unwrap().damage;
    assert_same(yard.lost(foe), heavy * 1.04 * 1.25 * 1.1);
    assert_eq!(yard.me().amount(Pool::SpecialPoints), 0.0);
}

#[test]
fn a_finisher_that_cannot_start_leaves_the_string_and_mastery_as_they_were() {
    let begun = || {
        let mut yard = Yard::new();
        yard.play(keys("L L"));
        yard.run(ms(210));
        yard
    };
    let mut buffered = begun();
    assert!(buffered.tap(Key::Heavy));
    assert_eq!(buffered.string(), "L L H*");
    buffered.hit(buffered.player, 25.0, None);

    let mut staggered = begun();
    staggered.hit(staggered.player, 25.0, None);
    assert!(!staggered.tap(Key::Heavy));

    let mut tired = begun();
    tired.fill(Pool::Stamina, 1.0);
    assert!(!tired.tap(Key::Heavy));

    for mut yard in [buffered, staggered, tired] {
        yard.run(ms(500));
        assert_eq!((yard.string(), yard.mastery("rising_strike")), ("L L".into(), 0));
    }
}

#[test]
fn sanctuary_heals_more_costs_mana_and_lands_only_if_it_heals() {
    let mend = Rules::built_in().find_move("mend").unwrap().clone();
    let Delivery::Heal(healing) = mend.delivery else { panic!("mend must heal") };
    for (health, healed, mastery) in [(100.0, healing * 1.4, 5), (300.0, 0.0, 2)] {
        let mut yard = Yard::with(&book_at("magic", 5));
        yard.fill(Pool::Health, health);
        yard.play(keys("G H"));
        assert_same(yard.me().amount(Pool::Mana), 100.0 - mend.mana);
        yard.run(ms(1000));
        assert_same(yard.me().amount(Pool::Health), health + healed);
        assert_eq!(yard.mastery("sanctuary"), mastery);
    }
}
