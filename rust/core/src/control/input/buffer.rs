//! The input buffer: whether a move may wait its turn, when that comes, and starting it.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{InputEvent, Intent, choose, clear_string, input_mut, record_made};
use crate::base::{FighterId, Micros};
use crate::control::ControlStages;
use crate::control::combo::{Role, Undo};
use crate::data::Library;
use crate::fight::{Action, Fight, Fighter, Layers, MoveKind, MoveStart, Refusal, can_pay};

/// A heading within the angle that has this cosine is the stick's own, and is more exact.
const AS_POINTED: f32 = 0.85;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Buffered {
    pub intent: Intent,
    pub kind: MoveKind,
    pub on_beat: bool,
    pub way: Option<Vec2>,
    pub undo: Option<Undo>,
    /// When it is dropped, if it counts on a hit that doesn't come.
    expires: Option<Micros>,
}

/// What is to wait in the buffer, unless that is refused. One that `waits` does so however long it
/// takes, as a press on the beat does however wide the player has made the beats.
pub(crate) fn admit(
    data: &Library,
    fighter: &Fighter,
    intent: Intent,
    on_beat: bool,
    waits: bool,
) -> Result<Buffered, Refusal> {
    if !fighter.is_alive() {
        return Err(Refusal::Dead);
    }
    let last = fighter.cursor + fighter.tuning(data).buffer;
    let soonest = ready_at(data, fighter, intent, true).ok_or(Refusal::Busy)?;
    if soonest > last && !waits {
        return Err(Refusal::Busy);
    }
    let kind = affords(data, fighter, intent)?;
    let without_a_hit = ready_at(data, fighter, intent, false);
    let is_sure = without_a_hit.is_some_and(|at| at <= last.max(soonest));
    Ok(Buffered {
        intent,
        kind,
        on_beat,
        way: None,
        undo: None,
        expires: (!is_sure).then_some(last),
    })
}

pub(crate) fn free_buffer(fighter: &Fighter) -> Result<(), Refusal> {
    let taken = fighter.attached.input.as_ref().is_some_and(|input| input.buffered.is_some());
    if taken { Err(Refusal::Busy) } else { Ok(()) }
}

/// When what the fighter is doing gives way to an intent.
fn ready_at(data: &Library, fighter: &Fighter, intent: Intent, hopes: bool) -> Option<Micros> {
    let choice = choose(data, fighter, intent)?;
    let next = data.get(choice.used);
    let free_at = match &fighter.action {
        Action::Free => fighter.cursor,
        Action::Move(it) => {
            it.gives_way_at(data.get(it.move_use.used), next, fighter.cursor, hopes)?
        }
        Action::Hitstun(hitstun) => hitstun.ends_at()?,
        Action::Dead(_) => return None,
    };
    let free_at = free_at.max(fighter.attached.input.as_ref().map_or(free_at, |it| it.recovery.1));
    let air_evades =
        |kind: MoveKind| if kind.evades() { fighter.tuning(data).air_evades } else { u8::MAX };
    let works_in_air = match next.kind {
        MoveKind::Attack => intent.key().is_some(),
        // A controller decides for itself when it may jump.
        MoveKind::Jump if choice.used.is_unlisted() => fighter.has_own_gravity(),
        kind => {
            choice.is_for_air
                && fighter.attached.input.as_ref()?.air_uses[kind as usize] < air_evades(kind)
        }
    };
    match fighter.flight.filter(|_| !works_in_air) {
        Some(flight) => flight.lands_at().map(|landing| free_at.max(landing)),
        None => Some(free_at),
    }
}

pub(crate) fn affords(
    data: &Library,
    fighter: &Fighter,
    intent: Intent,
) -> Result<MoveKind, Refusal> {
    let used = data.get(choose(data, fighter, intent).ok_or(Refusal::Busy)?.used);
    can_pay(data, fighter, used, matches!(intent, Intent::Special(_))).map(|()| used.kind)
}

/// When the buffered press can start, if there is one and that is known.
pub(crate) fn buffered_at(data: &Library, fighter: &Fighter) -> Option<Micros> {
    ready_at(data, fighter, fighter.attached.input.as_ref()?.buffered?.intent, false)
}

pub(crate) fn buffer_expires_at(fighter: &Fighter) -> Option<Micros> {
    fighter.attached.input.as_ref()?.buffered?.expires
}

/// Starts it at once if it can.
pub(crate) fn buffer(fight: &mut Fight, id: FighterId, buffered: Buffered) {
    input_mut(fight, id).buffered = Some(buffered);
    let fighter = &mut fight.fighters[id];
    // The press counted on the heavy before it not turning into a charge.
    if let Some(it) = fighter.active_move_mut() {
        it.held = false;
    }
    if buffered_at(fight.data, fighter).is_some_and(|at| at <= fighter.cursor) {
        start_buffered(fight, id);
    }
}

/// A press whose move never starts is taken back out of the string.
pub(crate) fn drop_buffered(fight: &mut Fight, id: FighterId) {
    let Some(input) = &mut fight.fighters[id].attached.input else { return };
    if let Some(undo) = input.buffered.take().and_then(|buffered| buffered.undo) {
        input.string.undo(undo);
        input.close_last_step();
        fight.emit(id, InputEvent::StringChanged);
    }
}

pub(crate) fn start_buffered(fight: &mut Fight, id: FighterId) {
    let Some(Buffered { intent, on_beat, way, .. }) = input_mut(fight, id).buffered else { return };
    let (data, tuning, fighter) = (fight.data, fight.tuning(id), &fight.fighters[id]);
    if let Err(why) = affords(data, fighter, intent) {
        drop_buffered(fight, id);
        return fight.emit(id, InputEvent::PressRefused(intent.key(), why));
    }
    let Some((choice, input)) =
        choose(data, fighter, intent).zip(fighter.attached.input.as_deref())
    else {
        return;
    };
    let (now, chain_step) = (fighter.cursor, input.chain_step(fighter, data));
    let role = choice.role.filter(|_| fighter.flight.is_none());
    let input = input_mut(fight, id);
    (input.buffered, input.chain_until) = (None, Micros::LONG_AGO);
    let mut start = MoveStart { on_beat, way, ..MoveStart::of(choice.used) };
    match intent {
        Intent::Key(step) if role == Some(Role::Heavy) && input.is_down(step.key) => {
            start.full_charge = data.get(input.weapon).charges.last().map(|charge| charge.after);
        }
        Intent::Key(_) | Intent::Use(_) => {}
        Intent::Finisher { combo, .. } => {
            let combo = data.get(combo);
            (start.combo, start.power, start.clip) =
                (Some(combo.id.clone()), combo.power, combo.clip.clone());
        }
        Intent::Special(_) => start.special = true,
    }
    if data.get(choice.used).kind == MoveKind::Guard {
        let last = std::mem::replace(&mut input.guard_raised_at, now);
        start.may_parry = now - last >= tuning.parry_rearm;
    }
    if choice.is_for_air {
        let uses = &mut input.air_uses[data.get(choice.used).kind as usize];
        *uses = uses.saturating_add(1);
    }
    input.moving_key = intent.key();
    // A controller that accelerates may still be going the other way.
    let pointed = input.stick.way(input.is_side_on);
    let fighter = &mut fight.fighters[id];
    if let Some(way) = pointed
        .filter(|it| fighter.is_walked_by_controller() && it.dot(fighter.heading) < AS_POINTED)
    {
        fighter.heading = way;
    }
    fight.start_move(id, start);
    if data.get(choice.used).kind.guards() {
        Layers::guard_pressed(fight, id);
    }
    match intent {
        Intent::Key(_) if role == Some(Role::Light) => continue_chain(fight, id, chain_step),
        Intent::Key(_) => {}
        Intent::Special(_) | Intent::Use(_) => clear_string(fight, id),
        Intent::Finisher { combo, keeps_string, .. } => {
            if !keeps_string && input_mut(fight, id).string.clear() {
                fight.emit(id, InputEvent::StringChanged);
            }
            record_made(fight, id, &data.get(combo).id);
        }
    }
}

fn continue_chain(fight: &mut Fight, id: FighterId, step: usize) {
    let Some(active_move) = fight.fighters[id].active_move() else { return };
    let until = active_move.ends_at() + fight.tuning(id).chain_grace;
    let input = input_mut(fight, id);
    (input.chain_next, input.chain_until) = (step.saturating_add(1), until);
}
