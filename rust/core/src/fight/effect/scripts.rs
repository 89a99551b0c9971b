//! Conditions that the host's scripts answer. The battle can't call a script, so the host tells it
//! the answers: before each step, and at a stop before each hit that they bear on. Replays record them.

use super::{Condition, Effect, Part, Scope};
use crate::base::{Error, FighterId, Id, Micros};
use crate::data::{Library, Rules};
use crate::fight::{Battle, FightCommand, Fighter, FighterView};

impl Effect {
    /// The names of its scripted conditions, each with how much is known when it is asked.
    fn scripted_conditions<'a>(
        &'a self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = (&'a Id, Scope)> {
        self.parts.iter().flat_map(move |part| {
            part.conditions().filter_map(move |condition| match condition {
                Condition::Script(name) => Some((name, part.scope(rules))),
                _ => None,
            })
        })
    }

    /// The names of all the scripts that its parts and conditions call.
    pub fn scripts(&self) -> impl Iterator<Item = &Id> {
        self.parts.iter().flat_map(|part| {
            let own = if let Part::Script(name) = part { Some(name) } else { None };
            own.into_iter().chain(part.conditions().filter_map(|condition| match condition {
                Condition::Script(name) => Some(name),
                _ => None,
            }))
        })
    }
}

impl Fighter {
    pub(crate) fn scripted_conditions<'a>(
        &self,
        data: &'a Library,
        about_hits: bool,
        at: Micros,
    ) -> impl Iterator<Item = &'a Id> {
        let all = self.effects_at(data, at);
        let all = all.flat_map(|it| data.get(it).scripted_conditions(data.rules(it.rules)));
        all.filter(move |it| (it.1 == Scope::Hit) == about_hits).map(|it| it.0)
    }

    pub(crate) fn script_says(&self, condition: &Id) -> bool {
        self.passives.as_ref().is_some_and(|it| it.true_conditions.contains(condition))
    }
}

impl Battle {
    /// Whether any of its data has a `Script` condition.
    pub fn has_scripted_conditions(&self) -> bool {
        let own = self.data.all().iter().skip(1);
        let parts = own.flat_map(|rules| rules.effects()).flat_map(|it| &it.parts);
        parts.flat_map(Part::conditions).any(|it| matches!(it, Condition::Script(_)))
    }

    /// Answers a `Script` condition of a fighter's effects. Until it is answered, it is false.
    pub fn answer_condition(&mut self, id: FighterId, name: &Id, holds: bool) -> Result<(), Error> {
        if self.fighter(id)?.fighter.script_says(name) == holds {
            return Ok(());
        }
        self.record(|| FightCommand::AnswerCondition(id, name.clone(), holds));
        let fighter = &mut self.fighters[id];
        let all = &mut fighter.passives.get_or_insert_default().true_conditions;
        all.retain(|it| it != name);
        all.extend(holds.then(|| name.clone()));
        fighter.wake();
        Ok(())
    }
}

impl FighterView<'_> {
    /// The `Script` conditions of its effects: those that are asked about a hit, or the others.
    pub fn scripted_conditions(&self, about_hits: bool) -> Vec<Id> {
        let all = self.fighter.scripted_conditions(self.data, about_hits, self.battle.now());
        let mut names: Vec<_> = all.cloned().collect();
        names.sort();
        names.dedup();
        names
    }
}
