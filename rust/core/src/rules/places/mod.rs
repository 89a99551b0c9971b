//! The rules that belong to a spot on the ground: encounters and swarms, hazards, props, and the
//! shrines that the fallen return to.

mod event;
mod keeping;

pub use event::*;
pub use keeping::*;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::base::{Error, FighterId, ground};
use crate::battle::Command;
use crate::fight::{Battle, EventKind, Fight, Fighter, Presence, Site};
use crate::rules::encounters::Encounter;
use crate::rules::hazards::HazardRun;
use crate::rules::props::Prop;
use crate::rules::respawn::{RespawnGroup, Shrine};

/// A handle to a place in one battle.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PlaceId(u32);

/// A place of one kind: where it is, and how it stands.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Placed<T> {
    pub id: PlaceId,
    pub site: Site,
    pub presence: Presence,
    /// True once the saved state has been applied.
    pub recalled: bool,
    pub run: T,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Places {
    pub last_id: u32,
    pub last_seal: u32,
    pub encounters: Vec<Placed<Encounter>>,
    pub hazards: Vec<Placed<HazardRun>>,
    pub props: Vec<Placed<Prop>>,
    pub shrines: Vec<Placed<Shrine>>,
    pub groups: Vec<Placed<RespawnGroup>>,
}

impl<T> Placed<T> {
    pub(crate) fn is_active(&self) -> bool {
        self.presence == Presence::Active
    }

    pub(crate) fn is_absent(&self) -> bool {
        self.presence == Presence::Absent
    }
}

/// Each list of places is sorted by id.
pub(crate) fn index_of<T>(all: &[Placed<T>], id: PlaceId) -> Result<usize, Error> {
    all.binary_search_by_key(&id, |it| it.id).map_err(|_| Error::NoSuchPlace)
}

/// The index of the place, which is added if it is new.
pub(crate) fn settle<T>(
    all: &mut Vec<Placed<T>>,
    id: PlaceId,
    site: Site,
    new: impl FnOnce() -> T,
) -> usize {
    match all.binary_search_by_key(&id, |it| it.id) {
        Ok(index) => {
            let it = &mut all[index];
            it.recalled &= it.site.save_id == site.save_id;
            it.site = site;
            index
        }
        Err(index) => {
            let presence = Presence::Active;
            all.insert(index, Placed { id, site, presence, recalled: false, run: new() });
            index
        }
    }
}

pub(crate) fn remove<T>(all: &mut Vec<Placed<T>>, id: PlaceId) {
    if let Ok(index) = index_of(all, id) {
        all.remove(index);
    }
}

/// The fields that every kind of place has: its site, its presence and `recalled`.
type Common<'a> = (&'a mut Site, &'a mut Presence, &'a mut bool);

impl Places {
    pub(crate) fn common(&mut self, id: PlaceId) -> Result<Common<'_>, Error> {
        fn among<T>(all: &mut [Placed<T>], id: PlaceId) -> Result<Common<'_>, Error> {
            let it = &mut all[index_of(all, id)?];
            Ok((&mut it.site, &mut it.presence, &mut it.recalled))
        }
        among(&mut self.encounters, id)
            .or_else(|_| among(&mut self.hazards, id))
            .or_else(|_| among(&mut self.props, id))
            .or_else(|_| among(&mut self.shrines, id))
            .or_else(|_| among(&mut self.groups, id))
    }
}

impl Battle {
    /// A handle for a new place. A call such as [`Battle::set_hazard`] then says what it is.
    pub fn new_place(&mut self) -> PlaceId {
        self.record(Command::NewPlace);
        self.places.last_id += 1;
        PlaceId(self.places.last_id)
    }

    /// Moves and turns a place. A swarm roams on from there.
    pub fn move_place(&mut self, id: PlaceId, origin: Vec3, direction: Vec2) -> Result<(), Error> {
        self.record(|| Command::MovePlace(id, origin, direction));
        Error::check_position(origin)?;
        let (site, ..) = self.places.common(id)?;
        (site.origin, site.direction) = (origin, direction.normalize_or(Vec2::X));
        if let Ok(index) = index_of(&self.places.encounters, id) {
            self.places.encounters[index].run.roam_from(origin);
        }
        Ok(())
    }

    /// Freezes a place, or lets it go on where it was. A frozen encounter is neither won nor lost,
    /// and has no walls. One that was absent takes what the save has of it at the next recall.
    pub fn set_place_presence(&mut self, id: PlaceId, presence: Presence) -> Result<(), Error> {
        let (_, present, recalled) = self.places.common(id)?;
        let before = std::mem::replace(present, presence);
        if before == presence {
            return Ok(());
        }
        *recalled &= before != Presence::Absent;
        self.record(|| Command::SetPlacePresence(id, presence));
        if presence == Presence::Active {
            _ = self.with_encounter(id, |fight, it| fight.update_seal(it));
        }
        Ok(())
    }

    /// Whether a place is active, frozen or absent.
    pub fn place_presence(&self, id: PlaceId) -> Result<Presence, Error> {
        fn among<T>(all: &[Placed<T>], id: PlaceId) -> Result<Presence, Error> {
            Ok(all[index_of(all, id)?].presence)
        }
        let places = &self.places;
        among(&places.encounters, id)
            .or_else(|_| among(&places.groups, id))
            .or_else(|_| among(&places.hazards, id))
            .or_else(|_| among(&places.props, id))
            .or_else(|_| among(&places.shrines, id))
    }

    /// Takes a place away. An encounter lets its members go, and dismisses its enemies.
    pub fn remove_place(&mut self, id: PlaceId) {
        self.record(|| Command::RemovePlace(id));
        _ = self.with_encounter(id, |fight, it| fight.disband(it));
        let places = &mut self.places;
        remove(&mut places.encounters, id);
        remove(&mut places.hazards, id);
        remove(&mut places.props, id);
        remove(&mut places.shrines, id);
        remove(&mut places.groups, id);
    }
}

impl Fight<'_> {
    /// The end of a slice. Hazards come first, so that whom they kill counts in this slice.
    pub(crate) fn run_places(&mut self) {
        self.run_hazards();
        self.run_props();
        self.run_encounters();
        self.run_respawns();
    }

    pub(crate) fn tell(&mut self, place: PlaceId, what: PlaceEvent) {
        self.tell_of(FighterId::default(), place, what);
    }

    pub(crate) fn tell_of(&mut self, fighter: FighterId, place: PlaceId, what: PlaceEvent) {
        self.emit(fighter, EventKind::Place(place, what));
    }

    /// The living within `margin` of a site who pass `accept`, with their distance from its edge.
    pub(crate) fn near(
        &self,
        site: &Site,
        margin: f32,
        accept: impl Fn(&Fighter, f32) -> bool,
    ) -> SmallVec<[FighterId; 8]> {
        let mut found = SmallVec::new();
        let range = site.extent() + margin + self.crowd.margin();
        self.crowd.visit(ground(site.origin), range, |spot| {
            let fighter = self.fighters.get(spot.fighter);
            let fighter = fighter.filter(|it| it.is_alive() && !it.setup.stand_in);
            let fighter = fighter.filter(|it| it.is_active() && it.world == site.world);
            if fighter.is_some_and(|it| accept(it, site.distance(it.spot()))) {
                found.push(spot.fighter);
            }
            true
        });
        found
    }

    pub(crate) fn is_living(&self, id: FighterId) -> bool {
        self.fighters.get(id).is_some_and(Fighter::is_alive)
    }
}
