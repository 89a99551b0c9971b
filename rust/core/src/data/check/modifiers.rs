//! The parts of an effect that modify, trigger or name something else.

use super::{AMOUNT, COUNT, Checking, LENGTH};
use crate::data::table::Entry;
use crate::fight::Scope;
use crate::{Condition, Delivery, Effect, Error, Id, Micros, Move, Part, Reaction, Trigger};

impl<T: Entry> Checking<'_, T> {
    /// Names an effect that is set off.
    pub(super) fn applies(&self, id: &Id) {
        self.uses(id, Effect::check_applicable);
    }

    /// Names an effect that is worn.
    pub(super) fn wears(&self, id: &Id) {
        self.uses(id, Effect::check_wearable);
    }

    fn uses(&self, id: &Id, check: fn(&Effect) -> Result<(), Error>) {
        if let Some(Err(error)) = self.names::<Effect>(id).map(check) {
            self.require(false, id, error);
        }
    }
}

pub fn check_parts(it: &Checking<Effect>) {
    it.entry.parts.iter().for_each(|part| match part {
        Part::ModifyIf { stat, times, when, unless } => {
            it.number("times", *times, 0.0..=100.0);
            check_standing(it, "ModifyIf", &format!("{stat:?}"), stat.scope(), when, unless)
        }
        Part::Grant { knack, when, unless } => {
            check_standing(it, "Grant", &format!("{knack:?}"), knack.scope(), when, unless)
        }
        Part::Swap { from, to, when, unless } => {
            [from, to].into_iter().for_each(|id| _ = it.names::<Move>(id));
            check_standing(it, "Swap", "Swap", Scope::Wearer, when, unless)
        }
        Part::On(trigger) => {
            let (event, scope) = (format!("{:?}", trigger.event), trigger.event.scope());
            it.number("every", trigger.every, COUNT);
            it.number("chance", trigger.chance, 0.0..=1.0);
            trigger.effect.iter().for_each(|id| it.applies(id));
            let cause = format!("{event} has no foe for the effect to fall on: remove `on_foe`");
            it.require(!trigger.on_foe || scope == Scope::Hit, "on_foe", cause);
            check_standing(it, "On", &event, scope, &trigger.when, &trigger.unless)
        }
        Part::Hurt { share } => it.number("share", *share, LENGTH),
        Part::Restore { amount, .. } => it.number("amount", *amount, AMOUNT),
        Part::Stagger { reaction, push } => {
            it.names::<Reaction>(reaction);
            it.number("push", *push, -1000.0..=1000.0)
        }
        Part::Release(id) => _ = it.names::<Move>(id),
        _ => {}
    });
    let cause = "a passive effect is only worn, so a part that happens once would never happen: \
                 put that in another effect, and set it off with `On`";
    it.require(!it.entry.is_only_worn() || it.entry.parts.iter().all(Part::stands), "parts", cause);
}

/// A file may replace a built-in move with one of another delivery, or with no tags. A built-in
/// effect that counted on it is then only idle.
pub fn check_moves_named(it: &Checking<Effect>) {
    let flies = |used: &Move| matches!(used.delivery, Delivery::Shot(_) | Delivery::Zone(_));
    let tags = it.rules.moves().iter().flat_map(|used| used.tags.iter().chain([&used.id]));
    for part in &it.entry.parts {
        if let Part::Release(id) = part {
            let cause = format!("Release needs a Shot or a Zone, and \"{id}\" is neither");
            it.require(it.rules.tables.moves.find(id).is_none_or(flies), id, cause);
        }
        for condition in conditions_of(part) {
            if let Condition::Tagged(tag) = condition
                && tags.clone().all(|known| known != tag)
            {
                it.missing("tag or move", tag, tags.clone().map(Id::as_str));
            }
        }
    }
}

fn conditions_of(part: &Part) -> impl Iterator<Item = &Condition> {
    let lists = match part {
        Part::ModifyIf { when, unless, .. }
        | Part::Grant { when, unless, .. }
        | Part::Swap { when, unless, .. }
        | Part::On(Trigger { when, unless, .. }) => Some([when, unless]),
        _ => None,
    };
    lists.into_iter().flatten().flatten()
}

/// A part that works for as long as the fighter has the effect.
fn check_standing(
    it: &Checking<Effect>,
    part: &str,
    subject: &str,
    known: Scope,
    when: &[Condition],
    unless: &[Condition],
) {
    require_staying(it, part);
    it.number("when", (when.len() + unless.len()) as f64, 0.0..=16.0);
    for condition in when.iter().chain(unless) {
        let about = if condition.scope() == Scope::Move { "a move" } else { "a blow" };
        let cause = format!("{condition:?} asks about {about}, and {subject} knows of none");
        it.require(condition.scope() <= known, "parts", cause);
        match condition {
            Condition::HealthBelow(share) | Condition::FoeHealthBelow(share) => {
                it.number("a share of health", *share, 0.0..=1.0)
            }
            Condition::Has(id) | Condition::FoeHas(id) => _ = it.names::<Effect>(id),
            Condition::FoeBeyond(metres) => it.number("FoeBeyond", *metres, LENGTH),
            Condition::FoesNear { count, radius } => {
                it.number("count", *count, COUNT);
                it.number("radius", *radius, LENGTH)
            }
            _ => {}
        }
    }
}

pub fn require_staying(it: &Checking<Effect>, part: &str) {
    let cause = format!(
        "{part} needs the effect to last: give it `lasts`, in seconds, or `passive: true` if it \
         is only worn"
    );
    it.require(it.entry.lasts > Micros::ZERO || it.entry.passive, "parts", cause)
}
