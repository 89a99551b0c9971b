//! A BattleSync's work in each frame: following the multiplayer peer, and carrying packets and notices.

use godot::classes::multiplayer_peer::{ConnectionStatus, TransferMode};
use godot::classes::{Engine, MultiplayerPeer, SceneMultiplayer, Time};
use godot::prelude::*;
use riposte_core::net::{Client, Notice, Packet, Peer, SERVER, Server};
use riposte_core::{FighterId, Id, Micros, stable_hash};

use super::BattleSync;
use crate::engine::call::CallSite;
use crate::engine::connection::Connection;
use crate::engine::node::Link;
use crate::engine::signals::Signals;
use crate::host::{Host, Online, Role, SharedHost};
use crate::places;

/// Where a BattleSync's packets go.
#[derive(Clone, Default)]
pub(super) struct Line {
    api: Link<SceneMultiplayer>,
    peer: Link<MultiplayerPeer>,
    /// Begins each packet. It comes from the node's path, and tells ours from the game's own.
    mark: [u8; 4],
    is_host_told: bool,
}

/// A physics frame in real time, whatever the engine's time scale.
pub(super) fn frame_time() -> Micros {
    Micros::from_seconds(1.0 / f64::from(Engine::singleton().get_physics_ticks_per_second()))
}

impl Line {
    fn send(&self, packets: Vec<Packet>) {
        let is_open = self
            .peer
            .get()
            .is_some_and(|it| it.get_connection_status() == ConnectionStatus::CONNECTED);
        let Some(mut api) = self.api.get().filter(|_| is_open && !packets.is_empty()) else {
            return;
        };
        let peers = api.get_peers();
        for Packet { peer, is_reliable, bytes } in
            packets.into_iter().filter(|it| peers.contains(it.peer))
        {
            let mode = if is_reliable { TransferMode::RELIABLE } else { TransferMode::UNRELIABLE };
            api.send_bytes_ex(&PackedByteArray::from([&self.mark[..], &bytes].concat()))
                .id(peer)
                .mode(mode)
                .done();
        }
    }
}

impl BattleSync {
    pub(super) fn attach(mut this: Gd<Self>) {
        let (shared, me, call) =
            (SharedHost::of(&this), Link::to(&this), CallSite::on(&this, "enter_tree"));
        let Some(api) =
            this.get_multiplayer().and_then(|it| it.try_cast::<SceneMultiplayer>().ok())
        else {
            return call.fail("the scene's multiplayer API must be a SceneMultiplayer");
        };
        if shared.read(|host| host.sync.node.id().is_some()) != Some(false) {
            return call.fail("its arena has a BattleSync already");
        }
        shared.change_quietly(|host| host.sync.node = me.cast());
        let root = this.get_node_or_null(&api.get_root_path());
        let path = root.map_or_else(|| this.get_path(), |it| it.get_path_to(&this));
        let mark = (stable_hash(0, &path.to_string()) as u32).to_le_bytes();
        let hear = |signal, handle: fn(Gd<Self>, Peer, Option<&&Variant>)| {
            Connection::new(&api, signal, false, move |args| {
                if let Some((this, peer)) =
                    me.get().zip(args.first().and_then(|it| it.try_to().ok()))
                {
                    handle(this, peer, args.get(1));
                }
            })
        };
        let connections =
            vec![hear("peer_packet", Self::receive), hear("peer_disconnected", Self::lose_peer)];
        let mut node = this.bind_mut();
        node.link = Line { api: Link::to(&api), mark, ..Line::default() };
        (node.shared, node.connections) = (Some(shared), connections);
        drop(node);
        Self::follow_peer(&this);
    }

    pub(super) fn detach(mut this: Gd<Self>) {
        Self::go_offline(&this);
        let mut node = this.bind_mut();
        node.connections.clear();
        node.shared
            .take()
            .inspect(|it| _ = it.change_quietly(|host| host.sync = Default::default()));
    }

    /// Takes up the part that the scene's peer gives it, whenever that changes.
    pub(super) fn follow_peer(this: &Gd<Self>) {
        let (Some(shared), link) = (this.bind().shared.clone(), this.bind().link.clone()) else {
            return;
        };
        let peer = link.api.get().and_then(|it| it.get_multiplayer_peer());
        let peer = peer.filter(|it| {
            !it.is_class("OfflineMultiplayerPeer")
                && it.get_connection_status() != ConnectionStatus::DISCONNECTED
        });
        // Some peers have no id until they are connected.
        let me = peer.as_ref().map(|it| it.get_unique_id());
        let Some(known) = shared
            .try_read(|host| {
                (!host.stepping && !host.is_asking)
                    .then(|| host.sync.online.as_ref().map(|it| it.me))
            })
            .flatten()
        else {
            return;
        };
        if known == me && link.peer == Link::maybe(peer.as_ref()) {
            return;
        }
        Self::go_offline(this);
        let Some(me) = me else { return };
        this.clone().bind_mut().link =
            Line { peer: Link::maybe(peer.as_ref()), is_host_told: false, ..link };
        shared.end_replay().emit();
        shared.change_quietly(|host| {
            places::store_places(host);
            host.battle.learn(&crate::data::project_rules());
            let role = match me {
                SERVER => Role::Server(Box::<Server>::default()),
                _ => Role::Client(Box::new(Client::new(
                    &mut host.battle,
                    Time::singleton().get_ticks_usec() as u16,
                ))),
            };
            host.sync.online = Some(Online::new(role, me));
        });
        if me != SERVER {
            places::clear_places(&shared);
        }
    }

    fn go_offline(this: &Gd<Self>) {
        let Some(shared) = this.bind().shared.clone() else { return };
        let link = this.bind().link.clone();
        this.clone().bind_mut().link.peer = Link::default();
        let ended = shared.change(|host| {
            let (mut signals, me) = (Signals::default(), host.sync.node);
            let (was_client, packets) = match host.sync.online.take()?.role {
                Role::Client(client) => {
                    client.has_joined().then(|| signals.add(me, "left", &[]));
                    (true, vec![client.leave(&mut host.battle)])
                }
                Role::Server(mut server) => {
                    server.restart(&mut host.battle);
                    server.peers().for_each(|peer| signals.add(me, "peer_left", vslice![peer]));
                    (false, server.take_packets())
                }
            };
            link.send(packets);
            signals.append(host.take_fighters_back());
            Some((was_client, signals))
        });
        let Some((Some((was_client, mut signals)), rest)) = ended else { return };
        signals.append(rest);
        if was_client {
            signals.append(places::load_own_places(&shared));
            signals.append(shared.read(places::resume_places).unwrap_or_default());
        }
        signals.emit();
    }

    fn receive(this: Gd<Self>, peer: Peer, packet: Option<&&Variant>) {
        let packet: PackedByteArray = packet.and_then(|it| it.try_to().ok()).unwrap_or_default();
        let Some(bytes) = packet.as_slice().strip_prefix(&this.bind().link.mark) else { return };
        Self::follow_peer(&this);
        Self::carry(&this, |host| {
            if let Some(server) = host.sync.server().filter(|_| host.replay.is_none()) {
                server.receive(peer, bytes, &mut host.battle);
            }
            // The server passes on what one client sends to another.
            let client = host.sync.client().filter(|_| peer == SERVER);
            let events = client.map(|it| it.receive(bytes, &mut host.battle)).unwrap_or_default();
            host.translate(events)
        });
    }

    fn lose_peer(this: Gd<Self>, peer: Peer, _: Option<&&Variant>) {
        Self::carry(&this, |host| {
            host.sync.server().into_iter().for_each(|it| it.disconnect(peer, &mut host.battle));
            Signals::default()
        });
    }

    pub(super) fn tick(this: Gd<Node>, _: f64) {
        let Ok(mut this) = this.try_cast::<Self>() else { return };
        Self::follow_peer(&this);
        let Some(shared) = this.bind().shared.clone() else { return };
        let Some(is_client) = shared.read(|host| host.role().map(|_| host.is_client())).flatten()
        else {
            return;
        };
        // Its arena has done this already, unless the tree is paused.
        if is_client {
            shared.advance_client()
        } else {
            shared.give_orders_if_still()
        }
        let is_first = !std::mem::replace(&mut this.bind_mut().link.is_host_told, true);
        let (limits, joins) = (this.bind().limits(), is_first && this.bind().has_host_player());
        Self::carry(&this, |host| {
            let (mut signals, settings) = (Signals::default(), host.shared_settings());
            if let Some(client) = host.sync.client() {
                client.settings = settings;
            } else {
                if joins {
                    signals.add(host.sync.node, "peer_joined", vslice![SERVER]);
                }
                signals.append(host.tick_server(limits, settings));
            }
            signals
        });
    }

    /// Does some work, sends the packets that come of it, and then emits the signals.
    fn carry(this: &Gd<Self>, work: impl FnOnce(&mut Host) -> Signals) {
        let (Some(shared), link) = (this.bind().shared.clone(), this.bind().link.clone()) else {
            return;
        };
        let carried = shared.change(|host| {
            let mut signals = work(host);
            link.send(host.take_packets());
            signals.append(host.forward_notices());
            signals
        });
        if let Some((mut signals, rest)) = carried {
            signals.append(rest);
            signals.emit();
        }
    }
}

/// The server tells of it at once, since a spawner is about to take it from the clients.
pub(in crate::arena) fn fighter_left(shared: &SharedHost, id: FighterId) {
    shared.change_quietly(|host| {
        let online = host.sync.online.as_mut()?;
        online.owners.remove(&id);
        online.replicated.remove(&id);
        match host.sync.client() {
            Some(client) => client.unbind_fighter(id),
            None => host.flush_server(),
        }
        let link = host.sync.node.get_as::<BattleSync>()?.bind().link.clone();
        link.send(host.take_packets());
        Some(())
    });
}

impl Host {
    /// What a client's arena must have as the server's has.
    fn shared_settings(&self) -> Vec<(Id, Id)> {
        let view = if self.scale.side_on { "side-on" } else { "top-down" };
        let file = Some(crate::data::project_path().to_string()).filter(|it| !it.is_empty());
        vec![
            ("the project's data file".into(), file.map_or("not set".into(), Id::from)),
            ("view".into(), view.into()),
            ("pixels_per_meter".into(), self.scale.pixels_per_meter.to_string().into()),
        ]
    }

    fn take_packets(&mut self) -> Vec<Packet> {
        match self.sync.online.as_mut().map(|it| &mut it.role) {
            Some(Role::Server(it)) => it.take_packets(),
            Some(Role::Client(it)) => it.take_packets(),
            None => Vec::new(),
        }
    }

    pub(super) fn forward_notices(&mut self) -> Signals {
        let (mut out, me, is_client) = (Signals::default(), self.sync.node, self.is_client());
        let notices = match self.sync.online.as_mut().map(|it| &mut it.role) {
            Some(Role::Server(it)) => it.take_notices(),
            Some(Role::Client(it)) => it.take_notices(),
            None => Vec::new(),
        };
        for notice in notices {
            match notice {
                Notice::Joined(_) if is_client => out.add(me, "joined", &[]),
                Notice::Left(_) if is_client => out.add(me, "left", &[]),
                Notice::Joined(peer) => out.add(me, "peer_joined", vslice![peer]),
                Notice::Left(peer) => out.add(me, "peer_left", vslice![peer]),
                Notice::Refused(peer, why) => tell(me, "refused", peer, &why, &mut out),
                Notice::Dropped(peer, why) => tell(me, "message_dropped", peer, &why, &mut out),
                notice => _ = self.follow_notice(notice, &mut out),
            }
        }
        out
    }
}

/// With nobody listening, it goes to the log.
fn tell(me: Link<Node>, signal: &'static str, peer: Peer, why: &str, out: &mut Signals) {
    match me.id().filter(|&it| !crate::engine::signals::is_connected(it, signal)) {
        Some(node) => CallSite { node, member: signal }.warn(format!("peer {peer}: {why}")),
        None => out.add(me, signal, vslice![peer, why]),
    }
}
