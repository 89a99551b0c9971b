//! Working out a stat, changing its base, and regeneration. A declared stat's regeneration is solved
//! when the stat is read, so it costs a step nothing and agrees at any step rate.

use strum::VariantArray;

use super::{DeclaredStat, Modifier, Pool, Stat, max_of, taken_from};
use crate::base::{Gauge, Id, MOST, Micros};
use crate::data::Library;
use crate::fight::{ConditionContext, Fighter, Layers, Move, Stages};

/// Less would leave a fighter alive with no health.
const LEAST_MAX_HEALTH: f64 = 0.001;

impl ConditionContext<'_> {
    /// A stat, with those modifiers whose conditions hold.
    pub fn value(&self, stat: &str) -> f64 {
        self.evaluate(stat, true)
    }

    /// A stat without the modifiers that have conditions, which is what conditions themselves see.
    pub fn plain_value(&self, stat: &str) -> f64 {
        self.evaluate(stat, false)
    }

    #[inline]
    pub fn factor(&self, stat: Stat) -> f64 {
        if self.wearer.is_plain() { stat.base() } else { self.value(stat.id()) }
    }

    /// What the modifiers that have conditions multiply a stat by.
    pub fn on(&self, stat: Stat) -> f64 {
        let (add, times) = self.conditional_modifiers(stat.id());
        let plain = if add == 0.0 { 0.0 } else { self.plain_value(stat.id()) };
        if plain > 0.0 { self.value(stat.id()) / plain } else { times }
    }

    /// What it takes of an element's damage. Data that lacks the element takes all of it.
    pub fn element_factor(&self, element: Option<&Id>) -> f64 {
        let (rules, stat) = (self.data.rules(self.wearer.rules), element.map(|it| taken_from(it)));
        stat.filter(|it| rules.is_element_factor(it)).map_or(1.0, |it| self.value(&it))
    }

    fn evaluate(&self, stat: &str, with_conditions: bool) -> f64 {
        if let Ok(pool) = stat.parse::<Pool>() {
            return self.wearer.stats[pool].now;
        }
        let (add, mut times) = self.wearer.stats.modifiers_on(stat, self.wearer.clock.age(self.at));
        let mut sum = self.base(stat) + add;
        for (input, factor) in self.declared(stat).iter().flat_map(|it| &it.scales) {
            sum += self.evaluate(input, with_conditions) * factor;
        }
        if with_conditions {
            let (add, factor) = self.conditional_modifiers(stat);
            (sum, times) = (sum + add, times * factor);
        }
        // Enough stacks of a large factor would overflow.
        self.clamp(stat, sum * times.min(MOST))
    }

    fn declared(&self, stat: &str) -> Option<&DeclaredStat> {
        self.wearer.entry(self.data, stat)
    }

    fn least(&self, stat: &str) -> f64 {
        self.declared(stat).map_or(0.0, |it| it.min)
    }

    fn most(&self, stat: &str) -> Option<f64> {
        self.data.rules(self.wearer.rules).limit_of(stat).map(|_| self.plain_value(&max_of(stat)))
    }

    fn clamp(&self, stat: &str, value: f64) -> f64 {
        value.min(self.most(stat).unwrap_or(MOST)).max(self.least(stat))
    }

    /// A lowered maximum holds a stat down, but takes nothing from its base.
    fn clamp_base(&self, stat: &str, base: f64) -> f64 {
        let most = self.most(stat).map(|most| most.max(self.base(&max_of(stat))));
        base.min(most.unwrap_or(MOST)).max(self.least(stat))
    }

    /// A stat before any modifier. This is what a cost is taken from.
    pub fn base(&self, stat: &str) -> f64 {
        let regenerates = self.declared(stat).is_some_and(|it| it.regen != 0.0);
        let base = self.regenerated(stat);
        if regenerates { self.clamp(stat, base) } else { base }
    }

    /// What the base would have come to with no limits on its regeneration.
    fn regenerated(&self, stat: &str) -> f64 {
        let stored = self.wearer.stats.base(stat);
        let start = || self.clamp_base(stat, self.starting_base(stat));
        let regen = self.declared(stat).map_or(0.0, |it| it.regen);
        let time = self.wearer.clock.age(self.at) - stored.map_or(Micros::ZERO, |it| it.since);
        stored.map_or_else(start, |it| it.value) + regen * time.seconds().max(0.0)
    }

    /// The base that would give a stat this value, with its modifiers and scaling as they are.
    pub fn base_for(&self, stat: &str, value: f64) -> f64 {
        let (add, times) = self.wearer.stats.modifiers_on(stat, self.wearer.clock.age(self.at));
        let scales = self.declared(stat).into_iter().flat_map(|it| &it.scales);
        let scaled: f64 = scales.map(|(input, factor)| self.plain_value(input) * factor).sum();
        if times > 0.0 { value / times - add - scaled } else { value }
    }

    /// The fighter's own, else its controller's, else the data's.
    fn starting_base(&self, stat: &str) -> f64 {
        let (fighter, rules) = (self.wearer, self.data.rules(self.wearer.rules));
        let limited = stat.strip_prefix("max_");
        let pool = limited.and_then(|it| it.parse::<Pool>().ok());
        let given = pool.and_then(|pool| fighter.setup.maximum(pool));
        let given = given.or_else(|| fighter.setup.stats.get(stat).copied());
        let given = given.or_else(|| Layers::starting_stat(self.data, fighter, stat));
        given
            .or_else(|| pool.and_then(|pool| fighter.figures(self.data).maximum(pool)))
            .or_else(|| self.declared(stat)?.base)
            .or_else(|| pool.map(|pool| fighter.tuning(self.data).maximum(pool)))
            .or_else(|| rules.limit_of(limited?))
            .or_else(|| stat.parse().ok().map(Stat::base))
            .unwrap_or(if rules.is_element_factor(stat) { 1.0 } else { 0.0 })
    }

    /// What can be spent of a stat, and the most of that.
    pub fn gauge(&self, stat: &str) -> Gauge {
        if let Ok(pool) = stat.parse::<Pool>() {
            return self.wearer.stats[pool];
        }
        let least = self.least(stat);
        let now = self.base(stat) - least;
        let most = self.most(stat).map(|_| self.clamp_base(stat, MOST) - least);
        Gauge { now, most: most.unwrap_or(now).max(now) }
    }
}

impl Fighter {
    pub fn stats_at<'a>(&'a self, data: &'a Library, at: Micros) -> ConditionContext<'a> {
        ConditionContext::of(data, self, at)
    }

    /// Whether every stat is at its built-in base, and it has no effect.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.has_given_stats && self.stats.is_unchanged() && self.has_no_effects()
    }

    /// A stat without the modifiers that have conditions.
    #[inline]
    pub fn stat(&self, data: &Library, stat: Stat, at: Micros) -> f64 {
        if !self.has_given_stats && self.stats.is_unchanged() {
            return stat.base();
        }
        self.stats_at(data, at).plain_value(stat.id())
    }

    /// A stat with the conditions that the wearer and a move can answer.
    #[inline]
    pub fn factor(&self, data: &Library, stat: Stat, used: Option<&Move>, at: Micros) -> f64 {
        if self.has_no_effects() {
            return self.stat(data, stat, at);
        }
        let context = ConditionContext { used, ..self.stats_at(data, at) };
        self.stat(data, stat, at) * context.on(stat)
    }

    /// Sets the base of any stat but a [`Pool`], within its limits.
    pub fn set_base(&mut self, data: &Library, stat: &str, value: f64, at: Micros) {
        let (stats, age) = (self.stats_at(data, at), self.clock.age(at));
        let value = stats.clamp_base(stat, value).max(value.min(stats.base(stat)));
        let change = value - stats.base(stat);
        let delay = stats.declared(stat).filter(|it| it.regen * change < 0.0);
        let waits_until = self.stats.base(stat).map_or(age, |it| it.since);
        let since = waits_until.max(age + delay.map_or(Micros::ZERO, |it| it.regen_delay));
        let most = stats.most(stat).unwrap_or(MOST);
        self.stats.set_base(stat, value, since).most = most;
        self.update_maximums(data, Gauge::rescale);
    }

    /// Adds to any stat's base or takes from it. Health must go through the fight instead.
    pub fn add_to_base(&mut self, data: &Library, stat: &str, amount: f64, at: Micros) {
        if let Ok(pool) = stat.parse::<Pool>() {
            if self.stats[pool].add(amount) < 0.0 {
                self.delay_regen(data, pool, at);
            }
            return;
        }
        let stats = self.stats_at(data, at);
        let value = match stats.most(stat) {
            Some(_) => stats.least(stat) + stats.gauge(stat).plus(amount).now,
            None => stats.base(stat) + amount,
        };
        self.set_base(data, stat, value, at);
    }

    /// Replaces all the modifiers from one source.
    pub fn set_modifiers(&mut self, data: &Library, source: &str, modifiers: &[Modifier]) {
        let lasting = modifiers.iter().map(|it| (it.clone(), None));
        if self.stats.replace_modifiers(Some(source.into()), lasting) {
            self.update_maximums(data, Gauge::rescale);
        }
    }

    /// `fit` says what becomes of the amount in a pool.
    pub fn update_maximums(&mut self, data: &Library, fit: fn(&mut Gauge, f64)) {
        self.wake();
        for &pool in Pool::VARIANTS {
            // Every modifier that is still listed counts.
            let most = self.stats_at(data, Micros::LONG_AGO).plain_value(&max_of(pool.id()));
            let gauge = &mut self.stats[pool];
            match pool {
                Pool::SpecialPoints => *gauge = Gauge { now: gauge.now.min(most), most },
                Pool::Health => fit(gauge, most.max(LEAST_MAX_HEALTH)),
                _ => fit(gauge, most),
            }
        }
        if self.has_given_stats {
            self.fit_own_pools(data);
        }
    }

    /// What a pool holds over a new maximum is lost, and it regenerated only as far as the old one.
    fn fit_own_pools(&mut self, data: &Library) {
        let at = self.present();
        for DeclaredStat { id, .. } in data.rules(self.rules).own_pools() {
            let (stats, age) = (self.stats_at(data, at), self.clock.age(at));
            let (stored, most) = (self.stats.base(id), stats.most(id).unwrap_or(MOST));
            let old_most = stored.map_or_else(|| stats.base(&max_of(id)), |it| it.most);
            // One that is yet to be touched may still be given another start.
            let is_touched = stored.is_some() || age > Micros::ZERO;
            if (is_touched && most != old_most) || stats.base(id) > most {
                let amount = stats.clamp(id, stats.regenerated(id).min(old_most));
                let since = stored.map_or(age, |it| it.since.max(age));
                self.stats.set_base(id, amount, since).most = most;
            }
        }
    }

    /// Forgets what has been spent or gained of the pools that the data declares.
    pub fn reset_own_pools(&mut self, data: &Library, at: Micros) {
        for pool in data.rules(self.rules).own_pools() {
            let stats = self.stats_at(data, at);
            let start = stats.clamp(&pool.id, stats.starting_base(&pool.id));
            let most = stats.most(&pool.id).unwrap_or(MOST);
            self.stats.set_base(&pool.id, start, self.clock.age(at)).most = most;
        }
    }

    /// A pool has lost some, so the regeneration that the data gives it waits.
    pub fn delay_regen(&mut self, data: &Library, pool: Pool, at: Micros) {
        if self.has_given_stats
            && let Some(declared) = self.entry::<DeclaredStat>(data, pool.id())
        {
            self.stats.set_base(pool.id(), 0.0, self.clock.local(at) + declared.regen_delay);
        }
    }

    /// Regenerates the built-in pools over a stretch of its own time.
    pub fn regenerate(&mut self, data: &Library, from: Micros, until: Micros) {
        let is_full = |pool| self.stats[pool].now >= self.stats[pool].most;
        if !self.has_given_stats
            && [Pool::Stamina, Pool::Mana, Pool::Poise].into_iter().all(is_full)
        {
            return;
        }
        let tuning = self.tuning(data);
        // Stamina does not come back behind a guard, nor health to the dead.
        let never_if = |holds: bool, at| if holds { until } else { at };
        let guards = self.move_kind() == Some(crate::fight::MoveKind::Guard);
        for (pool, share, starts) in [
            (Pool::Health, 0.0, never_if(!self.is_alive(), from)),
            (Pool::Stamina, tuning.stamina_regain, never_if(guards, self.stats.stamina_returns_at)),
            (Pool::Mana, tuning.mana_regain, from),
            (Pool::SpecialPoints, 0.0, from),
            (Pool::Poise, tuning.poise_regain, self.stats.poise_returns_at),
        ] {
            let (mut rate, mut starts) = (self.stats[pool].most * share, starts.max(from));
            if self.has_given_stats
                && let Some(declared) = self.entry::<DeclaredStat>(data, pool.id())
            {
                rate = declared.regen;
                starts = starts.max(self.stats.base(pool.id()).map_or(from, |it| it.since));
            }
            self.stats[pool].add(rate * (until - starts).seconds().max(0.0));
        }
    }

    /// A new value that the designer gives a stat takes the place of one that was set in play.
    pub fn forget_outdated_bases(&mut self, old: &crate::fight::Setup) {
        let new = &self.setup;
        self.stats.forget_bases(|stat: &Id| {
            let pool = stat.strip_prefix("max_").and_then(|it| it.parse().ok());
            old.stats.get(stat) != new.stats.get(stat)
                || pool.is_some_and(|pool| old.maximum(pool) != new.maximum(pool))
        });
    }
}
