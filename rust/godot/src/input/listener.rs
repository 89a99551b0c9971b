//! The hidden child that hears input for a BattleInput. A script on that would replace its own
//! callbacks, and a pause would stop it from hearing keys come up.

use godot::classes::InputEvent;
use godot::classes::node::{InternalMode, ProcessMode, ProcessThreadGroup};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::BattleInput;
use crate::engine::lifetime::{Hold, notified};
use crate::engine::node::Link;

/// Before any controller that a designer is likely to have.
const PRIORITY: i32 = -1000;

#[derive(GodotClass)]
#[class(internal, init, base = Node)]
pub struct BattleInputListener {
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleInputListener {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |_| {});
    }

    #[func(gd_self)]
    fn input(this: Gd<Self>, event: Gd<InputEvent>) {
        Self::tell(&this, |input| BattleInput::see(input, &event));
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, _: Gd<InputEvent>) {
        Self::tell(&this, BattleInput::take_presses);
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, _: f64) {
        Self::tell(&this, BattleInput::poll);
    }
}

impl BattleInputListener {
    pub fn keep_under(parent: &mut Node, known: Link<Self>) -> Link<Self> {
        if known.get().is_some() {
            return known;
        }
        let mut listener = Self::new_alloc();
        listener.set_process_mode(ProcessMode::ALWAYS);
        listener.set_physics_process_priority(PRIORITY);
        listener.set_process_thread_group(ProcessThreadGroup::MAIN_THREAD);
        listener.set_process_thread_group_order(-1);
        parent.add_child_ex(&listener).internal(InternalMode::FRONT).done();
        Link::to(&listener)
    }

    fn tell(this: &Gd<Self>, work: impl FnOnce(&Gd<BattleInput>)) {
        let Some(input) = this.get_parent().and_then(|it| it.try_cast::<BattleInput>().ok()) else {
            return;
        };
        let _held = [Hold::on(this.instance_id()), Hold::on(input.instance_id())];
        work(&input);
    }
}
