//! Morale: a pool that a fighter's first successful attack in each round adds to, and that pays
//! for finishing attacks.

use serde::{Deserialize, Serialize};

use crate::base::{Error, FighterId, Micros};
use crate::data::Rules;
use crate::fight::{Battle, Fight, Fighter, FighterView, Settings, commands};

const MORALE: &str = "morale";

/// The last round in which a fighter earned morale.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LastEarned(Option<u32>);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rounds {
    skipped: u32,
}

impl Rounds {
    fn at(self, at: Micros, settings: Settings) -> u32 {
        self.skipped.wrapping_add(at.0.checked_div(settings.round_length.0).unwrap_or(0) as u32)
    }
}

/// A new length for rounds doesn't change which one it is.
pub(crate) fn keep_round(fight: &mut Fight, before: Settings) {
    let rounds = &mut fight.attached.morale;
    let lost = rounds.at(fight.now, before).wrapping_sub(rounds.at(fight.now, fight.settings));
    rounds.skipped = rounds.skipped.wrapping_add(lost);
}

/// An attack has dealt damage to health or mana, or has applied a harmful effect.
pub(crate) fn award_morale(fight: &mut Fight, id: FighterId, victim: FighterId, at: Micros) {
    let round = Some(fight.attached.morale.at(at, fight.settings));
    let is_foe = !fight.teams.are_allied(&fight.fighters[id], &fight.fighters[victim]);
    let LastEarned(last) = &mut fight.fighters[id].attached.morale;
    // Within a slice, hits are not dealt in the order of their times.
    if is_foe && *last < round {
        *last = round;
        fight.add_to_stat(id, MORALE, fight.tuning(id).morale_for_success);
    }
}

pub(crate) fn reset_morale(fight: &mut Fight, id: FighterId) {
    fight.empty_pool(id, MORALE);
}

/// Another battle has its own rounds.
pub(crate) fn forget_round(fighter: &mut Fighter) {
    fighter.attached.morale = LastEarned(None);
}

pub(crate) fn pool(rules: &Rules) -> (&'static str, f64) {
    (MORALE, rules.tuning().morale)
}

impl Battle {
    /// The present round, from 0.
    pub fn round(&self) -> u32 {
        self.attached.morale.at(self.now(), self.settings())
    }

    /// Starts the next round now, as a game with turns does.
    pub fn next_round(&mut self) {
        self.record(MoraleCommand::NextRound);
        self.attached.morale.skipped = self.attached.morale.skipped.wrapping_add(1);
    }

    /// Sets a fighter's morale, up to the tuning's most.
    pub fn set_morale(&mut self, id: FighterId, amount: f64) -> Result<(), Error> {
        self.record(|| MoraleCommand::SetMorale(id, amount));
        Error::check_amount("morale", amount)?;
        self.act(id, |fight| {
            fight.set_stat(id, MORALE, amount);
            Ok(())
        })
    }
}

impl FighterView<'_> {
    /// What it has to pay for finishing attacks.
    pub fn morale(&self) -> f64 {
        self.fighter.stats_at(self.data, self.battle.now()).base(MORALE)
    }
}

commands! {
    /// A command about morale and rounds.
    MoraleCommand {
        NextRound() => next_round();
        SetMorale(id: FighterId, amount: f64) => set_morale(id, amount);
    }
}
