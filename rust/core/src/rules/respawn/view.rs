//! What a game can ask about shrines and respawn groups.

use std::collections::BTreeSet;

use glam::Vec3;

use super::{ChosenShrine, RespawnGroup, ShrineSetup};
use crate::base::{Error, FighterId, Id, Micros};
use crate::fight::{Battle, PlaceId, Site, index_of};

/// A group, as a game shows it.
#[derive(Clone, Copy)]
pub struct RespawnView<'a> {
    battle: &'a Battle,
    index: usize,
}

impl Battle {
    /// Looks at a group.
    pub fn respawn_group(&self, id: PlaceId) -> Result<RespawnView<'_>, Error> {
        Ok(RespawnView { battle: self, index: index_of(&self.attached.respawn.groups, id)? })
    }

    /// The group that a fighter belongs to.
    pub fn respawn_group_of(&self, id: FighterId) -> Option<PlaceId> {
        let index = self.attached.respawn.group_of(id, self.fighter(id).ok()?.fighter)?;
        Some(self.attached.respawn.groups[index].id)
    }

    /// Looks at a shrine.
    pub fn shrine(&self, id: PlaceId) -> Result<(&Site, &ShrineSetup), Error> {
        let shrine = &self.attached.respawn.shrines[index_of(&self.attached.respawn.shrines, id)?];
        Ok((&shrine.site, &shrine.run))
    }

    /// Whether any group has chosen this shrine.
    pub fn is_shrine_chosen(&self, id: PlaceId) -> bool {
        let groups = self.attached.respawn.groups.iter();
        let mut chosen = groups.filter_map(|it| it.run.chosen.as_ref());
        let shrine = self.attached.respawn.shrines.iter().find(|it| it.id == id);
        shrine.is_some_and(|shrine| chosen.any(|it| shrine.is_called(&it.id)))
    }
}

impl RespawnView<'_> {
    fn run(&self) -> &RespawnGroup {
        &self.battle.attached.respawn.groups[self.index].run
    }

    /// What a save knows it by.
    pub fn save_id(&self) -> &Id {
        &self.battle.attached.respawn.groups[self.index].site.save_id
    }

    /// Whether a save has been applied to it.
    pub fn is_loaded(&self) -> bool {
        self.battle.attached.respawn.groups[self.index].is_loaded
    }

    /// The shrine that it has chosen, whether or not that is in this battle.
    pub fn chosen(&self) -> Option<&ChosenShrine> {
        self.run().chosen.as_ref()
    }

    /// The locks that are open to it.
    pub fn unlocked(&self) -> &BTreeSet<Id> {
        &self.run().unlocked
    }

    /// The shrine that its members would return to: the chosen one, or else the default start.
    pub fn shrine(&self) -> Option<PlaceId> {
        self.battle.attached.respawn.shrine_of(self.index).map(|shrine| shrine.id)
    }

    /// Where a member would return to. With no shrine, that is where it was first seen.
    pub fn respawn_point(&self, id: FighterId) -> Option<Vec3> {
        let here = || Some(self.battle.fighter(id).ok()?.position());
        self.battle.attached.respawn.respawn_point(self.index, id).or_else(here)
    }

    /// How long until a member who is dead returns.
    pub fn returns_in(&self, id: FighterId) -> Option<Micros> {
        let away = self.run().away.iter().find(|&&(away, _)| away == id);
        away.map(|&(_, due)| due - self.battle.now())
    }
}
