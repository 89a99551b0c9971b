//! The `stats` section, which ids name a stat, and their checks.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use smol_str::format_smolstr;
use strum::VariantArray;

use super::{Pool, Stat};
use crate::base::{Error, Id, MOST, Micros};
use crate::data::schema::{Describe, Kind, SIGNED, half, pair};
use crate::data::{Checker, Entry, EntryCheck, Fault, Rules, each_once, id_or_word, one};
use crate::fight::{Element, Layers, Scope, Stages};

/// The longest chain of stats that each scale with the next. It bounds the work of reading one.
const LONGEST_CHAIN: usize = 6;

pub(crate) const ANY_AMOUNT: std::ops::RangeInclusive<f64> = -MOST..=MOST;

crate::sections! {
    pub(crate) struct StatData, checked by check {
        stats: DeclaredStat, "stat", declared_stat, ById;
    }
}

/// A stat or a pool of your own, or more about a built-in one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct DeclaredStat {
    /// The name that files and scripts know it by.
    pub id: Id,
    /// What the player reads.
    pub name: String,
    /// What it starts at, unless an enemy or a fighter has its own. Without it, 0.
    #[edit(kind = SIGNED, start = 10)]
    pub base: Option<f64>,
    /// The least that it can be.
    #[edit(kind = SIGNED)]
    pub min: f64,
    /// The most that it can be. Modifiers know this as the id with max_ in front.
    #[edit(kind = SIGNED, start = 100)]
    pub max: Option<f64>,
    /// What it gains each second. Negative drains it.
    #[edit(kind = SIGNED)]
    pub regen: f64,
    /// How long regeneration waits after a change that goes against it.
    pub regen_delay: Micros,
    /// Adds each of these stats, times its factor.
    #[serde(deserialize_with = "each_once")]
    #[edit(kind = stat_map("factor"))]
    pub scales: BTreeMap<Id, f64>,
    /// The colour of its bar: red, green and blue, in sRGB.
    pub color: Option<(u8, u8, u8)>,
}

/// A change to a stat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    /// What changes.
    #[serde(deserialize_with = "id_or_word")]
    #[edit(id = "stats", start = "damage_dealt")]
    pub stat: Id,
    /// Added to its base.
    #[serde(default)]
    #[edit(kind = SIGNED)]
    pub add: f64,
    /// Multiplies the sum.
    #[serde(default = "one")]
    #[edit(kind = FACTOR, start = 1.25)]
    pub times: f64,
}

/// The control of a map from stats to numbers.
pub(crate) fn stat_map(label: &'static str) -> Kind {
    pair(half("stat", Kind::Id("stats")), half(label, SIGNED))
}

/// The id of a stat's maximum.
pub fn max_of(stat: &str) -> Id {
    format_smolstr!("max_{stat}")
}

/// The id of the factor on the damage that a fighter takes from an element.
pub fn taken_from(element: &str) -> Id {
    format_smolstr!("{element}_taken")
}

impl Rules {
    /// The maximum that the data gives a stat, unless that is a [`Pool`].
    pub(crate) fn limit_of(&self, stat: &str) -> Option<f64> {
        let declared = self.find::<DeclaredStat>(stat).and_then(|it| it.max);
        declared.or_else(|| Some(Layers::pools(self).into_iter().find(|it| it.0 == stat)?.1))
    }

    pub(crate) fn has_maximum(&self, stat: &str) -> bool {
        stat.parse::<Pool>().is_ok() || self.limit_of(stat).is_some()
    }

    pub(crate) fn is_element_factor(&self, stat: &str) -> bool {
        stat.strip_suffix("_taken").is_some_and(|it| self.find::<Element>(it).is_some())
    }

    fn has_stat(&self, stat: &str) -> bool {
        stat.parse::<Stat>().is_ok()
            || self.find::<DeclaredStat>(stat).is_some()
            || self.has_maximum(stat.strip_prefix("max_").unwrap_or(stat))
            || self.is_element_factor(stat)
    }

    /// The id of every stat: the declared ones first, then the built-in ones.
    pub fn stat_ids(&self) -> Vec<Id> {
        let mut ids: Vec<Id> = self.stats().iter().map(|it| it.id.clone()).collect();
        let pools = Pool::VARIANTS.iter().map(|it| it.id());
        ids.extend(pools.chain(Layers::pools(self).into_iter().map(|it| it.0)).map(Id::from));
        let limited: Vec<_> = ids.iter().filter(|it| self.has_maximum(it)).cloned().collect();
        ids.extend(limited.iter().map(|it| max_of(it)));
        ids.extend(Stat::VARIANTS.iter().map(|it| Id::from(it.id())));
        ids.extend(self.elements().iter().map(|it| taken_from(&it.id)));
        let mut seen = std::collections::HashSet::new();
        ids.retain(|it| seen.insert(it.clone()));
        ids
    }

    /// Whether a stat has this id. The error suggests the nearest.
    pub fn check_stat(&self, stat: &str) -> Result<(), Error> {
        if self.has_stat(stat) {
            return Ok(());
        }
        Err(Error::unknown("stat", stat, self.stat_ids().iter().map(Id::as_str)))
    }

    /// The same for a stat that is given a base, which a [`Pool`] is not.
    pub fn check_has_base(&self, stat: &str) -> Result<(), Error> {
        self.check_stat(stat)?;
        stat.parse::<Pool>().map_or(Ok(()), |pool| Err(Error::IsAnAmount(pool.id().into())))
    }

    /// The same for a stat that is given a modifier, which no pool is.
    pub fn check_modifier_on(&self, stat: &str) -> Result<(), Error> {
        self.check_has_base(stat)?;
        let is_pool = self.own_pools().any(|it| it.id == stat);
        if is_pool { Err(Error::IsAnAmount(stat.into())) } else { Ok(()) }
    }

    /// The declared stats that are spent or regained, and have a maximum. A HUD shows these.
    pub fn own_pools(&self) -> impl Iterator<Item = &DeclaredStat> {
        let stats = self.stats();
        let places = self.pool_places.get_or_init(|| {
            let is_cost = |id: &Id| self.moves().iter().any(|it| it.costs.contains_key(id));
            let is_pool =
                |it: &DeclaredStat| it.max.is_some() && (it.regen != 0.0 || is_cost(&it.id));
            (0..stats.len()).filter(|&place| is_pool(&stats[place])).collect()
        });
        places.iter().map(move |&place| &stats[place])
    }

    /// How much is known when a stat is used.
    pub(crate) fn scope_of(&self, stat: &str) -> Scope {
        let other = if self.is_element_factor(stat) { Scope::Hit } else { Scope::Move };
        stat.parse().map_or(other, Stat::scope)
    }
}

impl<T: Entry> EntryCheck<'_, T> {
    /// Names a stat.
    pub fn stat(&self, id: &Id) {
        if !self.rules.has_stat(id) {
            self.missing("stat", id, self.rules.stat_ids().iter().map(Id::as_str));
        }
    }

    /// Names a stat that is given a base.
    pub fn has_base(&self, id: &Id) {
        self.stat(id);
        if let Ok(pool) = id.parse::<Pool>() {
            self.require(false, id, Error::IsAnAmount(pool.id().into()));
        }
    }

    /// Gives each of some stats a number.
    pub fn stat_numbers(&self, field: &'static str, numbers: &BTreeMap<Id, f64>) {
        self.number(field, numbers.len() as f64, 0.0..=256.0);
        for (id, &number) in numbers {
            self.stat(id);
            self.number(field, number, ANY_AMOUNT);
        }
    }

    /// Holds a modifier.
    pub fn modifier(&self, Modifier { stat, add, times }: &Modifier) {
        self.has_base(stat);
        let is_pool = self.rules.own_pools().any(|it| it.id == *stat);
        self.require(!is_pool, stat, Error::IsAnAmount(stat.clone()));
        self.number("add", *add, ANY_AMOUNT);
        self.number("times", *times, 0.0..=100.0);
    }
}

fn check(checker: &Checker) {
    checker.each(check_stat);
    let mut depths = HashMap::new();
    for stat in checker.rules.stats() {
        if let Err(fault) = measure_chain(checker.rules, stat, &mut Vec::new(), &mut depths) {
            return checker.report(fault);
        }
    }
    checker.each(check_pool_maximum);
}

fn check_stat(it: &EntryCheck<DeclaredStat>) {
    let stat = it.entry;
    it.number("min", stat.min, ANY_AMOUNT);
    it.number("max", stat.max.unwrap_or(MOST), stat.min..=MOST);
    let most = stat.max.unwrap_or(if stat.id == Stat::CritChance.id() { 1.0 } else { MOST });
    if let Some(base) = stat.base.filter(|_| stat.min <= most) {
        it.number("base", base, stat.min..=most);
    }
    it.number("regen", stat.regen, ANY_AMOUNT);
    it.number("scales", stat.scales.len() as f64, 0.0..=8.0);
    it.stat_numbers("scales", &stat.scales);
    if stat.id.parse::<Pool>().is_ok() {
        let id = &stat.id;
        let cause = format!("a built-in pool takes only `regen` and `regen_delay`: see max_{id}");
        let is_plain = (stat.base, stat.min, stat.max) == (None, 0.0, None);
        it.require(is_plain && stat.scales.is_empty(), "id", cause);
        it.number("regen", stat.regen, 0.0..=MOST);
    } else if let Some(of) = stat.id.strip_prefix("max_") {
        let cause = format!("it would be the maximum of \"{of}\", which has none");
        it.require(it.rules.has_maximum(of), "id", cause);
    }
}

/// The declared stats that one reads: those that it scales with, and its own maximum.
fn inputs_of<'a>(
    rules: &'a Rules,
    stat: &'a DeclaredStat,
) -> impl Iterator<Item = &'a DeclaredStat> {
    let ids = stat.scales.keys().cloned().chain([max_of(&stat.id)]);
    ids.filter_map(|id| rules.find(&id))
}

/// The length of the longest chain from a stat. `path` holds those that led to it.
fn measure_chain<'a>(
    rules: &'a Rules,
    stat: &'a DeclaredStat,
    path: &mut Vec<&'a DeclaredStat>,
    depths: &mut HashMap<&'a Id, usize>,
) -> Result<usize, Fault> {
    let chain = |path: &[&DeclaredStat]| {
        let ids: Vec<_> = path.iter().map(|it| it.id.as_str()).chain([stat.id.as_str()]).collect();
        ids.join(" needs ")
    };
    if let Some(start) = path.iter().position(|it| it.id == stat.id) {
        let cause = format!("stats depend on each other in a circle: {}", chain(&path[start..]));
        return Err(Fault::in_entry(stat, "scales", cause).of_kind("cycle"));
    }
    let known = depths.get(&stat.id).copied();
    if path.len() + known.unwrap_or(1) > LONGEST_CHAIN {
        let cause = format!("more than {LONGEST_CHAIN} stats depend on the next: {}", chain(path));
        return Err(Fault::in_entry(path[0], "scales", cause));
    }
    if let Some(depth) = known {
        return Ok(depth);
    }
    path.push(stat);
    let mut depth = 1;
    for input in inputs_of(rules, stat) {
        depth = depth.max(1 + measure_chain(rules, input, path, depths)?);
    }
    path.pop();
    depths.insert(&stat.id, depth);
    Ok(depth)
}

/// A built-in pool's maximum is worked out when a stat is set or modified, and not at every step.
fn check_pool_maximum(it: &EntryCheck<DeclaredStat>) {
    fn drifting<'a>(rules: &'a Rules, stat: &'a DeclaredStat) -> Option<&'a Id> {
        let pool = stat.scales.keys().find(|id| id.parse::<Pool>().is_ok());
        let own = pool.or((stat.regen != 0.0).then_some(&stat.id));
        own.or_else(|| inputs_of(rules, stat).find_map(|input| drifting(rules, input)))
    }
    if it.entry.id.strip_prefix("max_").is_some_and(|id| id.parse::<Pool>().is_ok())
        && let Some(id) = drifting(it.rules, it.entry)
    {
        let cause = format!("it can't depend on \"{id}\", which changes all the time");
        it.require(false, "scales", cause);
    }
}
