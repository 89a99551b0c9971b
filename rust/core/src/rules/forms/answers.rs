//! Answering a form: guarding during its telegraph, in the style that beats its lineage or not.

use std::collections::VecDeque;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Lineage;
use crate::base::{FighterId, Id, Micros};
use crate::fight::{Answer, Fight, Fighter, PendingHit, Phase, Pool};

/// More forms than can be telegraphed or in the air around one fighter at once.
const REMEMBERED_ANSWERS: usize = 32;

/// The serials of the forms that a fighter has answered, rightly (true) or not, the latest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct FormAnswers(VecDeque<(u32, bool)>);

/// An event about forms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FormsEvent {
    /// This form of the enemy's was answered by this fighter, rightly (true) or not.
    FormAnswered(Id, FighterId, bool),
}

fn answer_to(fighter: &Fighter, serial: u32) -> Option<bool> {
    let answers = &fighter.attached.forms.as_ref()?.0;
    answers.iter().find(|(answered, _)| *answered == serial).map(|(_, right)| *right)
}

/// Keeps the better answer, and says whether that is this one.
fn note_answer(fighter: &mut Fighter, serial: u32, right: bool) -> bool {
    let better = Some(right) > answer_to(fighter, serial);
    if better {
        let answers = &mut fighter.attached.forms.get_or_insert_default().0;
        answers.truncate(REMEMBERED_ANSWERS - 1);
        answers.push_front((serial, right));
    }
    better
}

/// Serials mean nothing in another battle.
pub(crate) fn forget_answers(fighter: &mut Fighter) {
    fighter.attached.forms = None;
}

/// A form can't be dodged or blocked. Only the answer to its telegraph counts.
pub(crate) fn defend_against_form(fight: &Fight, pending: &PendingHit) -> Option<(Answer, f64)> {
    let form = pending.attack.move_use.as_ref()?;
    fight.data.get(form.used).lineage.as_ref()?;
    Some(match answer_to(&fight.fighters[pending.target], form.serial) {
        Some(true) => (Answer::RightLineage, 0.0),
        Some(false) => {
            (Answer::WrongLineage, fight.data.rules(form.used.rules).tuning().wrong_lineage_damage)
        }
        None => (Answer::None, 1.0),
    })
}

pub(crate) fn open_attacker(fight: &mut Fight, pending: &PendingHit) {
    if let Some(attacker) = pending.swinger().filter(|_| pending.hit.answer == Answer::RightLineage)
    {
        leave_open(fight, attacker, pending.target, pending.attack.at);
    }
}

/// A guard that is up answers, with its style, every form that a foe is telegraphing.
pub(crate) fn answer_forms(fight: &mut Fight, id: FighterId) {
    let fighter = &fight.fighters[id];
    let Some(input) = fighter.attached.input.as_ref().filter(|_| fighter.is_guarding(fight.data))
    else {
        return;
    };
    let foes = fight.fighters.iter().filter(|(_, foe)| fight.teams.is_foe(foe, fighter.side()));
    let lag = fight.lag.of(id);
    let answers = foes.filter_map(|(foe_id, foe)| {
        let it = foe.active_move()?;
        let was_seen = it.telegraphed && (it.started..it.active_at()).contains(&(foe.cursor - lag));
        let move_use = if lag > Micros::ZERO { was_seen } else { it.is_telegraphing() }
            .then_some(&it.move_use)?;
        let form = fight.data.get(move_use.used);
        let counter =
            fight.data.rules(move_use.used.rules).counter_to::<Lineage>(form.lineage.as_ref()?);
        let right = counter.is_some_and(|counter| counter.id == *input.book.style());
        Some((foe_id, form, move_use.serial, right))
    });
    for (foe, form, serial, right) in answers.collect::<SmallVec<[_; 8]>>() {
        if note_answer(&mut fight.fighters[id], serial, right) {
            fight.emit(foe, FormsEvent::FormAnswered(form.id.clone(), id, right));
            if fight.fighters[foe].active_move().is_some_and(|it| it.phase == Phase::Recovery) {
                open_if_answered(fight, foe);
            }
        }
    }
}

/// A form that its target has read leaves the enemy open, even if it never touched them.
pub(crate) fn open_if_answered(fight: &mut Fight, id: FighterId) {
    let Some(move_use) = fight.fighters[id].active_move().map(|it| &it.move_use) else { return };
    let answered = |&target: &FighterId| {
        fight.fighters.get(target).is_some_and(|it| answer_to(it, move_use.serial) == Some(true))
    };
    // A hit that waits for a lagging reader opens it as it lands.
    if let Some(reader) =
        move_use.aim.filter(answered).filter(|_| !fight.lag.holds(move_use.serial))
    {
        leave_open(fight, id, reader, fight.moment(id));
    }
}

pub(crate) fn leave_open(fight: &mut Fight, id: FighterId, reader: FighterId, at: Micros) {
    let tuning = fight.tuning(reader);
    fight.fighters[reader].stats[Pool::SpecialPoints].add(tuning.special_for_parry);
    fight.react(id, "open", 1.0, Vec2::ZERO, at);
}
