//! BattleArmor: a fighter's elemental armour.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_core::{Battle, ElementalArmor, FighterId};

use super::{MOST, TacticsNode};
use crate::engine::call::{CallSite, LastError};
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, in_editor};
use crate::fighter::BattleFighter;
use crate::inspector::{rules_beside, suggest};
use crate::wiring;

/// Gives the fighter beside it elemental armour.
///
/// The armour soaks up most physical damage. Elemental attacks wear it down, fastest with the
/// element that beats it, and more gets through as it weakens. It replaces any that the archetype
/// has. Draw it from [method BattleFighter.get_elemental_armor].
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattleArmor {
    /// What it is made of.
    #[export]
    #[var(set)]
    #[init(val = "stone".into())]
    element: StringName,
    /// How much wear it takes.
    #[export(range = (0.0, 1000.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = 200.0)]
    max_armor: f64,
    /// How much is left. Set it to wear or mend the armour.
    #[var(get, set)]
    armor: PhantomVar<f64>,
    /// What was set before it had a fighter.
    early_armor: Option<f64>,
    fighter: Link<BattleFighter>,
    last_error: LastError,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleArmor {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| {
            crate::host::follow_siblings(this, what);
        });
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if in_editor() && property.property_name == "element" {
            suggest(
                property,
                rules_beside(&self.base()).elements().iter().map(|element| &element.id),
            );
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let unknown = rules_beside(&self.base()).element(&self.element.to_string()).err();
        self.faults(unknown.map(|fault| format!("{fault}\nPick an Element from the list.")))
    }
}

#[godot_api]
impl BattleArmor {
    #[func]
    fn set_element(&mut self, element: StringName) {
        self.element = element;
        wiring::rewire(self);
    }

    #[func]
    fn set_max_armor(&mut self, amount: f64) {
        if CallSite::of(self, "max_armor").accepts(amount, 0.0..=MOST) {
            self.max_armor = amount;
            wiring::rewire(self);
        }
    }

    #[func]
    fn get_armor(&self) -> f64 {
        let worn = self.look(|it, _| it.elemental_armor().map(|armor| armor.amount));
        self.early_armor.or(worn).unwrap_or(self.max_armor)
    }

    #[func]
    fn set_armor(&mut self, amount: f64) {
        self.early_armor = self.set_amount("armor", amount, Battle::set_armor_left);
    }
}

impl BattleArmor {
    pub(super) fn serve(
        &mut self,
        fighter: Link<BattleFighter>,
        battle: &mut Battle,
        id: FighterId,
    ) {
        let armor = ElementalArmor::new(&self.element.to_string(), self.max_armor);
        let call = CallSite::of(self, "element");
        self.fighter = fighter;
        self.last_error.note(call, battle.set_elemental_armor(id, Some(armor)));
        if let Some(left) = self.early_armor.take() {
            _ = battle.set_armor_left(id, left);
        }
    }
}

impl TacticsNode for BattleArmor {
    fn served(&self) -> Link<BattleFighter> {
        self.fighter
    }
}

#[godot_api(secondary)]
impl BattleFighter {
    /// Its elemental armour, from a [BattleArmor] or its archetype: `element`, `name`, `color`,
    /// `amount`, `most`, and the element that it is `weak_to`. Empty if it has none.
    #[func]
    fn get_elemental_armor(&self) -> VarDictionary {
        self.look(|it| {
            it.elemental_armor().map(super::records::elemental_armor).unwrap_or_default()
        })
    }
}
