//! Siblings finding each other, in whatever order they arrive or leave.

use std::cell::RefCell;

use godot::init::is_main_thread;
use godot::obj::WithBaseField;
use godot::prelude::*;

use crate::engine::node::{children_of_class, in_editor, later, unbound};

thread_local! {
    /// Nodes on their way out, though their parents still list them. Wiring can set off more
    /// wiring, so this can't be an argument.
    static LEAVING: RefCell<Vec<InstanceId>> = const { RefCell::new(Vec::new()) };
}

/// The Riposte nodes under one parent.
pub struct Siblings {
    pub body: Gd<Node>,
}

/// The arena implements this for [`Siblings`], since only it knows every class.
pub trait Wire {
    /// Makes every link anew. Doing it twice changes nothing.
    fn wire(&self);
}

impl Siblings {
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
}

/// Rewires a node's siblings after a change to the node.
pub fn rewire<T: WithBaseField + Inherits<Node>>(node: &mut T) {
    if is_main_thread() {
        unbound(node, |this| rewire_now(this.upcast()));
    } else if node.to_gd().upcast::<Node>().is_inside_tree() {
        later(&node.to_gd().upcast(), rewire_now);
    }
}

pub fn rewire_now(mut node: Gd<Node>) {
    match body_of(&node) {
        _ if in_editor() => node.update_configuration_warnings(),
        Some(body) if node.is_inside_tree() => Siblings::under(body).wire(),
        _ => {}
    }
}

/// A node's parent, or for a brain's own fighter the brain's.
pub fn body_of(node: &Node) -> Option<Gd<Node>> {
    let parent = node.get_parent()?;
    if parent.is_class("EnemyBrain") { parent.get_parent() } else { Some(parent) }
}
