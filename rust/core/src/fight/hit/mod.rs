//! The one damage path, and what an attacker earns by it.

mod contacts;
mod defence;
mod hitstun;
mod projectiles;
mod swings;
mod zones;

pub(crate) use contacts::*;
pub use projectiles::*;
pub(crate) use swings::*;

use glam::Vec2;

use crate::base::{FighterId, Id, Micros};
use crate::data::Library;
use crate::fight::{
    Answer, Breakdown, EventKind, Fight, Hit, HitKind, MoveUse, PendingTriggers, Stat,
    TriggerEvent, Weight,
};
use crate::rules::rolls::Roll;
use crate::rules::tactics::Purpose;

/// Damage on its way to a defender.
#[derive(Clone, Copy)]
pub(crate) struct Attack<'a> {
    pub kind: HitKind,
    pub move_use: Option<&'a MoveUse>,
    pub attacker: Option<FighterId>,
    /// Where it comes from. A blow from nowhere can't be guarded.
    pub from: Option<Vec2>,
    pub at: Micros,
    pub breakdown: Breakdown,
    pub poise: f64,
    pub weight: Weight,
    pub knockback: f32,
    pub hit_stop: Micros,
}

impl<'a> Attack<'a> {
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
            from,
            at,
            breakdown: Breakdown::plain(damage),
            poise: damage,
            weight: Weight::Light,
            knockback: 0.0,
            hit_stop: Micros::ZERO,
        }
    }

    pub fn of(
        data: &Library,
        kind: HitKind,
        move_use: &'a MoveUse,
        attacker: Option<FighterId>,
        from: Option<Vec2>,
        at: Micros,
    ) -> Self {
        let used = data.get(move_use.used);
        Self {
            move_use: Some(move_use),
            breakdown: move_use.breakdown,
            poise: used.poise_damage() * move_use.breakdown.power,
            weight: used.weight,
            knockback: used.knockback,
            hit_stop: used.hit_stop,
            ..Self::plain(kind, 0.0, attacker, from, at)
        }
    }

    /// The attacker, if the blow came from its own hand.
    pub fn swinger(&self) -> Option<FighterId> {
        self.attacker.filter(|_| self.kind == HitKind::Swing)
    }
}

/// What a blow is going to do.
#[derive(Clone, Debug)]
pub(crate) struct PendingHit {
    hit: Hit,
    let_through: f64,
    /// The blow's own, after modifiers.
    poise: f64,
    knockback: f32,
    roll: Option<Roll>,
    triggers: PendingTriggers,
}

impl Fight<'_> {
    /// Deals one blow from start to finish. A dead fighter takes none.
    pub(crate) fn deal(&mut self, id: FighterId, attack: &Attack) -> Option<Hit> {
        let pending = self.judge(id, attack)?;
        self.land_hit(id, attack, &pending);
        Some(self.follow_hit(id, attack, pending))
    }

    /// Works out the defender's answer and the damage, and hurts nobody yet.
    pub(crate) fn judge(&mut self, id: FighterId, attack: &Attack) -> Option<PendingHit> {
        Some(&self.fighters[id]).filter(|target| target.is_alive())?;
        let (mut answer, let_through, roll) = match self.answer(id, attack) {
            (Answer::None, all) => self.roll(id, attack).unwrap_or((Answer::None, all, None)),
            (answer, let_through) => (answer, let_through, None),
        };
        let (target, element) = (&self.fighters[id], self.element_of(attack));
        let mut breakdown = Breakdown {
            mark: target.stat(self.data, Stat::DamageTaken, attack.at),
            answer: let_through,
            armor: (1.0 - target.setup.armor) * target.through_armor(self.data, element.is_some()),
            ..attack.breakdown
        };
        let mut modified = *attack;
        let triggers = self.apply_modifiers(id, &mut modified, &mut answer, &mut breakdown);
        let (target, attack) = (&self.fighters[id], &modified);
        let let_through = if answer == Answer::Invulnerable { 0.0 } else { let_through };
        let (damage, stand_in) = (breakdown.total(), target.setup.stand_in);
        let direction = attack.from.and_then(|from| (target.spot() - from).try_normalize());
        let hit = Hit {
            attacker: attack.attacker,
            move_id: attack.move_use.map(|move_use| self.data.get(move_use.used).id.clone()),
            combo: attack.move_use.and_then(|it| it.combo).map(|it| self.data.get(it).id.clone()),
            element: element.cloned(),
            kind: attack.kind,
            answer,
            breakdown,
            killed: target.health.is_emptied_by(damage) && !target.setup.immortal && !stand_in,
            on_beat: attack.move_use.is_some_and(|move_use| move_use.on_beat),
            weight: attack.weight,
            position: target.feet(),
            direction: direction.unwrap_or_default(),
        };
        Some(PendingHit {
            hit,
            let_through,
            poise: attack.poise,
            knockback: attack.knockback,
            roll,
            triggers,
        })
    }

    /// Takes armour, health and poise.
    pub(crate) fn land_hit(&mut self, id: FighterId, attack: &Attack, pending: &PendingHit) {
        let &PendingHit { ref hit, let_through, poise, knockback, .. } = pending;
        let attack = &Attack { poise, knockback, ..*attack };
        let (answer, breakdown, damage) = (hit.answer, hit.breakdown, hit.breakdown.total());
        self.emit(id, EventKind::Struck(hit.clone()));
        if self.fighters[id].setup.stand_in {
            return;
        }
        if answer.lands() {
            self.hit_stop_both(id, attack, attack.hit_stop);
            self.aggro(id, attack.attacker);
        }
        if let Some(element) = &hit.element {
            self.wear_down(id, element, breakdown.incoming() * let_through);
        }
        let drain =
            attack.move_use.map_or(0.0, |move_use| self.data.get(move_use.used).mana_damage);
        let drained = drain > 0.0 && self.fighters[id].mana.add(-drain * let_through) < 0.0;
        if damage > 0.0 || drained {
            self.award_morale(attack.attacker, id, attack.at);
        }
        let push = hit.direction * attack.knockback;
        let style = attack.move_use.and_then(|move_use| move_use.style.as_ref());
        self.lose_health(id, damage, attack.attacker, style, push, attack.at);
        match answer {
            _ if hit.killed => {}
            Answer::None | Answer::WrongLineage | Answer::Lessened => {
                self.react_to_hit(id, attack, push, let_through)
            }
            Answer::Blocked => self.block(id, attack, breakdown.incoming(), push),
            Answer::Parried => self.parry(id, attack),
            Answer::RightLineage => {
                attack.swinger().into_iter().for_each(|it| self.leave_open(it, id, attack.at))
            }
            Answer::Dodged | Answer::Invulnerable | Answer::Stopped => {}
        }
    }

    /// Counters, and the effects of triggers.
    pub(crate) fn follow_hit(
        &mut self,
        id: FighterId,
        attack: &Attack,
        pending: PendingHit,
    ) -> Hit {
        if let Some(roll) = pending.roll.filter(|_| !self.fighters[id].setup.stand_in) {
            self.follow_roll(id, &roll, attack.at);
        }
        self.apply_triggers(pending.triggers, attack.at);
        pending.hit
    }

    pub(crate) fn hit_stop_both(&mut self, id: FighterId, attack: &Attack, length: Micros) {
        for held in [Some(id), attack.swinger()].into_iter().flatten() {
            self.fighters[held].clock.hold(attack.at, length);
        }
    }

    /// Takes health. A kill teaches `style`, or the attacker's present one.
    pub(crate) fn lose_health(
        &mut self,
        id: FighterId,
        damage: f64,
        attacker: Option<FighterId>,
        style: Option<&Id>,
        push: Vec2,
        at: Micros,
    ) {
        if damage <= 0.0 {
            return;
        }
        let target = &mut self.fighters[id];
        let floor = if target.setup.immortal { target.health.now.min(1.0) } else { 0.0 };
        target.health.now = target.health.plus(-damage).now.max(floor);
        let (dies, team) = (target.health.now <= 0.0, target.team);
        self.emit(id, EventKind::Damaged(damage, attacker));
        if !dies {
            return;
        }
        self.die(id, push, at);
        let Some(killer) = attacker.filter(|&killer| self.fighters[killer].team != team) else {
            return;
        };
        let kind = self.fighters[id].brain.as_ref().map(|brain| self.data.get(brain.archetype));
        let worth = kind.map_or(self.tuning(killer).kill_experience, |kind| kind.experience);
        self.give_experience(killer, style, worth);
    }

    pub(crate) fn heal(&mut self, id: FighterId, amount: f64) -> f64 {
        let fighter = &mut self.fighters[id];
        let restored = if fighter.is_alive() { fighter.health.add(amount) } else { 0.0 };
        if restored > 0.0 {
            self.emit(id, EventKind::Healed(restored));
            self.fire_triggers(TriggerEvent::Healed, id, restored);
        }
        restored
    }

    /// Deals a move's blow and gives the attacker its due.
    pub(crate) fn deal_move(&mut self, id: FighterId, attack: &Attack) {
        if let Some(hit) = self.deal(id, attack) {
            self.reward(id, attack, &hit);
        }
    }

    /// The move's status on the victim, and what the attacker earns.
    pub(crate) fn reward(&mut self, id: FighterId, attack: &Attack, hit: &Hit) {
        if let Some(move_use) = attack.move_use.filter(|_| hit.answer.lands()) {
            let status = self.data.get(move_use.used).effect.as_ref();
            if let Some(status) = status.filter(|_| hit.answer != Answer::Blocked) {
                let status = self.data.named(move_use.used.rules, status);
                self.apply_effect(status, attack.attacker, id, hit.breakdown.total(), attack.at);
            }
            if let (Purpose::Basic, Some(attacker)) = (move_use.purpose, attack.attacker) {
                self.earn_overdrive(attacker);
            }
        }
        let player = attack.attacker.filter(|&attacker| self.fighters[attacker].input.is_some());
        if let (Some(attacker), Some(move_use), true) =
            (player, attack.move_use, hit.answer.lands())
        {
            if hit.answer != Answer::Blocked && !move_use.modifiers.released {
                self.count_hit(attacker, move_use);
            }
            self.land_finisher(attacker, move_use, id, hit.breakdown.total(), attack.at);
        }
    }

    fn count_hit(&mut self, id: FighterId, move_use: &MoveUse) {
        let tuning = self.tuning(id);
        let fighter = &mut self.fighters[id];
        if move_use.earns_special_points {
            fighter.special_points.add(tuning.special_for_hit);
        }
        let now = fighter.cursor;
        let input = self.input(id);
        (input.hit_count, input.last_hit_at) = (input.hit_count.saturating_add(1), now);
        let count = input.hit_count;
        self.emit(id, EventKind::HitCountChanged(count));
        self.give_experience(id, move_use.style.as_ref(), tuning.hit_experience);
    }

    pub(crate) fn reset_hit_count(&mut self, id: FighterId) {
        let input = self.fighters[id].input.as_mut();
        if input.is_some_and(|input| std::mem::take(&mut input.hit_count) > 0) {
            self.emit(id, EventKind::HitCountChanged(0));
        }
    }

    pub(crate) fn give_experience(&mut self, id: FighterId, style: Option<&Id>, amount: u32) {
        let Some(input) = self.fighters[id].input.as_ref().filter(|_| amount > 0) else { return };
        let style = style.unwrap_or(input.book.style()).clone();
        self.emit(id, EventKind::Experience(style.clone(), amount));
        self.write_in_book(id, |book| book.add_experience(&style, amount));
    }

    /// Mastery, perks and the effect, for a finisher's first victim only.
    pub(crate) fn land_finisher(
        &mut self,
        id: FighterId,
        move_use: &MoveUse,
        victim: FighterId,
        hit_damage: f64,
        at: Micros,
    ) {
        let Some(made) = move_use.combo.filter(|_| self.input(id).note_landing(move_use.serial))
        else {
            return;
        };
        let (combo, tuning) = (self.data.get(made), self.tuning(id));
        self.emit(id, EventKind::FinisherLanded(combo.id.clone()));
        self.write_in_book(id, |book| book.record_landed(&combo.id));
        let rank = self.input(id).book.rank(&combo.id).unwrap_or(1);
        let fighter = &mut self.fighters[id];
        if rank >= tuning.stamina_perk_rank {
            fighter.stamina.add(self.data.get(move_use.used).stamina);
        }
        if rank >= tuning.special_perk_rank {
            fighter.special_points.add(tuning.special_perk_points);
        }
        if let Some(effect) = &combo.effect {
            self.apply_effect(
                self.data.named(made.rules, effect),
                Some(id),
                victim,
                hit_damage,
                at,
            );
        }
    }
}
