//! Triggers: parts of an effect that apply another effect when something happens to its wearer.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Condition, ConditionContext, Effect, Part, Scope};
use crate::base::{FighterId, Id, Micros};
use crate::data::schema::Describe;
use crate::data::{Ref, one};
use crate::fight::{Fight, FightEvent, MoveUse};

/// What a trigger applies starts no other trigger, except one that stops or survives a hit.
/// Those may nest this deep.
const DEEPEST: u8 = 3;

/// Applies an effect when something happens to the fighter that has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Trigger {
    /// What it waits for.
    #[edit(start_ron = "Hit")]
    pub event: TriggerEvent,
    /// All of these must hold.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// None of these may hold.
    #[serde(default)]
    pub unless: Vec<Condition>,
    /// It acts only on the last of each so many times.
    #[serde(default = "one")]
    #[edit(kind = COUNT)]
    pub every: u8,
    /// Its chance to act.
    #[serde(default = "one")]
    #[edit(kind = SHARE)]
    pub chance: f64,
    /// How long it sleeps after acting.
    #[serde(default)]
    pub cooldown: Micros,
    /// What it applies, by the wearer, with the hit's damage.
    #[serde(default)]
    #[edit(id = "effects")]
    pub effect: Option<Id>,
    /// Whether the effect falls on the other party to the hit, rather than on the wearer.
    #[serde(default)]
    pub on_foe: bool,
}

/// What a trigger can wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Describe)]
#[non_exhaustive]
pub enum TriggerEvent {
    /// The wearer starts a move.
    Windup,
    /// The wearer's move becomes active.
    Attack,
    /// The wearer's move hits, and is not blocked.
    Hit,
    /// The wearer's hit kills.
    Kill,
    /// A hit hurts the wearer, who lives.
    Hurt,
    /// The wearer rolls through a hit.
    Dodged,
    /// The wearer starts a roll.
    Roll,
    /// The wearer regains health.
    Healed,
    /// A hit is about to hurt the wearer. The trigger stops it.
    StopBlow,
    /// A hit is about to kill the wearer. The trigger leaves it 1 health.
    SurviveBlow,
}

impl TriggerEvent {
    pub(crate) fn scope(self) -> Scope {
        match self {
            Self::Roll | Self::Healed => Scope::Wearer,
            Self::Windup | Self::Attack => Scope::Move,
            _ => Scope::Hit,
        }
    }

    fn saves(self) -> bool {
        matches!(self, Self::StopBlow | Self::SurviveBlow)
    }
}

/// What one trigger remembers. It goes by id, so that reloading the data ends no cooldown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TriggerState {
    effect: Id,
    part: u8,
    count: u8,
    /// An age.
    wakes_at: Micros,
}

/// Something that has happened to a wearer.
#[derive(Clone, Copy)]
pub(crate) struct TriggerContext<'a> {
    pub wearer: FighterId,
    pub foe: Option<FighterId>,
    pub move_use: Option<&'a MoveUse>,
    pub amount: f64,
    pub at: Micros,
}

/// A trigger that has acted. Conditions are asked before a hit, and effects come after it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PendingTrigger {
    wearer: FighterId,
    holder: Ref<Effect>,
    applies: Option<(Ref<Effect>, FighterId)>,
    amount: f64,
}

pub(crate) type PendingTriggers = SmallVec<[PendingTrigger; 4]>;

impl Fight<'_> {
    pub(crate) fn context(&self, what: &TriggerContext) -> ConditionContext<'_> {
        ConditionContext {
            foe: what.foe.and_then(|foe| self.fighters.get(foe)),
            everyone: Some((self.fighters, self.teams)),
            ..ConditionContext::of(self.data, &self.fighters[what.wearer], what.at)
                .striking(what.move_use)
        }
    }

    /// Runs a fighter's triggers for something that involves no foe.
    #[inline]
    pub(crate) fn fire_triggers(&mut self, event: TriggerEvent, wearer: FighterId, amount: f64) {
        if !self.fighters[wearer].has_no_effects() {
            self.run_triggers(event, wearer, amount);
        }
    }

    fn run_triggers(&mut self, event: TriggerEvent, wearer: FighterId, amount: f64) {
        let (at, fighter) = (self.moment(wearer), &self.fighters[wearer]);
        let move_use = fighter.active_move().map(|it| it.move_use.clone());
        let move_use = move_use.as_ref().filter(|_| event.scope() == Scope::Move);
        let amount = move_use.map_or(amount, |move_use| move_use.damage.breakdown().total());
        let mut triggers = PendingTriggers::new();
        self.collect_triggers(
            event,
            &TriggerContext { wearer, foe: None, move_use, amount, at },
            &mut triggers,
        );
        self.apply_triggers(triggers, at);
    }

    /// Adds the triggers that act, and says whether any did. One is enough to save the wearer.
    pub(crate) fn collect_triggers(
        &mut self,
        event: TriggerEvent,
        what: &TriggerContext,
        triggers: &mut PendingTriggers,
    ) -> bool {
        let (data, before) = (self.data, triggers.len());
        let wearer = &self.fighters[what.wearer];
        let too_deep = self.trigger_depth >= if event.saves() { DEEPEST } else { 1 };
        if wearer.has_no_effects() || too_deep || !wearer.is_alive() {
            return false;
        }
        let mut met = SmallVec::<[_; 8]>::new();
        let context = self.context(what);
        for holder in wearer.effects_at(data, what.at) {
            for (place, part) in data.get(holder).parts.iter().enumerate() {
                if let Part::On(trigger) = part
                    && trigger.event == event
                    && (!trigger.on_foe || context.foe.is_some())
                    && context.meets(&trigger.when, &trigger.unless)
                {
                    met.push((holder, place as u8, trigger));
                }
            }
        }
        for (holder, place, trigger) in met {
            if (event.saves() && triggers.len() > before)
                || !self.acts(what, holder, place, trigger)
            {
                continue;
            }
            let target = what.foe.filter(|_| trigger.on_foe).unwrap_or(what.wearer);
            let applies = trigger.effect.as_ref().map(|it| (data.named(holder.rules, it), target));
            triggers.push(PendingTrigger {
                wearer: what.wearer,
                holder,
                applies,
                amount: what.amount,
            });
        }
        triggers.len() > before
    }

    /// The cooldown, then the count, then the dice.
    fn acts(
        &mut self,
        what: &TriggerContext,
        holder: Ref<Effect>,
        part: u8,
        trigger: &Trigger,
    ) -> bool {
        let (effect, wearer) = (&self.data.get(holder).id, &mut self.fighters[what.wearer]);
        let age = wearer.clock.age(what.at);
        let trigger_states = &mut wearer.passives.get_or_insert_default().trigger_states;
        let known = trigger_states.iter().position(|it| it.part == part && it.effect == *effect);
        let place = known.unwrap_or_else(|| {
            let wakes_at = Micros::LONG_AGO;
            trigger_states.push(TriggerState { effect: effect.clone(), part, count: 0, wakes_at });
            trigger_states.len() - 1
        });
        let state = &mut trigger_states[place];
        if trigger.cooldown > Micros::ZERO && age < state.wakes_at {
            return false;
        }
        state.count = state.count.wrapping_add(1) % trigger.every;
        if state.count != 0 || (trigger.chance < 1.0 && self.dice.share() >= trigger.chance) {
            return false;
        }
        state.wakes_at = age + trigger.cooldown;
        true
    }

    pub(crate) fn apply_triggers(&mut self, triggers: PendingTriggers, at: Micros) {
        if triggers.is_empty() {
            return;
        }
        // Between steps, fighters may have come, gone or been put elsewhere.
        if self.since == self.now {
            self.count_crowd();
        }
        self.trigger_depth += 1;
        for PendingTrigger { wearer, holder, applies, amount } in triggers {
            self.emit(wearer, FightEvent::PassiveTriggered(self.data.get(holder).id.clone()));
            // The host may have removed either while the step was stopped.
            if let Some((effect, target)) = applies
                && self.fighters.contains_key(wearer)
                && self.fighters.contains_key(target)
            {
                self.apply_effect(effect, Some(wearer), target, amount, at);
            }
        }
        self.trigger_depth -= 1;
    }
}
