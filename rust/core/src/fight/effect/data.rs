//! The `effects` section, and its checks.

use crate::base::{Error, Id, Micros};
use crate::data::range::{AMOUNT, COUNT, LENGTH};
use crate::data::{Checker, Entry, EntryCheck, Rules};
use crate::fight::{
    ANY_AMOUNT, Condition, Delivery, Effect, Modifier, Move, Part, Reaction, Scope,
};

crate::sections! {
    pub(crate) struct EffectData, checked by check {
        effects: Effect, "effect", effect, ById;
    }
}

impl Rules {
    /// The tags and the ids of its effects. Some come twice.
    pub fn effect_tags(&self) -> impl Iterator<Item = &Id> + Clone {
        self.effects().iter().flat_map(|it| it.tags.iter().chain([&it.id]))
    }

    /// Whether an effect has this tag or id. The error suggests the nearest.
    pub fn check_effect_tag(&self, tag: &str) -> Result<(), Error> {
        let unknown = || Error::unknown("tag or effect", tag, self.effect_tags().map(Id::as_str));
        self.effect_tags().any(|it| it == tag).then_some(()).ok_or_else(unknown)
    }
}

impl<T: Entry> EntryCheck<'_, T> {
    /// Names an effect that is applied.
    pub fn applies(&self, id: &Id) {
        self.uses(id, Effect::check_applicable);
    }

    /// Names an effect that is worn.
    pub fn wears(&self, id: &Id) {
        self.uses(id, Effect::check_wearable);
    }

    /// Names a tag of some effect, or an effect.
    pub fn effect_tag(&self, tag: &Id) {
        let known = self.rules.effect_tags();
        if known.clone().all(|it| it != tag) {
            self.missing("tag or effect", tag, known.map(Id::as_str));
        }
    }

    fn uses(&self, id: &Id, check: fn(&Effect) -> Result<(), Error>) {
        if let Some(Err(error)) = self.names::<Effect>(id).map(check) {
            self.require(false, id, error);
        }
    }
}

fn check(checker: &Checker) {
    checker.each(check_effect);
    checker.each(check_parts);
    checker.each_own(check_moves_named);
}

fn check_effect(it: &EntryCheck<Effect>) {
    let effect = it.entry;
    it.number("parts", effect.parts.len() as f64, 0.0..=16.0);
    it.number("max_stacks", effect.max_stacks, COUNT);
    if effect.max_stacks > 1 {
        require_lasting(it, "max_stacks", "max_stacks");
    }
    if let Some(period) = effect.period {
        require_lasting(it, "period", "period");
        if effect.lasts > Micros::ZERO {
            it.number("period", period.seconds(), 0.05..=effect.lasts.seconds().max(0.05));
        }
    }
    let wounds = effect.parts.iter().filter(|part| matches!(part, Part::DamageOverTime { .. }));
    it.require(wounds.count() <= 1, "parts", "it can have only one DamageOverTime");
    for part in &effect.parts {
        match *part {
            Part::Launch { speed } => it.number("speed", speed, 0.1..=100.0),
            Part::BreakGuard => {}
            Part::PoiseDamage { amount, .. } => it.number("amount", amount, AMOUNT),
            Part::DamageOverTime { share, ticks, .. } => {
                require_lasting(it, "parts", "DamageOverTime");
                it.number("share", share, LENGTH);
                it.number("ticks", ticks, COUNT)
            }
            Part::HealAttacker { share } => it.number("share", share, LENGTH),
            Part::Splash { share, radius, .. } => {
                it.number("share", share, LENGTH);
                it.number("radius", radius, LENGTH)
            }
            Part::Heal { amount } => it.number("amount", amount, AMOUNT),
            Part::Imbue(_) => require_staying(it, "Imbue"),
            Part::Modify(ref modifier) => {
                require_staying(it, "Modify");
                it.modifier(modifier)
            }
            Part::Damage { amount, .. } => it.number("amount", amount, AMOUNT),
            Part::Immune(_) => require_staying(it, "Immune"),
            Part::Root => require_staying(it, "Root"),
            Part::Silence => require_staying(it, "Silence"),
            Part::Stun => require_lasting(it, "parts", "Stun"),
            _ => {}
        }
    }
}

fn check_parts(it: &EntryCheck<Effect>) {
    for part in &it.entry.parts {
        match part {
            Part::ModifyIf { stat, add, times, when, unless } => {
                it.modifier(&Modifier { stat: stat.clone(), add: *add, times: *times });
                let cause = "a maximum can't have conditions: use Modify";
                it.require(!stat.starts_with("max_"), stat, cause);
                check_standing(it, "ModifyIf", stat, part.scope(it.rules), when, unless)
            }
            Part::Grant { knack, when, unless } => {
                check_standing(it, "Grant", &format!("{knack:?}"), knack.scope(), when, unless)
            }
            Part::Swap { from, to, when, unless } => {
                it.all::<Move>([from, to]);
                check_standing(it, "Swap", "Swap", Scope::Wearer, when, unless)
            }
            Part::On(trigger) => {
                let (event, scope) = (format!("{:?}", trigger.event), trigger.event.scope());
                it.number("every", trigger.every, COUNT);
                it.number("chance", trigger.chance, 0.0..=1.0);
                if let Some(effect) = &trigger.effect {
                    it.applies(effect);
                }
                let cause =
                    format!("{event} has no foe for the effect to fall on: remove `on_foe`");
                it.require(!trigger.on_foe || scope == Scope::Hit, "on_foe", cause);
                check_standing(it, "On", &event, scope, &trigger.when, &trigger.unless)
            }
            Part::Hurt { share } => it.number("share", *share, LENGTH),
            Part::Restore { pool, amount } => {
                it.stat(pool);
                let cause = "Restore can't take health: use Damage";
                it.require(pool != "health" || *amount >= 0.0, "amount", cause);
                it.number("amount", *amount, ANY_AMOUNT)
            }
            Part::Immune(tag) | Part::Cleanse(tag) => it.effect_tag(tag),
            Part::Stagger { reaction, push } => {
                it.names::<Reaction>(reaction);
                it.number("push", *push, -1000.0..=1000.0)
            }
            Part::Release(id) => _ = it.names::<Move>(id),
            _ => {}
        }
    }
    let cause = "a passive effect is only worn, so a part that happens once would never happen: \
                 put that in another effect, and set it off with `On`";
    it.require(!it.entry.is_only_worn() || it.entry.parts.iter().all(Part::stands), "parts", cause);
}

/// A file may replace a built-in move with one of another delivery, or with no tags. A built-in
/// effect that counted on it is then only idle.
fn check_moves_named(it: &EntryCheck<Effect>) {
    let flies = |used: &Move| matches!(used.delivery, Delivery::Shot(_) | Delivery::Zone(_));
    let tags = it.rules.moves().iter().flat_map(|used| used.tags.iter().chain([&used.id]));
    for part in &it.entry.parts {
        if let Part::Release(id) = part {
            let cause = format!("Release needs a Shot or a Zone, and \"{id}\" is neither");
            it.require(it.rules.find::<Move>(id).is_none_or(flies), id, cause);
        }
        for condition in part.conditions() {
            if let Condition::Tagged(tag) = condition
                && tags.clone().all(|known| known != tag)
            {
                it.missing("tag or move", tag, tags.clone().map(Id::as_str));
            }
        }
    }
}

/// A part that works for as long as the fighter has the effect.
fn check_standing(
    it: &EntryCheck<Effect>,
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
            Condition::AtLeast(stat, amount) | Condition::FoeAtLeast(stat, amount) => {
                it.stat(stat);
                it.number("AtLeast", *amount, ANY_AMOUNT)
            }
            Condition::FoeBeyond(metres) => it.number("FoeBeyond", *metres, LENGTH),
            Condition::FoesNear { count, radius } => {
                it.number("count", *count, COUNT);
                it.number("radius", *radius, LENGTH)
            }
            _ => {}
        }
    }
}

fn require_staying(it: &EntryCheck<Effect>, part: &str) {
    let cause = format!(
        "{part} needs the effect to last: give it `lasts`, in seconds, or `passive: true` if it \
         is only worn"
    );
    it.require(it.entry.lasts > Micros::ZERO || it.entry.passive, "parts", cause)
}

fn require_lasting(it: &EntryCheck<Effect>, word: &str, what: &str) {
    let cause = format!("{what} needs the effect to last: give it `lasts`, in seconds");
    it.require(it.entry.lasts > Micros::ZERO, word, cause)
}
