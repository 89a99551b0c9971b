//! What a game tells a brain, and asks of it.

use std::sync::Arc;

use glam::Vec3;

use super::{
    Archetype, Brain, BrainSetup, Noise, NoiseKind, Plan, TargetChoice, adopt, brain_mut,
    drop_orders, finish_walk, make_noise, pick_pattern, set_target, sync_brain_state, take_choice,
    take_target, unfair_move,
};
use crate::base::{Error, FighterId, Id, Micros};
use crate::control::ControlStages;
use crate::data::Rules;
use crate::fight::{Action, Battle, Fight, Layers, Move, RulesHandle, Side, commands};

/// How long one that was told to forget neither looks nor listens.
const DAZED: Micros = Micros::from_millis(1000);
const MOST_PATROL_POINTS: f64 = 10_000.0;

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
        Error::check_range(
            "sight_degrees",
            setup.sight_degrees.unwrap_or(0.0).into(),
            0.0..=360.0,
        )?;
        Error::check_range(
            "a patrol's points",
            setup.patrol.points.len() as f64,
            0.0..=MOST_PATROL_POINTS,
        )?;
        setup.patrol.points.iter().copied().try_for_each(Error::check_position)?;
        self.learn(rules);
        let setup = self.attached.brain.setups.share(setup);
        self.act(id, |fight| {
            let data = fight.data;
            match &mut fight.fighters[id].attached.brain {
                Some(brain) if brain.archetype == archetype => {
                    if brain.setup.identity != setup.identity {
                        brain.forms = None;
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
                drop_orders(fight, id);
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
            let is_new = std::mem::replace(&mut brain.pinned, target) != target;
            brain.is_told = if is_new { target.is_some() } else { brain.is_told };
            if is_new && brain.target != target {
                brain.next_look = Micros::LONG_AGO;
                set_target(fight, id, None);
                if let Some(target) = target {
                    take_target(fight, id, target, true);
                }
            }
            Ok(())
        })
    }

    /// Answers [`BrainEvent::TargetWanted`](crate::BrainEvent::TargetWanted), with those of its foes
    /// that are seen.
    pub fn choose_target(
        &mut self,
        id: FighterId,
        seen: &[FighterId],
        choice: TargetChoice,
    ) -> Result<(), Error> {
        self.record(|| BrainCommand::ChooseTarget(id, seen.to_vec(), choice));
        self.tell_brain(id, |fight| {
            take_choice(fight, id, seen, choice);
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
            if let Some(target) = target.filter(|&it| asking && fight.fighters.contains_key(it)) {
                let distance = fight.fighters[target].spot().distance(fight.fighters[id].spot());
                match &chosen {
                    Ok(Some(plan)) => adopt(fight, id, Some(plan.clone())),
                    _ => pick_pattern(fight, id, target, distance),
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
                finish_walk(fight, id, false);
                adopt(fight, id, Some(plan));
            }
            Ok(alive && !busy)
        })
    }

    /// Orders a walk to a point, in place of any other order and of fighting. Says whether it was
    /// taken: if so, a `MoveFinished` will follow.
    pub fn order_move(&mut self, id: FighterId, goal: Vec3) -> Result<bool, Error> {
        self.record(|| BrainCommand::OrderMove(id, goal));
        Error::check_position(goal)?;
        self.tell_brain(id, |fight| {
            let takes = fight.fighters[id].is_alive() && !brain_mut(fight, id).paused;
            if takes {
                drop_orders(fight, id);
                let errands = brain_mut(fight, id).errands_mut();
                (errands.sent_to, errands.search) = (Some(goal), None);
                (errands.progress, errands.blocked) = (None, None);
            }
            Ok(takes)
        })
    }

    /// Makes a brain drop its target, its search and its orders, and notice nothing for a moment.
    pub fn forget(&mut self, id: FighterId) -> Result<(), Error> {
        self.record(|| BrainCommand::Forget(id));
        self.tell_brain(id, |fight| {
            set_target(fight, id, None);
            let was_sent = brain_mut(fight, id).sent_to().is_some();
            drop_orders(fight, id);
            let now = fight.fighters[id].cursor;
            let brain = brain_mut(fight, id);
            brain.going_home |= brain.errands_mut().search.take().is_some() || was_sent;
            brain.next_look = now + DAZED;
            Ok(())
        })
    }

    /// Makes a noise in a world. Idle enemies hear it from `loudness` times as far as a fight.
    pub fn make_noise(&mut self, at: Vec3, loudness: f32, world: u32) -> Result<(), Error> {
        self.record(|| BrainCommand::MakeNoise(at, loudness, world));
        Error::check_position(at)?;
        Error::check_range("loudness", loudness.into(), 0.0..=1000.0)?;
        let (side, kind) = (Side { world, ..Side::default() }, NoiseKind::Sound(loudness));
        self.between_steps(|fight| make_noise(fight, Noise { at, side, made: fight.now, kind }));
        Ok(())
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
    drop_orders(fight, id);
    let fighter = &mut fight.fighters[id];
    let old = std::mem::replace(&mut fighter.attached.brain, brain.map(Box::new));
    if let Some(brain) = &mut fighter.attached.brain {
        fighter.rules = brain.archetype.rules;
        if let Some(old) = old {
            (brain.pinned, brain.home, brain.state) = (old.pinned, old.home, old.state);
            (brain.paused, brain.post_facing) = (old.paused, old.post_facing);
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
    match unfair_move(kind, data.get(used)).filter(|_| !brain.forms().contains(&used)) {
        Some(cause) => Err(Error::UnfairAttack(format!("enemy \"{}\": {cause}", kind.id))),
        None => Ok(Plan::of_move(data, used)),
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
        ChooseTarget(id: FighterId, seen: Vec<FighterId>, choice: TargetChoice)
            => choose_target(id, &seen, choice);
        ChooseAttack(id: FighterId, attack: Option<Id>) => choose_attack(id, attack.as_deref());
        OrderAttack(id: FighterId, attack: Id) => order_attack(id, &attack);
        OrderMove(id: FighterId, goal: Vec3) => order_move(id, goal);
        Forget(id: FighterId) => forget(id);
        MakeNoise(at: Vec3, loudness: f32, world: u32) => make_noise(at, loudness, world);
    }
}
