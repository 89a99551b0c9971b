//! Finding a scene's nodes by class or by `save_id` without walking it, which each of a thousand
//! pick-ups would do for its warnings. The editor doesn't save these groups.

use godot::prelude::*;

const PREFIX: &str = "_riposte ";

/// Done in the editor as a node enters the tree, and when its `save_id` changes.
pub fn index(mut node: Gd<Node>) {
    for group in node.get_groups().iter_shared().filter(|it| it.begins_with(PREFIX)) {
        node.remove_from_group(&group);
    }
    let class = node.get_class();
    node.add_to_group(&format!("{PREFIX}class {class}"));
    if let Ok(id) = node.get("save_id").try_to::<StringName>()
        && !id.is_empty()
    {
        node.add_to_group(&format!("{PREFIX}id {id}"));
    }
}

pub fn of_class(scene: &Gd<Node>, class: &str) -> Vec<Gd<Node>> {
    in_group(scene, &format!("{PREFIX}class {class}"))
}

pub fn with_save_id(scene: &Gd<Node>, id: &GString) -> Vec<Gd<Node>> {
    in_group(scene, &format!("{PREFIX}id {id}"))
}

fn in_group(scene: &Gd<Node>, group: &str) -> Vec<Gd<Node>> {
    let Some(tree) = scene.get_tree_or_null() else { return Vec::new() };
    tree.get_nodes_in_group(group).iter_shared().filter(|it| scene.is_ancestor_of(it)).collect()
}
