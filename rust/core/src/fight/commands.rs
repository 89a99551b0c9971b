//! What a game tells a fighter to do between steps. Events wait in [`Battle::take_events`].

use super::{Battle, EventKind, Fight, Hit, HitKind};
use crate::base::{Error, FighterId, Id};
use crate::battle::Command;
use crate::control::combo::{Book, Key, Weapon};
use crate::control::input::{InputState, Intent};
use crate::fight::{Action, Attack, Pool, StaggerHistory};

impl Battle {
    /// Presses a key, and says whether it was started or buffered.
    pub fn press(&mut self, id: FighterId, key: Key) -> Result<bool, Error> {
        self.record(|| Command::Press(id, key));
        self.act(id, |fight| Ok(fight.press(id, key)))
    }

    /// Lets a key go, which ends a charge or a guard.
    pub fn release(&mut self, id: FighterId, key: Key) -> Result<(), Error> {
        self.record(|| Command::Release(id, key));
        self.act(id, |fight| {
            fight.fighters[id].release(key);
            Ok(())
        })
    }

    /// Casts one of the weapon's specials, from 0, and says whether it was started or buffered.
    pub fn use_special(&mut self, id: FighterId, slot: usize) -> Result<bool, Error> {
        self.record(|| Command::UseSpecial(id, slot));
        self.act(id, |fight| fight.use_special(id, slot))
    }

    /// Starts any move, such as a secondary weapon's, as a key starts an attack, and says whether
    /// it was started or buffered. A stagger can still stop it, so ammunition is best spent on
    /// [`EventKind::MoveActivated`].
    pub fn use_move(&mut self, id: FighterId, move_id: &str) -> Result<bool, Error> {
        self.record(|| Command::UseMove(id, move_id.into()));
        self.act(id, |fight| {
            let used = fight.data.find(Some(fight.fighters[id].rules), move_id)?;
            Ok(fight.attempt(id, Intent::Use(used)))
        })
    }

    /// Gives a fighter a copy of a book for its style and level, and for combos if it makes them.
    pub fn set_book(
        &mut self,
        id: FighterId,
        book: &Book,
        makes_combos: bool,
    ) -> Result<(), Error> {
        self.record(|| Command::SetBook(id, Box::new(book.clone()), makes_combos));
        self.learn(book.rules());
        self.act(id, |fight| {
            fight.set_book(id, book.clone());
            fight.input(id).makes_combos = makes_combos;
            Ok(())
        })
    }

    /// Draws a weapon, taking up its style.
    pub fn set_weapon(&mut self, id: FighterId, weapon: &str) -> Result<(), Error> {
        self.record(|| Command::SetWeapon(id, weapon.into()));
        self.act(id, |fight| fight.draw_weapon(id, weapon))
    }

    /// Adds a key to the string with no move, for a game that has its own. Returns the combo made.
    pub fn press_string(
        &mut self,
        id: FighterId,
        key: Key,
        on_beat: bool,
    ) -> Result<Option<Id>, Error> {
        self.record(|| Command::PressString(id, key, on_beat));
        self.act(id, |fight| {
            fight.drop_buffered(id);
            let now = fight.fighters[id].cursor;
            let InputState { book, string, .. } = fight.input(id);
            let found = string.press(book, key, on_beat, now);
            let held = found.and_then(|found| found.held_back());
            let made = found.filter(|found| found.fires).map(|found| found.combo.id.clone());
            fight.emit(id, EventKind::StringChanged);
            held.into_iter().for_each(|(a, b)| fight.emit(id, EventKind::FinisherHeld(a, b)));
            made.iter().for_each(|combo| fight.record_made(id, combo));
            Ok(made)
        })
    }

    /// Empties the string.
    pub fn break_string(&mut self, id: FighterId) -> Result<(), Error> {
        self.record(|| Command::BreakString(id));
        self.act(id, |fight| {
            fight.clear_string(id);
            Ok(())
        })
    }

    /// A plain blow that costs as much poise as health. The dead take none.
    pub fn take_hit(
        &mut self,
        target: FighterId,
        damage: f64,
        attacker: Option<FighterId>,
    ) -> Result<Option<Hit>, Error> {
        self.record(|| Command::TakeHit(target, damage, attacker));
        Error::check_amount("damage", damage)?;
        let from = attacker.map(|id| self.fighter(id).map(|it| it.fighter.spot())).transpose()?;
        self.check_reach(attacker, target)?;
        self.act(target, |fight| {
            let attack = Attack::plain(HitKind::Direct, damage, attacker, from, fight.now);
            Ok(fight.deal(target, &attack))
        })
    }

    /// Restores health to the living, and returns how much.
    pub fn heal(&mut self, id: FighterId, amount: f64) -> Result<f64, Error> {
        self.record(|| Command::Heal(id, amount));
        Error::check_amount("healing", amount)?;
        self.act(id, |fight| Ok(fight.heal(id, amount)))
    }

    /// Sets a pool, up to its most. No health kills, and some revives.
    pub fn set_pool(&mut self, id: FighterId, pool: Pool, amount: f64) -> Result<(), Error> {
        self.record(|| Command::SetPool(id, pool, amount));
        Error::check_amount("an amount", amount)?;
        self.act(id, |fight| {
            let was_alive = fight.fighters[id].is_alive();
            if pool == Pool::Health && amount > 0.0 && !was_alive {
                fight.revive(id);
            }
            let gauge = fight.fighters[id].gauge_mut(pool);
            gauge.now = amount.min(gauge.most);
            if pool == Pool::Health && amount == 0.0 && was_alive {
                fight.die(id, glam::Vec2::ZERO, fight.now);
            }
            Ok(())
        })
    }

    /// Makes a fighter as new, dead or not: full pools, no effects, and its first phase.
    pub fn revive(&mut self, id: FighterId) -> Result<(), Error> {
        self.record(|| Command::Revive(id));
        self.act(id, |fight| {
            fight.revive(id);
            Ok(())
        })
    }
}

impl Fight<'_> {
    pub(crate) fn revive(&mut self, id: FighterId) {
        let was_alive = self.fighters[id].is_alive();
        if !was_alive {
            self.count_as_slain(id);
        }
        self.end_effects(id, |_| true);
        self.release_keys(id);
        self.clear_string(id);
        self.set_action(id, Action::Free);
        let fighter = &mut self.fighters[id];
        for pool in [Pool::Health, Pool::Stamina, Pool::Mana, Pool::Poise] {
            fighter.gauge_mut(pool).add(f64::MAX);
        }
        fighter.stagger_history = StaggerHistory::default();
        fighter.guard_broken_until = fighter.cursor;
        self.restart_brain(id);
        self.restart_tactics(id);
        if !was_alive {
            self.emit(id, EventKind::Revived);
        }
    }

    pub(crate) fn draw_weapon(&mut self, id: FighterId, weapon: &str) -> Result<(), Error> {
        let mut book = self.input(id).book.clone();
        let drawn = book.rules().refer::<Weapon>(weapon)?;
        book.set_style(&book.style_of(weapon)?.clone())?;
        self.change_loadout(id, |input| (input.book, input.weapon) = (book, drawn));
        Ok(())
    }

    fn set_book(&mut self, id: FighterId, book: Book) {
        let data = self.data;
        self.change_loadout(id, |input| {
            let weapon = &data.get(input.weapon).id;
            let style = book.rules().style(book.style());
            let kept = style.is_ok_and(|style| style.weapons.contains(weapon));
            input.book = book;
            match kept {
                true => input.weapon = data.named(input.book.rules().id(), weapon),
                false => input.draw_first_weapon(),
            }
        });
        let rules = self.input(id).book.rules().id();
        let fighter = &mut self.fighters[id];
        if fighter.rules != rules && fighter.brain.is_none() {
            fighter.rules = rules;
            fighter.resolve(data);
        }
    }

    /// Makes a change to the book or the weapon, and sees to what a new style or weapon means.
    fn change_loadout(&mut self, id: FighterId, change: impl FnOnce(&mut InputState)) {
        let data = self.data;
        let input = self.input(id);
        let (style, weapon) = (input.book.style().clone(), input.weapon);
        change(input);
        let (new_style, drawn) = (*input.book.style() != style, &data.get(input.weapon).id);
        let new_weapon = *drawn != data.get(weapon).id;
        let outdated = new_style || input.weapon != weapon;
        if outdated && input.buffered.is_some_and(|buffered| buffered.intent.is_attack()) {
            self.drop_buffered(id);
        }
        if new_style {
            self.clear_string(id);
            self.answer_forms(id);
        }
        if new_weapon {
            self.input(id).chain_next = 0;
            self.fighters[id].active_move_mut().into_iter().for_each(|it| it.held = false);
            self.emit(id, EventKind::WeaponChanged(drawn.clone()));
        }
    }
}
