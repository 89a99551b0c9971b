//! Catching up with nodes that were paused, disabled or freed since the last step.

use godot::prelude::*;
use riposte_core::Presence;

use crate::adventure::each_listener;
use crate::engine::node::{Link, is_processing};
use crate::fighter::BattleFighter;
use crate::host::{Host, SharedHost};
use crate::places;

/// Bounds the cost of a large pool of watched fighters.
const MOST_WATCHED_IN_A_STEP: usize = 64;

impl SharedHost {
    /// Done before a step, when every node has heard of a change of process mode.
    pub(super) fn settle(&self) {
        if self.take_has_lost_nodes() {
            self.edit(Host::drop_lost_nodes);
        }
        let watched = self.change_quietly(|host| {
            let watched = &mut host.presence.watched;
            Vec::from_iter(watched.drain(..watched.len().min(MOST_WATCHED_IN_A_STEP)))
        });
        for fighter in watched.into_iter().flatten().filter_map(Link::get_as) {
            BattleFighter::look_again(fighter);
        }
        let Some((changed, signals)) = self.change(Host::settle_parts) else { return };
        signals.emit();
        changed.into_iter().filter_map(Link::get_as).for_each(BattleFighter::rewire);
    }
}

impl Host {
    /// A restored battle has its nodes as they were then.
    pub(super) fn sync_presence(&mut self) {
        for (id, actor) in &self.actors {
            _ = self.battle.set_presence(id, actor.presence);
            _ = self.battle.set_world(id, actor.world);
            self.presence.unsettled.extend(actor.fighter.id());
        }
        places::sync_places_presence(self);
        self.anchors.clear();
        self.battle.take_events();
    }

    /// Returns the fighters that must be wired again.
    fn settle_parts(&mut self) -> Vec<Link<Node>> {
        let mut changed = Vec::new();
        for node in self.presence.unsettled.clone() {
            if let Some(&id) = self.by_node.get(&node) {
                self.ask_for_stat_listeners(id);
            }
        }
        if self.is_replaying() {
            return changed;
        }
        for node in self.presence.unsettled.drain(..) {
            let Some(&id) = self.by_node.get(&node) else { continue };
            let actor = &mut self.actors[id];
            // What is frozen along with its fighter goes on with it, and loses nothing.
            if actor.presence != Presence::Active {
                continue;
            }
            if let Some(brain) = actor.brain.get() {
                _ = self.battle.pause_brain(id, !is_processing(&brain));
            }
            if actor.parts.tactics.follow_process_modes() {
                changed.push(actor.fighter);
            }
        }
        changed
    }

    fn drop_lost_nodes(&mut self) {
        let is_lost = |it: Link<Node>| it.id().is_some() && it.get().is_none();
        let lost = self.actors.iter().filter(|(_, it)| is_lost(it.fighter)).map(|(id, _)| id);
        for id in lost.collect::<Vec<_>>() {
            self.battle.replace_enemy(id);
            _ = self.battle.remove_fighter(id);
            self.remove_actor(id);
        }
        places::drop_lost_places(self);
    }

    /// Whether there is anything to step while the tree is paused.
    pub(super) fn has_anything_active(&self) -> bool {
        let mut has_adventure = false;
        each_listener(|it| {
            let is_alone = it.arena == self.arena && it.player.get().is_none();
            has_adventure |= is_alone && it.node.get().is_some_and(|it| is_processing(&it));
        });
        let mut fighters = self.actors.values().filter(|it| it.fighter.id().is_some());
        has_adventure
            || fighters.any(|it| it.presence == Presence::Active)
            || self.places.has_active_place()
            || self.trackers.iter().filter_map(|it| it.get()).any(|it| is_processing(&it))
    }
}
