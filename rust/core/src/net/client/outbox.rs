//! A client's orders. They are sent again and again until the server has them, and kept until its
//! state shows that they have been carried out.

use std::collections::VecDeque;

use crate::base::{FighterId, Micros, Translation};
use crate::net::order::Order;
use crate::net::wire::{MOST_UNRELIABLE, Session, Stamped, ToServer, encode};
use crate::net::{Packet, SERVER};

/// What a packet needs besides its orders.
const HEADER: usize = 24;
const MOST_KEPT: usize = 8192;
const LONGEST_ORDER: usize = 256;
const SHORTEST_GAP: Micros = Micros::from_millis(12);

#[derive(Debug)]
pub(super) struct Given {
    pub at: Micros,
    fighter: FighterId,
    pub order: Order,
    for_server: Order,
}

#[derive(Debug, Default)]
pub(super) struct Outbox {
    orders: VecDeque<Given>,
    /// The number of the first that is kept, and how many the server has.
    first: u32,
    received: u32,
    unsent_for: Micros,
}

impl Outbox {
    pub fn add(&mut self, at: Micros, fighter: FighterId, order: Order, ids: &Translation) {
        if self.orders.len() < MOST_KEPT && encode(&order).len() <= LONGEST_ORDER {
            self.orders.push_back(Given {
                at,
                fighter,
                for_server: order.clone().for_server(ids),
                order,
            });
        }
    }

    pub fn acknowledge(&mut self, received: u32) {
        self.received = received.clamp(self.received, self.first + self.orders.len() as u32);
    }

    pub fn forget_before(&mut self, applied: Option<u32>) {
        let first = applied.unwrap_or(u32::MAX).clamp(self.first, self.received);
        self.orders.drain(..(first - std::mem::replace(&mut self.first, first)) as usize);
    }

    /// Each with its number.
    pub fn given_to(&self, fighter: FighterId) -> impl Iterator<Item = (u32, &Given)> {
        (self.first..).zip(&self.orders).filter(move |it| it.1.fighter == fighter)
    }

    /// One is sent even with no orders, since it tells the server of the lag.
    pub fn packet(&mut self, session: Session, at: Micros, elapsed: Micros) -> Option<Packet> {
        self.unsent_for += elapsed;
        (self.unsent_for >= SHORTEST_GAP).then(|| self.unsent_for = Micros::ZERO)?;
        let mut size = HEADER;
        let unsent = self.orders.iter().skip((self.received - self.first) as usize).map(|it| {
            let age = (at - it.at).0.clamp(0, u32::MAX.into()) as u32;
            Stamped { age, fighter: it.fighter, order: it.for_server.clone() }
        });
        let orders = unsent.take_while(|it| {
            size += encode(it).len();
            size <= MOST_UNRELIABLE
        });
        let message =
            ToServer::Orders { session, at, first: self.received, orders: orders.collect() };
        Some(Packet::new(SERVER, false, &message))
    }
}
