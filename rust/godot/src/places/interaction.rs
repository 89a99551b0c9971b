//! What a fighter can do with the props around it.

use godot::prelude::*;

use super::prop::BattleProp;
use crate::engine::call::CallSite;
use crate::fighter::BattleFighter;

#[godot_api(secondary)]
impl BattleFighter {
    /// The nearest [BattleProp] that it could use from where it stands, or null.
    #[func]
    fn get_interactable(&self) -> Option<Gd<BattleProp>> {
        let handle = self.handle();
        let found = handle.shared.change(|host| {
            host.read_body(handle.id);
            super::registry::place_node(host, host.battle.interactable(handle.id).ok().flatten())
        });
        // Reading a body causes no signals.
        found?.0.get()
    }

    /// Uses that prop, and returns whether there was one.
    #[func(gd_self)]
    fn interact(this: Gd<Self>) -> bool {
        let handle = this.bind().handle();
        handle
            .call(CallSite::on(&this, "interact"), |battle, id| battle.interact(id))
            .flatten()
            .is_some()
    }
}
