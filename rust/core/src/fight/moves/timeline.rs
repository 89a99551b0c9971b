//! Runs a fighter's action from one boundary to the next, such as from windup to active frames, so
//! that no time is lost at a phase's end.

use serde::{Deserialize, Serialize};

use super::{Delivery, MoveKind, WindowStep};
use crate::base::{FighterId, Micros};
use crate::fight::{
    Action, Fight, FightEvent, Layers, MoveUse, Phase, Stages, Stat, Timeout, TriggerEvent,
};

/// When several fall at one moment, they are crossed in this order.
#[derive(Clone, Copy)]
enum Boundary {
    Landing,
    Action,
    Timer(Timeout),
}

/// Why a timeline has stopped short: what comes next may strike someone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

    /// Does what it paused for, unless an earlier hit has interrupted it or put it off.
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
        let active_move =
            self.fighters[id].active_move().filter(|_| matches!(boundary, Boundary::Action));
        active_move.is_some_and(|it| match it.phase {
            Phase::Windup => !it.held,
            Phase::Active => {
                self.fighters[id].next_window(self.data).is_some_and(|it| it.1 == WindowStep::Open)
            }
            Phase::Charge | Phase::Recovery => false,
        })
    }

    fn next_boundary(&self, id: FighterId) -> Option<(Micros, Boundary)> {
        let fighter = &self.fighters[id];
        let mut next: Option<(Micros, Boundary)> = None;
        let mut consider = |at: Option<Micros>, boundary| {
            if let Some(at) = at.map(|at| at.max(fighter.cursor))
                && next.is_none_or(|(sooner, _)| at < sooner)
            {
                next = Some((at, boundary));
            }
        };
        let own_flight = fighter.flight.filter(|_| !fighter.has_own_gravity() && !fighter.floats());
        consider(own_flight.and_then(|flight| flight.lands_at()), Boundary::Landing);
        consider(self.action_boundary(id), Boundary::Action);
        Layers::timers(self.data, fighter, |at, run| consider(at, Boundary::Timer(run)));
        next
    }

    fn action_boundary(&self, id: FighterId) -> Option<Micros> {
        let fighter = &self.fighters[id];
        match &fighter.action {
            Action::Free | Action::Dead(_) => None,
            Action::Hitstun(hitstun) => hitstun.ends_at(),
            Action::Move(it) => match it.phase {
                Phase::Windup => Some(it.active_at()),
                // A charge and a guard last for as long as their key is down.
                Phase::Charge => None,
                Phase::Recovery
                    if it.kind == MoveKind::Guard && Layers::holds_guard(self.data, fighter) =>
                {
                    None
                }
                Phase::Active => fighter.next_window(self.data).map(|it| it.0),
                Phase::Recovery => Some(it.ends_at()),
            },
        }
    }

    fn cross(&mut self, id: FighterId, boundary: Boundary) {
        match boundary {
            Boundary::Landing => self.land(id),
            Boundary::Timer(run) => run(self, id),
            Boundary::Action => match self.fighters[id].active_move().map(|it| it.phase) {
                Some(Phase::Windup) => self.end_windup(id),
                Some(Phase::Active) => self.end_hit(id),
                _ => self.end_action(id),
            },
        }
    }

    /// Frees a fighter whose action has run out.
    pub(crate) fn end_action(&mut self, id: FighterId) {
        self.set_action(id, Action::Free);
        if self.fighters[id].effects.is_empty() || !self.hold_if_stunned(id, self.moment(id)) {
            Layers::action_ended(self, id);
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
            self.fall(id, 0.0);
        }
        if !ended.is_stock() {
            self.emit(id, FightEvent::MoveEnded(used.id.clone(), ended.phase == Phase::Recovery));
        }
        if ended.phase == Phase::Windup {
            Layers::windup_cancelled(self, &ended.move_use);
        }
        self.scratch.active_moves.keep(ended);
    }

    /// A dodge or a jump that has no windup is under way as soon as it is pressed.
    pub(super) fn skip_empty_parts(&mut self, id: FighterId) {
        let Some(it) = self.fighters[id].active_move() else { return };
        let (is_empty, is_harmful) =
            (it.ends_at() == it.started, self.data.get(it.move_use.used).is_harmful());
        if it.phase == Phase::Windup && it.windup == Micros::ZERO && !is_harmful {
            self.activate(id);
            if is_empty {
                self.set_action(id, Action::Free);
            }
        }
    }

    fn end_windup(&mut self, id: FighterId) {
        match self.fighters[id].active_move_mut() {
            Some(it) if it.held => {
                it.phase = Phase::Charge;
                Layers::phase_entered(self, id, Phase::Charge);
            }
            _ => self.activate(id),
        }
    }

    fn activate(&mut self, id: FighterId) {
        let Some(it) = self.fighters[id].active_move_mut() else { return };
        it.phase = Phase::Active;
        let move_use = it.move_use.clone();
        let used = self.data.get(move_use.used);
        if move_use.used.is_unlisted() {
            // A controller jumps for itself.
            if used.lift > 0.0 && !self.fighters[id].has_own_gravity() {
                self.fall(id, used.lift);
            }
            return;
        }
        self.lift_for(id, used);
        Layers::phase_entered(self, id, Phase::Active);
        self.emit(id, FightEvent::MoveActivated(used.id.clone()));
        Layers::move_activated(self, id, &move_use);
        if used.kind == MoveKind::Attack {
            self.fire_triggers(TriggerEvent::Attack, id, 0.0);
        }
        self.deliver(id, move_use);
    }

    fn deliver(&mut self, id: FighterId, move_use: MoveUse) {
        let (fighter, used) = (&self.fighters[id], self.data.get(move_use.used));
        let running = fighter.active_move().filter(|it| it.move_use.serial == move_use.serial);
        let (mark, is_open) = running.map_or((fighter.position, true), |it| (it.mark, it.is_open));
        match &used.delivery {
            _ if !is_open => {}
            Delivery::Swing(_) => self.swing(id),
            Delivery::Shot(shot) => self.shoot(id, &move_use, shot),
            Delivery::Zone(_) => self.lay_zone(id, &move_use, mark),
            Delivery::Heal(amount) => {
                let crate::fight::MoveDamage { added, power, rank, .. } = move_use.damage;
                let restored = self.heal(id, (amount + added).max(0.0) * power * rank);
                if restored > 0.0 {
                    Layers::move_healed(self, id, &move_use, restored);
                }
            }
            Delivery::Gesture => {}
        }
    }

    fn end_hit(&mut self, id: FighterId) {
        let fighter = &mut self.fighters[id];
        let (next, has_windows) =
            (fighter.next_window(self.data), fighter.has_hit_windows(self.data));
        let Some(it) = fighter.active_move_mut() else { return };
        match next.map_or(WindowStep::End, |it| it.1) {
            WindowStep::Close => it.is_open = false,
            WindowStep::Open => {
                (it.hit, it.is_open) = (it.hit + 1, true);
                it.victims.clear();
                // The data's `hits` are a swing's. A clip's windows each let a shot go too.
                match has_windows.then(|| it.move_use.clone()) {
                    Some(move_use) => self.deliver(id, move_use),
                    None => self.swing(id),
                }
            }
            WindowStep::End => {
                it.phase = Phase::Recovery;
                Layers::phase_entered(self, id, Phase::Recovery);
            }
        }
    }

    pub(crate) fn rescale_telegraphs(&mut self) {
        for fighter in self.fighters.values_mut() {
            let Some(it) = fighter.active_move().filter(|it| it.is_telegraphing()) else {
                continue;
            };
            let used = self.data.get(it.move_use.used);
            let slowness = fighter.factor(self.data, Stat::Windup, Some(used), self.now);
            let ([telegraph, ..], now) =
                (fighter.timing_of(used, it.clip.as_ref(), true), fighter.cursor);
            let Some(it) = fighter.active_move_mut() else { continue };
            let run = (now - it.started).0 as f64 / it.windup.0.max(1) as f64;
            it.windup = telegraph.times(self.settings.telegraph_scale).times(slowness);
            it.started = now - it.windup.times(run);
        }
    }
}
