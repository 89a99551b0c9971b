//! Naming nodes by their paths, which is how a snapshot or a replay finds them again.

use std::collections::HashSet;

use godot::prelude::*;
use riposte_core::Id;

use super::Host;
use crate::engine::node::Link;

/// Empty for a node that is out of the tree.
pub fn path_below(arena: Link<Node>, node: Link<Node>) -> Id {
    let node = node.get().filter(|node| node.is_inside_tree());
    let path = node.map(|node| match arena.get().filter(|it| it.is_ancestor_of(&node)) {
        Some(arena) => arena.get_path_to(&node),
        None => node.get_path(),
    });
    path.map(|path| path.to_string().into()).unwrap_or_default()
}

impl Host {
    pub fn path_to(&self, node: Link<Node>) -> Id {
        path_below(self.arena, node)
    }

    pub fn node_at(&self, path: &str) -> Option<Gd<Node>> {
        let path = Some(path).filter(|it| !it.is_empty() && !it.contains([':', '\0']))?;
        self.arena.get().filter(|it| it.is_inside_tree())?.get_node_or_null(path)
    }

    /// The path of each node. One that is out of the tree keeps its last name, if no other has it.
    pub fn names_for<'a>(&self, nodes: impl Iterator<Item = (Link<Node>, &'a Id)>) -> Vec<Id> {
        let found: Vec<_> = nodes.map(|(node, last)| (self.path_to(node), node, last)).collect();
        let mut taken = HashSet::new();
        if found.iter().any(|(path, ..)| path.is_empty()) {
            taken.extend(found.iter().map(|(path, ..)| path.clone()));
        }
        let name = |(path, node, last): (Id, Link<Node>, &Id)| match node.id() {
            Some(id) if path.is_empty() && !taken.insert(last.clone()) => format!("#{id}").into(),
            _ if path.is_empty() => last.clone(),
            _ => path,
        };
        found.into_iter().map(name).collect()
    }
}
