//! The `lineages` section, and the checks of forms and of the enemies that have them.

use super::Lineage;
use crate::base::Micros;
use crate::control::brain::{Archetype, FormSlot, Rarity};
use crate::control::combo::Style;
use crate::data::{Checker, EntryCheck, Fault};
use crate::fight::{Move, check_ring};

crate::sections! {
    pub(crate) struct FormData, checked by check {
        lineages: Lineage, "lineage", lineage, Replaceable;
    }
}

fn check(checker: &Checker) {
    check_ring::<Lineage>(checker);
    checker.each::<Lineage>(|it| it.all::<Style>([&it.entry.id]));
    checker.each_own(check_form);
    checker.each(check_rarity);
}

fn check_form(it: &EntryCheck<Move>) {
    let Some(lineage) = &it.entry.lineage else {
        return it.require(!it.entry.ultimate, "ultimate", "an ultimate needs a lineage");
    };
    it.names::<Lineage>(lineage);
    it.require(!it.entry.name.trim().is_empty(), "lineage", "a form needs a name");
    if it.entry.telegraph <= Some(Micros::ZERO) {
        let cause = "a form needs a telegraph longer than 0";
        it.report(Fault::in_entry(it.entry, "telegraph", cause).of_kind("telegraph"));
    }
}

fn check_rarity(it: &EntryCheck<Archetype>) {
    let enemy = it.entry;
    let uses = |slot| enemy.patterns.iter().any(|pattern| pattern.ends_with == Some(slot));
    let (form, ultimate) = (uses(FormSlot::Form), uses(FormSlot::Ultimate));
    if enemy.forms == 0 && !form && !ultimate {
        return;
    }
    let word = if enemy.forms == 0 && (form || ultimate) { "ends_with" } else { "forms" };
    let (holds, cause) = match enemy.rarity {
        Rarity::Common => {
            (false, "a common enemy can't have a form; make its rarity Captain or Boss")
        }
        Rarity::Captain => (
            enemy.forms == 1 && form && !ultimate,
            "a captain with a form needs `forms: 1` and a pattern with `ends_with: Form`, and has no ultimate",
        ),
        Rarity::Boss => (
            enemy.forms >= 2 && form && ultimate,
            "a boss with forms needs 2 or more `forms`, and patterns that end with a Form and an Ultimate",
        ),
    };
    it.require(holds, word, cause);
    let pool = |ultimate| it.rules.forms().filter(|form| form.ultimate == ultimate).count();
    let enough = pool(false) >= usize::from(enemy.forms) && pool(true) >= usize::from(ultimate);
    it.require(enough, "forms", "the lineages in the cycle have too few forms for it")
}
