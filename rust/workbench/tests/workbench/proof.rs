//! Every combo that the checker passes is made here by a player that shares no code with it.

use std::sync::Arc;

use riposte_core::*;
use riposte_workbench::{Severity, check};

use crate::{catalog, combo, rules};

const FRAME: Micros = Micros(16_667);

/// Whether presses on some frames make the rest of the combo, and no other on the way.
fn can_finish(mut battle: Battle, player: FighterId, combo: &Combo, index: usize) -> bool {
    let Some(riposte_core::Step { key, on_beat: star, .. }) = combo.keys.iter().nth(index) else {
        return false;
    };
    let string = |battle: &Battle| battle.fighter(player).unwrap().string().unwrap().keys();
    let (before, mut judged) = (string(&battle), Vec::new());
    for frame in 0..120 {
        let mut pressed = battle.clone();
        let taken = pressed.press(player, key).unwrap();
        pressed.release(player, key).unwrap();
        let mut events = pressed.clone();
        let on_beat = events
            .take_events()
            .any(|it| matches!(it.what, EventKind::Input(InputEvent::KeyJudged(_, true, _))));
        // The first frame of each way that the key can be judged, and a few later ones.
        let worth_trying = !judged.contains(&on_beat) || (index > 0 && frame % 12 == 0);
        if taken && (on_beat || !star) && worth_trying {
            judged.push(on_beat);
            let mut idle = pressed.clone();
            let made =
                idle.step(Micros::from_millis(1000), &mut OpenField).find_map(|it| match it.what {
                    EventKind::Input(InputEvent::FinisherStarted(id)) => Some(id),
                    _ => None,
                });
            let started = |it: Event| {
                matches!(
                    it.what,
                    EventKind::Fight(FightEvent::MoveStarted(_))
                        | EventKind::Input(InputEvent::DodgeStarted)
                        | EventKind::Input(InputEvent::Jumped)
                        | EventKind::Input(InputEvent::GuardRaised)
                )
            };
            let _ = (0..120).any(|_| pressed.step(FRAME, &mut OpenField).any(started));
            if made
                .map_or_else(|| can_finish(pressed, player, combo, index + 1), |it| it == combo.id)
            {
                return true;
            }
        }
        battle.step(FRAME, &mut OpenField);
        if string(&battle) != before {
            break;
        }
    }
    false
}

fn is_made(rules: &Arc<Rules>, combo: &Combo, level: u8) -> bool {
    let mut book = Book::new(Arc::clone(rules));
    book.set_specialty(Some(&combo.style)).unwrap();
    book.set_level(&combo.style, level.into()).unwrap();
    rules.style(&combo.style).unwrap().weapons.iter().all(|weapon| {
        let mut battle = Battle::new(0);
        let player = battle.add_fighter(Setup::default()).unwrap();
        battle.set_book(player, &book, true).unwrap();
        battle.set_weapon(player, weapon).unwrap();
        can_finish(battle, player, combo, 0)
    })
}

#[test]
fn every_built_in_combo_is_made_at_every_level_with_every_weapon() {
    let rules = Rules::built_in();
    for combo in rules.combos() {
        for level in combo.level..=10 {
            assert!(is_made(&rules, combo, level), "{} at level {level}", combo.id);
        }
    }
}

#[test]
fn in_arbitrary_catalogs_a_combo_passes_just_if_it_can_be_made() {
    let mut seed = 7_u32;
    let mut roll = |sides: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((seed >> 16) % sides) as usize
    };
    let (mut passed, mut failed) = (0, 0);
    for round in 0..12 {
        let mut pattern = || -> String {
            let length = 2 + roll(3);
            let key = |index| {
                ["L", "L", "H", "H", "D", "J", "G"][roll(7)].to_owned()
                    + ["", "*"][roll(2).min(index)]
            };
            (0..length).map(key).collect()
        };
        let combos: Vec<_> = (0..8).map(|n| combo(&format!("c{n}"), &pattern(), "")).collect();
        let moves = ["", "moves: [(id: \"light_one\", windup: 1.5, damage: 30)]"][round % 2];
        let text = catalog(&combos, moves);
        let (findings, rules) = (check("own.ron", text.as_bytes()), rules(&text));
        for (combo, line) in rules.combos().iter().zip(2..) {
            let passes =
                !findings.iter().any(|it| it.line == line && it.severity == Severity::Error);
            assert_eq!(passes, is_made(&rules, combo, 10), "{}\n{text}\n{findings:#?}", combo.id);
            *(if passes { &mut passed } else { &mut failed }) += 1;
        }
    }
    assert!(passed > 40 && failed > 10, "{passed} passed and {failed} failed");
}

#[test]
fn a_star_on_the_first_key_is_met_after_another_action() {
    assert_eq!(check("own.ron", catalog(&[combo("a", "H* L", "")], "").as_bytes()), []);
}
