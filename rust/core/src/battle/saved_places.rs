//! What a save keeps of places. It goes by ids, so one save serves every map of a game.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::base::Id;
use crate::fight::{Battle, Fight, PlaceId, Placed, commands, index_of};
use crate::rules::encounters::{at_encounter, load_encounter};
use crate::rules::props::load_prop;
use crate::rules::respawn::{ChosenShrine, ShrineChange, change_shrine};

/// What outlasts a battle of its places, each by its `save_id`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlacesProgress {
    /// The encounters that were won, and the latching props that are on.
    pub done: BTreeSet<Id>,
    /// What each respawn group has chosen.
    pub shrines: BTreeMap<Id, Option<ChosenShrine>>,
}

/// A place that is as new, and has not had the saved state yet, must not overwrite it.
fn kept<T, State: Default + PartialEq>(
    all: &[Placed<T>],
    state_of: impl Fn(&T) -> State,
) -> impl Iterator<Item = (&Id, State)> {
    all.iter().filter(|it| !it.site.save_id.is_empty() && !it.is_absent()).filter_map(move |it| {
        let state = state_of(&it.run);
        (it.is_loaded || state != State::default()).then_some((&it.site.save_id, state))
    })
}

/// Marks a place as loaded, and returns its id if the saved state is to be applied now.
fn due<T>(it: &mut Placed<T>, everything: bool) -> Option<Id> {
    let is_new = !std::mem::replace(&mut it.is_loaded, true) && !it.is_absent();
    Some(it.site.save_id.clone()).filter(|id| !id.is_empty() && (everything || is_new))
}

impl Battle {
    /// Writes the places that are here into a save. What it has of others stays.
    pub fn store_places(&self, save: &mut PlacesProgress) {
        let encounters = kept(&self.attached.encounters, |it| it.won);
        let props = kept(&self.attached.props, |it| it.setup.latches && it.view.is_on);
        let all: Vec<_> = encounters.chain(props).collect();
        for (id, _) in &all {
            save.done.remove(*id);
        }
        save.done.extend(all.into_iter().filter(|(_, done)| *done).map(|(id, _)| id.clone()));
        for (id, chosen) in kept(&self.attached.respawn.groups, |it| it.chosen.clone()) {
            save.shrines.insert(id.clone(), chosen);
        }
    }

    /// Makes every place as a save has it. Fights in progress at kept places are reset. Returns
    /// the respawn groups that it loaded.
    pub fn restore_places(&mut self, save: &PlacesProgress) -> Vec<PlaceId> {
        self.record(|| SavedCommand::RestorePlaces(save.clone()));
        self.between_steps(|fight| load_places(fight, save, true))
    }

    /// Makes an encounter cleared, or a latching prop on, as a save would. Nothing is paid.
    pub fn mark_done(&mut self, id: PlaceId) {
        self.record(|| SavedCommand::MarkDone(id));
        _ = self.with_encounter(id, |fight, it| load_encounter(fight, it, true));
        if let Ok(index) = index_of(&self.attached.props, id) {
            self.between_steps(|fight| load_prop(fight, index, true));
        }
    }

    /// Gives places that were added since the last of these two calls what a save has of them.
    /// Returns the respawn groups that it loaded.
    pub fn restore_new_places(&mut self, save: &PlacesProgress) -> Vec<PlaceId> {
        self.record(|| SavedCommand::RestoreNewPlaces(save.clone()));
        self.between_steps(|fight| load_places(fight, save, false))
    }
}

fn load_places(fight: &mut Fight, save: &PlacesProgress, everything: bool) -> Vec<PlaceId> {
    // A place that is back, and was done when it left, goes on as it was.
    let done = |id: Option<Id>, was_done: bool| {
        Some(save.done.contains(&id?)).filter(|&done| (done && !was_done) || everything)
    };
    for index in 0..fight.attached.encounters.len() {
        let it = &mut fight.attached.encounters[index];
        if let Some(won) = done(due(it, everything), it.run.won) {
            at_encounter(fight, index, |fight, it| load_encounter(fight, it, won));
        }
    }
    for index in 0..fight.attached.props.len() {
        let it = &mut fight.attached.props[index];
        if let Some(on) = done(due(it, everything), it.run.view.is_on) {
            load_prop(fight, index, on);
        }
    }
    let mut loaded = Vec::new();
    for index in 0..fight.attached.respawn.groups.len() {
        let Some(id) = due(&mut fight.attached.respawn.groups[index], everything) else { continue };
        let saved = save.shrines.get(&id);
        if saved.is_some() || everything {
            change_shrine(fight, index, saved.cloned().flatten(), ShrineChange::Loaded);
            loaded.push(fight.attached.respawn.groups[index].id);
        }
    }
    loaded
}

commands! {
    /// A command about what a save keeps of places.
    SavedCommand {
        MarkDone(id: PlaceId) => mark_done(id);
        RestorePlaces(save: PlacesProgress) => restore_places(&save);
        RestoreNewPlaces(save: PlacesProgress) => restore_new_places(&save);
    }
}
