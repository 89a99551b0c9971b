//! From a key to a step: its timing, the stick's part in it, and a second key that comes with it.
//!
//! A press is read only for what some combo or input of the weapon asks for just then. So data
//! with no motions has none in its strings, and no key waits for a partner that it can't have.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    InputEvent, InputState, Intent, admit, buffer, drop_buffered, expire_string, free_buffer,
    input_mut,
};
use crate::base::{FighterId, Micros};
use crate::control::combo::{Grip, Key, Keys, Match, Press, Role, Step, Undo};
use crate::data::Library;
use crate::fight::{ActiveMove, Fight, Fighter, MoveKind, Phase, Refusal};

/// A key that waits to see whether another comes with it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Waiting {
    press: Press,
    way: Option<Vec2>,
}

/// The steps that are more than a key, and would mean something after this string.
pub(super) fn demanded(data: &Library, fighter: &Fighter, string: Keys) -> SmallVec<[Step; 8]> {
    let Some(input) = fighter.attached.input.as_deref() else { return SmallVec::new() };
    let of_combos = input.book.usable().demanded_after(string).filter(|_| input.makes_combos);
    let of_weapon = input.inputs(fighter, data).map(|it| it.step());
    of_combos.chain(of_weapon).filter(|it| !it.is_plain()).collect()
}

/// Adds to a step all that the stick has done of what is asked of its keys. `None` if nothing that
/// is asked of them has been done.
fn read_stick(data: &Library, fighter: &Fighter, step: Step) -> Option<(Step, Option<Vec2>)> {
    let input = fighter.attached.input.as_deref()?;
    let asked = demanded(data, fighter, input.string.keys()).into_iter();
    let asked = asked.filter(|it| (it.key, it.with) == (step.key, step.with));
    let read = |it| input.stick.read(it, fighter.facing, fighter.cursor, fighter.tuning(data));
    let met: SmallVec<[_; 8]> = asked.filter_map(|it| Some((it, read(it)?))).collect();
    // The best by the stick alone, since the key may yet be held.
    let worth = |(it, reading): &&(Step, super::Reading)| {
        (!it.motion.is_empty(), reading.is_as_faced, it.gripped(Grip::Tap).demands())
    };
    let (best, reading) = met.iter().rev().max_by_key(worth)?;
    let alike = met.iter().filter(|it| it.1.is_as_faced == reading.is_as_faced);
    let held = alike.fold(0, |held, it| held | it.0.held);
    Some((Step { held, motion: best.motion, ..step }, reading.way))
}

/// It is on the beat if it misses that by no more than `grace`.
pub(crate) fn press(fight: &mut Fight, id: FighterId, key: Key, grace: Micros) -> bool {
    prepare(fight, id);
    if let Some(Waiting { press, .. }) =
        input_mut(fight, id).waiting.filter(|it| it.press.step.key != key)
    {
        let both = Step::from(press.step.key).together(key).timed(press.step.on_beat);
        if let Some((step, way)) = read_stick(fight.data, &fight.fighters[id], both) {
            let input = input_mut(fight, id);
            input.waiting = None;
            input.put_down(key, press.at);
            return take(fight, id, Press { step, ..press }, way);
        }
    }
    stop_waiting(fight, id);
    let (data, fighter) = (fight.data, &fight.fighters[id]);
    let mut press = judge(data, fighter, key);
    let beat = fighter.attached.input.as_ref().and_then(|it| it.beat(&fighter.setup));
    if beat.is_some_and(|(opens, closes)| (opens - grace..=closes + grace).contains(&{ press.at }))
    {
        (press.step.on_beat, press.miss) = (true, Micros::ZERO);
    }
    let read = read_stick(data, fighter, press.step);
    press.step = read.map_or(press.step, |it| it.0);
    let way = read.and_then(|it| it.1);
    let string = fighter.attached.input.as_ref().map(|it| it.string.keys()).unwrap_or_default();
    let may_pair = demanded(data, fighter, string)
        .iter()
        .any(|it| it.with.is_some() && it.keys().any(|it| it == key));
    let is_alive = fighter.is_alive();
    let input = input_mut(fight, id);
    input.put_down(key, press.at);
    if may_pair && is_alive {
        input.waiting = Some(Waiting { press, way });
        return true;
    }
    take(fight, id, press, way)
}

/// A whole step at once, whatever the stick has done. Its keys stay down.
pub(crate) fn press_step(fight: &mut Fight, id: FighterId, step: Step) -> bool {
    prepare(fight, id);
    stop_waiting(fight, id);
    let mut press = judge(fight.data, &fight.fighters[id], step.key);
    press.step = step.timed(press.step.on_beat);
    step.keys().for_each(|key| input_mut(fight, id).put_down(key, press.at));
    take(fight, id, press, None)
}

fn prepare(fight: &mut Fight, id: FighterId) {
    expire_string(fight, id);
    input_mut(fight, id).is_side_on = fight.settings.side_on;
}

pub(crate) fn wait_ends_at(data: &Library, fighter: &Fighter) -> Option<Micros> {
    Some(fighter.attached.input.as_ref()?.waiting?.press.at + fighter.tuning(data).together_window)
}

/// Takes the waiting key by itself.
pub(crate) fn stop_waiting(fight: &mut Fight, id: FighterId) {
    if let Some(Waiting { press, way }) = input_mut(fight, id).waiting.take() {
        take(fight, id, press, way);
    }
}

impl Waiting {
    pub fn key(&self) -> Key {
        self.press.step.key
    }
}

/// What a step asks for after this string, and whether that is more than its key would.
pub(super) fn intent_of(
    data: &Library,
    fighter: &Fighter,
    string: Keys,
    step: Step,
) -> (Intent, bool) {
    let Some(input) = fighter.attached.input.as_deref() else { return (Intent::Key(step), false) };
    let bound = input.input_for(fighter, data, step).map(|it| it.step());
    let found =
        input.book.find_match(string.then(step)).filter(|it| it.fires && input.makes_combos);
    let last = |it: &Match| it.combo.keys.last().unwrap_or_default();
    match found.filter(|it| bound.is_none_or(|bound| bound.demands() <= last(it).demands())) {
        Some(found) => {
            let combo = data.named(input.book.rules().id(), &found.combo.id);
            let keeps_string = found.held_for.is_some();
            (
                Intent::Finisher { combo, last_key: step.key, keeps_string },
                last(&found).grip == step.grip,
            )
        }
        None => (Intent::Key(step), bound.is_some_and(|it| it.grip == step.grip)),
    }
}

/// Adds a step to the string and starts or buffers its move, unless it is refused.
fn take(fight: &mut Fight, id: FighterId, press: Press, way: Option<Vec2>) -> bool {
    let (data, Press { step, .. }) = (fight.data, press);
    // Getting out of the way matters more than an attack that has yet to start.
    if input_mut(fight, id).buffered.is_some_and(|it| it.kind == MoveKind::Attack) {
        let alone = admit(data, &fight.fighters[id], Intent::Key(step), false, false);
        if alone.is_ok_and(|it| it.kind == MoveKind::Dodge) {
            drop_buffered(fight, id);
        }
    }
    let (before, fighter) = (input_mut(fight, id).string.keys(), &fight.fighters[id]);
    let (intent, _) = intent_of(data, fighter, before, step);
    match free_buffer(fighter).and(admit(data, fighter, intent, step.on_beat, step.on_beat)) {
        Ok(mut buffered) => {
            if !step.motion.is_empty() {
                input_mut(fight, id).stick.use_up();
            }
            buffered.way = way;
            buffered.undo = Some(join(fight, id, press, Some(buffered.intent)));
            super::open_last_step(fight, id, step, before, way);
            buffer(fight, id, buffered);
            true
        }
        Err(why) => {
            refuse(fight, id, press, why);
            false
        }
    }
}

pub(super) fn refuse(fight: &mut Fight, id: FighterId, press: Press, why: Refusal) {
    input_mut(fight, id).string.refuse(press, why.clone());
    fight.emit(id, InputEvent::PressRefused(Some(press.step.key), why));
}

pub(super) fn join(fight: &mut Fight, id: FighterId, press: Press, intent: Option<Intent>) -> Undo {
    let input = input_mut(fight, id);
    input.close_last_step();
    let InputState { book, string, makes_combos, .. } = input;
    let found = book.find_match(string.keys().then(press.step)).filter(|_| *makes_combos);
    // One of the weapon's inputs may have taken a finisher's place.
    let found = found.filter(|it| !it.fires || matches!(intent, Some(Intent::Finisher { .. })));
    let held = found.and_then(|found| found.held_back());
    let undo = string.join(press, found);
    if press.step.grip == Grip::Tap {
        fight.emit(id, InputEvent::KeyJudged(press.step.key, press.step.on_beat, press.miss));
    }
    fight.emit(id, InputEvent::StringChanged);
    if let Some((a, b)) = held {
        fight.emit(id, InputEvent::FinisherHeld(a, b));
    }
    undo
}

pub(super) fn judge(data: &Library, fighter: &Fighter, key: Key) -> Press {
    let at = fighter.cursor;
    let mut press = Press { step: key.into(), miss: Micros::ZERO, at };
    let Some(input) = &fighter.attached.input else { return press };
    if let Some((opens, closes)) = input.beat(&fighter.setup) {
        press.miss = at - at.max(opens).min(closes);
        press.step.on_beat = { press.miss } == Micros::ZERO;
        // The first key of a string isn't late for the beat of the string before.
        if { press.miss } > Micros::ZERO && input.string.keys().is_empty() {
            press.miss = Micros::ZERO;
        }
    }
    let recovers = |it: &ActiveMove| (it.kind, it.phase) == (MoveKind::Attack, Phase::Recovery);
    let cancels = || fighter.active_move().is_some_and(recovers) && fighter.may_jump_out(data);
    if input.book.rules().role_of(key) == Role::Jump && cancels() {
        (press.step.on_beat, press.miss) = (true, Micros::ZERO);
    }
    press
}
