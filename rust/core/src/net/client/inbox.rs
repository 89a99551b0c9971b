//! The server's frames, put in order and unpacked, waiting for their time to be shown.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::mirror::Mirror;
use super::own::Own;
use crate::base::{FighterId, Micros};
use crate::battle::{Event, EventKind};
use crate::net::Subject;
use crate::net::packing::Unpacker;
use crate::net::wire::{Frame, Item, MOST_UNRELIABLE, Steps, decode};

const MOST_EARLY: u32 = 256;
const MOST_WAITING: usize = 64 << 20;
/// About what it costs to keep a change.
const OVERHEAD: usize = 128;
/// The fight waits this long for the host to find a newcomer.
const PATIENCE: Micros = Micros::from_millis(250);

/// What the latest frame says of the server.
#[derive(Clone, Copy, Debug)]
pub(super) struct Head {
    pub until: Micros,
    pub rate: u16,
    pub received: u32,
}

/// An item, unpacked. Its handles are the server's.
#[derive(Debug)]
pub(super) enum Change {
    Name(Subject),
    State(Subject, Vec<u8>),
    Own(FighterId, Vec<u8>),
    /// With its fighter, unless it is a place's.
    Event(Option<FighterId>, Vec<u8>),
    Told(Vec<u8>),
    Gone(Subject),
    Whole,
}

impl Change {
    fn of(item: Item, at: Micros, mirror: &mut Mirror) -> Option<Self> {
        Some(match item {
            Item::Name(subject, name, motion) => {
                mirror.add_name(subject, name, at, motion)?;
                Self::Name(subject)
            }
            Item::State(subject, bytes) => Self::State(subject, bytes),
            Item::Own(id, bytes) => Self::Own(id, bytes),
            Item::Event(bytes) => {
                let Event { fighter, what } = decode(&bytes)?;
                Self::Event((!matches!(what, EventKind::Place(..))).then_some(fighter), bytes)
            }
            Item::Told(bytes) => Self::Told(bytes),
            Item::Gone(subject) => Self::Gone(subject),
            Item::Whole => Self::Whole,
        })
    }

    fn fighter(&self) -> Option<FighterId> {
        match *self {
            Self::State(Subject::Fighter(id), _)
            | Self::Gone(Subject::Fighter(id))
            | Self::Own(id, _) => Some(id),
            Self::Event(id, _) => id,
            _ => None,
        }
    }

    fn size(&self) -> usize {
        match self {
            Self::State(_, it) | Self::Own(_, it) | Self::Event(_, it) | Self::Told(it) => {
                OVERHEAD + it.len()
            }
            Self::Name(_) | Self::Gone(_) | Self::Whole => OVERHEAD,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Inbox {
    pub head: Option<Head>,
    next: u32,
    early: BTreeMap<u32, Frame>,
    unpacker: Unpacker,
    waiting: VecDeque<(Micros, Change)>,
    size: usize,
}

impl Inbox {
    /// `None` if the stream can't be followed any further.
    pub fn add(&mut self, frame: Frame, mirror: &mut Mirror) -> Option<()> {
        // Only a copy can overtake, and those are small.
        let ahead = frame.number.wrapping_sub(self.next);
        if ahead == 0 || (ahead < MOST_EARLY && frame.packed.len() <= MOST_UNRELIABLE) {
            self.early.insert(frame.number, frame);
        }
        while let Some(Frame { until, rate, received, length, packed, .. }) =
            self.early.remove(&self.next)
        {
            self.next = self.next.wrapping_add(1);
            self.head = Some(Head { until, rate, received });
            for (age, items) in decode::<Steps>(&self.unpacker.unpack(&packed, length as usize)?)? {
                for item in items {
                    let at = until - Micros(age.into());
                    let change = Change::of(item, at, mirror)?;
                    self.size += change.size();
                    self.waiting.push_back((at, change));
                    (self.size <= MOST_WAITING).then_some(())?;
                }
            }
        }
        Some(())
    }

    /// All up to a time, and all that concerns the client's own fighters, which are ahead of that.
    pub fn take_due(
        &mut self,
        until: Micros,
        mirror: &Mirror,
        own: &BTreeMap<FighterId, Own>,
    ) -> Vec<(Micros, Change)> {
        // A clock that leaps can pass a newcomer's whole wait before the host has looked for it.
        let waits_for = |it: Subject, at: Micros| {
            mirror.is_awaited(it) && (until - at < PATIENCE || mirror.is_yet_to_be_wanted(it))
        };
        let mut is_held = false;
        self.take(|at, change| {
            is_held |= at > until || matches!(change, Change::Name(it) if waits_for(*it, at));
            !is_held
                || change
                    .fighter()
                    .is_some_and(|id| own.contains_key(&id) && !matches!(change, Change::Gone(_)))
        })
    }

    /// All that concerns a fighter whose node is about to be taken away.
    pub fn take_despawned(&mut self, mirror: &Mirror) -> Vec<(Micros, Change)> {
        let gone = self
            .waiting
            .iter()
            .filter(|it| matches!(it.1, Change::Gone(subject) if mirror.is_spawned(subject)));
        let gone: BTreeSet<_> = gone.filter_map(|it| it.1.fighter()).collect();
        if gone.is_empty() {
            return Vec::new();
        }
        self.take(|_, change| change.fighter().is_some_and(|id| gone.contains(&id)))
    }

    fn take(&mut self, mut takes: impl FnMut(Micros, &Change) -> bool) -> Vec<(Micros, Change)> {
        let (taken, left): (Vec<_>, Vec<_>) =
            self.waiting.drain(..).partition(|(at, change)| takes(*at, change));
        self.waiting.extend(left);
        self.size -= taken.iter().map(|it| it.1.size()).sum::<usize>();
        taken
    }
}
