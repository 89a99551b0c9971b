//! BattleSync: its properties and signals, and its place on Godot's multiplayer API.

mod bodies;
mod client;
mod server;
mod session;

use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use riposte_core::Micros;
use riposte_core::net::{Limits, Traffic};
pub(super) use session::fighter_left;

use crate::engine::call::CallSite;
use crate::engine::connection::Connection;
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, ancestors, descendants, in_editor, outermost_scene, unbound};
use crate::engine::ticker::BattleTicker;
use crate::fighter::BattleFighter;
use crate::host::{Host, Role, SharedHost};
use crate::values::{id_of, record, warnings};

/// Takes its arena's fight online, over whatever [MultiplayerPeer] the scene has.
///
/// The server runs the fight. Each [BattleFighter] takes the commands of the peer that is its
/// multiplayer authority there, and responds on that peer at once. Every signal comes on every peer.
/// On a client, calls that would change the fight in other ways do nothing. With no peer, or an
/// offline one, it does nothing at all.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattleSync {
    /// Whether the server has a player too, for whom [signal peer_joined] comes. Auto is yes, unless
    /// it runs headless.
    #[export(enum = (Auto = 0, Yes = 1, No = 2))]
    #[var(set)]
    host_plays: i64,
    /// The longest that a blow waits for a player who lags. Up to this, their parries, dodges and
    /// answers to forms are judged as they saw them.
    #[export(range = (0.0, 1.0, 0.01, suffix = "s"))]
    #[var(set)]
    #[init(val = Limits::default().most_lag.seconds())]
    max_lag: f64,
    /// How often the server sends, each second.
    #[export(range = (5.0, 60.0, 1.0, suffix = "Hz"))]
    #[var(set)]
    #[init(val = 1.0 / Limits::default().send_interval.seconds())]
    send_rate: f64,
    /// Fighters farther than this from all of a client's own are sent to it less often.
    #[export(range = (1.0, 100.0, 1.0, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = Limits::default().detail_range.into())]
    detail_range: f64,
    /// The moves that a client may start with [method BattleFighter.use_move].
    #[export_group(name = "Trust")]
    #[export]
    allowed_moves: Array<StringName>,
    /// The fastest that a client's own script may move its body. At 0 only the server moves bodies,
    /// which is safer if you have no controller of your own.
    #[export(range = (0.0, 100.0, 1.0, or_greater, suffix = "m/s"))]
    #[var(set)]
    #[init(val = Limits::default().most_speed.into())]
    max_speed: f64,
    shared: Option<SharedHost>,
    link: session::Line,
    /// To the multiplayer API's signals.
    connections: Vec<Connection>,
    ticker: Link<BattleTicker>,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleSync {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| match what {
            _ if in_editor() => {}
            NodeNotification::ENTER_TREE => {
                let known = this.ticker;
                let ticker = BattleTicker::keep_under(&mut this.base_mut(), known, Self::tick);
                // One peer's pause menu must not cut it off.
                ticker
                    .get()
                    .into_iter()
                    .for_each(|mut it| it.set_process_mode(ProcessMode::ALWAYS));
                this.ticker = ticker;
                unbound(this, Self::attach);
            }
            NodeNotification::EXIT_TREE => unbound(this, Self::detach),
            _ => {}
        });
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let arena_of = |node: &Node| ancestors(node).find(|it| it.is_class("BattleArena"));
        let Some(scene) = outermost_scene(&self.base()) else { return PackedStringArray::new() };
        let own = arena_of(&self.base());
        let twins = descendants(&scene, "BattleSync")
            .iter_shared()
            .filter(|it| arena_of(it) == own)
            .count()
            > 1;
        let is_outside = own.is_none() && !descendants(&scene, "BattleArena").is_empty();
        let faults = [
            twins.then_some("An arena has one BattleSync. Remove the other."),
            is_outside.then_some("It is outside the scene's BattleArena, so it syncs only the default arena. Move it under the one that has the fight."),
        ];
        warnings(faults.into_iter().flatten())
    }
}

#[godot_api]
impl BattleSync {
    /// The server plays if it has a window.
    #[constant]
    const HOST_PLAYS_AUTO: i64 = 0;
    /// It plays.
    #[constant]
    const HOST_PLAYS_YES: i64 = 1;
    /// It is a dedicated server.
    #[constant]
    const HOST_PLAYS_NO: i64 = 2;

    /// On the server: a peer is in the fight, and needs a fighter. The server's own id comes first,
    /// if [member host_plays].
    #[signal]
    fn peer_joined(peer: i64);
    /// On the server: a peer has left, or has been silent for ten seconds.
    #[signal]
    fn peer_left(peer: i64);
    /// On a client: the server's fight is being shown, and can be read as it stands.
    #[signal]
    fn joined();
    /// On a client: it no longer is.
    #[signal]
    fn left();
    /// On both: the other peer has another version of Riposte, or other rules. The reason names
    /// what differs.
    #[signal]
    fn refused(peer: i64, reason: GString);
    /// A peer's message was bad, too long, too frequent or not allowed. It comes a few times a second
    /// at most.
    #[signal]
    fn message_dropped(peer: i64, reason: GString);
    /// On every peer: a fighter that has no [EnemyBrain] is first seen, or has another multiplayer
    /// authority. Give it the camera and the HUD here if [method BattleFighter.is_local].
    #[signal]
    fn control_changed(fighter: Gd<BattleFighter>, peer: i64);

    /// Whether this peer shows a server's fight, or is about to, rather than run its own.
    #[func(gd_self)]
    fn is_client(this: Gd<Self>) -> bool {
        if CallSite::on(&this, "is_client").is_on_right_thread() {
            Self::follow_peer(&this);
        }
        this.bind().look(Host::is_client)
    }

    /// On the server, the clients that have joined. On a client that has, the server.
    #[func]
    fn get_peers(&self) -> PackedInt32Array {
        self.look(|host| match host.role() {
            Some(Role::Server(server)) => server.peers().collect(),
            Some(Role::Client(client)) if client.has_joined() => [riposte_core::net::SERVER].into(),
            _ => PackedInt32Array::new(),
        })
    }

    /// How the connection with one of [method get_peers] stands: the client's `lag` in seconds, from
    /// a moment on the server to its player's answer arriving, and the bytes `sent` and `received`.
    #[func]
    fn get_traffic(&self, peer: i32) -> VarDictionary {
        let traffic = self.look(|host| match host.role()? {
            Role::Server(server) => server.traffic(peer),
            Role::Client(client) => Some(client.traffic()),
        });
        let describe = |Traffic { lag, sent, received, .. }| {
            record! { "lag": lag.seconds(), "sent": sent as i64, "received": received as i64 }
        };
        traffic.map(describe).unwrap_or_default()
    }

    #[func]
    fn set_host_plays(&mut self, mode: i64) {
        if CallSite::of(self, "host_plays").accepts(mode as f64, 0.0..=Self::HOST_PLAYS_NO as f64) {
            self.host_plays = mode;
        }
    }

    #[func]
    fn set_max_lag(&mut self, seconds: f64) {
        self.set("max_lag", seconds, 0.0..=2.0, |it| &mut it.max_lag);
    }

    #[func]
    fn set_send_rate(&mut self, rate: f64) {
        self.set("send_rate", rate, 2.0..=120.0, |it| &mut it.send_rate);
    }

    #[func]
    fn set_detail_range(&mut self, range: f64) {
        self.set("detail_range", range, 0.0..=1e6, |it| &mut it.detail_range);
    }

    #[func]
    fn set_max_speed(&mut self, speed: f64) {
        self.set("max_speed", speed, 0.0..=1e6, |it| &mut it.max_speed);
    }
}

impl BattleSync {
    fn set(
        &mut self,
        property: &'static str,
        value: f64,
        range: std::ops::RangeInclusive<f64>,
        field: fn(&mut Self) -> &mut f64,
    ) {
        if CallSite::of(self, property).accepts(value, range) {
            *field(self) = value;
        }
    }

    fn look<T: Default>(&self, look: impl FnOnce(&Host) -> T) -> T {
        self.shared.as_ref().and_then(|it| it.read(look)).unwrap_or_default()
    }

    fn has_host_player(&self) -> bool {
        match self.host_plays {
            Self::HOST_PLAYS_AUTO => {
                godot::classes::DisplayServer::singleton().get_name() != "headless"
            }
            mode => mode == Self::HOST_PLAYS_YES,
        }
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.most_lag = Micros::from_seconds(self.max_lag);
        limits.send_interval = Micros::from_seconds(1.0 / self.send_rate);
        (limits.detail_range, limits.most_speed) =
            (self.detail_range as f32, self.max_speed as f32);
        limits.allowed_moves = self.allowed_moves.iter_shared().map(|it| id_of(&it)).collect();
        limits
    }
}
