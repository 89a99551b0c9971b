//! From a press to a move: judging, buffering and starting.

use super::{Fight, Launch};
use crate::combo::Press;
use crate::data::{Library, Ref};
use crate::fighter::{Action, Buffered, Fighter, Hands, Intent};
use crate::{Book, Error, FighterId, Happening, Id, Key, Micros, Move, Phase, Refusal};

impl Fight<'_> {
    /// A fighter grows hands when it first needs them.
    pub(crate) fn hands(&mut self, id: FighterId) -> &mut Hands {
        let Fighter { hands, rules, .. } = &mut self.fighters[id];
        let book = || Book::new(self.data.rules(*rules).clone());
        hands.get_or_insert_with(|| Box::new(Hands::new(book())))
    }

    pub(super) fn press(&mut self, id: FighterId, key: Key) -> bool {
        self.expire_string(id);
        let hands = self.hands(id);
        match key {
            Key::Heavy => hands.heavy_held = true,
            Key::Guard => hands.guard_held = true,
            _ => {}
        }
        // Getting out of the way matters more than an attack that has yet to start.
        if key == Key::Dodge && hands.buffered.is_some_and(|it| it.intent.is_attack()) {
            let fighter = &self.fighters[id];
            if admission(self.data, fighter, Intent::Key(key), false).is_ok() {
                self.drop_buffered(id);
            }
        }

        let data = self.data;
        let fighter = &mut self.fighters[id];
        let press = judge(data, fighter, key);
        let Some(hands) = fighter.hands.as_deref() else { return false };
        let string = hands.string.keys().then(key, press.on_beat);
        let found = hands.book.find_match(string).filter(|_| hands.makes_combos);
        let held = found.and_then(|found| found.held_back());
        let intent = found.filter(|found| found.fires).map_or(Intent::Key(key), |found| {
            let combo = data.named(hands.book.rules().id(), &found.combo.id);
            Intent::Finisher { combo, last_key: key, keeps_string: found.held_for.is_some() }
        });
        let admitted = free_buffer(fighter).and(admission(data, fighter, intent, press.on_beat));

        let Hands { book, string: keys, buffered, makes_combos, .. } = self.hands(id);
        if let Err(why) = admitted {
            keys.refuse(press, why);
            self.emit(id, Happening::PressRefused(Some(key), why));
            return false;
        }
        let undo = keys.join(press, book.find_match(string).filter(|_| *makes_combos));
        *buffered = Some(Buffered { intent, on_beat: press.on_beat, undo: Some(undo) });
        self.emit(id, Happening::KeyJudged(key, press.on_beat, press.miss));
        self.emit(id, Happening::StringChanged);
        held.into_iter().for_each(|(a, b)| self.emit(id, Happening::FinisherHeld(a, b)));
        self.after_buffering(id);
        true
    }

    pub(super) fn use_special(&mut self, id: FighterId, slot: usize) -> Result<bool, Error> {
        let weapon = self.hands(id).weapon;
        let specials = &self.data.get(weapon).specials;
        let slots = 0.0..=specials.len() as f64 - 1.0;
        Error::check_range("a special's slot", slot as f64, slots)?;
        Ok(self.attempt(id, Intent::Special(self.data.named(weapon.rules, &specials[slot]))))
    }

    /// Starts or buffers a move that no key names.
    pub(super) fn attempt(&mut self, id: FighterId, intent: Intent) -> bool {
        let fighter = &self.fighters[id];
        let on_beat = judge(self.data, fighter, Key::Light).on_beat;
        if let Err(why) = free_buffer(fighter).and(admission(self.data, fighter, intent, on_beat)) {
            self.emit(id, Happening::PressRefused(None, why));
            return false;
        }
        self.hands(id).buffered = Some(Buffered { intent, on_beat, undo: None });
        self.after_buffering(id);
        true
    }

    fn after_buffering(&mut self, id: FighterId) {
        // The press counted on the heavy before it not turning into a charge.
        self.fighters[id].performance_mut().into_iter().for_each(|it| it.held = false);
        if self.buffered_at(id).is_some_and(|at| at <= self.fighters[id].cursor) {
            self.start_buffered(id);
        }
    }

    /// Forgets every key that is down or waiting.
    pub(crate) fn let_go(&mut self, id: FighterId) {
        self.drop_buffered(id);
        self.fighters[id].release(Key::Heavy);
        self.fighters[id].release(Key::Guard);
    }

    /// When the buffered press can start, if there is one and that is known.
    pub(super) fn buffered_at(&self, id: FighterId) -> Option<Micros> {
        let fighter = &self.fighters[id];
        ready_at(self.data, fighter, fighter.hands.as_ref()?.buffered?.intent)
    }

    /// A press whose move never starts is taken back out of the string.
    pub(crate) fn drop_buffered(&mut self, id: FighterId) {
        let Some(hands) = &mut self.fighters[id].hands else { return };
        if let Some(undo) = hands.buffered.take().and_then(|buffered| buffered.undo) {
            hands.string.undo(undo);
            self.emit(id, Happening::StringChanged);
        }
    }

    pub(super) fn start_buffered(&mut self, id: FighterId) {
        let Some(Buffered { intent, on_beat, .. }) = self.hands(id).buffered else { return };
        let data = self.data;
        if let Err(why) = affords(data, &self.fighters[id], intent) {
            self.drop_buffered(id);
            return self.emit(id, Happening::PressRefused(intent.key(), why));
        }
        let used = move_for(data, &self.fighters[id], intent);
        let chain_step = chain_step(data, &self.fighters[id]);
        let grounded = self.fighters[id].flight.is_none();
        let hands = self.hands(id);
        hands.buffered = None;
        hands.chain_until = Micros::LONG_AGO;
        let Some(used) = used else {
            return match intent {
                Intent::Key(Key::Dodge) => self.start_dodge(id),
                Intent::Key(Key::Jump) => self.start_jump(id),
                _ => self.raise_guard(id, true),
            };
        };
        let mut launch = Launch { on_beat, ..Launch::of(used) };
        match intent {
            Intent::Key(Key::Heavy) => {
                let charges = !data.get(hands.weapon).charges.is_empty();
                launch.held = hands.heavy_held && grounded && charges;
            }
            Intent::Key(_) | Intent::Use(_) => {}
            Intent::Finisher { combo, .. } => launch.combo = Some(combo),
            Intent::Special(_) => launch.special = true,
        }
        self.start_move(id, launch);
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
        let Some(performance) = self.fighters[id].performance() else { return };
        let ends = performance.recovery_at() + self.data.get(performance.strike.used).recovery;
        let until = ends + self.tuning(id).chain_grace;
        let hands = self.hands(id);
        (hands.chain_next, hands.chain_until) = (step + 1, until);
    }

    pub(super) fn record_made(&mut self, id: FighterId, combo: &Id) {
        self.emit(id, Happening::FinisherStarted(combo.clone()));
        self.write_in_book(id, |book| book.record_made(combo));
    }

    /// An error only means that the data has changed since the move began.
    pub(super) fn write_in_book(
        &mut self,
        id: FighterId,
        write: impl FnOnce(&mut Book) -> Result<Vec<crate::Milestone>, Error>,
    ) {
        for milestone in write(&mut self.hands(id).book).unwrap_or_default() {
            self.emit(id, Happening::Milestone(milestone));
        }
    }

    pub(crate) fn clear_string(&mut self, id: FighterId) {
        if self.fighters[id].hands.as_mut().is_some_and(|hands| hands.string.clear()) {
            self.emit(id, Happening::StringChanged);
        }
    }

    fn expire_string(&mut self, id: FighterId) {
        let now = self.fighters[id].cursor;
        let Hands { book, string, .. } = self.hands(id);
        if string.expire(book, now) {
            self.emit(id, Happening::StringChanged);
        }
    }

    /// What time alone does to a player: the string and the count run out, and the beat opens.
    pub(super) fn tend_hands(&mut self, id: FighterId) {
        if self.fighters[id].hands.is_none() {
            return;
        }
        self.expire_string(id);
        self.answer_forms(id);
        let timeout = self.tuning(id).hit_count_timeout;
        let Fighter { hands: Some(hands), setup, cursor, .. } = &mut self.fighters[id] else {
            return;
        };
        let count_ran_out = *cursor - hands.last_hit_at > timeout;
        if !hands.beat_announced && hands.beat(setup).is_some_and(|(opens, _)| opens <= *cursor) {
            hands.beat_announced = true;
            self.emit(id, Happening::BeatOpened);
        }
        if count_ran_out {
            self.reset_hit_count(id);
        }
    }
}

impl Fighter {
    pub(super) fn release(&mut self, key: Key) {
        let Some(hands) = &mut self.hands else { return };
        match key {
            Key::Guard => hands.guard_held = false,
            Key::Heavy => {
                hands.heavy_held = false;
                self.performance_mut().into_iter().for_each(|it| it.held = false);
            }
            _ => {}
        }
    }
}

fn judge(data: &Library, fighter: &Fighter, key: Key) -> Press {
    let at = fighter.cursor;
    let mut press = Press { key, on_beat: false, miss: Micros::ZERO, at };
    let Some(hands) = &fighter.hands else { return press };
    if let Some((opens, closes)) = hands.beat(&fighter.setup) {
        press.miss = at - at.clamp(opens, closes);
        press.on_beat = press.miss == Micros::ZERO;
        // The first key of a string isn't late for the beat of the string before.
        if press.miss > Micros::ZERO && hands.string.keys().is_empty() {
            press.miss = Micros::ZERO;
        }
    }
    let cancels = |it: &crate::fighter::Performance| {
        it.phase == Phase::Recovery && data.get(it.strike.used).evade_cancels
    };
    if key == Key::Jump && fighter.performance().is_some_and(cancels) {
        (press.on_beat, press.miss) = (true, Micros::ZERO);
    }
    press
}

fn free_buffer(fighter: &Fighter) -> Result<(), Refusal> {
    let taken = fighter.hands.as_ref().is_some_and(|hands| hands.buffered.is_some());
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
            let used = data.get(it.strike.used);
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
        Action::React(reeling) => reeling.ends_at()?,
        Action::Dead(_) => return None,
    };
    let needs_ground = !intent.is_attack() || intent.key().is_none();
    let landing = fighter.flight.filter(|_| needs_ground).map(|flight| flight.lands_at());
    Some(free_at.max(landing.unwrap_or(free_at)))
}

fn chain_step(data: &Library, fighter: &Fighter) -> usize {
    let continues = fighter.hands.as_ref().filter(|hands| fighter.cursor <= hands.chain_until);
    continues.map_or(0, |hands| hands.chain_next % data.get(hands.weapon).chain.len())
}

/// The move that an intent starts now. A dodge, a jump and the guard are not moves.
fn move_for(data: &Library, fighter: &Fighter, intent: Intent) -> Option<Ref<Move>> {
    if let Intent::Use(used) = intent {
        return Some(used);
    }
    let held = fighter.hands.as_ref()?.weapon;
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
