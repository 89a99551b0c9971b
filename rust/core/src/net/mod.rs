//! One fight on several machines. This makes and reads the messages, and the host carries them.
//!
//! The [`Server`] runs the battle. It sends each [`Client`] the events, and the state of whatever has
//! changed. A client shows that a little in the past, and runs only its own fighters, whose orders it
//! stamps with the time that it shows. The server keeps each such fighter's clock behind its own by
//! that player's lag, so an order meets the fighter just as the player saw it.

mod client;
mod order;
mod packing;
mod record;
mod server;
mod terms;
mod wire;

pub use client::*;
pub use order::{Mover, Options};
pub use server::*;
pub use terms::Terms;
pub use wire::{MOST_UNRELIABLE, Name, Packet, Peer, SERVER, Subject};

use crate::base::FighterId;

/// Something that a [`Server`] or a [`Client`] has to tell its host.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// This client has joined. A client hears it of the server.
    Joined(Peer),
    /// It has left, or has been silent for too long.
    Left(Peer),
    /// It can't join, for this reason.
    Refused(Peer, String),
    /// A message from it was dropped, for this reason. Few are told of in a second.
    Dropped(Peer, String),
    /// On the server: this fighter has taken the progress of its client's book.
    BookTaken(FighterId),
    /// On a client: this fighter is now this peer's, or with none this client's own.
    Controlled(FighterId, Option<Peer>),
    /// On a client: an encounter's enemy has left the server's battle.
    Dismissed(FighterId),
    /// On a client: what the server's host gave to [`Server::set_extra`].
    Extra(Vec<u8>),
    /// On a client: what it gave to [`Server::tell`].
    Told(Vec<u8>),
}
