//! An encounter that is frozen, and enemies that leave one without being beaten.

use smallvec::SmallVec;

use super::{
    Attempt, Encounter, EncounterCommand, EncounterEvent, PlacedEncounter, at_encounter,
    move_to_seal, reset_attempt,
};
use crate::base::{FighterId, Micros};
use crate::fight::{Battle, Fight};

impl Battle {
    /// Whether removing a living enemy may count as beating it: its encounter has begun, and its
    /// members have not all died.
    pub fn is_being_fought(&self, id: FighterId) -> bool {
        let mut runs = self.attached.encounters.iter().map(|it| &it.run);
        runs.find(|run| run.has_enemy(id)).is_some_and(|run| {
            let Attempt { members, fallen, .. } = &run.attempt;
            let is_alive = |id| self.fighter(id).is_ok_and(|it| it.is_alive());
            let is_unattended = members.is_empty() && fallen.is_empty();
            run.state.is_running() && (is_unattended || members.iter().any(|it| is_alive(it.id)))
        })
    }

    /// For a living enemy that is about to be removed unbeaten. Its encounter asks for another, or
    /// starts over if it never asked for this one. Otherwise a removed enemy counts as slain.
    pub fn replace_enemy(&mut self, id: FighterId) {
        self.record(|| EncounterCommand::ReplaceEnemy(id));
        self.between_steps(|fight| {
            let Some(index) = encounter_with_enemy(fight, id).filter(|_| fight.is_living(id))
            else {
                return;
            };
            at_encounter(fight, index, |fight, it| {
                let Attempt { asked, enemies, owed, .. } = &mut it.run.attempt;
                let nexus = enemies.extract_if(.., |it| it.0 == id).find_map(|(_, nexus)| nexus);
                match asked.iter().find(|(.., answer)| *answer == Some(id)) {
                    Some((ticket, wanted, _)) => {
                        owed.push((*ticket, nexus));
                        fight.tell(it.id, EncounterEvent::EnemyWanted(*ticket, wanted.clone()));
                    }
                    None => reset_attempt(fight, it, EncounterEvent::Reset),
                }
            });
        });
    }
}

impl Encounter {
    fn postpone(&mut self, time: Micros) {
        let Attempt { joined_at, members, bumps, next_wave_due, nexuses, .. } = &mut self.attempt;
        let of_members =
            members.iter_mut().flat_map(|it| it.attempt_ends.iter_mut().chain(&mut it.away_since));
        let moments = of_members
            .chain(joined_at)
            .chain(next_wave_due)
            .chain(bumps.iter_mut().chain(&mut self.thrown).map(|(_, at)| at))
            .chain(nexuses.iter_mut().map(|(_, due)| due))
            .chain(self.swarm.as_mut().map(|it| &mut it.rests_until))
            .chain([&mut self.since]);
        for moment in moments {
            *moment += time;
        }
    }
}

/// Those who are not frozen with it are let out of its seal until it goes on.
pub(crate) fn skip_encounter(fight: &mut Fight, it: &mut PlacedEncounter) {
    it.run.postpone(fight.now - fight.since);
    let Attempt { members, enemies, .. } = &it.run.attempt;
    let inside = members.iter().map(|it| it.id).chain(enemies.iter().map(|it| it.0));
    let is_held = |id: &FighterId| {
        fight.fighters.get(*id).is_some_and(|who| who.is_active() && who.seal == it.run.seal)
    };
    let held: SmallVec<[FighterId; 8]> = inside.filter(is_held).collect();
    move_to_seal(fight, held, 0);
}

fn encounter_with_enemy(fight: &Fight, id: FighterId) -> Option<usize> {
    fight.attached.encounters.iter().position(|it| it.run.has_enemy(id))
}

/// A pool may revive an enemy before its encounter's next turn has seen it dead.
pub(crate) fn count_as_slain(fight: &mut Fight, id: FighterId) {
    if let Some(index) = encounter_with_enemy(fight, id) {
        let attempt = &mut fight.attached.encounters[index].run.attempt;
        attempt.enemies.retain(|&(enemy, _)| enemy != id);
        attempt.slain = attempt.slain.saturating_add(1);
    }
}

/// A fighter that comes out of a pool is not behind the seal that it died in.
pub(crate) fn unseal_if_free(fight: &mut Fight, id: FighterId) {
    let holds = |it: &PlacedEncounter| it.run.has_enemy(id) || it.run.has_member(id);
    if fight.fighters[id].seal != 0 && !fight.attached.encounters.iter().any(holds) {
        move_to_seal(fight, [id], 0);
    }
}
