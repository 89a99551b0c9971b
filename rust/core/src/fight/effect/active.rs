//! Timed effects on a fighter: stacking, ticks and their end.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Effect, Part, Stacking};
use crate::base::{FighterId, Id, Micros};
use crate::data::{Library, Ref};
use crate::fight::{Fight, FightEvent, Pool, Presence};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ActiveEffect {
    pub effect: Ref<Effect>,
    pub source: Option<FighterId>,
    /// The target's age when it began: hit-stop doesn't hold effects.
    started: Micros,
    damage_left: f64,
    ticks_done: u8,
    pub stacks: u8,
    /// That of the hit which last applied it.
    hit_damage: f64,
    /// The target's age at which its periodic parts next happen. Renewing it doesn't put that off.
    next_period: Micros,
}

impl ActiveEffect {
    pub fn ends_at(&self, data: &Library) -> Micros {
        self.started + data.get(self.effect).lasts
    }

    /// The age at which it next ticks or ends.
    pub fn due_at(&self, data: &Library) -> Micros {
        let effect = data.get(self.effect);
        let ticks = damage_over_time(effect).map_or(0, |(_, ticks, _)| ticks);
        let next = (self.ticks_done < ticks).then(|| effect.lasts.part(self.ticks_done + 1, ticks));
        let due = self.started + next.unwrap_or(effect.lasts);
        if effect.period.is_some() { due.min(self.next_period) } else { due }
    }
}

/// The effect's share, ticks and whether it can kill, if it hurts over time.
fn damage_over_time(effect: &Effect) -> Option<(f64, u8, bool)> {
    effect.parts.iter().find_map(|part| match *part {
        Part::DamageOverTime { share, ticks, lethal } => Some((share, ticks, lethal)),
        _ => None,
    })
}

impl Fight<'_> {
    /// Starts or renews an effect, and says whether its stacking allowed that.
    pub(crate) fn start_timed_effect(
        &mut self,
        effect: Ref<Effect>,
        source: Option<FighterId>,
        id: FighterId,
        hit_damage: f64,
        at: Micros,
    ) -> bool {
        // What was due before this moment comes first, so that totals agree at any rate.
        self.run_effects_until(id, at);
        let (data, entry) = (self.data, self.data.get(effect));
        let target = &mut self.fighters[id];
        let damage_left = damage_over_time(entry).map_or(0.0, |(share, ..)| share * hit_damage);
        let fresh = ActiveEffect {
            effect,
            source,
            started: target.clock.age(at),
            damage_left,
            ticks_done: 0,
            stacks: 1,
            hit_damage,
            next_period: target.clock.age(at) + entry.period.unwrap_or_default(),
        };
        let alive = target.is_alive();
        let running = target.effects.iter_mut().find(|it| data.get(it.effect).id == entry.id);
        match (running, entry.stacking) {
            _ if !alive => return false,
            (None, _) => {
                target.effects.reserve_exact(1);
                target.effects.push(fresh);
            }
            (Some(running), Stacking::Ignore) if running.stacks >= entry.max_stacks => {
                return false;
            }
            (Some(running), Stacking::Ignore) => {
                running.damage_left += running.damage_left / f64::from(running.stacks);
                running.stacks += 1;
            }
            (Some(running), stacking) => {
                let stacks = running.stacks.saturating_add(1).min(entry.max_stacks);
                let all_stacks = damage_left * f64::from(stacks);
                let damage_left = match stacking {
                    Stacking::Add if entry.max_stacks == 1 => running.damage_left + damage_left,
                    Stacking::Add => (running.damage_left + damage_left).min(all_stacks),
                    _ => all_stacks,
                };
                let next_period = running.next_period;
                *running = ActiveEffect { damage_left, stacks, next_period, ..fresh };
            }
        }
        target.update_effect_modifiers(data);
        if self.since < self.now {
            self.progress.affected.push(id);
        }
        true
    }

    pub(crate) fn run_effects(&mut self, id: FighterId) {
        self.run_effects_until(id, self.now);
    }

    fn run_effects_until(&mut self, id: FighterId, at: Micros) {
        if self.fighters[id].effects.is_empty() {
            return;
        }
        let (data, age) = (self.data, self.fighters[id].clock.age(at));
        let mut index = 0;
        // A lethal tick empties the list.
        while index < self.fighters[id].effects.len() {
            if !self.tick(id, index, age, at) {
                index += 1;
            }
        }
        while self.run_next_period(id, age) {}
        self.end_effects(id, |active| active.ends_at(data) <= age);
    }

    /// Runs the periodic parts of the effect that is due first, and says whether any was.
    fn run_next_period(&mut self, id: FighterId, age: Micros) -> bool {
        let (data, target) = (self.data, &mut self.fighters[id]);
        let periodic =
            target.effects.iter_mut().filter_map(|it| Some((data.get(it.effect).period?, it)));
        let due = periodic.filter(|(_, it)| it.next_period <= age.min(it.ends_at(data)));
        let Some((period, active)) = due.min_by_key(|(_, it)| it.next_period) else { return false };
        let ActiveEffect { effect, source, stacks, hit_damage, next_period, .. } = *active;
        active.next_period += period;
        let at = target.clock.time_at_age(next_period).clamp(self.since, self.now);
        let source = source.filter(|&source| self.fighters.contains_key(source));
        self.run_parts(effect, (source, id), hit_damage, stacks, at);
        true
    }

    /// Runs an effect's next tick if it is due, and says whether it was.
    fn tick(&mut self, id: FighterId, index: usize, age: Micros, at: Micros) -> bool {
        let target = &mut self.fighters[id];
        let active = &mut target.effects[index];
        let effect = self.data.get(active.effect);
        let Some((_, ticks, lethal)) = damage_over_time(effect) else { return false };
        let done = active.ticks_done;
        if done >= ticks || active.started + effect.lasts.part(done + 1, ticks) > age {
            return false;
        }
        let due = active.damage_left / f64::from(ticks - done);
        active.damage_left -= due;
        active.ticks_done += 1;
        let amount =
            if lethal { due } else { due.min(target.stats[Pool::Health].now - 1.0).max(0.0) };
        let source = active.source.filter(|&source| self.fighters.contains_key(source));
        self.emit(id, FightEvent::EffectTicked(effect.id.clone(), amount));
        self.lose_health(id, amount, source, None, Vec2::ZERO, at);
        true
    }

    /// Every timed effect ends through here, and so announces it.
    pub(crate) fn end_effects(&mut self, id: FighterId, ends: impl Fn(&ActiveEffect) -> bool) {
        while let Some(index) = self.fighters[id].effects.iter().position(&ends) {
            let ended = self.fighters[id].effects.remove(index);
            self.fighters[id].update_effect_modifiers(self.data);
            self.release_from_stun(id);
            // Its end was announced when the fighter left.
            if self.fighters[id].presence != Presence::Absent {
                self.emit(id, FightEvent::EffectEnded(self.data.get(ended.effect).id.clone()));
            }
        }
    }

    pub(crate) fn announce_effects(&mut self, id: FighterId, news: fn(Id) -> FightEvent) {
        for active in self.fighters[id].effects.clone() {
            self.emit(id, news(self.data.get(active.effect).id.clone()));
        }
    }
}
