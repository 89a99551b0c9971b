//! The host of a battle: the battle, and the nodes of its fighters. Each arena has one. So does a
//! fighter that has never been in the tree, so that every call works the same in both.

mod hooks;
mod lookahead;
mod online;
mod paths;
mod presence;
mod projectiles;
mod replay;
mod siblings;
mod stat_watch;
mod targets;
mod world;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use godot::prelude::*;
pub use hooks::{Hooks, Nodes};
pub use lookahead::each_in_turn;
pub use online::{Online, Replicated, Role};
pub use paths::path_below;
pub use presence::own_world;
pub use replay::{ActiveReplay, Wings};
use riposte_adventure::Housing;
use riposte_core::{Battle, Error, FighterId, FighterView, Hit, Id, Presence, Setup, Vec2};
use rustc_hash::FxHashMap;
pub use siblings::follow_siblings;
use slotmap::SecondaryMap;
pub use world::hit_signals;

use crate::body::{Animator, Body, Maps};
use crate::engine::call::{CallSite, WRONG_THREAD};
use crate::engine::node::Link;
use crate::engine::signals::{Signals, may_emit};
use crate::space::{Scale, Units};

pub const DEFAULT_PIXELS_PER_METER: f32 = 32.0;

const MID_STEP: &str = "Riposte was called while it was moving a body; use call_deferred";

/// The nodes of one fighter. A stand-in has only a body. A crowd's step waits on memory, so what it
/// doesn't read is kept apart.
#[derive(Default)]
#[repr(C)]
pub struct Actor {
    pub fighter: Link<Node>,
    pub brain: Link<Node>,
    pub parts: Box<Parts>,
    pub animator: Option<Rc<RefCell<Animator>>>,
    /// This and `world` are the nodes', and a restored battle is told them again.
    pub presence: Presence,
    pub turns_body: bool,
    pub world: u32,
    pub body: Option<Body>,
}

#[derive(Default)]
pub struct Parts {
    /// The brain's `target`.
    pub target: Link<Node>,
    pub tracker: Link<Node>,
    pub book: Link<Node>,
    pub has_had_book: bool,
    pub tactics: <Nodes as Hooks>::Tactics,
    /// What the last snapshot called it.
    pub name: Id,
    /// Whether `died` was the last that was signalled of its life.
    pub is_known_dead: bool,
    /// Whether its body came with a scene, so that every peer has it from the start.
    pub is_placed: bool,
}

impl Actor {
    /// The node whose path names it.
    pub fn named_node(&self) -> Link<Node> {
        self.body.as_ref().map_or(self.fighter, Body::link)
    }

    /// How many ways its animated figure faces.
    pub fn directions(&self) -> Option<u8> {
        self.animator.as_ref()?.try_borrow().ok()?.directions()
    }
}

pub struct Host {
    pub battle: Battle,
    pub housing: Housing,
    pub actors: SecondaryMap<FighterId, Actor>,
    /// Fighters by their body and by their BattleFighter.
    pub by_node: FxHashMap<InstanceId, FighterId>,
    pub stand_ins: Vec<(Link<Node>, FighterId)>,
    pub targets: targets::Targets,
    pub presence: presence::PresenceState,
    pub anchors: projectiles::Anchors,
    /// Whether its arena is the default one, which outlasts scenes.
    pub is_default: bool,
    pub arena: Link<Node>,
    pub effects: Vec<Link<Node>>,
    pub trackers: Vec<Link<Node>>,
    pub places: <Nodes as Hooks>::Places,
    /// Set when a fighter is wired to a book, which may have saved places.
    pub books_changed: bool,
    pub scale: Scale,
    pub maps: RefCell<Maps>,
    /// Whether any body has found a floor.
    pub has_floors: bool,
    /// Whether any fighter may have hit shapes or root motion, and so must be posed before a step.
    pub has_early_poses: bool,
    /// The physics frame of the last step.
    pub frame: u64,
    /// How many seconds pass in the battle for each of the game's.
    pub clock_rate: f32,
    pub wall_mask: u32,
    /// Whether the last body to join was 2D, for things that outlive their fighter.
    pub flat: bool,
    /// The part of a microsecond that the steps so far have left over.
    pub remainder: f64,
    pub stepping: bool,
    /// Scripts are having their say in a hit, perhaps in the middle of a step.
    pub is_asking: bool,
    /// The functions that the data names, and that could not be called.
    pub faulty_scripts: std::collections::HashSet<Id>,
    stat_watch: stat_watch::StatWatch,
    shared: Weak<Shared>,
    pub replay: Option<Box<replay::ActiveReplay>>,
    /// Fighters that have joined since a recording last took note.
    pub uncast: Vec<FighterId>,
    /// While it is, the fight emits no signal.
    pub is_silent: bool,
    /// The fighters of the last snapshot that was restored, for which there was no node.
    pub missing: Vec<Id>,
    pub sync: online::Sync,
    /// How often a restore has given the fighters other handles.
    pub renumberings: u32,
    /// How long the last step took by the wall clock. No rule may read it.
    pub step_time: std::time::Duration,
}

/// The count of references is atomic because any thread may hold a host. Only one may use it.
#[derive(Clone)]
pub struct SharedHost(Arc<Shared>);

struct Shared {
    host: RefCell<Host>,
    /// Set once nodes in the tree use it.
    is_main_threads: AtomicBool,
    /// One of its nodes may have been freed on another thread, or in the middle of a change.
    has_lost_nodes: AtomicBool,
}

impl Default for SharedHost {
    fn default() -> Self {
        let mut battle = Battle::new(0);
        let mut settings = battle.settings();
        settings.runs_scripts = true;
        _ = battle.set_settings(settings);
        let host = |shared: &Weak<Shared>| {
            RefCell::new(Host {
                battle,
                housing: Housing::default(),
                actors: SecondaryMap::new(),
                by_node: FxHashMap::default(),
                stand_ins: Vec::new(),
                targets: Default::default(),
                presence: Default::default(),
                anchors: Default::default(),
                is_default: false,
                arena: Link::default(),
                effects: Vec::new(),
                trackers: Vec::new(),
                places: Default::default(),
                books_changed: false,
                scale: Scale { pixels_per_meter: DEFAULT_PIXELS_PER_METER, side_on: false },
                maps: RefCell::default(),
                has_floors: false,
                has_early_poses: false,
                frame: u64::MAX,
                clock_rate: 1.0,
                wall_mask: u32::MAX,
                flat: false,
                remainder: 0.0,
                stepping: false,
                is_asking: false,
                faulty_scripts: Default::default(),
                stat_watch: Default::default(),
                shared: shared.clone(),
                replay: None,
                uncast: Vec::new(),
                is_silent: false,
                missing: Vec::new(),
                sync: Default::default(),
                renumberings: 0,
                step_time: Default::default(),
            })
        };
        Self(Arc::new_cyclic(|shared| Shared {
            host: host(shared),
            is_main_threads: false.into(),
            has_lost_nodes: false.into(),
        }))
    }
}

impl PartialEq for SharedHost {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl SharedHost {
    /// That of the arena which a node in the tree belongs to.
    pub fn of<T: Inherits<Node>>(node: &Gd<T>) -> Self {
        Nodes::host_of(&node.clone().upcast())
    }

    /// Gives the fight back, if a replay is playing.
    pub fn end_replay(&self) -> Signals {
        Nodes::end_replay(self)
    }

    pub fn give_to_main_thread(&self) {
        self.0.is_main_threads.store(true, Ordering::Relaxed);
    }

    pub fn is_on_right_thread(&self) -> bool {
        !self.0.is_main_threads.load(Ordering::Relaxed) || godot::init::is_main_thread()
    }

    /// The next step takes the node out.
    pub fn note_lost_node(&self) {
        self.0.has_lost_nodes.store(true, Ordering::Relaxed);
    }

    pub fn take_has_lost_nodes(&self) -> bool {
        self.0.has_lost_nodes.swap(false, Ordering::Relaxed)
    }

    fn host(&self) -> Option<&RefCell<Host>> {
        if !self.is_on_right_thread() {
            godot_error!("{WRONG_THREAD}");
            return None;
        }
        Some(&self.0.host)
    }

    pub fn read<T>(&self, look: impl FnOnce(&Host) -> T) -> Option<T> {
        let host = self.host()?.try_borrow().map_err(|_| godot_error!("{MID_STEP}"));
        host.ok().map(|host| look(&host))
    }

    /// For a look that can be done without, if the host is busy.
    pub fn try_read<T>(&self, look: impl FnOnce(&Host) -> T) -> Option<T> {
        self.0.host.try_borrow().ok().map(|host| look(&host))
    }

    /// Changes the host, and leaves what that causes for the caller to emit.
    pub fn change<T>(&self, work: impl FnOnce(&mut Host) -> T) -> Option<(T, Signals)> {
        self.change_quietly(|host| {
            let result = work(host);
            let events = host.battle.take_events().collect();
            (result, Nodes::forward(host, events))
        })
    }

    /// For work that leaves no events, or sees to its own.
    pub fn change_quietly<T>(&self, work: impl FnOnce(&mut Host) -> T) -> Option<T> {
        let Ok(mut host) = self.host()?.try_borrow_mut() else {
            godot_error!("{MID_STEP}");
            // The change may have been the leaving of a node that is being freed.
            self.note_lost_node();
            return None;
        };
        Some(work(&mut host))
    }

    /// Changes the host for a script: errors are logged, and signals emitted before it returns.
    /// During a replay nothing takes orders, and online not everything does.
    pub fn call<T>(
        &self,
        call: CallSite,
        work: impl FnOnce(&mut Host) -> Result<T, Error>,
    ) -> Option<T> {
        if !may_emit(call) || self.read(|it| it.is_replaying() || !it.heeds(call.member, None))? {
            return None;
        }
        let (result, signals) = self.change(work)?;
        let result = call.check(result);
        signals.emit();
        result
    }

    /// A change that can't fail, and is never refused.
    pub fn edit(&self, work: impl FnOnce(&mut Host)) {
        if let Some(((), signals)) = self.change(work) {
            signals.emit();
        }
    }
}

impl Host {
    /// For work that is put off until nothing is borrowed.
    pub fn share(&self) -> Option<SharedHost> {
        self.shared.upgrade().map(SharedHost)
    }

    pub fn units(&self, fighter: Option<FighterId>) -> Units {
        let body = fighter.and_then(|id| self.actors.get(id)?.body.as_ref());
        match body.map_or(self.flat, Body::is_flat) {
            true => Units::Pixels(self.scale),
            false => Units::Meters,
        }
    }

    pub fn fighter_node<T>(&self, id: FighterId) -> Link<T> {
        self.actors.get(id).map(|actor| actor.fighter.cast()).unwrap_or_default()
    }

    pub fn node_of(&self, id: Option<FighterId>) -> Variant {
        id.map(|id| self.fighter_node::<Node>(id).variant()).unwrap_or_default()
    }

    pub fn hurt_shape(&self, target: FighterId, hit: &Hit) -> Link<Node> {
        let body = self.actors.get(target).and_then(|it| it.body.as_ref());
        body.zip(hit.hurt_shape).map(|(body, index)| body.shape_node(index)).unwrap_or_default()
    }

    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    /// Those that are in the tree and not disabled.
    pub fn fighter_nodes(&self) -> impl Iterator<Item = Link<Node>> {
        let present = self.actors.values().filter(|it| it.presence != Presence::Absent);
        present.map(|it| it.fighter).filter(|it| it.id().is_some())
    }

    /// Makes a fighter known by its nodes. It takes the place of a stand-in for the same body.
    pub fn add_actor(&mut self, id: FighterId, actor: Actor) {
        let body = actor.body.as_ref();
        self.flat = body.map_or(self.flat, Body::is_flat);
        let nodes = actor.fighter.id().into_iter().chain(body.map(Body::id));
        self.by_node.extend(nodes.map(|node| (node, id)));
        self.actors.insert(id, actor);
        self.uncast.extend(self.battle.is_recording().then_some(id));
        self.targets.look_again();
    }

    pub fn remove_actor(&mut self, id: FighterId) -> Option<Actor> {
        let actor = self.actors.remove(id)?;
        self.targets.look_again();
        for node in actor.fighter.id().into_iter().chain(actor.body.as_ref().map(Body::id)) {
            if self.by_node.get(&node) == Some(&id) {
                self.by_node.remove(&node);
            }
        }
        Some(actor)
    }

    /// Gives a fighter another body or none, and returns the one that it had.
    pub fn set_body(&mut self, id: FighterId, mut body: Option<Body>) -> Option<Body> {
        body.iter_mut().for_each(|it| it.measure(self.scale));
        let mut actor = self.remove_actor(id)?;
        if let Some(node) = body.as_ref().and_then(|it| it.link().get()) {
            actor.world = self.world_of(&node);
            _ = self.battle.set_world(id, actor.world);
        }
        let before = std::mem::replace(&mut actor.body, body);
        self.add_actor(id, actor);
        self.read_body(id);
        before
    }

    /// Tells the battle where a script has put or turned a body.
    pub fn read_body(&mut self, id: FighterId) {
        let Some(Actor { body: Some(body), turns_body, .. }) = self.actors.get_mut(id) else {
            return;
        };
        // In the middle of a step the battle is ahead of the node.
        if let Some(fighter) =
            self.battle.fighter(id).ok().filter(|_| self.is_asking && self.stepping)
        {
            body.show_facing(fighter.facing(), Vec2::ZERO, *turns_body);
        }
        body.report_to(&mut self.battle, id, self.scale);
    }

    pub fn read_bodies(&mut self) {
        if self.is_asking && self.stepping {
            return;
        }
        each_in_turn(&mut self.actors, |id, actor| {
            if let Some(body) = &mut actor.body {
                body.report_to(&mut self.battle, id, self.scale);
            }
        });
    }
}

/// A fighter's place on a host.
#[derive(Clone)]
pub struct FighterHandle {
    pub shared: SharedHost,
    pub id: FighterId,
}

impl FighterHandle {
    /// A new fighter in a battle of its own.
    pub fn alone() -> Self {
        let shared = SharedHost::default();
        let id = shared.change_quietly(|host| {
            let id = host.battle.add_fighter(Setup::default()).unwrap_or_default();
            host.add_actor(id, Actor::default());
            id
        });
        Self { shared, id: id.unwrap_or_default() }
    }

    /// Whether it takes this peer's keys.
    pub fn is_local(&self) -> bool {
        self.shared.read(|host| host.is_local(self.id)).unwrap_or(true)
    }

    /// The node of its fighter's book.
    pub fn book(&self) -> Link<Node> {
        self.shared
            .read(|host| Some(host.actors.get(self.id)?.parts.book))
            .flatten()
            .unwrap_or_default()
    }

    pub fn view<T>(&self, look: impl FnOnce(FighterView, &Host) -> T) -> Option<T> {
        self.shared.read(|host| Some(look(host.battle.fighter(self.id).ok()?, host)))?
    }

    pub fn call<T>(
        &self,
        call: CallSite,
        work: impl FnOnce(&mut Battle, FighterId) -> Result<T, Error>,
    ) -> Option<T> {
        self.shared.read(|host| host.heeds(call.member, Some(self.id)))?.then_some(())?;
        let mut changed = Signals::default();
        let result = self.shared.call(call, |host| {
            host.read_body(self.id);
            host.ask_for_stat_listeners(self.id);
            let result = work(&mut host.battle, self.id);
            host.signal_stats_of(self.id, &mut changed);
            result
        });
        changed.emit();
        result
    }
}
