//! Siblings finding each other, in whatever order they arrive or leave.

use std::cell::RefCell;

use godot::classes::notify::NodeNotification;
use godot::init::is_main_thread;
use godot::obj::WithBaseField;
use godot::prelude::*;

use crate::arena::BattleArena;
use crate::combo::ComboTracker;
use crate::enemy::EnemyBrain;
use crate::fighter::BattleFighter;
use crate::node::{children_of_class, in_editor, later, unbound};

thread_local! {
    /// Nodes on their way out, though their parents still list them. Wiring can set off more
    /// wiring, so this can't be an argument.
    static LEAVING: RefCell<Vec<InstanceId>> = const { RefCell::new(Vec::new()) };
}

/// The Riposte nodes under one parent.
pub struct Family {
    pub body: Gd<Node>,
}

impl Family {
    pub fn under(body: Gd<Node>) -> Self {
        Self { body }
    }

    pub fn wire_without(&self, leaving: &Gd<Node>) {
        LEAVING.with_borrow_mut(|nodes| nodes.push(leaving.instance_id_unchecked()));
        self.wire();
        LEAVING.with_borrow_mut(Vec::pop);
    }

    pub fn stays<T: GodotClass>(&self, node: &Gd<T>) -> bool {
        LEAVING.with_borrow(|nodes| !nodes.contains(&node.instance_id_unchecked()))
    }

    pub fn all<T: Inherits<Node>>(&self) -> impl Iterator<Item = Gd<T>> {
        children_of_class(&self.body).filter(|node| self.stays(node))
    }

    pub fn first<T: Inherits<Node>>(&self) -> Option<Gd<T>> {
        self.all().next()
    }

    /// Makes every link anew. Doing it twice changes nothing.
    pub fn wire(&self) {
        for mut tracker in self.all::<ComboTracker>() {
            tracker.bind_mut().find_book(self);
        }
        let own_fighter = self.first().and_then(|brain| EnemyBrain::settle_fighter(brain, self));
        for fighter in own_fighter.into_iter().chain(self.all()) {
            // Wiring emits, and a handler may free the next in line.
            if fighter.is_instance_valid() && self.body.is_instance_valid() {
                BattleFighter::wire(fighter, self);
            }
        }
        crate::adventure::BattleAdventure::rewire_all();
    }
}

/// Rewires a node's family after a change to the node.
pub fn rewire<T: WithBaseField + Inherits<Node>>(node: &mut T) {
    if is_main_thread() {
        unbound(node, |this| rewire_now(this.upcast()));
    } else if node.to_gd().upcast::<Node>().is_inside_tree() {
        later(&node.to_gd().upcast(), rewire_now);
    }
}

fn rewire_now(mut node: Gd<Node>) {
    match body_of(&node) {
        _ if in_editor() => node.update_configuration_warnings(),
        Some(body) if node.is_inside_tree() => Family::under(body).wire(),
        _ => {}
    }
}

/// A node's parent, or for a brain's own fighter the brain's.
pub fn body_of(node: &Node) -> Option<Gd<Node>> {
    match node.get_parent()?.try_cast::<EnemyBrain>() {
        Ok(brain) => brain.get_parent(),
        Err(parent) => Some(parent),
    }
}

/// What every node that has siblings does when it comes or goes.
pub fn follow<T: WithBaseField + Inherits<Node>>(node: &mut T, what: NodeNotification) {
    let left = match what {
        NodeNotification::ENTER_TREE => false,
        NodeNotification::UNPARENTED => true,
        NodeNotification::PAUSED | NodeNotification::UNPAUSED if !in_editor() => {
            let node = node.to_gd().upcast::<Node>();
            if let Some(body) = node.get_parent().filter(|_| node.is_inside_tree()) {
                BattleArena::stage_above(&node)
                    .change_quietly(|floor| floor.unsettle(body.instance_id()));
            }
            return;
        }
        _ => return,
    };
    unbound(node, |this| {
        let this = this.upcast::<Node>();
        let Some(parent) = this.get_parent().filter(|parent| parent.is_inside_tree()) else {
            return;
        };
        if in_editor() {
            for mut sibling in parent.get_children().iter_shared() {
                sibling.call_deferred("update_configuration_warnings", &[]);
            }
        } else if left {
            Family::under(parent).wire_without(&this);
        } else {
            Family::under(parent).wire();
        }
    });
}
