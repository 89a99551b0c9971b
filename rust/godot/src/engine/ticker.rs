//! A hidden child that does its parent's work in each physics frame.
//!
//! The parent can't do it itself: a script's `_physics_process` would replace ours, and gdext keeps
//! a node borrowed all through a notification.

use godot::classes::node::{InternalMode, ProcessThreadGroup};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use crate::engine::lifetime::{Hold, notified};
use crate::engine::node::Link;

/// It is given the parent, and the frame's seconds.
type Tick = fn(Gd<Node>, f64);

#[derive(GodotClass)]
#[class(tool, internal, init, base = Node)]
pub struct BattleTicker {
    tick: Option<Tick>,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleTicker {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |_| {});
    }

    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, seconds: f64) {
        if !godot::init::is_main_thread() {
            // A step touches every body, so it can't run in a sub-thread group with some of them.
            // A group of its own from the start would put it after all other nodes.
            this.call_deferred(
                "set_process_thread_group",
                vslice![ProcessThreadGroup::MAIN_THREAD],
            );
            return;
        }
        let (tick, parent) = (this.bind().tick, this.get_parent());
        let Some((tick, parent)) = tick.zip(parent) else { return };
        this.set_physics_process_priority(parent.get_physics_process_priority());
        let _held = [Hold::on(this.instance_id()), Hold::on(parent.instance_id())];
        tick(parent, seconds);
    }
}

impl BattleTicker {
    /// Gives a node a ticker, unless `known` still is its own.
    pub fn keep_under(parent: &mut Node, known: Link<Self>, tick: Tick) -> Link<Self> {
        if known.get().is_some() {
            return known;
        }
        let mut ticker = Self::new_alloc();
        ticker.bind_mut().tick = Some(tick);
        ticker.set_physics_process_priority(parent.get_physics_process_priority());
        parent.add_child_ex(&ticker).internal(InternalMode::FRONT).done();
        Link::to(&ticker)
    }
}
