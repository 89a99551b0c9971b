//! Homes that are bought or rented, and the regions that they fall with.
//!
//! The battle knows only shrines with locks, and groups that respawn at them. A home is such a
//! lock: [`Housing`] opens it for a group while the group holds the home.

mod homes;
mod regions;
mod save;

use std::collections::BTreeMap;

pub use homes::{Home, Purchase};
pub use regions::{Region, RegionView};
use riposte_core::{Battle, Error, Event, Id, Micros, PlaceId, Presence, Refusal};
pub use save::PlacesSave;
use serde::{Deserialize, Serialize};

/// Something that happened to a home or a region. A [`PlaceId`] is a respawn group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum HousingEvent {
    /// The group bought or rented this home.
    HomeGained(PlaceId, Id),
    /// The group's rent of this home ran out.
    RentEnded(PlaceId, Id),
    /// The group was refused this home or shrine.
    Refused(PlaceId, Id, Refusal),
    /// This region fell (true), or was won back.
    RegionChanged(Id, bool),
}

/// The homes and regions of one battle. Call [`Housing::update`] after each step.
///
/// It is plain data. To rewind it with the battle, put it in [`Battle::snapshot_with`]. A replay
/// plays without it, since all that it does to a fight it does by recorded calls.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Housing {
    /// By respawn group.
    owners: BTreeMap<PlaceId, homes::Owner>,
    /// The region that each swarm attacks.
    swarms: BTreeMap<PlaceId, Region>,
    regions: BTreeMap<Id, regions::RegionState>,
    /// True after all its places were absent, when another battle may have changed the save.
    regions_are_stale: bool,
    #[serde(skip)]
    events: Vec<HousingEvent>,
}

impl Housing {
    /// Catches up with a battle whose clock has moved on by `elapsed`, with these events.
    pub fn update(&mut self, battle: &mut Battle, elapsed: Micros, events: &[Event]) {
        self.update_regions(battle, events, elapsed);
        self.update_rent(battle, elapsed);
        self.update_shrines(battle);
    }

    /// What has happened since this was last called, in order.
    pub fn take_events(&mut self) -> Vec<HousingEvent> {
        std::mem::take(&mut self.events)
    }

    /// [`Battle::set_place_presence`], for a battle that has housing.
    pub fn set_place_presence(
        &mut self,
        battle: &mut Battle,
        id: PlaceId,
        presence: Presence,
    ) -> Result<(), Error> {
        battle.set_place_presence(id, presence)?;
        let is_own = self.owners.contains_key(&id) || self.swarms.contains_key(&id);
        self.regions_are_stale |= is_own && !self.is_present(battle);
        Ok(())
    }

    /// [`Battle::remove_place`], for a battle that has housing.
    pub fn remove_place(&mut self, battle: &mut Battle, id: PlaceId) {
        battle.remove_place(id);
        self.owners.remove(&id);
        self.swarms.remove(&id);
        if self.owners.is_empty() && self.swarms.is_empty() {
            self.regions.clear();
        }
    }

    fn is_present(&self, battle: &Battle) -> bool {
        self.owners.keys().chain(self.swarms.keys()).any(|&id| is_present(battle, id))
    }
}

fn is_present(battle: &Battle, id: PlaceId) -> bool {
    battle.place_presence(id).is_ok_and(|presence| presence != Presence::Absent)
}

fn is_active(battle: &Battle, id: PlaceId) -> bool {
    battle.place_presence(id) == Ok(Presence::Active)
}
