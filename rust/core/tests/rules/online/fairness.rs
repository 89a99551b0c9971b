//! The same presses, at the same times after what the player sees, with and without a bad line.

use super::*;
use crate::yard::{book_at, ms};

const CLIENT: Peer = 2;

fn party(peer: Peer, book: &Book) -> (Party, FighterId) {
    let mut party = Party::new(Line::BAD);
    let player = match peer {
        SERVER => party.add_player(SERVER, book.rules(), Vec3::ZERO),
        _ => party.join(peer, book, Vec3::ZERO),
    };
    if peer == SERVER {
        party.battle.set_book(player, book, true).unwrap();
    }
    party.set(player, |it| it.max_health = Some(1e6));
    (party, player)
}

/// Puts the two face to face again, as new.
fn reset(party: &mut Party, fighters: [FighterId; 2], apart: f32) {
    for (id, (x, facing)) in fighters.into_iter().zip([(0.0, Vec2::X), (apart, Vec2::NEG_X)]) {
        party.battle.revive(id).unwrap();
        party.battle.teleport(id, Vec3::X * x).unwrap();
        party.battle.face(id, facing).unwrap();
    }
    party.run(ms(1200));
}

fn tap(party: &mut Party, id: FighterId, key: Key) {
    party.call(id, |battle, id| _ = (battle.press(id, key), battle.release(id, key)));
}

/// Up to so many milliseconds either way, and mostly less.
fn noise(dice: &mut Dice, most: f64) -> Micros {
    Micros(((dice.share() - dice.share()) * most * 1000.0) as i64)
}

/// The share of tries in which a combo comes. `gaps` are between its keys.
fn combos_made(peer: Peer, combo: &Combo, gaps: &mut Vec<Micros>) -> f64 {
    const TRIES: usize = 40;
    let (mut party, player) = party(peer, &book_at("sword", combo.level.into()));
    let dummy = party.add_enemy(puppet("bandit"), Vec3::X * 1.5);
    party.set(dummy, |it| {
        (it.max_health, it.max_poise, it.speed) = (Some(1e6), Some(1e6), Some(0.0))
    });
    // The rhythm is learnt offline, by pressing in the middle of each beat.
    if gaps.is_empty() {
        reset(&mut party, [player, dummy], 1.5);
        for step in combo.keys.iter() {
            let began = party.now;
            tap(&mut party, player, step.key);
            let is_early = |it: BeatView| it.opens_in + it.closes_in > Micros::ZERO;
            let waits =
                |it: FighterView| it.has_buffered_press() || it.beat().is_some_and(is_early);
            while waits(party.battle.fighter(player).unwrap()) {
                party.step();
            }
            gaps.push(party.now - began);
        }
        party.run(ms(2000));
        party.log.clear();
    }
    let mut dice = Dice::new(5);
    for _ in 0..TRIES {
        reset(&mut party, [player, dummy], 1.5);
        for (step, &gap) in combo.keys.iter().zip(&*gaps) {
            tap(&mut party, player, step.key);
            party.run(gap + noise(&mut dice, 150.0));
        }
        party.run(ms(1500));
    }
    let is_made = |it: &Event| it.what == InputEvent::FinisherStarted(combo.id.clone()).into();
    let made = count(&party.log, is_made);
    assert!(
        made.abs_diff(count(party.log_of(peer), is_made)) <= 1,
        "the player sees what the server does"
    );
    made as f64 / TRIES as f64
}

#[test]
fn lag_costs_no_combos() {
    let (mut offline, mut online) = (0.0, 0.0);
    let combos = ["rising_strike", "river_of_steel", "crescent", "heavens_edge", "thousand_cuts"];
    for id in combos {
        let (combo, gaps) = (Rules::built_in().combo(id).unwrap().clone(), &mut Vec::new());
        let shares = [SERVER, CLIENT].map(|peer| combos_made(peer, &combo, gaps));
        println!("{id}: {shares:?}");
        (offline, online) = (offline + shares[0] / 5.0, online + shares[1] / 5.0);
    }
    assert!((0.5..0.97).contains(&offline), "the noise must matter: {offline}");
    assert!((online - offline).abs() <= 0.05, "{online} online, {offline} offline");
}

/// The share of an attack's tries that get an answer, when the player acts about `lead` before the
/// end of the telegraph that they see.
fn answered(
    peer: Peer,
    enemy: &str,
    attack: Option<&str>,
    apart: f32,
    (key, lead): (Key, Micros),
    answer: Answer,
) -> f64 {
    const TRIES: usize = 100;
    let (mut party, player) = party(peer, &book_at("sword", 1));
    let foe = party.add_enemy(puppet(enemy), Vec3::X * apart);
    party.set(foe, |it| (it.speed, it.max_health) = (Some(0.0), Some(1e6)));
    let form = party.battle.fighter(foe).unwrap().forms().first().map(|&it| it.clone());
    let attack = attack.map_or_else(|| form.as_ref().unwrap().id.clone(), Id::from);
    if let Some(lineage) = form.and_then(|it| it.lineage) {
        let rules = Rules::built_in();
        let weapon =
            rules.style(&rules.counter_to::<Lineage>(&lineage).unwrap().id).unwrap().weapons[0]
                .clone();
        party.call(player, |battle, id| battle.set_weapon(id, &weapon).unwrap());
    }
    let (mut dice, mut met) = (Dice::new(9), 0);
    for _ in 0..TRIES {
        reset(&mut party, [player, foe], apart);
        let (seen, known) = (party.log_of(peer).len(), party.log.len());
        party.battle.order_attack(foe, &attack).unwrap();
        let length = loop {
            party.step();
            let mut lengths = party.log_of(peer)[seen..].iter().filter_map(|it| match it.1.what {
                EventKind::Brain(BrainEvent::TelegraphStarted(_, length)) => Some(length),
                _ => None,
            });
            if let Some(length) = lengths.next_back() {
                break length;
            }
        };
        party.run(length - lead + noise(&mut dice, 170.0));
        party.call(player, |battle, id| _ = battle.press(id, key));
        party.run(ms(500));
        party.call(player, |battle, id| _ = battle.release(id, key));
        party.run(ms(2000));
        let answers = party.log[known..].iter().filter(|it| it.1.fighter == player).filter_map(
            |it| match &it.1.what {
                EventKind::Fight(FightEvent::Struck(hit)) => Some(hit.answer),
                _ => None,
            },
        );
        // A roll may take the player out of the way altogether.
        let first = answers.into_iter().next().or((answer == Answer::Dodged).then_some(answer));
        met += usize::from(first == Some(answer));
    }
    met as f64 / TRIES as f64
}

fn assert_as_offline(what: &str, share: impl Fn(Peer) -> f64) {
    let [offline, online] = [SERVER, CLIENT].map(share);
    println!("{what}: {offline} offline, {online} online");
    assert!((0.4..0.98).contains(&offline), "the noise must matter: {offline}");
    assert!((online - offline).abs() <= 0.0501, "{online} online, {offline} offline");
}

#[test]
fn lag_costs_no_parries() {
    assert_as_offline("parries", |peer| {
        answered(peer, "bandit", Some("bandit_slash"), 1.4, (Key::Guard, ms(100)), Answer::Parried)
    });
}

#[test]
fn lag_costs_no_parries_of_arrows() {
    assert_as_offline("arrows", |peer| {
        answered(peer, "archer", Some("archer_shot"), 5.0, (Key::Guard, ms(-150)), Answer::Parried)
    });
}

#[test]
fn lag_costs_no_dodges() {
    assert_as_offline("dodges", |peer| {
        answered(peer, "bandit", Some("bandit_slash"), 1.4, (Key::Dodge, ms(60)), Answer::Dodged)
    });
}

#[test]
fn lag_costs_no_answers_to_forms() {
    assert_as_offline("forms", |peer| {
        answered(peer, "captain", None, 1.6, (Key::Guard, ms(60)), Answer::RightLineage)
    });
}

#[test]
fn no_blow_waits_longer_than_the_limit() {
    let mut party = Party::new(Line { round_trip: ms(900), ..Line::GOOD });
    party.join(CLIENT, &Book::default(), Vec3::ZERO);
    party.run(ms(3000));
    let bandit = party.add_enemy(puppet("bandit"), Vec3::X * 1.2);
    party.battle.order_attack(bandit, "bandit_slash").unwrap();
    party.run(ms(3000));
    let time_of = |is_it: fn(&FightEvent) -> bool| {
        party
            .log
            .iter()
            .find(|it| matches!(&it.1.what, EventKind::Fight(it) if is_it(it)))
            .unwrap()
            .0
    };
    let waited = time_of(|it| matches!(it, FightEvent::Struck(_)))
        - time_of(|it| matches!(it, FightEvent::MoveActivated(_)));
    assert!(party.server.traffic(CLIENT).unwrap().lag > ms(900));
    assert!((ms(580)..=ms(620)).contains(&waited), "{waited:?}");
}

#[test]
fn a_claim_to_the_beat_counts_only_within_the_grace() {
    for (late, counts) in [(ms(90), true), (ms(110), false)] {
        let mut yard = crate::yard::Yard::new();
        yard.battle.press(yard.player, Key::Light).unwrap();
        yard.run(yard.me().beat().unwrap().closes_in + late);
        yard.battle.press_on_beat(yard.player, Key::Light).unwrap();
        assert_eq!(yard.string(), if counts { "L L*" } else { "L L" });
    }
}
