//! What a battle's events mean to an adventure.

use std::sync::Arc;

use glam::Vec3;

use super::{Adventure, Goal, News, admits};
use crate::base::{Dice, stable_hash};
use crate::{Answer, Battle, Error, Event, EventKind, FighterId, FighterView, Hit, HitKind, Id};

#[derive(Clone, Debug)]
pub(super) enum Deed {
    Kill { enemy: Option<Id>, by: Option<Id>, worth: u32, at: Option<Vec3> },
    Hit { by: Option<Id>, wears: bool },
    Finisher(Id),
    Effect(Id),
    Answer(Answer),
    Hurt,
    Die,
    Craft(Id),
    Use(Id),
    Event(Id),
    LetGo(Id),
    Drew(Id),
    EffectEnded(Id),
}

impl Deed {
    pub fn meets(&self, goal: &Goal) -> bool {
        let passes = |wanted: &Option<Id>, found: &Option<Id>| wanted.is_none() || wanted == found;
        match (goal, self) {
            (Goal::Kill { enemy, by }, Self::Kill { enemy: victim, by: blow, .. }) => {
                passes(enemy, victim) && passes(by, blow)
            }
            (Goal::Hit { by }, Self::Hit { by: blow, .. }) => passes(by, blow),
            (Goal::Finisher { combo: wanted }, Self::Finisher(id))
            | (Goal::Effect { effect: wanted }, Self::Effect(id))
            | (Goal::Craft { recipe: wanted }, Self::Craft(id))
            | (Goal::Use { item: wanted }, Self::Use(id)) => admits(wanted, id),
            (Goal::Event { name }, Self::Event(reported)) => name == reported,
            (Goal::Parry, Self::Answer(Answer::Parried | Answer::RightLineage))
            | (Goal::Block, Self::Answer(Answer::Blocked))
            | (Goal::Dodge, Self::Answer(Answer::Dodged))
            | (Goal::Hurt, Self::Hurt)
            | (Goal::Die, Self::Die) => true,
            _ => false,
        }
    }
}

/// What some events of a battle mean to one player's adventure.
#[derive(Clone, Debug, Default)]
pub struct Deeds(Vec<Deed>);

struct Witness<'a> {
    battle: &'a Battle,
    hero: FighterView<'a>,
    party: bool,
}

impl Deeds {
    /// Reads events that were just taken from a battle. With `party`, what the hero's team does
    /// counts as the hero's. A foe that a hazard or its own side kills counts either way.
    pub fn gather(battle: &Battle, hero: FighterId, party: bool, events: &[Event]) -> Self {
        let Ok(hero) = battle.fighter(hero) else { return Self::default() };
        let witness = Witness { battle, hero, party };
        Self((0..events.len()).filter_map(|at| witness.read(&events[at], &events[..at])).collect())
    }

    /// Whether the events meant nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Witness<'_> {
    fn team_of(&self, id: FighterId) -> Option<i32> {
        self.battle.fighter(id).ok().map(|fighter| fighter.team())
    }

    fn is_ours(&self, id: FighterId) -> bool {
        id == self.hero.id() || (self.party && self.team_of(id) == Some(self.hero.team()))
    }

    fn read(&self, event: &Event, earlier: &[Event]) -> Option<Deed> {
        let (who, is_hero) = (event.fighter, event.fighter == self.hero.id());
        let is_foe = || self.team_of(who).is_some_and(|team| team != self.hero.team());
        let by_us = |by: Option<FighterId>| by.is_some_and(|by| self.is_ours(by)) && is_foe();
        Some(match &event.what {
            EventKind::Struck(hit) if self.is_ours(who) => Deed::Answer(hit.answer),
            EventKind::Struck(hit) if hit.answer.lands() && by_us(hit.attacker) => Deed::Hit {
                by: hit.move_id.clone(),
                wears: hit.kind == HitKind::Swing && hit.attacker == Some(self.hero.id()),
            },
            EventKind::FinisherLanded(combo) if self.is_ours(who) => Deed::Finisher(combo.clone()),
            EventKind::EffectStarted(effect, by) if by_us(*by) => Deed::Effect(effect.clone()),
            EventKind::Damaged(..) if self.is_ours(who) => Deed::Hurt,
            EventKind::Died if self.is_ours(who) => Deed::Die,
            EventKind::Died if is_foe() => self.kill(who, earlier)?,
            EventKind::MoveActivated(id) if is_hero => Deed::LetGo(id.clone()),
            EventKind::WeaponChanged(id) if is_hero => Deed::Drew(id.clone()),
            // A load ends a buff and begins it again.
            EventKind::EffectEnded(id) if is_hero && self.hero.effects().all(|it| it.0 != id) => {
                Deed::EffectEnded(id.clone())
            }
            _ => return None,
        })
    }

    /// A death with no wound before it is a script's clearing up, and no kill.
    fn kill(&self, victim: FighterId, earlier: &[Event]) -> Option<Deed> {
        let mut own = earlier.iter().rev().filter(|event| event.fighter == victim);
        let killer = own.find_map(|event| match event.what {
            EventKind::Damaged(_, by) => Some(by),
            _ => None,
        })?;
        let fallen = self.battle.fighter(victim).ok()?;
        let counts = |by| self.is_ours(by) || self.team_of(by) == Some(fallen.team());
        let by = own.next().and_then(|event| match &event.what {
            EventKind::Struck(Hit { killed: true, move_id, .. }) => move_id.clone(),
            _ => None,
        });
        let kind = fallen.archetype();
        killer.is_none_or(counts).then(|| Deed::Kill {
            enemy: kind.map(|kind| kind.id.clone()),
            by,
            worth: kind.map_or(self.hero.rules().tuning().kill_experience, |kind| kind.experience),
            at: Some(fallen.position()),
        })
    }
}

impl Adventure {
    /// Hears events that were just taken from a battle in which `hero` is the player.
    pub fn witness(&mut self, battle: &Battle, hero: FighterId, events: &[Event]) {
        self.hear(Deeds::gather(battle, hero, false, events));
    }

    /// As [`Adventure::witness`], in two parts. Says whether anything has changed.
    pub fn hear(&mut self, deeds: Deeds) -> bool {
        let (news, mut changed) = (self.news.len(), false);
        for deed in deeds.0 {
            match &deed {
                Deed::Kill { enemy, worth, at, .. } => {
                    self.gain_experience(*worth);
                    enemy.iter().for_each(|enemy| self.roll_drops(enemy, *at));
                }
                Deed::Hit { wears: true, .. } if !self.fitting.stowed => {
                    changed |= self.temporary_weapon().is_some();
                    self.wear_weapon();
                }
                Deed::Drew(weapon) => changed |= self.fitting.is_news(weapon),
                Deed::LetGo(action) => self.let_go(action),
                Deed::EffectEnded(effect) => {
                    changed |= self.journey.buffs.iter().any(|buff| buff.effect == *effect);
                    self.journey.buffs.retain(|buff| buff.effect != *effect);
                }
                _ => {}
            }
            changed |= self.count_deed(&deed, 1) || self.news.len() > news;
            if changed {
                self.settle();
            }
        }
        changed
    }

    /// Counts a kill that no battle saw: its experience, its drops and its part in objectives.
    pub fn report_kill(&mut self, enemy: &str) -> Result<(), Error> {
        let worth = self.rules.enemy(enemy)?.experience;
        self.hear(Deeds(vec![Deed::Kill { enemy: Some(enemy.into()), by: None, worth, at: None }]));
        Ok(())
    }

    /// The adventure has dice of its own, so that having one doesn't change a fight.
    fn roll_drops(&mut self, enemy: &Id, at: Option<Vec3>) {
        let rules = Arc::clone(&self.rules);
        let Some(drops) = rules.find::<crate::Drops>(enemy) else { return };
        let mut dice = Dice::new(stable_hash(self.journey.rolls, enemy));
        self.journey.rolls = self.journey.rolls.wrapping_add(1);
        for loot in &drops.items {
            let (fewest, most) = loot.count;
            let count = fewest + (f64::from(most - fewest + 1) * dice.share()) as u32;
            if dice.share() < loot.chance && count > 0 {
                self.news.push(News::Dropped(loot.item.clone(), count, at));
                self.receive(&loot.item, count);
            }
        }
    }
}
