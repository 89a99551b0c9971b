//! What a save keeps of places. It goes by ids, so one save serves every map of a game.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{PlaceId, Placed, ShrineChange};
use crate::base::{Id, Micros};
use crate::battle::Command;
use crate::fight::{Battle, Fight};
use crate::rules::homes::Holdings;
use crate::save::SaveSection;

/// The section of a save that holds cleared encounters, latched props, regions and homes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct PlacesSave {
    done: BTreeSet<Id>,
    regions: BTreeMap<Id, SavedRegion>,
    households: BTreeMap<Id, SavedHousehold>,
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
struct SavedHousehold {
    owned: BTreeSet<Id>,
    rent_left_ms: BTreeMap<Id, Millis>,
    shrine: Option<Id>,
    shrine_home: Option<Id>,
}

fn millis(time: Micros) -> Millis {
    Millis::try_from(time.0 / 1000).unwrap_or(Millis::MAX)
}

/// A place that is as new, and has yet to hear from the save, has nothing to tell it.
fn kept<T, State: Default + PartialEq>(
    all: &[Placed<T>],
    state_of: impl Fn(&T) -> State,
) -> impl Iterator<Item = (&Id, State)> {
    all.iter().filter(|it| !it.site.save_id.is_empty() && !it.is_absent()).filter_map(move |it| {
        let state = state_of(&it.run);
        (it.recalled || state != State::default()).then_some((&it.site.save_id, state))
    })
}

/// Marks a place as recalled, and returns its id if the save has a say on it now.
fn due<T>(it: &mut Placed<T>, everything: bool) -> Option<Id> {
    let is_new = !std::mem::replace(&mut it.recalled, true) && !it.is_absent();
    Some(it.site.save_id.clone()).filter(|id| !id.is_empty() && (everything || is_new))
}

impl Battle {
    /// Writes the places that are here into a save. What it has of others stays.
    pub fn store_places(&self, save: &mut PlacesSave) {
        let places = &self.places;
        let encounters = kept(&places.encounters, |it| it.won);
        let props = kept(&places.props, |it| it.setup.latches && it.view.is_on);
        let all: Vec<_> = encounters.chain(props).collect();
        for (id, _) in &all {
            save.done.remove(*id);
        }
        save.done.extend(all.into_iter().filter(|(_, done)| *done).map(|(id, _)| id.clone()));
        for it in places.sieges.iter().filter(|_| places.has_regions_present()) {
            let saved = SavedRegion { fallen: it.fallen, besieged_ms: millis(it.lasted) };
            save.regions.insert(it.region.clone(), saved);
        }
        for (id, holdings) in kept(&places.households, |it| it.holdings.clone()) {
            let Holdings { owned, rented, chosen } = holdings;
            let rent_left_ms = rented.into_iter().map(|(id, left)| (id, millis(left))).collect();
            let (shrine, home) = chosen.unzip();
            let saved = SavedHousehold { owned, rent_left_ms, shrine, shrine_home: home.flatten() };
            save.households.insert(id.clone(), saved);
        }
    }

    /// Makes every place as a save has it. Fights in progress at kept places are reset.
    pub fn restore_places(&mut self, save: &PlacesSave) {
        self.record(|| Command::RestorePlaces(save.clone()));
        self.between_steps(|fight| fight.recall(save, true));
    }

    /// Makes an encounter cleared, or a latching prop on, as a save would. Nothing is paid.
    pub fn mark_done(&mut self, id: PlaceId) {
        self.record(|| Command::MarkDone(id));
        _ = self.with_encounter(id, |fight, it| fight.recall_encounter(it, true));
        if let Ok(index) = super::index_of(&self.places.props, id) {
            self.between_steps(|fight| fight.recall_prop(index, true));
        }
    }

    /// Gives places that were added since the last of these two calls what a save has of them.
    pub fn recall_places(&mut self, save: &PlacesSave) {
        self.record(|| Command::RecallPlaces(save.clone()));
        self.between_steps(|fight| fight.recall(save, false));
    }
}

impl Fight<'_> {
    fn recall(&mut self, save: &PlacesSave, everything: bool) {
        // A place that is back, and was done when it left, goes on as it was.
        let done = |id: Option<Id>, was_done: bool| {
            Some(save.done.contains(&id?)).filter(|&done| (done && !was_done) || everything)
        };
        for index in 0..self.places.encounters.len() {
            let it = &mut self.places.encounters[index];
            if let Some(won) = done(due(it, everything), it.run.won) {
                self.at_encounter(index, |fight, it| fight.recall_encounter(it, won));
            }
        }
        for index in 0..self.places.props.len() {
            let it = &mut self.places.props[index];
            if let Some(on) = done(due(it, everything), it.run.view.is_on) {
                self.recall_prop(index, on);
            }
        }
        self.recall_regions(save, everything);
        for index in 0..self.places.households.len() {
            let Some(id) = due(&mut self.places.households[index], everything) else { continue };
            let saved = save.households.get(&id).cloned();
            let Some(saved) = saved.or_else(|| everything.then(SavedHousehold::default)) else {
                continue;
            };
            let holdings = &mut self.places.households[index].run.holdings;
            let rented = saved.rent_left_ms.into_iter();
            holdings.rented = rented.map(|(id, ms)| (id, Micros::from_millis(ms.into()))).collect();
            holdings.owned = saved.owned;
            let chosen = saved.shrine.map(|shrine| (shrine, saved.shrine_home));
            self.change_shrine(index, chosen, ShrineChange::Loaded);
            self.keep_shrine(index);
        }
    }

    fn recall_regions(&mut self, save: &PlacesSave, everything: bool) {
        let is_back = self.places.sieges_are_stale && self.places.has_regions_present();
        self.places.sieges_are_stale &= !is_back;
        let everything = everything || is_back;
        let known: BTreeSet<Id> = self.places.sieges.iter().map(|it| it.region.clone()).collect();
        let all: BTreeSet<&Id> = known.iter().chain(save.regions.keys()).collect();
        for region in all.into_iter().filter(|&region| everything || !known.contains(region)) {
            let saved = save.regions.get(region).copied().unwrap_or_default();
            self.set_fallen(region, saved.fallen);
            self.places.siege(region).lasted = Micros::from_millis(saved.besieged_ms.into());
        }
    }
}
