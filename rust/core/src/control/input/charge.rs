//! Holding a heavy attack, which turns it into stronger moves stage by stage.

use super::{InputEvent, input_mut, set_attack_beat};
use crate::base::{FighterId, Micros};
use crate::data::Library;
use crate::fight::{Fight, Fighter, MoveStart, Phase, can_pay};

/// When the charge reaches its next stage, or lets go.
pub(crate) fn charge_due_at(data: &Library, fighter: &Fighter) -> Option<Micros> {
    let input = fighter.attached.input.as_ref()?;
    let it = fighter.active_move().filter(|it| it.phase == Phase::Charge)?;
    if !it.held {
        return Some(fighter.cursor);
    }
    let charges = &data.get(input.weapon).charges;
    let full = charges.last().map_or(Micros::ZERO, |charge| charge.after);
    let next = charges.get(usize::from(it.charge_stage));
    Some(it.active_at() + next.map_or(full + fighter.tuning(data).charge_hold, |next| next.after))
}

/// Reaches the next stage of a charge, or lets go as the stage that was reached.
pub(crate) fn advance_charge(fight: &mut Fight, id: FighterId) {
    let weapon = input_mut(fight, id).weapon;
    let charges = &fight.data.get(weapon).charges;
    let now = fight.fighters[id].cursor;
    let Some(it) = fight.fighters[id].active_move_mut() else { return };
    if it.held && usize::from(it.charge_stage) < charges.len() {
        it.charge_stage += 1;
        let stage = it.charge_stage;
        return fight.emit(id, InputEvent::ChargeReached(stage));
    }
    let (stage, on_beat) = (usize::from(it.charge_stage), it.move_use.on_beat);
    (it.held, it.windup, it.phase) = (false, now - it.started, Phase::Windup);
    let reached = charges.iter().take(stage).rev();
    let (data, fighter) = (fight.data, &fight.fighters[id]);
    let mut moves = reached.map(|it| fighter.swapped(data, data.named(weapon.rules, &it.becomes)));
    match moves.find(|&used| can_pay(data, fighter, data.get(used), false).is_ok()) {
        Some(used) => {
            fight.start_move(id, MoveStart { on_beat, released: true, ..MoveStart::of(used) })
        }
        None => set_attack_beat(fight, id),
    }
}
