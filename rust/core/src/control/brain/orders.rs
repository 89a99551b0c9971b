//! What a game tells a brain, and asks of it.

use std::sync::Arc;

use super::{
    Archetype, BossPhase, Brain, BrainSetup, BrainState, Pattern, Plan, abandon_plan, adopt,
    brain_mut, look_for_nearest, pick_pattern, set_target, sync_brain_state, take_target,
    unfair_move,
};
use crate::base::{Error, FighterId, Id, Micros};
use crate::control::ControlStages;
use crate::data::Rules;
use crate::fight::{Action, Battle, Fight, FighterView, Layers, Move, RulesHandle, commands};

impl Battle {
    /// Gives a fighter a brain, or changes the one that it has. Another archetype starts afresh,
    /// and the same one from new data keeps its phase.
    pub fn set_brain(
        &mut self,
        id: FighterId,
        rules: &Arc<Rules>,
        setup: BrainSetup,
    ) -> Result<(), Error> {
        self.record(|| BrainCommand::SetBrain(id, rules.into(), Box::new(setup.clone())));
        let archetype = rules.refer::<Archetype>(&setup.archetype)?;
        Error::check_range("notice_range", setup.notices.unwrap_or(0.0).into(), 0.0..=10_000.0)?;
        self.learn(rules);
        let setup = self.attached.brain.setups.share(setup);
        self.act(id, |fight| {
            let data = fight.data;
            match &mut fight.fighters[id].attached.brain {
                Some(brain) if brain.archetype == archetype => {
                    if brain.setup.identity != setup.identity {
                        brain.forms = Box::default();
                    }
                    brain.setup = setup;
                }
                Some(brain) if data.get(brain.archetype).id == setup.archetype => {
                    let last_phase = data.get(archetype).phases.len().saturating_sub(1) as u8;
                    let reloaded = Brain {
                        phase: brain.phase.min(last_phase),
                        opening: brain.opening,
                        rest_until: brain.rest_until,
                        ..Brain::new(setup, archetype)
                    };
                    replace_brain(fight, id, Some(reloaded));
                }
                _ => replace_brain(fight, id, Some(Brain::new(setup, archetype))),
            }
            Layers::brain_set(fight, id);
            brain_mut(fight, id).measure_reach(data);
            Ok(())
        })
    }

    /// Takes a fighter's brain away, if it has one.
    pub fn remove_brain(&mut self, id: FighterId) -> Result<(), Error> {
        self.record(|| BrainCommand::RemoveBrain(id));
        self.act(id, |fight| {
            replace_brain(fight, id, None);
            Ok(())
        })
    }

    /// Stops a brain deciding, or lets it go on. Its fighter ends the move in hand, and can be hit.
    pub fn pause_brain(&mut self, id: FighterId, paused: bool) -> Result<(), Error> {
        if self.fighter(id)?.brain().ok_or(Error::NoBrain)?.paused == paused {
            return Ok(());
        }
        self.record(|| BrainCommand::PauseBrain(id, paused));
        self.act(id, |fight| {
            brain_mut(fight, id).paused = paused;
            if paused {
                abandon_plan(fight, id);
                fight.fighters[id].heading = glam::Vec2::ZERO;
            }
            Ok(())
        })
    }

    /// Fixes a brain's target. With none, it takes the nearest foe.
    pub fn pin_target(&mut self, id: FighterId, target: Option<FighterId>) -> Result<(), Error> {
        self.record(|| BrainCommand::PinTarget(id, target));
        target.map(|target| self.fighter(target)).transpose()?;
        self.tell_brain(id, |fight| {
            let brain = brain_mut(fight, id);
            if std::mem::replace(&mut brain.pinned, target) != target && brain.target != target {
                brain.next_look = Micros::LONG_AGO;
                set_target(fight, id, None);
                if let Some(target) = target {
                    take_target(fight, id, target);
                }
            }
            Ok(())
        })
    }

    /// Answers [`BrainEvent::TargetWanted`](crate::BrainEvent::TargetWanted). With none, the brain
    /// chooses.
    pub fn choose_target(&mut self, id: FighterId, target: Option<FighterId>) -> Result<(), Error> {
        self.record(|| BrainCommand::ChooseTarget(id, target));
        self.tell_brain(id, |fight| {
            match target {
                Some(target) => take_target(fight, id, target),
                None => look_for_nearest(fight, id),
            }
            Ok(())
        })
    }

    /// Answers [`BrainEvent::AttackWanted`](crate::BrainEvent::AttackWanted) with a pattern or a
    /// move. With none, or with one that is refused, the brain chooses.
    pub fn choose_attack(&mut self, id: FighterId, attack: Option<&str>) -> Result<(), Error> {
        self.record(|| BrainCommand::ChooseAttack(id, attack.map(Into::into)));
        self.tell_brain(id, |fight| {
            let chosen = attack.map(|attack| plan_named(fight, id, attack)).transpose();
            let brain = brain_mut(fight, id);
            let (asking, target) = (std::mem::take(&mut brain.asking), brain.target);
            let target = target.and_then(|target| fight.fighters.get(target)).filter(|_| asking);
            if let Some(distance) = target.map(|it| it.spot().distance(fight.fighters[id].spot())) {
                match &chosen {
                    Ok(Some(plan)) => adopt(fight, id, Some(plan.clone())),
                    _ => pick_pattern(fight, id, distance),
                }
            }
            chosen.map(drop)
        })
    }

    /// Orders one pattern or move, out of turn, as soon as the enemy has rested and is in range.
    /// Says whether the order was taken: if so, an `AttackFinished` will follow.
    pub fn order_attack(&mut self, id: FighterId, attack: &str) -> Result<bool, Error> {
        self.record(|| BrainCommand::OrderAttack(id, attack.into()));
        self.tell_brain(id, |fight| {
            let mut plan = plan_named(fight, id, attack)?;
            plan.ordered = true;
            let alive = fight.fighters[id].is_alive();
            let brain = brain_mut(fight, id);
            let busy = brain.plan.as_ref().is_some_and(|plan| plan.has_begun() || plan.ordered);
            if alive && !busy {
                brain.asking = false;
                adopt(fight, id, Some(plan));
            }
            Ok(alive && !busy)
        })
    }

    fn tell_brain<T>(
        &mut self,
        id: FighterId,
        work: impl FnOnce(&mut Fight) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.fighter(id)?.brain_state().ok_or(Error::NoBrain)?;
        self.act(id, work)
    }
}

fn replace_brain(fight: &mut Fight, id: FighterId, brain: Option<Brain>) {
    if fight.fighters[id].active_move().is_some_and(|it| it.telegraphed) {
        fight.set_action(id, Action::Free);
    }
    abandon_plan(fight, id);
    let fighter = &mut fight.fighters[id];
    let old = std::mem::replace(&mut fighter.attached.brain, brain.map(Box::new));
    if let Some(brain) = &mut fighter.attached.brain {
        fighter.rules = brain.archetype.rules;
        if let Some(old) = old {
            (brain.pinned, brain.home, brain.state) = (old.pinned, old.home, old.state);
            brain.paused = old.paused;
        }
    }
    fighter.heading = glam::Vec2::ZERO;
    fighter.resolve(fight.data);

    sync_brain_state(fight, id);
}

fn plan_named(fight: &mut Fight, id: FighterId, attack: &str) -> Result<Plan, Error> {
    let data = fight.data;
    let brain = brain_mut(fight, id);
    let (kind, rules) = (data.get(brain.archetype), data.rules(brain.archetype.rules));
    let pattern = kind.patterns.iter().find(|pattern| pattern.id == attack);
    if let Some(plan) = pattern.and_then(|pattern| brain.plan_for(data, pattern)) {
        return Ok(plan);
    }
    let own = kind.patterns.iter().flat_map(|it| std::iter::once(&it.id).chain(&it.moves));
    let unknown = |_| Error::unknown("attack", attack, own.map(|id| id.as_str()));
    let used = rules.refer::<Move>(attack).map_err(unknown)?;
    match unfair_move(kind, data.get(used)).filter(|_| !brain.forms.contains(&used)) {
        Some(cause) => Err(Error::UnfairAttack(format!("enemy \"{}\": {cause}", kind.id))),
        None => Ok(Plan::of_move(data, used)),
    }
}

impl<'a> FighterView<'a> {
    fn brain(&self) -> Option<&'a Brain> {
        self.fighter.attached.brain.as_deref()
    }

    /// What its brain is doing, if it has one.
    pub fn brain_state(&self) -> Option<BrainState> {
        self.brain().map(|brain| brain.state)
    }

    /// Its kind, if it has a brain.
    pub fn archetype(&self) -> Option<&'a Archetype> {
        self.brain().map(|brain| self.data.get(brain.archetype))
    }

    /// Whom its brain is after.
    pub fn target(&self) -> Option<FighterId> {
        self.brain()?.target.filter(|&target| self.battle.fighter(target).is_ok())
    }

    /// The foes that its brain could take up, nearest first.
    pub fn noticed_foes(&self) -> Vec<FighterId> {
        self.brain().map(|brain| self.foes(brain.notices(self.data))).unwrap_or_default()
    }

    /// Whether it holds one of the turns to attack its target.
    pub fn has_turn(&self) -> bool {
        self.brain().is_some_and(Brain::has_turn)
    }

    /// Its present phase and that phase's place, from 0.
    pub fn boss_phase(&self) -> Option<(u8, &'a BossPhase)> {
        self.brain().and_then(|brain| Some((brain.phase, brain.boss_phase(self.data)?)))
    }

    /// The patterns of its present phase.
    pub fn patterns(&self) -> Vec<&'a Pattern> {
        self.brain().map(|brain| brain.patterns(self.data).collect()).unwrap_or_default()
    }

    /// Its forms, with any ultimate last.
    pub fn forms(&self) -> Vec<&'a Move> {
        let forms = self.brain().into_iter().flat_map(|brain| &brain.forms);
        forms.map(|&form| self.data.get(form)).collect()
    }

    /// Whether no other living enemy is after its target, so that a card can show its forms.
    pub fn is_one_on_one(&self) -> bool {
        let Some(target) = self.target() else { return false };
        let rivals = self
            .battle
            .fighters()
            .filter(|it| it.id != self.id && it.is_alive() && it.fighter.is_active());
        !rivals.into_iter().any(|other| other.brain().is_some_and(|it| it.target == Some(target)))
    }
}

commands! {
    /// A command about an enemy's brain.
    BrainCommand {
        PauseBrain(id: FighterId, paused: bool) => pause_brain(id, paused);
        SetBrain(id: FighterId, rules: RulesHandle, setup: Box<BrainSetup>)
            => set_brain(id, &rules.0, *setup);
        RemoveBrain(id: FighterId) => remove_brain(id);
        PinTarget(id: FighterId, target: Option<FighterId>) => pin_target(id, target);
        ChooseTarget(id: FighterId, target: Option<FighterId>) => choose_target(id, target);
        ChooseAttack(id: FighterId, attack: Option<Id>) => choose_attack(id, attack.as_deref());
        OrderAttack(id: FighterId, attack: Id) => order_attack(id, &attack);
    }
}
