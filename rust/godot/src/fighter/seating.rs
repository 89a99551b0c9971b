//! A fighter's life in the tree: which stage it is on, and which nodes it works with.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use riposte_core::{Battle, FighterId, Id, Pool, Setup, Vec2};

use super::BattleFighter;
use crate::arena::BattleArena;
use crate::body::{Animator, Body, mixer_fault};
use crate::combo::{ComboBook, ComboTracker};
use crate::enemy::EnemyBrain;
use crate::inspector::rules_of;
use crate::node::{Call, Complaint, Link, ancestors, children_of_class, in_editor, unbound};
use crate::signals::Signals;
use crate::stage::{Actor, Floor, Seat, Stage};
use crate::tactics::Tacticians;
use crate::values::warnings;
use crate::wiring::{self, Family};

#[derive(Default)]
pub struct Life {
    /// Whether it has been in an arena, and so knows its archetype and data.
    pub is_wired: bool,
    /// What was set before then, to set again once the pools have their real sizes.
    pub early_amounts: Vec<(Pool, f64)>,
    pub early_facing: Option<Vec2>,
    in_arena: bool,
    complaint: Complaint,
    /// The weapon that its build last drew.
    build_weapon: Option<Id>,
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

    pub fn rewire(mut this: Gd<Self>) {
        match Self::parent_body(&this) {
            _ if in_editor() => this.update_configuration_warnings(),
            Some(body) if this.is_inside_tree() => Family::under(body).wire(),
            _ => {}
        }
    }

    /// Outside the tree nothing is wired until a call needs it.
    pub fn ready_seat(this: &Gd<Self>) -> Seat {
        let seat = this.bind().seat();
        if !this.is_inside_tree() && !in_editor() {
            Self::wire(
                this.clone(),
                &Family::under(Self::parent_body(this).unwrap_or(this.clone().upcast())),
            );
        }
        seat
    }

    pub fn wire(mut this: Gd<Self>, family: &Family) {
        let (me, call) = (Link::to(&this), Call::on(&this, "plain_reaction"));
        let brain = family.first::<EnemyBrain>();
        let tracker = this.bind().chosen_tracker.get().or_else(|| family.first::<ComboTracker>());
        let tracked_book = tracker.as_ref().and_then(|tracker| tracker.bind().resolved_book());
        let book = tracked_book.or_else(|| family.first::<ComboBook>());
        tracker.clone().into_iter().for_each(|mut it| it.bind_mut().feed_from(me));
        book.clone().into_iter().for_each(|mut it| it.bind_mut().add_reader(me.recast()));
        let orders = brain.clone().map(|mut brain| brain.bind_mut().orders_for(me));

        let mut node = this.bind_mut();
        let seat = node.seat();
        node.setup.moves_body = node.moves_body && orders.as_ref().is_none_or(|it| it.moves_body);
        let drives = node.drives_animation && node.life.in_arena;
        let mixer = drives
            .then(|| node.chosen_animator.get().or_else(|| Animator::find_under(&family.body)));
        let mut drawn = None;
        let changed = seat.stage.change(|floor| {
            let actor = &mut floor.actors[seat.id];
            (actor.fighter, actor.turns_body) = (me, node.turns_body && node.setup.moves_body);
            (actor.brain, actor.tracker) =
                (Link::maybe(brain.as_ref()), Link::maybe(tracker.as_ref()));
            actor.book = Link::maybe(book.as_ref());
            actor.target = orders.as_ref().map(|it| it.target).unwrap_or_default();
            actor.body.iter_mut().for_each(|body| body.find_parts(family));
            node.setup.has_hurt_shapes = actor.body.as_ref().is_some_and(Body::has_hurt_shapes);
            let target = actor.target;
            animate(actor, mixer.flatten());
            match &orders {
                Some(orders) => {
                    _ = orders.call.check(floor.battle.set_brain(
                        seat.id,
                        &orders.rules,
                        orders.setup.clone(),
                    ))
                }
                None if floor
                    .battle
                    .fighter(seat.id)
                    .is_ok_and(|it| it.brain_state().is_some()) =>
                {
                    _ = floor.battle.remove_brain(seat.id);
                }
                None => {}
            }
            if node.life.in_arena && target.id().is_none() {
                floor.pin_target(seat.id, target);
            }
            copy_book(floor, &seat);
            drawn = node.take_up_build(&mut floor.battle, seat.id);
            node.wear_passives(&mut floor.battle, seat.id);
            Tacticians::wire(floor, seat.id, family);
            if call.check(floor.battle.set_setup(seat.id, node.setup.clone())).is_none() {
                node.setup.plain_reaction = None;
                _ = floor.battle.set_setup(seat.id, node.setup.clone());
            }
        });
        drop(node);
        if let Some((style, book)) = drawn.zip(book) {
            ComboBook::take_up(book, &style);
        }
        changed.into_iter().for_each(|((), signals)| signals.emit());
    }

    /// Returns the style of a weapon that a new build has drawn, which its book must follow.
    fn take_up_build(&mut self, battle: &mut Battle, id: FighterId) -> Option<Id> {
        let wanted = self.build.to_string();
        let worn = battle.fighter(id).ok()?.build();
        let armed = worn.is_none_or(|build| build.weapon == self.life.build_weapon);
        if armed && worn.map_or("", |build| &build.id) == wanted {
            return None;
        }
        let taken = battle.set_build(id, Some(wanted.as_str()).filter(|it| !it.is_empty()));
        let call = Call::of(self, "build");
        self.life.complaint.note(call, taken);
        let fighter = battle.fighter(id).ok()?;
        self.life.build_weapon = fighter.build()?.weapon.clone();
        Some(fighter.book()?.style().clone())
    }

    /// Takes a fresh copy of its book, which has changed.
    pub fn read_book(mut this: Gd<Self>) {
        let seat = this.bind().seat();
        let rules = || seat.view(|it, _| std::ptr::from_ref(it.rules()));
        let before = rules();
        seat.stage.edit(|floor| {
            copy_book(floor, &seat);
            if !this.bind().passives.is_empty() {
                this.bind_mut().wear_passives(&mut floor.battle, seat.id);
            }
        });
        // Its build, its defences and its armour name entries of the new data.
        if this.is_instance_valid() && rules() != before {
            Self::rewire(this);
        }
    }

    pub(super) fn faults(&self) -> PackedStringArray {
        let Some(body) = Self::parent_body(&self.to_gd()) else { return PackedStringArray::new() };
        let no_body = "It needs a body. Make it the child of a Node2D or a Node3D.";
        let twins = "A body has one fighter. Remove all but one BattleFighter.";
        let mixer = self.chosen_animator.get().or_else(|| Animator::find_under(&body));
        let faults = [
            Body::of(&body).is_none().then_some(no_body),
            (children_of_class::<Self>(&body).count() > 1).then_some(twins),
            mixer.filter(|_| self.drives_animation).and_then(|mixer| mixer_fault(&mixer)),
        ];
        let reaction = self.setup.plain_reaction.as_ref().and_then(|id| {
            let fault = rules_of(&body)?.reaction(id).err()?;
            Some(format!("{fault}\nPick a Plain Reaction from the list, or clear it."))
        });
        let build = Some(self.build.to_string()).filter(|id| !id.is_empty()).and_then(|id| {
            let fault = rules_of(&body)?.build(&id).err()?;
            Some(format!("{fault}\nPick a Build from the list, or clear it."))
        });
        let in_data = [reaction, build, self.passives_fault(&body)].into_iter().flatten();
        warnings(faults.into_iter().flatten().map(str::to_owned).chain(in_data))
    }
}

fn animate(actor: &mut Actor, mixer: Option<Gd<godot::classes::AnimationMixer>>) {
    // One that is busy is playing the clip whose script has brought us here.
    let keeps = |it: &Rc<RefCell<Animator>>| {
        mixer.as_ref().is_some_and(|mixer| it.try_borrow().map_or(true, |it| it.drives(mixer)))
    };
    if !actor.animator.as_ref().is_some_and(keeps) {
        actor.animator = mixer.map(|mixer| Rc::new(RefCell::new(Animator::driving(mixer))));
    }
}

fn copy_book(floor: &mut Floor, seat: &Seat) {
    let Some(actor) = floor.actors.get(seat.id) else { return };
    let kept = || floor.battle.fighter(seat.id).ok()?.book().cloned();
    let book = actor.book.get().map(|node| node.bind().core().clone());
    let makes_combos = book.is_some() && actor.tracker.get().is_some();
    if let Some(book) = book.or_else(kept) {
        _ = floor.battle.set_book(seat.id, &book, makes_combos);
    }
}
