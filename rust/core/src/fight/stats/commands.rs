//! What a game can set and ask of a fighter's stats.

use super::{ANY_AMOUNT, Modifier, Pool};
use crate::base::{Error, FighterId, Micros};
use crate::fight::{Battle, Fight, FightCommand, FightEvent, FighterView, Move, Refusal, can_pay};

impl Fight<'_> {
    /// Adds to any stat's base, or takes from it. It never kills.
    pub fn add_to_stat(&mut self, id: FighterId, stat: &str, amount: f64) {
        let at = self.moment(id);
        if stat == Pool::Health.id() && amount > 0.0 {
            self.heal(id, amount);
        } else if stat != Pool::Health.id()
            || !self.fighters[id].stats[Pool::Health].is_emptied_by(-amount)
        {
            self.change_stat(id, stat, |it, data| it.add_to_base(data, stat, amount, at));
        }
    }

    /// Sets the base of any stat but a [`Pool`].
    pub fn set_stat(&mut self, id: FighterId, stat: &str, base: f64) {
        let at = self.now;
        self.change_stat(id, stat, |it, data| it.set_base(data, stat, base, at));
    }

    /// Puts a rule's pool back to empty.
    pub fn empty_pool(&mut self, id: FighterId, stat: &str) {
        if self.fighters[id].stats.base(stat).is_some() {
            self.set_stat(id, stat, 0.0);
        }
    }

    fn change_stat(
        &mut self,
        id: FighterId,
        stat: &str,
        change: impl FnOnce(&mut crate::fight::Fighter, &crate::data::Library),
    ) {
        let read =
            |fight: &Self| fight.fighters[id].stats_at(fight.data, fight.now).plain_value(stat);
        let before = read(self);
        change(&mut self.fighters[id], self.data);
        let now = read(self);
        if now != before {
            self.emit(id, FightEvent::StatChanged(stat.into(), now));
        }
    }
}

impl Battle {
    /// Sets a stat's base, within its limits. For a [`Pool`] that is [`Battle::set_pool`].
    pub fn set_stat(&mut self, id: FighterId, stat: &str, base: f64) -> Result<(), Error> {
        if let Ok(pool) = stat.parse() {
            return self.set_pool(id, pool, base);
        }
        self.record(|| FightCommand::SetStat(id, stat.into(), base));
        self.fighter(id)?.rules().check_stat(stat)?;
        Error::check_range("a stat", base, ANY_AMOUNT)?;
        self.act(id, |fight| {
            fight.set_stat(id, stat, base);
            Ok(())
        })
    }

    /// Replaces the modifiers that a fighter has from one `source`, such as "ring". With none, it
    /// takes that source away, which leaves every stat exactly as it would have been without it.
    pub fn set_modifiers(
        &mut self,
        id: FighterId,
        source: &str,
        modifiers: &[Modifier],
    ) -> Result<(), Error> {
        self.record(|| FightCommand::SetModifiers(id, source.into(), modifiers.to_vec()));
        for modifier in modifiers {
            self.fighter(id)?.rules().check_modifier_on(&modifier.stat)?;
            Error::check_range("a modifier's add", modifier.add, ANY_AMOUNT)?;
            Error::check_range("a modifier's times", modifier.times, 0.0..=100.0)?;
        }
        self.act(id, |fight| {
            fight.fighters[id].set_modifiers(fight.data, source, modifiers);
            Ok(())
        })
    }
}

/// A stat as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StatView {
    /// With every modifier, except those that depend on a move or a foe.
    pub value: f64,
    /// Before any modifier.
    pub base: f64,
}

impl<'a> FighterView<'a> {
    /// Any stat of its data.
    pub fn stat(&self, stat: &str) -> Result<StatView, Error> {
        self.rules().check_stat(stat)?;
        let stats = self.fighter.stats_at(self.data, self.battle.now());
        let value = stats.value(stat);
        let base = if stat.parse::<Pool>().is_ok() { value } else { stats.base(stat) };
        Ok(StatView { value, base })
    }

    /// The base that would give a stat this value, with its modifiers and scaling as they are.
    pub fn base_for(&self, stat: &str, value: f64) -> f64 {
        self.fighter.stats_at(self.data, self.battle.now()).base_for(stat, value)
    }

    /// The modifiers that [`Battle::set_modifiers`] gave it from one source.
    pub fn modifiers_from(&self, source: &str) -> Vec<Modifier> {
        self.fighter.stats.modifiers_from(source).cloned().collect()
    }

    /// How long until it can use a move again.
    pub fn cooldown_left(&self, used: &Move) -> Micros {
        self.fighter.stats.cooldown_left(&used.id, self.fighter.clock.age(self.battle.now()))
    }

    /// Whether it could pay for a move now, and has it ready.
    pub fn can_use(&self, used: &Move) -> Result<(), Refusal> {
        can_pay(self.data, self.fighter, used, false)
    }
}
