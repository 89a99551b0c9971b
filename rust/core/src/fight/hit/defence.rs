//! Dodging, jumping, guarding, parrying, and answering forms.

use glam::Vec2;
use smallvec::SmallVec;

use super::Attack;
use crate::base::{FighterId, Micros, is_ahead};
use crate::fight::{Action, Answer, EventKind, Fight, HitKind, TriggerEvent};

impl Fight<'_> {
    pub(crate) fn start_dodge(&mut self, id: FighterId) {
        let (tuning, started) = (self.tuning(id), self.fighters[id].cursor);
        self.set_action(id, Action::Dodge { started });
        let fighter = &mut self.fighters[id];
        fighter.spend_stamina(fighter.stamina_cost(self.data, None), tuning);
        fighter.facing = fighter.heading.normalize_or(fighter.facing);
        self.input(id).rolled_at = started;
        self.close_beat_at(id, started + tuning.dodge_time);
        self.emit(id, EventKind::DodgeStarted);
        self.fire_triggers(TriggerEvent::Roll, id, 0.0);
    }

    pub(crate) fn start_jump(&mut self, id: FighterId) {
        let tuning = self.tuning(id);
        self.set_action(id, Action::Free);
        self.take_flight(id, tuning.jump_speed, tuning.gravity);
        let top = self.fighters[id].flight.map(|flight| flight.top_at()).unwrap_or_default();
        self.close_beat_at(id, top + tuning.beat_length.part(1, 2));
        self.emit(id, EventKind::Jumped);
    }

    /// A guard that only comes back because its key is still down has no parry and no beat.
    pub(crate) fn raise_guard(&mut self, id: FighterId, pressed: bool) {
        let (tuning, now) = (self.tuning(id), self.fighters[id].cursor);
        if pressed {
            let last = std::mem::replace(&mut self.input(id).guard_raised_at, now);
            let parries = now - last >= tuning.parry_rearm;
            self.set_action(id, Action::Guard { started: now, parries });
            self.close_beat_at(id, now + tuning.guard_tap);
            self.emit(id, EventKind::GuardRaised);
        } else {
            self.set_action(id, Action::Guard { started: now - tuning.guard_tap, parries: false });
        }
        self.answer_forms(id);
    }

    fn close_beat_at(&mut self, id: FighterId, closes: Micros) {
        let opens = closes - self.tuning(id).beat_length;
        self.input(id).set_beat(Some((opens, closes)));
    }

    /// How the defender meets a blow, and the share that gets through.
    pub(crate) fn answer(&self, id: FighterId, attack: &Attack) -> (Answer, f64) {
        let (target, tuning) = (&self.fighters[id], self.tuning(id));
        let now = target.clock.local(attack.at);
        let used = attack.move_use.map(|move_use| self.data.get(move_use.used));
        if now < target.invulnerable_until {
            return (Answer::Invulnerable, 0.0);
        }
        if let Some(form) = attack.move_use.filter(|_| used.is_some_and(|it| it.lineage.is_some()))
        {
            return match target.input.as_ref().and_then(|input| input.answer_to(form.serial)) {
                Some(true) => (Answer::RightLineage, 0.0),
                Some(false) => {
                    let tuning = self.data.rules(form.used.rules).tuning();
                    (Answer::WrongLineage, tuning.wrong_lineage_damage)
                }
                None => (Answer::None, 1.0),
            };
        }
        if target.is_dodging(self.data, now) {
            return (Answer::Dodged, 0.0);
        }
        let in_front = |from| is_ahead(target.facing, from - target.spot(), tuning.guard_degrees);
        let unblockable = used.is_some_and(|used| used.unblockable)
            || attack.kind == HitKind::Hazard
            || attack.move_use.is_some_and(|move_use| move_use.modifiers.unblockable);
        if unblockable || !target.is_guarding(self.data) || !attack.from.is_some_and(in_front) {
            return (Answer::None, 1.0);
        }
        match target.action {
            Action::Guard { started, parries: true } | Action::Parry { started }
                if now - started <= tuning.parry_window =>
            {
                (Answer::Parried, 0.0)
            }
            _ => (Answer::Blocked, tuning.guard_leak),
        }
    }

    pub(crate) fn block(&mut self, id: FighterId, attack: &Attack, damage: f64, push: Vec2) {
        let tuning = self.tuning(id);
        let target = &mut self.fighters[id];
        target.spend_stamina(damage * tuning.guard_stamina, tuning);
        if target.stamina.now <= 0.0 {
            self.break_guard(id, push, attack.at);
        }
    }

    /// A guard that is up is knocked aside, and none can be raised for a while.
    pub(crate) fn break_guard(&mut self, id: FighterId, push: Vec2, at: Micros) {
        let tuning = self.tuning(id);
        let target = &mut self.fighters[id];
        let (was_up, now) = (target.is_guarding(self.data), target.clock.local(at));
        let was_whole = now >= target.guard_broken_until;
        target.stamina.now = 0.0;
        target.stamina_returns_at = now + tuning.stamina_delay;
        target.guard_broken_until = now + tuning.guard_broken;
        if was_whole {
            self.emit(id, EventKind::GuardBroken);
        }
        if was_up {
            self.react(id, "guard_break", 1.0, push, at);
        }
    }

    pub(crate) fn parry(&mut self, id: FighterId, attack: &Attack) {
        let tuning = self.tuning(id);
        self.hit_stop_both(id, attack, tuning.parry_hit_stop);
        let now = self.fighters[id].clock.local(attack.at);
        self.set_action(id, Action::Parry { started: now });
        let target = &mut self.fighters[id];
        target.cursor = now;
        target.special_points.add(tuning.special_for_parry);
        let facing = target.facing;
        // A parry that works earns the next one at once.
        self.input(id).guard_raised_at = Micros::LONG_AGO;
        self.close_beat_at(id, now + tuning.beat_length);
        let attacker = attack.attacker.filter(|&attacker| attacker != id);
        let by_hand = matches!(attack.kind, HitKind::Swing | HitKind::Direct);
        if let Some(attacker) = attacker.filter(|_| by_hand) {
            self.react(attacker, "stagger", 1.0, facing * 0.5, attack.at);
        }
    }

    /// A guard that is up answers, with its style, every form that a foe is telegraphing.
    pub(crate) fn answer_forms(&mut self, id: FighterId) {
        let fighter = &self.fighters[id];
        let Some(input) = fighter.input.as_ref().filter(|_| fighter.is_guarding(self.data)) else {
            return;
        };
        let foes = self.fighters.iter().filter(|(_, foe)| foe.is_foe_of(fighter.side()));
        let answers = foes.filter_map(|(foe_id, foe)| {
            let move_use = &foe.active_move().filter(|it| it.is_telegraphing())?.move_use;
            let form = self.data.get(move_use.used);
            let counter = self
                .data
                .rules(move_use.used.rules)
                .counter_to::<crate::Lineage>(form.lineage.as_ref()?);
            let right = counter.is_some_and(|counter| counter.id == *input.book.style());
            Some((foe_id, form, move_use.serial, right))
        });
        for (foe, form, serial, right) in answers.collect::<SmallVec<[_; 8]>>() {
            if self.input(id).note_answer(serial, right) {
                self.emit(foe, EventKind::FormAnswered(form.id.clone(), id, right));
            }
        }
    }

    /// A form that its target has read leaves the enemy open, even if it never touched them.
    pub(crate) fn open_if_answered(&mut self, id: FighterId) {
        let Some(move_use) = self.fighters[id].active_move().map(|it| &it.move_use) else { return };
        let answered = |&target: &FighterId| {
            let input = self.fighters.get(target).and_then(|target| target.input.as_ref());
            input.is_some_and(|input| input.answer_to(move_use.serial) == Some(true))
        };
        if let Some(reader) = move_use.aim.filter(answered) {
            self.leave_open(id, reader, self.moment(id));
        }
    }

    pub(crate) fn leave_open(&mut self, id: FighterId, reader: FighterId, at: Micros) {
        let tuning = self.tuning(reader);
        self.fighters[reader].special_points.add(tuning.special_for_parry);
        self.react(id, "open", 1.0, Vec2::ZERO, at);
    }
}
