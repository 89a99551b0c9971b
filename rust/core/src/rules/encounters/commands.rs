//! What a game tells an encounter.

use std::sync::Arc;

use super::{
    Attempt, Encounter, EncounterEvent, EncounterSetup, EncounterState, PlacedEncounter, Roaming,
    Swarm, SwarmSetup, at_encounter, begin, move_to_seal, reset_attempt,
};
use crate::base::{Error, FighterId, Id, Micros};
use crate::data::Rules;
use crate::fight::{
    Battle, Fight, PlaceId, Refusal, RulesHandle, Site, commands, index_of, settle,
};

impl Battle {
    /// Makes a place an encounter with waves, or changes the one that it is. A change of `seals`
    /// resets one that has not been cleared.
    pub fn set_encounter(
        &mut self,
        id: PlaceId,
        site: Site,
        setup: EncounterSetup,
    ) -> Result<(), Error> {
        self.record(|| EncounterCommand::SetEncounter(id, site.clone(), setup.clone()));
        let site = self.checked_site(site)?;
        Error::check_range("the number of waves", setup.waves.len() as f64, 0.0..=1000.0)?;
        for (what, time) in [
            ("wave_delay", setup.wave_delay),
            ("join_time", setup.join_time),
            ("returns_after", setup.returns_after),
        ] {
            Error::check_range(what, time.seconds(), 0.0..=86_400.0)?;
        }
        Error::check_range("health_for_each_ally", setup.health_for_each_ally, 0.0..=10.0)?;
        self.settle_encounter(id, site, setup, None);
        Ok(())
    }

    /// Makes a place a swarm, or changes the one that it is. Its size is the data's, and a swarm
    /// that is already there stays where it has roamed to.
    pub fn set_swarm(
        &mut self,
        id: PlaceId,
        site: Site,
        rules: &Arc<Rules>,
        setup: SwarmSetup,
    ) -> Result<(), Error> {
        self.record(|| EncounterCommand::SetSwarm(id, site.clone(), rules.into(), setup.clone()));
        let mut site = Site { size: glam::Vec2::ZERO, ..self.checked_site(site)? };
        Error::check_range("roam_range", setup.roam_range.into(), 0.0..=10_000.0)?;
        setup.route.iter().copied().try_for_each(Error::check_position)?;
        let kind = rules.refer::<Swarm>(&setup.swarm)?;
        self.learn(rules);

        let old = self.attached.encounters.iter().find(|it| it.id == id);
        let roaming = match old.and_then(|it| Some((it.site.origin, it.run.swarm.clone()?))) {
            Some((origin, old)) => {
                site.origin = origin;
                let (goal, leg) =
                    if old.setup == setup { (old.goal, old.leg) } else { (None, None) };
                Roaming { kind, setup, goal, leg, ..old }
            }
            None => {
                let (home, roamed, rests_until) = (site.origin, Micros::ZERO, self.now());
                Roaming { kind, setup, home, goal: None, leg: None, roamed, rests_until }
            }
        };
        site.radius = roaming.radius(&self.data);
        let Swarm { join_time, reward, .. } = self.data.get(kind).clone();
        let setup = EncounterSetup { seals: true, join_time, reward, ..EncounterSetup::default() };
        self.settle_encounter(id, site, setup, Some(roaming));
        Ok(())
    }

    fn settle_encounter(
        &mut self,
        id: PlaceId,
        site: Site,
        setup: EncounterSetup,
        swarm: Option<Roaming>,
    ) {
        let is_new = index_of(&self.attached.encounters, id).is_err();
        let seal = if is_new { self.between_steps(|fight| fight.new_seal()) } else { 0 };
        let new = || Encounter { seal, setup: setup.clone(), ..Encounter::default() };
        let index = settle(&mut self.attached.encounters, id, site, new);
        self.between_steps(|fight| {
            at_encounter(fight, index, |fight, it| {
                if it.run.setup.seals != setup.seals && it.run.state != EncounterState::Cleared {
                    reset_attempt(fight, it, EncounterEvent::Reset);
                }
                (it.run.setup, it.run.swarm) = (setup, swarm);
            });
        });
    }

    /// Starts an encounter that is waiting, whoever is there, and says whether it was.
    pub fn start_encounter(&mut self, id: PlaceId) -> Result<bool, Error> {
        self.record(|| EncounterCommand::StartEncounter(id));
        self.with_encounter(id, |fight, it| {
            let waiting = it.run.state == EncounterState::Waiting;
            if waiting {
                begin(fight, it);
            }
            waiting
        })
    }

    /// Makes an encounter whole again, even a cleared one. It never gives a second reward.
    pub fn reset_encounter(&mut self, id: PlaceId) -> Result<(), Error> {
        self.record(|| EncounterCommand::ResetEncounter(id));
        self.with_encounter(id, |fight, it| reset_attempt(fight, it, EncounterEvent::Reset))
    }

    /// Answers [`EncounterEvent::EnemyWanted`], and says whether the enemy is still wanted.
    pub fn supply_enemy(
        &mut self,
        id: PlaceId,
        ticket: u32,
        enemy: FighterId,
    ) -> Result<bool, Error> {
        self.record(|| EncounterCommand::SupplyEnemy(id, ticket, enemy));
        self.fighter(enemy)?;
        self.with_encounter(id, |fight, it| {
            let owed = &mut it.run.attempt.owed;
            let place = owed.iter().position(|&(wanted, _)| wanted == ticket);
            let nexus = place.map(|place| owed.remove(place).1);
            let asked = it.run.attempt.asked.iter_mut().find(|(asked, ..)| *asked == ticket);
            if let Some(it) = asked.filter(|_| nexus.is_some()) {
                it.2 = Some(enemy);
            }
            nexus.map(|nexus| enlist(fight, it, enemy, nexus)).is_some()
        })
    }

    /// For a game that has restored a snapshot, and has lost some of its enemies' bodies since.
    /// Asks anew for the enemies that are owed, and for those that stood and have left the battle.
    pub fn ask_for_enemies_again(&mut self, id: PlaceId) -> Result<(), Error> {
        self.record(|| EncounterCommand::AskForEnemiesAgain(id));
        self.with_encounter(id, |fight, it| {
            let Attempt { asked, enemies, owed, .. } = &mut it.run.attempt;
            for (ticket, wanted, answer) in asked {
                let lost = answer.filter(|&enemy| !fight.fighters.contains_key(enemy));
                if let Some(index) = enemies.iter().position(|&(enemy, _)| Some(enemy) == lost) {
                    owed.push((*ticket, enemies.remove(index).1));
                }
                if owed.iter().any(|(owed, _)| owed == ticket) {
                    fight.tell(id, EncounterEvent::EnemyWanted(*ticket, wanted.clone()));
                }
            }
        })
    }

    /// Adds an enemy that must fall too, such as a summoned one. A cleared encounter takes none.
    pub fn add_enemy(&mut self, id: PlaceId, enemy: FighterId) -> Result<bool, Error> {
        self.record(|| EncounterCommand::AddEnemy(id, enemy));
        self.fighter(enemy)?;
        let has_it = |it: &PlacedEncounter| it.run.has_enemy(enemy) || it.run.has_member(enemy);
        let is_free = !self.attached.encounters.iter().any(has_it);
        self.with_encounter(id, |fight, it| {
            let taken = is_free && it.run.state != EncounterState::Cleared;
            if taken {
                enlist(fight, it, enemy, None);
            }
            taken
        })
    }

    /// Begins an attempt to leave a swarm, and says whether it did.
    pub fn attempt_escape(&mut self, id: PlaceId, fighter: FighterId) -> Result<bool, Error> {
        self.record(|| EncounterCommand::AttemptEscape(id, fighter));
        self.fighter(fighter)?;
        self.with_encounter(id, |fight, it| {
            let time = it.run.kind(fight.data).map(|swarm| swarm.escape.time);
            let member = it.run.attempt.members.iter_mut().find(|member| member.id == fighter);
            let refused = |why| EncounterEvent::Refused(Id::default(), why);
            let news = match member.zip(time).filter(|_| fight.is_living(fighter)) {
                None => refused(Refusal::NotInside),
                Some((it, _)) if it.attempt_ends.is_some() => refused(Refusal::AlreadyTrying),
                Some((member, time)) => {
                    member.attempt_ends = Some(fight.now + time);
                    EncounterEvent::EscapeStarted
                }
            };
            let began = news == EncounterEvent::EscapeStarted;
            fight.tell_of(fighter, it.id, news);
            began
        })
    }

    pub(crate) fn with_encounter<T>(
        &mut self,
        id: PlaceId,
        work: impl FnOnce(&mut Fight, &mut PlacedEncounter) -> T,
    ) -> Result<T, Error> {
        let index = index_of(&self.attached.encounters, id)?;
        Ok(self.between_steps(|fight| at_encounter(fight, index, |fight, it| work(fight, it))))
    }
}

fn enlist(fight: &mut Fight, it: &mut PlacedEncounter, enemy: FighterId, nexus: Option<u8>) {
    it.run.attempt.enemies.push((enemy, nexus));
    move_to_seal(fight, [enemy], it.run.seal_now());
    super::match_party(fight, it, enemy);
    fight.tell_of(enemy, it.id, EncounterEvent::EnemyEntered);
}

/// Does nothing for a place of another kind.
pub(crate) fn if_encounter(
    fight: &mut Fight,
    id: PlaceId,
    work: impl FnOnce(&mut Fight, &mut PlacedEncounter),
) {
    if let Ok(index) = index_of(&fight.attached.encounters, id) {
        at_encounter(fight, index, work);
    }
}

commands! {
    /// A command about encounters and swarms.
    EncounterCommand {
        ReplaceEnemy(id: FighterId) => replace_enemy(id);
        SetEncounter(id: PlaceId, site: Site, setup: EncounterSetup)
            => set_encounter(id, site, setup);
        SetSwarm(id: PlaceId, site: Site, rules: RulesHandle, setup: SwarmSetup)
            => set_swarm(id, site, &rules.0, setup);
        StartEncounter(id: PlaceId) => start_encounter(id);
        ResetEncounter(id: PlaceId) => reset_encounter(id);
        SupplyEnemy(id: PlaceId, ticket: u32, enemy: FighterId) => supply_enemy(id, ticket, enemy);
        AskForEnemiesAgain(id: PlaceId) => ask_for_enemies_again(id);
        AddEnemy(id: PlaceId, enemy: FighterId) => add_enemy(id, enemy);
        AttemptEscape(id: PlaceId, fighter: FighterId) => attempt_escape(id, fighter);
    }
}
