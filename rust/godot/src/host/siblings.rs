//! Keeping a fighter's nodes linked as they enter and leave the tree, or are paused.

use godot::classes::notify::NodeNotification;
use godot::obj::WithBaseField;
use godot::prelude::*;

use super::SharedHost;
use crate::engine::node::{in_editor, unbound};
use crate::wiring::{Siblings, Wire};

/// What every node that has siblings does when it comes or goes.
pub fn follow_siblings<T: WithBaseField + Inherits<Node>>(node: &mut T, what: NodeNotification) {
    let left = match what {
        NodeNotification::ENTER_TREE => false,
        NodeNotification::UNPARENTED => true,
        NodeNotification::PAUSED | NodeNotification::UNPAUSED if !in_editor() => {
            let node = node.to_gd().upcast::<Node>();
            if let Some(body) = node.get_parent().filter(|_| node.is_inside_tree()) {
                SharedHost::of(&node).change_quietly(|host| host.mark_dirty(body.instance_id()));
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
            Siblings::under(parent).wire_without(&this);
        } else {
            Siblings::under(parent).wire();
        }
    });
}
