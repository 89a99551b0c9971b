//! What a game tells a fighter that takes presses: keys, specials, its book and its weapon.

use glam::Vec2;

use super::{
    InputEvent, InputState, Intent, attempt, clear_string, draw_weapon, drop_buffered, input_mut,
    press, press_step, record_made, release, set_book, share_book, use_special,
};
use crate::base::{Error, FighterId, Id, Micros};
use crate::control::combo::{Book, Key, Step};
use crate::fight::{Battle, Fighter, FighterView, check_direction, commands};

impl Battle {
    /// Presses a key, and says whether it was started or buffered.
    pub fn press(&mut self, id: FighterId, key: Key) -> Result<bool, Error> {
        // A client tells its server what it saw.
        let beat = self.fighter(id).ok().and_then(|it| it.beat());
        if self.calls.is_some() && beat.is_some_and(|it| it.opens_in <= Micros::ZERO) {
            return self.press_on_beat(id, key);
        }
        self.record(|| InputCommand::Press(id, key));
        self.check_keys(id, key.into())?;
        self.act(id, |fight| Ok(press(fight, id, key, Micros::ZERO)))
    }

    /// The most by which [`Self::press_on_beat`] may miss the beat.
    pub const BEAT_GRACE: Micros = Micros::from_millis(100);

    /// Presses a key that was on the beat on its player's screen.
    pub fn press_on_beat(&mut self, id: FighterId, key: Key) -> Result<bool, Error> {
        self.record(|| InputCommand::PressOnBeat(id, key));
        self.check_keys(id, key.into())?;
        self.act(id, |fight| Ok(press(fight, id, key, Self::BEAT_GRACE)))
    }

    /// Makes a whole step, such as `236L`, whatever the stick has done. Its star counts for nothing,
    /// and its keys stay down until they are released.
    pub fn press_step(&mut self, id: FighterId, step: Step) -> Result<bool, Error> {
        self.record(|| InputCommand::PressStep(id, step));
        self.check_keys(id, step)?;
        self.act(id, |fight| Ok(press_step(fight, id, step)))
    }

    fn check_keys(&self, id: FighterId, step: Step) -> Result<(), Error> {
        let view = self.fighter(id)?;
        view.book().map_or(view.rules(), |it| it.rules()).check_keys([step].into_iter().collect())
    }

    /// Says where the stick points on the screen, with Y down, for held directions and motions.
    /// `up` is the way on the ground that is up on the screen.
    pub fn set_stick(&mut self, id: FighterId, stick: Vec2, up: Vec2) -> Result<(), Error> {
        check_direction(stick).and(check_direction(up))?;
        let (fighter, up) = (self.fighter(id)?.fighter, up.normalize_or(Vec2::NEG_Y));
        let (input, tuning) = (fighter.attached.input.as_ref(), fighter.tuning(&self.data));
        if input.map_or(stick == Vec2::ZERO, |it| it.stick.is_at(stick, up, tuning)) {
            return Ok(());
        }
        self.record(|| InputCommand::SetStick(id, stick, up));
        self.act(id, |fight| {
            let (tuning, Fighter { facing, cursor, .. }) = (fight.tuning(id), &fight.fighters[id]);
            let (facing, now) = (*facing, *cursor);
            input_mut(fight, id).stick.set((stick, up), facing, now, tuning);
            Ok(())
        })
    }

    /// Lets a key go, which ends a charge, a guard or a hold.
    pub fn release(&mut self, id: FighterId, key: Key) -> Result<(), Error> {
        self.record(|| InputCommand::Release(id, key));
        self.act(id, |fight| {
            release(fight, id, key);
            Ok(())
        })
    }

    /// Aims attacks, shots and the guard apart from walking. Zero is no aim. Side-on, Y is down.
    pub fn aim(&mut self, id: FighterId, direction: Vec2) -> Result<(), Error> {
        check_direction(direction)?;
        if self.fighter(id)?.aim_direction() == direction.try_normalize() {
            return Ok(());
        }
        self.record(|| InputCommand::Aim(id, direction));
        self.act(id, |fight| {
            input_mut(fight, id).aim_direction = direction.try_normalize();
            Ok(())
        })
    }

    /// Casts one of the weapon's specials, from 0, and says whether it was started or buffered.
    pub fn use_special(&mut self, id: FighterId, slot: usize) -> Result<bool, Error> {
        self.record(|| InputCommand::UseSpecial(id, slot));
        self.act(id, |fight| use_special(fight, id, slot))
    }

    /// Starts any move, such as a secondary weapon's, as a key starts an attack, and says whether
    /// it was started or buffered. A stagger can still stop it, so ammunition is best spent on
    /// [`FightEvent::MoveActivated`].
    pub fn use_move(&mut self, id: FighterId, move_id: &str) -> Result<bool, Error> {
        self.record(|| InputCommand::UseMove(id, move_id.into()));
        self.act(id, |fight| {
            let used = fight.data.find(Some(fight.fighters[id].rules), move_id)?;
            Ok(attempt(fight, id, Intent::Use(used)))
        })
    }

    /// Gives a fighter a book for its style and level, and for combos if it makes them. The battle
    /// writes its progress there, and says so with [`InputEvent::BookChanged`].
    pub fn set_book(
        &mut self,
        id: FighterId,
        book: &Book,
        makes_combos: bool,
    ) -> Result<(), Error> {
        self.record(|| InputCommand::SetBook(id, Box::new(book.clone()), makes_combos));
        self.learn(book.rules());
        self.act(id, |fight| {
            set_book(fight, id, book.clone());
            input_mut(fight, id).makes_combos = makes_combos;
            Ok(())
        })
    }

    /// Says that these fighters have one book, so that what one earns counts for all. A fighter
    /// that is named alone shares with nobody.
    pub fn share_book(&mut self, sharers: &[FighterId]) {
        self.record(|| InputCommand::ShareBook(sharers.to_vec()));
        share_book(&mut self.attached.input, sharers);
    }

    /// Draws a weapon, taking up its style.
    pub fn set_weapon(&mut self, id: FighterId, weapon: &str) -> Result<(), Error> {
        self.record(|| InputCommand::SetWeapon(id, weapon.into()));
        self.act(id, |fight| draw_weapon(fight, id, weapon))
    }

    /// Adds a key to the string with no move, for a game that has its own. Returns the combo made.
    pub fn press_string(&mut self, id: FighterId, step: Step) -> Result<Option<Id>, Error> {
        self.record(|| InputCommand::PressString(id, step));
        self.check_keys(id, step)?;
        self.act(id, |fight| {
            drop_buffered(fight, id);
            let now = fight.fighters[id].cursor;
            let InputState { book, string, .. } = input_mut(fight, id);
            let found = string.press(book, step, now);
            let held = found.and_then(|found| found.held_back());
            let made = found.filter(|found| found.fires).map(|found| found.combo.id.clone());
            fight.emit(id, InputEvent::StringChanged);
            if let Some((a, b)) = held {
                fight.emit(id, InputEvent::FinisherHeld(a, b));
            }
            if let Some(combo) = &made {
                record_made(fight, id, combo);
            }
            Ok(made)
        })
    }

    /// Empties the string.
    pub fn break_string(&mut self, id: FighterId) -> Result<(), Error> {
        self.record(|| InputCommand::BreakString(id));
        self.act(id, |fight| {
            clear_string(fight, id);
            Ok(())
        })
    }
}

impl FighterView<'_> {
    /// The way that its player aims, if any.
    pub fn aim_direction(&self) -> Option<Vec2> {
        self.fighter.attached.input.as_ref()?.aim_direction
    }
}

commands! {
    /// A command about a fighter that takes presses.
    InputCommand {
        Press(id: FighterId, key: Key) => press(id, key);
        Release(id: FighterId, key: Key) => release(id, key);
        UseSpecial(id: FighterId, slot: usize) => use_special(id, slot);
        UseMove(id: FighterId, move_id: Id) => use_move(id, &move_id);
        SetBook(id: FighterId, book: Box<Book>, makes_combos: bool)
            => set_book(id, &book, makes_combos);
        SetWeapon(id: FighterId, weapon: Id) => set_weapon(id, &weapon);
        PressString(id: FighterId, step: Step) => press_string(id, step);
        PressStep(id: FighterId, step: Step) => press_step(id, step);
        SetStick(id: FighterId, stick: Vec2, up: Vec2) => set_stick(id, stick, up);
        BreakString(id: FighterId) => break_string(id);
        ShareBook(sharers: Vec<FighterId>) => share_book(&sharers);
        Aim(id: FighterId, direction: Vec2) => aim(id, direction);
        PressOnBeat(id: FighterId, key: Key) => press_on_beat(id, key);
    }
}
