//! Places: things that belong to a spot on the ground, such as a hazard. Each kind is a rule that
//! keeps its own list. This is what they share: an id, a site, presence and their part in a save.

use std::any::Any;

use glam::{Vec2, Vec3};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Battle, Fight, FightCommand, Layers, Presence, Stages};
use crate::base::{Error, FighterId, ground, has_sound_numbers};
use crate::fight::{Fighter, Site};

/// How far into the screen a fighter may stand from an upright site.
const DEPTH: f32 = 2.0;

/// A handle to a place in one battle.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PlaceId(#[serde(deserialize_with = "crate::base::translated_place")] pub(crate) u32);

/// A place of one kind: where it is, and how it stands.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Placed<T: ?Sized> {
    pub id: PlaceId,
    pub site: Site,
    pub presence: Presence,
    /// True once the saved state has been applied.
    pub is_loaded: bool,
    pub run: T,
}

impl<T: ?Sized> Placed<T> {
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
            it.is_loaded &= it.site.save_id == site.save_id;
            it.site = site;
            index
        }
        Err(index) => {
            let presence = Presence::Active;
            all.insert(index, Placed { id, site, presence, is_loaded: false, run: new() });
            index
        }
    }
}

/// A rule's list of places, as the fight sees it.
pub(crate) trait PlaceList {
    fn find(&self, id: PlaceId) -> Option<&Placed<dyn Any>>;
    fn find_mut(&mut self, id: PlaceId) -> Option<&mut Placed<dyn Any>>;
    fn forget(&mut self, id: PlaceId);
    fn stand(&mut self, is_upright: bool);
    fn ids(&self) -> Vec<PlaceId>;
    fn encode(&self, id: PlaceId) -> Option<Vec<u8>>;
    /// Takes what [`Self::encode`] gave as the place with this id, unless the bytes are bad.
    fn decode(&mut self, id: PlaceId, bytes: &[u8]) -> Option<()>;
}

impl<T: Any + Serialize + DeserializeOwned> PlaceList for Vec<Placed<T>> {
    fn find(&self, id: PlaceId) -> Option<&Placed<dyn Any>> {
        Some(&self[index_of(self, id).ok()?])
    }

    fn find_mut(&mut self, id: PlaceId) -> Option<&mut Placed<dyn Any>> {
        let index = index_of(self, id).ok()?;
        Some(&mut self[index])
    }

    fn forget(&mut self, id: PlaceId) {
        if let Ok(index) = index_of(self, id) {
            self.remove(index);
        }
    }

    fn stand(&mut self, is_upright: bool) {
        self.iter_mut().for_each(|it| it.site.is_upright = is_upright);
    }

    fn ids(&self) -> Vec<PlaceId> {
        self.iter().map(|it| it.id).collect()
    }

    fn encode(&self, id: PlaceId) -> Option<Vec<u8>> {
        postcard::to_allocvec(&self[index_of(self, id).ok()?]).ok()
    }

    fn decode(&mut self, id: PlaceId, bytes: &[u8]) -> Option<()> {
        let place = Placed { id, ..postcard::from_bytes(bytes).ok().filter(has_sound_numbers)? };
        self.forget(id);
        self.insert(self.partition_point(|it| it.id < id), place);
        Some(())
    }
}

impl Battle {
    pub(crate) fn place_mut(&mut self, id: PlaceId) -> Result<&mut Placed<dyn Any>, Error> {
        let mut lists = Layers::places_mut(&mut self.attached).into_iter();
        lists.find_map(|list| list.find_mut(id)).ok_or(Error::NoSuchPlace)
    }

    pub(crate) fn checked_site(&self, site: Site) -> Result<Site, Error> {
        site.checked(self.settings.side_on)
    }

    /// A handle for a new place. A call such as [`Battle::set_hazard`] then says what it is.
    pub fn new_place(&mut self) -> PlaceId {
        self.record(FightCommand::NewPlace);
        self.last_place = self.last_place.wrapping_add(1);
        PlaceId(self.last_place)
    }

    /// Moves and turns a place. A swarm roams on from there.
    pub fn move_place(&mut self, id: PlaceId, origin: Vec3, direction: Vec2) -> Result<(), Error> {
        self.record(|| FightCommand::MovePlace(id, origin, direction));
        Error::check_position(origin)?;
        let site = &mut self.place_mut(id)?.site;
        (site.origin, site.direction) = (origin, direction.normalize_or(Vec2::X));
        self.between_steps(|fight| Layers::place_moved(fight, id, origin));
        Ok(())
    }

    /// Freezes a place, or lets it go on where it was. A frozen encounter is neither won nor lost,
    /// and has no walls. One that was absent takes what the save has of it when new places are next restored.
    pub fn set_place_presence(&mut self, id: PlaceId, presence: Presence) -> Result<(), Error> {
        let place = self.place_mut(id)?;
        let before = std::mem::replace(&mut place.presence, presence);
        if before == presence {
            return Ok(());
        }
        place.is_loaded &= before != Presence::Absent;
        self.record(|| FightCommand::SetPlacePresence(id, presence));
        if presence == Presence::Active {
            self.between_steps(|fight| Layers::place_resumed(fight, id));
        }
        Ok(())
    }

    /// Whether a place is active, frozen or absent.
    pub fn place_presence(&self, id: PlaceId) -> Result<Presence, Error> {
        let place = Layers::places(&self.attached).into_iter().find_map(|list| list.find(id));
        place.map(|it| it.presence).ok_or(Error::NoSuchPlace)
    }

    /// Takes a place away. An encounter lets its members go, and dismisses its enemies.
    pub fn remove_place(&mut self, id: PlaceId) {
        self.record(|| FightCommand::RemovePlace(id));
        self.between_steps(|fight| Layers::place_removing(fight, id));
        for list in Layers::places_mut(&mut self.attached) {
            list.forget(id);
        }
    }
}

impl Fight<'_> {
    /// Emits an event of a place that concerns no fighter.
    pub fn tell<T>(&mut self, place: PlaceId, what: T)
    where
        <Layers as Stages>::Event: From<(FighterId, (PlaceId, T))>,
    {
        self.tell_of(FighterId::default(), place, what);
    }

    pub fn tell_of<T>(&mut self, fighter: FighterId, place: PlaceId, what: T)
    where
        <Layers as Stages>::Event: From<(FighterId, (PlaceId, T))>,
    {
        self.emit(fighter, (place, what));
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
        // An upright site takes no heed of depth.
        let range = range + if site.is_upright { DEPTH } else { 0.0 };
        self.crowd.visit(ground(site.origin), range, |spot| {
            let fighter = self.fighters.get(spot.fighter);
            let fighter = fighter.filter(|it| it.is_alive() && !it.setup.stand_in);
            let fighter = fighter.filter(|it| it.is_active() && it.world == site.world);
            if fighter.is_some_and(|it| accept(it, site.distance_to(self.data, it))) {
                found.push(spot.fighter);
            }
            true
        });
        found
    }
}
