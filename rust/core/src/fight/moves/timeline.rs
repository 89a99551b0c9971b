//! Runs a fighter from one boundary to the next, so that no time is lost at a phase's end.

use smallvec::SmallVec;

use super::{Delivery, Move};
use crate::base::{FighterId, Micros};
use crate::control::combo::Combo;
use crate::control::input::can_pay;
use crate::data::Ref;
use crate::fight::{
    Action, ActiveMove, Breakdown, ConditionContext, EventKind, Fight, MoveModifiers, MoveUse,
    Phase, Stat, TriggerEvent,
};
use crate::rules::tactics::Purpose;

/// How a move is to be started.
#[derive(Clone, Copy)]
pub(crate) struct MoveStart {
    pub used: Ref<Move>,
    pub combo: Option<Ref<Combo>>,
    pub on_beat: bool,
    pub special: bool,
    pub held: bool,
    pub released: bool,
    /// An enemy's attack: it telegraphs, and pays nothing.
    pub by_brain: bool,
    pub aim: Option<FighterId>,
    pub purpose: Purpose,
}

impl MoveStart {
    pub fn of(used: Ref<Move>) -> Self {
        let [on_beat, special, held, released, by_brain] = [false; 5];
        Self {
            used,
            combo: None,
            on_beat,
            special,
            held,
            released,
            by_brain,
            aim: None,
            purpose: Purpose::Chosen,
        }
    }
}

/// When several fall at one moment, they are crossed in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Boundary {
    Landing,
    Action,
    Buffered,
    HeldGuard,
    Rest,
    Basics,
}

/// Why a timeline has stopped short: what comes next may strike someone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pause {
    /// Its move is about to become active, or to begin its next hit.
    Hit,
    /// Its swing has moved on, and may reach someone new.
    Sweep,
}

impl Fight<'_> {
    /// Runs to the end of the slice, or to a pause that [`Self::strike_at`] gets it past.
    pub(crate) fn run_timeline(&mut self, id: FighterId) -> Option<Pause> {
        loop {
            let next = self.next_boundary(id);
            let fighter = &self.fighters[id];
            let end = fighter.clock.local(self.now);
            match next {
                Some((at, boundary)) if at <= fighter.cursor => {
                    if self.begins_hit(id, boundary) {
                        // Hit-stop may have put that moment off until a later slice.
                        return (fighter.cursor <= end).then_some(Pause::Hit);
                    }
                    self.cross(id, boundary);
                }
                _ if fighter.cursor >= end => return None,
                _ => {
                    self.advance_to(id, next.map_or(end, |(at, _)| at.min(end)));
                    if self.fighters[id].swinging(self.data).is_some() {
                        return Some(Pause::Sweep);
                    }
                }
            }
        }
    }

    /// Does what it paused for, unless an earlier blow has interrupted it or put it off.
    pub(crate) fn strike_at(&mut self, id: FighterId, pause: Pause, moment: Micros) {
        if pause == Pause::Sweep {
            self.swing(id);
        }
        let fighter = &self.fighters[id];
        let is_due = self.moment(id) == moment && fighter.cursor <= fighter.clock.local(self.now);
        if let Some((at, boundary)) = self.next_boundary(id)
            && is_due
            && at <= fighter.cursor
            && self.begins_hit(id, boundary)
        {
            self.cross(id, boundary);
        }
    }

    fn begins_hit(&self, id: FighterId, boundary: Boundary) -> bool {
        let active_move = self.fighters[id].active_move().filter(|_| boundary == Boundary::Action);
        active_move.is_some_and(|it| match it.phase {
            Phase::Windup => !it.held,
            Phase::Active => it.hit < self.data.get(it.move_use.used).hits,
            Phase::Charge | Phase::Recovery => false,
        })
    }

    fn next_boundary(&self, id: FighterId) -> Option<(Micros, Boundary)> {
        let fighter = &self.fighters[id];
        let free = matches!(fighter.action, Action::Free);
        let guard_waits = fighter.input.as_ref().is_some_and(|input| input.guard_held);
        let guard_returns = free && guard_waits && fighter.flight.is_none();
        let rest_ends = fighter.brain.as_ref().and_then(|brain| brain.rest_until);
        [
            (fighter.flight.map(|flight| flight.lands_at()), Boundary::Landing),
            (self.action_boundary(id), Boundary::Action),
            (self.buffered_at(id), Boundary::Buffered),
            (guard_returns.then_some(fighter.guard_broken_until), Boundary::HeldGuard),
            (rest_ends, Boundary::Rest),
            (fighter.basics_resume_at(), Boundary::Basics),
        ]
        .into_iter()
        .filter_map(|(at, boundary)| Some((at?.max(fighter.cursor), boundary)))
        .min()
    }

    fn action_boundary(&self, id: FighterId) -> Option<Micros> {
        let (fighter, tuning) = (&self.fighters[id], self.tuning(id));
        match &fighter.action {
            Action::Free | Action::Dead(_) => None,
            Action::Dodge { started } => Some(*started + tuning.dodge_time),
            Action::Parry { started } => Some(*started + tuning.guard_tap),
            Action::Guard { started, .. } => {
                let held = fighter.input.as_ref().is_some_and(|input| input.guard_held);
                (!held).then_some(*started + tuning.guard_tap)
            }
            Action::Hitstun(hitstun) => hitstun.ends_at(),
            Action::Move(it) => {
                let used = self.data.get(it.move_use.used);
                Some(match it.phase {
                    Phase::Windup => it.active_at(),
                    Phase::Charge if !it.held => fighter.cursor,
                    Phase::Charge => {
                        let charges = &self.data.get(fighter.input.as_ref()?.weapon).charges;
                        let full = charges.last().map_or(Micros::ZERO, |charge| charge.after);
                        let next = charges.get(usize::from(it.charge_stage));
                        it.active_at() + next.map_or(full + tuning.charge_hold, |next| next.after)
                    }
                    Phase::Active => it.active_at() + it.active.part(it.hit, used.hits),
                    Phase::Recovery => it.recovery_at() + used.recovery,
                })
            }
        }
    }

    fn cross(&mut self, id: FighterId, boundary: Boundary) {
        match boundary {
            Boundary::Landing => self.land(id),
            Boundary::Buffered => self.start_buffered(id),
            Boundary::HeldGuard => self.raise_guard(id, false),
            Boundary::Rest => self.end_rest(id),
            Boundary::Basics => self.resume_basics(id),
            Boundary::Action => match self.fighters[id].active_move().map(|it| it.phase) {
                Some(Phase::Windup) => self.end_windup(id),
                Some(Phase::Charge) => self.charge_on(id),
                Some(Phase::Active) => self.end_hit(id),
                Some(Phase::Recovery) | None => {
                    self.set_action(id, Action::Free);
                    self.action_ended(id);
                    self.follow_lock(id);
                }
            },
        }
    }

    /// Every change of action comes through here, so that a move always gets its end.
    pub(crate) fn set_action(&mut self, id: FighterId, action: Action) {
        let fighter = &mut self.fighters[id];
        fighter.wake();
        fighter.action_count = fighter.action_count.wrapping_add(1);
        let Action::Move(ended) = std::mem::replace(&mut fighter.action, action) else { return };
        let used = self.data.get(ended.move_use.used);
        if used.plunges && ended.phase == Phase::Windup {
            self.take_flight(id, 0.0, self.tuning(id).gravity);
        }
        self.emit(id, EventKind::MoveEnded(used.id.clone(), ended.phase == Phase::Recovery));
        if ended.phase == Phase::Windup {
            self.withdraw_prompt(&ended.move_use);
        }
        self.scratch.active_moves.keep(ended);
    }

    pub(crate) fn start_move(&mut self, id: FighterId, start: MoveStart) {
        let (data, used) = (self.data, self.data.get(start.used));
        self.set_action(id, Action::Free);
        let move_use = self.new_move_use(Some(id), start);
        let (scale, tuning) = (self.settings.telegraph_scale, self.tuning(id));
        let fighter = &mut self.fighters[id];
        let telegraph = used.telegraph.filter(|_| start.by_brain).map(|it| it.times(scale));
        let slowness = fighter.factor(data, Stat::Windup, Some(used), fighter.present());
        if !start.by_brain {
            fighter.spend_stamina(fighter.stamina_cost(data, Some(used)), tuning);
            fighter.mana.add(-used.mana);
            fighter.special_points.add(if start.special { -used.special_points } else { 0.0 });
            fighter.turn_to(fighter.heading);
        }
        if used.plunges {
            fighter.flight = None;
        }
        let active_move = ActiveMove {
            move_use,
            phase: Phase::Windup,
            started: fighter.cursor,
            windup: telegraph.unwrap_or(used.windup).times(slowness),
            active: used.active,
            telegraphed: start.by_brain,
            held: start.held,
            charge_stage: 0,
            released: start.released,
            advance_left: used.advance,
            mark: fighter.position,
            hit: 1,
            victims: SmallVec::new(),
            start_height: fighter.height,
        };
        let active_move = self.scratch.active_moves.boxed(active_move, self.fighters.len());
        self.fighters[id].action = Action::Move(active_move);
        self.take_aim(id, Micros::ZERO);
        self.set_attack_beat(id);
        self.emit(id, EventKind::MoveStarted(data.get(start.used).id.clone()));
        self.prompt_target(id);
        self.fire_triggers(TriggerEvent::Windup, id, 0.0);
    }

    /// With nobody to make it, a move has only its own damage.
    pub(crate) fn new_move_use(&mut self, by: Option<FighterId>, start: MoveStart) -> MoveUse {
        let plain = MoveUse {
            used: start.used,
            serial: self.next_serial(),
            combo: start.combo,
            style: None,
            aim: start.aim,
            purpose: start.purpose,
            breakdown: Breakdown::plain(self.data.get(start.used).damage),
            modifiers: MoveModifiers::NONE,
            on_beat: start.on_beat,
            earns_special_points: start.combo.is_none() && !start.special,
        };
        let Some(id) = by else { return plain };
        let (fighter, tuning) = (&self.fighters[id], self.tuning(id));
        let book = fighter.input.as_ref().map(|input| &input.book);
        let level = book.and_then(|book| book.level(book.style()).ok()).unwrap_or(1);
        let combo = start.combo.map(|combo| self.data.get(combo));
        let rank = book.zip(combo).and_then(|(book, combo)| book.rank_bonus(&combo.id).ok());
        let breakdown = Breakdown {
            level: 1.0 + tuning.level_damage * f64::from(level - 1),
            beat: if start.on_beat { tuning.beat_damage } else { 1.0 },
            power: combo.map_or(1.0, |combo| combo.power),
            rank: rank.unwrap_or(1.0),
            buffs: fighter.stat(self.data, Stat::DamageDealt, self.moment(id)),
            ..plain.breakdown
        };
        let modifiers = ConditionContext::of(self.data, fighter, self.moment(id))
            .striking(Some(&plain))
            .modifiers();
        MoveUse { style: book.map(|book| book.style().clone()), breakdown, modifiers, ..plain }
    }

    fn set_attack_beat(&mut self, id: FighterId) {
        let tuning = self.tuning(id);
        let fighter = &mut self.fighters[id];
        let timed = fighter.active_move().filter(|it| it.phase != Phase::Charge);
        let ends = timed.map(ActiveMove::recovery_at);
        if let Some(input) = &mut fighter.input {
            input.set_beat(ends.map(|ends| (ends - tuning.beat_before, ends + tuning.beat_after)));
        }
    }

    fn end_windup(&mut self, id: FighterId) {
        match self.fighters[id].active_move_mut() {
            Some(it) if it.held => {
                it.phase = Phase::Charge;
                self.set_attack_beat(id);
            }
            _ => self.activate(id),
        }
    }

    /// Reaches the next stage of a charge, or lets go as the stage that was reached.
    fn charge_on(&mut self, id: FighterId) {
        let weapon = self.input(id).weapon;
        let charges = &self.data.get(weapon).charges;
        let now = self.fighters[id].cursor;
        let Some(it) = self.fighters[id].active_move_mut() else { return };
        if it.held && usize::from(it.charge_stage) < charges.len() {
            it.charge_stage += 1;
            let stage = it.charge_stage;
            return self.emit(id, EventKind::ChargeReached(stage));
        }
        let (stage, on_beat) = (usize::from(it.charge_stage), it.move_use.on_beat);
        (it.held, it.windup, it.phase) = (false, now - it.started, Phase::Windup);
        let reached = charges.iter().take(stage).rev();
        let (data, fighter) = (self.data, &self.fighters[id]);
        let mut moves =
            reached.map(|it| fighter.swapped(data, data.named(weapon.rules, &it.becomes)));
        match moves.find(|&used| can_pay(data, fighter, data.get(used), false).is_ok()) {
            Some(used) => {
                self.start_move(id, MoveStart { on_beat, released: true, ..MoveStart::of(used) })
            }
            None => self.set_attack_beat(id),
        }
    }

    fn activate(&mut self, id: FighterId) {
        let Some(it) = self.fighters[id].active_move_mut() else { return };
        it.phase = Phase::Active;
        let (move_use, mark) = (it.move_use.clone(), it.mark);
        let used = self.data.get(move_use.used);
        self.lift_for(id, used);
        self.sync_brain_state(id);
        self.emit(id, EventKind::MoveActivated(used.id.clone()));
        self.support(id, &move_use);
        self.fire_triggers(TriggerEvent::Attack, id, 0.0);
        match &used.delivery {
            Delivery::Swing(_) => self.swing(id),
            Delivery::Shot(shot) => self.shoot(id, &move_use, shot),
            Delivery::Zone(zone) => self.lay_zone(id, &move_use, zone, mark),
            Delivery::Heal(amount) => {
                let restored =
                    self.heal(id, amount * move_use.breakdown.power * move_use.breakdown.rank);
                if restored > 0.0 {
                    self.land_finisher(id, &move_use, id, restored, self.moment(id));
                }
            }
            Delivery::Gesture => {}
        }
    }

    fn end_hit(&mut self, id: FighterId) {
        let Some(it) = self.fighters[id].active_move_mut() else { return };
        if it.hit < self.data.get(it.move_use.used).hits {
            it.hit += 1;
            it.victims.clear();
            return self.swing(id);
        }
        it.phase = Phase::Recovery;
        self.open_if_answered(id);
    }

    pub(crate) fn rescale_telegraphs(&mut self) {
        for fighter in self.fighters.values_mut() {
            let used = fighter.active_move().map(|it| self.data.get(it.move_use.used));
            let slowness = fighter.factor(self.data, Stat::Windup, used, self.now);
            let now = fighter.cursor;
            let Some(it) = fighter.active_move_mut().filter(|it| it.is_telegraphing()) else {
                continue;
            };
            let Some(telegraph) = self.data.get(it.move_use.used).telegraph else { continue };
            let run = (now - it.started).0 as f64 / it.windup.0.max(1) as f64;
            it.windup = telegraph.times(self.settings.telegraph_scale).times(slowness);
            it.started = now - it.windup.times(run);
        }
    }
}
