//! The server's end: who has joined, and what passes at each step.

mod fighters;
mod lag;
mod motion;
mod news;
mod stream;

use std::collections::BTreeMap;

use self::fighters::Orders;
use self::news::Watch;
use self::stream::Stream;
use super::terms::{printable, version};
use super::wire::{MOST_UNRELIABLE, SILENCE, Session, ToClient, ToServer, decode, encode};
use super::{Name, Notice, Packet, Peer, Subject, Terms};
use crate::base::{FighterId, Id, Micros};
use crate::battle::Event;
use crate::fight::{Battle, Footing};

const MOST_RELIABLE: usize = 64 << 10;
/// A peer's allowance of messages fills at this rate, up to two seconds' worth.
const MESSAGES_A_SECOND: f64 = 240.0;
/// What any message but orders counts as.
const RARE_MESSAGE: f64 = 24.0;
const DROPS_TOLD_A_SECOND: f64 = 2.0;

/// What a server allows, and how often it sends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// The time between two frames.
    pub send_interval: Micros,
    /// No blow waits longer for a player.
    pub most_lag: Micros,
    /// Fighters farther than this from all of a client's own are sent less often.
    pub detail_range: f32,
    /// The fastest that a client may move a body itself, along the ground. At 0 it may not.
    pub most_speed: f32,
    /// The moves that a client may start by their ids.
    pub allowed_moves: Vec<Id>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            send_interval: Micros::from_millis(50),
            most_lag: Micros::from_millis(600),
            detail_range: 15.0,
            most_speed: 30.0,
            allowed_moves: Vec::new(),
        }
    }
}

/// What a server asks of its host.
pub trait Scene {
    /// What a fighter or a place is called. One with no name is not sent.
    fn name(&self, subject: Subject) -> Option<Name>;
    /// Whether something that has a name still has it.
    fn has(&self, subject: Subject) -> bool;
    /// Whose commands a fighter takes.
    fn owner(&self, fighter: FighterId) -> Peer;
    /// Whether a script of the game's may be what moves its body.
    fn may_move_itself(&self, fighter: FighterId) -> bool;
}

/// How a client's connection stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Traffic {
    /// How long after the server that player sees a moment, and their answer to it has come back.
    pub lag: Micros,
    /// The bytes that were sent.
    pub sent: u64,
    /// The bytes that came.
    pub received: u64,
}

/// An allowance that fills with time.
#[derive(Clone, Copy, Debug, Default)]
struct Budget {
    spent: f64,
}

impl Budget {
    fn take(&mut self, amount: f64, most: f64) -> bool {
        let is_covered = self.spent + amount <= most;
        self.spent += if is_covered { amount } else { 0.0 };
        is_covered
    }

    fn refill(&mut self, amount: f64) {
        self.spent = (self.spent - amount).max(0.0);
    }
}

#[derive(Debug, Default)]
struct Remote {
    session: Option<Session>,
    /// Whether its host has been told that it has joined. That outlasts a restart.
    has_joined: bool,
    stream: Option<Stream>,
    orders: Orders,
    silent_for: Micros,
    messages: Budget,
    drops: Budget,
    traffic: Traffic,
}

/// Runs a battle for clients. In each step, call [`Self::give_orders`], step the battle, hand its
/// events to [`Self::hear`], and call [`Self::tick`].
#[derive(Debug, Default)]
pub struct Server {
    /// It may change at any time.
    pub limits: Limits,
    /// The host's settings that a client's must equal, by name.
    pub settings: Vec<(Id, Id)>,
    remotes: BTreeMap<Peer, Remote>,
    watch: Watch,
    footings: Vec<(FighterId, Option<Footing>)>,
    /// The real time since the last frame, and the battle's time then.
    last_frame: (Micros, Micros),
    is_stopped: bool,
    packets: Vec<Packet>,
    notices: Vec<Notice>,
}

impl Server {
    /// Takes a client's bytes. Whatever they are, they cost little time and cause no panic.
    pub fn receive(&mut self, peer: Peer, bytes: &[u8], battle: &mut Battle) {
        self.remotes.entry(peer).or_default().traffic.received += bytes.len() as u64;
        if let Err(why) = self.read(peer, bytes, battle) {
            self.drop_message(peer, why);
        }
    }

    fn read(&mut self, peer: Peer, bytes: &[u8], battle: &mut Battle) -> Result<(), String> {
        let remote = self.remotes.entry(peer).or_default();
        let mut charge = |cost| {
            let is_covered = remote.messages.take(cost, 2.0 * MESSAGES_A_SECOND);
            is_covered.then_some(()).ok_or("it sends too often")
        };
        if bytes.len() > MOST_RELIABLE {
            return Err(format!("it has {} bytes, and the limit is {MOST_RELIABLE}", bytes.len()));
        }
        charge(1.0 + (bytes.len() / MOST_UNRELIABLE) as f64)?;
        let message = battle.with_data_at_hand(|| decode(bytes)).ok_or("it is malformed")?;
        if !matches!(message, ToServer::Orders { .. }) {
            charge(RARE_MESSAGE)?;
        }
        remote.silent_for = Micros::ZERO;
        let (current, is_ready) = (remote.session, remote.stream.is_some());
        match message {
            ToServer::Hello { version: theirs, .. } if theirs != version() => {
                let why = printable(&format!(
                    "the server has Riposte {}, and the client {theirs}",
                    version()
                ));
                self.send(peer, &ToClient::Refused(why.clone()));
                self.notices.push(Notice::Refused(peer, why));
            }
            ToServer::Hello { session, .. } if current == Some(session) => {}
            ToServer::Hello { session, .. } => {
                remote.start(Some(session), battle);
                self.send(peer, &ToClient::Welcome(session, Terms::of(battle, &self.settings)));
            }
            ToServer::Ask(hash) => {
                // The answer is long, and takes a while to make.
                remote
                    .messages
                    .take(MESSAGES_A_SECOND / 2.0, 2.0 * MESSAGES_A_SECOND)
                    .then_some(())
                    .ok_or("it sends too often")?;
                let rules = battle.known_rules().iter().find(|it| it.id().0 == hash);
                let rules = rules.ok_or("it asks for data that the server lacks")?;
                self.send(
                    peer,
                    &ToClient::Entries { file: rules.file.clone(), entries: rules.entry_hashes() },
                );
            }
            ToServer::Ready(session) if current == Some(session) && !is_ready => {
                remote.stream = Some(Stream::new(session, self.watch.subjects()));
                if !std::mem::replace(&mut remote.has_joined, true) {
                    self.notices.push(Notice::Joined(peer));
                }
            }
            ToServer::Orders { .. } if bytes.len() > MOST_UNRELIABLE => {
                return Err(format!(
                    "its orders have {} bytes, and the limit is {MOST_UNRELIABLE}",
                    bytes.len()
                ));
            }
            ToServer::Orders { session, at, first, orders }
                if current == Some(session) && is_ready =>
            {
                let now = (!self.is_stopped).then_some(battle.now());
                remote.orders.receive(at, first, orders, now)?;
            }
            ToServer::Book { session, fighter, serial, book } if current == Some(session) => {
                remote.orders.take_book(battle, fighter, serial, &book)?;
                self.notices.push(Notice::BookTaken(fighter));
            }
            // The server's scene has been loaded again since.
            ToServer::Orders { session, .. } | ToServer::Ready(session) if current.is_none() => {
                self.send(peer, &ToClient::Restart(session));
            }
            ToServer::Orders { .. } | ToServer::Ready(_) | ToServer::Book { .. } => {}
            ToServer::Bye(why) => {
                self.notices.extend(why.map(|why| Notice::Refused(peer, printable(&why))));
                self.dismiss(peer, battle);
            }
        }
        Ok(())
    }

    fn drop_message(&mut self, peer: Peer, why: String) {
        if self
            .remotes
            .get_mut(&peer)
            .is_some_and(|it| it.drops.take(1.0, 4.0 * DROPS_TOLD_A_SECOND))
        {
            self.notices.push(Notice::Dropped(peer, printable(&why)));
        }
    }

    fn send(&mut self, peer: Peer, message: &ToClient) {
        self.packets.push(Packet::new(peer, true, message));
    }

    fn dismiss(&mut self, peer: Peer, battle: &mut Battle) {
        let Some(remote) = self.remotes.get_mut(&peer) else { return };
        remote.start(None, battle);
        self.notices.extend(std::mem::take(&mut remote.has_joined).then_some(Notice::Left(peer)));
    }

    /// A peer's connection is gone. Its fighters let go of their keys, and stand still.
    pub fn disconnect(&mut self, peer: Peer, battle: &mut Battle) {
        self.dismiss(peer, battle);
        self.remotes.remove(&peer);
    }

    /// Every client takes the battle up afresh, as it must after a restore. Call it before that.
    pub fn restart(&mut self, battle: &mut Battle) {
        for (&peer, remote) in &mut self.remotes {
            let restart = remote.session.map(|it| Packet::new(peer, true, &ToClient::Restart(it)));
            self.packets.extend(restart);
            remote.start(None, battle);
        }
        self.watch.forget();
        self.footings.clear();
    }

    /// Gives the fighters the orders that are due before a step of this length.
    pub fn give_orders(&mut self, battle: &mut Battle, scene: &impl Scene, step: Micros) {
        let owners = battle.fighters.iter().filter(|it| it.1.attached.brain.is_none());
        let owners: Vec<_> = owners.map(|(id, _)| (id, scene.owner(id))).collect();
        self.watch.set_owners(&owners);
        self.footings.clear();
        let mut faults = Vec::new();
        for (&peer, remote) in self.remotes.iter_mut().filter(|it| it.1.stream.is_some()) {
            let own: Vec<_> = owners.iter().filter(|it| it.1 == peer).map(|it| it.0).collect();
            // A clock that has stopped for a choice would never get to it.
            let due =
                if self.is_stopped { Micros(i64::MAX) } else { battle.now() + step.part(1, 2) };
            let dropped = remote.orders.give(battle, scene, &own, (due, step), &self.limits);
            faults.extend(dropped.into_iter().map(|why| (peer, why)));
            self.footings.extend(remote.orders.footings());
        }
        faults.into_iter().for_each(|(peer, why)| self.drop_message(peer, why));
    }

    /// The fighters whose bodies their clients move, and what each stands on. The host's
    /// [`World::travel`](crate::World::travel) must leave them where they are, with that footing.
    pub fn footings(&self) -> &[(FighterId, Option<Footing>)] {
        &self.footings
    }

    /// Whether a fighter has the book that its client sent.
    pub fn has_own_book(&self, fighter: FighterId) -> bool {
        self.remotes.values().any(|it| it.orders.has_own_book(fighter))
    }

    /// Takes the battle's events, as they come.
    pub fn hear(&mut self, events: &[Event]) {
        if self.peers().next().is_some() {
            self.watch.hear(events);
        }
    }

    /// Sends the clients' hosts an event of the host's own.
    pub fn tell(&mut self, event: &impl serde::Serialize) {
        if self.peers().next().is_some() {
            self.watch.told.push(encode(event));
        }
    }

    /// Sets some state of the host's own, which every client's host is to have.
    pub fn set_extra(&mut self, state: &impl serde::Serialize) {
        self.watch.extra = encode(state);
    }

    /// Notes what has changed, and sends it if it is time. `elapsed` is real time.
    pub fn tick(&mut self, battle: &mut Battle, scene: &impl Scene, elapsed: Micros) {
        let mut silent = Vec::new();
        for (&peer, remote) in &mut self.remotes {
            remote.messages.refill(MESSAGES_A_SECOND * elapsed.seconds());
            remote.drops.refill(DROPS_TOLD_A_SECOND * elapsed.seconds());
            remote.orders.pass_time(elapsed);
            remote.silent_for += elapsed;
            silent
                .extend((remote.session.is_some() && remote.silent_for > SILENCE).then_some(peer));
            self.packets.extend(remote.stream.as_mut().and_then(|it| it.take_copy(peer)));
        }
        silent.into_iter().for_each(|peer| self.dismiss(peer, battle));
        self.last_frame.0 += elapsed;
        self.note_changes(battle, scene, elapsed);
        if self.last_frame.0 + elapsed.part(1, 2) >= self.limits.send_interval {
            let (real, began) =
                std::mem::replace(&mut self.last_frame, (Micros::ZERO, battle.now()));
            let rate =
                libm::round(100.0 * (battle.now() - began).seconds() / real.seconds()) as u16;
            self.is_stopped = rate == 0;
            self.send_frames(battle, Some(rate));
        }
    }

    /// Sends all that has happened now, as is needed just before the host despawns a fighter.
    pub fn flush(&mut self, battle: &Battle, scene: &impl Scene) {
        self.note_changes(battle, scene, Micros::ZERO);
        self.send_frames(battle, None);
    }

    fn note_changes(&mut self, battle: &Battle, scene: &impl Scene, elapsed: Micros) {
        if self.remotes.values().all(|it| it.session.is_none()) {
            return self.watch.forget();
        }
        let news = self.watch.look(battle, scene, &self.settings, elapsed);
        for remote in self.remotes.values_mut() {
            let Some(stream) = &mut remote.stream else { continue };
            stream.add(battle, &self.watch, &news, &mut remote.orders);
        }
    }

    /// With no rate it is out of turn, and has no motion.
    fn send_frames(&mut self, battle: &Battle, rate: Option<u16>) {
        for (&peer, remote) in &mut self.remotes {
            let Some(stream) = &mut remote.stream else { continue };
            self.packets.push(stream.frame(peer, battle, rate, &mut remote.orders));
            if rate.is_some() {
                self.packets.extend(stream.motion(peer, battle, &remote.orders, &self.limits));
            }
        }
    }

    /// What is to be sent, in order.
    pub fn take_packets(&mut self) -> Vec<Packet> {
        for packet in &self.packets {
            self.remotes
                .entry(packet.peer)
                .and_modify(|it| it.traffic.sent += packet.bytes.len() as u64);
        }
        self.packets.retain(|it| self.remotes.contains_key(&it.peer));
        std::mem::take(&mut self.packets)
    }

    /// What has happened to the clients.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// The clients that have joined.
    pub fn peers(&self) -> impl Iterator<Item = Peer> {
        self.remotes.iter().filter(|it| it.1.has_joined).map(|it| *it.0)
    }

    /// How one's connection stands.
    pub fn traffic(&self, peer: Peer) -> Option<Traffic> {
        self.remotes.get(&peer).map(|it| Traffic { lag: it.orders.lag(), ..it.traffic })
    }
}

impl Remote {
    fn start(&mut self, session: Option<Session>, battle: &mut Battle) {
        std::mem::take(&mut self.orders).let_go(battle);
        (self.session, self.stream) = (session, None);
    }
}
