//! What a player's hits count for: the count of hits in a row, special points, and a finisher's
//! effect.

use super::{InputEvent, input_mut};
use crate::base::{FighterId, Micros};
use crate::control::ControlStages;
use crate::fight::{Fight, Layers, MoveUse, PendingHit, Pool};

pub(crate) fn credit_hit(fight: &mut Fight, pending: &PendingHit) {
    let PendingHit { attack, target, hit, .. } = pending;
    let player = hit.attacker.filter(|&id| fight.fighters[id].attached.input.is_some());
    if let (Some(id), Some(move_use)) = (player, &attack.move_use)
        && hit.answer.lands()
    {
        if hit.answer.gets_through() && !move_use.modifiers.released {
            count_hit(fight, id, move_use);
        }
        land_finisher(fight, id, move_use, *target, hit.breakdown.total(), attack.at);
    }
}

/// A finisher counts as landed, and applies its combo's effect, for its first victim only.
pub(crate) fn land_finisher(
    fight: &mut Fight,
    id: FighterId,
    move_use: &MoveUse,
    victim: FighterId,
    hit_damage: f64,
    at: Micros,
) {
    let Some(combo) = &move_use.combo else { return };
    let (rules, data) = (input_mut(fight, id).book.rules().id(), fight.data);
    if !input_mut(fight, id).note_landing(move_use.serial) {
        return;
    }
    fight.emit(id, InputEvent::FinisherLanded(combo.clone()));
    Layers::finisher_landed(fight, id, combo, data.get(move_use.used));
    if let Some(effect) = data.rules(rules).combo(combo).ok().and_then(|it| it.effect.as_ref()) {
        fight.apply_effect(data.named(rules, effect), Some(id), victim, hit_damage, at);
    }
}

fn count_hit(fight: &mut Fight, id: FighterId, move_use: &MoveUse) {
    let tuning = fight.tuning(id);
    let fighter = &mut fight.fighters[id];
    if move_use.earns_special_points {
        fighter.stats[Pool::SpecialPoints].add(tuning.special_for_hit);
    }
    let now = fighter.cursor;
    let input = input_mut(fight, id);
    (input.hit_count, input.last_hit_at) = (input.hit_count.saturating_add(1), now);
    let count = input.hit_count;
    fight.emit(id, InputEvent::HitCountChanged(count));
    Layers::hit_counted(fight, id, move_use);
}

pub(crate) fn reset_hit_count(fight: &mut Fight, id: FighterId) {
    let input = fight.fighters[id].attached.input.as_mut();
    if input.is_some_and(|input| std::mem::take(&mut input.hit_count) > 0) {
        fight.emit(id, InputEvent::HitCountChanged(0));
    }
}
