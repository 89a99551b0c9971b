//! The beat that each move gives, and a guard that is held.

use super::{InputEvent, Intent, choose, drop_buffered, input_mut, reset_hit_count};
use crate::base::{FighterId, Micros};
use crate::control::combo::Situation;
use crate::data::{Library, Ref};
use crate::fight::{
    Action, ActiveMove, Answer, Fight, Fighter, Move, MoveKind, MoveStart, PendingHit, Phase,
};

/// Gives a move that has just started its beat, and tells of a dodge, a jump or a guard.
pub(crate) fn note_move(fight: &mut Fight, id: FighterId) {
    let (data, tuning, fighter) = (fight.data, fight.tuning(id), &mut fight.fighters[id]);
    let Action::Move(it) = &fighter.action else { return };
    let Some(input) = &mut fighter.attached.input else { return };
    let (kind, ends, active_at) = (it.kind, it.ends_at(), it.active_at());
    // A parry has its beat from the hit, and a guard that only comes back has none.
    if (it.is_stock() && kind == MoveKind::Parry) || it.phase == Phase::Recovery {
        return;
    }
    input.opening =
        (kind == MoveKind::Dodge).then_some((Situation::AfterDodge, ends + tuning.chain_grace));
    let rising = Micros::from_seconds(f64::from(data.get(it.move_use.used).lift / tuning.gravity));
    match kind {
        MoveKind::Attack => set_attack_beat(fight, id),
        MoveKind::Jump => {
            close_beat_at(fight, id, active_at + rising + tuning.beat_length.part(1, 2))
        }
        _ => close_beat_at(fight, id, ends),
    }
    match kind {
        MoveKind::Dodge => fight.emit(id, InputEvent::DodgeStarted),
        MoveKind::Jump => fight.emit(id, InputEvent::Jumped),
        MoveKind::Guard => fight.emit(id, InputEvent::GuardRaised),
        _ => {}
    }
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

/// The guard of a key that is down.
pub(crate) fn held_guard(data: &Library, fighter: &Fighter) -> Option<Ref<Move>> {
    let keys = fighter.attached.input.as_ref()?.down_keys();
    let mut moves =
        keys.filter_map(|key| Some(choose(data, fighter, Intent::Key(key.into()))?.used));
    moves.find(|&used| data.get(used).kind == MoveKind::Guard)
}

/// Whether the key that raised its guard is down, or any that would raise one.
pub(crate) fn holds_guard(data: &Library, fighter: &Fighter) -> bool {
    let input = fighter.attached.input.as_ref();
    input.is_some_and(|it| it.moving_key.is_some_and(|key| it.is_down(key)))
        || held_guard(data, fighter).is_some()
}

/// A guard whose key is still down comes back as soon as it can.
pub(crate) fn guard_returns_at(data: &Library, fighter: &Fighter) -> Option<Micros> {
    let input = fighter.attached.input.as_ref()?;
    let is_free = matches!(fighter.action, Action::Free)
        && fighter.flight.is_none()
        && input.waiting.is_none();
    (is_free && held_guard(data, fighter).is_some()).then_some(fighter.guard_broken_until)
}

pub(crate) fn resume_guard(fight: &mut Fight, id: FighterId) {
    if let Some(used) = held_guard(fight.data, &fight.fighters[id]) {
        input_mut(fight, id).moving_key = None;
        fight.start_move(id, MoveStart { resumes: true, ..MoveStart::of(used) });
    }
}

/// A hit that gets through ends the count of hits in a row. A parry gives a beat, and earns the
/// next parry at once.
pub(crate) fn take_hit_input(fight: &mut Fight, pending: &PendingHit) {
    let (id, tuning) = (pending.target, fight.tuning(pending.target));
    if pending.hit.answer.gets_through() {
        reset_hit_count(fight, id);
    } else if pending.hit.answer == Answer::Parried {
        let now = fight.fighters[id].clock.local(pending.attack.at);
        let Some(input) = &mut fight.fighters[id].attached.input else { return };
        input.guard_raised_at = Micros::LONG_AGO;
        input.opening = Some((Situation::AfterParry, now + tuning.guard_tap + tuning.chain_grace));
        close_beat_at(fight, id, now + tuning.beat_length);
    }
}

pub(crate) fn interrupt_input(fight: &mut Fight, id: FighterId) {
    drop_buffered(fight, id);
    if let Some(input) = &mut fight.fighters[id].attached.input {
        input.set_beat(None);
        (input.chain_until, input.opening) = (Micros::LONG_AGO, None);
    }
}
