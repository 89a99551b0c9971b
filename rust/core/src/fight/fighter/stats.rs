//! A fighter's one table of numbers: pools such as health, factors such as speed, and whatever a
//! rule declares by name. Each is `(base + every add) * every times`.

use std::ops::{Index, IndexMut};

use derive_more::From;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Pool;
use crate::base::{Error, FighterId, Gauge, Id, MOST, Micros};
use crate::fight::{Battle, Fight, FightCommand, FightEvent, Modifier, Stat};

/// Any entry of a fighter's stat table.
#[derive(Clone, Debug, PartialEq, From, Serialize, Deserialize)]
pub enum StatId {
    /// The maximum of a pool that every fighter has.
    Pool(Pool),
    /// A factor, whose base is 1.
    Factor(Stat),
    /// The maximum of a pool that a rule has declared.
    Named(Id),
}

/// A change to one stat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatModifier {
    /// What changes.
    pub stat: StatId,
    /// Added to the base.
    pub add: f64,
    /// Multiplies the sum.
    pub times: f64,
}

impl From<&Modifier> for StatModifier {
    fn from(modifier: &Modifier) -> Self {
        Self { stat: modifier.stat.into(), add: 0.0, times: modifier.times }
    }
}

/// What a pool is declared with.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PoolSpec {
    /// Its maximum, before modifiers.
    pub base: f64,
    /// The share of its maximum that it regains each second.
    pub regen: f64,
    /// Whether it starts empty. Any other starts full, and stays full when its maximum changes.
    pub is_earned: bool,
}

impl PoolSpec {
    pub fn full(base: f64, regen: f64) -> Self {
        Self { base, regen, is_earned: false }
    }

    pub fn earned(base: f64) -> Self {
        Self { base, regen: 0.0, is_earned: true }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct PoolRow {
    gauge: Gauge,
    spec: PoolSpec,
    /// On the fighter's own clock.
    regen_from: Micros,
}

impl PoolRow {
    fn set_maximum(&mut self, most: f64) {
        if self.spec.is_earned {
            self.gauge = Gauge { now: self.gauge.now.min(most), most };
        } else {
            self.gauge.resize(most);
        }
    }

    fn regenerate(&mut self, from: Micros, until: Micros) {
        if self.gauge.now < self.gauge.most && self.spec.regen > 0.0 {
            let seconds = (until - from.max(self.regen_from)).seconds().max(0.0);
            self.gauge.add(self.gauge.most * self.spec.regen * seconds);
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct AppliedModifier {
    /// `None` stands for the fighter's effects.
    source: Option<Id>,
    modifier: StatModifier,
    /// The fighter's age when it stops counting.
    until: Option<Micros>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stats {
    pools: [PoolRow; 5],
    named: Vec<(Id, PoolRow)>,
    /// Sorted by source, so that the order of the calls can't change a result by rounding.
    modifiers: Vec<AppliedModifier>,
}

impl Stats {
    /// Adds a pool, or changes the one with this id. It keeps what is in it.
    pub fn declare(&mut self, id: impl Into<StatId>, spec: PoolSpec) {
        let id = id.into();
        let most = self.modified(&id, spec.base, Micros::LONG_AGO);
        if let StatId::Named(name) = &id
            && self.row(&id).is_none()
        {
            self.named.push((name.clone(), PoolRow::default()));
        }
        if let Some(row) = self.row_mut(&id) {
            row.spec = spec;
            row.set_maximum(most);
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.named.retain(|(known, _)| known != name);
    }

    /// A pool that a rule has declared. One that it hasn't is empty.
    pub fn named(&self, name: &str) -> Gauge {
        self.named.iter().find(|it| it.0 == name).map(|it| it.1.gauge).unwrap_or_default()
    }

    pub fn named_mut(&mut self, name: &str) -> Option<&mut Gauge> {
        self.named.iter_mut().find(|it| it.0 == name).map(|it| &mut it.1.gauge)
    }

    /// A factor's value, or a pool's maximum, when the fighter is of this age.
    pub fn value(&self, id: &StatId, age: Micros) -> f64 {
        match id {
            StatId::Factor(_) => self.modified(id, 1.0, age),
            _ => self.row(id).map_or(0.0, |row| row.gauge.most),
        }
    }

    pub fn has_modifiers(&self) -> bool {
        !self.modifiers.is_empty()
    }

    /// Replaces all the modifiers from one source.
    pub fn set_modifiers(
        &mut self,
        source: &str,
        modifiers: impl IntoIterator<Item = StatModifier>,
    ) {
        self.replace_modifiers(Some(source.into()), modifiers.into_iter().map(|it| (it, None)));
    }

    /// The same, for modifiers that each may end at some age.
    pub fn replace_modifiers(
        &mut self,
        source: Option<Id>,
        modifiers: impl Iterator<Item = (StatModifier, Option<Micros>)>,
    ) {
        let had_any = self.has_modifiers();
        self.modifiers.retain(|it| it.source != source);
        for (modifier, until) in modifiers {
            let place = self.modifiers.partition_point(|it| it.source <= source);
            self.modifiers
                .insert(place, AppliedModifier { source: source.clone(), modifier, until });
        }
        if had_any || self.has_modifiers() {
            self.update_maximums();
        }
    }

    /// Stops a pool regenerating until this time on the fighter's own clock.
    pub fn delay_regen(&mut self, pool: Pool, until: Micros) {
        self.pools[pool as usize].regen_from = until;
    }

    /// Regenerates every pool over a stretch of the fighter's own time.
    pub fn regenerate(&mut self, from: Micros, until: Micros, except: Option<Pool>) {
        for (pool, row) in Pool::ALL.into_iter().zip(&mut self.pools) {
            if Some(pool) != except {
                row.regenerate(from, until);
            }
        }
        for (_, row) in &mut self.named {
            row.regenerate(from, until);
        }
    }

    fn modified(&self, id: &StatId, base: f64, age: Micros) -> f64 {
        let (mut sum, mut product) = (base, 1.0);
        for AppliedModifier { modifier, until, .. } in &self.modifiers {
            if modifier.stat == *id && until.is_none_or(|until| age < until) {
                sum += modifier.add;
                product *= modifier.times;
            }
        }
        (sum * product).clamp(0.0, f64::MAX)
    }

    fn update_maximums(&mut self) {
        for pool in Pool::ALL {
            self.declare(pool, self.pools[pool as usize].spec);
        }
        for place in 0..self.named.len() {
            let (name, row) = self.named[place].clone();
            self.declare(name, row.spec);
        }
    }

    fn row(&self, id: &StatId) -> Option<&PoolRow> {
        match id {
            StatId::Pool(pool) => Some(&self.pools[*pool as usize]),
            StatId::Named(name) => self.named.iter().find(|it| it.0 == *name).map(|it| &it.1),
            StatId::Factor(_) => None,
        }
    }

    fn row_mut(&mut self, id: &StatId) -> Option<&mut PoolRow> {
        match id {
            StatId::Pool(pool) => Some(&mut self.pools[*pool as usize]),
            StatId::Named(name) => {
                self.named.iter_mut().find(|it| it.0 == *name).map(|it| &mut it.1)
            }
            StatId::Factor(_) => None,
        }
    }
}

impl Pool {
    const ALL: [Self; 5] =
        [Self::Health, Self::Stamina, Self::Mana, Self::SpecialPoints, Self::Poise];
}

impl Index<Pool> for Stats {
    type Output = Gauge;

    fn index(&self, pool: Pool) -> &Gauge {
        &self.pools[pool as usize].gauge
    }
}

impl IndexMut<Pool> for Stats {
    fn index_mut(&mut self, pool: Pool) -> &mut Gauge {
        &mut self.pools[pool as usize].gauge
    }
}

impl Fight<'_> {
    /// Adds to a pool that a rule has declared, or takes from it, and announces any change.
    pub fn add_to_pool(&mut self, id: FighterId, name: &str, amount: f64) {
        let now = self.fighters[id].stats.named(name).plus(amount).now;
        self.set_named_pool(id, name, now);
    }

    pub fn set_named_pool(&mut self, id: FighterId, name: &str, amount: f64) {
        let Some(gauge) = self.fighters[id].stats.named_mut(name) else { return };
        let amount = amount.min(gauge.most);
        if std::mem::replace(&mut gauge.now, amount) != amount {
            self.emit(id, FightEvent::StatChanged(name.into(), amount));
        }
    }
}

impl Battle {
    /// Replaces the modifiers that a fighter has from one `source`, such as "ring". With none, it
    /// takes that source away, which leaves every stat exactly as it would have been without it.
    pub fn set_modifiers(
        &mut self,
        id: FighterId,
        source: &str,
        modifiers: &[StatModifier],
    ) -> Result<(), Error> {
        self.record(|| FightCommand::SetModifiers(id, source.into(), modifiers.to_vec()));
        for modifier in modifiers {
            Error::check_range("a modifier's add", modifier.add, -MOST..=MOST)?;
            Error::check_range("a modifier's times", modifier.times, 0.0..=100.0)?;
        }
        self.act(id, |fight| {
            let fighter = &mut fight.fighters[id];
            fighter.stats.set_modifiers(source, modifiers.iter().cloned());
            fighter.wake();
            if fighter.is_alive() && fighter.stats[Pool::Health].now <= 0.0 {
                fight.die(id, Vec2::ZERO, fight.now);
            } else if !fighter.is_alive() {
                fighter.stats[Pool::Health].now = 0.0;
            }
            Ok(())
        })
    }
}
