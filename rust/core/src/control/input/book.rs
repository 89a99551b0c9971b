//! Writing in a fighter's book. A book is a cheap copy-on-write value. Whoever changes it writes
//! once, and hands the result to the others who hold it.

use super::{InputEvent, InputState, clear_string, drop_buffered, input_mut};
use crate::base::{Error, FighterId};
use crate::control::combo::{Book, Milestone, Weapon};
use crate::fight::{Fight, MoveKind};

/// Each group of two or more fighters that have one book between them.
pub(crate) type SharedBooks = Vec<Vec<FighterId>>;

pub(crate) fn share_book(groups: &mut SharedBooks, sharers: &[FighterId]) {
    for group in groups.iter_mut() {
        group.retain(|id| !sharers.contains(id));
    }
    groups.push(sharers.to_vec());
    groups.retain(|group| group.len() > 1);
}

/// An error only means that the data has changed since the move began.
pub(crate) fn write_in_book(
    fight: &mut Fight,
    id: FighterId,
    write: impl FnOnce(&mut Book) -> Result<Vec<Milestone>, Error>,
) {
    if let Ok(milestones) = write(&mut input_mut(fight, id).book) {
        fight.emit(id, InputEvent::BookChanged(milestones));
        hand_book_on(fight, id);
    }
}

fn hand_book_on(fight: &mut Fight, id: FighterId) {
    let group = fight.attached.input.iter().find(|group| group.contains(&id));
    for other in group.cloned().unwrap_or_default() {
        if other != id && fight.fighters.contains_key(other) {
            let book = input_mut(fight, id).book.clone();
            set_book(fight, other, book);
        }
    }
}

pub(crate) fn draw_weapon(fight: &mut Fight, id: FighterId, weapon: &str) -> Result<(), Error> {
    let mut book = input_mut(fight, id).book.clone();
    let drawn = book.rules().refer::<Weapon>(weapon)?;
    let style = book.style_of(weapon)?.clone();
    if style != *book.style() {
        book.set_style(&style)?;
        fight.emit(id, InputEvent::BookChanged(Vec::new()));
    }
    change_loadout(fight, id, |input| (input.book, input.weapon) = (book, drawn));
    hand_book_on(fight, id);
    Ok(())
}

pub(crate) fn set_book(fight: &mut Fight, id: FighterId, book: Book) {
    let data = fight.data;
    change_loadout(fight, id, |input| {
        let weapon = &data.get(input.weapon).id;
        let style = book.rules().style(book.style());
        let kept = style.is_ok_and(|style| style.weapons.contains(weapon));
        input.book = book;
        if kept {
            input.weapon = data.named(input.book.rules().id(), weapon)
        } else {
            input.draw_first_weapon()
        }
    });
    let rules = input_mut(fight, id).book.rules().id();
    let fighter = &mut fight.fighters[id];
    if fighter.rules != rules && fighter.attached.brain.is_none() {
        fighter.rules = rules;
        fighter.resolve(data);
    }
}

/// Makes a change to the book or the weapon, and sees to what a new style or weapon means.
fn change_loadout(fight: &mut Fight, id: FighterId, change: impl FnOnce(&mut InputState)) {
    let data = fight.data;
    let input = input_mut(fight, id);
    let (style, weapon) = (input.book.style().clone(), input.weapon);
    change(input);
    let (new_style, drawn) = (*input.book.style() != style, &data.get(input.weapon).id);
    let new_weapon = *drawn != data.get(weapon).id;
    let outdated = new_style || input.weapon != weapon;
    if outdated && input.buffered.is_some_and(|buffered| buffered.kind == MoveKind::Attack) {
        drop_buffered(fight, id);
    }
    if new_style {
        clear_string(fight, id);
    }
    if new_weapon {
        input_mut(fight, id).chain_next = 0;
        if let Some(it) = fight.fighters[id].active_move_mut() {
            it.held = false;
        }
        fight.emit(id, InputEvent::WeaponChanged(drawn.clone()));
    }
}
