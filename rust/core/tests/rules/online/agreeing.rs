//! Long fights over a bad line, after which everyone must have been told the same.

use super::*;
use crate::yard::{book_at, ms};

const KINDS: [&str; 6] = ["bandit", "archer", "direwolf", "wild_boar", "shield_bearer", "captain"];

/// Walks at the nearest foe that it sees, and presses keys at random.
pub fn play(battle: &mut Battle, id: FighterId, dice: &mut Dice) {
    let me = battle.fighter(id).unwrap();
    let foe =
        me.foes(100.0).first().map(|&it| battle.fighter(it).unwrap().position() - me.position());
    let way = foe.filter(|it| it.length() > 1.8).map(|it| Vec2::new(it.x, it.z).normalize());
    _ = battle.steer(id, way.unwrap_or_default());
    let key = [Key::Light, Key::Light, Key::Light, Key::Heavy, Key::Dodge, Key::Guard]
        [(dice.share() * 6.0) as usize];
    if dice.share() < 0.05 {
        _ = (battle.press(id, key), battle.release(id, key));
    }
}

pub struct Brawl {
    pub party: Party,
    pub players: Vec<FighterId>,
    enemies: Vec<FighterId>,
    dice: Dice,
}

impl Brawl {
    pub fn new(players: Peer, enemies: usize, across: f32) -> Self {
        let (mut party, mut dice) = (Party::new(Line::BAD), Dice::new(3));
        let styles = ["sword", "magic", "archery", "axe"];
        let players = (0..players)
            .map(|n| party.join(n + 2, &book_at(styles[n as usize], 5), Vec3::X * n as f32))
            .collect();
        let mut point =
            || Vec3::new(dice.share() as f32 - 0.5, 0.0, dice.share() as f32 - 0.5) * across;
        let enemies =
            (0..enemies).map(|n| party.add_enemy(BrainSetup::new(KINDS[n % 6]), point())).collect();
        Self { party, players, enemies, dice }
    }

    pub fn step(&mut self) {
        for &id in &self.players {
            if self
                .party
                .guests
                .get(&self.party.stage.owner(id))
                .is_some_and(|it| it.client.own_fighters().count() == 1)
            {
                self.party.call(id, |battle, id| play(battle, id, &mut self.dice));
            }
        }
        for &id in self.players.iter().chain(&self.enemies) {
            if !self.party.battle.fighter(id).unwrap().is_alive() && self.dice.share() < 0.01 {
                self.party.battle.revive(id).unwrap();
            }
        }
        self.party.step();
    }

    /// Ends the fighting, and lets the last news arrive.
    fn settle(&mut self) {
        self.enemies
            .iter()
            .for_each(|&id| self.party.battle.set_presence(id, Presence::Frozen).unwrap());
        self.players
            .iter()
            .for_each(|&id| self.party.call(id, |battle, id| _ = battle.steer(id, Vec2::ZERO)));
        self.party.run(ms(15_000));
    }

    /// The most bytes a second to any client, with the headers of IP, UDP and ENet.
    fn traffic(mut self, seconds: i64) -> f64 {
        const HEADERS: f64 = 20.0 * (2.0 * 32.0 + 3.0 * 14.0);
        let sent = |party: &Party| {
            Vec::from_iter(party.server.peers().map(|it| party.server.traffic(it).unwrap().sent))
        };
        let before = sent(&self.party);
        (0..seconds * 60).for_each(|_| self.step());
        assert!(
            count(&self.party.log, |it| matches!(it.what, EventKind::Fight(FightEvent::Struck(_))))
                as i64
                > 3 * seconds
        );
        assert!(
            self.party.sent.iter().all(|it| it.is_reliable || it.bytes.len() <= MOST_UNRELIABLE)
        );
        let most = sent(&self.party).into_iter().zip(before).map(|it| it.0 - it.1).max().unwrap();
        println!("{} bytes a second", most as f64 / seconds as f64 + HEADERS);
        most as f64 / seconds as f64 + HEADERS
    }
}

#[test]
fn four_players_and_twenty_enemies_take_under_16_kb_a_second() {
    assert!(Brawl::new(4, 20, 24.0).traffic(30) <= 16_000.0);
}

#[test]
fn two_hundred_enemies_take_under_64_kb_a_second_even_when_all_are_near() {
    assert!(Brawl::new(4, 200, 30.0).traffic(15) <= 64_000.0);
}

/// Each fighter's events, as far as their handles don't matter.
fn tally(
    log: &[(Micros, Event)],
    is_counted: impl Fn(&Event) -> bool,
) -> BTreeMap<(FighterId, String), usize> {
    let mut tally = BTreeMap::new();
    for (_, event) in log.iter().filter(|it| is_counted(&it.1)) {
        let what = match &event.what {
            EventKind::Fight(FightEvent::Damaged(amount, _)) => format!("{amount}"),
            what => format!("{what:?}").split('(').take(2).collect(),
        };
        *tally.entry((event.fighter, what)).or_default() += 1;
    }
    tally
}

#[test]
fn every_event_comes_once_on_every_peer_and_all_end_alike() {
    let mut brawl = Brawl::new(3, 12, 20.0);
    (0..60 * 90).for_each(|_| brawl.step());
    brawl.settle();
    let Brawl { party, players, enemies, .. } = &brawl;
    assert!(count(&party.log, |it| it.what == FightEvent::Died.into()) > 20);
    for (&peer, &own) in party.guests.keys().zip(players) {
        let guest = &party.guests[&peer];
        let is_own_doing = |it: &Event| {
            use FightEvent::*;
            let is_move = matches!(
                it.what,
                EventKind::Fight(MoveStarted(_) | MoveActivated(_) | MoveEnded(..) | Landed)
            );
            it.fighter == own && (is_move || matches!(it.what, EventKind::Input(_)))
        };
        let is_told = |it: &Event| {
            let is_joining = matches!(it.what, EventKind::Input(InputEvent::WeaponChanged(_)));
            !is_own_doing(it) && !is_joining && !matches!(it.what, EventKind::Progression(_))
        };
        assert_eq!(tally(&guest.log, is_told), tally(&party.log, is_told));
        // A press is shown at once, so one that a blow overtakes is shown though the server refuses it.
        let (shown, real) = (tally(&guest.log, is_own_doing), tally(&party.log, is_own_doing));
        for (what, &times) in &real {
            assert!(
                (times..=times + times / 4 + 3).contains(&shown[what]),
                "{what:?}: {} of {times}",
                shown[what]
            );
        }
        for &id in players.iter().chain(enemies) {
            let (seen, truth) = (guest.view(id), party.battle.fighter(id).unwrap());
            assert_eq!(seen.amount(Pool::Health), truth.amount(Pool::Health));
            assert_eq!(seen.brain_state(), truth.brain_state());
        }
        let earned = party.battle.fighter(own).unwrap().book().unwrap();
        assert_eq!(guest.book.save_text(), earned.save_text());
        assert!(
            earned.experience(earned.style()).unwrap()
                > book_at(earned.style(), 5).experience(earned.style()).unwrap()
        );
        assert!(
            !guest.notices.iter().any(|it| matches!(it, Notice::Dropped(..))),
            "{:?}",
            guest.notices
        );
    }
    assert_eq!(party.notices, [2, 3, 4].map(Notice::Joined));
}

#[test]
fn one_who_joins_in_mid_fight_sees_it_as_it_stands() {
    let mut brawl = Brawl::new(1, 120, 40.0);
    (0..300).for_each(|_| brawl.step());
    let (party, marked) = (&mut brawl.party, brawl.enemies[7]);
    party.battle.revive(marked).unwrap();
    party.battle.apply_effect(None, "mark", None, marked, 1.0).unwrap();
    party.step();
    party.connect(9, &Book::default(), Battle::new(0));
    party.run(ms(2000));
    assert_eq!(party.guests[&9].ids.len(), 121);
    let is_marked = |it: &Event| {
        it.fighter == marked && it.what == FightEvent::EffectStarted("mark".into(), None).into()
    };
    assert_eq!(count(party.log_of(9), is_marked), 1);
    brawl.settle();
    for it in brawl.party.battle.fighters() {
        assert_eq!(
            brawl.party.guests[&9].view(it.id()).amount(Pool::Health),
            it.amount(Pool::Health)
        );
    }
}

#[test]
fn a_fighter_lets_go_when_its_player_drops_and_takes_their_book_when_they_return() {
    let mut party = Party::new(Line::BAD);
    let player = party.join(2, &book_at("axe", 4), Vec3::ZERO);
    party.call(player, |battle, id| _ = (battle.press(id, Key::Guard), battle.steer(id, Vec2::X)));
    party.run(ms(1000));
    assert_eq!(party.battle.fighter(player).unwrap().state(), FighterState::Guard);
    let book = party.guests.remove(&2).unwrap().book;
    party.run(ms(11_000));
    assert_eq!(party.notices, [Notice::Joined(2), Notice::Left(2)]);
    assert_eq!(party.battle.fighter(player).unwrap().state(), FighterState::Idle);

    party.battle.set_book(player, &Book::default(), true).unwrap();
    party.connect(3, &book, Battle::new(0));
    party.stage.owners.insert(player, 3);
    party.run(ms(2000));
    let book = party.battle.fighter(player).unwrap().book().unwrap();
    assert_eq!((book.style().as_str(), book.level("axe")), ("axe", Ok(4)));
    assert_eq!(
        party.guests[&3].book.level("axe"),
        Ok(4),
        "the blank book never reached the player"
    );
}

#[test]
fn a_newcomer_is_found_before_its_events_when_the_clock_leaps() {
    let mut party = Party::new(Line::GOOD);
    party.join(2, &book_at("axe", 4), Vec3::ZERO);
    let foe = party.add_enemy(puppet("bandit"), Vec3::new(3.0, 0.0, 0.0));
    party.battle.apply_effect(None, "mark", None, foe, 1.0).unwrap();
    // The guest's process hangs, and then has all its packets at once.
    let mut guest = party.guests.remove(&2).unwrap();
    party.sent.clear();
    party.run(ms(4000));
    party.sent.drain(..).for_each(|it| guest.down.send(party.now, it));
    party.guests.insert(2, guest);
    party.run(ms(1000));
    let is_marked = |it: &Event| {
        it.fighter == foe && it.what == FightEvent::EffectStarted("mark".into(), None).into()
    };
    assert_eq!(count(party.log_of(2), is_marked), 1);
}
