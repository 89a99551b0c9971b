use riposte_core::*;

use crate::yard::*;

fn holding(key: Key, time: Micros) -> Yard {
    let mut yard = Yard::new();
    yard.hold(key);
    yard.run(time);
    yard
}

fn blow_from(yard: &mut Yard, x: f32, z: f32, damage: f64) -> Answer {
    let foe = yard.dummy(yard.me().position().x + x, z);
    yard.hit(yard.player, damage, Some(foe)).answer
}

#[test]
fn a_dodge_is_invulnerable_for_most_of_its_length() {
    for (wait, answer) in [(0, Answer::Dodged), (359, Answer::Dodged), (360, Answer::None)] {
        assert_eq!(blow_from(&mut holding(Key::Dodge, ms(wait)), 1.0, 0.0, 10.0), answer);
    }
}

#[test]
fn a_guard_covers_the_front_only() {
    for (x, z, answer) in [
        (1.0, 0.0, Answer::Blocked),
        (0.3, 1.0, Answer::Blocked),
        (0.0, 1.0, Answer::None),
        (-1.0, 0.0, Answer::None),
    ] {
        assert_eq!(blow_from(&mut holding(Key::Guard, ms(1000)), x, z, 10.0), answer);
    }
}

#[test]
fn a_guard_costs_stamina_and_breaks_when_that_runs_out() {
    let mut yard = holding(Key::Guard, ms(1000));
    blow_from(&mut yard, 1.0, 0.0, 100.0);
    assert_eq!((yard.me().amount(Pool::Stamina), yard.lost(yard.player)), (40.0, 0.0));
    blow_from(&mut yard, 1.0, 0.0, 100.0);
    assert_eq!(yard.reactions(yard.player), ["guard_break"]);
    yard.run(ms(2000));
    assert!(!yard.hold(Key::Guard));
    yard.run(ms(1001));
    assert_eq!(yard.me().state(), FighterState::Guard, "a key that is still down raises it again");
}

#[test]
fn a_guard_raised_just_before_the_blow_parries() {
    for (wait, answer) in [(0, Answer::Parried), (200, Answer::Parried), (201, Answer::Blocked)] {
        assert_eq!(blow_from(&mut holding(Key::Guard, ms(wait)), 1.0, 0.0, 10.0), answer);
    }
}

#[test]
fn mashing_the_guard_does_not_parry() {
    let mut yard = Yard::new();
    yard.tap(Key::Guard);
    yard.run(ms(400));
    yard.tap(Key::Guard);
    assert_eq!(blow_from(&mut yard, 1.0, 0.0, 10.0), Answer::Blocked);
}

#[test]
fn a_parry_staggers_the_attacker() {
    let mut yard = Yard::new();
    let bandit = yard.puppet("bandit", 1.5, 0.0);
    yard.battle.order_attack(bandit, "two_cuts").unwrap();
    yard.run(ms(600));
    yard.tap(Key::Guard);
    yard.run(ms(3000));
    assert_eq!((yard.answers(yard.player), yard.lost(yard.player)), (vec![Answer::Parried], 0.0));
    assert_eq!((yard.reactions(bandit), yard.moves(bandit).len()), (vec!["stagger".into()], 1));
}

#[test]
fn a_parry_turns_a_projectile_back() {
    let mut yard = Yard::new();
    let archer = yard.puppet("archer", 9.0, 0.0);
    yard.battle.order_attack(archer, "shot").unwrap();
    yard.run_until(|yard| yard.battle.projectiles().any(|arrow| arrow.position.x < 2.0));
    yard.tap(Key::Guard);
    yard.run(ms(2000));
    assert_eq!((yard.lost(yard.player), yard.lost(archer)), (0.0, 24.0));
    assert_eq!(yard.hits(archer)[0].attacker, Some(yard.player));
}

#[test]
fn invulnerability_after_a_hit_is_a_setting_and_follows_only_moves() {
    for (setting, second) in [(0, Answer::None), (500, Answer::Invulnerable)] {
        let mut yard = Yard::new();
        yard.set(yard.player, |it| it.invulnerable_after_hit = ms(setting));
        yard.hit(yard.player, 1.0, None);
        for z in [0.5, -0.5] {
            let bandit = yard.puppet("bandit", 1.2, z);
            yard.battle.order_attack(bandit, "slash").unwrap();
        }
        yard.run(ms(1000));
        assert_eq!(yard.answers(yard.player), [Answer::None, Answer::None, second]);
    }
}

#[test]
fn the_reaction_goes_by_weight_unless_one_is_set_for_all() {
    for (attack, reaction) in
        [("bandit_slash", "flinch"), ("shield_bash", "knockback"), ("warlord_cleave", "knockdown")]
    {
        for plain in [None, Some("flinch")] {
            let mut yard = Yard::new();
            yard.set(yard.player, |it| it.plain_reaction = plain.map(Id::from));
            let foe = yard.puppet("bandit", 1.5, 0.0);
            yard.battle.order_attack(foe, attack).unwrap();
            yard.run(ms(1500));
            assert_eq!(yard.reactions(yard.player), [plain.unwrap_or(reaction)]);
            assert!(yard.me().position().x < -0.4);
        }
    }
}
