//! A server's nodes: what they are called, whose they are, and the bodies that clients move.

use godot::classes::Engine;
use godot::prelude::*;
use riposte_core::net::{Limits, Name, Peer, SERVER, Scene, Server, Subject};
use riposte_core::{Battle, FighterId, Id, Micros};
use slotmap::SecondaryMap;

use super::session::frame_time;
use crate::engine::node::Link;
use crate::engine::signals::Signals;
use crate::fighter::BattleFighter;
use crate::host::{Actor, Host, Role, SharedHost, path_below};
use crate::places::Registry;

struct Nodes<'a> {
    arena: Link<Node>,
    actors: &'a SecondaryMap<FighterId, Actor>,
    places: &'a Registry,
}

impl Nodes<'_> {
    fn node(&self, subject: Subject) -> Option<Link<Node>> {
        match subject {
            Subject::Fighter(id) => Some(self.actors.get(id)?.body.as_ref()?.link()),
            Subject::Place(id) => self.places.node_of(id),
            Subject::World | Subject::Projectile(_) => None,
        }
    }
}

impl Scene for Nodes<'_> {
    fn name(&self, subject: Subject) -> Option<Name> {
        let node = self.node(subject)?;
        let is_spawned = node.get()?.get_owner().is_none();
        Some(Name { path: path_below(self.arena, node), is_spawned, supplied: None })
    }

    fn has(&self, subject: Subject) -> bool {
        self.node(subject).is_some()
    }

    fn owner(&self, id: FighterId) -> Peer {
        self.actors
            .get(id)
            .and_then(|it| it.fighter.get())
            .map_or(SERVER, |it| it.get_multiplayer_authority())
    }

    fn may_move_itself(&self, id: FighterId) -> bool {
        let Some((actor, body)) =
            self.actors.get(id).and_then(|it| Some((it, it.named_node().get()?)))
        else {
            return false;
        };
        let is_left_alone = actor
            .fighter
            .get_as::<BattleFighter>()
            .is_some_and(|it| !it.bind().own_setup().moves_body);
        if super::bodies::replicated(&body).position == Some(SERVER) {
            return false;
        }
        let children = body.get_children();
        let mut nodes = std::iter::once(body).chain(children.iter_shared());
        is_left_alone
            || nodes.any(|it| it.get_script().is_some() || it.is_class("MultiplayerSynchronizer"))
    }
}

impl SharedHost {
    /// Done before each slice of a step.
    pub(in crate::arena) fn give_orders(&self, step: Micros) {
        if self.read(|host| matches!(host.role(), Some(Role::Server(_))) && !host.is_replaying())
            == Some(true)
        {
            self.edit(|host| {
                host.reported().into_iter().for_each(|id| host.read_body(id));
                host.serve(|server, battle, nodes| server.give_orders(battle, nodes, step));
                host.put_reported_bodies();
            });
        }
    }

    /// A fight that is paused, or waits for a choice, must still hear from the clients.
    pub(super) fn give_orders_if_still(&self) {
        if self.read(|host| host.frame != Engine::singleton().get_physics_frames()) == Some(true) {
            self.give_orders(Micros::ZERO);
        }
    }
}

impl Host {
    fn serve(&mut self, work: impl FnOnce(&mut Server, &mut Battle, &Nodes)) {
        let Self { sync, battle, arena, actors, places, replay, .. } = self;
        if let Some(server) = sync.server().filter(|_| replay.is_none()) {
            work(server, battle, &Nodes { arena: *arena, actors, places });
        }
    }

    fn reported(&mut self) -> Vec<FighterId> {
        self.sync.server().iter().flat_map(|it| it.footings()).map(|it| it.0).collect()
    }

    /// Those that their clients move.
    pub(in crate::arena) fn put_reported_bodies(&mut self) {
        for id in self.reported() {
            // A script may still teleport it here, unless its position is the game's to send.
            let is_unread = self.replicated(id).position.is_some();
            self.follow_body(id, is_unread);
        }
    }

    pub(super) fn tick_server(&mut self, limits: Limits, settings: Vec<(Id, Id)>) -> Signals {
        let mut signals = Signals::default();
        let players =
            self.actors.iter().filter(|it| it.1.brain.id().is_none() && it.1.body.is_some());
        let owners = players
            .filter_map(|(id, it)| Some((id, it.fighter.get()?.get_multiplayer_authority())));
        for (id, peer) in owners.collect::<Vec<_>>() {
            self.note_owner(id, peer, &mut signals);
        }
        let (housing, freed) = (&self.housing, std::mem::take(&mut self.sync.freed));
        if let Some(server) = self.sync.server() {
            (server.limits, server.settings) = (limits, settings);
            server.set_extra(&(housing, &freed));
        }
        self.sync.freed = freed;
        self.serve(|server, battle, nodes| server.tick(battle, nodes, frame_time()));
        signals
    }

    pub(super) fn flush_server(&mut self) {
        self.serve(|server, battle, nodes| server.flush(battle, nodes));
    }

    /// The battle has jumped, and its fighters have other handles.
    pub(in crate::arena) fn restart_clients(&mut self) {
        self.serve(|server, battle, _| server.restart(battle));
        self.sync.online.iter_mut().for_each(|it| it.replicated.clear());
    }
}
