//! What a game can ask about an encounter or a swarm.

use glam::Vec3;

use super::{EncounterState, Member, Nexus, PlacedEncounter, Reward, Swarm, Wanted};
use crate::base::{Error, FighterId, Micros};
use crate::fight::{Battle, PlaceId, Site, index_of};

/// An encounter or a swarm, as a game shows it.
#[derive(Clone, Copy)]
pub struct EncounterView<'a> {
    battle: &'a Battle,
    it: &'a PlacedEncounter,
}

/// A nexus, as a game shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NexusView {
    /// Where it is.
    pub position: Vec3,
    /// How many wraiths it has yet to make.
    pub left: u16,
    /// How many it makes in all.
    pub total: u16,
    /// How long the next takes, at the least.
    pub next_in: Micros,
}

impl Battle {
    /// Looks at an encounter or a swarm.
    pub fn encounter(&self, id: PlaceId) -> Result<EncounterView<'_>, Error> {
        let all = &self.attached.encounters;
        Ok(EncounterView { battle: self, it: &all[index_of(all, id)?] })
    }
}

impl<'a> EncounterView<'a> {
    /// Where it is now, and how large.
    pub fn site(&self) -> &'a Site {
        &self.it.site
    }

    /// How it stands.
    pub fn state(&self) -> EncounterState {
        self.it.run.state
    }

    /// Its kind, if it is a swarm.
    pub fn swarm(&self) -> Option<&'a Swarm> {
        self.it.run.kind(&self.battle.data)
    }

    /// What clearing it gives.
    pub fn reward(&self) -> &'a Reward {
        &self.it.run.setup.reward
    }

    /// The wave that was last called, from 0.
    pub fn wave(&self) -> u16 {
        let called = match self.state() {
            EncounterState::Cleared => self.it.run.setup.waves.len() as u16,
            _ => self.it.run.attempt.waves_called,
        };
        called.saturating_sub(1)
    }

    /// The characters inside.
    pub fn members(&self) -> impl Iterator<Item = FighterId> + use<'a> {
        self.living(self.it.run.attempt.members.iter().map(|member| member.id))
    }

    /// Its enemies that stand.
    pub fn enemies(&self) -> impl Iterator<Item = FighterId> + use<'a> {
        self.living(self.it.run.attempt.enemies.iter().map(|&(id, _)| id))
    }

    /// How many must yet fall, standing or to come.
    pub fn enemies_left(&self) -> u32 {
        if self.state() == EncounterState::Cleared {
            return 0;
        }
        let standing = self.enemies().count() + self.it.run.attempt.owed.len();
        standing as u32 + self.it.run.yet_to_come(&self.battle.data)
    }

    /// How many it has in all, with those that were added.
    pub fn enemy_total(&self) -> u32 {
        let (run, to_come) = (&self.it.run, self.it.run.yet_to_come(&self.battle.data));
        match self.state() {
            EncounterState::Cleared => run.attempt.slain.max(to_come),
            _ => run.attempt.slain + run.standing() as u32 + to_come,
        }
    }

    /// Whether an enemy with this ticket is still wanted.
    pub fn wants(&self, ticket: u32) -> bool {
        self.it.run.attempt.owed.iter().any(|&(wanted, _)| wanted == ticket)
    }

    /// Whether this enemy is wanted now, under any ticket.
    pub fn waits_for(&self, enemy: &Wanted) -> bool {
        let mut asked = self.it.run.attempt.asked.iter();
        asked.any(|(ticket, wanted, _)| wanted == enemy && self.wants(*ticket))
    }

    /// Whether the fighter has left, and may not come back.
    pub fn is_barred(&self, id: FighterId) -> bool {
        self.it.run.attempt.barred.contains(&id)
    }

    /// How long others may still join. Zero unless it is [`EncounterState::Joining`].
    pub fn join_time_left(&self) -> Micros {
        let began = self.it.run.attempt.joined_at.unwrap_or(self.battle.now());
        let ends = began + self.it.run.setup.join_time;
        self.until(Some(ends).filter(|_| self.state() == EncounterState::Joining))
    }

    /// The chance that the fighter's present or next attempt to escape works.
    pub fn escape_chance(&self, id: FighterId) -> f64 {
        let failures = self.member(id).map_or(0, |member| member.failed_attempts);
        self.swarm().map_or(0.0, |swarm| swarm.escape.chance_after(failures))
    }

    /// How long the fighter's attempt to escape still takes. Zero if it is making none.
    pub fn escape_time_left(&self, id: FighterId) -> Micros {
        self.until(self.member(id).and_then(|member| member.attempt_ends))
    }

    /// A swarm's nexuses.
    pub fn nexuses(&self) -> Vec<NexusView> {
        let (run, is_gone) = (&self.it.run, self.state() == EncounterState::Cleared);
        let describe = |(index, (nexus, made)): (usize, (&Nexus, u16))| {
            let left = if is_gone { 0 } else { nexus.total().saturating_sub(made) };
            let due = run.attempt.nexuses.get(index).map(|&(_, due)| due).filter(|_| left > 0);
            let position = nexus.position(self.site());
            NexusView { position, left, total: nexus.total(), next_in: self.until(due) }
        };
        run.nexuses(&self.battle.data).enumerate().map(describe).collect()
    }

    fn member(&self, id: FighterId) -> Option<&Member> {
        self.it.run.attempt.members.iter().find(|member| member.id == id)
    }

    fn until(&self, time: Option<Micros>) -> Micros {
        time.map(|time| time - self.battle.now()).unwrap_or_default().max(Micros::ZERO)
    }

    fn living<I: Iterator<Item = FighterId>>(
        &self,
        ids: I,
    ) -> impl Iterator<Item = FighterId> + use<'a, I> {
        let battle = self.battle;
        ids.filter(move |&id| battle.fighter(id).is_ok_and(|it| it.is_alive()))
    }
}

impl Battle {
    /// The encounter that asked for an enemy, the ticket, and what it asked for.
    pub fn supplier_of(&self, enemy: FighterId) -> Option<(PlaceId, u32, Wanted)> {
        self.attached.encounters.iter().find_map(|it| {
            let mut asked = it.run.attempt.asked.iter().chain(&it.run.asked_before);
            let (ticket, wanted, _) = asked.find(|it| it.2 == Some(enemy))?;
            Some((it.id, *ticket, wanted.clone()))
        })
    }
}
