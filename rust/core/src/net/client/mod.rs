//! The client's end: joining, and what passes at each step.

mod clock;
mod inbox;
mod mirror;
mod outbox;
mod own;
mod predict;
mod shown;
mod track;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::clock::ViewClock;
use self::inbox::{Change, Inbox};
use self::mirror::Mirror;
use self::outbox::Outbox;
use self::own::Own;
use super::order::Order;
use super::terms::{difference, printable, version};
use super::wire::{SILENCE, Session, ToClient, ToServer, decode};
use super::{Name, Notice, Options, Packet, SERVER, Subject, Traffic};
use crate::base::{FighterId, Id, Micros};
use crate::battle::{Command, Event, EventKind, ReplayEntry};
use crate::control::combo::Book;
use crate::control::input::InputEvent;
use crate::data::Rules;
use crate::fight::{Battle, FightCommand, PlaceId, World};

const HELLO_INTERVAL: Micros = Micros::from_millis(500);
const MOST_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stage {
    #[default]
    Greeting,
    /// It has answered the welcome, and waits for a frame or for the entries that it asked for.
    Waiting,
    Joined,
    Refused,
}

/// Shows a server's battle in one of its own, whose fighters and places its host has made.
///
/// In each step, bind what is [`Self::wanted`], and call [`Self::step`] in place of
/// [`Battle::step`]. After any call on the battle, hand its events to [`Self::absorb`].
#[derive(Debug, Default)]
pub struct Client {
    /// The host's settings that must equal the server's, by name.
    pub settings: Vec<(Id, Id)>,
    session: Session,
    stage: Stage,
    /// Whether its host has been told that it has joined. That outlasts a restart.
    has_joined: bool,
    has_asked: bool,
    /// The data of its player's book, if the server's fighter has other data.
    odd_rules: Option<Arc<Rules>>,
    silent_for: Micros,
    greeted_ago: Option<Micros>,
    inbox: Inbox,
    clock: ViewClock,
    mirror: Mirror,
    /// By the server's handles.
    own: BTreeMap<FighterId, Own>,
    outbox: Outbox,
    traffic: Traffic,
    packets: Vec<Packet>,
    notices: Vec<Notice>,
}

impl Client {
    /// Makes a battle a client's. `seed` should differ from that of this peer's last client.
    pub fn new(battle: &mut Battle, seed: u16) -> Self {
        battle.stop_recording();
        battle.calls = Some(Vec::new());
        Self { session: seed, ..Self::default() }
    }

    /// Gives the battle back, as it was last shown. Returns the farewell to send.
    pub fn leave(self, battle: &mut Battle) -> Packet {
        battle.calls = None;
        Packet::new(SERVER, true, &ToServer::Bye(None))
    }

    /// Whether the server's fight is being shown.
    pub fn has_joined(&self) -> bool {
        self.has_joined
    }

    /// How its connection stands.
    pub fn traffic(&self) -> Traffic {
        Traffic {
            lag: self.own.values().map(|it| it.lag).max().unwrap_or_default(),
            ..self.traffic
        }
    }

    /// Takes the server's bytes, whatever they are. Returns the events that can't wait for a step:
    /// the last of a fighter that the host is about to despawn.
    pub fn receive(&mut self, bytes: &[u8], battle: &mut Battle) -> Vec<Event> {
        self.traffic.received += bytes.len() as u64;
        let Some(message) = (bytes.len() <= MOST_BYTES).then(|| decode(bytes)).flatten() else {
            self.drop_message("it is malformed");
            return Vec::new();
        };
        let is_current = |session| session == self.session && self.stage != Stage::Refused;
        match message {
            ToClient::Refused(why) if self.stage == Stage::Greeting => self.refuse(&why, false),
            ToClient::Welcome(session, terms)
                if is_current(session) && self.stage == Stage::Greeting =>
            {
                (self.stage, self.silent_for) = (Stage::Waiting, Micros::ZERO);
                match (terms.other_setting(&self.settings), terms.other_file(battle, false)) {
                    (Some(why), _) => self.refuse(&why, true),
                    (_, Some(hash)) => self.ask(hash),
                    _ => self.send(&ToServer::Ready(session)),
                }
            }
            ToClient::Entries { file, entries } if self.has_asked => {
                self.refuse(&difference(battle, self.odd_rules.as_ref(), &file, &entries), true)
            }
            ToClient::Restart(session) if is_current(session) => self.restart(),
            ToClient::Frame(session, frame)
                if is_current(session) && self.stage != Stage::Greeting =>
            {
                self.silent_for = Micros::ZERO;
                match self.inbox.add(frame, &mut self.mirror) {
                    Some(()) => return self.take_frames(battle),
                    None => {
                        self.drop_message("its frames are malformed, or too many");
                        self.restart();
                    }
                }
            }
            ToClient::Motion { session, at, origin, moves } if is_current(session) => {
                moves.into_iter().for_each(|it| self.mirror.add_motion(at, it.shifted(origin)));
            }
            _ => {}
        }
        Vec::new()
    }

    fn take_frames(&mut self, battle: &mut Battle) -> Vec<Event> {
        let Some(head) = self.inbox.head else { return Vec::new() };
        self.outbox.acknowledge(head.received);
        if std::mem::replace(&mut self.stage, Stage::Joined) != Stage::Joined {
            self.clock.start(battle, head.until);
        }
        let changes = self.inbox.take_despawned(&self.mirror);
        self.quietly(battle, |this, battle| this.show(changes, battle))
    }

    fn send(&mut self, message: &ToServer) {
        self.packets.push(Packet::new(SERVER, true, message));
    }

    fn ask(&mut self, hash: u64) {
        if !std::mem::replace(&mut self.has_asked, true) {
            self.send(&ToServer::Ask(hash));
        }
    }

    fn refuse(&mut self, why: &str, is_news_to_server: bool) {
        if is_news_to_server {
            self.send(&ToServer::Bye(Some(printable(why))));
        }
        self.notices.push(Notice::Refused(SERVER, printable(why)));
        self.notices.extend(std::mem::take(&mut self.has_joined).then_some(Notice::Left(SERVER)));
        (self.stage, self.has_asked) = (Stage::Refused, false);
        self.own.clear();
    }

    fn drop_message(&mut self, why: &str) {
        let notice = Notice::Dropped(SERVER, why.into());
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    fn restart(&mut self) {
        self.notices.extend(self.mirror.supplied().map(Notice::Dismissed));
        let Self { settings, session, has_joined, traffic, packets, notices, .. } =
            std::mem::take(self);
        *self = Self {
            settings,
            session: session.wrapping_add(1),
            has_joined,
            traffic,
            packets,
            notices,
            ..Self::default()
        };
    }

    /// The fighters and places that the next step needs, and that are not yet bound. An encounter's
    /// place in a name is this battle's.
    pub fn wanted(&mut self, battle: &Battle, elapsed: Micros) -> Vec<(Subject, Name)> {
        self.mirror.wanted(battle.now() + self.clock.longest_step(elapsed), elapsed)
    }

    /// Says which of this battle's fighters is one of the server's.
    pub fn bind_fighter(&mut self, theirs: FighterId, own: FighterId) {
        self.unbind_fighter(own);
        self.mirror.bind(Subject::Fighter(theirs), Subject::Fighter(own));
    }

    /// Says which of this battle's places is one of the server's.
    pub fn bind_place(&mut self, theirs: PlaceId, own: PlaceId) {
        self.mirror.bind(Subject::Place(theirs), Subject::Place(own));
    }

    /// The host no longer has this fighter in its scene.
    pub fn unbind_fighter(&mut self, id: FighterId) {
        self.own.retain(|_, it| it.id != id);
        self.mirror.unbind(id);
    }

    /// This battle's fighters that the server has.
    pub fn bound_fighters(&self) -> impl Iterator<Item = FighterId> {
        self.mirror.ids.fighters.values().copied()
    }

    /// Whether the server has this fighter.
    pub fn is_bound(&self, id: FighterId) -> bool {
        self.mirror.theirs(id).is_some()
    }

    /// The fighters that take this client's commands.
    pub fn own_fighters(&self) -> impl Iterator<Item = FighterId> {
        self.own.values().map(|it| it.id)
    }

    /// Reads what the server's host has sent, with this battle's handles for the server's.
    pub fn read<T: serde::Serialize + serde::de::DeserializeOwned>(
        &mut self,
        bytes: &[u8],
    ) -> Option<T> {
        self.mirror.ids.reading(|| decode(bytes))
    }

    /// Sets what is a player's to choose about one of its own fighters.
    pub fn set_options(&mut self, battle: &mut Battle, id: FighterId, options: Options) {
        let Some((&theirs, own)) = self.own.iter_mut().find(|it| it.1.id == id) else { return };
        if own.options.replace(options) != Some(options) {
            self.outbox.add(battle.now(), theirs, Order::Options(options), &self.mirror.ids);
            self.quietly(battle, |this, battle| this.own[&theirs].apply_options(battle));
        }
    }

    /// Offers the player's book for one of its own fighters. The server takes its progress.
    pub fn offer_book(&mut self, battle: &mut Battle, id: FighterId, book: &Book) {
        let Some((&fighter, own)) = self.own.iter_mut().find(|it| it.1.id == id) else { return };
        let theirs =
            battle.fighter(id).map(|it| it.book().map_or(it.rules(), |it| it.rules()).id());
        if let Some(theirs) = theirs.ok().filter(|&it| it != book.rules().id()) {
            self.odd_rules = Some(book.rules().clone());
            return self.ask(theirs.0);
        }
        if let Some(serial) = own.take_book(book) {
            let session = self.session;
            self.send(&ToServer::Book { session, fighter, serial, book: Box::new(book.clone()) });
        }
        if battle.fighter(id).is_ok_and(|it| it.book().is_some_and(|it| it.style() != book.style()))
        {
            _ = Order::Style(book.style().clone()).apply(battle, id);
        }
    }

    /// That book, with all that the server says has been earned since.
    pub fn book(&self, id: FighterId) -> Option<&Book> {
        self.own.values().find(|it| it.id == id)?.book.as_ref()
    }

    /// Takes the events of calls that were made on the battle, and returns those to show. Commands
    /// for its own fighters go to the server. The next step undoes any other.
    pub fn absorb(&mut self, battle: &mut Battle, events: Vec<Event>) -> Vec<Event> {
        let own: Vec<_> = self.own_fighters().collect();
        for call in battle.calls.as_mut().map(std::mem::take).unwrap_or_default() {
            let ReplayEntry::Command(command) = call else { continue };
            // A correction sees to these.
            if matches!(
                command,
                Command::Fight(FightCommand::Place(..) | FightCommand::Teleport(..))
            ) {
                continue;
            }
            let order = Order::of(command, battle, &own).filter(|it| own.contains(&it.0));
            self.mirror.is_stale |= order.as_ref().is_none_or(|it| !it.1.is_predicted());
            if let Some((theirs, order)) =
                order.and_then(|it| Some((self.mirror.theirs(it.0)?, it.1)))
            {
                self.outbox.add(battle.now(), theirs, order, &self.mirror.ids);
            }
        }
        battle.forget_progress();
        self.sift(battle, events)
    }

    /// Of what its own fighters are predicted to do, what is shown without waiting for the server.
    fn sift(&mut self, battle: &Battle, mut events: Vec<Event>) -> Vec<Event> {
        events.retain(|event| {
            let own = self.own.values_mut().find(|it| it.id == event.fighter);
            self.mirror.is_stale |= own.is_none() || matches!(event.what, EventKind::Place(..));
            own.is_some_and(|it| it.shown.predict(battle.now(), &event.what))
        });
        events.extend(self.own.values_mut().filter_map(|it| it.follow_style(battle)));
        events
    }

    /// Runs work whose calls on the battle are not a player's.
    fn quietly<T>(
        &mut self,
        battle: &mut Battle,
        work: impl FnOnce(&mut Self, &mut Battle) -> T,
    ) -> T {
        let calls = battle.calls.take();
        let result = work(self, battle);
        battle.calls = calls;
        result
    }

    /// Passes some real time. Returns what is to be shown, and those of its own fighters that have
    /// been put somewhere else, rather than moved through the world.
    pub fn step(
        &mut self,
        battle: &mut Battle,
        world: &mut dyn World,
        elapsed: Micros,
    ) -> (Vec<Event>, Vec<FighterId>) {
        let pending = battle.take_events().collect();
        let mut events = self.absorb(battle, pending);
        self.keep_connected(elapsed);
        let Some(head) = self.inbox.head.filter(|_| self.stage == Stage::Joined) else {
            return (events, Vec::new());
        };
        let mut put = Vec::new();
        self.quietly(battle, |this, battle| {
            let time = this.clock.next_step(battle, head, elapsed);
            let changes = this.inbox.take_due(battle.now() + time, &this.mirror, &this.own);
            events.extend(this.show(changes, battle));
            let (start, projectiles) = (battle.now, battle.projectiles.len());
            battle.now += time;
            this.mirror.follow(battle, time, |id| this.own.contains_key(&id));
            for (&theirs, own) in &mut this.own {
                put.extend(own.step(battle, world, time).then_some(own.id));
                own.moved(battle)
                    .into_iter()
                    .for_each(|it| this.outbox.add(start, theirs, it, &this.mirror.ids));
            }
            battle.projectiles.truncate(projectiles);
            let predicted = battle.take_events().collect();
            events.extend(this.sift(battle, predicted));
        });
        self.outbox.forget_before(self.own.values().map(|it| it.applied).min());
        self.packets.extend(self.outbox.packet(self.session, battle.now(), elapsed));
        (events, put)
    }

    fn keep_connected(&mut self, elapsed: Micros) {
        self.silent_for += elapsed;
        if matches!(self.stage, Stage::Waiting | Stage::Joined) && self.silent_for > SILENCE {
            self.notices
                .extend(std::mem::take(&mut self.has_joined).then_some(Notice::Left(SERVER)));
            self.restart();
        }
        // The server may have yet to load the scene.
        let ago = self.greeted_ago.map_or(HELLO_INTERVAL, |it| it + elapsed);
        self.greeted_ago = Some(ago);
        if self.stage == Stage::Greeting && ago >= HELLO_INTERVAL {
            self.greeted_ago = Some(Micros::ZERO);
            self.send(&ToServer::Hello { session: self.session, version: version() });
        }
    }

    /// Brings the battle up to these changes, and returns their events.
    fn show(&mut self, changes: Vec<(Micros, Change)>, battle: &mut Battle) -> Vec<Event> {
        let (mut told, mut gone) = (Vec::new(), Vec::new());
        for (at, change) in changes {
            match change {
                Change::State(Subject::Fighter(id), _)
                    if self.own.get(&id).is_some_and(|it| it.at >= at) => {}
                Change::State(subject, bytes) => {
                    self.own.retain(|&id, _| Subject::Fighter(id) != subject);
                    self.mirror.set_state(subject, at, bytes);
                }
                Change::Own(theirs, bytes) => {
                    let Some(&id) = self.mirror.ids.fighters.get(&theirs) else { continue };
                    let own = self.own.entry(theirs).or_insert_with(|| Own::new(id));
                    (own.at, own.record, own.is_due) = (at, bytes, true);
                }
                Change::Event(_, bytes) => told.push(bytes),
                Change::Told(bytes) => self.notices.push(Notice::Told(bytes)),
                Change::Gone(subject) => gone.push((subject, at)),
                Change::Whole if !std::mem::replace(&mut self.has_joined, true) => {
                    self.notices.push(Notice::Joined(SERVER));
                }
                Change::Name(_) | Change::Whole => {}
            }
        }
        let (mut gainers, mut events) = (self.install(battle), Vec::new());
        for bytes in told {
            let Some(event) = self.read::<Event>(&bytes) else { continue };
            let own = self.own.values_mut().find(|it| it.id == event.fighter);
            if own.is_none_or(|it| it.shown.confirm(&event.what)) {
                gainers.retain(|&it| {
                    it != event.fighter
                        || !matches!(event.what, EventKind::Input(InputEvent::BookChanged(_)))
                });
                events.push(event);
            }
        }
        events.extend(gainers.into_iter().map(own::book_changed));
        events.extend(self.own.values_mut().flat_map(|it| it.give_up_predictions()));
        for (subject, at) in gone {
            self.own.retain(|&id, _| Subject::Fighter(id) != subject);
            self.notices.extend(self.mirror.remove(subject, at, battle).map(Notice::Dismissed));
        }
        events
    }

    /// Returns its own fighters whose books have gained something.
    fn install(&mut self, battle: &mut Battle) -> Vec<FighterId> {
        let was_stale = self.mirror.is_stale;
        let mut is_whole =
            self.mirror.install(battle, &mut self.notices, |id| self.own.contains_key(&id));
        let mut gainers = Vec::new();
        for (&theirs, own) in self.own.iter_mut().filter(|it| it.1.is_due || was_stale) {
            let orders = self.outbox.given_to(theirs);
            is_whole &= own.correct(battle, &mut self.mirror, orders, &mut gainers).is_some();
            self.notices.extend(self.mirror.note_owner(theirs, None));
        }
        match self.mirror.terms.other_file(battle, true) {
            _ if is_whole => {}
            Some(hash) => self.ask(hash),
            None => self.drop_message("some state in it is malformed"),
        }
        gainers
    }

    /// What is to be sent, in order.
    pub fn take_packets(&mut self) -> Vec<Packet> {
        self.traffic.sent += self.packets.iter().map(|it| it.bytes.len() as u64).sum::<u64>();
        std::mem::take(&mut self.packets)
    }

    /// What its host should know.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }
}
