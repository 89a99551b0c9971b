//! The `places` section of a save. It goes by ids, so one save serves every map of a game.

use std::collections::{BTreeMap, BTreeSet};

use riposte_core::{Battle, ChosenShrine, Id, Micros, PlaceId, PlacesProgress, SaveSection};
use serde::{Deserialize, Serialize};

use super::regions::RegionState;
use super::{Housing, is_present};

/// What a save keeps of cleared encounters, latched props, chosen shrines, homes and regions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct PlacesSave {
    done: BTreeSet<Id>,
    regions: BTreeMap<Id, SavedRegion>,
    #[serde(rename = "households")]
    groups: BTreeMap<Id, SavedGroup>,
}

impl SaveSection for PlacesSave {
    const NAME: &'static str = "places";
}

/// Whole milliseconds, whose range keeps a damaged save from overflowing the clock.
type Millis = u32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct SavedRegion {
    fallen: bool,
    besieged_ms: Millis,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct SavedGroup {
    owned: BTreeSet<Id>,
    rent_left_ms: BTreeMap<Id, Millis>,
    shrine: Option<Id>,
    shrine_home: Option<Id>,
}

fn millis(time: Micros) -> Millis {
    Millis::try_from(time.0 / 1000).unwrap_or(Millis::MAX)
}

impl PlacesSave {
    /// The part that the battle itself keeps.
    fn progress(&self) -> PlacesProgress {
        let mut shrines = BTreeMap::new();
        for (id, group) in &self.groups {
            let lock = group.shrine_home.clone();
            shrines.insert(id.clone(), group.shrine.clone().map(|id| ChosenShrine { id, lock }));
        }
        PlacesProgress { done: self.done.clone(), shrines }
    }
}

impl Housing {
    /// Writes the places that are in the battle into a save. What it has of others stays.
    pub fn store(&self, battle: &Battle, save: &mut PlacesSave) {
        let mut progress = save.progress();
        battle.store_places(&mut progress);
        save.done = progress.done;
        for (id, chosen) in progress.shrines {
            let saved = save.groups.entry(id).or_default();
            saved.shrine_home = chosen.as_ref().and_then(|it| it.lock.clone());
            saved.shrine = chosen.map(|it| it.id);
        }
        for (&id, owner) in &self.owners {
            let Ok(group) = battle.respawn_group(id) else { continue };
            // A group that has nothing, and has yet to read the save, must not empty it.
            let knows = group.is_loaded() || !owner.owned.is_empty() || !owner.rented.is_empty();
            if knows && is_present(battle, id) && !group.save_id().is_empty() {
                let saved = save.groups.entry(group.save_id().clone()).or_default();
                saved.owned = owner.owned.clone();
                let rented = owner.rented.iter();
                saved.rent_left_ms = rented.map(|(id, &left)| (id.clone(), millis(left))).collect();
            }
        }
        if self.is_present(battle) {
            for (id, &RegionState { fallen, attacked_for }) in &self.regions {
                let besieged_ms = millis(attacked_for);
                save.regions.insert(id.clone(), SavedRegion { fallen, besieged_ms });
            }
        }
    }

    /// Makes every place as a save has it. Fights in progress at kept places are reset.
    pub fn restore(&mut self, battle: &mut Battle, save: &PlacesSave) {
        let groups = battle.restore_places(&save.progress());
        self.load(battle, save, &groups, true);
    }

    /// Gives what a save has of them to the places that have not yet read one.
    pub fn restore_new(&mut self, battle: &mut Battle, save: &PlacesSave) {
        let groups = battle.restore_new_places(&save.progress());
        self.load(battle, save, &groups, false);
    }

    fn load(&mut self, battle: &mut Battle, save: &PlacesSave, groups: &[PlaceId], all: bool) {
        let is_back = self.regions_are_stale && self.is_present(battle);
        self.regions_are_stale &= !is_back;
        let regions: BTreeSet<Id> =
            self.regions.keys().chain(save.regions.keys()).cloned().collect();
        for id in regions {
            if all || is_back || !self.regions.contains_key(&id) {
                let SavedRegion { fallen, besieged_ms } =
                    save.regions.get(&id).copied().unwrap_or_default();
                let attacked_for = Micros::from_millis(besieged_ms.into());
                self.set_state(&id, RegionState { fallen, attacked_for });
            }
        }
        for &id in groups {
            let (Ok(group), Some(owner)) = (battle.respawn_group(id), self.owners.get_mut(&id))
            else {
                continue;
            };
            let saved = save.groups.get(group.save_id()).cloned().unwrap_or_default();
            let rented = saved.rent_left_ms.into_iter();
            owner.rented = rented.map(|(id, ms)| (id, Micros::from_millis(ms.into()))).collect();
            owner.owned = saved.owned;
        }
        self.update_shrines(battle);
    }
}
