//! Respawning: groups of fighters whose dead come back, and the shrines that they come back at.

mod returning;
mod view;

pub use view::*;

use std::collections::BTreeSet;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::base::{Error, FighterId, Id, Micros};
use crate::battle::Command;
use crate::fight::{Battle, Fight, Fighter, Site};
use crate::rules::places::{
    PlaceEvent, PlaceId, PlaceRefusal, Placed, ShrineChange, index_of, settle,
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
        self.record(|| Command::SetShrine(id, site.clone(), setup.clone()));
        let index = settle(&mut self.places.shrines, id, site.checked()?, Shrine::default);
        self.places.shrines[index].run = setup;
        Ok(())
    }

    /// Makes a place a respawn group, or changes the one that it is. Its site's shape is unused.
    pub fn set_respawn_group(
        &mut self,
        id: PlaceId,
        site: Site,
        setup: RespawnSetup,
    ) -> Result<(), Error> {
        self.record(|| Command::SetRespawnGroup(id, site.clone(), setup.clone()));
        let site = site.checked()?;
        Error::check_range("delay", setup.delay.seconds(), 0.0..=3600.0)?;
        let index = settle(&mut self.places.groups, id, site, RespawnGroup::default);
        self.places.groups[index].run.setup = setup;
        Ok(())
    }

    /// Sets the locks that are open to a group. A shrine that it has already chosen stays chosen.
    pub fn unlock_shrines(&mut self, group: PlaceId, locks: BTreeSet<Id>) -> Result<(), Error> {
        self.record(|| Command::UnlockShrines(group, locks.clone()));
        let index = index_of(&self.places.groups, group)?;
        self.places.groups[index].run.unlocked = locks;
        Ok(())
    }

    /// Sends a group back to the default start, for a reason that its event carries.
    pub fn give_up_shrine(&mut self, group: PlaceId, reason: &str) -> Result<(), Error> {
        self.record(|| Command::GiveUpShrine(group, reason.into()));
        let index = index_of(&self.places.groups, group)?;
        self.between_steps(|fight| {
            fight.change_shrine(index, None, ShrineChange::Lost(reason.into()))
        });
        Ok(())
    }

    /// Chooses a group's respawn point, or with none the default start. Says whether it may.
    pub fn choose_shrine(
        &mut self,
        group: PlaceId,
        shrine: Option<PlaceId>,
    ) -> Result<bool, Error> {
        self.record(|| Command::ChooseShrine(group, shrine));
        let index = index_of(&self.places.groups, group)?;
        let shrine = shrine.map(|id| index_of(&self.places.shrines, id)).transpose()?;
        Ok(self.between_steps(|fight| {
            let Some(shrine) = shrine else {
                fight.change_shrine(index, None, ShrineChange::Chosen);
                return true;
            };
            let Err(why) = fight.choose(index, shrine) else { return true };
            let id = fight.places.shrines[shrine].site.save_id.clone();
            fight.tell(group, PlaceEvent::Refused(id, why));
            false
        }))
    }
}

impl Fight<'_> {
    fn choose(&mut self, index: usize, shrine: usize) -> Result<(), PlaceRefusal> {
        let (group, shrine) = (&self.places.groups[index].run, &self.places.shrines[shrine]);
        if !shrine.site.enabled {
            return Err(PlaceRefusal::NotOffered);
        }
        if shrine.run.lock.as_ref().is_some_and(|lock| !group.unlocked.contains(lock)) {
            return Err(PlaceRefusal::NotYours);
        }
        if !group.chosen.as_ref().is_some_and(|chosen| shrine.is_called(&chosen.id)) {
            let (id, lock) = (shrine.site.save_id.clone(), shrine.run.lock.clone());
            self.change_shrine(index, Some(ChosenShrine { id, lock }), ShrineChange::Chosen);
        }
        Ok(())
    }

    pub(crate) fn change_shrine(
        &mut self,
        index: usize,
        chosen: Option<ChosenShrine>,
        why: ShrineChange,
    ) {
        let group = &mut self.places.groups[index];
        let (id, new) = (group.id, chosen.as_ref().map(|shrine| shrine.id.clone()));
        let old = std::mem::replace(&mut group.run.chosen, chosen).map(|shrine| shrine.id);
        if old != new {
            self.tell(id, PlaceEvent::ShrineChanged(old, new, why));
        }
    }

    pub(crate) fn run_respawns(&mut self) {
        for index in 0..self.places.groups.len() {
            let group = &mut self.places.groups[index];
            let is_active = group.is_active();
            for (id, due) in &mut group.run.away {
                if !is_active || self.fighters.get(*id).is_some_and(|it| !it.is_active()) {
                    *due += self.now - self.since;
                }
            }
            if is_active {
                self.bring_back(index);
            }
        }
        self.touch_shrines();
    }

    fn touch_shrines(&mut self) {
        for shrine in 0..self.places.shrines.len() {
            let it = &self.places.shrines[shrine];
            if !it.run.chosen_by_touch || !it.is_active() {
                continue;
            }
            let touches = |fighter: &Fighter, outside| {
                outside <= 0.0 && it.site.is_level_with(fighter.world, fighter.position.y)
            };
            for id in self.near(&it.site, 0.0, touches) {
                if let Some(group) = self.places.group_of(id, &self.fighters[id]) {
                    // Walking past a locked shrine is no error.
                    _ = self.choose(group, shrine);
                }
            }
        }
    }
}
