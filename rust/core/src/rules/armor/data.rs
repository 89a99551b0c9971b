//! The `elements` section, and the checks of all that names an element.

use super::Element;
use crate::control::brain::Archetype;
use crate::control::build::Build;
use crate::data::range::AMOUNT;
use crate::data::{Checker, EntryCheck};
use crate::fight::{Effect, Move, Part, check_ring};

crate::sections! {
    pub(crate) struct ArmorData, checked by check {
        elements: Element, "element", element, Replace;
    }
}

fn check(checker: &Checker) {
    check_ring::<Element>(checker);
    checker.each_own::<Build>(|it| it.all::<Element>(&it.entry.element));
    checker.each_own::<Move>(|it| it.all::<Element>(&it.entry.element));
    checker.each_own(check_imbuing);
    checker.each_own(check_armor);
}

fn check_imbuing(it: &EntryCheck<Effect>) {
    for part in &it.entry.parts {
        if let Part::Imbue(element) = part {
            it.names::<Element>(element);
        }
    }
}

fn check_armor(it: &EntryCheck<Archetype>) {
    if let Some(armor) = &it.entry.elemental_armor {
        it.names::<Element>(&armor.element);
        it.number("amount", armor.amount, AMOUNT);
    }
}
