//! Settling an attack with dice: a third answer on the one damage path.

mod data;
mod odds;
mod prompts;

pub(crate) use data::RollData;
pub use odds::*;
pub use prompts::*;

use serde::{Deserialize, Serialize};

use crate::base::{Error, FighterId, Id, Micros};
use crate::battle::Command;
use crate::control::combo::Refusal;
use crate::data::{Library, Rules};
use crate::fight::{
    Answer, Attack, Battle, Delivery, EventKind, Fight, Fighter, FighterView, HitKind, Move,
    MoveStart,
};
use crate::rules::tactics::Purpose;

/// What a designer sets on a fighter that reacts by dice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RollSetup {
    /// Whether the battle waits at each prompt until a choice is made.
    pub stops_clock: bool,
    /// What it does when nothing was chosen.
    pub fallback: Fallback,
    /// Its choices. With none, its build's or else the tuning's.
    pub defences: Vec<Id>,
}

impl RollSetup {
    /// Checks that these rules have every defence that it names.
    pub fn check(&self, rules: &Rules) -> Result<(), Error> {
        let always = match &self.fallback {
            Fallback::Always(id) => Some(id),
            _ => None,
        };
        self.defences.iter().chain(always).try_for_each(|id| rules.defence(id).map(drop))
    }
}

/// What a defender does when nothing was chosen, or its choice can't be paid for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Fallback {
    /// It takes the blow.
    #[default]
    Nothing,
    /// The choice that takes least on average.
    Best,
    /// This defence.
    Always(Id),
}

/// How the dice fell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Roll {
    /// The attack, as its prompt numbered it.
    pub prompt: u32,
    /// Who made it.
    pub attacker: Option<FighterId>,
    /// Its move.
    pub move_id: Id,
    /// The reaction.
    pub defence: Id,
    /// That reaction's kind.
    pub kind: DefenceKind,
    /// The outcome's name.
    pub outcome: String,
    /// The share of the damage taken.
    pub share: f64,
    /// The damage dealt back.
    pub returned: f64,
    /// The share of its edge that predictability took.
    pub penalty: f64,
    /// Whether two beams met.
    pub clash: bool,
}

impl Roll {
    fn answer(&self) -> Answer {
        match self.kind {
            _ if self.share >= 1.0 => Answer::None,
            _ if self.share > 0.0 => Answer::Lessened,
            DefenceKind::Dodge => Answer::Dodged,
            _ => Answer::Stopped,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rolls {
    pub setup: RollSetup,
    pub threats: Vec<IncomingAttack>,
    /// Only the last kind used has a counter above 0: the kind, the count, and the age at its use.
    pub streak: Option<(DefenceKind, u32, Micros)>,
}

impl Fighter {
    pub(crate) fn rolls(&self) -> Option<&Rolls> {
        self.tactics.as_ref()?.rolls.as_ref()
    }

    pub(crate) fn rolls_mut(&mut self) -> Option<&mut Rolls> {
        self.tactics.as_mut()?.rolls.as_mut()
    }

    /// A new fight starts its predictability counters at 0.
    pub fn forget_streaks(&mut self) {
        self.rolls_mut().into_iter().for_each(|rolls| rolls.streak = None);
    }

    pub(crate) fn context(&self, data: &Library, at: Micros) -> RollContext {
        let same_fight =
            |used: Micros| self.clock.age(at) - used <= self.tuning(data).streak_memory;
        let streak = self.rolls().and_then(|rolls| rolls.streak).filter(|it| same_fight(it.2));
        RollContext { streak: streak.map(|(kind, count, _)| (kind, count)), mana: self.mana, at }
    }

    pub(crate) fn defences<'a>(&'a self, data: &'a Library) -> impl Iterator<Item = &'a Defence> {
        let lists = [
            self.rolls().map(|rolls| &rolls.setup.defences),
            self.build(data).map(|build| &build.defences),
            Some(&self.tuning(data).defences),
        ];
        let ids = lists.into_iter().flatten().find(|ids| !ids.is_empty());
        ids.into_iter().flatten().filter_map(move |id| self.entry(data, id))
    }

    pub(crate) fn reaction<'a>(
        &self,
        data: &'a Library,
        choice: Option<&Id>,
        attack: &Move,
        context: RollContext,
    ) -> Option<Odds<'a>> {
        let weigh = |id: &Id| Some(self.odds(data, self.entry(data, id)?, Some(attack), context));
        let usable = |id: &Id| weigh(id).filter(|odds| odds.affordable);
        choice.and_then(usable).or_else(|| match &self.rolls()?.setup.fallback {
            Fallback::Nothing => None,
            Fallback::Always(id) => usable(id),
            Fallback::Best => (self.defences(data).filter_map(|defence| usable(&defence.id)))
                .min_by(|a, b| a.mean().total_cmp(&b.mean())),
        })
    }
}

impl Fight<'_> {
    /// The answer of a defender's dice, the share that gets through, and the roll if it is new.
    /// One roll settles every hit of an attack.
    pub(crate) fn roll(
        &mut self,
        id: FighterId,
        incoming: &Attack,
    ) -> Option<(Answer, f64, Option<Roll>)> {
        let (data, move_use) = (self.data, incoming.move_use?);
        let threat = self.fighters[id].rolls_mut()?.threat_of(move_use, incoming.attacker);
        if let Some((answer, share)) = threat.settled {
            return Some((answer, share, None));
        }
        let choice = threat.choice.clone();
        let (attack, context) =
            (data.get(move_use.used), self.fighters[id].context(data, incoming.at));
        let odds = self.fighters[id].reaction(data, choice.as_ref(), attack, context);
        if let Some(choice) = choice.filter(|it| odds.is_none_or(|odds| odds.defence.id != *it)) {
            self.emit(id, EventKind::ChoiceRefused(choice, Refusal::Mana));
        }
        let roll = odds.and_then(|odds| self.throw_dice(id, odds, incoming));
        let (answer, share) =
            roll.as_ref().map_or((Answer::None, 1.0), |it| (it.answer(), it.share));
        let threat = self.fighters[id].rolls_mut()?.threat_of(move_use, incoming.attacker);
        threat.settled = Some((answer, share));
        if threat.prompted {
            self.emit(id, EventKind::PromptClosed(move_use.serial));
        }
        roll.iter().for_each(|roll| self.emit(id, EventKind::Rolled(Box::new(roll.clone()))));
        Some((answer, share, roll))
    }

    fn throw_dice(&mut self, id: FighterId, odds: Odds, incoming: &Attack) -> Option<Roll> {
        let (move_use, defence) = (incoming.move_use?, odds.defence);
        let (mut left, within) = (self.dice.share(), self.dice.share());
        let fallen = odds.chances().find(|(_, chance)| {
            left -= chance;
            left < 0.0
        });
        let outcome = fallen.map(|(outcome, _)| outcome).or(defence.outcomes.last())?;
        let (attack, fighter) = (self.data.get(move_use.used), &mut self.fighters[id]);
        fighter.mana.add(-defence.mana);
        let streak = (defence.kind, odds.streak.saturating_add(1), fighter.clock.age(incoming.at));
        fighter.rolls_mut()?.streak = Some(streak);
        Some(Roll {
            prompt: move_use.serial,
            attacker: incoming.attacker,
            move_id: attack.id.clone(),
            defence: defence.id.clone(),
            kind: defence.kind,
            outcome: outcome.name.clone(),
            share: outcome.takes.0 + (outcome.takes.1 - outcome.takes.0) * within,
            returned: outcome.returns * incoming.breakdown.incoming(),
            penalty: odds.penalty,
            clash: defence.beam && fighter.flags_of(self.data, Some(attack)).any(|flag| flag.beam),
        })
    }

    /// What follows a roll once the blow has been dealt: the reaction shows, and strikes back.
    pub(crate) fn follow_roll(&mut self, id: FighterId, roll: &Roll, at: Micros) {
        let fighter = &self.fighters[id];
        let shown_by = fighter.entry::<Defence>(self.data, &roll.defence).map(|it| &it.shown_by);
        // A brain would announce the move as an attack.
        let shows = fighter.gives_way() && fighter.brain.is_none();
        if let (Some(Some(shown_by)), true) = (shown_by, shows) {
            let used = self.data.named(fighter.rules, shown_by);
            let start =
                MoveStart { purpose: Purpose::Show, aim: roll.attacker, ..MoveStart::of(used) };
            self.start_move(id, start);
        }
        if let Some(attacker) = roll.attacker.filter(|_| roll.returned > 0.0) {
            self.deal(attacker, &Attack::plain(HitKind::Direct, roll.returned, Some(id), None, at));
        }
    }
}

/// How often a move hits one who stays in its way.
fn hits_of(attack: &Move) -> u8 {
    match &attack.delivery {
        Delivery::Swing(_) => attack.hits,
        Delivery::Zone(zone) => zone.pulses,
        _ => 1,
    }
}

impl Battle {
    /// Lets a fighter react by dice, changes how it does, or stops it.
    pub fn set_rolls(&mut self, id: FighterId, setup: Option<RollSetup>) -> Result<(), Error> {
        self.record(|| Command::SetRolls(id, setup.clone()));
        let rules = self.fighter(id)?.rules();
        setup.iter().try_for_each(|setup| setup.check(rules))?;
        self.act(id, |fight| {
            match setup {
                Some(setup) => {
                    fight.fighters[id].tactics_mut().rolls.get_or_insert_default().setup = setup;
                }
                None => {
                    fight.close_prompts(id, |_, _| true);
                    fight.fighters[id].tactics.iter_mut().for_each(|it| it.rolls = None);
                }
            }
            Ok(())
        })?;
        self.note_chooser(id);
        Ok(())
    }

    /// Settles one attack at once with a chosen reaction, for a game that has its own turns.
    /// There is no roll if the reaction is refused, or if the blow can't reach the dice.
    pub fn roll_against(
        &mut self,
        id: FighterId,
        defence: &str,
        attack: &str,
        attacker: Option<FighterId>,
    ) -> Result<Option<Roll>, Error> {
        self.record(|| Command::RollAgainst(id, defence.into(), attack.into(), attacker));
        self.check_reach(attacker, id)?;
        let owner = self.fighter(attacker.unwrap_or(id))?.rules().id();
        let used = self.data.find::<Move>(Some(owner), attack)?;
        self.act(id, |fight| {
            if !fight.may_choose(id, defence, 0.0)? {
                return Ok(None);
            }
            let move_use = fight.new_move_use(attacker, MoveStart::of(used));
            let rolls = fight.fighters[id].rolls_mut().ok_or(Error::NoRolls)?;
            rolls.threat_of(&move_use, attacker).choice = Some(defence.into());
            let from = attacker.map(|attacker| fight.fighters[attacker].spot());
            let incoming =
                Attack::of(fight.data, HitKind::Direct, &move_use, attacker, from, fight.now);
            let told = fight.events.len();
            (0..hits_of(fight.data.get(used))).for_each(|_| fight.deal_move(id, &incoming));
            fight.close_prompts(id, |_, threat| threat.serial == move_use.serial);
            Ok(fight.events[told..].iter().find_map(|event| match &event.what {
                EventKind::Rolled(roll) => Some(Roll::clone(roll)),
                _ => None,
            }))
        })
    }

    /// Sets a fighter's predictability counters to 0, as at the start of a fight.
    pub fn forget_streaks(&mut self, id: FighterId) -> Result<(), Error> {
        self.record(|| Command::ForgetStreaks(id));
        self.act(id, |fight| {
            fight.fighters[id].rolls_mut().ok_or(Error::NoRolls)?.streak = None;
            Ok(())
        })
    }
}

impl<'a> FighterView<'a> {
    /// The odds of each of its choices against a move, or against one with no flags.
    pub fn odds(&self, attack: Option<&Move>) -> Vec<Odds<'a>> {
        self.weigh(attack, self.fighter.context(self.data, self.battle.now()))
    }

    pub(crate) fn weigh(&self, attack: Option<&Move>, context: RollContext) -> Vec<Odds<'a>> {
        let weigh = |defence| self.fighter.odds(self.data, defence, attack, context);
        self.fighter.defences(self.data).map(weigh).collect()
    }

    /// The predictability counter of a kind of reaction.
    pub fn streak(&self, kind: DefenceKind) -> u32 {
        self.fighter.context(self.data, self.battle.now()).streak(kind)
    }
}
