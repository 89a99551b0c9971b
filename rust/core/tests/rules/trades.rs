//! Blows of one moment all land, and the order of the fighters decides nothing.

use std::sync::{Arc, LazyLock};

use riposte_core::*;

use crate::yard::*;

/// Every blow would stagger, and `late` comes a millisecond after the rest.
const DATA: &str = r#"(
    effects: [
        (id: "drain", parts: [HealAttacker(share: 0.5)]),
        (id: "feast", parts: [Heal(amount: 50)]),
        (id: "leech", passive: true, parts: [On(event: Hit, effect: "drain"), On(event: Kill, effect: "feast")]),
        (id: "fury", passive: true, parts: [ModifyIf(stat: DamageDealt, times: 2, when: [HealthBelow(0.9)])]),
    ],
    moves: [
        (id: "cut", windup: 0.21, telegraph: 0.51, damage: 30, poise: 500, hit_stop: 0.1),
        (id: "late", windup: 0.211, telegraph: 0.511, damage: 30, poise: 500, hit_stop: 0.1),
        (id: "tap", windup: 0.21, damage: 30, poise: 0, hit_stop: 0.1),
        (id: "nick", windup: 0.21, damage: 5, poise: 0, hit_stop: 0),
        (id: "flurry", windup: 0.21, telegraph: 0.51, active: 0.3, hits: 3, damage: 10, poise: 0, hit_stop: 0.05),
        (id: "lunge", windup: 0.21, telegraph: 0.51, active: 0.5, advance: 4, damage: 30, poise: 500),
        (id: "dart", windup: 0.21, telegraph: 0.51, damage: 30, poise: 500, delivery: Shot()),
        (id: "late_dart", windup: 0.211, damage: 30, delivery: Shot()),
        (id: "bomb", windup: 0.21, telegraph: 0.51, damage: 30, poise: 500, delivery: Zone(look: "fire", radius: 1, range: 9, pulses: 1, lasts: 0.1)),
    ],
    enemies: [(id: "twin", health: 100, speed: 0, patterns: [
        (id: "cut", moves: ["cut"], rest: (9, 9)),
        (id: "late", moves: ["late"], rest: (9, 9)),
        (id: "flurry", moves: ["flurry"], rest: (9, 9)),
        (id: "lunge", moves: ["lunge"], rest: (9, 9), range: (0, 9)),
        (id: "dart", moves: ["dart"], rest: (9, 9)),
        (id: "bomb", moves: ["bomb"], rest: (9, 9)),
    ])],
)"#;

/// Each with a distance that suits it.
const ATTACKS: [(&str, f32); 5] =
    [("cut", 1.5), ("flurry", 1.5), ("lunge", 6.0), ("dart", 4.0), ("bomb", 4.0)];
const ANY_RATE: [i64; 5] = [7, 30, 60, 144, 1000];

fn data() -> Arc<Rules> {
    static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| rules(DATA));
    Arc::clone(&RULES)
}

/// Two players of 100 health, face to face.
fn duel(rate: i64, apart: f32) -> (Yard, [FighterId; 2]) {
    let mut yard = Yard::with(&Book::new(data())).at_rate(rate);
    let pair = [yard.player, yard.dummy(apart, 0.0)];
    yard.battle.set_book(pair[1], &Book::new(data()), true).unwrap();
    for id in pair {
        yard.set(id, |it| (it.max_health, it.max_poise) = (Some(100.0), Some(50.0)));
    }
    (yard, pair)
}

fn fight(yard: &mut Yard, pair: [FighterId; 2], moves: [&str; 2]) -> [f64; 2] {
    for (id, used) in pair.into_iter().zip(moves) {
        match yard.view(id).archetype() {
            Some(_) => _ = yard.battle.order_attack(id, used).unwrap(),
            None => assert!(yard.battle.use_move(id, used).unwrap()),
        }
    }
    yard.run(ms(2000));
    pair.map(|id| yard.lost(id))
}

fn give_brains(yard: &mut Yard, pair: [FighterId; 2]) {
    for (team, id) in (0..).zip(pair) {
        let mut setup = BrainSetup::new("twin");
        setup.attacks_by_itself = false;
        yard.battle.set_brain(id, &data(), setup).unwrap();
        yard.set(id, |it| it.team = Some(team));
    }
    yard.run(ms(500));
}

#[test]
fn equal_blows_trade_between_players_and_between_enemies() {
    for (rate, (used, apart)) in ANY_RATE.into_iter().flat_map(|it| ATTACKS.map(|by| (it, by))) {
        for (brains, health) in [(false, 100.0), (false, 30.0), (true, 100.0), (true, 30.0)] {
            let (mut yard, pair) = duel(rate, apart);
            pair.into_iter().for_each(|id| yard.set(id, |it| it.max_health = Some(health)));
            if brains {
                give_brains(&mut yard, pair);
            }
            let case = format!("{used} at {rate} a second, brains {brains}, health {health}");
            assert_eq!(fight(&mut yard, pair, [used; 2]), [30.0; 2], "{case}");
            let fates = pair.map(|id| {
                let ended = heard!(yard, id, at, EventKind::Fight(FightEvent::MoveEnded(_, whole)) => (at, whole));
                (yard.view(id).is_alive(), yard.reactions(id), ended)
            });
            assert_eq!((&fates[0], fates[0].0), (&fates[1], health > 30.0), "{case}");
        }
    }
}

#[test]
fn enemies_trade_in_a_crowd_too() {
    let (mut yard, pair) = duel(60, 1.5);
    (0..80_u8).for_each(|n| _ = yard.enemy("bandit", 500.0 + f32::from(n) * 3.0, 0.0));
    give_brains(&mut yard, pair);
    assert_eq!(fight(&mut yard, pair, ["cut"; 2]), [30.0; 2]);
}

#[test]
fn passives_see_a_trade_alike_from_both_sides() {
    let results = [("fury", 100.0, 30.0), ("leech", 100.0, 15.0), ("leech", 30.0, 30.0)];
    for (used, apart) in [("cut", 1.5), ("dart", 4.0), ("bomb", 4.0)] {
        for (passive, health, lost) in results {
            let (mut yard, pair) = duel(60, apart);
            for id in pair {
                yard.set(id, |it| it.max_health = Some(health));
                yard.battle.set_passives(id, "test", None, &[passive.into()]).unwrap();
            }
            assert_eq!(fight(&mut yard, pair, [used; 2]), [lost; 2], "{used} with {passive}");
            let counts = pair.map(
                |id| heard!(yard, id, EventKind::Input(InputEvent::HitCountChanged(to)) => to),
            );
            assert_eq!(counts[0], counts[1]);
        }
    }
}

#[test]
fn a_blow_that_is_a_millisecond_earlier_wins_at_any_rate() {
    for rate in ANY_RATE {
        for (late, brains) in [("late", false), ("late", true), ("late_dart", false)] {
            for (moves, lost) in [(["cut", late], [0.0, 30.0]), ([late, "cut"], [30.0, 0.0])] {
                let (mut yard, pair) = duel(rate, 1.5);
                if brains {
                    give_brains(&mut yard, pair);
                }
                assert_eq!(fight(&mut yard, pair, moves), lost, "{moves:?} at {rate} a second");
            }
        }
    }
}

#[test]
fn hit_stop_puts_a_later_blow_off_by_its_length_and_no_more() {
    for rate in ANY_RATE {
        for first in [0, 1] {
            let (mut yard, pair) = duel(rate, 1.5);
            let pair = [pair[first], pair[1 - first]];
            yard.battle.use_move(pair[0], "tap").unwrap();
            yard.battle.use_move(pair[1], "late").unwrap();
            yard.run(Micros(310_999));
            assert_eq!(pair.map(|id| yard.lost(id)), [0.0, 30.0], "at {rate} a second");
            yard.run(Micros(1));
            assert_eq!(pair.map(|id| yard.lost(id)), [30.0; 2], "at {rate} a second");
        }
    }
}

#[test]
fn of_two_blows_at_once_on_one_who_can_take_only_one_the_harder_lands() {
    for moves in [["tap", "nick"], ["nick", "tap"]] {
        let (mut yard, [first, victim]) = duel(60, 1.5);
        let second = yard.dummy(3.0, 0.0);
        yard.set(second, |it| it.team = Some(0));
        yard.battle.set_book(second, &Book::new(data()), true).unwrap();
        yard.set(victim, |it| it.invulnerable_after_hit = ms(500));
        fight(&mut yard, [first, second], moves);
        assert_eq!(yard.answers(victim), [Answer::None, Answer::Invulnerable]);
        assert_eq!(yard.lost(victim), 30.0);
    }
}
