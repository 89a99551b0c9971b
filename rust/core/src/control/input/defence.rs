//! What the dodge, jump and guard keys do, and the beat that each action gives.

use super::{InputEvent, drop_buffered, input_mut, reset_hit_count};
use crate::base::{FighterId, Micros};
use crate::control::ControlStages;
use crate::data::Library;
use crate::fight::{
    Action, ActiveMove, Answer, Fight, Fighter, Layers, PendingHit, Phase, TriggerEvent,
};

pub(crate) fn start_dodge(fight: &mut Fight, id: FighterId) {
    let (tuning, started) = (fight.tuning(id), fight.fighters[id].cursor);
    fight.set_action(id, Action::Dodge { started });
    let fighter = &mut fight.fighters[id];
    fighter.spend_stamina(fighter.stamina_cost(fight.data, None), tuning);
    fighter.dodged_at = started;
    fighter.facing = fighter.heading.normalize_or(fighter.facing);

    close_beat_at(fight, id, started + tuning.dodge_time);
    fight.emit(id, InputEvent::DodgeStarted);
    fight.fire_triggers(TriggerEvent::Roll, id, 0.0);
}

pub(crate) fn start_jump(fight: &mut Fight, id: FighterId) {
    let tuning = fight.tuning(id);
    fight.set_action(id, Action::Free);
    if !fight.fighters[id].has_own_gravity() {
        fight.fall(id, tuning.jump_speed);
    }
    let rising = Micros::from_seconds(f64::from(tuning.jump_speed / tuning.gravity));
    let top = fight.fighters[id].cursor + rising;
    close_beat_at(fight, id, top + tuning.beat_length.part(1, 2));
    fight.emit(id, InputEvent::Jumped);
}

/// A guard that only comes back because its key is still down has no parry and no beat.
pub(crate) fn raise_guard(fight: &mut Fight, id: FighterId, pressed: bool) {
    let (tuning, now) = (fight.tuning(id), fight.fighters[id].cursor);
    if pressed {
        let last = std::mem::replace(&mut input_mut(fight, id).guard_raised_at, now);
        let parries = now - last >= tuning.parry_rearm;
        fight.set_action(id, Action::Guard { started: now, parries });
        close_beat_at(fight, id, now + tuning.guard_tap);
        fight.emit(id, InputEvent::GuardRaised);
    } else {
        fight.set_action(id, Action::Guard { started: now - tuning.guard_tap, parries: false });
    }
    Layers::stance_changed(fight, id);
}

fn close_beat_at(fight: &mut Fight, id: FighterId, closes: Micros) {
    let opens = closes - fight.tuning(id).beat_length;
    input_mut(fight, id).set_beat(Some((opens, closes)));
}

pub(crate) fn set_attack_beat(fight: &mut Fight, id: FighterId) {
    let tuning = fight.tuning(id);
    let fighter = &mut fight.fighters[id];
    let timed = fighter.active_move().filter(|it| it.phase != Phase::Charge);
    let ends = timed.map(ActiveMove::recovery_at);
    if let Some(input) = &mut fighter.attached.input {
        input.set_beat(ends.map(|ends| (ends - tuning.beat_before, ends + tuning.beat_after)));
    }
}

/// A guard whose key is up stays for the length of a tap.
pub(crate) fn guard_drops_at(data: &Library, fighter: &Fighter) -> Option<Micros> {
    let Action::Guard { started, .. } = fighter.action else { return None };
    let held = fighter.attached.input.as_ref().is_some_and(|input| input.guard_held);
    (!held).then(|| started + fighter.tuning(data).guard_tap)
}

/// A guard whose key is still down comes back as soon as it can.
pub(crate) fn guard_returns_at(fighter: &Fighter) -> Option<Micros> {
    let is_free = matches!(fighter.action, Action::Free) && fighter.flight.is_none();
    (fighter.attached.input.as_ref()?.guard_held && is_free).then_some(fighter.guard_broken_until)
}

/// A hit that gets through ends the count of hits in a row. A parry gives a beat, and earns the
/// next parry at once.
pub(crate) fn take_hit_input(fight: &mut Fight, pending: &PendingHit) {
    let id = pending.target;
    if pending.hit.answer.gets_through() {
        reset_hit_count(fight, id);
    } else if pending.hit.answer == Answer::Parried {
        input_mut(fight, id).guard_raised_at = Micros::LONG_AGO;
        let now = fight.fighters[id].clock.local(pending.attack.at);
        close_beat_at(fight, id, now + fight.tuning(id).beat_length);
    }
}

pub(crate) fn interrupt_input(fight: &mut Fight, id: FighterId) {
    drop_buffered(fight, id);
    if let Some(input) = &mut fight.fighters[id].attached.input {
        input.set_beat(None);
        input.chain_until = Micros::LONG_AGO;
    }
}
