//! A fighter entering, leaving and pausing in the scene tree.
//!
//! It stays in its arena's battle, frozen, while it is out of the tree. It leaves for good when it
//! is freed or enters another arena.

use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use riposte_core::{FighterId, FighterView, Id, Pool, Presence, Vec2};

use super::BattleFighter;
use crate::body::Body;
use crate::engine::call::{CallSite, LastError};
use crate::engine::node::{Link, ancestors, in_editor, is_processing, presence_of, unbound};
use crate::engine::signals::Signals;
use crate::host::{Actor, FighterHandle, Hooks, Nodes, SharedHost};
use crate::wiring::body_of;

#[derive(Default)]
pub struct TreeState {
    /// Whether it has been in an arena, and so knows its archetype and data.
    pub is_wired: bool,
    /// What was set before then, to set again once the pools have their real sizes.
    pub early_amounts: Vec<(Pool, f64)>,
    pub early_facing: Option<Vec2>,
    /// Whether it is in the tree and not disabled.
    pub in_arena: bool,
    pub script_mover: Option<super::controller::ScriptMover>,
    pub build_error: LastError,
    /// The weapon that its build last drew.
    pub build_weapon: Option<Id>,
    pub passives_error: LastError,
    pub stats_errors: [LastError; 3],
    /// Held back until its whole scene has entered the tree.
    arrival: Signals,
    last_body: Option<Body>,
    /// Its body's parent, when it was last in the tree.
    holder: Link<Node>,
    /// That body's path then, if it is placed and its fight may go online.
    placed_at: Option<Id>,
    left_in_replay: bool,
    is_watched: bool,
    is_freed: bool,
}

fn stays_in_tree(node: Gd<Node>) -> bool {
    node.is_inside_tree() && !ancestors(&node).chain([node]).any(|it| it.is_queued_for_deletion())
}

impl BattleFighter {
    pub fn handle(&self) -> FighterHandle {
        self.handle.clone()
    }

    /// Whether it is in the tree and not disabled.
    pub fn is_in_arena(&self) -> bool {
        self.tree.in_arena
    }

    /// A restore has given it another handle on its host.
    pub fn set_id(&mut self, id: FighterId) {
        self.handle.id = id;
    }

    /// A replay has set its battle aside, or has given it back.
    pub fn set_host(&mut self, shared: SharedHost) {
        self.handle.shared = shared;
    }

    /// What has been set on the node, which on a client the battle may not have.
    pub fn own_setup(&self) -> &riposte_core::Setup {
        &self.setup
    }

    /// A restore has brought back what was set on it.
    pub fn take_setup(&mut self, fighter: FighterView) {
        self.setup.clone_from(fighter.setup());
        self.take_stats_and_passives(fighter);
    }

    /// The handle of a fighter that a script passed.
    pub fn handle_of(call: CallSite, role: &str, fighter: &Variant) -> Option<FighterHandle> {
        Some(call.required::<Self>(role, fighter)?.bind().handle())
    }

    /// An attacker that a script passed, which may be null but must share the target's arena.
    pub fn attacker_in(
        target: &FighterHandle,
        call: CallSite,
        attacker: &Variant,
    ) -> Option<Option<FighterId>> {
        Self::other_in(target, call, "attacker", attacker)
    }

    /// The same, for a fighter in any role.
    pub fn other_in(
        own: &FighterHandle,
        call: CallSite,
        role: &str,
        other: &Variant,
    ) -> Option<Option<FighterId>> {
        let Some(other) = call.optional::<Self>(role, other)? else { return Some(None) };
        let handle = other.bind().handle();
        let apart = "the two fighters must be in the tree, in the same arena";
        call.check((handle.shared == own.shared).then_some(Some(handle.id)).ok_or(apart))
    }

    /// One for a brain that has none beside it. It leaves the designer's animation alone.
    pub fn for_lone_brain() -> Gd<Self> {
        let mut fighter = Self::new_alloc();
        fighter.set_name("Fighter");
        fighter.bind_mut().drives_animation = false;
        fighter
    }

    pub(super) fn follow_tree(&mut self, what: NodeNotification) {
        use NodeNotification as Note;
        if what == Note::POSTINITIALIZE {
            return;
        }
        if in_editor() || what == Note::UNPARENTED {
            return crate::host::follow_siblings(self, what);
        }
        match what {
            _ if self.tree.is_freed => {}
            Note::ENTER_TREE => unbound(self, Self::enter_tree),
            Note::POST_ENTER_TREE => {
                let arrival = std::mem::take(&mut self.tree.arrival);
                unbound(self, |_| arrival.emit());
            }
            Note::EXIT_TREE => unbound(self, Self::exit_tree),
            Note::ENABLED | Note::DISABLED | Note::PAUSED | Note::UNPAUSED => {
                unbound(self, Self::follow_process_mode);
            }
            Note::PREDELETE if self.tree.is_wired => unbound(self, Self::depart),
            _ => {}
        }
    }

    fn enter_tree(mut this: Gd<Self>) {
        let shared = SharedHost::of(&this);
        let mut arrival = shared.end_replay();
        let is_new = this.bind().handle.shared != shared;
        let moved = is_new.then(|| Self::move_to(&mut this, shared, false));
        let parent = body_of(&this);
        let mut body = parent.as_ref().and_then(Body::of);
        // By the time that a body is freed, it has lost its owner.
        let is_placed = parent.as_ref().is_some_and(|it| it.get_owner().is_some());
        let (handle, amounts, facing) = {
            let mut node = this.bind_mut();
            if let Some((body, before)) = body.as_mut().zip(node.tree.last_body.take()) {
                body.resume(before);
            }
            node.tree.holder = Link::maybe(parent.and_then(|it| it.get_parent()).as_ref());
            (node.tree.is_wired, node.tree.left_in_replay, node.tree.is_watched) =
                (true, false, false);
            let amounts = std::mem::take(&mut node.tree.early_amounts);
            (node.handle(), amounts, node.tree.early_facing.take())
        };
        handle.shared.change_quietly(|host| {
            host.set_body(handle.id, body);
            host.actors[handle.id].parts.is_placed = is_placed;
            if !host.sync.freed.is_empty() {
                let path = host.path_to(host.actors[handle.id].named_node());
                host.sync.freed.retain(|it| *it != path);
            }
        });
        let presence = Self::presence(&mut this);
        arrival.append(Self::set_presence(&mut this, presence));
        arrival.append(moved.unwrap_or_default());
        this.bind_mut().tree.arrival = arrival;
        let call = CallSite::on(&this, "health");
        Self::rewire(this);
        handle.call(call, |battle, id| {
            facing.into_iter().try_for_each(|facing| battle.face(id, facing))?;
            amounts.into_iter().try_for_each(|(pool, amount)| battle.set_pool(id, pool, amount))
        });
    }

    fn exit_tree(mut this: Gd<Self>) {
        let in_replay = this.bind().handle.shared.read(|host| host.is_replaying());
        let signals = Self::set_presence(&mut this, Presence::Absent);
        let handle = this.bind().handle();
        let placed_at = handle.shared.read(|host| {
            let actor = host.actors.get(handle.id).filter(|_| host.sync.node.id().is_some());
            Some(host.path_to(actor.filter(|it| it.parts.is_placed)?.named_node()))
        });
        let last_body =
            handle.shared.change_quietly(|host| host.set_body(handle.id, None)).flatten();
        Nodes::fighter_left(&handle.shared, handle.id);
        let mut node = this.bind_mut();
        node.tree.placed_at = placed_at.flatten();
        (node.tree.last_body, node.tree.left_in_replay) = (last_body, in_replay == Some(true));
        drop(node);
        signals.emit();
    }

    pub fn follow_process_mode(mut this: Gd<Self>) {
        if !this.is_inside_tree() {
            return;
        }
        let (presence, was_in_arena) = (Self::presence(&mut this), this.bind().tree.in_arena);
        let signals = Self::set_presence(&mut this, presence);
        if this.bind().tree.in_arena && !was_in_arena {
            Self::rewire(this);
        }
        signals.emit();
    }

    /// For one that its host watches.
    pub fn look_again(mut this: Gd<Self>) {
        this.bind_mut().tree.is_watched = false;
        Self::follow_process_mode(this);
    }

    /// A brain's own fighter goes by the body, so that it can be hit while the brain is disabled.
    /// Godot then tells it of no change, so its host watches it.
    fn presence(this: &mut Gd<Self>) -> Presence {
        let brain = this.get_parent().filter(|it| {
            !is_processing(it)
                && it.is_class("EnemyBrain")
                && this.get_process_mode() == ProcessMode::INHERIT
        });
        let Some(body) = brain.and_then(|it| it.get_parent()) else {
            return presence_of(&this.clone().upcast());
        };
        if !std::mem::replace(&mut this.bind_mut().tree.is_watched, true) {
            SharedHost::of(this).change_quietly(|host| host.watch(Link::to(this).cast()));
        }
        presence_of(&body)
    }

    fn set_presence(this: &mut Gd<Self>, presence: Presence) -> Signals {
        let in_arena = presence != Presence::Absent;
        let has_changed =
            std::mem::replace(&mut this.bind_mut().tree.in_arena, in_arena) != in_arena;
        let mut signals = Signals::default();
        if has_changed {
            signals = SharedHost::of(this).end_replay();
        }
        let handle = this.bind().handle();
        let changed = handle.shared.change(|host| {
            host.set_presence(handle.id, presence);
            host.arena
        });
        let (arena, effects) = changed.unwrap_or_default();
        if has_changed && in_arena {
            signals.add(arena, "fighter_added", vslice![*this]);
        }
        signals.append(effects);
        if has_changed && !in_arena {
            signals.add(arena, "fighter_removed", vslice![*this]);
        }
        signals
    }

    /// A body that is freed where it stands is beaten, as by a health system of the game's own. One
    /// that goes with the room that holds it, or in a replay, is not.
    fn depart(mut this: Gd<Self>) {
        let shared = this.bind().handle.shared.clone();
        if !shared.is_on_right_thread() {
            this.bind_mut().tree.is_freed = true;
            return shared.note_lost_node();
        }
        if this.is_inside_tree() {
            Self::exit_tree(this.clone());
        }
        let is_beaten = {
            let tree = &mut this.bind_mut().tree;
            tree.is_freed = true;
            !tree.left_in_replay && tree.holder.get().is_some_and(stays_in_tree)
        };
        if let Some(path) = this.bind_mut().tree.placed_at.take().filter(|_| is_beaten) {
            shared.change_quietly(|host| host.sync.freed.push(path));
        }
        // Scripts may still read it while it is being freed.
        Self::move_to(&mut this, SharedHost::default(), is_beaten).emit();
    }

    fn move_to(this: &mut Gd<Self>, shared: SharedHost, is_beaten: bool) -> Signals {
        let old = this.bind().handle();
        let left = old.shared.change(|host| {
            if !is_beaten || !host.battle.is_being_fought(old.id) {
                host.battle.replace_enemy(old.id);
            }
            host.battle.remove_fighter(old.id)
        });
        let Some((Ok(detached), mut signals)) = left else { return Signals::default() };
        let before = old.shared.change_quietly(|host| host.remove_actor(old.id)).flatten();
        let actor = Actor { fighter: Link::to(this).cast(), ..before.unwrap_or_default() };
        let joined = shared.change(|host| {
            let id = host.battle.admit(detached);
            host.add_actor(id, actor);
            id
        });
        let (id, joined) = joined.unwrap_or_default();
        this.bind_mut().handle = FighterHandle { shared, id };
        signals.append(joined);
        signals
    }
}
