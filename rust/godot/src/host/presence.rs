//! Telling the battle which nodes take part, and in which world.

use std::collections::VecDeque;

use godot::classes::CanvasItem;
use godot::prelude::*;
use riposte_core::{FighterId, Presence};

use super::Host;
use crate::engine::node::Link;

#[derive(Default)]
pub struct PresenceState {
    /// Bodies or fighters whose brain or tactics nodes may have been paused, or let go on.
    pub unsettled: Vec<InstanceId>,
    /// Fighters that Godot doesn't tell of a change of their body's process mode.
    pub watched: VecDeque<Link<Node>>,
    /// The worlds from 1 on. Those of the root window are 0.
    worlds: Vec<InstanceId>,
}

impl Host {
    pub fn set_presence(&mut self, id: FighterId, presence: Presence) {
        let Some(actor) = self.actors.get_mut(id) else { return };
        if std::mem::replace(&mut actor.presence, presence) != presence {
            self.targets.look_again();
        }
        match presence {
            Presence::Active => {
                let fighter = actor.fighter.id();
                if let Some(it) = fighter {
                    self.mark_dirty(it);
                }
            }
            Presence::Frozen => {}
            // The game may want to play its own clips meanwhile.
            Presence::Absent => actor.animator = None,
        }
        self.read_body(id);
        _ = self.battle.set_presence(id, presence);
    }

    pub fn mark_dirty(&mut self, node: InstanceId) {
        let unsettled = &mut self.presence.unsettled;
        // An arena that is never stepped must not hoard them.
        if unsettled.len() > 4 * self.by_node.len() {
            unsettled.sort_unstable();
            unsettled.dedup();
            unsettled.retain(|it| self.by_node.contains_key(it));
        }
        unsettled.push(node);
    }

    pub fn watch(&mut self, fighter: Link<Node>) {
        self.presence.watched.push_back(fighter);
    }

    /// The number of the world that a body or a site is in.
    pub fn world_of(&mut self, node: &Gd<Node>) -> u32 {
        let Some(world) = own_world(node) else { return 0 };
        let worlds = &mut self.presence.worlds;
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
