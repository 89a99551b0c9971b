//! The enemies that a designer placed in an encounter. They are taken out of the tree and packed as
//! scenes, so that every attempt meets them as new.

mod outside_links;
mod packing;

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use outside_links::OutsideLinks;

use crate::enemy::EnemyBrain;
use crate::engine::node::{Link, child_of_class};
use crate::values::record;

/// Metadata of what an encounter has put in the tree.
pub const COPY: &str = "_riposte_copy";

pub struct Original {
    scene: Gd<PackedScene>,
    /// Its parent, and that node's path from the site.
    parent: (Link<Node>, NodePath),
    /// The node that was placed lives on, since a script may refer to it.
    placed: Link<Node>,
    outside_links: OutsideLinks,
    /// The root of its level, and whether `%` found it from there.
    owner: (Link<Node>, bool),
    latest_copy: Cell<Link<Node>>,
}

pub fn is_enemy(node: &Gd<Node>) -> bool {
    child_of_class::<EnemyBrain>(node).is_some() && !node.is_queued_for_deletion()
}

/// Another encounter's site keeps its own enemies.
pub fn enemies_under(node: &Gd<Node>, found: &mut Vec<Gd<Node>>) {
    if child_of_class::<crate::places::encounter::BattleEncounter>(node).is_some() {
        return;
    }
    for child in node.get_children().iter_shared() {
        if is_enemy(&child) { found.push(child) } else { enemies_under(&child, found) }
    }
}

/// The enemies directly under a site, and then those under each of its other children.
pub fn waves_under(site: &Gd<Node>) -> Vec<Vec<Gd<Node>>> {
    let (loose, groups): (Vec<_>, Vec<_>) = site.get_children().iter_shared().partition(is_enemy);
    let grouped = groups.iter().map(|group| {
        let mut found = Vec::new();
        enemies_under(group, &mut found);
        found
    });
    std::iter::once(loose).chain(grouped).filter(|wave| !wave.is_empty()).collect()
}

/// A copy's path may differ from one attempt to the next, and a captain's forms must not.
pub fn name_for_good(enemy: &Gd<Node>, identity: &str) {
    if let Some(mut brain) = child_of_class::<EnemyBrain>(enemy)
        && brain.get("identity").stringify().is_empty()
    {
        brain.set("identity", &StringName::from(identity).to_variant());
    }
}

/// A site that was packed or duplicated in mid-fight holds the copies of that attempt.
pub fn free_copies_under(node: &Gd<Node>) {
    for mut child in node.get_children().iter_shared() {
        if child.has_meta(COPY) {
            node.clone().remove_child(&child);
            child.queue_free();
        } else if child_of_class::<crate::places::encounter::BattleEncounter>(&child).is_none() {
            free_copies_under(&child);
        }
    }
}

impl Original {
    pub fn take(site: &Gd<Node>, mut enemy: Gd<Node>) -> Option<Self> {
        name_for_good(&enemy, &format!("{}/{}", site.get_path(), site.get_path_to(&enemy)));
        let (mut parent, outside_links) = (enemy.get_parent()?, OutsideLinks::cut(&enemy));
        let owner = (Link::maybe(enemy.get_owner().as_ref()), enemy.is_unique_name_in_owner());
        enemy.set_unique_name_in_owner(false);
        let scene = packing::pack(&mut enemy);
        parent.remove_child(&enemy);
        let parent = (Link::to(&parent), site.get_path_to(&parent));
        Some(Self {
            scene,
            parent,
            placed: Link::to(&enemy),
            outside_links,
            owner,
            latest_copy: Cell::default(),
        })
    }

    /// All of it that a scene can store.
    pub fn record(&self) -> VarDictionary {
        record! { "scene": self.scene.clone(), "parent": self.parent.1.clone() }
    }

    pub fn from_record(site: &Gd<Node>, record: &VarDictionary) -> Option<Self> {
        let path: NodePath = record.get("parent")?.try_to().ok()?;
        let parent = (Link::maybe(site.get_node_or_null(&path).as_ref()), path);
        let scene = record.get("scene")?.try_to().ok()?;
        Some(Self {
            scene,
            parent,
            placed: Link::default(),
            outside_links: OutsideLinks::default(),
            owner: Default::default(),
            latest_copy: Cell::default(),
        })
    }

    pub fn parent(&self) -> Option<Gd<Node>> {
        self.parent.0.get()
    }

    /// `all` are those of its encounter, which may refer to each other.
    pub fn copy(&self, all: &[Rc<Self>]) -> Option<Gd<Node>> {
        let mut copy = packing::unpack(&self.scene)?;
        self.outside_links.tie(&copy);
        if let Some(mut before) = self.latest_copy.replace(Link::to(&copy)).get() {
            // It may have yet to be freed, and the new one needs its name.
            before.set_unique_name_in_owner(false);
            before.set_name(&format!("Former{}", copy.get_name()));
        }
        for other in all {
            self.refer_to_copy_of(other);
            other.refer_to_copy_of(self);
        }
        // A node can have an owner only once it is below it.
        let (link, (owner, is_unique)) = (Link::to(&copy), self.owner);
        let adopt = Callable::from_fn("set owner", move |_| {
            if let Some((mut copy, owner)) = link.get().zip(owner.get())
                && owner.is_ancestor_of(&copy)
            {
                copy.set_owner(&owner);
                copy.set_unique_name_in_owner(is_unique);
            }
        });
        copy.connect_flags("tree_entered", &adopt, ConnectFlags::ONE_SHOT);
        Some(copy)
    }

    fn refer_to_copy_of(&self, other: &Self) {
        if self.outside_links.has_references()
            && let Some(copy) = self.latest_copy.get().get()
            && let Some((placed, its_copy)) = other.placed.get().zip(other.latest_copy.get().get())
        {
            self.outside_links.follow(&copy, &placed, &its_copy);
        }
    }

    pub fn free(&self) {
        if let Some(it) = self.placed.get().filter(|it| it.get_parent().is_none()) {
            Gd::free(it);
        }
    }
}
