//! A fighter's life in the tree: which stage it is on, and whether it takes part.
//!
//! It stays on its arena's stage, frozen, while it is out of the tree. It leaves for good when it is
//! freed or enters another arena.

use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use riposte_core::{FighterId, Id, Pool, Presence, Setup, Vec2};

use super::BattleFighter;
use crate::body::Body;
use crate::call::{Call, Complaint};
use crate::node::{Link, ancestors, in_editor, is_processing, presence_of, unbound};
use crate::signals::Signals;
use crate::stage::{Actor, Seat, Stage};
use crate::wiring::body_of;

#[derive(Default)]
pub struct Life {
    /// Whether it has been in an arena, and so knows its archetype and data.
    pub is_wired: bool,
    /// What was set before then, to set again once the pools have their real sizes.
    pub early_amounts: Vec<(Pool, f64)>,
    pub early_facing: Option<Vec2>,
    /// Whether it is in the tree and not disabled.
    pub in_arena: bool,
    pub build_complaint: Complaint,
    /// The weapon that its build last drew.
    pub build_weapon: Option<Id>,
    pub passives_complaint: Complaint,
    /// Held back until its whole scene has entered the tree.
    arrival: Signals,
    last_body: Option<Body>,
    /// Its body's parent, when it was last in the tree.
    holder: Link<Node>,
    left_in_replay: bool,
    is_watched: bool,
    is_freed: bool,
}

fn stays_in_tree(node: Gd<Node>) -> bool {
    node.is_inside_tree() && !ancestors(&node).chain([node]).any(|it| it.is_queued_for_deletion())
}

impl BattleFighter {
    pub fn seat(&self) -> Seat {
        self.seat.clone()
    }

    /// Whether it is in the tree and not disabled.
    pub fn is_in_arena(&self) -> bool {
        self.life.in_arena
    }

    /// A restore has given it another handle on its stage.
    pub fn reseat(&mut self, id: FighterId) {
        self.seat.id = id;
    }

    /// A replay has set its battle aside, or has given it back.
    pub fn restage(&mut self, stage: Stage) {
        self.seat.stage = stage;
    }

    /// A restore has brought back what was set on it.
    pub fn take_setup(&mut self, setup: &Setup) {
        self.setup.clone_from(setup);
    }

    /// The seat of a fighter that a script passed.
    pub fn seat_of(call: Call, role: &str, fighter: &Variant) -> Option<Seat> {
        Some(call.required::<Self>(role, fighter)?.bind().seat())
    }

    /// An attacker that a script passed, which may be null but must share the target's arena.
    pub fn attacker_in(target: &Seat, call: Call, attacker: &Variant) -> Option<Option<FighterId>> {
        Self::other_in(target, call, "attacker", attacker)
    }

    /// The same, for a fighter in any role.
    pub fn other_in(
        own: &Seat,
        call: Call,
        role: &str,
        other: &Variant,
    ) -> Option<Option<FighterId>> {
        let Some(other) = call.optional::<Self>(role, other)? else { return Some(None) };
        let seat = other.bind().seat();
        let apart = "the two fighters must be in the tree, in the same arena";
        call.check((seat.stage == own.stage).then_some(Some(seat.id)).ok_or(apart))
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
            return crate::stage::follow_siblings(self, what);
        }
        match what {
            _ if self.life.is_freed => {}
            Note::ENTER_TREE => unbound(self, Self::enter_tree),
            Note::POST_ENTER_TREE => {
                let arrival = std::mem::take(&mut self.life.arrival);
                unbound(self, |_| arrival.emit());
            }
            Note::EXIT_TREE => unbound(self, Self::exit_tree),
            Note::ENABLED | Note::DISABLED | Note::PAUSED | Note::UNPAUSED => {
                unbound(self, Self::follow_process_mode);
            }
            Note::PREDELETE if self.life.is_wired => unbound(self, Self::depart),
            _ => {}
        }
    }

    fn enter_tree(mut this: Gd<Self>) {
        let stage = Stage::of(&this);
        let mut arrival = stage.end_replay();
        let is_new = this.bind().seat.stage != stage;
        let moved = is_new.then(|| Self::move_to(&mut this, stage, false));
        let parent = body_of(&this);
        let mut body = parent.as_ref().and_then(Body::of);
        let (seat, amounts, facing) = {
            let mut node = this.bind_mut();
            if let Some((body, before)) = body.as_mut().zip(node.life.last_body.take()) {
                body.resume(&before);
            }
            node.life.holder = Link::maybe(parent.and_then(|it| it.get_parent()).as_ref());
            (node.life.is_wired, node.life.left_in_replay, node.life.is_watched) =
                (true, false, false);
            let amounts = std::mem::take(&mut node.life.early_amounts);
            (node.seat(), amounts, node.life.early_facing.take())
        };
        seat.stage.change_quietly(|floor| floor.set_body(seat.id, body));
        let presence = Self::presence(&mut this);
        arrival.append(Self::set_presence(&mut this, presence));
        arrival.append(moved.unwrap_or_default());
        this.bind_mut().life.arrival = arrival;
        let call = Call::on(&this, "health");
        Self::rewire(this);
        seat.call(call, |battle, id| {
            facing.into_iter().try_for_each(|facing| battle.face(id, facing))?;
            amounts.into_iter().try_for_each(|(pool, amount)| battle.set_pool(id, pool, amount))
        });
    }

    fn exit_tree(mut this: Gd<Self>) {
        let in_replay = this.bind().seat.stage.read(|floor| floor.is_replaying());
        let signals = Self::set_presence(&mut this, Presence::Absent);
        let seat = this.bind().seat();
        let last_body = seat.stage.change_quietly(|floor| floor.set_body(seat.id, None)).flatten();
        let mut node = this.bind_mut();
        (node.life.last_body, node.life.left_in_replay) = (last_body, in_replay == Some(true));
        drop(node);
        signals.emit();
    }

    pub fn follow_process_mode(mut this: Gd<Self>) {
        if !this.is_inside_tree() {
            return;
        }
        let (presence, was_in_arena) = (Self::presence(&mut this), this.bind().life.in_arena);
        let signals = Self::set_presence(&mut this, presence);
        if this.bind().life.in_arena && !was_in_arena {
            Self::rewire(this);
        }
        signals.emit();
    }

    /// For one that its stage watches.
    pub fn look_again(mut this: Gd<Self>) {
        this.bind_mut().life.is_watched = false;
        Self::follow_process_mode(this);
    }

    /// A brain's own fighter goes by the body, so that it can be hit while the brain is disabled.
    /// Godot then tells it of no change, so its stage watches it.
    fn presence(this: &mut Gd<Self>) -> Presence {
        let brain = this.get_parent().filter(|it| {
            !is_processing(it)
                && it.is_class("EnemyBrain")
                && this.get_process_mode() == ProcessMode::INHERIT
        });
        let Some(body) = brain.and_then(|it| it.get_parent()) else {
            return presence_of(&this.clone().upcast());
        };
        if !std::mem::replace(&mut this.bind_mut().life.is_watched, true) {
            Stage::of(this).change_quietly(|floor| floor.watch(Link::to(this).recast()));
        }
        presence_of(&body)
    }

    fn set_presence(this: &mut Gd<Self>, presence: Presence) -> Signals {
        let in_arena = presence != Presence::Absent;
        let is_news = std::mem::replace(&mut this.bind_mut().life.in_arena, in_arena) != in_arena;
        let mut signals = Signals::default();
        if is_news {
            signals = Stage::of(this).end_replay();
        }
        let seat = this.bind().seat();
        let changed = seat.stage.change(|floor| {
            floor.set_presence(seat.id, presence);
            floor.arena
        });
        let (arena, effects) = changed.unwrap_or_default();
        if is_news && in_arena {
            signals.add(arena, "fighter_added", vslice![*this]);
        }
        signals.append(effects);
        if is_news && !in_arena {
            signals.add(arena, "fighter_removed", vslice![*this]);
        }
        signals
    }

    /// A body that is freed where it stands is beaten, as by a health system of the game's own. One
    /// that goes with the room that holds it, or in a replay, is not.
    fn depart(mut this: Gd<Self>) {
        let stage = this.bind().seat.stage.clone();
        if !stage.is_on_right_thread() {
            this.bind_mut().life.is_freed = true;
            return stage.note_lost_node();
        }
        if this.is_inside_tree() {
            Self::exit_tree(this.clone());
        }
        let is_beaten = {
            let life = &mut this.bind_mut().life;
            life.is_freed = true;
            !life.left_in_replay && life.holder.get().is_some_and(stays_in_tree)
        };
        // Scripts may still read it while it is being freed.
        Self::move_to(&mut this, Stage::default(), is_beaten).emit();
    }

    fn move_to(this: &mut Gd<Self>, stage: Stage, is_beaten: bool) -> Signals {
        let old = this.bind().seat();
        let left = old.stage.change(|floor| {
            if !is_beaten || !floor.battle.is_being_fought(old.id) {
                floor.battle.replace_enemy(old.id);
            }
            floor.battle.remove_fighter(old.id)
        });
        let Some((Ok(traveller), mut signals)) = left else { return Signals::default() };
        let before = old.stage.change_quietly(|floor| floor.discharge(old.id)).flatten();
        let actor = Actor { fighter: Link::to(this).recast(), ..before.unwrap_or_default() };
        let joined = stage.change(|floor| {
            let id = floor.battle.admit(traveller);
            floor.enlist(id, actor);
            id
        });
        let (id, joined) = joined.unwrap_or_default();
        this.bind_mut().seat = Seat { stage, id };
        signals.append(joined);
        signals
    }
}
