//! A host's part in a fight on several machines, and which calls count there.

use godot::prelude::*;
use riposte_core::net::{Client, Peer, SERVER, Server, Subject};
use riposte_core::{FighterId, Id};
use rustc_hash::FxHashMap;

use super::Host;
use crate::engine::node::Link;

/// A player's keys and sticks. The same script may call these on every peer, and they count only on
/// the one whose fighter it is.
const INPUT: [&str; 8] = [
    "press",
    "release",
    "tap",
    "press_input",
    "use_special",
    "move_direction",
    "stick_direction",
    "aim_direction",
];

/// What else a client may call for its own fighters. The server may call these for anyone.
const ORDERS: [&str; 13] = [
    "use_move",
    "weapon",
    "style",
    "facing",
    "break_string",
    "lock",
    "unlock",
    "move_to",
    "stop",
    "use_action",
    "choose",
    "interact",
    "attempt_escape",
];

pub enum Role {
    Server(Box<Server>),
    Client(Box<Client>),
}

/// What the game's own `MultiplayerSynchronizer` sends of a body.
#[derive(Clone, Copy, Default)]
pub struct Replicated {
    /// The peer that sends its position.
    pub position: Option<Peer>,
    pub rotation: bool,
}

pub struct Online {
    pub role: Role,
    pub me: Peer,
    pub replicated: FxHashMap<FighterId, Replicated>,
    /// Whose each player's fighter was last said to be.
    pub owners: FxHashMap<FighterId, Peer>,
    /// How often a client has looked in vain for each of the server's nodes.
    pub lacking: FxHashMap<Subject, u8>,
}

impl Online {
    pub fn new(role: Role, me: Peer) -> Self {
        let (replicated, owners, lacking) = Default::default();
        Self { role, me, replicated, owners, lacking }
    }
}

/// What a host keeps for its BattleSync.
#[derive(Default)]
pub struct Sync {
    pub node: Link<Node>,
    /// `None` while there is no connection.
    pub online: Option<Online>,
    /// The paths of bodies that were placed in a scene, and have been freed. One who joins later
    /// has them still.
    pub freed: Vec<Id>,
}

impl Sync {
    pub fn server(&mut self) -> Option<&mut Server> {
        match &mut self.online.as_mut()?.role {
            Role::Server(it) => Some(it),
            Role::Client(_) => None,
        }
    }

    pub fn client(&mut self) -> Option<&mut Client> {
        match &mut self.online.as_mut()?.role {
            Role::Client(it) => Some(it),
            Role::Server(_) => None,
        }
    }
}

impl Host {
    pub fn role(&self) -> Option<&Role> {
        self.sync.online.as_ref().map(|it| &it.role)
    }

    pub fn is_client(&self) -> bool {
        matches!(self.role(), Some(Role::Client(_)))
    }

    /// Whether a fighter takes this peer's keys.
    pub fn is_local(&self, id: FighterId) -> bool {
        let Some(online) = &self.sync.online else { return true };
        let fighter = self.actors.get(id).and_then(|it| it.fighter.get());
        fighter.is_none_or(|it| it.get_multiplayer_authority() == online.me)
    }

    /// Whether this peer's script may move a fighter's body.
    pub fn moves_body_here(&self, id: FighterId) -> bool {
        let online = self.sync.online.as_ref();
        let sender = online.and_then(|it| it.replicated.get(&id)?.position);
        self.is_local(id) || (sender == Some(SERVER) && !self.is_client())
    }

    /// Whether a script's call on a member counts here. One that doesn't is the server's to make,
    /// where the same script is running.
    pub fn heeds(&self, member: &str, fighter: Option<FighterId>) -> bool {
        let is_own = || fighter.is_none_or(|id| self.is_local(id));
        match self.role() {
            None => true,
            Some(_) if INPUT.contains(&member) => is_own(),
            Some(Role::Server(_)) => true,
            Some(Role::Client(_)) => ORDERS.contains(&member) && is_own(),
        }
    }
}
