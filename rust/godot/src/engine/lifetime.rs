//! A script may free a node while Riposte is in the middle of using it, which gdext and the engine
//! would not survive. Such a node leaves the tree at once, and is deleted when it is safe.

use std::cell::RefCell;
use std::collections::HashSet;

use godot::classes::notify::NodeNotification;
use godot::init::is_main_thread;
use godot::obj::WithBaseField;
use godot::prelude::*;

use crate::engine::node::in_editor;
use crate::engine::signals;

#[derive(Default)]
struct Holds {
    /// The nodes whose setters, steps or signals are running.
    in_use: Vec<InstanceId>,
    /// The nodes that postponed signals have as arguments.
    awaited: HashSet<InstanceId>,
    /// Those of either kind that have been freed.
    spared: HashSet<InstanceId>,
}

thread_local! {
    static HOLDS: RefCell<Holds> = RefCell::default();
}

/// Keeps a Riposte node from being deleted until this is dropped.
pub struct Hold(());

impl Hold {
    pub fn on(node: InstanceId) -> Self {
        HOLDS.with_borrow_mut(|holds| holds.in_use.push(node));
        Self(())
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        HOLDS.with_borrow_mut(|holds| holds.in_use.pop());
    }
}

/// Keeps a Riposte node from being deleted until [`release_awaited`].
pub fn await_node(node: InstanceId) {
    HOLDS.with_borrow_mut(|holds| holds.awaited.insert(node));
}

pub fn release_awaited() {
    let freed: Vec<InstanceId> = HOLDS.with_borrow_mut(|holds| {
        let awaited = std::mem::take(&mut holds.awaited);
        awaited.into_iter().filter(|it| holds.spared.contains(it)).collect()
    });
    for id in freed {
        let is_in_use = HOLDS.with_borrow(|holds| holds.in_use.contains(&id));
        if let Ok(mut node) = Gd::<Node>::try_from_instance_id(id) {
            if is_in_use { node.queue_free() } else { node.free() }
        }
    }
}

/// Whether a script has freed it, though it still exists.
pub fn is_freed_but_held(node: InstanceId) -> bool {
    HOLDS.with_borrow(|holds| !holds.spared.is_empty() && holds.spared.contains(&node))
}

/// Every node's `on_notification` runs inside this.
pub fn notified<T: WithBaseField + Inherits<Node>>(
    node: &mut T,
    what: impl Into<i32>,
    handle: impl FnOnce(&mut T),
) {
    use NodeNotification as Note;
    let code = what.into();
    match Note::from(code) {
        // These reach a node in a sub-thread process group on that group's thread.
        Note::INTERNAL_PROCESS | Note::PAUSED | Note::UNPAUSED | Note::DISABLED | Note::ENABLED
            if !is_main_thread() =>
        {
            node.to_gd().upcast::<Node>().call_deferred("notification", vslice![code]);
        }
        Note::PREDELETE => {
            signals::postponing(|| handle(node));
            keep_if_held(node.to_gd().upcast());
        }
        what => {
            signals::postponing(|| handle(node));
            if what == Note::ENTER_TREE && in_editor() {
                crate::engine::node::unbound(node, |this| {
                    crate::engine::index::index(this.upcast())
                });
            }
        }
    }
}

fn keep_if_held(mut node: Gd<Node>) {
    let id = node.instance_id();
    let (is_in_use, is_awaited) = HOLDS.with_borrow_mut(|holds| {
        let held = (holds.in_use.contains(&id), holds.awaited.contains(&id));
        if held.0 || held.1 {
            holds.spared.insert(id)
        } else {
            holds.spared.remove(&id)
        };
        held
    });
    if is_in_use || is_awaited {
        node.cancel_free();
    }
    if is_in_use {
        node.queue_free();
    }
}
