//! Answering a form: pressing guard during its telegraph, in the style that beats its lineage or not.

use std::collections::VecDeque;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Lineage;
use crate::base::{FighterId, Id, Micros};
use crate::control::input::{input_mut, write_in_book};
use crate::fight::{Answer, Fight, Fighter, PendingHit, Phase, Pool};

/// More forms than can be telegraphed or in the air around one fighter at once.
const REMEMBERED_ANSWERS: usize = 32;

/// How a fighter has answered one use of a form.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Verdict {
    serial: u32,
    wrong_answers: u8,
    is_right: bool,
}

impl Verdict {
    /// Only a right first answer leaves the enemy open.
    fn opens(self) -> bool {
        self.is_right && self.wrong_answers == 0
    }
}

/// The latest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct FormAnswers(VecDeque<Verdict>);

/// An event about forms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FormsEvent {
    /// This form of the enemy's was answered by this fighter, rightly (true) or not.
    FormAnswered(Id, FighterId, bool),
}

fn verdict_on(fighter: &Fighter, serial: u32) -> Option<Verdict> {
    fighter.attached.forms.as_ref()?.0.iter().find(|it| it.serial == serial).copied()
}

fn note_answer(fighter: &mut Fighter, serial: u32, is_right: bool) -> Verdict {
    let wrong_before = verdict_on(fighter, serial).map_or(0, |it| it.wrong_answers);
    let verdict = Verdict {
        serial,
        wrong_answers: wrong_before.saturating_add(u8::from(!is_right)),
        is_right,
    };
    let answers = &mut fighter.attached.forms.get_or_insert_default().0;
    answers.retain(|it| it.serial != serial);
    answers.truncate(REMEMBERED_ANSWERS - 1);
    answers.push_front(verdict);
    verdict
}

/// Serials mean nothing in another battle.
pub(crate) fn forget_answers(fighter: &mut Fighter) {
    fighter.attached.forms = None;
}

/// A form can't be dodged or blocked. Only the answer to its telegraph counts.
pub(crate) fn defend_against_form(fight: &Fight, pending: &PendingHit) -> Option<(Answer, f64)> {
    let form = pending.attack.move_use.as_ref()?;
    fight.data.get(form.used).lineage.as_ref()?;
    Some(match verdict_on(&fight.fighters[pending.target], form.serial).map(|it| it.is_right) {
        Some(true) => (Answer::RightLineage, 0.0),
        Some(false) => {
            (Answer::WrongLineage, fight.data.rules(form.used.rules).tuning().wrong_lineage_damage)
        }
        None => (Answer::None, 1.0),
    })
}

pub(crate) fn open_attacker(fight: &mut Fight, pending: &PendingHit) {
    let form = pending.attack.move_use.as_ref();
    let verdict = form.and_then(|it| verdict_on(&fight.fighters[pending.target], it.serial));
    let opens = pending.hit.answer == Answer::RightLineage && verdict.is_some_and(Verdict::opens);
    if let Some(attacker) = pending.swinger().filter(|_| opens) {
        leave_open(fight, attacker, pending.target, pending.attack.at);
    }
}

/// A form goes into the book of the player whom it is aimed at.
pub(crate) fn show_form(fight: &mut Fight, id: FighterId) {
    let Some(move_use) = fight.fighters[id].active_move().map(|it| &it.move_use) else { return };
    let form = fight.data.get(move_use.used);
    let is_new = |&target: &FighterId| {
        let input = fight.fighters.get(target).and_then(|it| it.attached.input.as_ref());
        input.is_some_and(|it| it.book.times_countered(&form.id).is_none())
    };
    if let Some(target) = move_use.aim.filter(|_| form.lineage.is_some()).filter(is_new) {
        write_in_book(fight, target, |book| Ok(book.record_form(&form.id, false)));
    }
}

/// A press of guard answers, with its style, every form that a foe is telegraphing. If it is right
/// for none, one that is aimed at the fighter costs it a recovery.
pub(crate) fn answer_forms(fight: &mut Fight, id: FighterId) {
    let fighter = &fight.fighters[id];
    let Some(input) = &fighter.attached.input else { return };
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
        let is_settled = verdict_on(fighter, move_use.serial).is_some_and(|it| it.is_right);
        (!is_settled).then_some((foe_id, form, move_use.serial, right, move_use.aim == Some(id)))
    });
    let answers: SmallVec<[_; 8]> = answers.collect();
    let is_ever_right = answers.iter().any(|it| it.3);
    for (foe, form, serial, right, is_aimed) in answers {
        let verdict = note_answer(&mut fight.fighters[id], serial, right);
        fight.emit(foe, FormsEvent::FormAnswered(form.id.clone(), id, right));
        if verdict.opens() {
            write_in_book(fight, id, |book| Ok(book.record_form(&form.id, true)));
            if fight.fighters[foe].active_move().is_some_and(|it| it.phase == Phase::Recovery) {
                open_if_answered(fight, foe);
            }
        } else if is_aimed && !is_ever_right {
            let recovery = fight.tuning(id).wrong_answer_recovery;
            let now = fight.fighters[id].cursor;
            let until = now + recovery.times(verdict.wrong_answers.into());
            let input = input_mut(fight, id);
            input.recovery = (now, until.max(input.recovery.1));
        }
    }
}

/// A form that its target has read leaves the enemy open, even if it never touched them.
pub(crate) fn open_if_answered(fight: &mut Fight, id: FighterId) {
    let Some(move_use) = fight.fighters[id].active_move().map(|it| &it.move_use) else { return };
    let answered = |&target: &FighterId| {
        let verdict = fight.fighters.get(target).and_then(|it| verdict_on(it, move_use.serial));
        verdict.is_some_and(Verdict::opens)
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
