//! A brain's target may be any node. One that is no fighter gets a stand-in.

use godot::prelude::*;
use riposte_core::{FighterId, Setup};

use super::{Actor, Floor};
use crate::body::Body;
use crate::node::Link;

impl Floor {
    /// The fighter that is, or stands in for, a node in the tree.
    pub fn fighter_for(&mut self, target: Link<Node>) -> Option<FighterId> {
        if let Some(&id) = self.by_node.get(&target.id()?) {
            return Some(id);
        }
        let body = Body::of_stand_in(&target.get().filter(|node| node.is_inside_tree())?)?;
        let mut setup = Setup::default();
        (setup.stand_in, setup.moves_body, setup.team) = (true, false, Some(i32::MIN));
        let id = self.battle.add_fighter(setup).ok()?;
        self.enlist(id, Actor { body: Some(body), ..Actor::default() });
        self.stand_ins.push((target, id));
        self.read_body(id);
        Some(id)
    }

    /// Done before each step, since a target may have been freed, pooled or given a fighter.
    pub(super) fn follow_targets(&mut self) {
        self.drop_stand_ins();
        let brains = self.actors.iter().filter(|(_, actor)| actor.target.id().is_some());
        let wanted: Vec<_> = brains.map(|(id, actor)| (id, actor.target)).collect();
        for (id, target) in wanted {
            self.pin_target(id, target);
        }
    }

    pub fn pin_target(&mut self, id: FighterId, target: Link<Node>) {
        let target = self.fighter_for(target);
        // It fails only for a brain whose archetype was refused, and that has been reported.
        _ = self.battle.pin_target(id, target);
    }

    fn drop_stand_ins(&mut self) {
        for (node, id) in std::mem::take(&mut self.stand_ins) {
            let present = node.get().is_some_and(|node| node.is_inside_tree());
            let replaced = node.id().and_then(|node| self.by_node.get(&node)) != Some(&id);
            let wanted = || {
                self.actors.values().any(|actor| actor.target == node)
                    || self.battle.fighters().any(|fighter| fighter.target() == Some(id))
            };
            if present && !replaced && wanted() {
                self.stand_ins.push((node, id));
            } else {
                self.discharge(id);
                _ = self.battle.remove_fighter(id);
            }
        }
    }
}
