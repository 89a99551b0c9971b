//! A brain's target may be any node. One that is no fighter gets a stand-in.

use godot::prelude::*;
use riposte_core::{FighterId, Presence, Setup};
use slotmap::SecondaryMap;

use super::{Actor, Host};
use crate::body::Body;
use crate::engine::node::{Link, presence_of};

/// What the battle has been told of the brains' targets.
#[derive(Default)]
pub struct Targets {
    told: SecondaryMap<FighterId, FighterId>,
    /// Every target was found at the last look, and no node has come, gone or been wired since.
    are_settled: bool,
}

impl Targets {
    pub fn look_again(&mut self) {
        self.are_settled = false;
    }

    /// For a battle that has been replaced.
    pub fn forget(&mut self) {
        *self = Self::default();
    }
}

impl Host {
    /// The fighter that is, or stands in for, a node in the tree.
    pub fn fighter_for(&mut self, target: Link<Node>) -> Option<FighterId> {
        if let Some(&id) = self.by_node.get(&target.id()?) {
            return Some(id);
        }
        let body = Body::of_stand_in(&target.get().filter(|node| node.is_inside_tree())?)?;
        let mut setup = Setup::default();
        (setup.stand_in, setup.moves_body, setup.team) = (true, false, Some(i32::MIN));
        let id = self.battle.add_fighter(setup).ok()?;
        self.add_actor(id, Actor::default());
        self.set_body(id, Some(body));
        self.stand_ins.push((target, id));
        Some(id)
    }

    /// Done before each step, since a target may have been freed, pooled or given a fighter.
    pub fn follow_targets(&mut self) {
        self.drop_stand_ins();
        if std::mem::replace(&mut self.targets.are_settled, true) {
            return;
        }
        let has_target =
            |it: &Actor| it.parts.target.id().is_some() && it.presence == Presence::Active;
        let has_changed = |id: FighterId, target: Link<Node>| {
            let found = target.id().and_then(|it| self.by_node.get(&it));
            found.is_none() || self.targets.told.get(id) != found
        };
        let brains = self
            .actors
            .iter()
            .filter(|(id, it)| has_target(it) && has_changed(*id, it.parts.target));
        for (id, target) in brains.map(|(id, actor)| (id, actor.parts.target)).collect::<Vec<_>>() {
            self.pin_target(id, target);
        }
    }

    pub fn pin_target(&mut self, id: FighterId, target: Link<Node>) {
        self.targets.look_again();
        let target = self.fighter_for(target);
        // It fails only for a brain whose archetype was refused, and that has been reported.
        match target.zip(self.battle.pin_target(id, target).ok()) {
            Some((target, ())) => self.targets.told.insert(id, target),
            None => self.targets.told.remove(id),
        };
    }

    fn drop_stand_ins(&mut self) {
        if self.stand_ins.is_empty() {
            return;
        }
        let chosen = self.actors.values().filter_map(|it| self.by_node.get(&it.parts.target.id()?));
        let pursued = self.battle.fighters().filter_map(|fighter| fighter.target());
        let wanted: SecondaryMap<_, _> =
            chosen.copied().chain(pursued).map(|id| (id, ())).collect();
        for (node, id) in std::mem::take(&mut self.stand_ins) {
            let present = node.get().is_some_and(|node| node.is_inside_tree());
            let replaced = node.id().and_then(|node| self.by_node.get(&node)) != Some(&id);
            if present && !replaced && wanted.contains_key(id) {
                self.stand_ins.push((node, id));
                // A game may stop a plain target's script by any means, so only a pause counts.
                let is_paused = node.get().is_some_and(|it| presence_of(&it) == Presence::Frozen);
                self.set_presence(id, if is_paused { Presence::Frozen } else { Presence::Active });
            } else {
                self.remove_actor(id);
                _ = self.battle.remove_fighter(id);
            }
        }
    }
}
