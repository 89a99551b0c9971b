//! Prompts: attacks on their way to a defender that reacts by dice, which wait for its choice.

use serde::{Deserialize, Serialize};

use super::{
    AttackFlag, Defence, Odds, Rolls, RollsCommand, RollsEvent, context, defences, flags_of,
    reaction, rolls_mut, rolls_of,
};
use crate::base::{Error, FighterId, Id, Micros};
use crate::data::Ref;
use crate::fight::{Answer, Battle, Fight, FighterView, Move, MoveUse, Phase, Pool, Refusal};

/// An attack that is on its way to a defender.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prompt<'a> {
    /// Unique in the battle.
    pub id: u32,
    /// Who makes it. It may have left the battle since.
    pub attacker: Option<FighterId>,
    /// Its move.
    pub attack: &'a Move,
    /// That move's flags.
    pub flags: Vec<&'a AttackFlag>,
    /// The damage of each hit, before the defender's modifiers.
    pub damage: f64,
    /// What is left of its telegraph. A shot can be answered until it arrives.
    pub left: Micros,
    /// The length of its telegraph.
    pub lasts: Micros,
    /// What has been chosen.
    pub choice: Option<&'a Id>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct IncomingAttack {
    pub serial: u32,
    attacker: Option<FighterId>,
    used: Ref<Move>,
    damage: f64,
    lasts: Micros,
    /// A hit that was aimed at someone else comes with no prompt.
    pub prompted: bool,
    pub choice: Option<Id>,
    pub settled: Option<(Answer, f64)>,
}

impl IncomingAttack {
    fn is_open(&self) -> bool {
        self.prompted && self.settled.is_none()
    }
}

impl Rolls {
    pub fn threat_of(
        &mut self,
        move_use: &MoveUse,
        attacker: Option<FighterId>,
    ) -> &mut IncomingAttack {
        let known = self.threats.iter().position(|threat| threat.serial == move_use.serial);
        let place = known.unwrap_or_else(|| {
            self.threats.push(IncomingAttack {
                serial: move_use.serial,
                attacker,
                used: move_use.used,
                damage: move_use.damage.breakdown().incoming(),
                lasts: Micros::ZERO,
                prompted: false,
                choice: None,
                settled: None,
            });
            self.threats.len() - 1
        });
        &mut self.threats[place]
    }
}

/// Asks the target of a move that has just started, if it reacts by dice.
pub(crate) fn prompt_target(fight: &mut Fight, id: FighterId) {
    let Some(it) = fight.fighters[id].active_move() else { return };
    let rolls = |&target: &FighterId| {
        let rolling = fight.fighters.get(target).filter(|it| it.attached.rolls.is_some());
        rolling.is_some_and(|it| fight.teams.is_foe(it, fight.fighters[id].side()))
    };
    let Some(target) = it.move_use.aim.filter(rolls) else { return };
    let (move_use, lasts) = (it.move_use.clone(), it.windup);
    let harmful = fight.data.get(move_use.used).is_harmful();
    if let Some(rolls) = rolls_mut(&mut fight.fighters[target]).filter(|_| harmful) {
        let threat = rolls.threat_of(&move_use, Some(id));
        (threat.prompted, threat.lasts) = (true, lasts);
        fight.emit(target, RollsEvent::Prompted(move_use.serial));
    }
}

/// For a fighter that was frozen in its windup, whose prompt has closed meanwhile.
pub(crate) fn prompt_target_again(fight: &mut Fight, id: FighterId) {
    let fighter = &fight.fighters[id];
    let Some(it) = fighter.active_move().filter(|_| fighter.is_active()) else { return };
    let rolls =
        it.move_use.aim.and_then(|target| fight.fighters.get(target)?.attached.rolls.as_deref());
    let is_closed = |rolls: &Rolls| rolls.threats.iter().all(|t| t.serial != it.move_use.serial);
    if it.phase == Phase::Windup && rolls.is_some_and(is_closed) {
        prompt_target(fight, id);
    }
}

/// Closes the prompt of a move that was cut short. A stopped clock would never get to that.
pub(crate) fn withdraw_prompt(fight: &mut Fight, move_use: &MoveUse) {
    if let Some(target) = move_use.aim.filter(|&target| fight.fighters.contains_key(target)) {
        close_prompts(fight, target, |_, threat| threat.serial == move_use.serial);
    }
}

pub(crate) fn close_past_prompts(fight: &mut Fight, id: FighterId) {
    if fight.fighters[id].attached.rolls.is_none() {
        return;
    }
    let alive = fight.fighters[id].is_alive();
    close_prompts(fight, id, |fight, threat| !alive || !is_coming(fight, threat));
}

fn is_coming(fight: &Fight, threat: &IncomingAttack) -> bool {
    let attacker = threat.attacker.and_then(|attacker| fight.fighters.get(attacker));
    let made = attacker.filter(|it| it.is_active()).and_then(|it| it.active_move());
    made.is_some_and(|it| it.move_use.serial == threat.serial && it.phase != Phase::Recovery)
        || fight.is_in_flight(threat.serial)
}

pub(crate) fn close_prompts(
    fight: &mut Fight,
    id: FighterId,
    over: impl Fn(&Fight, &IncomingAttack) -> bool,
) {
    let next = |fight: &Fight| {
        rolls_of(&fight.fighters[id])?.threats.iter().position(|it| over(fight, it))
    };
    while let Some((place, rolls)) = next(fight).zip(rolls_mut(&mut fight.fighters[id])) {
        let threat = rolls.threats.remove(place);
        if threat.is_open() {
            fight.emit(id, RollsEvent::PromptClosed(threat.serial));
        }
    }
}

/// Whether a defender can take a choice, with so much mana promised to others.
pub(crate) fn may_choose(
    fight: &mut Fight,
    id: FighterId,
    defence: &str,
    promised: f64,
) -> Result<bool, Error> {
    let fighter = &fight.fighters[id];
    let own = || defences(fighter, fight.data);
    let unknown = || Error::unknown("defence", defence, own().map(|it| it.id.as_str()));
    let chosen = own().find(|it| it.id == defence).ok_or_else(unknown)?;
    let refusal = if fighter.is_alive() {
        (!fighter.stats[Pool::Mana].plus(-promised).covers(chosen.mana)).then_some(Refusal::Mana)
    } else {
        Some(Refusal::Dead)
    };
    let refused = refusal.map(|why| RollsEvent::ChoiceRefused(defence.into(), why));
    Ok(refused.map(|refused| fight.emit(id, refused)).is_none())
}

/// The fighters that stop the clock to choose.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Choosers(Vec<FighterId>);

pub(crate) fn note_chooser(fight: &mut Fight, id: FighterId) {
    let Choosers(choosers) = &mut fight.attached.rolls;
    choosers.retain(|&other| other != id);
    choosers.push(id);
    let rolls = |id| fight.fighters.get(id)?.attached.rolls.as_deref();
    choosers.retain(|&id| rolls(id).is_some_and(|rolls| rolls.setup.stops_clock));
}

/// Prompts from another battle mean nothing here.
pub(crate) fn admit_defender(fight: &mut Fight, id: FighterId) {
    if let Some(rolls) = rolls_mut(&mut fight.fighters[id]) {
        rolls.threats.clear();
        rolls.latest = None;
    }
    note_chooser(fight, id);
}

impl Battle {
    /// Picks a reaction to a prompt, or else to the soonest that has none yet, and says whether
    /// it was taken. It can be changed until the hit lands, and is paid for then.
    pub fn choose_defence(
        &mut self,
        id: FighterId,
        defence: &str,
        prompt: Option<u32>,
    ) -> Result<bool, Error> {
        self.record(|| RollsCommand::ChooseDefence(id, defence.into(), prompt));
        let defender = self.fighter(id)?;
        rolls_of(defender.fighter).ok_or(Error::NoRolls)?;
        let serial = defender.prompt(prompt).map(|prompt| prompt.id);
        let promised = defender.mana_promised(serial);
        self.act(id, |fight| {
            if !may_choose(fight, id, defence, promised)? {
                return Ok(false);
            }
            let threats =
                rolls_mut(&mut fight.fighters[id]).into_iter().flat_map(|it| &mut it.threats);
            match threats.into_iter().find(|threat| Some(threat.serial) == serial) {
                Some(threat) => threat.choice = Some(defence.into()),
                None => {
                    fight.emit(id, RollsEvent::ChoiceRefused(defence.into(), Refusal::NoTarget))
                }
            }
            Ok(serial.is_some())
        })
    }

    /// Whether the clock has stopped for a choice. No time passes until it is made.
    pub fn is_waiting(&self) -> bool {
        self.attached.rolls.0.iter().any(|&id| self.fighter(id).is_ok_and(|it| it.is_choosing()))
    }
}

impl<'a> FighterView<'a> {
    fn open_threats(&self) -> impl Iterator<Item = &'a IncomingAttack> + use<'a> {
        rolls_of(self.fighter).into_iter().flat_map(|it| &it.threats).filter(|it| it.is_open())
    }

    fn mana_promised(&self, except: Option<u32>) -> f64 {
        let others = self.open_threats().filter(|threat| Some(threat.serial) != except);
        let cost = |id| Some(self.fighter.entry::<Defence>(self.data, id)?.mana);
        others.filter_map(|threat| cost(threat.choice.as_ref()?)).sum()
    }

    /// The attacks on their way to it, soonest first.
    pub fn prompts(&self) -> Vec<Prompt<'a>> {
        let describe = |threat: &'a IncomingAttack| {
            let attacker = threat.attacker.and_then(|id| self.battle.fighter(id).ok());
            let left = attacker.and_then(|attacker| {
                let made = attacker.fighter.active_move()?;
                (made.move_use.serial == threat.serial)
                    .then(|| made.active_at() - attacker.fighter.cursor)
            });
            let attack = self.data.get(threat.used);
            Prompt {
                id: threat.serial,
                attacker: threat.attacker,
                attack,
                flags: flags_of(self.fighter, self.data, Some(attack)).collect(),
                damage: threat.damage,
                left: left.unwrap_or_default().max(Micros::ZERO),
                lasts: threat.lasts,
                choice: threat.choice.as_ref(),
            }
        };
        let mut prompts: Vec<_> = self.open_threats().map(describe).collect();
        prompts.sort_by_key(|prompt| prompt.left);
        prompts
    }

    /// The prompt with an id. With none, the soonest that has no choice yet, or else the soonest.
    pub fn prompt(&self, id: Option<u32>) -> Option<Prompt<'a>> {
        let prompts = self.prompts().into_iter().filter(|it| id.is_none_or(|id| it.id == id));
        prompts.min_by_key(|prompt| prompt.choice.is_some())
    }

    /// The odds of each of its choices against the prompt that [`FighterView::prompt`] finds, as
    /// they will be after its reactions to sooner ones. With no such prompt, against a plain hit.
    pub fn odds_at(&self, prompt: Option<u32>) -> Vec<Odds<'a>> {
        let Some(Prompt { id, attack, .. }) = self.prompt(prompt) else { return self.odds(None) };
        let mut context = context(self.fighter, self.data, self.battle.now());
        for sooner in self.prompts().iter().take_while(|it| it.id != id) {
            let reaction = reaction(self.fighter, self.data, sooner.choice, sooner.attack, context);
            context = reaction.map_or(context, |odds| context.after(odds));
        }
        context.mana = self.fighter.stats[Pool::Mana].plus(-self.mana_promised(Some(id)));
        self.weigh(Some(attack), context)
    }

    /// Whether the clock has stopped for its choice. It never stops for one that can't be paid.
    pub fn is_choosing(&self) -> bool {
        let is_frozen = |threat: &IncomingAttack| {
            let attacker = threat.attacker.and_then(|id| self.battle.fighters.get(id));
            attacker.is_some_and(|it| !it.is_active())
        };
        let spare = || self.fighter.stats[Pool::Mana].plus(-self.mana_promised(None));
        rolls_of(self.fighter).is_some_and(|rolls| rolls.setup.stops_clock)
            && self.is_alive()
            && self.fighter.is_active()
            && self.open_threats().any(|threat| threat.choice.is_none() && !is_frozen(threat))
            && defences(self.fighter, self.data).any(|defence| spare().covers(defence.mana))
    }
}
