//! Respawning: groups of fighters whose dead come back, and the shrines that they come back at.

mod returning;
mod view;

use std::collections::BTreeSet;

use glam::Vec3;
pub(crate) use returning::*;
use serde::{Deserialize, Serialize};
pub use view::*;

use crate::base::{Error, FighterId, Id, Micros};
use crate::fight::{
    Battle, Fight, Fighter, PlaceId, Placed, Refusal, Site, commands, index_of, settle,
};

/// What a designer sets on a shrine. A save knows it by its site's `save_id`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShrineSetup {
    /// Only a group for which the game has opened this lock may choose it. With none, any may.
    pub lock: Option<Id>,
    /// Whether it is the default start.
    pub is_start: bool,
    /// Whether stepping on it chooses it.
    pub chosen_by_touch: bool,
    /// Another id that a save may know it by.
    pub former_id: Option<Id>,
}

pub(crate) type Shrine = ShrineSetup;

/// An event about a respawn group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RespawnEvent {
    /// The fighter is out of health, and leaves no body.
    Burst,
    /// The fighter is back, at this point.
    Respawned(Vec3),
    /// The group's chosen shrine was the first, and is the second.
    ShrineChanged(Option<Id>, Option<Id>, ShrineChange),
    /// The shrine or home with this id was refused.
    Refused(Id, Refusal),
}

impl Placed<Shrine> {
    fn is_called(&self, id: &Id) -> bool {
        self.site.save_id == *id || self.run.former_id.as_ref() == Some(id)
    }
}

/// What a designer sets on a respawn group: fighters who share a respawn point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RespawnSetup {
    /// Its one member. With none, it is all of its site's team who have no group of their own.
    pub fighter: Option<FighterId>,
    /// How long the fallen take to return.
    pub delay: Micros,
}

/// The shrine that a group has chosen, which may be on another map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChosenShrine {
    /// Its site's `save_id`.
    pub id: Id,
    /// Its lock.
    pub lock: Option<Id>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RespawnGroup {
    setup: RespawnSetup,
    pub chosen: Option<ChosenShrine>,
    unlocked: BTreeSet<Id>,
    /// Where each member was first seen, sorted by member.
    starts: Vec<(FighterId, Vec3)>,
    /// The dead, and when each returns.
    away: Vec<(FighterId, Micros)>,
}

impl Battle {
    /// Makes a place a shrine, or changes the one that it is.
    pub fn set_shrine(&mut self, id: PlaceId, site: Site, setup: ShrineSetup) -> Result<(), Error> {
        self.record(|| RespawnCommand::SetShrine(id, site.clone(), setup.clone()));
        let site = self.checked_site(site)?;
        let index = settle(&mut self.attached.respawn.shrines, id, site, Shrine::default);
        self.attached.respawn.shrines[index].run = setup;
        Ok(())
    }

    /// Makes a place a respawn group, or changes the one that it is. Its site's shape is unused.
    pub fn set_respawn_group(
        &mut self,
        id: PlaceId,
        site: Site,
        setup: RespawnSetup,
    ) -> Result<(), Error> {
        self.record(|| RespawnCommand::SetRespawnGroup(id, site.clone(), setup.clone()));
        let site = self.checked_site(site)?;
        Error::check_range("delay", setup.delay.seconds(), 0.0..=3600.0)?;
        let index = settle(&mut self.attached.respawn.groups, id, site, RespawnGroup::default);
        self.attached.respawn.groups[index].run.setup = setup;
        Ok(())
    }

    /// Sets the locks that are open to a group. A shrine that it has already chosen stays chosen.
    pub fn unlock_shrines(&mut self, group: PlaceId, locks: BTreeSet<Id>) -> Result<(), Error> {
        self.record(|| RespawnCommand::UnlockShrines(group, locks.clone()));
        let index = index_of(&self.attached.respawn.groups, group)?;
        self.attached.respawn.groups[index].run.unlocked = locks;
        Ok(())
    }

    /// Sends a group back to the default start, for a reason that its event carries.
    pub fn give_up_shrine(&mut self, group: PlaceId, reason: &str) -> Result<(), Error> {
        self.record(|| RespawnCommand::GiveUpShrine(group, reason.into()));
        let index = index_of(&self.attached.respawn.groups, group)?;
        self.between_steps(|fight| {
            change_shrine(fight, index, None, ShrineChange::Lost(reason.into()))
        });
        Ok(())
    }

    /// Chooses a group's respawn point, or with none the default start. Says whether it may.
    pub fn choose_shrine(
        &mut self,
        group: PlaceId,
        shrine: Option<PlaceId>,
    ) -> Result<bool, Error> {
        self.record(|| RespawnCommand::ChooseShrine(group, shrine));
        let index = index_of(&self.attached.respawn.groups, group)?;
        let shrine = shrine.map(|id| index_of(&self.attached.respawn.shrines, id)).transpose()?;
        Ok(self.between_steps(|fight| {
            let Some(shrine) = shrine else {
                change_shrine(fight, index, None, ShrineChange::Chosen);
                return true;
            };
            let Err(why) = choose(fight, index, shrine) else { return true };
            let id = fight.attached.respawn.shrines[shrine].site.save_id.clone();
            fight.tell(group, RespawnEvent::Refused(id, why));
            false
        }))
    }
}

fn choose(fight: &mut Fight, index: usize, shrine: usize) -> Result<(), Refusal> {
    let (group, shrine) =
        (&fight.attached.respawn.groups[index].run, &fight.attached.respawn.shrines[shrine]);
    if !shrine.site.enabled {
        return Err(Refusal::NotOffered);
    }
    if shrine.run.lock.as_ref().is_some_and(|lock| !group.unlocked.contains(lock)) {
        return Err(Refusal::NotYours);
    }
    if !group.chosen.as_ref().is_some_and(|chosen| shrine.is_called(&chosen.id)) {
        let (id, lock) = (shrine.site.save_id.clone(), shrine.run.lock.clone());
        change_shrine(fight, index, Some(ChosenShrine { id, lock }), ShrineChange::Chosen);
    }
    Ok(())
}

pub(crate) fn change_shrine(
    fight: &mut Fight,
    index: usize,
    chosen: Option<ChosenShrine>,
    why: ShrineChange,
) {
    let group = &mut fight.attached.respawn.groups[index];
    let (id, new) = (group.id, chosen.as_ref().map(|shrine| shrine.id.clone()));
    let old = std::mem::replace(&mut group.run.chosen, chosen).map(|shrine| shrine.id);
    if old != new {
        fight.tell(id, RespawnEvent::ShrineChanged(old, new, why));
    }
}

pub(crate) fn run_respawns(fight: &mut Fight) {
    for index in 0..fight.attached.respawn.groups.len() {
        let group = &mut fight.attached.respawn.groups[index];
        let is_active = group.is_active();
        for (id, due) in &mut group.run.away {
            if !is_active || fight.fighters.get(*id).is_some_and(|it| !it.is_active()) {
                *due += fight.now - fight.since;
            }
        }
        if is_active {
            bring_back(fight, index);
        }
    }
    touch_shrines(fight);
}

fn touch_shrines(fight: &mut Fight) {
    for shrine in 0..fight.attached.respawn.shrines.len() {
        let it = &fight.attached.respawn.shrines[shrine];
        if !it.run.chosen_by_touch || !it.is_active() {
            continue;
        }
        let touches = |fighter: &Fighter, outside| {
            outside <= 0.0 && it.site.is_level_with(fighter.world, fighter.feet().y)
        };
        for id in fight.near(&it.site, 0.0, touches) {
            if let Some(group) = fight.attached.respawn.group_of(id, &fight.fighters[id]) {
                // Walking past a locked shrine is no error.
                _ = choose(fight, group, shrine);
            }
        }
    }
}

/// Why a group's shrine changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ShrineChange {
    /// By choice.
    Chosen,
    /// The game took it away, for this reason.
    Lost(Id),
    /// A save was loaded.
    Loaded,
}

impl ShrineChange {
    /// The cause in snake case.
    pub fn id(&self) -> &str {
        match self {
            Self::Chosen => "chosen",
            Self::Lost(reason) => reason,
            Self::Loaded => "loaded",
        }
    }
}

commands! {
    /// A command about shrines and respawn groups.
    RespawnCommand {
        SetShrine(id: PlaceId, site: Site, setup: ShrineSetup) => set_shrine(id, site, setup);
        SetRespawnGroup(id: PlaceId, site: Site, setup: RespawnSetup)
            => set_respawn_group(id, site, setup);
        UnlockShrines(group: PlaceId, locks: BTreeSet<Id>) => unlock_shrines(group, locks);
        GiveUpShrine(group: PlaceId, reason: Id) => give_up_shrine(group, &reason);
        ChooseShrine(group: PlaceId, shrine: Option<PlaceId>) => choose_shrine(group, shrine);
    }
}
