//! How a target meets a hit: invulnerability, dodges, guards and parries.

use glam::Vec2;

use super::{Answer, Attack, HitKind, PendingHit};
use crate::base::{FighterId, Micros, is_ahead};
use crate::fight::{Fight, FightEvent, Layers, MoveKind, MoveStart, Pool, Protection, Stages};

impl Fight<'_> {
    /// The first stage of a hit: how the target meets it.
    pub(crate) fn defend(&mut self, pending: &mut PendingHit) {
        let target = &self.fighters[pending.target];
        if target.clock.local(pending.attack.at) < target.invulnerable_until {
            return pending.set_answer(Answer::Invulnerable, 0.0);
        }
        let mut met =
            Layers::override_defence(self, pending).unwrap_or_else(|| self.dodge_or_guard(pending));
        if met.0 == Answer::None {
            met = Layers::last_defence(self, pending).unwrap_or(met);
        }
        pending.set_answer(met.0, met.1);
    }

    /// The answer, and the share that it lets through.
    fn dodge_or_guard(&self, pending: &PendingHit) -> (Answer, f64) {
        let PendingHit { attack, target: id, .. } = pending;
        let (target, tuning) = (&self.fighters[*id], self.tuning(*id));
        let now = target.clock.local(attack.at);
        let is = |protection| target.is_protected(self.data, protection, now);
        if is(Protection::Invulnerable) {
            return (Answer::Dodged, 0.0);
        }
        let in_front = |from| is_ahead(target.facing, from - target.spot(), tuning.guard_degrees);
        let unblockable = attack.used(self.data).is_some_and(|used| used.unblockable)
            || attack.kind == HitKind::Hazard
            || attack.move_use.as_ref().is_some_and(|it| it.modifiers.unblockable);
        let is_free = target.active_move().is_none();
        match () {
            () if unblockable || !attack.from.is_some_and(in_front) => (Answer::None, 1.0),
            () if is(Protection::Parrying) => (Answer::Parried, 0.0),
            () if is(Protection::Guarding) || (is_free && target.is_guarding(self.data)) => {
                (Answer::Blocked, tuning.guard_leak)
            }
            () => (Answer::None, 1.0),
        }
    }

    pub(crate) fn block(&mut self, pending: &PendingHit) {
        let (id, damage) = (pending.target, pending.hit.breakdown.incoming());
        let tuning = self.tuning(id);
        let target = &mut self.fighters[id];
        target.spend_stamina(damage * tuning.guard_stamina, tuning);
        if target.stats[Pool::Stamina].now <= 0.0 {
            self.break_guard(id, pending.push(), pending.attack.at);
        }
    }

    /// A guard that is up is knocked aside, and none can be raised for a while.
    pub(crate) fn break_guard(&mut self, id: FighterId, push: Vec2, at: Micros) {
        let tuning = self.tuning(id);
        let target = &mut self.fighters[id];
        let (was_up, now) = (target.is_guarding(self.data), target.clock.local(at));
        let was_whole = now >= target.guard_broken_until;
        target.stats[Pool::Stamina].now = 0.0;
        target.stats.stamina_returns_at = now + tuning.stamina_delay;
        target.guard_broken_until = now + tuning.guard_broken;
        if was_whole {
            self.emit(id, FightEvent::GuardBroken);
        }
        if was_up {
            self.react(id, "guard_break", 1.0, push, at);
        }
    }

    /// The move's counter, or the stock parry. An attack that parries in passing goes on.
    fn follow_parry(&mut self, id: FighterId, attack: &Attack) {
        let (data, fighter) = (self.data, &mut self.fighters[id]);
        let it = fighter.active_move();
        let counter = it.and_then(|it| {
            let used = it.move_use.used;
            Some((data.named(used.rules, data.get(used).counter.as_ref()?), it.telegraphed))
        });
        let start = match counter {
            Some((used, telegraphed)) => {
                let way = attack.from.map(|from| from - fighter.spot());
                MoveStart { telegraphed, aim: attack.attacker, way, ..MoveStart::of(used) }
            }
            None if it.is_some_and(|it| !it.kind.guards()) => return,
            None => MoveStart::of(fighter.stock_move(MoveKind::Parry)),
        };
        fighter.cursor = fighter.clock.local(attack.at);
        self.start_move(id, start);
    }

    pub(crate) fn parry(&mut self, pending: &PendingHit) {
        let (id, attack) = (pending.target, &pending.attack);
        let tuning = self.tuning(id);
        self.hit_stop_both(pending, tuning.parry_hit_stop);
        self.follow_parry(id, attack);
        let target = &mut self.fighters[id];
        target.stats[Pool::SpecialPoints].add(tuning.special_for_parry);
        let facing = target.facing;

        let attacker = attack.attacker.filter(|&attacker| attacker != id);
        let by_hand = matches!(attack.kind, HitKind::Swing | HitKind::Direct | HitKind::Touch);
        if let Some(attacker) = attacker.filter(|_| by_hand) {
            self.react(attacker, "stagger", 1.0, facing * 0.5, attack.at);
        }
    }
}
