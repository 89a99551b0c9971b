//! From a press to a move: judging its timing, the input buffer, and cancel windows.

mod book;
mod charge;
mod commands;
mod defence;
mod hits;
mod state;
mod view;

pub(crate) use book::*;
pub(crate) use charge::*;
pub use commands::*;
pub(crate) use defence::*;
pub(crate) use hits::*;
use serde::{Deserialize, Serialize};
pub(crate) use state::*;
pub use view::*;

use crate::base::{Error, FighterId, Id, Micros};
use crate::control::ControlStages;
use crate::control::combo::{Book, Key, Milestone, Press};
use crate::data::{Library, Ref};
use crate::fight::{
    Action, Fight, Fighter, Layers, Move, MoveStart, Phase, Pool, Refusal, can_pay,
};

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

pub(crate) fn press(fight: &mut Fight, id: FighterId, key: Key) -> bool {
    expire_string(fight, id);
    let input = input_mut(fight, id);
    match key {
        Key::Heavy => input.heavy_held = true,
        Key::Guard => input.guard_held = true,
        _ => {}
    }
    // Getting out of the way matters more than an attack that has yet to start.
    if key == Key::Dodge && input.buffered.is_some_and(|it| it.intent.is_attack()) {
        let fighter = &fight.fighters[id];
        if admission(fight.data, fighter, Intent::Key(key), false).is_ok() {
            drop_buffered(fight, id);
        }
    }

    let data = fight.data;
    let fighter = &mut fight.fighters[id];
    let press = judge(data, fighter, key);
    let Some(input) = fighter.attached.input.as_deref() else { return false };
    let string = input.string.keys().then(key, press.on_beat);
    let found = input.book.find_match(string).filter(|_| input.makes_combos);
    let held = found.and_then(|found| found.held_back());
    let intent = found.filter(|found| found.fires).map_or(Intent::Key(key), |found| {
        let combo = data.named(input.book.rules().id(), &found.combo.id);
        Intent::Finisher { combo, last_key: key, keeps_string: found.held_for.is_some() }
    });
    let admitted = free_buffer(fighter).and(admission(data, fighter, intent, press.on_beat));

    let InputState { book, string: keys, buffered, makes_combos, .. } = input_mut(fight, id);
    if let Err(why) = admitted {
        keys.refuse(press, why.clone());
        fight.emit(id, InputEvent::PressRefused(Some(key), why));
        return false;
    }
    let undo = keys.join(press, book.find_match(string).filter(|_| *makes_combos));
    *buffered = Some(Buffered { intent, on_beat: press.on_beat, undo: Some(undo) });
    fight.emit(id, InputEvent::KeyJudged(key, press.on_beat, press.miss));
    fight.emit(id, InputEvent::StringChanged);
    if let Some((a, b)) = held {
        fight.emit(id, InputEvent::FinisherHeld(a, b));
    }
    after_buffering(fight, id);
    true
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
    let fighter = &fight.fighters[id];
    let on_beat = judge(fight.data, fighter, Key::Light).on_beat;
    if let Err(why) = free_buffer(fighter).and(admission(fight.data, fighter, intent, on_beat)) {
        fight.emit(id, InputEvent::PressRefused(None, why));
        return false;
    }
    input_mut(fight, id).buffered = Some(Buffered { intent, on_beat, undo: None });
    after_buffering(fight, id);
    true
}

fn after_buffering(fight: &mut Fight, id: FighterId) {
    // The press counted on the heavy before it not turning into a charge.
    if let Some(it) = fight.fighters[id].active_move_mut() {
        it.held = false;
    }
    if buffered_at(fight.data, &fight.fighters[id])
        .is_some_and(|at| at <= fight.fighters[id].cursor)
    {
        start_buffered(fight, id);
    }
}

/// Forgets every key that is down or waiting.
pub(crate) fn release_keys(fight: &mut Fight, id: FighterId) {
    drop_buffered(fight, id);
    release_held_keys(&mut fight.fighters[id]);
}

/// A press whose move never starts is taken back out of the string.
pub(crate) fn drop_buffered(fight: &mut Fight, id: FighterId) {
    let Some(input) = &mut fight.fighters[id].attached.input else { return };
    if let Some(undo) = input.buffered.take().and_then(|buffered| buffered.undo) {
        input.string.undo(undo);
        fight.emit(id, InputEvent::StringChanged);
    }
}

pub(crate) fn start_buffered(fight: &mut Fight, id: FighterId) {
    let Some(Buffered { intent, on_beat, .. }) = input_mut(fight, id).buffered else { return };
    let data = fight.data;
    if let Err(why) = affords(data, &fight.fighters[id], intent) {
        drop_buffered(fight, id);
        return fight.emit(id, InputEvent::PressRefused(intent.key(), why));
    }
    let used = move_for(data, &fight.fighters[id], intent);
    let chain_step = chain_step(data, &fight.fighters[id]);
    let grounded = fight.fighters[id].flight.is_none();
    let input = input_mut(fight, id);
    input.buffered = None;
    input.chain_until = Micros::LONG_AGO;
    let Some(used) = used else {
        return match intent {
            Intent::Key(Key::Dodge) => start_dodge(fight, id),
            Intent::Key(Key::Jump) => start_jump(fight, id),
            _ => raise_guard(fight, id, true),
        };
    };
    let mut start = MoveStart { on_beat, ..MoveStart::of(used) };
    match intent {
        Intent::Key(Key::Heavy) => {
            let full = data.get(input.weapon).charges.last().map(|charge| charge.after);
            start.full_charge = full.filter(|_| input.heavy_held && grounded);
        }
        Intent::Key(_) | Intent::Use(_) => {}
        Intent::Finisher { combo, .. } => {
            let combo = data.get(combo);
            (start.combo, start.power, start.clip) =
                (Some(combo.id.clone()), combo.power, combo.clip.clone());
        }
        Intent::Special(_) => start.special = true,
    }
    fight.start_move(id, start);
    match intent {
        Intent::Key(Key::Light) if grounded => continue_chain(fight, id, chain_step),
        Intent::Key(_) => {}
        Intent::Special(_) | Intent::Use(_) => clear_string(fight, id),
        Intent::Finisher { combo, keeps_string, .. } => {
            if !keeps_string {
                clear_string(fight, id);
            }
            record_made(fight, id, &data.get(combo).id);
        }
    }
}

fn continue_chain(fight: &mut Fight, id: FighterId, step: usize) {
    let Some(active_move) = fight.fighters[id].active_move() else { return };
    let until = active_move.ends_at() + fight.tuning(id).chain_grace;
    let input = input_mut(fight, id);
    (input.chain_next, input.chain_until) = (step + 1, until);
}

pub(crate) fn record_made(fight: &mut Fight, id: FighterId, combo: &Id) {
    fight.emit(id, InputEvent::FinisherStarted(combo.clone()));
    Layers::finisher_started(fight, id, combo);
}

pub(crate) fn clear_string(fight: &mut Fight, id: FighterId) {
    if fight.fighters[id].attached.input.as_mut().is_some_and(|input| input.string.clear()) {
        fight.emit(id, InputEvent::StringChanged);
    }
}

pub(crate) fn expire_string(fight: &mut Fight, id: FighterId) {
    let fighter = &mut fight.fighters[id];
    if let Some(input) = &mut fighter.attached.input
        && input.string.expire(&input.book, fighter.cursor)
    {
        fight.emit(id, InputEvent::StringChanged);
    }
}

/// Announces a beat that has opened, and ends a count of hits that has run out.
pub(crate) fn update_beat_and_count(fight: &mut Fight, id: FighterId) {
    let fighter = &mut fight.fighters[id];
    let Some(input) = &mut fighter.attached.input else { return };
    let since_hit = fighter.cursor - input.last_hit_at;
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

pub(crate) fn release_key(fighter: &mut Fighter, key: Key) {
    let Some(input) = &mut fighter.attached.input else { return };
    match key {
        Key::Guard => input.guard_held = false,
        Key::Heavy => {
            input.heavy_held = false;
            if let Some(it) = fighter.active_move_mut() {
                it.held = false;
            }
        }
        _ => {}
    }
}

fn judge(data: &Library, fighter: &Fighter, key: Key) -> Press {
    let at = fighter.cursor;
    let mut press = Press { key, on_beat: false, miss: Micros::ZERO, at };
    let Some(input) = &fighter.attached.input else { return press };
    if let Some((opens, closes)) = input.beat(&fighter.setup) {
        press.miss = at - at.clamp(opens, closes);
        press.on_beat = press.miss == Micros::ZERO;
        // The first key of a string isn't late for the beat of the string before.
        if press.miss > Micros::ZERO && input.string.keys().is_empty() {
            press.miss = Micros::ZERO;
        }
    }
    let cancels = |it: &crate::fight::ActiveMove| {
        it.phase == Phase::Recovery && data.get(it.move_use.used).evade_cancels
    };
    if key == Key::Jump && fighter.active_move().is_some_and(cancels) {
        (press.on_beat, press.miss) = (true, Micros::ZERO);
    }
    press
}

fn free_buffer(fighter: &Fighter) -> Result<(), Refusal> {
    let taken = fighter.attached.input.as_ref().is_some_and(|input| input.buffered.is_some());
    if taken { Err(Refusal::Busy) } else { Ok(()) }
}

/// A press on the beat always waits its turn, however wide the player has made the beats.
fn admission(
    data: &Library,
    fighter: &Fighter,
    intent: Intent,
    on_beat: bool,
) -> Result<(), Refusal> {
    if !fighter.is_alive() {
        return Err(Refusal::Dead);
    }
    let wait = ready_at(data, fighter, intent).ok_or(Refusal::Busy)? - fighter.cursor;
    if wait > fighter.tuning(data).buffer && !on_beat {
        return Err(Refusal::Busy);
    }
    affords(data, fighter, intent)
}

/// The cancel rules: when what the fighter is doing gives way to an intent.
fn ready_at(data: &Library, fighter: &Fighter, intent: Intent) -> Option<Micros> {
    let tuning = fighter.tuning(data);
    let is = |key| matches!(intent, Intent::Key(pressed) if pressed == key);
    let free_at = match &fighter.action {
        Action::Free | Action::Parry { .. } => fighter.cursor,
        Action::Move(it) if it.phase == Phase::Charge => {
            is(Key::Dodge).then_some(fighter.cursor)?
        }
        Action::Move(it) => {
            let used = data.get(it.move_use.used);
            it.recovery_at()
                + match (is(Key::Dodge) || is(Key::Jump), used.evade_cancels) {
                    (true, true) => Micros::ZERO,
                    (true, false) => it.recovery,
                    (false, _) => used.cancel_after.min(it.recovery),
                }
        }
        Action::Dodge { started } if is(Key::Dodge) => *started + tuning.dodge_time,
        Action::Dodge { started } => *started + tuning.dodge_cancel_after.min(tuning.dodge_time),
        Action::Guard { .. } if is(Key::Dodge) => fighter.cursor,
        Action::Guard { started, .. } if is(Key::Guard) => *started + tuning.guard_tap,
        Action::Guard { started, .. } => *started + tuning.guard_tap - tuning.beat_length,
        Action::Hitstun(hitstun) => hitstun.ends_at()?,
        Action::Dead(_) => return None,
    };
    // A controller decides for itself when it may jump.
    let is_own_jump = is(Key::Jump) && fighter.has_own_gravity();
    let needs_ground = (!intent.is_attack() && !is_own_jump) || intent.key().is_none();
    match fighter.flight.filter(|_| needs_ground) {
        Some(flight) => flight.lands_at().map(|landing| free_at.max(landing)),
        None => Some(free_at),
    }
}

fn chain_step(data: &Library, fighter: &Fighter) -> usize {
    let continues =
        fighter.attached.input.as_ref().filter(|input| fighter.cursor <= input.chain_until);
    continues.map_or(0, |input| input.chain_next % data.get(input.weapon).chain.len())
}

/// The move that an intent starts now. A dodge, a jump and the guard are not moves.
fn move_for(data: &Library, fighter: &Fighter, intent: Intent) -> Option<Ref<Move>> {
    if let Intent::Use(used) = intent {
        return Some(used);
    }
    let held = fighter.attached.input.as_ref()?.weapon;
    let (weapon, airborne) = (data.get(held), fighter.flight.is_some());
    let plunge = weapon.plunge.as_ref().filter(|_| airborne && intent.key() == Some(Key::Heavy));
    let id = match intent {
        Intent::Special(used) => return Some(fighter.swapped(data, used)),
        Intent::Finisher { combo, .. } => {
            plunge.unwrap_or(weapon.finisher(&data.get(combo).finisher))
        }
        Intent::Key(Key::Heavy) => plunge.unwrap_or(&weapon.heavy),
        Intent::Key(Key::Light) if airborne => {
            weapon.air_light.as_ref().unwrap_or(&weapon.chain[0])
        }
        Intent::Key(Key::Light) => &weapon.chain[chain_step(data, fighter)],
        Intent::Key(_) | Intent::Use(_) => return None,
    };
    Some(fighter.swapped(data, data.named(held.rules, id)))
}

fn affords(data: &Library, fighter: &Fighter, intent: Intent) -> Result<(), Refusal> {
    match (move_for(data, fighter, intent), intent) {
        (Some(used), _) => {
            can_pay(data, fighter, data.get(used), matches!(intent, Intent::Special(_)))
        }
        (None, Intent::Key(Key::Dodge | Key::Jump)) if fighter.is_rooted(data) => {
            Err(Refusal::Rooted)
        }
        (None, Intent::Key(Key::Guard)) if fighter.cursor < fighter.guard_broken_until => {
            Err(Refusal::GuardBroken)
        }
        (None, Intent::Key(Key::Dodge))
            if !fighter.stats[Pool::Stamina].covers(fighter.stamina_cost(data, None)) =>
        {
            Err(Refusal::Stamina)
        }
        (None, _) => Ok(()),
    }
}

/// When the buffered press can start, if there is one and that is known.
pub(crate) fn buffered_at(data: &Library, fighter: &Fighter) -> Option<Micros> {
    ready_at(data, fighter, fighter.attached.input.as_ref()?.buffered?.intent)
}

/// An absent fighter's controller is away too, and won't hear of a key's release.
pub(crate) fn release_held_keys(fighter: &mut Fighter) {
    release_key(fighter, Key::Heavy);
    release_key(fighter, Key::Guard);
}
