//! Experience and mastery: what hits, kills and finishers add to a fighter's book, and the damage
//! that its levels and ranks give back.

mod perks;

use serde::{Deserialize, Serialize};

use crate::base::{FighterId, Id};
use crate::control::input::{input_mut, write_in_book};
use crate::fight::{Fight, Move, MoveUse, Pool};

/// An event about experience and mastery.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ProgressionEvent {
    /// This style earned so much experience.
    Experience(Id, u32),
}

pub(crate) fn add_level_and_rank(fight: &Fight, id: FighterId, move_use: &mut MoveUse) {
    let Some(input) = &fight.fighters[id].attached.input else { return };
    let book = &input.book;
    let level = book.level(book.style()).unwrap_or(1);
    let rank = move_use.combo.as_ref().and_then(|combo| book.rank_bonus(combo).ok());
    move_use.damage.level = 1.0 + fight.tuning(id).level_damage * f64::from(level - 1);
    move_use.damage.rank = rank.unwrap_or(1.0);
    move_use.style = Some(book.style().clone());
}

pub(crate) fn reward_hit(fight: &mut Fight, id: FighterId, move_use: &MoveUse) {
    give_experience(fight, id, move_use.style.as_ref(), fight.tuning(id).hit_experience);
}

pub(crate) fn reward_kill(
    fight: &mut Fight,
    victim: FighterId,
    killer: FighterId,
    with: Option<&MoveUse>,
) {
    let worth = match &fight.fighters[victim].attached.brain {
        Some(brain) => fight.data.get(brain.archetype).experience,
        None => fight.tuning(killer).kill_experience,
    };
    give_experience(fight, killer, with.and_then(|it| it.style.as_ref()), worth);
}

pub(crate) fn reward_finisher_made(fight: &mut Fight, id: FighterId, combo: &Id) {
    write_in_book(fight, id, |book| book.record_made(combo));
}

/// Mastery, and the perks of the higher ranks.
pub(crate) fn reward_finisher_landed(fight: &mut Fight, id: FighterId, combo: &Id, used: &Move) {
    write_in_book(fight, id, |book| book.record_landed(combo));
    let (rank, tuning) = (input_mut(fight, id).book.rank(combo).unwrap_or(1), fight.tuning(id));
    let stats = &mut fight.fighters[id].stats;
    if rank >= tuning.stamina_perk_rank {
        stats[Pool::Stamina].add(used.stamina);
    }
    if rank >= tuning.special_perk_rank {
        stats[Pool::SpecialPoints].add(tuning.special_perk_points);
    }
}

/// Adds experience to a style, or with none to the fighter's present one.
pub(crate) fn give_experience(fight: &mut Fight, id: FighterId, style: Option<&Id>, amount: u32) {
    let Some(input) = fight.fighters[id].attached.input.as_ref().filter(|_| amount > 0) else {
        return;
    };
    let style = style.unwrap_or(input.book.style()).clone();
    fight.emit(id, ProgressionEvent::Experience(style.clone(), amount));
    write_in_book(fight, id, |book| book.add_experience(&style, amount));
}
