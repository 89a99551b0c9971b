//! A server and its clients in one process, with a link between them that delays, reorders and drops.

mod agreeing;
mod fairness;
mod forged;
mod guards;
mod link;
mod motion;

use std::collections::BTreeMap;
use std::sync::Arc;

use link::{Line, Link};
use riposte_core::net::*;
use riposte_core::*;

pub const STEP: Micros = Micros(16_667);

#[derive(Default)]
pub struct Stage {
    pub owners: BTreeMap<FighterId, Peer>,
}

impl Scene for Stage {
    fn name(&self, subject: Subject) -> Option<Name> {
        Some(Name { path: format!("{subject:?}").into(), ..Name::default() })
    }

    fn has(&self, _: Subject) -> bool {
        true
    }

    fn owner(&self, fighter: FighterId) -> Peer {
        *self.owners.get(&fighter).unwrap_or(&SERVER)
    }

    fn may_move_itself(&self, _: FighterId) -> bool {
        true
    }
}

pub struct Guest {
    pub battle: Battle,
    pub client: Client,
    pub book: Book,
    /// Its handle for each of the server's.
    pub ids: BTreeMap<FighterId, FighterId>,
    /// With the server's handle for each event's fighter.
    pub log: Vec<(Micros, Event)>,
    pub notices: Vec<Notice>,
    up: Link,
    down: Link,
}

impl Guest {
    pub fn view(&self, theirs: FighterId) -> FighterView<'_> {
        self.battle.fighter(self.ids[&theirs]).unwrap()
    }

    /// Makes a call as a player would, and returns what is shown at once.
    pub fn call(
        &mut self,
        theirs: FighterId,
        call: impl FnOnce(&mut Battle, FighterId),
    ) -> Vec<Event> {
        call(&mut self.battle, self.ids[&theirs]);
        let events = self.battle.take_events().collect();
        let events = self.client.absorb(&mut self.battle, events);
        self.note(self.log.last().map_or(Micros::ZERO, |it| it.0), events.clone());
        events
    }

    fn note(&mut self, now: Micros, events: Vec<Event>) {
        for mut event in events {
            event.fighter = self
                .ids
                .iter()
                .find(|it| *it.1 == event.fighter)
                .map(|it| *it.0)
                .unwrap_or_default();
            self.log.push((now, event));
        }
    }

    fn step(&mut self, now: Micros) {
        for bytes in self.down.arrivals(now) {
            let events = self.client.receive(&bytes, &mut self.battle);
            self.note(now, events);
        }
        for (subject, _) in self.client.wanted(&self.battle, STEP) {
            match subject {
                Subject::Fighter(theirs) => {
                    let id = self.battle.add_fighter(Setup::default()).unwrap();
                    self.ids.insert(theirs, id);
                    self.client.bind_fighter(theirs, id);
                }
                // Both have made the same places in the same order.
                Subject::Place(id) => self.client.bind_place(id, id),
                _ => {}
            }
        }
        for id in Vec::from_iter(self.client.own_fighters()) {
            self.book = self.client.book(id).unwrap_or(&self.book).clone();
            self.client.offer_book(&mut self.battle, id, &self.book);
        }
        let (events, _) = self.client.step(&mut self.battle, &mut OpenField, STEP);
        self.note(now, events);
        self.notices.extend(self.client.take_notices());
        self.client.take_packets().into_iter().for_each(|it| self.up.send(now, it));
    }
}

pub struct Party {
    pub battle: Battle,
    pub server: Server,
    pub stage: Stage,
    pub guests: BTreeMap<Peer, Guest>,
    pub log: Vec<(Micros, Event)>,
    pub notices: Vec<Notice>,
    pub now: Micros,
    pub line: Line,
    /// All that the server has sent.
    pub sent: Vec<Packet>,
}

impl Party {
    pub fn new(line: Line) -> Self {
        let (server, stage, guests, log, notices, now) = Default::default();
        Self {
            battle: Battle::new(1),
            server,
            stage,
            guests,
            log,
            notices,
            now,
            line,
            sent: Vec::new(),
        }
    }

    pub fn connect(&mut self, peer: Peer, book: &Book, mut battle: Battle) {
        battle.learn(book.rules());
        let client = Client::new(&mut battle, peer as u16);
        let [up, down] = [0, 1].map(|way| Link::new(self.line, (peer * 2 + way) as u64));
        let (ids, log, notices) = Default::default();
        self.guests.insert(
            peer,
            Guest { battle, client, book: book.clone(), ids, log, notices, up, down },
        );
    }

    pub fn add_player(&mut self, peer: Peer, rules: &Arc<Rules>, at: Vec3) -> FighterId {
        let id = self.battle.add_fighter(Setup::default()).unwrap();
        self.battle.set_book(id, &Book::new(rules.clone()), true).unwrap();
        self.battle.place(id, at).unwrap();
        self.stage.owners.insert(id, peer);
        id
    }

    /// A client with one fighter, once its lag has settled.
    pub fn join(&mut self, peer: Peer, book: &Book, at: Vec3) -> FighterId {
        self.connect(peer, book, Battle::new(0));
        let id = self.add_player(peer, book.rules(), at);
        self.run(Micros::from_millis(3000));
        id
    }

    pub fn add_enemy(&mut self, setup: BrainSetup, at: Vec3) -> FighterId {
        let id = self.battle.add_fighter(Setup::default()).unwrap();
        self.battle.place(id, at).unwrap();
        self.battle.face(id, Vec2::new(-at.x, -at.z)).unwrap();
        self.battle.set_brain(id, &Rules::built_in(), setup).unwrap();
        id
    }

    pub fn set(&mut self, id: FighterId, change: impl FnOnce(&mut Setup)) {
        let mut setup = self.battle.fighter(id).unwrap().setup().clone();
        change(&mut setup);
        self.battle.set_setup(id, setup).unwrap();
    }

    pub fn guest(&mut self, peer: Peer) -> &mut Guest {
        self.guests.get_mut(&peer).unwrap()
    }

    /// Calls for a fighter on the machine of the peer whose it is.
    pub fn call(&mut self, id: FighterId, call: impl FnOnce(&mut Battle, FighterId)) {
        match self.stage.owner(id) {
            SERVER => call(&mut self.battle, id),
            peer => _ = self.guest(peer).call(id, call),
        }
    }

    pub fn step(&mut self) {
        self.now += STEP;
        for (&peer, guest) in &mut self.guests {
            guest
                .up
                .arrivals(self.now)
                .iter()
                .for_each(|it| self.server.receive(peer, it, &mut self.battle));
        }
        self.server.give_orders(&mut self.battle, &self.stage, STEP);
        let events: Vec<_> = self.battle.step(STEP, &mut OpenField).collect();
        self.server.hear(&events);
        self.log.extend(events.into_iter().map(|it| (self.now, it)));
        self.server.tick(&mut self.battle, &self.stage, STEP);
        let notices = self.server.take_notices().into_iter();
        self.notices.extend(notices.filter(|it| !matches!(it, Notice::BookTaken(_))));
        for packet in self.server.take_packets() {
            self.sent.push(packet.clone());
            self.guests.entry(packet.peer).and_modify(|it| it.down.send(self.now, packet));
        }
        self.guests.values_mut().for_each(|it| it.step(self.now));
    }

    pub fn run(&mut self, time: Micros) {
        (0..time.0 / STEP.0).for_each(|_| self.step());
    }

    /// All that a peer has been shown.
    pub fn log_of(&self, peer: Peer) -> &[(Micros, Event)] {
        self.guests.get(&peer).map_or(&self.log, |it| &it.log)
    }
}

pub fn count(log: &[(Micros, Event)], is_it: impl Fn(&Event) -> bool) -> usize {
    log.iter().filter(|it| is_it(&it.1)).count()
}

pub fn puppet(archetype: &str) -> BrainSetup {
    let mut setup = BrainSetup::new(archetype);
    setup.attacks_by_itself = false;
    setup
}
