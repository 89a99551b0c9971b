//! Which nodes a fighter works with, and telling the battle what they say.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use godot::classes::AnimationMixer;
use godot::prelude::*;
use riposte_core::{Battle, BrainSetup, FighterId, Rules};

use super::BattleFighter;
use crate::body::{Animator, Body};
use crate::call::Call;
use crate::combo::{ComboBook, ComboTracker};
use crate::node::{Link, in_editor};
use crate::signals::Signals;
use crate::stage::{Actor, Floor, Hooks, Nodes, Seat};
use crate::wiring::Family;

/// What a brain tells the fighter that it is wired to.
pub struct Orders {
    pub brain: Link<Node>,
    pub rules: Arc<Rules>,
    pub setup: BrainSetup,
    pub target: Link<Node>,
    pub moves_body: bool,
    pub call: Call,
}

impl BattleFighter {
    pub fn rewire(mut this: Gd<Self>) {
        crate::wiring::rewire(&mut *this.bind_mut());
    }

    /// Outside the tree nothing is wired until a call needs it.
    pub fn ready_seat(this: &Gd<Self>) -> Seat {
        let seat = this.bind().seat();
        if !this.is_inside_tree() && !in_editor() && seat.stage.is_on_right_thread() {
            Nodes::wire_fighter(this.clone().upcast());
        }
        seat
    }

    /// `wire_others` lets other nodes beside it tell the battle their settings.
    pub fn wire(
        mut this: Gd<Self>,
        family: &Family,
        orders: Option<Orders>,
        wire_others: fn(&mut Floor, FighterId, &Family),
    ) {
        let (me, call) = (Link::to(&this).recast(), Call::on(&this, "plain_reaction"));
        let tracker = this.bind().chosen_tracker.get().or_else(|| family.first::<ComboTracker>());
        let tracked_book = tracker.as_ref().and_then(|tracker| tracker.bind().resolved_book());
        let book = tracked_book.or_else(|| family.first::<ComboBook>());
        tracker.clone().into_iter().for_each(|mut it| it.bind_mut().feed_from(me));
        book.clone().into_iter().for_each(|mut it| it.bind_mut().add_reader(me));

        let mut node = this.bind_mut();
        let seat = node.seat();
        node.setup.moves_body = node.moves_body && orders.as_ref().is_none_or(|it| it.moves_body);
        let drives = node.drives_animation && node.life.in_arena;
        let mixer = drives
            .then(|| node.chosen_animator.get().or_else(|| Animator::find_under(&family.body)));
        let changed = seat.stage.change(|floor| {
            let actor = &mut floor.actors[seat.id];
            (actor.fighter, actor.turns_body) = (me, node.turns_body && node.setup.moves_body);
            actor.brain = orders.as_ref().map(|it| it.brain).unwrap_or_default();
            actor.tracker = Link::maybe(tracker.as_ref()).recast();
            actor.book = Link::maybe(book.as_ref()).recast();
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
            floor.books_changed |= book.is_some();
            ComboBook::hand_to(floor, seat.id);
            share_book(floor, seat.id, book.as_ref());
            node.take_up_build(&mut floor.battle, seat.id);
            node.wear_passives(&mut floor.battle, seat.id);
            wire_others(floor, seat.id, family);
            if node.life.in_arena {
                floor.unsettle(call.node);
            }
            if call.check(floor.battle.set_setup(seat.id, node.setup.clone())).is_none() {
                node.setup.plain_reaction = None;
                _ = floor.battle.set_setup(seat.id, node.setup.clone());
            }
        });
        drop(node);
        changed.into_iter().for_each(|((), signals)| signals.emit());
    }

    fn take_up_build(&mut self, battle: &mut Battle, id: FighterId) {
        let wanted = self.build.to_string();
        let worn = battle.fighter(id).ok().and_then(|it| it.build());
        let armed = worn.is_none_or(|build| build.weapon == self.life.build_weapon);
        if armed && worn.map_or("", |build| &build.id) == wanted {
            return;
        }
        let taken = battle.set_build(id, Some(wanted.as_str()).filter(|it| !it.is_empty()));
        let call = Call::of(self, "build");
        self.life.build_complaint.note(call, taken);
        if let Some(build) = battle.fighter(id).ok().and_then(|it| it.build()) {
            self.life.build_weapon = build.weapon.clone();
        }
    }

    /// Takes its book, which has changed.
    pub fn read_book(mut this: Gd<Self>) -> Signals {
        let seat = this.bind().seat();
        let rules = || seat.view(|it, _| std::ptr::from_ref(it.rules()));
        let before = rules();
        let changed = seat.stage.change(|floor| {
            if ComboBook::hand_to(floor, seat.id) && !this.bind().passives.is_empty() {
                this.bind_mut().wear_passives(&mut floor.battle, seat.id);
            }
        });
        let ((), mut signals) = changed.unwrap_or_default();
        // Its build, its defences and its armour name entries of the new data.
        if rules() != before {
            let me = Link::to(&this);
            signals.then(move || _ = me.get().map(Self::rewire));
        }
        signals
    }
}

fn animate(actor: &mut Actor, mixer: Option<Gd<AnimationMixer>>) {
    // One that is busy is playing the clip whose script has brought us here.
    let keeps = |it: &Rc<RefCell<Animator>>| {
        mixer.as_ref().is_some_and(|mixer| it.try_borrow().map_or(true, |it| it.drives(mixer)))
    };
    if !actor.animator.as_ref().is_some_and(keeps) {
        actor.animator = mixer.map(|mixer| Rc::new(RefCell::new(Animator::driving(mixer))));
    }
}

/// Tells the battle who else in it writes in a fighter's book.
fn share_book(floor: &mut Floor, id: FighterId, book: Option<&Gd<ComboBook>>) {
    let readers = book.map(|it| it.bind().readers().to_vec()).unwrap_or_default();
    let mut sharers = vec![id];
    for &other in readers.iter().filter_map(|it| floor.by_node.get(&it.id()?)) {
        if other != id && floor.actors[other].book == floor.actors[id].book {
            sharers.push(other);
        }
    }
    floor.battle.share_book(&sharers);
}
