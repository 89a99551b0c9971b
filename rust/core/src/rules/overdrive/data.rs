//! The `actions` section, and its checks.

use super::OverdriveAction;
use crate::control::build::Build;
use crate::data::range::AMOUNT;
use crate::data::{Checker, EntryCheck};
use crate::fight::Move;

crate::sections! {
    pub(crate) struct OverdriveData, checked by check {
        actions: OverdriveAction, "action", action, ById;
    }
}

fn check(checker: &Checker) {
    checker.each(check_action);
    checker.each_own::<Build>(|it| it.all::<OverdriveAction>(&it.entry.actions));
}

fn check_action(it: &EntryCheck<OverdriveAction>) {
    it.number("cost", it.entry.cost, AMOUNT);
    it.number("morale", it.entry.morale, AMOUNT);
    it.names::<Move>(&it.entry.makes);
    if let Some(effect) = &it.entry.effect {
        it.applies(effect);
    }
}
