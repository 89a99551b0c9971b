//! From a press to a move: judging, buffering and starting.

mod state;

pub(crate) use state::*;

use crate::base::{Error, FighterId, Id, Micros};
use crate::control::combo::{Book, Key, Milestone, Press, Refusal};
use crate::data::{Library, Ref};
use crate::fight::{Action, EventKind, Fight, Fighter, Move, MoveStart, Phase};

impl Fight<'_> {
    /// A fighter grows hands when it first needs them.
    pub(crate) fn input(&mut self, id: FighterId) -> &mut InputState {
        let Fighter { input, rules, .. } = &mut self.fighters[id];
        let book = || Book::new(self.data.rules(*rules).clone());
        input.get_or_insert_with(|| Box::new(InputState::new(book())))
    }

    pub(crate) fn press(&mut self, id: FighterId, key: Key) -> bool {
        self.expire_string(id);
        let input = self.input(id);
        match key {
            Key::Heavy => input.heavy_held = true,
            Key::Guard => input.guard_held = true,
            _ => {}
        }
        // Getting out of the way matters more than an attack that has yet to start.
        if key == Key::Dodge && input.buffered.is_some_and(|it| it.intent.is_attack()) {
            let fighter = &self.fighters[id];
            if admission(self.data, fighter, Intent::Key(key), false).is_ok() {
                self.drop_buffered(id);
            }
        }

        let data = self.data;
        let fighter = &mut self.fighters[id];
        let press = judge(data, fighter, key);
        let Some(input) = fighter.input.as_deref() else { return false };
        let string = input.string.keys().then(key, press.on_beat);
        let found = input.book.find_match(string).filter(|_| input.makes_combos);
        let held = found.and_then(|found| found.held_back());
        let intent = found.filter(|found| found.fires).map_or(Intent::Key(key), |found| {
            let combo = data.named(input.book.rules().id(), &found.combo.id);
            Intent::Finisher { combo, last_key: key, keeps_string: found.held_for.is_some() }
        });
        let admitted = free_buffer(fighter).and(admission(data, fighter, intent, press.on_beat));

        let InputState { book, string: keys, buffered, makes_combos, .. } = self.input(id);
        if let Err(why) = admitted {
            keys.refuse(press, why);
            self.emit(id, EventKind::PressRefused(Some(key), why));
            return false;
        }
        let undo = keys.join(press, book.find_match(string).filter(|_| *makes_combos));
        *buffered = Some(Buffered { intent, on_beat: press.on_beat, undo: Some(undo) });
        self.emit(id, EventKind::KeyJudged(key, press.on_beat, press.miss));
        self.emit(id, EventKind::StringChanged);
        held.into_iter().for_each(|(a, b)| self.emit(id, EventKind::FinisherHeld(a, b)));
        self.after_buffering(id);
        true
    }

    pub(crate) fn use_special(&mut self, id: FighterId, slot: usize) -> Result<bool, Error> {
        let weapon = self.input(id).weapon;
        let specials = &self.data.get(weapon).specials;
        let slots = 0.0..=specials.len() as f64 - 1.0;
        Error::check_range("a special's slot", slot as f64, slots)?;
        Ok(self.attempt(id, Intent::Special(self.data.named(weapon.rules, &specials[slot]))))
    }

    /// Starts or buffers a move that no key names.
    pub(crate) fn attempt(&mut self, id: FighterId, intent: Intent) -> bool {
        let fighter = &self.fighters[id];
        let on_beat = judge(self.data, fighter, Key::Light).on_beat;
        if let Err(why) = free_buffer(fighter).and(admission(self.data, fighter, intent, on_beat)) {
            self.emit(id, EventKind::PressRefused(None, why));
            return false;
        }
        self.input(id).buffered = Some(Buffered { intent, on_beat, undo: None });
        self.after_buffering(id);
        true
    }

    fn after_buffering(&mut self, id: FighterId) {
        // The press counted on the heavy before it not turning into a charge.
        self.fighters[id].active_move_mut().into_iter().for_each(|it| it.held = false);
        if self.buffered_at(id).is_some_and(|at| at <= self.fighters[id].cursor) {
            self.start_buffered(id);
        }
    }

    /// Forgets every key that is down or waiting.
    pub(crate) fn release_keys(&mut self, id: FighterId) {
        self.drop_buffered(id);
        self.fighters[id].release(Key::Heavy);
        self.fighters[id].release(Key::Guard);
    }

    /// When the buffered press can start, if there is one and that is known.
    pub(crate) fn buffered_at(&self, id: FighterId) -> Option<Micros> {
        let fighter = &self.fighters[id];
        ready_at(self.data, fighter, fighter.input.as_ref()?.buffered?.intent)
    }

    /// A press whose move never starts is taken back out of the string.
    pub(crate) fn drop_buffered(&mut self, id: FighterId) {
        let Some(input) = &mut self.fighters[id].input else { return };
        if let Some(undo) = input.buffered.take().and_then(|buffered| buffered.undo) {
            input.string.undo(undo);
            self.emit(id, EventKind::StringChanged);
        }
    }

    pub(crate) fn start_buffered(&mut self, id: FighterId) {
        let Some(Buffered { intent, on_beat, .. }) = self.input(id).buffered else { return };
        let data = self.data;
        if let Err(why) = affords(data, &self.fighters[id], intent) {
            self.drop_buffered(id);
            return self.emit(id, EventKind::PressRefused(intent.key(), why));
        }
        let used = move_for(data, &self.fighters[id], intent);
        let chain_step = chain_step(data, &self.fighters[id]);
        let grounded = self.fighters[id].flight.is_none();
        let input = self.input(id);
        input.buffered = None;
        input.chain_until = Micros::LONG_AGO;
        let Some(used) = used else {
            return match intent {
                Intent::Key(Key::Dodge) => self.start_dodge(id),
                Intent::Key(Key::Jump) => self.start_jump(id),
                _ => self.raise_guard(id, true),
            };
        };
        let mut start = MoveStart { on_beat, ..MoveStart::of(used) };
        match intent {
            Intent::Key(Key::Heavy) => {
                let charges = !data.get(input.weapon).charges.is_empty();
                start.held = input.heavy_held && grounded && charges;
            }
            Intent::Key(_) | Intent::Use(_) => {}
            Intent::Finisher { combo, .. } => start.combo = Some(combo),
            Intent::Special(_) => start.special = true,
        }
        self.start_move(id, start);
        match intent {
            Intent::Key(Key::Light) if grounded => self.continue_chain(id, chain_step),
            Intent::Key(_) => {}
            Intent::Special(_) | Intent::Use(_) => self.clear_string(id),
            Intent::Finisher { combo, keeps_string, .. } => {
                if !keeps_string {
                    self.clear_string(id);
                }
                self.record_made(id, &data.get(combo).id);
            }
        }
    }

    fn continue_chain(&mut self, id: FighterId, step: usize) {
        let Some(active_move) = self.fighters[id].active_move() else { return };
        let ends = active_move.recovery_at() + self.data.get(active_move.move_use.used).recovery;
        let until = ends + self.tuning(id).chain_grace;
        let input = self.input(id);
        (input.chain_next, input.chain_until) = (step + 1, until);
    }

    pub(crate) fn record_made(&mut self, id: FighterId, combo: &Id) {
        self.emit(id, EventKind::FinisherStarted(combo.clone()));
        self.write_in_book(id, |book| book.record_made(combo));
    }

    /// An error only means that the data has changed since the move began.
    pub(crate) fn write_in_book(
        &mut self,
        id: FighterId,
        write: impl FnOnce(&mut Book) -> Result<Vec<Milestone>, Error>,
    ) {
        for milestone in write(&mut self.input(id).book).unwrap_or_default() {
            self.emit(id, EventKind::Milestone(milestone));
        }
    }

    pub(crate) fn clear_string(&mut self, id: FighterId) {
        if self.fighters[id].input.as_mut().is_some_and(|input| input.string.clear()) {
            self.emit(id, EventKind::StringChanged);
        }
    }

    fn expire_string(&mut self, id: FighterId) {
        let now = self.fighters[id].cursor;
        let InputState { book, string, .. } = self.input(id);
        if string.expire(book, now) {
            self.emit(id, EventKind::StringChanged);
        }
    }

    /// What time alone does to a player: the string and the count run out, and the beat opens.
    pub(crate) fn update_input(&mut self, id: FighterId) {
        if self.fighters[id].input.is_none() {
            return;
        }
        self.expire_string(id);
        self.answer_forms(id);
        let timeout = self.tuning(id).hit_count_timeout;
        let Fighter { input: Some(input), setup, cursor, .. } = &mut self.fighters[id] else {
            return;
        };
        let count_ran_out = *cursor - input.last_hit_at > timeout;
        if !input.beat_announced && input.beat(setup).is_some_and(|(opens, _)| opens <= *cursor) {
            input.beat_announced = true;
            self.emit(id, EventKind::BeatOpened);
        }
        if count_ran_out {
            self.reset_hit_count(id);
        }
    }
}

impl Fighter {
    pub(crate) fn release(&mut self, key: Key) {
        let Some(input) = &mut self.input else { return };
        match key {
            Key::Guard => input.guard_held = false,
            Key::Heavy => {
                input.heavy_held = false;
                self.active_move_mut().into_iter().for_each(|it| it.held = false);
            }
            _ => {}
        }
    }
}

fn judge(data: &Library, fighter: &Fighter, key: Key) -> Press {
    let at = fighter.cursor;
    let mut press = Press { key, on_beat: false, miss: Micros::ZERO, at };
    let Some(input) = &fighter.input else { return press };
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
    let taken = fighter.input.as_ref().is_some_and(|input| input.buffered.is_some());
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
                    (true, false) => used.recovery,
                    (false, _) => used.cancel_after.min(used.recovery),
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
    let needs_ground = !intent.is_attack() || intent.key().is_none();
    let landing = fighter.flight.filter(|_| needs_ground).map(|flight| flight.lands_at());
    Some(free_at.max(landing.unwrap_or(free_at)))
}

fn chain_step(data: &Library, fighter: &Fighter) -> usize {
    let continues = fighter.input.as_ref().filter(|input| fighter.cursor <= input.chain_until);
    continues.map_or(0, |input| input.chain_next % data.get(input.weapon).chain.len())
}

/// The move that an intent starts now. A dodge, a jump and the guard are not moves.
fn move_for(data: &Library, fighter: &Fighter, intent: Intent) -> Option<Ref<Move>> {
    if let Intent::Use(used) = intent {
        return Some(used);
    }
    let held = fighter.input.as_ref()?.weapon;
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
        (None, Intent::Key(Key::Guard)) if fighter.cursor < fighter.guard_broken_until => {
            Err(Refusal::GuardBroken)
        }
        (None, Intent::Key(Key::Dodge))
            if !fighter.stamina.covers(fighter.stamina_cost(data, None)) =>
        {
            Err(Refusal::Stamina)
        }
        (None, _) => Ok(()),
    }
}

pub(crate) fn can_pay(
    data: &Library,
    fighter: &Fighter,
    used: &Move,
    special: bool,
) -> Result<(), Refusal> {
    if special && !fighter.special_points.covers(used.special_points) {
        Err(Refusal::SpecialPoints)
    } else if !fighter.stamina.covers(fighter.stamina_cost(data, Some(used))) {
        Err(Refusal::Stamina)
    } else if !fighter.mana.covers(used.mana) {
        Err(Refusal::Mana)
    } else {
        Ok(())
    }
}
