//! The one damage path, and what an attacker earns by it.

use glam::Vec2;

use super::Fight;
use crate::data::Library;
use crate::effect::Dues;
use crate::fighter::Strike;
use crate::tactics::Purpose;
use crate::{
    Answer, BlowKind, Breakdown, Cue, FighterId, Happening, Hit, Id, Micros, Roll, Stat, Weight,
};

/// Damage on its way to a defender.
#[derive(Clone, Copy)]
pub(crate) struct Blow<'a> {
    pub kind: BlowKind,
    pub strike: Option<&'a Strike>,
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

impl<'a> Blow<'a> {
    pub fn plain(
        kind: BlowKind,
        damage: f64,
        attacker: Option<FighterId>,
        from: Option<Vec2>,
        at: Micros,
    ) -> Self {
        Self {
            kind,
            strike: None,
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
        kind: BlowKind,
        strike: &'a Strike,
        attacker: Option<FighterId>,
        from: Option<Vec2>,
        at: Micros,
    ) -> Self {
        let used = data.get(strike.used);
        Self {
            strike: Some(strike),
            breakdown: strike.breakdown,
            poise: used.poise_damage() * strike.breakdown.power,
            weight: used.weight,
            knockback: used.knockback,
            hit_stop: used.hit_stop,
            ..Self::plain(kind, 0.0, attacker, from, at)
        }
    }

    /// The attacker, if the blow came from its own hand.
    pub fn swinger(&self) -> Option<FighterId> {
        self.attacker.filter(|_| self.kind == BlowKind::Swing)
    }
}

/// What a blow is going to do.
#[derive(Clone, Debug)]
pub(super) struct Verdict {
    hit: Hit,
    let_through: f64,
    /// The blow's own, after modifiers.
    poise: f64,
    knockback: f32,
    roll: Option<Roll>,
    dues: Dues,
}

impl Fight<'_> {
    /// Deals one blow from start to finish. A dead fighter takes none.
    pub(crate) fn deal(&mut self, id: FighterId, blow: &Blow) -> Option<Hit> {
        let verdict = self.judge(id, blow)?;
        self.land_blow(id, blow, &verdict);
        Some(self.follow_blow(id, blow, verdict))
    }

    /// Works out the defender's answer and the damage, and hurts nobody yet.
    pub(super) fn judge(&mut self, id: FighterId, blow: &Blow) -> Option<Verdict> {
        Some(&self.fighters[id]).filter(|target| target.is_alive())?;
        let (mut answer, let_through, roll) = match self.answer(id, blow) {
            (Answer::None, all) => self.roll(id, blow).unwrap_or((Answer::None, all, None)),
            (answer, let_through) => (answer, let_through, None),
        };
        let (target, element) = (&self.fighters[id], self.element_of(blow));
        let mut breakdown = Breakdown {
            mark: target.stat(self.data, Stat::DamageTaken, blow.at),
            answer: let_through,
            armor: (1.0 - target.setup.armor) * target.through_shell(self.data, element.is_some()),
            ..blow.breakdown
        };
        let mut tempered = *blow;
        let dues = self.temper(id, &mut tempered, &mut answer, &mut breakdown);
        let (target, blow) = (&self.fighters[id], &tempered);
        let let_through = if answer == Answer::Invulnerable { 0.0 } else { let_through };
        let (damage, stand_in) = (breakdown.total(), target.setup.stand_in);
        let direction = blow.from.and_then(|from| (target.spot() - from).try_normalize());
        let hit = Hit {
            attacker: blow.attacker,
            move_id: blow.strike.map(|strike| self.data.get(strike.used).id.clone()),
            combo: blow.strike.and_then(|it| it.combo).map(|it| self.data.get(it).id.clone()),
            element: element.cloned(),
            kind: blow.kind,
            answer,
            breakdown,
            killed: target.health.is_emptied_by(damage) && !target.setup.immortal && !stand_in,
            on_beat: blow.strike.is_some_and(|strike| strike.on_beat),
            weight: blow.weight,
            position: target.feet(),
            direction: direction.unwrap_or_default(),
        };
        Some(Verdict { hit, let_through, poise: blow.poise, knockback: blow.knockback, roll, dues })
    }

    /// Takes armour, health and poise.
    pub(super) fn land_blow(&mut self, id: FighterId, blow: &Blow, verdict: &Verdict) {
        let &Verdict { ref hit, let_through, poise, knockback, .. } = verdict;
        let blow = &Blow { poise, knockback, ..*blow };
        let (answer, breakdown, damage) = (hit.answer, hit.breakdown, hit.breakdown.total());
        self.emit(id, Happening::Struck(hit.clone()));
        if self.fighters[id].setup.stand_in {
            return;
        }
        if answer.lands() {
            self.hold_both(id, blow, blow.hit_stop);
            self.provoke(id, blow.attacker);
        }
        if let Some(element) = &hit.element {
            self.wear_down(id, element, breakdown.incoming() * let_through);
        }
        let drain = blow.strike.map_or(0.0, |strike| self.data.get(strike.used).mana_damage);
        let drained = drain > 0.0 && self.fighters[id].mana.add(-drain * let_through) < 0.0;
        if damage > 0.0 || drained {
            self.succeed(blow.attacker, id, blow.at);
        }
        let push = hit.direction * blow.knockback;
        let style = blow.strike.and_then(|strike| strike.style.as_ref());
        self.wound(id, damage, blow.attacker, style, push, blow.at);
        match answer {
            _ if hit.killed => {}
            Answer::None | Answer::WrongLineage | Answer::Lessened => {
                self.suffer(id, blow, push, let_through)
            }
            Answer::Blocked => self.block(id, blow, breakdown.incoming(), push),
            Answer::Parried => self.parry(id, blow),
            Answer::RightLineage => {
                blow.swinger().into_iter().for_each(|it| self.leave_open(it, id, blow.at))
            }
            Answer::Dodged | Answer::Invulnerable | Answer::Stopped => {}
        }
    }

    /// Counters, and the effects of triggers.
    pub(super) fn follow_blow(&mut self, id: FighterId, blow: &Blow, verdict: Verdict) -> Hit {
        if let Some(roll) = verdict.roll.filter(|_| !self.fighters[id].setup.stand_in) {
            self.follow_roll(id, &roll, blow.at);
        }
        self.set_off(verdict.dues, blow.at);
        verdict.hit
    }

    pub(super) fn hold_both(&mut self, id: FighterId, blow: &Blow, length: Micros) {
        for held in [Some(id), blow.swinger()].into_iter().flatten() {
            self.fighters[held].clock.hold(blow.at, length);
        }
    }

    /// Takes health. A kill teaches `style`, or the attacker's present one.
    pub(crate) fn wound(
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
        self.emit(id, Happening::Damaged(damage, attacker));
        if !dies {
            return;
        }
        self.die(id, push, at);
        let Some(killer) = attacker.filter(|&killer| self.fighters[killer].team != team) else {
            return;
        };
        let kind = self.fighters[id].brain.as_ref().map(|brain| self.data.get(brain.archetype));
        let worth = kind.map_or(self.tuning(killer).kill_experience, |kind| kind.experience);
        self.teach(killer, style, worth);
    }

    pub(crate) fn heal(&mut self, id: FighterId, amount: f64) -> f64 {
        let fighter = &mut self.fighters[id];
        let restored = if fighter.is_alive() { fighter.health.add(amount) } else { 0.0 };
        if restored > 0.0 {
            self.emit(id, Happening::Healed(restored));
            self.cue(Cue::Healed, id, restored);
        }
        restored
    }

    /// Deals a move's blow and gives the attacker its due.
    pub(crate) fn strike(&mut self, id: FighterId, blow: &Blow) {
        if let Some(hit) = self.deal(id, blow) {
            self.reward(id, blow, &hit);
        }
    }

    /// The move's status on the victim, and what the attacker earns.
    pub(super) fn reward(&mut self, id: FighterId, blow: &Blow, hit: &Hit) {
        if let Some(strike) = blow.strike.filter(|_| hit.answer.lands()) {
            let status = self.data.get(strike.used).effect.as_ref();
            if let Some(status) = status.filter(|_| hit.answer != Answer::Blocked) {
                let status = self.data.named(strike.used.rules, status);
                self.apply_effect(status, blow.attacker, id, hit.breakdown.total(), blow.at);
            }
            if let (Purpose::Basic, Some(attacker)) = (strike.purpose, blow.attacker) {
                self.earn_overdrive(attacker);
            }
        }
        let player = blow.attacker.filter(|&attacker| self.fighters[attacker].hands.is_some());
        if let (Some(attacker), Some(strike), true) = (player, blow.strike, hit.answer.lands()) {
            if hit.answer != Answer::Blocked && !strike.twist.released {
                self.count_hit(attacker, strike);
            }
            self.land_finisher(attacker, strike, id, hit.breakdown.total(), blow.at);
        }
    }

    fn count_hit(&mut self, id: FighterId, strike: &Strike) {
        let tuning = self.tuning(id);
        let fighter = &mut self.fighters[id];
        if strike.earns_special_points {
            fighter.special_points.add(tuning.special_for_hit);
        }
        let now = fighter.cursor;
        let hands = self.hands(id);
        (hands.hit_count, hands.last_hit_at) = (hands.hit_count.saturating_add(1), now);
        let count = hands.hit_count;
        self.emit(id, Happening::HitCountChanged(count));
        self.teach(id, strike.style.as_ref(), tuning.hit_experience);
    }

    pub(super) fn reset_hit_count(&mut self, id: FighterId) {
        let hands = self.fighters[id].hands.as_mut();
        if hands.is_some_and(|hands| std::mem::take(&mut hands.hit_count) > 0) {
            self.emit(id, Happening::HitCountChanged(0));
        }
    }

    pub(crate) fn teach(&mut self, id: FighterId, style: Option<&Id>, amount: u32) {
        let Some(hands) = self.fighters[id].hands.as_ref().filter(|_| amount > 0) else { return };
        let style = style.unwrap_or(hands.book.style()).clone();
        self.emit(id, Happening::Experience(style.clone(), amount));
        self.write_in_book(id, |book| book.add_experience(&style, amount));
    }

    /// Mastery, perks and the effect, for a finisher's first victim only.
    pub(super) fn land_finisher(
        &mut self,
        id: FighterId,
        strike: &Strike,
        victim: FighterId,
        blow_damage: f64,
        at: Micros,
    ) {
        let Some(made) = strike.combo.filter(|_| self.hands(id).note_landing(strike.serial)) else {
            return;
        };
        let (combo, tuning) = (self.data.get(made), self.tuning(id));
        self.emit(id, Happening::FinisherLanded(combo.id.clone()));
        self.write_in_book(id, |book| book.record_landed(&combo.id));
        let rank = self.hands(id).book.rank(&combo.id).unwrap_or(1);
        let fighter = &mut self.fighters[id];
        if rank >= tuning.stamina_perk_rank {
            fighter.stamina.add(self.data.get(strike.used).stamina);
        }
        if rank >= tuning.special_perk_rank {
            fighter.special_points.add(tuning.special_perk_points);
        }
        if let Some(effect) = &combo.effect {
            self.apply_effect(
                self.data.named(made.rules, effect),
                Some(id),
                victim,
                blow_damage,
                at,
            );
        }
    }
}
