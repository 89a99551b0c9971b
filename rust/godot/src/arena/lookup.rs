//! Finding arenas: all those in the tree, and the one that a node belongs to.

use std::cell::RefCell;

use godot::prelude::*;

use super::BattleArena;
use crate::engine::node::{Link, ancestors};

thread_local! {
    static ARENAS: RefCell<Vec<Link<BattleArena>>> = RefCell::default();
}

pub(super) fn register(arena: Link<BattleArena>) {
    ARENAS.with_borrow_mut(|known| {
        known.retain(|&it| it != arena && it.get().is_some());
        known.push(arena);
    });
}

pub fn all() -> Vec<Gd<BattleArena>> {
    ARENAS.with_borrow(|known| {
        known.iter().filter_map(|it| it.get()).filter(|it| it.is_inside_tree()).collect()
    })
}

/// The node itself, its nearest ancestor that is an arena, or else the default arena.
pub(super) fn of(node: &Gd<Node>) -> Gd<BattleArena> {
    let mut line = std::iter::once(node.clone()).chain(ancestors(node));
    line.find_map(|it| it.try_cast().ok()).unwrap_or_else(BattleArena::get_default)
}
