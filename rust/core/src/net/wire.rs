//! The messages between a server and a client.

use glam::{IVec3, Vec2, Vec3};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::order::Order;
use super::terms::Terms;
use crate::base::{FighterId, Id, Micros, has_sound_numbers};
use crate::control::combo::Book;
use crate::data::EntryHashes;
use crate::fight::{Fighter, PlaceId};
use crate::rules::encounters::Wanted;

/// The host's number for a machine.
pub type Peer = i32;

/// The server's.
pub const SERVER: Peer = 1;

/// No unreliable packet is longer. With the host's headers it fits the least MTU of IPv6.
pub const MOST_UNRELIABLE: usize = 1150;

/// A peer that sends nothing for so long has left.
pub(super) const SILENCE: Micros = Micros::from_millis(10_000);

/// Tells one attempt to join from the next, so that late packets do no harm.
pub(super) type Session = u16;

/// Bytes for the host to send.
#[derive(Clone, Debug, PartialEq)]
pub struct Packet {
    /// To whom.
    pub peer: Peer,
    /// Whether it must arrive, and in order. The rest may be lost, repeated or reordered.
    pub is_reliable: bool,
    /// What.
    pub bytes: Vec<u8>,
}

impl Packet {
    pub(super) fn new(peer: Peer, is_reliable: bool, message: &impl Serialize) -> Self {
        Self { peer, is_reliable, bytes: encode(message) }
    }
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data serialises")
}

pub(super) fn decode<T: Serialize + DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Some(value).filter(has_sound_numbers),
        _ => None,
    }
}

/// `Hello` and `Refused` stay first, so that any two versions can tell that they differ.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum ToServer {
    Hello {
        session: Session,
        version: Id,
    },
    /// Asks for the entries of the rules with this hash.
    Ask(u64),
    Ready(Session),
    /// `at` is the time that the client shows. Orders are repeated until the server has them.
    Orders {
        session: Session,
        at: Micros,
        first: u32,
        orders: Vec<Stamped>,
    },
    Book {
        session: Session,
        fighter: FighterId,
        serial: u8,
        book: Box<Book>,
    },
    /// With a reason, if it refuses.
    Bye(Option<String>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Stamped {
    /// The microseconds between it and its packet.
    pub age: u32,
    pub fighter: FighterId,
    pub order: Order,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum ToClient {
    Refused(String),
    Welcome(Session, Terms),
    Entries {
        file: Id,
        entries: EntryHashes,
    },
    /// The server doesn't know this session any more.
    Restart(Session),
    Frame(Session, Frame),
    Motion {
        session: Session,
        at: Micros,
        origin: IVec3,
        moves: Vec<Motion>,
    },
}

/// A stretch of the fight. Each is sent reliably, and again unreliably in case that is lost.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Frame {
    pub number: u32,
    pub until: Micros,
    /// How fast the server's clock runs, in hundredths.
    pub rate: u16,
    /// How many orders have arrived.
    pub received: u32,
    /// Its [`Steps`] are so long, and are packed as these bytes.
    pub length: u32,
    pub packed: Vec<u8>,
}

/// Each step's items, after the microseconds between that step and the end of its frame.
pub(super) type Steps = Vec<(u32, Vec<Item>)>;

/// Something whose state is sent, by the server's handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Subject {
    /// What belongs to no one thing.
    World,
    /// A place.
    Place(PlaceId),
    /// A fighter.
    Fighter(FighterId),
    /// A projectile or a zone.
    Projectile(u32),
}

/// How a client's host finds a fighter or a place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Name {
    /// The server's host's name for it.
    pub path: Id,
    /// Whether the host takes it from the clients by its own means, as soon as it goes.
    pub is_spawned: bool,
    /// For an encounter's enemy: the encounter, the ticket and what was asked for.
    pub supplied: Option<(PlaceId, u32, Wanted)>,
}

/// States and events stay bytes until they are shown, by when their fighters have been found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Item {
    /// A fighter comes with its first motion, from the origin.
    Name(Subject, Name, Option<Motion>),
    State(Subject, Vec<u8>),
    /// The state of one of the client's own fighters.
    Own(FighterId, Vec<u8>),
    Event(Vec<u8>),
    Told(Vec<u8>),
    Gone(Subject),
    /// All that was there as the client came has been sent.
    Whole,
}

/// Where a fighter is, in centimetres, and which way it faces and walks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Motion {
    pub slot: u32,
    pub position: IVec3,
    height: i32,
    facing: [u8; 2],
    heading: [i8; 2],
}

impl Motion {
    pub fn of(id: FighterId, fighter: &Fighter) -> Self {
        let angle = libm::atan2f(fighter.facing.y, fighter.facing.x) / std::f32::consts::TAU;
        Self {
            slot: id.slot(),
            position: (fighter.position * 100.0).round().as_ivec3(),
            height: libm::roundf(fighter.height * 100.0) as i32,
            facing: (libm::roundf(angle * 65536.0) as i32 as u16).to_le_bytes(),
            heading: (fighter.heading * 127.0).round().to_array().map(|it| it as i8),
        }
    }

    pub fn shifted(self, by: IVec3) -> Self {
        Self { position: self.position.wrapping_add(by), ..self }
    }

    pub fn ground(&self) -> Vec3 {
        self.position.as_vec3() / 100.0
    }

    pub fn height(&self) -> f32 {
        self.height as f32 / 100.0
    }

    pub fn facing(&self) -> Vec2 {
        let angle = f32::from(u16::from_le_bytes(self.facing)) / 65536.0 * std::f32::consts::TAU;
        // A side view tells left from right by a Y of just 0.
        ((Vec2::new(libm::cosf(angle), libm::sinf(angle)) * 1e5).round()).normalize_or(Vec2::X)
    }

    pub fn heading(&self) -> Vec2 {
        (Vec2::from(self.heading.map(f32::from)) / 127.0).clamp_length_max(1.0)
    }
}
