//! Keys that are down. A press acts at once, as a tap. If its key stays down, and something asks
//! for that, its step in the string turns into a hold, and then into a release.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    InputState, admit, affords, buffer, demanded, drop_buffered, free_buffer, input_mut, intent_of,
    join, judge, refuse, stop_waiting,
};
use crate::base::{FighterId, Micros};
use crate::control::combo::{Grip, Key, Keys, Press, Role, Step};
use crate::data::Library;
use crate::fight::{Action, Fight, Fighter, Phase};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct DownKey {
    key: Key,
    since: Micros,
}

/// The string's last step, while its key is down and something asks for it to be held.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct OpenStep {
    step: Step,
    /// The string without it. That is kept here, since the tap may have finished a combo.
    before: Keys,
    way: Option<Vec2>,
    /// Whether it has been down for the time of a hold.
    is_ripe: bool,
}

impl InputState {
    pub fn is_down(&self, key: Key) -> bool {
        self.down.iter().any(|it| it.key == key)
    }

    pub fn down_keys(&self) -> impl Iterator<Item = Key> {
        self.down.iter().map(|it| it.key)
    }

    pub(super) fn put_down(&mut self, key: Key, since: Micros) {
        self.down.retain(|it| it.key != key);
        self.down.push(DownKey { key, since });
    }

    pub(super) fn close_last_step(&mut self) {
        if let Some(open) = self.open_step.take() {
            self.string.note_key(open.step.key, false);
        }
    }

    /// A string that ends in a hold lasts for as long as that does.
    pub(super) fn is_holding(&self) -> bool {
        self.open_step.as_ref().is_some_and(|it| it.step.grip == Grip::Hold)
    }
}

/// A step has just joined the string that was `before`.
pub(super) fn open_last_step(
    fight: &mut Fight,
    id: FighterId,
    step: Step,
    before: Keys,
    way: Option<Vec2>,
) {
    let (data, input) = (fight.data, input_mut(fight, id));
    // The situation may change while the key is down, so all the weapon's inputs count.
    let of_weapon = data.get(input.weapon).inputs.iter().map(|it| it.step());
    let is_held = |it: Step| it.key == step.key && it.grip != Grip::Tap;
    let may_be_held = (step.with, step.grip) == (None, Grip::Tap)
        && of_weapon.chain(input.book.usable().demanded_after(before)).any(is_held);
    if may_be_held && input.is_down(step.key) {
        input.open_step = Some(Box::new(OpenStep { step, before, way, is_ripe: false }));
        input.string.note_key(step.key, true);
    }
}

fn is_asked_for(data: &Library, fighter: &Fighter, string: Keys, step: Step) -> bool {
    demanded(data, fighter, string).into_iter().any(|it| it.grip == step.grip && step.meets(it))
}

pub(crate) fn hold_ripens_at(data: &Library, fighter: &Fighter) -> Option<Micros> {
    let input = fighter.attached.input.as_ref()?;
    let key = input.open_step.as_ref().filter(|it| !it.is_ripe)?.step.key;
    Some(input.down.iter().find(|it| it.key == key)?.since + fighter.tuning(data).hold_time)
}

pub(crate) fn ripen_hold(fight: &mut Fight, id: FighterId) {
    let Some(open) = &mut input_mut(fight, id).open_step else { return };
    open.is_ripe = true;
    let open = OpenStep { step: open.step.gripped(Grip::Hold), ..**open };
    if is_asked_for(fight.data, &fight.fighters[id], open.before, open.step) {
        replace_last_step(fight, id, open);
        let input = input_mut(fight, id);
        input.open_step = Some(Box::new(open));
        input.string.note_key(open.step.key, true);
    }
}

/// The new step's move, if it has one, cuts short the tap's, or takes its place in the buffer.
fn replace_last_step(
    fight: &mut Fight,
    id: FighterId,
    OpenStep { step, before, way, .. }: OpenStep,
) {
    let (data, fighter) = (fight.data, &fight.fighters[id]);
    let press = Press { step, miss: Micros::ZERO, at: fighter.cursor };
    let (intent, has_move) = intent_of(data, fighter, before, step);
    if has_move {
        if let Err(why) = affords(data, fighter, intent) {
            return refuse(fight, id, press, why);
        }
        let input = input_mut(fight, id);
        let is_own = input.buffered.take().is_none() && input.moving_key == Some(step.key);
        let unstruck =
            |it: &crate::fight::ActiveMove| matches!(it.phase, Phase::Windup | Phase::Charge);
        if is_own && fight.fighters[id].active_move().is_some_and(unstruck) {
            fight.set_action(id, Action::Free);
        }
    }
    input_mut(fight, id).string.reopen(before);
    add_step(fight, id, press, way);
}

fn add_step(fight: &mut Fight, id: FighterId, press: Press, way: Option<Vec2>) {
    let (string, step) = (input_mut(fight, id).string.keys(), press.step);
    let (data, fighter) = (fight.data, &fight.fighters[id]);
    let (intent, has_move) = intent_of(data, fighter, string, step);
    let admitted = || free_buffer(fighter).and(admit(data, fighter, intent, step.on_beat, true));
    match has_move.then(admitted) {
        None => _ = join(fight, id, press, None),
        Some(Ok(mut buffered)) => {
            (buffered.way, buffered.undo) = (way, Some(join(fight, id, press, Some(intent))));
            buffer(fight, id, buffered);
        }
        Some(Err(why)) => refuse(fight, id, press, why),
    }
}

pub(crate) fn release(fight: &mut Fight, id: FighterId, key: Key) {
    let Some(input) = &fight.fighters[id].attached.input else { return };
    if input.waiting.is_some_and(|it| it.key() == key) {
        stop_waiting(fight, id);
    }
    let (data, hold_time, now) =
        (fight.data, fight.tuning(id).hold_time, fight.fighters[id].cursor);
    let input = input_mut(fight, id);
    let was_held = input.down.iter().any(|it| it.key == key && now - it.since >= hold_time);
    let open = input.open_step.as_deref().copied().filter(|it| it.step.key == key);
    if open.is_some() && input.is_holding() {
        input.string.keep_alive(now);
    }
    let string = input.string.keys();
    let_go(&mut fight.fighters[id], key);
    let fighter = &fight.fighters[id];
    if !was_held || !fighter.is_alive() {
        return;
    }
    let mut press = judge(data, fighter, key);
    press.step.grip = Grip::Release;
    let is_next = is_asked_for(data, fighter, string, press.step);
    // A pattern may name both the hold and its release.
    let goes_on = is_next && open.is_some_and(|it| it.step.grip == Grip::Hold);
    let in_place = open.map(|it| OpenStep { step: it.step.gripped(Grip::Release), ..it });
    match in_place.filter(|it| !goes_on && is_asked_for(data, fighter, it.before, it.step)) {
        Some(open) => replace_last_step(fight, id, open),
        None if is_next => add_step(fight, id, press, None),
        None => {}
    }
}

/// Ends a charge or a guard, and makes no step.
fn let_go(fighter: &mut Fighter, key: Key) {
    let Some(input) = &mut fighter.attached.input else { return };
    input.down.retain(|it| it.key != key);
    if input.open_step.as_ref().is_some_and(|it| it.step.key == key) {
        input.close_last_step();
    }
    if input.book.rules().role_of(key) == Role::Heavy
        && let Some(it) = fighter.active_move_mut()
    {
        it.held = false;
    }
}

/// An absent fighter's controller is away too, and won't hear of a key's release.
pub(crate) fn release_held_keys(fighter: &mut Fighter) {
    while let Some(key) = fighter.attached.input.as_ref().and_then(|it| it.down_keys().next()) {
        let_go(fighter, key);
    }
}

/// Forgets every key that is down or waiting.
pub(crate) fn release_keys(fight: &mut Fight, id: FighterId) {
    drop_buffered(fight, id);
    release_held_keys(&mut fight.fighters[id]);
    fight.fighters[id].attached.input.iter_mut().for_each(|it| it.waiting = None);
}
