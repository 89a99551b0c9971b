//! A projectile or a trap belongs to the level that it was let go in. It is frozen with that level,
//! and ends with it.

use std::collections::HashMap;

use godot::prelude::*;
use riposte_core::{FighterId, Presence};

use super::Host;
use crate::engine::node::{Link, presence_of};

pub type Anchors = HashMap<u32, Anchor>;

#[derive(Clone, Copy, PartialEq)]
pub struct Anchor {
    /// The parent of its owner's body.
    holder: Link<Node>,
    /// The current scene, for an owner that outlasts scenes.
    scene: Link<Node>,
}

impl Anchor {
    /// None once the level is gone.
    fn presence(self) -> Option<Presence> {
        if self.scene.id().is_some() && !self.scene.get()?.is_inside_tree() {
            return Some(Presence::Absent);
        }
        if self.holder.id().is_none() {
            return Some(Presence::Active);
        }
        let holder = self.holder.get()?;
        Some(match presence_of(&holder) {
            // A disabled level is still drawn.
            Presence::Absent if holder.is_inside_tree() => Presence::Frozen,
            presence => presence,
        })
    }
}

impl Host {
    fn anchor_of(&self, owner: FighterId) -> Anchor {
        let body = self.actors.get(owner).and_then(|it| it.body.as_ref()?.link().get());
        // A body with a process mode of its own goes on when its parent is paused.
        let holder =
            body.and_then(|it| it.get_parent()).filter(|it| crate::engine::node::is_processing(it));
        let tree =
            self.arena.get().filter(|_| self.is_default).and_then(|it| it.get_tree_or_null());
        let scene = tree.and_then(|it| it.get_current_scene());
        Anchor { holder: Link::maybe(holder.as_ref()), scene: Link::maybe(scene.as_ref()) }
    }

    /// Done after a step as well as before, since a handler may then free the owner.
    pub fn anchor_projectiles(&mut self) {
        let mut count = 0;
        for (id, owner, _) in self.battle.projectile_owners() {
            count += 1;
            if !self.anchors.contains_key(&id) {
                self.anchors.insert(id, self.anchor_of(owner));
            }
        }
        if self.anchors.len() > 2 * count + 16 {
            let living = self.battle.projectile_owners().map(|(id, ..)| (id, self.anchors[&id]));
            self.anchors = living.collect();
        }
    }

    pub fn follow_anchors(&mut self) {
        self.anchor_projectiles();
        let (mut changes, mut last) = (Vec::new(), None);
        for (id, _, before) in self.battle.projectile_owners() {
            let anchor = self.anchors[&id];
            // A volley tends to share its anchor.
            let known = last.filter(|&(known, _)| known == anchor);
            let (_, presence) = *last.insert(known.unwrap_or_else(|| (anchor, anchor.presence())));
            if presence != Some(before) {
                changes.push((id, presence));
            }
        }
        for (id, presence) in changes {
            match presence {
                Some(presence) => self.battle.set_projectile_presence(id, presence),
                None => self.battle.remove_projectile(id),
            }
        }
    }
}
