//! A fighter's life in the tree: which stage it is on.

use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use riposte_core::{FighterId, Id, Pool, Setup, Vec2};

use super::BattleFighter;
use crate::arena::BattleArena;
use crate::body::Body;
use crate::call::{Call, Complaint};
use crate::enemy::EnemyBrain;
use crate::node::{Link, ancestors, in_editor, unbound};
use crate::signals::Signals;
use crate::stage::{Actor, Seat, Stage};
use crate::wiring;

#[derive(Default)]
pub struct Life {
    /// Whether it has been in an arena, and so knows its archetype and data.
    pub is_wired: bool,
    /// What was set before then, to set again once the pools have their real sizes.
    pub early_amounts: Vec<(Pool, f64)>,
    pub early_facing: Option<Vec2>,
    pub in_arena: bool,
    pub build_complaint: Complaint,
    /// The weapon that its build last drew.
    pub build_weapon: Option<Id>,
    pub passives_complaint: Complaint,
    /// Held back until its whole scene has entered the tree.
    arrival: Signals,
    last_body: Option<Body>,
}

pub fn seat_alone() -> Seat {
    let stage = Stage::default();
    let mut id = Default::default();
    stage.edit(|floor| {
        id = floor.battle.add_fighter(Setup::default()).unwrap_or_default();
        floor.enlist(id, Actor::default());
    });
    Seat { stage, id }
}

/// A pool usually parks its nodes by disabling them.
fn is_disabled(node: &Gd<Node>) -> bool {
    let modes =
        std::iter::once(node.clone()).chain(ancestors(node)).map(|it| it.get_process_mode());
    modes.into_iter().find(|&mode| mode != ProcessMode::INHERIT) == Some(ProcessMode::DISABLED)
}

impl BattleFighter {
    pub fn seat(&self) -> Seat {
        self.seat.clone()
    }

    /// A restore has given it another handle on its stage.
    pub fn reseat(&mut self, id: FighterId) {
        self.seat.id = id;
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
            return wiring::follow(self, what);
        }
        match what {
            Note::ENTER_TREE => unbound(self, Self::join),
            Note::ENABLED if self.base().is_inside_tree() => unbound(self, Self::join),
            Note::EXIT_TREE | Note::DISABLED if self.life.in_arena => unbound(self, Self::leave),
            _ => {}
        }
        if let Note::POST_ENTER_TREE | Note::ENABLED = what {
            let arrival = std::mem::take(&mut self.life.arrival);
            unbound(self, |_| arrival.emit());
        }
    }

    fn join(mut this: Gd<Self>) {
        if this.bind().life.in_arena || is_disabled(&this.clone().upcast()) {
            return Self::rewire(this);
        }
        let stage = BattleArena::stage_above(&this);
        let mut body = Self::parent_body(&this).and_then(|parent| Body::of(&parent));
        if let (Some(body), Some(before)) = (&mut body, &this.bind().life.last_body) {
            body.resume(before);
        }
        let (left, joined) = Self::move_to(&mut this, stage.clone(), body);
        let mut arrival = Signals::default();
        stage.read(|floor| arrival.add(floor.arena, "fighter_added", vslice![this]));
        arrival.append(left);
        arrival.append(joined);
        let (seat, amounts, facing) = {
            let mut node = this.bind_mut();
            (node.life.in_arena, node.life.is_wired, node.life.arrival) = (true, true, arrival);
            (
                node.seat(),
                std::mem::take(&mut node.life.early_amounts),
                node.life.early_facing.take(),
            )
        };
        let call = Call::on(&this, "health");
        Self::rewire(this);
        seat.call(call, |battle, id| {
            facing.into_iter().try_for_each(|facing| battle.face(id, facing))?;
            amounts.into_iter().try_for_each(|(pool, amount)| battle.set_pool(id, pool, amount))
        });
    }

    fn leave(mut this: Gd<Self>) {
        let arena = this.bind().seat.stage.read(|floor| floor.arena).unwrap_or_default();
        let (mut signals, _unheard) = Self::move_to(&mut this, Stage::default(), None);
        this.bind_mut().life.in_arena = false;
        signals.add(arena, "fighter_removed", vslice![this]);
        signals.emit();
    }

    /// Returns what leaving and joining caused.
    fn move_to(this: &mut Gd<Self>, stage: Stage, body: Option<Body>) -> (Signals, Signals) {
        let left = this.bind().seat().stage;
        [&left, &stage].into_iter().for_each(Stage::stop_replay);
        let old = this.bind().seat();
        let Some((Ok(traveller), left)) =
            old.stage.change(|floor| floor.battle.remove_fighter(old.id))
        else {
            return Default::default();
        };
        let mut before = Actor::default();
        old.stage.edit(|floor| before = floor.discharge(old.id).unwrap_or_default());
        let last_body = before.body.take();
        let actor = Actor { fighter: Link::to(this), body, animator: None, ..before };
        let joined = stage.change(|floor| {
            let id = floor.battle.admit(traveller);
            floor.enlist(id, actor);
            floor.read_body(id);
            id
        });
        let (id, joined) = joined.unwrap_or_default();
        let mut node = this.bind_mut();
        (node.seat, node.life.last_body) = (Seat { stage, id }, last_body);
        (left, joined)
    }

    /// Its parent, or for a brain's own fighter the brain's.
    pub fn parent_body(this: &Gd<Self>) -> Option<Gd<Node>> {
        match this.get_parent()?.try_cast::<EnemyBrain>() {
            Ok(brain) => brain.get_parent(),
            Err(parent) => Some(parent),
        }
    }
}
