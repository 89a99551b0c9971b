//! How teams stand to each other: hostile, neutral or allied.

use serde::{Deserialize, Serialize};

use super::{Battle, FightCommand, Fighter, Layers, Refusal, Side, Stages};
use crate::base::Error;

/// How two teams stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::FromRepr)]
pub enum Relation {
    /// They seek each other out. Two teams are so until they are told otherwise.
    Hostile,
    /// They leave each other alone, but can be hit, and an enemy that is hit fights back.
    Neutral,
    /// They are as one team, which only friendly fire hits.
    Allied,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Teams {
    /// The pairs that are not hostile, each with its lower team first.
    relations: Vec<([i32; 2], Relation)>,
    pub friendly_fire: bool,
}

impl Teams {
    #[inline]
    pub fn relation(&self, team: i32, other: i32) -> Relation {
        if team == other {
            return Relation::Allied;
        }
        let pair = [team.min(other), team.max(other)];
        self.relations.iter().find(|it| it.0 == pair).map_or(Relation::Hostile, |it| it.1)
    }

    pub fn are_allied(&self, fighter: &Fighter, other: &Fighter) -> bool {
        self.relation(fighter.team, other.team) == Relation::Allied
    }

    /// Whether a side seeks a fighter out.
    #[inline]
    pub fn is_foe(&self, fighter: &Fighter, side: Side) -> bool {
        self.relation(fighter.team, side.team) == Relation::Hostile && fighter.is_target_for(side)
    }

    /// Whether a side's attacks hit a fighter.
    pub fn can_hit(&self, fighter: &Fighter, side: Side) -> bool {
        (self.friendly_fire || self.relation(fighter.team, side.team) != Relation::Allied)
            && fighter.is_target_for(side)
    }

    /// Why a fighter can't aim at another as a foe, or as a friend, if it can't.
    pub fn cannot_aim(
        &self,
        user: &Fighter,
        other: Option<&Fighter>,
        foe: bool,
    ) -> Option<Refusal> {
        let is_there = |it: &&Fighter| it.is_alive() && it.is_active() && it.world == user.world;
        match other.filter(is_there).filter(|it| self.are_allied(user, it) != foe) {
            Some(other) => (other.seal != user.seal).then_some(Refusal::Sealed),
            None => Some(Refusal::NoTarget),
        }
    }
}

impl Battle {
    /// How two teams stand to each other.
    pub fn relation(&self, team: i32, other: i32) -> Relation {
        self.teams.relation(team, other)
    }

    /// Sets how two teams stand to each other, both ways.
    pub fn set_relation(&mut self, team: i32, other: i32, relation: Relation) -> Result<(), Error> {
        self.record(|| FightCommand::SetRelation(team, other, relation));
        if team == other {
            return Err(Error::SameTeam);
        }
        let (pair, all) = ([team.min(other), team.max(other)], &mut self.teams.relations);
        all.retain(|it| it.0 != pair);
        if relation != Relation::Hostile {
            all.insert(all.partition_point(|it| it.0 < pair), (pair, relation));
            self.between_steps(|fight| Layers::made_peace(fight, pair));
        }
        Ok(())
    }

    /// Whether attacks hit the attacker's own team and its allies.
    pub fn has_friendly_fire(&self) -> bool {
        self.teams.friendly_fire
    }

    /// Lets attacks hit the attacker's own team and its allies, though never the attacker.
    pub fn set_friendly_fire(&mut self, is_on: bool) {
        self.record(|| FightCommand::SetFriendlyFire(is_on));
        self.teams.friendly_fire = is_on;
    }
}
