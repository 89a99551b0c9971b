//! Turns a battle's events into what the player did: the kills, hits and parries that give
//! experience and drops, and that objectives count.

use std::sync::Arc;

use riposte_core::{
    Answer, Battle, Dice, Error, Event, EventKind, FightEvent, FighterId, FighterView, Hit,
    HitKind, Id, InputEvent, Relation, Vec3, stable_hash,
};

use crate::{Adventure, AdventureEvent, Goal, passes_filter};

/// One thing that the player did or suffered.
#[derive(Clone, Debug)]
pub(super) enum Activity {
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
    MoveActivated(Id),
    WeaponChanged(Id),
    EffectEnded(Id),
}

impl Activity {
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
            | (Goal::Use { item: wanted }, Self::Use(id)) => passes_filter(wanted, id),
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
pub struct Activities(Vec<Activity>);

struct Observer<'a> {
    battle: &'a Battle,
    hero: FighterView<'a>,
    party: bool,
}

impl Activities {
    /// Reads events that were just taken from a battle. With `party`, what the hero's team does
    /// counts as the hero's. A foe that a hazard or its own side kills counts either way.
    pub fn gather(battle: &Battle, hero: FighterId, party: bool, events: &[Event]) -> Self {
        let Ok(hero) = battle.fighter(hero) else { return Self::default() };
        let observe = Observer { battle, hero, party };
        Self((0..events.len()).filter_map(|at| observe.read(&events[at], &events[..at])).collect())
    }

    /// Whether the events meant nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Observer<'_> {
    fn team_of(&self, id: FighterId) -> Option<i32> {
        self.battle.fighter(id).ok().map(|fighter| fighter.team())
    }

    fn is_ours(&self, id: FighterId) -> bool {
        id == self.hero.id() || (self.party && self.team_of(id) == Some(self.hero.team()))
    }

    fn read(&self, event: &Event, earlier: &[Event]) -> Option<Activity> {
        let (who, is_hero) = (event.fighter, event.fighter == self.hero.id());
        let is_foe = || {
            self.team_of(who).is_some_and(|team| {
                self.battle.relation(team, self.hero.team()) != Relation::Allied
            })
        };
        let by_us = |by: Option<FighterId>| by.is_some_and(|by| self.is_ours(by)) && is_foe();
        Some(match &event.what {
            EventKind::Fight(FightEvent::Struck(hit)) if self.is_ours(who) => {
                Activity::Answer(hit.answer)
            }
            EventKind::Fight(FightEvent::Struck(hit))
                if hit.answer.lands() && by_us(hit.attacker) =>
            {
                Activity::Hit {
                    by: hit.move_id.clone(),
                    wears: hit.kind == HitKind::Swing && hit.attacker == Some(self.hero.id()),
                }
            }
            EventKind::Input(InputEvent::FinisherLanded(combo)) if self.is_ours(who) => {
                Activity::Finisher(combo.clone())
            }
            EventKind::Fight(FightEvent::EffectStarted(effect, by)) if by_us(*by) => {
                Activity::Effect(effect.clone())
            }
            EventKind::Fight(FightEvent::Damaged(..)) if self.is_ours(who) => Activity::Hurt,
            EventKind::Fight(FightEvent::Died) if self.is_ours(who) => Activity::Die,
            EventKind::Fight(FightEvent::Died) if is_foe() => self.kill(who, earlier)?,
            EventKind::Fight(FightEvent::MoveActivated(id)) if is_hero => {
                Activity::MoveActivated(id.clone())
            }
            EventKind::Input(InputEvent::WeaponChanged(id)) if is_hero => {
                Activity::WeaponChanged(id.clone())
            }
            // A load ends a buff and begins it again.
            EventKind::Fight(FightEvent::EffectEnded(id))
                if is_hero && self.hero.effects().all(|it| it.0 != id) =>
            {
                Activity::EffectEnded(id.clone())
            }
            _ => return None,
        })
    }

    /// A death with no wound before it is a script's clearing up, and no kill.
    fn kill(&self, victim: FighterId, earlier: &[Event]) -> Option<Activity> {
        let mut own = earlier.iter().rev().filter(|event| event.fighter == victim);
        let killer = own.find_map(|event| match event.what {
            EventKind::Fight(FightEvent::Damaged(_, by)) => Some(by),
            _ => None,
        })?;
        let fallen = self.battle.fighter(victim).ok()?;
        let counts = |by| self.is_ours(by) || self.team_of(by) == Some(fallen.team());
        let by = own.next().and_then(|event| match &event.what {
            EventKind::Fight(FightEvent::Struck(Hit { killed: true, move_id, .. })) => {
                move_id.clone()
            }
            _ => None,
        });
        let kind = fallen.archetype();
        killer.is_none_or(counts).then(|| Activity::Kill {
            enemy: kind.map(|kind| kind.id.clone()),
            by,
            worth: kind.map_or(self.hero.rules().tuning().kill_experience, |kind| kind.experience),
            at: Some(fallen.position()),
        })
    }
}

impl Adventure {
    /// Hears events that were just taken from a battle in which `hero` is the player.
    pub fn observe(&mut self, battle: &Battle, hero: FighterId, events: &[Event]) {
        self.record_all(Activities::gather(battle, hero, false, events));
    }

    /// As [`Adventure::observe`], in two parts. Says whether anything has changed.
    pub fn record_all(&mut self, activities: Activities) -> bool {
        let (events, mut changed) = (self.events.len(), false);
        for activity in activities.0 {
            match &activity {
                Activity::Kill { enemy, worth, at, .. } => {
                    self.gain_experience(*worth);
                    if let Some(enemy) = enemy {
                        self.roll_drops(enemy, *at);
                    }
                }
                Activity::Hit { wears: true, .. } if !self.applied.stowed => {
                    changed |= self.temporary_weapon().is_some();
                    self.wear_weapon();
                }
                Activity::WeaponChanged(weapon) => changed |= self.applied.is_new_weapon(weapon),
                Activity::MoveActivated(action) => self.on_move_activated(action),
                Activity::EffectEnded(effect) => {
                    changed |= self.state.buffs.iter().any(|buff| buff.effect == *effect);
                    self.state.buffs.retain(|buff| buff.effect != *effect);
                }
                _ => {}
            }
            changed |= self.count_activity(&activity, 1) || self.events.len() > events;
            if changed {
                self.update();
            }
        }
        changed
    }

    /// Counts a kill that no battle saw: its experience, its drops and its part in objectives.
    pub fn report_kill(&mut self, enemy: &str) -> Result<(), Error> {
        let worth = self.rules.enemy(enemy)?.experience;
        self.record_all(Activities(vec![Activity::Kill {
            enemy: Some(enemy.into()),
            by: None,
            worth,
            at: None,
        }]));
        Ok(())
    }

    /// The adventure has dice of its own, so that having one doesn't change a fight.
    fn roll_drops(&mut self, enemy: &Id, at: Option<Vec3>) {
        let rules = Arc::clone(&self.rules);
        let Some(drops) = rules.find::<crate::Drops>(enemy) else { return };
        let mut dice = Dice::new(stable_hash(self.state.rolls, enemy));
        self.state.rolls = self.state.rolls.wrapping_add(1);
        for loot in &drops.items {
            let (fewest, most) = loot.count;
            let count = fewest + (f64::from(most - fewest + 1) * dice.share()) as u32;
            if dice.share() < loot.chance && count > 0 {
                self.events.push(AdventureEvent::Dropped(loot.item.clone(), count, at));
                self.receive(&loot.item, count);
            }
        }
    }
}
