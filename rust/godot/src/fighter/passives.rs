//! A BattleFighter's passive effects, and its stats.

use godot::prelude::*;
use riposte_core::{Battle, FighterId, Stat};

use super::BattleFighter;
use crate::engine::call::CallSite;
use crate::values::{ids_of, names};

#[godot_api(secondary)]
impl BattleFighter {
    /// Every effect that it wears: its own `passives`, and those of its equipment and skills.
    #[func(gd_self)]
    fn get_worn_effects(this: Gd<Self>) -> Array<StringName> {
        let handle = Self::ready_handle(&this);
        handle.view(|it, _| names(it.passives().map(|effect| &effect.id))).unwrap_or_default()
    }

    /// The factor on a stat, such as `speed` or `damage_taken`, from all that is on it now.
    /// Modifiers that depend on a move or a foe are left out.
    #[func(gd_self)]
    fn get_stat(this: Gd<Self>, stat: StringName) -> f64 {
        let stat = CallSite::on(&this, "get_stat").check(Stat::from_id(&stat.to_string()));
        stat.and_then(|stat| Self::ready_handle(&this).view(|it, _| it.stat(stat))).unwrap_or(1.0)
    }
}

impl BattleFighter {
    /// Its data may have changed, so this is done at each wiring.
    pub(super) fn wear_passives(&mut self, battle: &mut Battle, id: FighterId) {
        let worn = battle.set_passives(id, "node", None, &ids_of(&self.passives));
        let call = CallSite::of(self, "passives");
        self.tree.passives_error.note(call, worn);
    }
}
