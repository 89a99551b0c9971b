//! One client's share of the news, gathered into frames.

use std::collections::{BTreeSet, VecDeque};

use super::Limits;
use super::fighters::Orders;
use super::motion::Motions;
use super::news::{News, Watch, subjects_of};
use crate::base::Micros;
use crate::battle::Event;
use crate::fight::{Battle, FightEvent, Presence};
use crate::net::packing::Packer;
use crate::net::record::as_fighter;
use crate::net::wire::{Frame, Item, MOST_UNRELIABLE, Motion, Session, Steps, ToClient, encode};
use crate::net::{Packet, Peer, Subject};

/// A client that has just joined hears of so many old things in a step, so that a big level doesn't
/// overrun its buffers.
const INTRODUCED_AT_ONCE: usize = 48;
/// A frame that is no longer than this has a second copy.
const CHEAP: usize = 128;

#[derive(Debug)]
pub(super) struct Stream {
    session: Session,
    packer: Packer,
    introduced: BTreeSet<Subject>,
    unintroduced: VecDeque<Subject>,
    is_whole: bool,
    steps: Vec<(Micros, Vec<Item>)>,
    frames: u32,
    rate: u16,
    /// The last frame, to send again at each of the next steps. Sent with it, it would be lost with it.
    copies: Vec<Vec<u8>>,
    motions: Motions,
}

impl Stream {
    pub fn new(session: Session, known: impl Iterator<Item = Subject>) -> Self {
        let (packer, introduced, steps, frames, copies, motions) = Default::default();
        Self {
            session,
            packer,
            introduced,
            unintroduced: known.collect(),
            is_whole: false,
            steps,
            frames,
            rate: 100,
            copies,
            motions,
        }
    }

    pub fn add(&mut self, battle: &Battle, watch: &Watch, news: &News, orders: &mut Orders) {
        let (mut names, mut states, mut events) = (Vec::new(), Vec::new(), Vec::new());
        let old: Vec<_> =
            self.unintroduced.drain(..self.unintroduced.len().min(INTRODUCED_AT_ONCE)).collect();
        let changed = news.changed.iter().map(|&it| (it, true));
        let mentioned = news.events.iter().flat_map(subjects_of).chain(old).map(|it| (it, false));
        for (subject, has_changed) in changed.chain(mentioned) {
            let Some(known) = watch.known.get(&subject) else { continue };
            let (is_new, fighter) = (self.introduced.insert(subject), as_fighter(subject));
            if let Some(name) = known.name.clone().filter(|_| is_new) {
                let motion = fighter.and_then(|id| Some(Motion::of(id, battle.fighters.get(id)?)));
                names.push(Item::Name(subject, name, motion));
                fighter.into_iter().for_each(|id| self.motions.add(id));
            }
            if is_new && !news.new.contains(&subject) {
                events.extend(
                    under_way(battle, subject).into_iter().filter(|it| !is_among(it, &news.events)),
                );
            }
            fighter.into_iter().for_each(|id| orders.note_news(id));
            if is_new || (has_changed && !fighter.is_some_and(|id| orders.owns(id))) {
                states.push(Item::State(subject, known.bytes.clone()));
            }
        }
        let mut items = names;
        items.append(&mut states);
        // The last state of one that is going can't wait for the frame.
        if news.gone.iter().any(|&it| as_fighter(it).is_some_and(|id| orders.owns(id))) {
            items.extend(self.own_states(battle, orders));
        }
        items.extend(events.iter().chain(&news.events).map(|it| Item::Event(encode(it))));
        items.extend(news.told.iter().cloned().map(Item::Told));
        for &subject in &news.gone {
            items.extend(self.introduced.remove(&subject).then_some(Item::Gone(subject)));
            as_fighter(subject).into_iter().for_each(|id| self.motions.remove(id));
        }
        if self.unintroduced.is_empty() && !std::mem::replace(&mut self.is_whole, true) {
            items.push(Item::Whole);
        }
        self.steps.extend((!items.is_empty()).then_some((battle.now(), items)));
    }

    fn own_states(&self, battle: &Battle, orders: &mut Orders) -> Vec<Item> {
        let known = orders
            .records(battle)
            .into_iter()
            .filter(|it| self.introduced.contains(&Subject::Fighter(it.0)));
        known.map(|(id, bytes)| Item::Own(id, bytes)).collect()
    }

    pub fn frame(
        &mut self,
        peer: Peer,
        battle: &Battle,
        rate: Option<u16>,
        orders: &mut Orders,
    ) -> Packet {
        let (until, own) = (battle.now(), self.own_states(battle, orders));
        self.steps.extend((!own.is_empty()).then_some((until, own)));
        self.rate = rate.unwrap_or(self.rate);
        let steps = encode(&Steps::from_iter(
            self.steps.drain(..).map(|(at, items)| ((until - at).0 as u32, items)),
        ));
        let (length, packed) = (steps.len() as u32, self.packer.pack(&steps));
        let frame = Frame {
            number: self.frames,
            until,
            rate: self.rate,
            received: orders.received,
            length,
            packed,
        };
        self.frames = self.frames.wrapping_add(1);
        let packet = Packet::new(peer, true, &ToClient::Frame(self.session, frame));
        let copies =
            [MOST_UNRELIABLE, CHEAP].into_iter().filter(|&most| packet.bytes.len() <= most);
        self.copies = copies.map(|_| packet.bytes.clone()).collect();
        packet
    }

    pub fn take_copy(&mut self, peer: Peer) -> Option<Packet> {
        Some(Packet { peer, is_reliable: false, bytes: self.copies.pop()? })
    }

    pub fn motion(
        &mut self,
        peer: Peer,
        battle: &Battle,
        orders: &Orders,
        limits: &Limits,
    ) -> Option<Packet> {
        let (origin, moves) = self.motions.pick(battle, orders, limits.detail_range);
        let (session, at) = (self.session, battle.now());
        (!moves.is_empty())
            .then(|| Packet::new(peer, false, &ToClient::Motion { session, at, origin, moves }))
    }
}

/// What began before a client joined, and will end after. It is told as beginning, so that each end
/// has its start.
fn under_way(battle: &Battle, subject: Subject) -> Vec<Event> {
    match subject {
        Subject::Fighter(id) => {
            let effects = battle.fighter(id).into_iter().flat_map(|it| it.effects());
            effects.map(|it| (id, FightEvent::EffectStarted(it.0.clone(), None)).into()).collect()
        }
        Subject::Projectile(id) => {
            let found = battle
                .projectiles
                .iter()
                .filter(|it| it.id == id && it.presence != Presence::Absent);
            found
                .map(|it| (it.owner, FightEvent::ProjectileLaunched(it.view(&battle.data))).into())
                .collect()
        }
        Subject::World | Subject::Place(_) => Vec::new(),
    }
}

fn is_among(start: &Event, events: &[Event]) -> bool {
    use crate::battle::EventKind::Fight;
    events.iter().any(|it| match (&it.what, &start.what) {
        (Fight(FightEvent::EffectStarted(a, _)), Fight(FightEvent::EffectStarted(b, _))) => {
            a == b && it.fighter == start.fighter
        }
        _ => false,
    })
}
