//! How a client's own fighter responds and is corrected, and how the others move.

use super::*;
use crate::yard::ms;

/// The farthest that a fighter goes in one step on a client's screen, and the least.
fn strides(party: &mut Party, peer: Peer, id: FighterId, steps: usize) -> (f32, f32) {
    let mut strides = Vec::new();
    for _ in 0..steps {
        let before = party.guests[&peer].view(id).position();
        party.step();
        strides.push(party.guests[&peer].view(id).position().distance(before));
    }
    strides.into_iter().fold((0.0, f32::MAX), |(most, least), it| (most.max(it), least.min(it)))
}

#[test]
fn a_press_is_answered_before_any_step_and_told_once() {
    let mut party = Party::new(Line::BAD);
    let player = party.join(2, &Book::default(), Vec3::ZERO);
    let shown = party.guest(2).call(player, |battle, id| _ = battle.press(id, Key::Light));
    let is_start = |it: &Event| matches!(it.what, EventKind::Fight(FightEvent::MoveStarted(_)));
    assert!(shown.iter().any(is_start));
    assert_eq!(party.guests[&2].view(player).state(), FighterState::Attack);
    party.run(ms(2000));
    assert_eq!([count(&party.log, is_start), count(party.log_of(2), is_start)], [1, 1]);
}

#[test]
fn a_walk_is_even_on_its_own_screen_and_on_another() {
    let mut party = Party::new(Line::BAD);
    let walker = party.join(2, &Book::default(), Vec3::ZERO);
    party.join(3, &Book::default(), Vec3::Z * 3.0);
    party.call(walker, |battle, id| battle.steer(id, Vec2::X).unwrap());
    let stride = party.battle.fighter(walker).unwrap().speed() * STEP.seconds() as f32;
    let (most, least) = strides(&mut party, 2, walker, 60);
    assert!(most < 1.2 * stride && least > 0.8 * stride, "{least} to {most} of {stride}");
    let (most, least) = strides(&mut party, 3, walker, 90);
    assert!(most < 1.6 * stride && least > 0.4 * stride, "{least} to {most} of {stride}");
    party.call(walker, |battle, id| battle.steer(id, Vec2::ZERO).unwrap());
    party.run(ms(1500));
    let truth = party.battle.fighter(walker).unwrap().position();
    assert!(
        truth.x > 10.0
            && party.guests.values().all(|it| it.view(walker).position().distance(truth) < 0.02)
    );
}

#[test]
fn a_small_correction_is_eased_and_a_teleport_is_not() {
    let mut party = Party::new(Line::BAD);
    let player = party.join(2, &Book::default(), Vec3::ZERO);
    for (to, is_eased) in [(1.0, true), (30.0, false)] {
        party.battle.teleport(player, Vec3::X * to).unwrap();
        let (most, _) = strides(&mut party, 2, player, 90);
        assert_eq!(most < 0.2, is_eased, "{most}");
        assert!(party.guests[&2].view(player).position().distance(Vec3::X * to) < 0.01);
    }
}

#[test]
fn a_move_that_the_server_never_starts_still_ends() {
    let mut party = Party::new(Line::BAD);
    let player = party.join(2, &Book::default(), Vec3::ZERO);
    party.battle.set_pool(player, Pool::Health, 0.0).unwrap();
    party.call(player, |battle, id| assert!(battle.press(id, Key::Heavy).unwrap()));
    party.run(ms(2000));
    let moves = |log| {
        let is_start = |it: &Event| matches!(it.what, EventKind::Fight(FightEvent::MoveStarted(_)));
        (
            count(log, is_start),
            count(log, |it| matches!(it.what, EventKind::Fight(FightEvent::MoveEnded(_, false)))),
        )
    };
    assert_eq!((moves(&party.log), moves(party.log_of(2))), ((0, 0), (1, 1)));
}

#[test]
fn a_body_that_its_client_moves_is_followed_until_it_goes_too_fast() {
    let mut party = Party::new(Line::BAD);
    let player = party.join(2, &Book::default(), Vec3::ZERO);
    let mut setup = Setup::default();
    (setup.moves_body, setup.controller) = (false, Some(Controller::Flat));
    let guest = party.guest(2);
    guest.client.set_options(&mut guest.battle, guest.ids[&player], Options::of(&setup, None));
    for step in 1..=60 {
        party.call(player, |battle, id| battle.place(id, Vec3::Z * 0.2 * step as f32).unwrap());
        party.step();
    }
    party.run(ms(1000));
    assert_eq!(party.battle.fighter(player).unwrap().position(), Vec3::Z * 12.0);

    party.call(player, |battle, id| battle.place(id, Vec3::Z * 500.0).unwrap());
    party.run(ms(1000));
    assert_eq!(
        party.notices.last(),
        Some(&Notice::Dropped(2, "it moves its body faster than 30 m/s".into()))
    );
    assert_eq!(party.guests[&2].view(player).position(), Vec3::Z * 12.0);

    party.battle.teleport(player, Vec3::X * 90.0).unwrap();
    party.run(ms(1000));
    assert_eq!(party.guests[&2].view(player).position(), Vec3::X * 90.0);
}
