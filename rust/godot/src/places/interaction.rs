//! What a fighter can do with the props around it.

use godot::prelude::*;

use super::prop::BattleProp;
use crate::call::Call;
use crate::fighter::BattleFighter;

#[godot_api(secondary)]
impl BattleFighter {
    /// The nearest `BattleProp` that it could use from where it stands, or null.
    #[func]
    fn get_interactable(&self) -> Option<Gd<BattleProp>> {
        let seat = self.seat();
        let found = seat.stage.change(|floor| {
            floor.read_body(seat.id);
            super::map::place_node(floor, floor.battle.interactable(seat.id).ok().flatten())
        });
        // Reading a body causes no signals.
        found?.0.get()
    }

    /// Uses that prop, and returns whether there was one.
    #[func(gd_self)]
    fn interact(this: Gd<Self>) -> bool {
        let seat = this.bind().seat();
        seat.call(Call::on(&this, "interact"), |battle, id| battle.interact(id)).flatten().is_some()
    }
}
