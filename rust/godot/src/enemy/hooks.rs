//! Scripts taking a brain's decisions.

use godot::prelude::*;

use super::{EnemyBrain, check_target};
use crate::engine::call::CallSite;
use crate::engine::node::Link;
use crate::values::names;

#[godot_api(secondary)]
impl EnemyBrain {
    /// Orders one of its patterns, or any move with a telegraph. It closes in and attacks as soon
    /// as it has rested, without waiting for a turn. If this returns true, [signal attack_finished]
    /// follows. It returns false while it is dead, attacking, or has an order already.
    #[func(gd_self)]
    fn order_attack(this: Gd<Self>, attack: StringName) -> bool {
        if !CallSite::on(&this, "order_attack").is_on_right_thread() {
            return false;
        }
        let (call, handle) = (CallSite::on(&this, "order_attack"), this.bind().handle());
        let handle = call.check(handle.ok_or("the brain must be in the tree"));
        handle
            .and_then(|handle| {
                handle.call(call, |battle, id| battle.order_attack(id, &attack.to_string()))
            })
            .unwrap_or(false)
    }
}

impl EnemyBrain {
    pub fn ask_for_target(this: Gd<Self>) {
        let (me, call, handle) =
            (Link::to(&this), CallSite::on(&this, "_pick_target"), this.bind().handle());
        let noticed = handle.and_then(|handle| {
            handle.view(|it, host| {
                it.noticed_foes().into_iter().filter_map(|id| host.fighter_node(id).get()).collect()
            })
        });
        let answer = Self::pick_target(this, noticed.unwrap_or_default());
        let chosen = call.optional::<Node>("target", &answer).flatten();
        let chosen = chosen.filter(|target| call.check(check_target(target)).is_some());
        // The script may have done anything, so the handle is looked up again.
        let Some(handle) = me.get().and_then(|this| this.bind().handle()) else { return };
        handle.shared.call(call, |host| {
            let target = host.fighter_for(Link::maybe(chosen.as_ref()));
            host.battle.choose_target(handle.id, target)
        });
    }

    pub fn ask_for_attack(this: Gd<Self>) {
        let (me, call) = (Link::to(&this), CallSite::on(&this, "_pick_attack"));
        let attacks =
            this.bind().look(|it| names(it.patterns().into_iter().map(|pattern| &pattern.id)));
        let answer = Self::pick_attack(this, attacks);
        let chosen =
            Some(answer.stringify().to_string()).filter(|id| !answer.is_nil() && !id.is_empty());
        let Some(handle) = me.get().and_then(|this| this.bind().handle()) else { return };
        handle.call(call, |battle, id| battle.choose_attack(id, chosen.as_deref()));
    }
}
