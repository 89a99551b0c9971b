//! Regions, which fall to the swarms that roam them and are won back.

use riposte_core::data::schema::Describe;
use riposte_core::{
    Battle, EncounterEvent, EncounterState, Event, EventKind, Id, Micros, PlaceEvent, PlaceId,
};
use serde::{Deserialize, Serialize};

use super::{Housing, HousingEvent, is_active, is_present};

/// A part of the land.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Region {
    /// The name that files, scenes and saves know it by.
    pub id: Id,
    /// What the player reads.
    pub name: String,
    /// How long swarms must roam it for it to fall. At 0 only a script makes it fall.
    pub holds_for: Micros,
}

/// A region, as a game shows it.
#[derive(Clone, Copy, Debug)]
pub struct RegionView {
    /// Whether the swarms have it.
    pub fallen: bool,
    /// How many swarms attack it.
    pub swarms: usize,
    /// How much longer it holds out.
    pub time_left: Micros,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct RegionState {
    pub fallen: bool,
    /// How long swarms have roamed it.
    pub attacked_for: Micros,
}

impl Housing {
    /// Sets the region that a swarm attacks.
    pub fn set_swarm_region(&mut self, swarm: PlaceId, region: Option<&Region>) {
        match region {
            Some(region) => self.swarms.insert(swarm, region.clone()),
            None => self.swarms.remove(&swarm),
        };
    }

    /// How a region stands.
    pub fn region(&self, battle: &Battle, region: &Region) -> RegionView {
        let state = self.regions.get(&region.id).copied().unwrap_or_default();
        let left = if state.fallen { Micros::ZERO } else { region.holds_for - state.attacked_for };
        let swarms = self.count_swarms(battle, &region.id);
        RegionView { fallen: state.fallen, swarms, time_left: left.max(Micros::ZERO) }
    }

    /// Whether a home's region, if it has one, has fallen.
    pub fn has_fallen(&self, region: Option<&Id>) -> bool {
        region.and_then(|id| self.regions.get(id)).is_some_and(|state| state.fallen)
    }

    /// Makes a region fall, or frees it with all its time to hold out again.
    pub fn set_region_fallen(&mut self, battle: &mut Battle, region: &Region, fallen: bool) {
        self.set_state(&region.id, RegionState { fallen, attacked_for: Micros::ZERO });
        self.update_shrines(battle);
    }

    pub(super) fn set_state(&mut self, region: &Id, state: RegionState) {
        let before = self.regions.insert(region.clone(), state).unwrap_or_default();
        if before.fallen != state.fallen {
            self.events.push(HousingEvent::RegionChanged(region.clone(), state.fallen));
        }
    }

    pub(super) fn update_regions(&mut self, battle: &Battle, events: &[Event], elapsed: Micros) {
        if self.swarms.is_empty() {
            return;
        }
        for event in events {
            if let EventKind::Place(swarm, PlaceEvent::Encounter(EncounterEvent::Cleared)) =
                event.what
                && let Some(region) = self.swarms.get(&swarm).map(|region| region.id.clone())
                && self.count_swarms(battle, &region) == 0
            {
                self.set_state(&region, RegionState::default());
            }
        }
        // A region's clock runs once, however many swarms roam it.
        let mut attacked: Vec<(Id, Micros)> = Vec::new();
        for (&swarm, region) in &self.swarms {
            let roams = state_of(battle, swarm) == Some(EncounterState::Waiting);
            if roams && is_active(battle, swarm) && attacked.iter().all(|it| it.0 != region.id) {
                attacked.push((region.id.clone(), region.holds_for));
            }
        }
        for (region, holds_for) in attacked {
            let state = self.regions.entry(region.clone()).or_default();
            if state.fallen || holds_for == Micros::ZERO {
                continue;
            }
            state.attacked_for += elapsed;
            if state.attacked_for >= holds_for {
                self.set_state(&region, RegionState { fallen: true, attacked_for: Micros::ZERO });
            }
        }
    }

    fn count_swarms(&self, battle: &Battle, region: &Id) -> usize {
        let stands =
            |swarm| state_of(battle, swarm).is_some_and(|it| it != EncounterState::Cleared);
        let own = self.swarms.iter().filter(|(_, attacked)| attacked.id == *region);
        own.filter(|&(&swarm, _)| is_present(battle, swarm) && stands(swarm)).count()
    }
}

/// `None` for a swarm that is disabled or gone.
fn state_of(battle: &Battle, swarm: PlaceId) -> Option<EncounterState> {
    let swarm = battle.encounter(swarm).ok()?;
    swarm.site().enabled.then(|| swarm.state())
}
