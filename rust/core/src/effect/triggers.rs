//! Effects that set other effects off.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::condition::{Occasion, Scope};
use crate::battle::Fight;
use crate::data::{Ref, one};
use crate::fighter::Strike;
use crate::{Condition, Effect, FighterId, Happening, Id, Micros, Part};

/// What a trigger sets off starts no other trigger, except one that stops or survives a blow.
/// Those may nest this deep.
const DEEPEST: u8 = 3;

/// Sets an effect off when something happens to the fighter that has it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Trigger {
    /// What it waits for.
    pub event: Cue,
    /// All of these must hold.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// None of these may hold.
    #[serde(default)]
    pub unless: Vec<Condition>,
    /// It acts only on the last of each so many times.
    #[serde(default = "one")]
    pub every: u8,
    /// Its chance to act, from 0 to 1.
    #[serde(default = "one")]
    pub chance: f64,
    /// How long it sleeps after acting.
    #[serde(default)]
    pub cooldown: Micros,
    /// What it sets off, by the wearer, with the blow's damage.
    #[serde(default)]
    pub effect: Option<Id>,
    /// Whether the effect falls on the other party to the blow, rather than on the wearer.
    #[serde(default)]
    pub on_foe: bool,
}

/// What a trigger can wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Cue {
    /// The wearer starts a move.
    Windup,
    /// The wearer's move becomes active.
    Attack,
    /// The wearer's move hits, and is not blocked.
    Hit,
    /// The wearer's blow kills.
    Kill,
    /// A blow hurts the wearer, who lives.
    Hurt,
    /// The wearer rolls through a blow.
    Dodged,
    /// The wearer starts a roll.
    Roll,
    /// The wearer regains health.
    Healed,
    /// A blow is about to hurt the wearer. The trigger stops it.
    StopBlow,
    /// A blow is about to kill the wearer. The trigger leaves it 1 health.
    SurviveBlow,
}

impl Cue {
    pub(crate) fn scope(self) -> Scope {
        match self {
            Self::Roll | Self::Healed => Scope::Wearer,
            Self::Windup | Self::Attack => Scope::Move,
            _ => Scope::Blow,
        }
    }

    fn saves(self) -> bool {
        matches!(self, Self::StopBlow | Self::SurviveBlow)
    }
}

/// What one trigger remembers. It goes by id, so that reloading the data ends no cooldown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tally {
    effect: Id,
    part: u8,
    count: u8,
    /// An age.
    wakes_at: Micros,
}

/// Something that has happened to a wearer.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub wearer: FighterId,
    pub foe: Option<FighterId>,
    pub strike: Option<&'a Strike>,
    pub amount: f64,
    pub at: Micros,
}

/// A trigger that has acted. Conditions are asked before a blow, and effects come after it.
#[derive(Clone, Debug)]
pub(crate) struct Due {
    wearer: FighterId,
    holder: Ref<Effect>,
    sets_off: Option<(Ref<Effect>, FighterId)>,
    amount: f64,
}

pub(crate) type Dues = SmallVec<[Due; 4]>;

impl Fight<'_> {
    pub(super) fn occasion(&self, moment: &Moment) -> Occasion<'_> {
        Occasion {
            foe: moment.foe.and_then(|foe| self.fighters.get(foe)),
            everyone: Some(self.fighters),
            ..Occasion::of(self.data, &self.fighters[moment.wearer], moment.at)
                .striking(moment.strike)
        }
    }

    /// Runs a fighter's triggers for something that involves no foe.
    #[inline]
    pub(crate) fn cue(&mut self, cue: Cue, wearer: FighterId, amount: f64) {
        if !self.fighters[wearer].has_no_effects() {
            self.run_cue(cue, wearer, amount);
        }
    }

    fn run_cue(&mut self, cue: Cue, wearer: FighterId, amount: f64) {
        let (at, fighter) = (self.moment(wearer), &self.fighters[wearer]);
        let strike = fighter.performance().map(|it| it.strike.clone());
        let strike = strike.as_ref().filter(|_| cue.scope() == Scope::Move);
        let amount = strike.map_or(amount, |strike| strike.breakdown.total());
        let mut dues = Dues::new();
        self.gather(cue, &Moment { wearer, foe: None, strike, amount, at }, &mut dues);
        self.set_off(dues, at);
    }

    /// Adds the triggers that act, and says whether any did. One is enough to save the wearer.
    pub(super) fn gather(&mut self, cue: Cue, moment: &Moment, dues: &mut Dues) -> bool {
        let (data, before) = (self.data, dues.len());
        let wearer = &self.fighters[moment.wearer];
        let too_deep = self.trigger_depth >= if cue.saves() { DEEPEST } else { 1 };
        if wearer.has_no_effects() || too_deep || !wearer.is_alive() {
            return false;
        }
        let mut met = SmallVec::<[_; 8]>::new();
        let occasion = self.occasion(moment);
        for holder in wearer.effects_at(data, moment.at) {
            for (place, part) in data.get(holder).parts.iter().enumerate() {
                if let Part::On(trigger) = part
                    && trigger.event == cue
                    && (!trigger.on_foe || occasion.foe.is_some())
                    && occasion.meets(&trigger.when, &trigger.unless)
                {
                    met.push((holder, place as u8, trigger));
                }
            }
        }
        for (holder, place, trigger) in met {
            if (cue.saves() && dues.len() > before) || !self.acts(moment, holder, place, trigger) {
                continue;
            }
            let target = moment.foe.filter(|_| trigger.on_foe).unwrap_or(moment.wearer);
            let sets_off = trigger.effect.as_ref().map(|it| (data.named(holder.rules, it), target));
            dues.push(Due { wearer: moment.wearer, holder, sets_off, amount: moment.amount });
        }
        dues.len() > before
    }

    /// The cooldown, then the count, then the dice.
    fn acts(&mut self, moment: &Moment, holder: Ref<Effect>, part: u8, trigger: &Trigger) -> bool {
        let (effect, wearer) = (&self.data.get(holder).id, &mut self.fighters[moment.wearer]);
        let age = wearer.clock.age(moment.at);
        let tallies = &mut wearer.passives.get_or_insert_default().tallies;
        let known = tallies.iter().position(|it| it.part == part && it.effect == *effect);
        let place = known.unwrap_or_else(|| {
            let wakes_at = Micros::LONG_AGO;
            tallies.push(Tally { effect: effect.clone(), part, count: 0, wakes_at });
            tallies.len() - 1
        });
        let tally = &mut tallies[place];
        if trigger.cooldown > Micros::ZERO && age < tally.wakes_at {
            return false;
        }
        tally.count = (tally.count + 1) % trigger.every;
        if tally.count != 0 || (trigger.chance < 1.0 && self.dice.share() >= trigger.chance) {
            return false;
        }
        tally.wakes_at = age + trigger.cooldown;
        true
    }

    pub(crate) fn set_off(&mut self, dues: Dues, at: Micros) {
        if dues.is_empty() {
            return;
        }
        // Between steps, fighters may have come, gone or been put elsewhere.
        if self.since == self.now {
            self.count_crowd();
        }
        self.trigger_depth += 1;
        for Due { wearer, holder, sets_off, amount } in dues {
            self.emit(wearer, Happening::PassiveTriggered(self.data.get(holder).id.clone()));
            if let Some((effect, target)) = sets_off {
                self.apply_effect(effect, Some(wearer), target, amount, at);
            }
        }
        self.trigger_depth -= 1;
    }
}
