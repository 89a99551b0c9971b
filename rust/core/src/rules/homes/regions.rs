//! Regions, which fall to the swarms that roam them and are won back.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Home;
use crate::base::{Error, FighterId, Id, Micros};
use crate::battle::Command;
use crate::data::schema::Describe;
use crate::data::{Library, Ref, Rules};
use crate::fight::{Battle, EventKind, Fight};
use crate::rules::encounters::EncounterState;
use crate::rules::places::Places;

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
#[non_exhaustive]
pub struct RegionView<'a> {
    /// Its data.
    pub region: &'a Region,
    /// Whether the swarms have it.
    pub fallen: bool,
    /// How many besiege it.
    pub swarms: usize,
    /// How much longer it holds out.
    pub time_left: Micros,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Siege {
    pub region: Id,
    pub fallen: bool,
    pub lasted: Micros,
    /// So that the clock runs once in a slice, however many swarms there are.
    pub counted_at: Micros,
}

impl Places {
    pub(crate) fn has_fallen(&self, home: &Home) -> bool {
        self.sieges.iter().any(|it| it.fallen && home.region.as_ref() == Some(&it.region))
    }

    pub(crate) fn siege(&mut self, region: &Id) -> &mut Siege {
        let index = self.sieges.iter().position(|it| it.region == *region).unwrap_or_else(|| {
            self.sieges.push(Siege { region: region.clone(), ..Siege::default() });
            self.sieges.len() - 1
        });
        &mut self.sieges[index]
    }

    fn besiegers(&self, data: &Library, region: &str) -> usize {
        let all = self.encounters.iter().filter(|it| !it.is_absent());
        let standing = all.filter(|it| it.site.enabled && it.run.state != EncounterState::Cleared);
        standing.filter_map(|it| it.run.region()).filter(|&it| data.get(it).id == region).count()
    }
}

impl Battle {
    /// Looks at one of the regions in `rules`.
    pub fn region<'a>(&self, rules: &'a Rules, id: &str) -> Result<RegionView<'a>, Error> {
        let region = rules.region(id)?;
        let siege = self.places.sieges.iter().find(|it| it.region == id);
        let (fallen, lasted) = siege.map(|it| (it.fallen, it.lasted)).unwrap_or_default();
        let left = if fallen { Micros::ZERO } else { region.holds_for - lasted };
        let swarms = self.places.besiegers(&self.data, id);
        Ok(RegionView { region, fallen, swarms, time_left: left.max(Micros::ZERO) })
    }

    /// Makes a region fall, or frees it with all its time to hold out again.
    pub fn set_region_fallen(
        &mut self,
        rules: &Arc<Rules>,
        id: &str,
        fallen: bool,
    ) -> Result<(), Error> {
        self.record(|| Command::SetRegionFallen(rules.into(), id.into(), fallen));
        let region = rules.region(id)?;
        self.between_steps(|fight| fight.set_fallen(&region.id, fallen));
        Ok(())
    }
}

impl Fight<'_> {
    pub(crate) fn run_sieges(&mut self) {
        for index in 0..self.places.encounters.len() {
            let it = &self.places.encounters[index];
            let roams =
                it.site.enabled && it.is_active() && it.run.state == EncounterState::Waiting;
            let Some(region) = it.run.region().filter(|_| roams) else { continue };
            let region = self.data.get(region);
            let siege = self.places.siege(&region.id);
            if siege.fallen || siege.counted_at == self.now || region.holds_for == Micros::ZERO {
                continue;
            }
            (siege.lasted, siege.counted_at) = (siege.lasted + (self.now - self.since), self.now);
            if siege.lasted >= region.holds_for {
                self.set_fallen(&region.id, true);
            }
        }
    }

    /// One of a region's swarms is destroyed, and may have been the last.
    pub(crate) fn relieve(&mut self, region: Ref<Region>) {
        let region = &self.data.get(region).id;
        if self.places.besiegers(self.data, region) == 0 {
            self.set_fallen(region, false);
        }
    }

    pub(crate) fn set_fallen(&mut self, region: &Id, fallen: bool) {
        let siege = self.places.siege(region);
        siege.lasted = Micros::ZERO;
        if std::mem::replace(&mut siege.fallen, fallen) != fallen {
            self.emit(FighterId::default(), EventKind::RegionChanged(region.clone(), fallen));
            (0..self.places.households.len()).for_each(|index| self.keep_shrine(index));
        }
    }
}
