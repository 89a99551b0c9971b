//! Telling the battle which nodes take part, and in which world.

use std::collections::VecDeque;
use std::sync::atomic::Ordering;

use godot::classes::CanvasItem;
use godot::prelude::*;
use riposte_core::{FighterId, Presence};

use super::{Floor, Stage};
use crate::adventure::each_listener;
use crate::fighter::BattleFighter;
use crate::node::{Link, is_processing};

/// Bounds the cost of a large pool of watched fighters.
const MOST_WATCHED_IN_A_STEP: usize = 64;

#[derive(Default)]
pub struct Attendance {
    /// Bodies or fighters whose brain or tactics nodes may have been paused, or let go on.
    unsettled: Vec<InstanceId>,
    /// Fighters that Godot doesn't tell of a change of their body's process mode.
    watched: VecDeque<Link<BattleFighter>>,
    /// The worlds from 1 on. Those of the root window are 0.
    worlds: Vec<InstanceId>,
}

impl Stage {
    /// Done before a step, when every node has heard of a change of process mode.
    pub(super) fn settle(&self) {
        if self.0.has_lost_nodes.swap(false, Ordering::Relaxed) {
            self.edit(Floor::drop_lost_nodes);
        }
        let watched = self.change_quietly(|floor| {
            let watched = &mut floor.attendance.watched;
            Vec::from_iter(watched.drain(..watched.len().min(MOST_WATCHED_IN_A_STEP)))
        });
        for fighter in watched.into_iter().flatten().filter_map(Link::get) {
            BattleFighter::look_again(fighter);
        }
        let Some((changed, signals)) = self.change(Floor::settle_parts) else { return };
        signals.emit();
        changed.into_iter().filter_map(Link::get).for_each(BattleFighter::rewire);
    }
}

impl Floor {
    pub fn set_presence(&mut self, id: FighterId, presence: Presence) {
        let Some(actor) = self.actors.get_mut(id) else { return };
        actor.presence = presence;
        match presence {
            Presence::Active => {
                let fighter = actor.fighter.id();
                fighter.into_iter().for_each(|it| self.unsettle(it));
            }
            Presence::Frozen => {}
            // The game may want to play its own clips meanwhile.
            Presence::Absent => actor.animator = None,
        }
        self.read_body(id);
        _ = self.battle.set_presence(id, presence);
    }

    /// A restored battle has its nodes as they were then.
    pub(super) fn tell_presence_again(&mut self) {
        for (id, actor) in &self.actors {
            _ = self.battle.set_presence(id, actor.presence);
            _ = self.battle.set_world(id, actor.world);
            self.attendance.unsettled.extend(actor.fighter.id());
        }
        self.tell_presence_of_places();
        self.anchors.clear();
        self.battle.take_events();
    }

    pub fn unsettle(&mut self, node: InstanceId) {
        let unsettled = &mut self.attendance.unsettled;
        // An arena that is never stepped must not hoard them.
        if unsettled.len() > 4 * self.by_node.len() {
            unsettled.sort_unstable();
            unsettled.dedup();
            unsettled.retain(|it| self.by_node.contains_key(it));
        }
        unsettled.push(node);
    }

    pub fn watch(&mut self, fighter: Link<BattleFighter>) {
        self.attendance.watched.push_back(fighter);
    }

    /// Returns the fighters that must be wired again.
    fn settle_parts(&mut self) -> Vec<Link<BattleFighter>> {
        let mut changed = Vec::new();
        if self.is_replaying() {
            return changed;
        }
        for node in self.attendance.unsettled.drain(..) {
            let Some(&id) = self.by_node.get(&node) else { continue };
            let actor = &mut self.actors[id];
            // What is frozen along with its fighter goes on with it, and loses nothing.
            if actor.presence != Presence::Active {
                continue;
            }
            if let Some(brain) = actor.brain.get() {
                _ = self.battle.pause_brain(id, !is_processing(&brain));
            }
            if actor.tactics.follow_process_modes() {
                changed.push(actor.fighter);
            }
        }
        changed
    }

    fn drop_lost_nodes(&mut self) {
        let is_lost = |it: Link<BattleFighter>| it.id().is_some() && it.get().is_none();
        let lost = self.actors.iter().filter(|(_, it)| is_lost(it.fighter)).map(|(id, _)| id);
        for id in lost.collect::<Vec<_>>() {
            self.battle.replace_enemy(id);
            _ = self.battle.remove_fighter(id);
            self.discharge(id);
        }
        self.drop_lost_places();
    }

    /// Whether there is anything to step while the tree is paused.
    pub fn has_anything_active(&self) -> bool {
        let mut has_adventure = false;
        each_listener(|it| {
            let is_alone = it.arena == self.arena && it.hero.get().is_none();
            has_adventure |= is_alone && it.node.get().is_some_and(|it| is_processing(&it));
        });
        let mut fighters = self.actors.values().filter(|it| it.fighter.id().is_some());
        has_adventure
            || fighters.any(|it| it.presence == Presence::Active)
            || self.map.has_active_place()
            || self.trackers.iter().filter_map(|it| it.get()).any(|it| is_processing(&it))
    }

    /// The number of the world that a body or a site is in.
    pub fn world_of(&mut self, node: &Gd<Node>) -> u32 {
        let Some(world) = own_world(node) else { return 0 };
        let worlds = &mut self.attendance.worlds;
        let index = worlds.iter().position(|&it| it == world).unwrap_or_else(|| {
            worlds.push(world);
            worlds.len() - 1
        });
        index as u32 + 1
    }
}

/// The `World2D` or `World3D` of a node in the tree, unless that is the root window's.
pub fn own_world(node: &Gd<Node>) -> Option<InstanceId> {
    let viewport = Some(node).filter(|it| it.is_inside_tree())?.get_viewport()?;
    viewport.get_parent()?;
    let root = node.get_tree_or_null()?.get_root()?;
    let (own, shared) = if node.clone().try_cast::<CanvasItem>().is_ok() {
        (viewport.find_world_2d()?.instance_id(), root.find_world_2d()?.instance_id())
    } else {
        (viewport.find_world_3d()?.instance_id(), root.find_world_3d()?.instance_id())
    };
    (own != shared).then_some(own)
}
