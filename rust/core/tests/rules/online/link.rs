//! One way of a bad connection.

use riposte_core::net::Packet;
use riposte_core::{Dice, Micros};

#[derive(Clone, Copy)]
pub struct Line {
    pub round_trip: Micros,
    /// Each packet is up to half of this early or late.
    pub jitter: Micros,
    pub loss: f64,
}

impl Line {
    pub const GOOD: Self = Self { round_trip: Micros(2000), jitter: Micros(0), loss: 0.0 };
    pub const BAD: Self = Self { round_trip: Micros(150_000), jitter: Micros(60_000), loss: 0.05 };
}

pub struct Link {
    line: Line,
    dice: Dice,
    on_the_way: Vec<(Micros, Vec<u8>)>,
    last_reliable: Micros,
}

impl Link {
    pub fn new(line: Line, seed: u64) -> Self {
        Self { line, dice: Dice::new(seed), on_the_way: Vec::new(), last_reliable: Micros::ZERO }
    }

    pub fn send(&mut self, now: Micros, packet: Packet) {
        let Line { round_trip, jitter, loss } = self.line;
        let mut due =
            now + Micros(round_trip.0 / 2 + (jitter.0 as f64 * (self.dice.share() - 0.5)) as i64);
        while self.dice.share() < loss {
            if !packet.is_reliable {
                return;
            }
            due += round_trip + jitter + jitter;
        }
        if packet.is_reliable {
            due = due.max(self.last_reliable);
            self.last_reliable = due;
        }
        self.on_the_way.push((due, packet.bytes));
    }

    /// Lets a test change the packets that are on their way.
    pub fn meddle(&mut self, change: impl FnMut(&mut Vec<u8>)) {
        self.on_the_way.iter_mut().map(|it| &mut it.1).for_each(change);
    }

    pub fn arrivals(&mut self, now: Micros) -> Vec<Vec<u8>> {
        self.on_the_way.sort_by_key(|it| it.0);
        self.on_the_way.extract_if(.., |it| it.0 <= now).map(|it| it.1).collect()
    }
}
