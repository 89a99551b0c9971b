use glam::Vec3;

use super::{Home, Household};
use crate::base::{Error, FighterId, Micros};
use crate::fight::Battle;
use crate::rules::places::{PlaceId, index_of};

/// A household, as a game shows it.
#[derive(Clone, Copy)]
pub struct HouseholdView<'a> {
    battle: &'a Battle,
    index: usize,
}

impl Battle {
    /// Looks at a household.
    pub fn household(&self, id: PlaceId) -> Result<HouseholdView<'_>, Error> {
        Ok(HouseholdView { battle: self, index: index_of(&self.places.households, id)? })
    }

    /// The household that a fighter belongs to.
    pub fn household_of(&self, id: FighterId) -> Option<PlaceId> {
        let index = self.places.household_of(id, self.fighter(id).ok()?.fighter)?;
        Some(self.places.households[index].id)
    }

    /// Whether any household has chosen this shrine.
    pub fn is_shrine_chosen(&self, id: PlaceId) -> bool {
        let households = self.places.households.iter();
        let mut chosen = households.filter_map(|it| it.run.holdings.chosen.as_ref());
        let shrine = self.places.shrines.iter().find(|it| it.id == id);
        shrine.is_some_and(|shrine| chosen.any(|(id, _)| shrine.is_called(id)))
    }
}

impl HouseholdView<'_> {
    fn run(&self) -> &Household {
        &self.battle.places.households[self.index].run
    }

    /// Whether it owns this home.
    pub fn owns(&self, home: &str) -> bool {
        self.run().holdings.owned.contains(home)
    }

    /// How long this home's rent is paid for.
    pub fn rent_left(&self, home: &str) -> Micros {
        self.run().holdings.rented.get(home).copied().unwrap_or_default()
    }

    /// Whether this home's region has fallen.
    pub fn has_fallen(&self, home: &Home) -> bool {
        self.battle.places.has_fallen(home)
    }

    /// The shrine that its members would return to: the chosen one, or else the default start.
    pub fn shrine(&self) -> Option<PlaceId> {
        self.battle.places.shrine_of(self.index).map(|shrine| shrine.id)
    }

    /// Where a member would return to. With no shrine, that is where it was first seen.
    pub fn respawn_point(&self, id: FighterId) -> Option<Vec3> {
        let here = || Some(self.battle.fighter(id).ok()?.position());
        self.battle.places.respawn_point(self.index, id).or_else(here)
    }

    /// How long until a member who has burst returns.
    pub fn returns_in(&self, id: FighterId) -> Option<Micros> {
        let away = self.run().away.iter().find(|&&(away, _)| away == id);
        away.map(|&(_, due)| due - self.battle.now())
    }
}
