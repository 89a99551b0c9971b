//! What a fighter stores of its stats: its pools, and whatever has been set or modified. A stat that
//! is as the data says takes no room.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Modifier, Pool};
use crate::base::{Gauge, Id, MOST, Micros};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stats {
    pools: [Gauge; 5],
    /// When stamina and poise start to return, on the fighter's own clock.
    pub stamina_returns_at: Micros,
    pub poise_returns_at: Micros,
    changes: Option<Box<Changes>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Changes {
    bases: Vec<Base>,
    /// Sorted by source, so that the order of the calls can't change a result by rounding.
    modifiers: Vec<AppliedModifier>,
    /// The fighter's age when each is over.
    cooldowns: Vec<(Id, Micros)>,
}

/// A base that has been set or spent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Base {
    pub stat: Id,
    pub value: f64,
    /// The fighter's age from which it regenerates.
    pub since: Micros,
    /// Its maximum since then.
    pub most: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct AppliedModifier {
    /// `None` stands for the fighter's effects.
    source: Option<Id>,
    modifier: Modifier,
    /// The fighter's age when it stops counting.
    until: Option<Micros>,
}

impl Stats {
    /// Whether no base has been set, and there is no modifier.
    #[inline]
    pub fn is_unchanged(&self) -> bool {
        self.changes.as_ref().is_none_or(|it| it.bases.is_empty() && it.modifiers.is_empty())
    }

    pub fn base(&self, stat: &str) -> Option<&Base> {
        self.changes.as_ref()?.bases.iter().find(|it| it.stat == stat)
    }

    pub fn set_base(&mut self, stat: &str, value: f64, since: Micros) -> &mut Base {
        self.forget_bases(|it| it == stat);
        let bases = &mut self.changes.get_or_insert_default().bases;
        let last = bases.len();
        bases.push(Base { stat: stat.into(), value, since, most: MOST });
        &mut bases[last]
    }

    pub fn forget_bases(&mut self, forgets: impl Fn(&Id) -> bool) {
        if let Some(changes) = &mut self.changes {
            changes.bases.retain(|it| !forgets(&it.stat));
        }
    }

    /// The sum of the adds and the product of the factors on a stat, at an age.
    pub fn modifiers_on(&self, stat: &str, age: Micros) -> (f64, f64) {
        let (mut sum, mut product) = (0.0, 1.0);
        let all = self.changes.iter().flat_map(|it| &it.modifiers);
        for AppliedModifier { modifier, until, .. } in all {
            if modifier.stat == stat && until.is_none_or(|until| age < until) {
                sum += modifier.add;
                product *= modifier.times;
            }
        }
        (sum, product)
    }

    pub fn modifiers_from(&self, source: &str) -> impl Iterator<Item = &Modifier> {
        let all = self.changes.iter().flat_map(|it| &it.modifiers);
        all.filter(move |it| it.source.as_deref() == Some(source)).map(|it| &it.modifier)
    }

    /// Replaces the modifiers from one source. Each may end at some age. Says whether that source
    /// had or has any.
    pub fn replace_modifiers(
        &mut self,
        source: Option<Id>,
        modifiers: impl Iterator<Item = (Modifier, Option<Micros>)>,
    ) -> bool {
        let old = self
            .changes
            .iter_mut()
            .flat_map(|it| it.modifiers.extract_if(.., |it| it.source == source));
        let mut any = old.count() > 0;
        for (modifier, until) in modifiers {
            let all = &mut self.changes.get_or_insert_default().modifiers;
            let place = all.partition_point(|it| it.source <= source);
            all.insert(place, AppliedModifier { source: source.clone(), modifier, until });
            any = true;
        }
        any
    }

    pub fn cooldown_left(&self, of: &str, age: Micros) -> Micros {
        let found = self.changes.iter().flat_map(|it| &it.cooldowns).find(|it| it.0 == of);
        found.map_or(Micros::ZERO, |(_, over)| (*over - age).max(Micros::ZERO))
    }

    pub fn start_cooldown(&mut self, of: &str, age: Micros, length: Micros) {
        if length > Micros::ZERO {
            let all = &mut self.changes.get_or_insert_default().cooldowns;
            all.retain(|(other, over)| other != of && *over > age);
            all.push((of.into(), age + length));
        }
    }

    pub fn end_cooldowns(&mut self) {
        if let Some(changes) = &mut self.changes {
            changes.cooldowns.clear();
        }
    }
}

impl Index<Pool> for Stats {
    type Output = Gauge;

    fn index(&self, pool: Pool) -> &Gauge {
        &self.pools[pool as usize]
    }
}

impl IndexMut<Pool> for Stats {
    fn index_mut(&mut self, pool: Pool) -> &mut Gauge {
        &mut self.pools[pool as usize]
    }
}
