//! Which forms an enemy has. They follow from its identity, never from the dice.

use std::cmp::Reverse;

use crate::base::{FighterId, Shared, stable_hash};
use crate::control::brain::{Rarity, brain_mut};
use crate::data::Rules;
use crate::fight::{Fight, Move, Presence};

/// Every form that is or isn't an ultimate, in the order that this identity takes them: one of
/// each lineage round the cycle, then a second of each, and so on.
///
/// Within a lineage the order is by a hash of the identity and the form, so that new forms in
/// the data leave most enemies as they were.
fn preferences<'a>(rules: &'a Rules, identity: &str, ultimate: bool) -> Vec<&'a Move> {
    let stem = identity.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let lineages = rules.lineages();
    let count = lineages.len() as u64;
    let number = identity[stem.len()..].parse::<u64>().unwrap_or(1);
    let first = (stable_hash(0, stem) % count + number % count) % count;
    let seed = stable_hash(0, identity);
    let mut ranked = Vec::new();
    for (place, lineage) in (0..).zip(lineages) {
        let own =
            |form: &&Move| form.ultimate == ultimate && form.lineage.as_ref() == Some(&lineage.id);
        let mut forms: Vec<&Move> = rules.forms().filter(own).collect();
        forms.sort_by_key(|form| Reverse(stable_hash(seed, &form.id)));
        let turn = (place + count - first) % count;
        ranked.extend(forms.into_iter().enumerate().map(|(round, form)| ((round, turn), form)));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, form)| form).collect()
}

/// Gives a brain its forms, unless it has them. A captain passes over a form that a living
/// captain already has.
pub(crate) fn learn_forms(fight: &mut Fight, id: FighterId) {
    let data = fight.data;
    let Some(brain) = &fight.fighters[id].attached.brain else { return };
    let (kind, rules) = (data.get(brain.archetype), data.rules(brain.archetype.rules));
    if kind.forms > 0 && brain.forms().is_empty() {
        let identity = &brain.setup.identity;
        let mut forms = preferences(rules, identity, false);
        if kind.rarity == Rarity::Captain {
            let living = fight
                .fighters
                .values()
                .filter(|it| it.is_alive() && it.presence != Presence::Absent);
            let captains = living.filter_map(|other| other.attached.brain.as_ref());
            let captains = captains.filter(|it| data.get(it.archetype).rarity == Rarity::Captain);
            let taken: Vec<_> =
                captains.flat_map(|it| it.forms()).map(|&it| &data.get(it).id).collect();
            forms.sort_by_key(|form| taken.contains(&&form.id));
        }
        forms.truncate(kind.forms.into());
        let ultimates = preferences(rules, identity, true);
        forms.extend(ultimates.first().filter(|_| kind.rarity == Rarity::Boss));
        let forms = forms.iter().map(|form| data.named(rules.id(), &form.id));
        brain_mut(fight, id).forms = Some(Shared::new(forms.collect()));
    }
    brain_mut(fight, id).measure_reach(data);
}
