//! Rolled reactions: a defender picks a dodge, a brace or a counter, and dice settle the attack.

mod data;
mod odds;
mod prompts;

pub(crate) use data::*;
pub use odds::*;
pub use prompts::*;
use serde::{Deserialize, Serialize};

use crate::base::{Error, FighterId, Id, Micros};
use crate::control::build::build_of;
use crate::data::{Library, Rules};
use crate::fight::{
    Answer, Attack, Battle, Delivery, Fight, Fighter, FighterView, HitKind, Move, MoveStart,
    PendingHit, Pool, Purpose, Refusal, commands,
};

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

/// An event about rolled reactions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RollsEvent {
    /// The attack with this [`Prompt`](crate::Prompt) is on its way to the fighter.
    Prompted(u32),
    /// The attack with this prompt has landed, missed or been interrupted.
    PromptClosed(u32),
    /// This rolled reaction was refused.
    ChoiceRefused(Id, Refusal),
    /// The fighter's dice settled an attack.
    Rolled(Box<Roll>),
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
    /// It takes the hit.
    #[default]
    Nothing,
    /// The choice that takes least on average.
    Best,
    /// This defence.
    Always(Id),
}

/// How the dice fell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The latest roll, and whether its reaction has yet to show and strike back.
    latest: Option<(Roll, bool)>,
}

pub(crate) fn rolls_of(fighter: &Fighter) -> Option<&Rolls> {
    fighter.attached.rolls.as_deref()
}

pub(crate) fn rolls_mut(fighter: &mut Fighter) -> Option<&mut Rolls> {
    fighter.attached.rolls.as_deref_mut()
}

/// A new fight starts its predictability counters at 0.
pub(crate) fn forget_streaks(fighter: &mut Fighter) {
    if let Some(rolls) = rolls_mut(fighter) {
        rolls.streak = None;
    }
}

pub(crate) fn context(fighter: &Fighter, data: &Library, at: Micros) -> RollContext {
    let same_fight =
        |used: Micros| fighter.clock.age(at) - used <= fighter.tuning(data).streak_memory;
    let streak = rolls_of(fighter).and_then(|rolls| rolls.streak).filter(|it| same_fight(it.2));
    RollContext {
        streak: streak.map(|(kind, count, _)| (kind, count)),
        mana: fighter.stats[Pool::Mana],
        at,
    }
}

pub(crate) fn defences<'a>(
    fighter: &'a Fighter,
    data: &'a Library,
) -> impl Iterator<Item = &'a Defence> {
    let lists = [
        rolls_of(fighter).map(|rolls| &rolls.setup.defences),
        build_of(fighter, data).map(|build| &build.defences),
        Some(&fighter.tuning(data).defences),
    ];
    let ids = lists.into_iter().flatten().find(|ids| !ids.is_empty());
    ids.into_iter().flatten().filter_map(move |id| fighter.entry(data, id))
}

pub(crate) fn reaction<'a>(
    fighter: &Fighter,
    data: &'a Library,
    choice: Option<&Id>,
    attack: &Move,
    context: RollContext,
) -> Option<Odds<'a>> {
    let weigh =
        |id: &Id| Some(odds(fighter, data, fighter.entry(data, id)?, Some(attack), context));
    let usable = |id: &Id| weigh(id).filter(|odds| odds.affordable);
    choice.and_then(usable).or_else(|| match &rolls_of(fighter)?.setup.fallback {
        Fallback::Nothing => None,
        Fallback::Always(id) => usable(id),
        Fallback::Best => (defences(fighter, data).filter_map(|defence| usable(&defence.id)))
            .min_by(|a, b| a.mean().total_cmp(&b.mean())),
    })
}

/// The answer of a defender's dice, and the share that gets through.
/// One roll settles every hit of an attack.
pub(crate) fn roll_defence(
    fight: &mut Fight,
    id: FighterId,
    incoming: &Attack,
) -> Option<(Answer, f64)> {
    let (data, move_use) = (fight.data, incoming.move_use.as_ref()?);
    let threat = rolls_mut(&mut fight.fighters[id])?.threat_of(move_use, incoming.attacker);
    if let Some((answer, share)) = threat.settled {
        return Some((answer, share));
    }
    let choice = threat.choice.clone();
    let (attack, context) =
        (data.get(move_use.used), context(&fight.fighters[id], data, incoming.at));
    let odds = reaction(&fight.fighters[id], data, choice.as_ref(), attack, context);
    if let Some(choice) = choice.filter(|it| odds.is_none_or(|odds| odds.defence.id != *it)) {
        fight.emit(id, RollsEvent::ChoiceRefused(choice, Refusal::Mana));
    }
    let roll = odds.and_then(|odds| throw_dice(fight, id, odds, incoming));
    let (answer, share) = roll.as_ref().map_or((Answer::None, 1.0), |it| (it.answer(), it.share));
    let threat = rolls_mut(&mut fight.fighters[id])?.threat_of(move_use, incoming.attacker);
    threat.settled = Some((answer, share));
    if threat.prompted {
        fight.emit(id, RollsEvent::PromptClosed(move_use.serial));
    }
    if let Some(roll) = roll {
        rolls_mut(&mut fight.fighters[id])?.latest = Some((roll.clone(), true));
        fight.emit(id, RollsEvent::Rolled(Box::new(roll)));
    }
    Some((answer, share))
}

fn throw_dice(fight: &mut Fight, id: FighterId, odds: Odds, incoming: &Attack) -> Option<Roll> {
    let (move_use, defence) = (incoming.move_use.as_ref()?, odds.defence);
    let (mut left, within) = (fight.dice.share(), fight.dice.share());
    let fallen = odds.chances().find(|(_, chance)| {
        left -= chance;
        left < 0.0
    });
    let outcome = fallen.map(|(outcome, _)| outcome).or(defence.outcomes.last())?;
    let (attack, fighter) = (fight.data.get(move_use.used), &mut fight.fighters[id]);
    fighter.stats[Pool::Mana].add(-defence.mana);
    let streak = (defence.kind, odds.streak.saturating_add(1), fighter.clock.age(incoming.at));
    rolls_mut(fighter)?.streak = Some(streak);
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
        clash: defence.beam && flags_of(fighter, fight.data, Some(attack)).any(|flag| flag.beam),
    })
}

/// What follows a roll once the hit has been dealt: the reaction shows, and strikes back.
pub(crate) fn follow_roll(fight: &mut Fight, pending: &PendingHit) {
    let (id, at) = (pending.target, pending.attack.at);
    let serial = pending.attack.move_use.as_ref().map(|it| it.serial);
    let Some((roll, is_due)) = rolls_mut(&mut fight.fighters[id]).and_then(|it| it.latest.as_mut())
    else {
        return;
    };
    if serial != Some(roll.prompt) || !std::mem::take(is_due) {
        return;
    }
    let roll = Roll { attacker: pending.hit.attacker, ..roll.clone() };
    if fight.fighters[id].setup.stand_in {
        return;
    }
    let fighter = &fight.fighters[id];
    let shown_by = fighter.entry::<Defence>(fight.data, &roll.defence).map(|it| &it.shown_by);
    // A brain would announce the move as an attack.
    let shows = fighter.gives_way() && fighter.attached.brain.is_none();
    if let (Some(Some(shown_by)), true) = (shown_by, shows) {
        let used = fight.data.named(fighter.rules, shown_by);
        let start = MoveStart { purpose: Purpose::Show, aim: roll.attacker, ..MoveStart::of(used) };
        fight.start_move(id, start);
    }
    if let Some(attacker) = roll.attacker.filter(|_| roll.returned > 0.0) {
        fight.deal(attacker, Attack::plain(HitKind::Direct, roll.returned, Some(id), None, at));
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
        self.record(|| RollsCommand::SetRolls(id, setup.clone()));
        let rules = self.fighter(id)?.rules();
        setup.iter().try_for_each(|setup| setup.check(rules))?;
        self.act(id, |fight| {
            match setup {
                Some(setup) => {
                    fight.fighters[id].attached.rolls.get_or_insert_default().setup = setup;
                }
                None => {
                    close_prompts(fight, id, |_, _| true);
                    fight.fighters[id].attached.rolls = None;
                }
            }
            note_chooser(fight, id);
            Ok(())
        })
    }

    /// Settles one attack at once with a chosen reaction, for a game that has its own turns.
    /// There is no roll if the reaction is refused, or if the hit can't reach the dice.
    pub fn roll_against(
        &mut self,
        id: FighterId,
        defence: &str,
        attack: &str,
        attacker: Option<FighterId>,
    ) -> Result<Option<Roll>, Error> {
        self.record(|| RollsCommand::RollAgainst(id, defence.into(), attack.into(), attacker));
        self.check_reach(attacker, id)?;
        let owner = self.fighter(attacker.unwrap_or(id))?.rules().id();
        let used = self.data.find::<Move>(Some(owner), attack)?;
        self.act(id, |fight| {
            if !may_choose(fight, id, defence, 0.0)? {
                return Ok(None);
            }
            let move_use = fight.new_move_use(attacker, &MoveStart::of(used));
            let rolls = rolls_mut(&mut fight.fighters[id]).ok_or(Error::NoRolls)?;
            rolls.threat_of(&move_use, attacker).choice = Some(defence.into());
            let from = attacker.map(|attacker| fight.fighters[attacker].spot());
            let serial = move_use.serial;
            let incoming =
                Attack::of(fight.data, HitKind::Direct, move_use, attacker, from, fight.now);
            for _ in 0..hits_of(fight.data.get(used)) {
                fight.deal(id, incoming.clone());
            }
            // A hit that waits for the host is rolled when its turn comes, and still needs the choice.
            if fight.stop_for_host().is_continue() {
                close_prompts(fight, id, |_, threat| threat.serial == serial);
            }
            let latest = rolls_of(&fight.fighters[id]).and_then(|rolls| rolls.latest.clone());
            Ok(latest.map(|(roll, _)| roll).filter(|roll| roll.prompt == serial))
        })
    }

    /// Sets a fighter's predictability counters to 0, as at the start of a fight.
    pub fn forget_streaks(&mut self, id: FighterId) -> Result<(), Error> {
        self.record(|| RollsCommand::ForgetStreaks(id));
        self.act(id, |fight| {
            rolls_mut(&mut fight.fighters[id]).ok_or(Error::NoRolls)?.streak = None;
            Ok(())
        })
    }
}

impl<'a> FighterView<'a> {
    /// The odds of each of its choices against a move, or against one with no flags.
    pub fn odds(&self, attack: Option<&Move>) -> Vec<Odds<'a>> {
        self.weigh(attack, context(self.fighter, self.data, self.battle.now()))
    }

    pub(crate) fn weigh(&self, attack: Option<&Move>, context: RollContext) -> Vec<Odds<'a>> {
        let weigh = |defence| odds(self.fighter, self.data, defence, attack, context);
        defences(self.fighter, self.data).map(weigh).collect()
    }

    /// The predictability counter of a kind of reaction.
    pub fn streak(&self, kind: DefenceKind) -> u32 {
        context(self.fighter, self.data, self.battle.now()).streak(kind)
    }
}

commands! {
    /// A command about rolled reactions.
    RollsCommand {
        ChooseDefence(id: FighterId, defence: Id, prompt: Option<u32>)
            => choose_defence(id, &defence, prompt);
        SetRolls(id: FighterId, setup: Option<RollSetup>) => set_rolls(id, setup);
        RollAgainst(id: FighterId, defence: Id, attack: Id, attacker: Option<FighterId>)
            => roll_against(id, &defence, &attack, attacker);
        ForgetStreaks(id: FighterId) => forget_streaks(id);
    }
}
