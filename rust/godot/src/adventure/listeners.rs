//! The list of adventures that are in the tree. It is read while nodes may be bound, so it holds
//! all that a step needs to know of them.

use std::cell::RefCell;

use godot::prelude::*;

use super::BattleAdventure;
use crate::engine::node::{Link, ancestors};
use crate::fighter::BattleFighter;

#[derive(Clone, Copy)]
pub struct Listener {
    pub node: Link<BattleAdventure>,
    pub player: Link<BattleFighter>,
    pub party: bool,
    /// Whose clock it goes by while it has no player.
    pub arena: Link<Node>,
}

thread_local! {
    static LISTENERS: RefCell<Vec<Listener>> = const { RefCell::new(Vec::new()) };
}

pub fn each_listener(tell: impl FnMut(&Listener)) {
    LISTENERS.with_borrow(|all| all.iter().for_each(tell));
}

pub(super) fn put(listener: Listener) {
    LISTENERS.with_borrow_mut(|all| match all.iter_mut().find(|it| it.node == listener.node) {
        Some(before) => *before = listener,
        None => all.push(listener),
    });
}

pub(super) fn remove(node: Link<BattleAdventure>) {
    LISTENERS.with_borrow_mut(|all| all.retain(|it| it.node != node));
}

impl BattleAdventure {
    /// Those in the tree.
    pub(super) fn all() -> Vec<Gd<Self>> {
        LISTENERS.with_borrow(|all| all.iter().filter_map(|it| it.node.get()).collect())
    }

    /// The adventure that is nearest to a node in the tree.
    pub fn serving(node: &Gd<Node>) -> Option<Gd<Self>> {
        let all = Self::all();
        let under = |above: Gd<Node>| all.iter().find(|it| above.is_ancestor_of(*it)).cloned();
        std::iter::once(node.clone()).chain(ancestors(node)).find_map(under)
    }
}
