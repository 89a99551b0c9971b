//! What a game can ask about an enemy.

use glam::Vec3;
use strum::IntoStaticStr;

use super::{Archetype, BossPhase, Brain, BrainState, Pattern};
use crate::base::{FighterId, is_ahead};
use crate::fight::{Action, FighterView, Move};

/// Why an enemy is or isn't attacking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum BrainReason {
    /// It is in a move.
    Attacking,
    /// It has a turn, and is getting into range or into line.
    Closing,
    /// Others hold its target's turns.
    WaitingForTurn,
    /// None of its patterns can be used now.
    NoUsableAttack,
    /// It attacks only on orders.
    WaitingForOrders,
    /// Its target is beyond its reach.
    TooFar,
    /// A wall or a floor is between them.
    NoClearLine,
    /// It is feeling its way round something.
    Obstructed,
    /// It finds no way to its target.
    Unreachable,
    /// It is in the rest after a pattern.
    Resting,
    /// It is going where it was sent.
    Sent,
    /// It has lost its target, or heard a noise.
    Searching,
    /// It notices no foe.
    NoTarget,
    /// It is in a reaction.
    Staggered,
    /// Its brain is paused.
    Paused,
    /// It is dead.
    Dead,
}

impl BrainReason {
    /// The reason in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

impl<'a> FighterView<'a> {
    pub(super) fn brain(&self) -> Option<&'a Brain> {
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

    /// Why it is or isn't attacking, if it has a brain.
    pub fn brain_reason(&self) -> Option<BrainReason> {
        let (brain, fighter) = (self.brain()?, self.fighter);
        let target = brain.target.and_then(|it| self.battle.fighters.get(it));
        let reach = brain.reach + super::growth(self.data, fighter);
        Some(match &fighter.action {
            Action::Dead(_) => BrainReason::Dead,
            Action::Hitstun(_) => BrainReason::Staggered,
            Action::Move(_) => BrainReason::Attacking,
            _ if brain.paused => BrainReason::Paused,
            _ if brain.sent_to().is_some() => BrainReason::Sent,
            _ if target.is_none() && brain.state == BrainState::Search => BrainReason::Searching,
            _ if target.is_none() => BrainReason::NoTarget,
            _ if brain.rest_until().is_some() => BrainReason::Resting,
            _ if brain.has_no_way(fighter.cursor) => BrainReason::Unreachable,
            _ if brain.is_blocked(fighter.cursor) => BrainReason::Obstructed,
            _ if brain.has_turn() => BrainReason::Closing,
            _ if brain.is_walled_off => BrainReason::NoClearLine,
            _ if !brain.setup.attacks_by_itself => BrainReason::WaitingForOrders,
            _ if brain.waiting().is_some() => BrainReason::WaitingForTurn,
            _ if target.is_some_and(|it| it.position.distance(fighter.position) > reach) => {
                BrainReason::TooFar
            }
            // It has yet to ask for one.
            _ if !matches!(brain.state, BrainState::Chase | BrainState::Circle) => {
                BrainReason::WaitingForTurn
            }
            _ if self.battle.settings().side_on
                && !brain.strikes_from_afar(self.data)
                && brain.patterns(self.data).count() > 0 =>
            {
                BrainReason::WaitingForTurn
            }
            _ => BrainReason::NoUsableAttack,
        })
    }

    /// Where its brain was sent, or is searching.
    pub fn errand(&self) -> Option<Vec3> {
        let errands = self.brain()?.errands.as_ref()?;
        errands.sent_to.or(errands.search.map(|it| it.point))
    }

    /// The line from its eyes to another fighter's, if its brain's cone holds that one.
    pub fn sight_of(&self, other: &FighterView) -> Option<[Vec3; 2]> {
        let (brain, offset) = (self.brain()?, other.fighter.spot() - self.fighter.spot());
        let (_, degrees) = brain.sight(self.data);
        is_ahead(self.facing(), offset, degrees)
            .then(|| [self.fighter.eyes(), other.fighter.eyes()])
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
        let forms = self.brain().into_iter().flat_map(Brain::forms);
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
