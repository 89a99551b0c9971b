//! Who takes part: joining, falling, straying and escaping.

use smallvec::SmallVec;

use super::{Attempt, EncounterState, Member, PlacedEncounter};
use crate::base::{FighterId, Micros};
use crate::fight::{Fight, Fighter};
use crate::rules::places::PlaceEvent;

/// A member this far outside has left a sealed place, and may be leaving an open one.
const STRAYED: f32 = 3.0;
/// Whoever chased an enemy out of an open one has this long to come back, unless they are far off.
const TIME_TO_RETURN: Micros = Micros::from_millis(8000);
const FAR_OFF: f32 = 50.0;

impl Fight<'_> {
    /// The characters who would join now: those inside, and those whom its enemies are after.
    pub(crate) fn newcomers(&self, it: &PlacedEncounter) -> SmallVec<[FighterId; 8]> {
        let is_character = |fighter: &Fighter| {
            fighter.team == it.site.team && fighter.seal == 0 && fighter.is_active()
        };
        let mut found = self.near(&it.site, 0.0, |it, outside| outside <= 0.0 && is_character(it));
        for id in self.hunted(it).filter(|_| !it.run.setup.seals) {
            let fighter = self.fighters.get(id).filter(|it| it.is_alive());
            if fighter.is_some_and(is_character) && !found.contains(&id) {
                found.push(id);
            }
        }
        found.retain(|&mut id| {
            let mut others = self.places.walled();
            !it.run.has_member(id)
                && !it.run.has_enemy(id)
                && !it.run.attempt.barred.contains(&id)
                && it.run.thrown.iter().all(|&(thrown, _)| thrown != id)
                && !others.any(|other| other.run.has_member(id))
        });
        found
    }

    fn hunted(&self, it: &PlacedEncounter) -> impl Iterator<Item = FighterId> {
        let enemies = it.run.attempt.enemies.iter();
        enemies.filter_map(|&(id, _)| self.fighters.get(id)?.brain.as_ref()?.target)
    }

    /// Lets newcomers in, and then seals it if that is due.
    pub(crate) fn admit(&mut self, it: &mut PlacedEncounter) {
        if it.run.state == EncounterState::Sealed {
            return;
        }
        for id in self.newcomers(it) {
            let attempt = &mut it.run.attempt;
            attempt.joined_at.get_or_insert(self.now);
            attempt.fallen.retain(|&fallen| fallen != id);
            attempt.members.push(Member {
                id,
                attempt_ends: None,
                failed_attempts: 0,
                away_since: None,
            });
            self.fighters[id].forget_streaks();
            self.tell_of(id, it.id, PlaceEvent::Joined);
        }
        let due =
            it.run.attempt.joined_at.is_some_and(|at| self.now >= at + it.run.setup.join_time);
        if it.run.state == EncounterState::Joining && due && !it.run.attempt.members.is_empty() {
            self.turn_to(it, EncounterState::Sealed);
            self.tell(it.id, PlaceEvent::Sealed);
        }
    }

    /// Drops the members who have died, gone from the battle, or been put far outside.
    pub(crate) fn count_members(&mut self, it: &mut PlacedEncounter) {
        for index in (0..it.run.attempt.members.len()).rev() {
            let id = it.run.attempt.members[index].id;
            if !self.is_living(id) {
                it.run.attempt.fallen.push(id);
                self.drop_member(it, index);
            } else if !self.fighters[id].is_active() {
                let Member { attempt_ends, away_since, .. } = &mut it.run.attempt.members[index];
                for moment in attempt_ends.iter_mut().chain(away_since) {
                    *moment += self.now - self.since;
                }
            } else if self.has_strayed(it, index) {
                self.drop_member(it, index);
                self.tell_of(id, it.id, PlaceEvent::Escaped);
            }
        }
    }

    fn has_strayed(&self, it: &mut PlacedEncounter, index: usize) -> bool {
        let id = it.run.attempt.members[index].id;
        let outside = it.site.distance(self.fighters[id].spot());
        if self.fighters[id].world != it.site.world {
            return true;
        }
        if it.run.setup.seals {
            return outside > STRAYED;
        }
        // In a lull there is nobody to get away from.
        let is_lull = it.run.attempt.enemies.is_empty() && outside <= FAR_OFF;
        let is_away = outside > STRAYED && !is_lull && self.hunted(it).all(|hunted| hunted != id);
        let since = &mut it.run.attempt.members[index].away_since;
        *since = since.or(Some(self.now)).filter(|_| is_away);
        since.is_some_and(|since| outside > FAR_OFF || self.now - since >= TIME_TO_RETURN)
    }

    fn drop_member(&mut self, it: &mut PlacedEncounter, index: usize) {
        let id = it.run.attempt.members.remove(index).id;
        if it.run.setup.seals {
            it.run.attempt.barred.push(id);
            self.let_out(it.run.seal, [id]);
        }
    }

    /// While an encounter was frozen, a member may have been sealed into another.
    fn let_out(&mut self, seal: u32, members: impl IntoIterator<Item = FighterId>) {
        let is_inside = |id: &FighterId| self.fighters.get(*id).is_some_and(|it| it.seal == seal);
        let inside: SmallVec<[FighterId; 8]> = members.into_iter().filter(is_inside).collect();
        self.move_to_seal(inside, 0);
    }

    pub(crate) fn settle_escapes(&mut self, it: &mut PlacedEncounter) {
        let Some(escape) = it.run.kind(self.data).map(|swarm| swarm.escape) else { return };
        for index in (0..it.run.attempt.members.len()).rev() {
            let member = &mut it.run.attempt.members[index];
            if member.attempt_ends.take_if(|ends| self.now >= *ends).is_none() {
                continue;
            }
            let id = member.id;
            if self.dice.share() < escape.chance_after(member.failed_attempts) {
                self.drop_member(it, index);
                self.throw_clear(it, id);
                self.tell_of(id, it.id, PlaceEvent::Escaped);
            } else {
                member.failed_attempts = member.failed_attempts.saturating_add(1);
                self.tell_of(id, it.id, PlaceEvent::EscapeFailed);
            }
        }
    }

    /// An enemy with nobody to fight goes for the nearest member, seen or not.
    pub(crate) fn aggro_enemies(&mut self, it: &PlacedEncounter) {
        for &(enemy, _) in &it.run.attempt.enemies {
            let fighter = &self.fighters[enemy];
            if !fighter.is_active()
                || fighter.brain.as_ref().is_none_or(|brain| brain.target.is_some())
            {
                continue;
            }
            let members =
                it.run.attempt.members.iter().map(|it| (it.id, self.fighters[it.id].spot()));
            let apart = members.map(|(id, spot)| (id, spot.distance_squared(fighter.spot())));
            let nearest = apart.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id);
            self.aggro(enemy, nearest);
        }
    }

    /// Frees the members and dismisses the enemies. Those, and what they have in the air, are left
    /// in a ring that is never used again.
    pub(crate) fn disband(&mut self, it: &mut PlacedEncounter) {
        let Attempt { members, enemies, .. } = std::mem::take(&mut it.run.attempt);
        let seal = std::mem::replace(&mut it.run.seal, self.places.new_seal());
        self.move_to_seal(enemies.iter().map(|&(id, _)| id), seal);
        self.let_out(seal, members.iter().map(|member| member.id));
        for (id, _) in enemies {
            if self.is_living(id) {
                self.tell_of(id, it.id, PlaceEvent::EnemyDismissed);
            }
        }
    }
}
