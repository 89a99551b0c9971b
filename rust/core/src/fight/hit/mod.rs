//! The one path of every hit. An [`Attack`] that reaches a target becomes a [`PendingHit`], which
//! passes through these stages:
//!
//! 1. defence: invulnerability, dodges, guards and the rules' own answers;
//! 2. modifiers: armour, the rules' factors, both parties' stats and the dice for a critical;
//! 3. the host, if it has asked for a say;
//! 4. triggers, which may stop the hit or save its target;
//! 5. landing: health, hit-stop and hitstun;
//! 6. finishing: effects, and what the attacker earns.

mod contacts;
mod defence;
mod hitstun;
mod host;
mod lag;
mod projectiles;
mod report;
mod swings;
mod touch;
mod zones;

pub(crate) use contacts::*;
use glam::Vec2;
pub use host::*;
pub(crate) use lag::*;
pub use projectiles::*;
pub use report::*;
use serde::{Deserialize, Serialize};
pub(crate) use swings::*;
pub(crate) use touch::*;

use crate::base::{FighterId, Id, Micros, raised};
use crate::data::Library;
use crate::fight::{
    Fight, FightEvent, Layers, Move, MoveUse, Part, PendingTriggers, PlaceId, Pool, Stages,
    TriggerEvent, Weight,
};

/// One swing, shot or blast, however many fighters it reaches.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Attack {
    pub kind: HitKind,
    pub move_use: Option<MoveUse>,
    pub attacker: Option<FighterId>,
    /// The place that deals it, if no fighter does.
    pub place: Option<PlaceId>,
    /// Where it comes from. An attack from nowhere can't be guarded.
    pub from: Option<Vec2>,
    pub at: Micros,
    pub breakdown: Breakdown,
    pub poise: f64,
    pub weight: Weight,
    pub knockback: f32,
    pub hit_stop: Micros,
    /// Where it meets the victim that it is being dealt to, if a shape or a shot found that one.
    pub touch: Option<Touch>,
}

impl Attack {
    /// An attack with no move, which costs as much poise as health.
    pub fn plain(
        kind: HitKind,
        damage: f64,
        attacker: Option<FighterId>,
        from: Option<Vec2>,
        at: Micros,
    ) -> Self {
        Self {
            kind,
            move_use: None,
            attacker,
            place: None,
            from,
            at,
            breakdown: Breakdown::plain(damage),
            poise: damage,
            weight: Weight::Light,
            knockback: 0.0,
            hit_stop: Micros::ZERO,
            touch: None,
        }
    }

    pub fn of(
        data: &Library,
        kind: HitKind,
        move_use: MoveUse,
        attacker: Option<FighterId>,
        from: Option<Vec2>,
        at: Micros,
    ) -> Self {
        let used = data.get(move_use.used);
        Self {
            breakdown: move_use.damage.breakdown(),
            poise: used.poise_damage() * move_use.damage.power,
            weight: used.weight,
            knockback: used.knockback,
            hit_stop: used.hit_stop,
            move_use: Some(move_use),
            ..Self::plain(kind, 0.0, attacker, from, at)
        }
    }

    pub fn used<'a>(&self, data: &'a Library) -> Option<&'a Move> {
        self.move_use.as_ref().map(|it| data.get(it.used))
    }
}

/// A hit on its way through the stages.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PendingHit {
    pub attack: Attack,
    pub target: FighterId,
    /// What the stages have made of it so far.
    pub hit: Hit,
    /// The share that got past the defence, for poise, mana and armour.
    pub let_through: f64,
    pub triggers: PendingTriggers,
}

impl PendingHit {
    /// The attacker, if the hit came from its own hand.
    pub fn swinger(&self) -> Option<FighterId> {
        self.hit.attacker.filter(|_| self.hit.kind == HitKind::Swing)
    }

    pub fn push(&self) -> Vec2 {
        self.hit.direction * self.hit.knockback
    }

    pub fn set_answer(&mut self, answer: Answer, let_through: f64) {
        (self.hit.answer, self.let_through) = (answer, let_through);
        (self.hit.breakdown.answer, self.hit.breakdown.set_to) = (let_through, None);
    }
}

impl Fight<'_> {
    /// Runs one hit through every stage. The dead take none. One that the host wants a say in is
    /// put off until the step can stop for it.
    pub fn deal(&mut self, target: FighterId, attack: Attack) -> Option<Hit> {
        if self.involves_host(target, &attack) {
            self.defer_hit(target, attack);
            return None;
        }
        let pending = self.begin_hit(target, attack)?;
        self.complete_hit(pending)
    }

    /// Stages 1 and 2, which hurt nobody yet.
    pub fn begin_hit(&mut self, id: FighterId, attack: Attack) -> Option<PendingHit> {
        let target = self.fighters.get(id).filter(|target| target.is_alive())?;
        let attacker = attack.attacker.filter(|&attacker| self.fighters.contains_key(attacker));
        let attack = Attack { attacker, ..attack };
        let direction = attack.from.and_then(|from| (target.spot() - from).try_normalize());
        // A move that nobody makes throws its victim backward.
        let is_unmade = attack.kind == HitKind::Direct && attack.move_use.is_some();
        let direction = direction.or(is_unmade.then_some(-target.facing));
        let facing_side = raised(direction.unwrap_or_default() * -target.radius, 0.0);
        let mut hit = Hit {
            attacker,
            move_id: attack.used(self.data).map(|used| used.id.clone()),
            combo: attack.move_use.as_ref().and_then(|it| it.combo.clone()),
            element: self.element_of(&attack).cloned(),
            kind: attack.kind,
            answer: Answer::None,
            breakdown: attack.breakdown,
            factors: Vec::new(),
            poise: attack.poise,
            knockback: attack.knockback,
            killed: false,
            critical: false,
            on_beat: attack.move_use.as_ref().is_some_and(|it| it.on_beat),
            weight: attack.weight,
            position: target.feet(),
            direction: direction.unwrap_or_default(),
            contact: attack.touch.map_or(target.chest() + facing_side, |it| it.point),
            hurt_shape: attack.touch.and_then(|it| it.hurt_shape),
        };
        attack.touch.inspect(|it| it.add_factors_to(&mut hit));
        let mut pending = PendingHit {
            attack,
            target: id,
            hit,
            let_through: 1.0,
            triggers: PendingTriggers::new(),
        };
        self.defend(&mut pending);
        self.apply_modifiers(&mut pending);
        pending.hit.killed = self.would_kill(&pending);
        Some(pending)
    }

    /// Stages 4 to 6, for a hit that lands by itself.
    pub fn complete_hit(&mut self, mut pending: PendingHit) -> Option<Hit> {
        self.collect_hit_triggers(&mut pending);
        self.land_hit(&mut pending).then(|| self.finish_hit(pending))
    }

    pub fn would_kill(&self, pending: &PendingHit) -> bool {
        let target = &self.fighters[pending.target];
        target.is_mortal()
            && target.stats[Pool::Health].is_emptied_by(pending.hit.breakdown.total())
    }

    /// Stage 5. Says whether the target was still there, which the host may have changed.
    pub fn land_hit(&mut self, pending: &mut PendingHit) -> bool {
        if !self.forget_departed(pending) {
            return false;
        }
        pending.hit.killed = self.would_kill(pending);
        let PendingHit { attack, target, hit, let_through, .. } = &*pending;
        let (id, damage) = (*target, hit.breakdown.total());
        self.emit(id, FightEvent::Struck(hit.clone()));
        if self.fighters[id].setup.stand_in {
            return true;
        }
        if hit.answer.lands() {
            self.hit_stop_both(pending, attack.hit_stop);
        }
        Layers::hit_landing(self, pending);
        let drain = attack.used(self.data).map_or(0.0, |used| used.mana_damage);
        let drained =
            drain > 0.0 && self.fighters[id].stats[Pool::Mana].add(-drain * let_through) < 0.0;
        if damage > 0.0 || drained {
            Layers::harmed(self, id, hit.attacker, attack.at);
        }
        self.lose_health(
            id,
            damage,
            hit.attacker,
            attack.move_use.as_ref(),
            pending.push(),
            attack.at,
        );
        if !hit.killed {
            Layers::hit_taken(self, pending);
            match hit.answer {
                Answer::Blocked => self.block(pending),
                Answer::Parried => self.parry(pending),
                answer if answer.lands() => self.react_to_hit(pending),
                _ => {}
            }
        }
        true
    }

    /// Stage 6.
    pub fn finish_hit(&mut self, mut pending: PendingHit) -> Hit {
        Layers::hit_landed(self, &pending);
        self.apply_triggers(std::mem::take(&mut pending.triggers), pending.attack.at);
        let PendingHit { attack, target, hit, .. } = &pending;
        if let Some(move_use) = &attack.move_use
            && let Some(effect) = &self.data.get(move_use.used).effect
            && hit.answer.gets_through()
        {
            let effect = self.data.named(move_use.used.rules, effect);
            self.apply_effect(effect, hit.attacker, *target, hit.breakdown.total(), attack.at);
        }
        self.note_contact(&pending);
        Layers::hit_finished(self, &pending);
        pending.hit
    }

    /// A move that has struck may now be cancelled, or bounce.
    fn note_contact(&mut self, PendingHit { attack, hit, .. }: &PendingHit) {
        let Some((id, move_use)) = hit.attacker.zip(attack.move_use.as_ref()) else { return };
        let running = self.fighters.get_mut(id).and_then(|it| it.active_move_mut());
        let Some(it) = running.filter(|it| it.move_use.serial == move_use.serial) else { return };
        it.has_hit |= hit.answer.lands();
        // A foe that is still blinking from the last blow is as good to spring off.
        if hit.kind == HitKind::Swing && (hit.answer.lands() || hit.answer == Answer::Invulnerable)
        {
            self.bounce(id, move_use);
        }
    }

    /// The move's own element, or else one that an effect lends the attacker's moves.
    fn element_of(&self, attack: &Attack) -> Option<&Id> {
        attack.used(self.data)?.element.as_ref().or_else(|| {
            self.fighters[attack.attacker?].parts(self.data, attack.at).find_map(
                |part| match part {
                    Part::Imbue(element) => Some(element),
                    _ => None,
                },
            )
        })
    }

    pub fn hit_stop_both(&mut self, pending: &PendingHit, length: Micros) {
        for held in [Some(pending.target), pending.swinger()].into_iter().flatten() {
            self.fighters[held].clock.hold(pending.attack.at, length);
        }
    }

    /// Takes health, for a hit or for an effect's tick.
    pub fn lose_health(
        &mut self,
        id: FighterId,
        damage: f64,
        attacker: Option<FighterId>,
        with: Option<&MoveUse>,
        push: Vec2,
        at: Micros,
    ) {
        if damage <= 0.0 {
            return;
        }
        let target = &mut self.fighters[id];
        let health = &mut target.stats[Pool::Health];
        let floor = if target.setup.immortal { health.now.min(1.0) } else { 0.0 };
        health.now = health.plus(-damage).now.max(floor);
        let dies = health.now <= 0.0;
        target.delay_regen(self.data, Pool::Health, at);
        self.emit(id, FightEvent::Damaged(damage, attacker));
        if dies {
            self.die(id, push, at);
            let is_ally = |it| self.teams.are_allied(&self.fighters[it], &self.fighters[id]);
            if let Some(killer) = attacker.filter(|&it| !is_ally(it)) {
                Layers::killed(self, id, killer, with);
            }
        }
    }

    pub fn heal(&mut self, id: FighterId, amount: f64) -> f64 {
        let fighter = &mut self.fighters[id];
        let restored =
            if fighter.is_alive() { fighter.stats[Pool::Health].add(amount) } else { 0.0 };
        if restored > 0.0 {
            self.emit(id, FightEvent::Healed(restored));
            self.fire_triggers(TriggerEvent::Healed, id, restored);
        }
        restored
    }
}
