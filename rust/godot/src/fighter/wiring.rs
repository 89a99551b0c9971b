//! Which nodes a fighter works with, and telling the battle what they say.

use std::sync::Arc;

use godot::prelude::*;
use riposte_core::{Battle, BrainSetup, FighterId, Rules};

use super::BattleFighter;
use super::settings::unless_zero;
use crate::body::{Animator, Body};
use crate::combo::{ComboBook, ComboTracker};
use crate::engine::call::CallSite;
use crate::engine::node::{Link, in_editor, later};
use crate::engine::signals::Signals;
use crate::host::{FighterHandle, Hooks, Host, Nodes};
use crate::wiring::Siblings;

/// What a brain tells the fighter that it is wired to.
pub struct BrainSettings {
    pub brain: Link<Node>,
    pub rules: Arc<Rules>,
    pub setup: BrainSetup,
    pub target: Link<Node>,
    pub moves_body: bool,
    pub call: CallSite,
}

impl BattleFighter {
    pub fn rewire(mut this: Gd<Self>) {
        crate::wiring::rewire(&mut *this.bind_mut());
    }

    /// Outside the tree nothing is wired until a call needs it.
    pub fn ready_handle(this: &Gd<Self>) -> FighterHandle {
        let handle = this.bind().handle();
        if !this.is_inside_tree() && !in_editor() && handle.shared.is_on_right_thread() {
            Nodes::wire_fighter(this.clone().upcast());
        }
        handle
    }

    /// `wire_others` lets other nodes beside it tell the battle their settings.
    pub fn wire(
        mut this: Gd<Self>,
        siblings: &Siblings,
        settings: Option<BrainSettings>,
        wire_others: fn(&mut Host, FighterId, &Siblings),
    ) {
        let (me, call) = (Link::to(&this).cast(), CallSite::on(&this, "plain_reaction"));
        let tracker = this.bind().chosen_tracker.get().or_else(|| siblings.first::<ComboTracker>());
        let tracked_book = tracker.as_ref().and_then(|tracker| tracker.bind().resolved_book());
        let book = tracked_book.or_else(|| siblings.first::<ComboBook>());
        if let Some(mut it) = tracker.clone() {
            it.bind_mut().feed_from(me);
        }
        if let Some(mut it) = book.clone() {
            it.bind_mut().add_reader(me);
        }

        let mut node = this.bind_mut();
        let handle = node.handle();
        let may_move = node.moves_body && settings.as_ref().is_none_or(|it| it.moves_body);
        node.setup.moves_body = may_move && node.tree.script_mover.is_none();
        let changed = handle.shared.change(|host| {
            let actor = &mut host.actors[handle.id];
            actor.fighter = me;
            actor.brain = settings.as_ref().map(|it| it.brain).unwrap_or_default();
            actor.parts.tracker = Link::maybe(tracker.as_ref()).cast();
            actor.parts.has_had_book |= book.is_some();
            actor.parts.book = Link::maybe(book.as_ref()).cast();
            actor.parts.target = settings.as_ref().map(|it| it.target).unwrap_or_default();
            let target = actor.parts.target;
            host.targets.look_again();
            node.wire_body(host, handle.id, siblings);
            match &settings {
                Some(settings) => {
                    _ = settings.call.check(host.battle.set_brain(
                        handle.id,
                        &settings.rules,
                        settings.setup.clone(),
                    ))
                }
                None if host
                    .battle
                    .fighter(handle.id)
                    .is_ok_and(|it| it.brain_state().is_some()) =>
                {
                    _ = host.battle.remove_brain(handle.id);
                }
                None => {}
            }
            if node.tree.in_arena && target.id().is_none() {
                host.pin_target(handle.id, target);
            }
            if settings.is_none() && book.is_none() {
                take_project_data(host, handle.id);
            }
            host.books_changed |= book.is_some();
            ComboBook::hand_to(host, handle.id);
            share_book(host, handle.id, book.as_ref());
            node.apply_build(&mut host.battle, handle.id);
            node.wear_passives(&mut host.battle, handle.id);
            node.apply_given_stats(host, handle.id);
            node.wire_animator(host, handle.id, siblings);
            wire_others(host, handle.id, siblings);
            if node.tree.in_arena {
                host.mark_dirty(call.node);
            }
            if call.check(host.battle.set_setup(handle.id, node.setup.clone())).is_none() {
                node.setup.plain_reaction = None;
                _ = host.battle.set_setup(handle.id, node.setup.clone());
            }
        });
        drop(node);
        if let Some(((), signals)) = changed {
            signals.emit();
        }
    }

    fn wire_body(&mut self, host: &mut Host, id: FighterId, siblings: &Siblings) {
        let (actor, scale) = (&mut host.actors[id], host.scale);
        if let Some(body) = &mut actor.body {
            body.find_parts(siblings, self.body_settings(), scale, host.maps.get_mut());
        }
        let body = actor.body.as_ref();
        self.setup.has_hurt_shapes = body.is_some_and(Body::has_hurt_shapes);
        self.setup.controller = body.and_then(|it| it.controller(scale));
        let is_measured = self.setup.controller.is_some() || scale.side_on;
        let measured = body.map(|it| it.size().height).filter(|&it| is_measured && it >= 0.01);
        self.setup.height = unless_zero(self.body_height).or(measured.map(|it| it.min(1000.0)));
        actor.turns_body =
            self.turns_body && (self.setup.moves_body || self.setup.controller.is_some());
        host.has_early_poses |=
            self.setup.uses_root_motion || body.is_some_and(Body::has_hit_shapes);
    }

    fn wire_animator(&mut self, host: &mut Host, id: FighterId, siblings: &Siblings) {
        let (actor, settings) = (&mut host.actors[id], self.animation_settings(host.scale.side_on));
        let known = actor.animator.take();
        let new = || Animator::new(actor.fighter, &siblings.body, settings.clone());
        actor.animator =
            (self.drives_animation && self.tree.in_arena).then(|| known.or_else(new)).flatten();
        // One that is busy is playing the clip whose script has brought us here.
        match (actor.animator.as_ref().map(|it| it.try_borrow_mut()), host.battle.fighter(id)) {
            (Some(Ok(mut animator)), Ok(fighter)) => {
                animator.configure(settings);
                let weapon = fighter.weapon().map_or("", |it| &it.id);
                self.setup.clips =
                    animator.marks(fighter.rules(), weapon, self.setup.uses_clip_timing);
            }
            (None, _) if self.tree.in_arena => self.setup.clips.clear(),
            _ => {}
        }
    }

    fn apply_given_stats(&mut self, host: &mut Host, id: FighterId) {
        // Until it is wired, a script may have changed them in place.
        if let Ok(stats) = self.given_stats() {
            self.setup.stats = stats;
        }
        host.relist_stats(id);
        // Its siblings, and so its data, may be yet to enter the tree.
        let me = self.to_gd();
        if self.tree.in_arena && !(self.setup.stats.is_empty() && self.setup.immunities.is_empty())
        {
            later(&me, |mut this| {
                let handle = this.bind().handle();
                let found = handle.view(|it, _| this.bind().check_given_stats(it.rules()));
                for (index, (property, fault)) in found.into_iter().flatten().enumerate() {
                    let call = CallSite::on(&this, property);
                    this.bind_mut().tree.stats_errors[index].note(call, fault);
                }
            });
        }
    }

    fn apply_build(&mut self, battle: &mut Battle, id: FighterId) {
        let wanted = self.build.to_string();
        let worn = battle.fighter(id).ok().and_then(|it| it.build());
        let armed = worn.is_none_or(|build| build.weapon == self.tree.build_weapon);
        if armed && worn.map_or("", |build| &build.id) == wanted {
            return;
        }
        let taken = battle.set_build(id, Some(wanted.as_str()).filter(|it| !it.is_empty()));
        let call = CallSite::of(self, "build");
        self.tree.build_error.note(call, taken);
        if let Some(build) = battle.fighter(id).ok().and_then(|it| it.build()) {
            self.tree.build_weapon = build.weapon.clone();
        }
    }

    /// Takes its book, which has changed.
    pub fn read_book(mut this: Gd<Self>) -> Signals {
        let handle = this.bind().handle();
        let rules = || handle.view(|it, _| std::ptr::from_ref(it.rules()));
        let before = rules();
        let changed = handle.shared.change(|host| {
            if ComboBook::hand_to(host, handle.id) && !this.bind().passives.is_empty() {
                this.bind_mut().wear_passives(&mut host.battle, handle.id);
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

/// For a fighter that has no brain or book node to bring data.
fn take_project_data(host: &mut Host, id: FighterId) {
    let rules = crate::data::project_rules();
    let own_book = host.battle.fighter(id).ok().and_then(|it| it.book().cloned());
    match own_book {
        // One that it had from a ComboBook keeps that book's data.
        Some(mut book) if !host.actors[id].parts.has_had_book => {
            book.set_rules(rules);
            if host.battle.fighter(id).is_ok_and(|it| !it.has_book(&book, false)) {
                _ = host.battle.set_book(id, &book, false);
            }
        }
        Some(_) => {}
        None => _ = host.battle.set_data(id, &rules),
    }
}

/// Tells the battle who else in it writes in a fighter's book.
fn share_book(host: &mut Host, id: FighterId, book: Option<&Gd<ComboBook>>) {
    let readers = book.map(|it| it.bind().readers().to_vec()).unwrap_or_default();
    let mut sharers = vec![id];
    for &other in readers.iter().filter_map(|it| host.by_node.get(&it.id()?)) {
        let are_local = host.is_local(id) && host.is_local(other);
        if other != id && host.actors[other].parts.book == host.actors[id].parts.book && are_local {
            sharers.push(other);
        }
    }
    host.battle.share_book(&sharers);
}
