//! Peers that differ, misbehave, or send any bytes at all.

use super::agreeing::Brawl;
use super::*;
use crate::yard::{ms, rules};

fn refusals(on_server: &str, on_client: &str) -> [Vec<String>; 2] {
    let mut party = Party::new(Line::BAD);
    party.add_player(2, &rules(on_server), Vec3::ZERO);
    party.connect(2, &Book::new(rules(on_client)), Battle::new(0));
    party.run(ms(3000));
    let reason =
        |it: &Notice| if let Notice::Refused(_, why) = it { Some(why.clone()) } else { None };
    let found = [&party.notices, &party.guests[&2].notices]
        .map(|it| Vec::from_iter(it.iter().filter_map(reason)));
    assert_eq!(party.server.peers().count(), usize::from(found[0].is_empty()));
    found
}

#[test]
fn other_rules_are_refused_on_both_sides_with_what_differs() {
    let server = r#"(format: 2, tuning: (parry_window: 0.3), moves: [(id: "bandit_slash", damage: 9), (id: "poke")])"#;
    let client = r#"(format: 2, moves: [(id: "bandit_slash", damage: 1)])"#;
    let why = "test.ron is not the same on both: moves \"bandit_slash\" differs, moves \"poke\" is only on the server, \
        tuning \"parry_window\" differs";
    assert_eq!(refusals(server, client), [[why], [why]]);
}

#[test]
fn a_book_with_data_that_the_server_lacks_is_refused_with_what_differs() {
    let mut party = Party::new(Line::GOOD);
    party.add_player(2, &Rules::built_in(), Vec3::ZERO);
    let own = rules(r#"(format: 2, moves: [(id: "bandit_slash", damage: 1)])"#);
    party.connect(2, &Book::new(own), Battle::new(0));
    party.run(ms(1000));
    let why = "test.ron is not in use on the server: moves \"bandit_slash\" differs";
    assert!(party.notices.contains(&Notice::Refused(2, why.into())), "{:?}", party.notices);
}

#[test]
fn comments_and_white_space_are_no_difference_to_a_peer_or_a_snapshot() {
    let plain = r#"(format:2,moves:[(id:"poke",name:"A // B")])"#;
    let spaced = "// Ours.\r\n(\n  format: 2, /* two */\n  moves: [\n    (id: \"poke\", name: \"A // B\",),\n  ],\n)\n";
    assert_eq!(refusals(plain, spaced), [[""; 0]; 2]);
    let with = |text: &str| crate::yard::Yard::with(&Book::new(rules(text))).battle;
    assert_eq!(with(spaced).restore(&with(plain).snapshot()), Ok(()));
    assert!(with(&plain.replace("A // B", "A //  B")).restore(&with(plain).snapshot()).is_err());
}

#[test]
fn a_file_that_the_client_lacks_and_another_setting_are_named() {
    let mut party = Party::new(Line::GOOD);
    party.add_player(SERVER, &rules(r#"(format: 2, moves: [(id: "poke")])"#), Vec3::ZERO);
    party.server.settings = vec![("view".into(), "side-on".into())];
    [2, 3].into_iter().for_each(|peer| party.connect(peer, &Book::default(), Battle::new(0)));
    party.guest(3).client.settings = vec![("view".into(), "top-down".into())];
    party.run(ms(1000));
    let lacks = "test.ron is not in use on the client: moves \"poke\" is only on the server";
    assert!(party.notices.contains(&Notice::Refused(2, lacks.into())), "{:?}", party.notices);
    assert!(party.notices.contains(&Notice::Refused(
        3,
        "view is side-on on the server and top-down on the client".into()
    )));
    assert_eq!(party.server.peers().count(), 0);
}

#[test]
fn a_clients_other_calls_are_undone_and_never_reach_the_server() {
    let mut party = Party::new(Line::GOOD);
    let (own, other) =
        (party.join(2, &Book::default(), Vec3::ZERO), party.join(3, &Book::default(), Vec3::X));
    let guest = party.guest(2);
    assert_eq!(
        guest.call(other, |battle, id| _ =
            (battle.press(id, Key::Light), battle.take_hit(id, 1e3, None))),
        []
    );
    guest.call(own, |battle, id| _ = battle.set_pool(id, Pool::Health, 1.0));
    party.step();
    for id in [own, other] {
        let seen = party.guests[&2].view(id);
        assert_eq!(
            (seen.state(), seen.amount(Pool::Health)),
            (FighterState::Idle, seen.most(Pool::Health))
        );
    }
    party.call(own, |battle, id| _ = battle.use_move(id, "bandit_slash"));
    party.run(ms(1000));
    assert_eq!(count(&party.log, |it| matches!(it.what, EventKind::Fight(_))), 0);
    let why = "it uses \"bandit_slash\", which is not among the allowed moves";
    assert_eq!(party.notices.last(), Some(&Notice::Dropped(2, why.into())));
}

/// The packets that a client makes in one step.
fn packets_of(guest: &mut Guest) -> Vec<Packet> {
    guest.client.step(&mut guest.battle, &mut OpenField, STEP);
    guest.client.take_packets()
}

#[test]
fn orders_for_anothers_fighter_and_floods_are_dropped_with_a_reason() {
    let mut party = Party::new(Line::GOOD);
    let victim = party.join(2, &Book::default(), Vec3::ZERO);
    // The cheat has the same session as its victim, and sends the victim's packets as its own.
    party.join(2 + (1 << 16), &Book::default(), Vec3::X);
    let mut guest = party.guests.remove(&2).unwrap();
    guest.call(victim, |battle, id| _ = battle.press(id, Key::Light));
    let stolen = packets_of(&mut guest).remove(0).bytes;
    let mut dropped = |bytes: &[u8], times| {
        (0..times).for_each(|_| party.server.receive(2 + (1 << 16), bytes, &mut party.battle));
        party.run(ms(5000));
        assert!(party.notices.len() <= 12 && count(&party.log, |it| it.fighter == victim) == 0);
        let reason = |it| if let Notice::Dropped(_, why) = it { Some(why) } else { None };
        party.notices.drain(..).filter_map(reason).next_back().unwrap()
    };
    assert_eq!(dropped(&stolen, 1), "it commands a fighter that is not its own");
    assert_eq!(dropped(b"\xff\xff", 1), "it is malformed");
    assert_eq!(dropped(&[0; 70_000], 1), "it has 70000 bytes, and the limit is 65536");
    assert_eq!(dropped(&stolen, 5000), "it sends too often");
}

#[test]
fn changed_packets_harm_neither_end() {
    let (mut brawl, mut dice) = (Brawl::new(2, 8, 12.0), Dice::new(11));
    for step in 0..1500 {
        brawl.step();
        let Party { guests, server, battle, .. } = &mut brawl.party;
        let guest = guests.get_mut(&2).unwrap();
        let mut spoil = |bytes: &mut Vec<u8>| {
            if dice.share() < 0.3 {
                *bytes = crate::rewinding::forged::change(bytes, &mut dice);
            }
        };
        guest.up.meddle(&mut spoil);
        if step % 100 >= 80 {
            guest.down.meddle(spoil);
        }
        let noise = Vec::from_iter((0..step % 40).map(|_| (dice.share() * 8.0) as u8));
        server.receive(2, &noise, battle);
    }
    assert!(
        brawl.party.notices.iter().filter(|it| matches!(it, Notice::Dropped(2, _))).count() > 20
    );
    assert!(
        !brawl.party.notices.iter().any(|it| matches!(it, Notice::Dropped(3, _) | Notice::Left(3)))
    );
    assert!(brawl.party.guests[&3].client.has_joined());
}
