//! Passives, which are effects that a fighter wears, and the modifiers that any effect gives.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Ability, ConditionContext, Effect, Part, TriggerState};
use crate::base::{Error, FighterId, Gauge, Id, Micros};
use crate::data::{Library, Ref, Rules};
use crate::fight::{Battle, FightCommand, Fighter, FighterView, Modifier, Move, Shot, Stat};

/// The least angle between projectiles that a modifier has added to a shot.
const FAN_GAP: f32 = 12.0;

/// Only a fighter that has worn something, or had a trigger, has this.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Passives {
    /// Each effect, and its source.
    given: Vec<(Id, Ref<Effect>)>,
    /// The same, with no effect twice.
    worn: Vec<Ref<Effect>>,
    /// They outlast their effects, so that taking one off doesn't end its cooldown.
    pub(crate) trigger_states: Vec<TriggerState>,
    /// The scripted conditions that the host last said were true.
    pub(crate) true_conditions: Vec<Id>,
}

/// How modifiers have changed one use of a move.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct MoveModifiers {
    pub shots: f32,
    pub radius: f32,
    pub pierces: bool,
    pub unblockable: bool,
    /// An effect let it go, so its hits fire no triggers.
    pub released: bool,
}

impl MoveModifiers {
    pub const NONE: Self =
        Self { shots: 1.0, radius: 1.0, pierces: false, unblockable: false, released: false };

    /// How many of the shot's projectiles fly, and the whole angle of their fan.
    pub fn fan(&self, shot: &Shot) -> (u8, f32) {
        let count = libm::roundf(f32::from(shot.count) * self.shots).clamp(1.0, 100.0);
        let least = if count > f32::from(shot.count) { (count - 1.0) * FAN_GAP } else { 0.0 };
        (count as u8, shot.spread.max(least).min(360.0))
    }
}

impl Battle {
    /// Replaces the effects that a fighter wears from one `source`, such as "equipment". They are
    /// looked up as by [`Battle::apply_effect`], and one that is refused changes nothing. A worn
    /// effect lasts through death, and counts once however many sources give it.
    pub fn set_passives(
        &mut self,
        id: FighterId,
        source: &str,
        rules: Option<&Arc<Rules>>,
        effects: &[Id],
    ) -> Result<(), Error> {
        self.record(|| {
            FightCommand::SetPassives(id, source.into(), rules.map(Into::into), effects.to_vec())
        });
        let own = self.fighter(id)?.rules().id();
        if let Some(rules) = rules {
            self.learn(rules);
        }
        self.act(id, |fight| {
            let (data, preferred) = (fight.data, Some(rules.map_or(own, |rules| rules.id())));
            let found = effects.iter().map(|it| {
                let effect: Ref<Effect> = data.find(preferred, it)?;
                data.get(effect).check_wearable().map(|()| (Id::new(source), effect))
            });
            let found: Vec<_> = found.collect::<Result<_, Error>>()?;
            // A fighter that coasts has its speed worked out.
            fight.fighters[id].wake();
            let passives = &mut fight.fighters[id].passives;
            if found.is_empty() && passives.is_none() {
                return Ok(());
            }
            let Passives { given, worn, .. } = &mut **passives.get_or_insert_default();
            given.retain(|(giver, _)| giver != source);
            given.extend(found);
            // The order of the calls must not decide the order in which triggers roll the dice.
            given.sort_by(|a, b| a.0.cmp(&b.0));
            worn.clear();
            for &(_, effect) in given.iter() {
                if worn.iter().all(|&it| data.get(it).id != data.get(effect).id) {
                    worn.push(effect);
                }
            }
            fight.fighters[id].update_effect_modifiers(data);
            Ok(())
        })
    }
}

impl<'a> FighterView<'a> {
    /// The ids of the effects that it wears from one source.
    pub fn passives_from(&self, source: &str) -> Vec<Id> {
        let given = self.fighter.passives.iter().flat_map(|it| &it.given);
        given.filter(|it| it.0 == source).map(|it| self.data.get(it.1).id.clone()).collect()
    }

    /// The effects that it wears, from every source.
    pub fn passives(&self) -> impl Iterator<Item = &'a Effect> + use<'a> {
        let data = self.data;
        self.fighter.passives.iter().flat_map(|it| &it.worn).map(move |&it| data.get(it))
    }
}

impl Fighter {
    /// Whether it has no effect, worn or timed, and so no trigger, swap or condition.
    #[inline]
    pub fn has_no_effects(&self) -> bool {
        self.passives.is_none() && self.effects.is_empty()
    }

    /// Puts the modifiers of its effects, worn and timed, in its stat table.
    pub fn update_effect_modifiers(&mut self, data: &Library) {
        let worn = self.passives.iter().flat_map(|it| &it.worn).map(|&effect| (effect, 1, None));
        let timed = self.effects.iter().map(|it| (it.effect, it.stacks, Some(it.ends_at(data))));
        let modifiers = worn.chain(timed).flat_map(|(effect, stacks, until)| {
            data.get(effect).parts.iter().filter_map(move |part| {
                let Part::Modify(Modifier { stat, add, times }) = part else { return None };
                let (add, times) = stacked((*add, *times), stacks);
                Some((Modifier { stat: stat.clone(), add, times }, until))
            })
        });
        if self.stats.replace_modifiers(None, modifiers) {
            self.update_maximums(data, Gauge::rescale);
        }
        self.wake();
    }

    /// The effects that it wears, and those that last on it.
    pub fn effects_at(&self, data: &Library, at: Micros) -> impl Iterator<Item = Ref<Effect>> {
        let age = self.clock.age(at);
        let active = self.effects.iter().filter(move |it| age < it.ends_at(data));
        let worn = self.passives.iter().flat_map(|it| &it.worn).copied();
        worn.chain(active.map(|it| it.effect))
    }

    /// Whether nothing hides it from an enemy that has it within the range that it `notices`.
    #[inline]
    pub fn is_noticed_by(&self, enemy: &Self, notices: f32, data: &Library) -> bool {
        self.is_plain() || {
            let share = self.factor(data, Stat::Noticed, None, self.present()) as f32;
            share >= 1.0 || self.spot().distance(enemy.spot()) <= notices * share
        }
    }

    /// The battle time that its timeline has reached.
    pub fn present(&self) -> Micros {
        self.clock.battle_time(self.cursor)
    }

    /// What a move, or with none a roll, costs it.
    pub fn stamina_cost(&self, data: &Library, used: &Move) -> f64 {
        used.stamina * self.factor(data, Stat::StaminaCost, Some(used), self.present())
    }

    /// The move that it makes in place of this one. A swap is not swapped again.
    pub fn swapped(&self, data: &Library, used: Ref<Move>) -> Ref<Move> {
        if self.has_no_effects() {
            return used;
        }
        let context = ConditionContext::of(data, self, self.present());
        let swap = context.parts().find_map(|(effect, part)| match part {
            Part::Swap { from, to, when, unless }
                if *from == data.get(used).id && context.meets(when, unless) =>
            {
                Some(data.named(effect.rules, to))
            }
            _ => None,
        });
        swap.unwrap_or(used)
    }
}

impl<'a> ConditionContext<'a> {
    fn parts(&self) -> impl Iterator<Item = (Ref<Effect>, &'a Part)> + use<'a> {
        let data = self.data;
        let parts_of = move |it: Ref<Effect>| data.get(it).parts.iter().map(move |part| (it, part));
        self.wearer.effects_at(data, self.at).flat_map(parts_of)
    }

    /// The sum of the adds and the product of the factors, of the conditional modifiers that hold.
    pub fn conditional_modifiers(&self, changed: &str) -> (f64, f64) {
        let (mut sum, mut product) = (0.0, 1.0);
        for (effect, part) in self.parts() {
            if let Part::ModifyIf { stat, add, times, when, unless } = part
                && stat == changed
                && self.meets(when, unless)
            {
                let timed = self.wearer.effects.iter().find(|it| it.effect == effect);
                let (add, times) = stacked((*add, *times), timed.map_or(1, |it| it.stacks));
                (sum, product) = (sum + add, product * times);
            }
        }
        (sum, product)
    }

    pub fn grants(&self, wanted: Ability) -> bool {
        self.parts().any(|(_, part)| {
            matches!(part, Part::Grant { knack, when, unless }
                if *knack == wanted && self.meets(when, unless))
        })
    }

    pub fn modifiers(&self) -> MoveModifiers {
        if self.wearer.is_plain() {
            return MoveModifiers::NONE;
        }
        MoveModifiers {
            shots: self.factor(Stat::Shots) as f32,
            radius: self.factor(Stat::Radius) as f32,
            pierces: self.grants(Ability::Pierce),
            unblockable: self.grants(Ability::Unblockable),
            released: false,
        }
    }
}

fn stacked((add, times): (f64, f64), stacks: u8) -> (f64, f64) {
    (add * f64::from(stacks), libm::pow(times, stacks.into()))
}
