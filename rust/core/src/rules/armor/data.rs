//! The check of enemies' elemental armour.

use crate::control::brain::Archetype;
use crate::data::Checker;
use crate::data::range::AMOUNT;
use crate::fight::Element;

crate::section_group! { pub(crate) ArmorChecks {} check }

fn check(checker: &Checker) {
    checker.each_own::<Archetype>(|it| {
        if let Some(armor) = &it.entry.elemental_armor {
            it.names::<Element>(&armor.element);
            it.number("amount", armor.amount, AMOUNT);
        }
    });
}
