//! From a press to a move: reading it, judging its timing, and the input buffer.

mod book;
mod buffer;
mod charge;
mod choice;
mod commands;
mod defence;
mod hits;
mod holds;
mod press;
mod state;
mod stick;
mod view;

pub(crate) use book::*;
pub(crate) use buffer::*;
pub(crate) use charge::*;
pub(crate) use choice::*;
pub use commands::*;
pub(crate) use defence::*;
pub(crate) use hits::*;
pub(crate) use holds::*;
pub(crate) use press::*;
use serde::{Deserialize, Serialize};
pub(crate) use state::*;
pub(crate) use stick::*;
pub use view::*;

use crate::base::{Error, FighterId, Id, Micros};
use crate::control::ControlStages;
use crate::control::combo::{Book, Key, Milestone};
use crate::fight::{Action, Fight, Layers, Refusal, WALKING};

/// An event about presses and combos.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InputEvent {
    /// A held heavy attack reached this stage, from 1.
    ChargeReached(u8),
    /// A dodge began.
    DodgeStarted,
    /// A jump began.
    Jumped,
    /// The guard went up.
    GuardRaised,
    /// The fighter drew this weapon.
    WeaponChanged(Id),
    /// A key joined the string: whether on the beat, and if not, how late (negative is early).
    KeyJudged(Key, bool, Micros),
    /// A key, or a special, was neither started nor buffered.
    PressRefused(Option<Key>, Refusal),
    /// The beat is open.
    BeatOpened,
    /// The string has other keys.
    StringChanged,
    /// This combo's finisher started, and was recorded as made.
    FinisherStarted(Id),
    /// The first combo is held back for the second.
    FinisherHeld(Id, Id),
    /// This combo's finisher landed, and was recorded so.
    FinisherLanded(Id),
    /// The count of hits landed in a row.
    HitCountChanged(u32),
    /// The fighter's book has more experience or mastery, or another style, and reached these.
    BookChanged(Vec<Milestone>),
}

/// A fighter gets its input state when it first needs it.
pub(crate) fn input_mut<'a>(fight: &'a mut Fight, id: FighterId) -> &'a mut InputState {
    let fighter = &mut fight.fighters[id];
    let book = || Book::new(fight.data.rules(fighter.rules).clone());
    fighter.attached.input.get_or_insert_with(|| Box::new(InputState::new(book())))
}

pub(crate) fn use_special(fight: &mut Fight, id: FighterId, slot: usize) -> Result<bool, Error> {
    let weapon = input_mut(fight, id).weapon;
    let specials = &fight.data.get(weapon).specials;
    let slots = 0.0..=specials.len() as f64 - 1.0;
    Error::check_range("a special's slot", slot as f64, slots)?;
    Ok(attempt(fight, id, Intent::Special(fight.data.named(weapon.rules, &specials[slot]))))
}

/// Starts or buffers a move that no key names.
pub(crate) fn attempt(fight: &mut Fight, id: FighterId, intent: Intent) -> bool {
    input_mut(fight, id).is_side_on = fight.settings.side_on;
    let fighter = &fight.fighters[id];
    let on_beat = judge(fight.data, fighter, Key::Light).step.on_beat;
    match free_buffer(fighter).and(admit(fight.data, fighter, intent, on_beat, on_beat)) {
        Ok(buffered) => {
            input_mut(fight, id).close_last_step();
            buffer(fight, id, buffered);
            true
        }
        Err(why) => {
            fight.emit(id, InputEvent::PressRefused(None, why));
            false
        }
    }
}

pub(crate) fn record_made(fight: &mut Fight, id: FighterId, combo: &Id) {
    fight.emit(id, InputEvent::FinisherStarted(combo.clone()));
    Layers::finisher_started(fight, id, combo);
}

pub(crate) fn clear_string(fight: &mut Fight, id: FighterId) {
    let Some(input) = &mut fight.fighters[id].attached.input else { return };
    input.close_last_step();
    if input.string.clear() {
        fight.emit(id, InputEvent::StringChanged);
    }
}

pub(crate) fn expire_string(fight: &mut Fight, id: FighterId) {
    let fighter = &mut fight.fighters[id];
    if let Some(input) = &mut fighter.attached.input
        && !input.is_holding()
        && input.string.expire(&input.book, fighter.cursor)
    {
        fight.emit(id, InputEvent::StringChanged);
    }
}

/// Notes a run or a landing, announces a beat that has opened, and ends a count of hits that has run out.
pub(crate) fn update_beat_and_count(fight: &mut Fight, id: FighterId) {
    let fighter = &mut fight.fighters[id];
    let Some(input) = &mut fighter.attached.input else { return };
    let since_hit = fighter.cursor - input.last_hit_at;
    if fighter.flight.is_none() || matches!(&fighter.action, Action::Move(it) if it.has_bounced) {
        input.air_uses = Default::default();
    }
    if !matches!(fighter.action, Action::Free) || fighter.heading.length() <= WALKING {
        input.running_since = fighter.cursor;
    }
    if !input.beat_announced
        && input.beat(&fighter.setup).is_some_and(|(opens, _)| opens <= fighter.cursor)
    {
        input.beat_announced = true;
        fight.emit(id, InputEvent::BeatOpened);
    }
    if since_hit > fight.tuning(id).hit_count_timeout {
        reset_hit_count(fight, id);
    }
}
