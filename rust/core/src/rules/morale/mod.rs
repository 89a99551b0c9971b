//! Rounds, and the morale that an attack earns once in each.

use crate::base::{Error, FighterId, Gauge, Micros};
use crate::battle::Command;
use crate::data::Library;
use crate::fight::{Battle, EventKind, Fight, Fighter, FighterView, Settings};

impl Settings {
    fn round_at(&self, at: Micros, skipped: u32) -> u32 {
        skipped.wrapping_add(at.0.checked_div(self.round_length.0).unwrap_or(0) as u32)
    }
}

impl Fighter {
    pub(crate) fn morale(&self, data: &Library) -> Gauge {
        let now = self.tactics.as_ref().map_or(0.0, |tactics| tactics.morale);
        Gauge { now, most: self.tuning(data).morale }
    }
}

impl Fight<'_> {
    /// An attack has dealt fatigue or mana damage, or has applied a harmful status.
    pub(crate) fn award_morale(
        &mut self,
        attacker: Option<FighterId>,
        victim: FighterId,
        at: Micros,
    ) {
        let Some(id) = attacker.filter(|&id| self.fighters[id].tactics.is_some()) else { return };
        if self.fighters[id].team == self.fighters[victim].team {
            return;
        }
        let (round, gain) = (self.settings.round_at(at, self.rounds_skipped), self.tuning(id));
        let tactics = self.fighters[id].tactics_mut();
        let takes_part = tactics.lock.is_some() || tactics.rolls.is_some();
        // Within a slice, blows are not dealt in the order of their times.
        if takes_part && tactics.earned_in < Some(round) {
            tactics.earned_in = Some(round);
            let morale = self.fighters[id].morale(self.data).plus(gain.morale_for_success);
            self.set_morale(id, morale.now);
        }
    }

    pub(crate) fn set_morale(&mut self, id: FighterId, amount: f64) {
        let amount = amount.clamp(0.0, self.tuning(id).morale);
        if std::mem::replace(&mut self.fighters[id].tactics_mut().morale, amount) != amount {
            self.emit(id, EventKind::MoraleChanged(amount));
        }
    }
}

impl Battle {
    /// The present round, from 0.
    pub fn round(&self) -> u32 {
        self.settings().round_at(self.now(), self.rounds_skipped)
    }

    /// Starts the next round now, as a game with turns does.
    pub fn next_round(&mut self) {
        self.record(Command::NextRound);
        self.rounds_skipped = self.rounds_skipped.wrapping_add(1);
    }

    /// Sets a fighter's morale, up to the tuning's most.
    pub fn set_morale(&mut self, id: FighterId, amount: f64) -> Result<(), Error> {
        self.record(|| Command::SetMorale(id, amount));
        Error::check_amount("morale", amount)?;
        self.act(id, |fight| {
            fight.set_morale(id, amount);
            Ok(())
        })
    }
}

impl FighterView<'_> {
    /// What it has to pay for finishing attacks.
    pub fn morale(&self) -> f64 {
        self.fighter.tactics.as_ref().map_or(0.0, |tactics| tactics.morale)
    }
}
