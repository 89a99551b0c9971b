//! What surrounds the fights: items, crafting, skills, objectives, homes and regions. It hears a
//! battle's events and gives it ordinary commands, so the core knows nothing of it.
//!
//! Load data with [`load`], and find its entries through [`AdventureRules`].

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod activity;
mod bag;
mod crafting;
mod data;
mod entries;
mod equipment;
mod event;
mod fighter;
mod housing;
mod objectives;
mod prerequisites;
mod skills;
mod state;
mod using;

use std::sync::Arc;

pub use activity::Activities;
use activity::Activity;
pub use data::{AdventureRules, check_reward, entry, inspect, load, packs, schema};
pub use entries::*;
pub use event::{AdventureEvent, Denial};
pub use housing::{Home, Housing, HousingEvent, PlacesSave, Purchase, Region, RegionView};
pub use objectives::{ObjectiveState, ObjectiveView};
use prerequisites::Prerequisites;
pub use prerequisites::skill_depths;
use riposte_core::{Book, Error, Id, Reward, Rules, SectionCheck};
use state::AdventureState;
pub use state::Resume;

/// The sections that this crate keeps in a save. Check them when loading one.
pub const SAVE_SECTIONS: &[SectionCheck] =
    &[SectionCheck::of::<AdventureState>(), SectionCheck::of::<PlacesSave>()];

/// How much a player can carry and wear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capacity {
    /// The slots of the bag.
    pub bag_slots: u32,
    /// How many artifacts are worn at once.
    pub artifact_slots: u32,
}

impl Default for Capacity {
    fn default() -> Self {
        Self { bag_slots: 24, artifact_slots: 3 }
    }
}

/// What one player or party owns, knows and has done. It lives outside any battle:
/// [`Adventure::observe`] hears a battle's events, and [`Adventure::apply_to`] equips a fighter.
///
/// A call that is refused changes nothing. What the others bring about waits in
/// [`Adventure::take_events`].
#[derive(Clone, Debug)]
pub struct Adventure {
    rules: Arc<Rules>,
    state: AdventureState,
    capacity: Capacity,
    station: Option<Id>,
    applied: fighter::Applied,
    /// The moves that were asked for and are not yet active, each with the item that is being used.
    pending_moves: Vec<(Id, Id)>,
    events: Vec<AdventureEvent>,
}

impl Adventure {
    /// An adventure at its start.
    pub fn new(rules: Arc<Rules>) -> Self {
        let (state, capacity, applied, pending_moves, events) = Default::default();
        let mut adventure =
            Self { rules, state, capacity, station: None, applied, pending_moves, events };
        adventure.start_anew();
        adventure
    }

    /// The data that it reads.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Changes the data. What the new data lacks is kept, in case it comes back.
    pub fn set_rules(&mut self, rules: Arc<Rules>) {
        self.rules = rules;
        self.reapply();
        self.update();
    }

    /// How much can be carried and worn.
    pub fn capacity(&self) -> Capacity {
        self.capacity
    }

    /// A bag that shrinks keeps what it holds, and takes no more until there is room.
    pub fn set_capacity(&mut self, capacity: Capacity) {
        self.capacity = capacity;
        self.update();
    }

    /// What has happened since this was last called, in order.
    pub fn take_events(&mut self) -> Vec<AdventureEvent> {
        std::mem::take(&mut self.events)
    }

    /// Gives a reward, and says whether it did. With `once`, only the first that has that name
    /// is given, even across saves. Items that don't fit wait for room.
    pub fn give(&mut self, reward: &Reward, once: Option<&str>) -> Result<bool, Error> {
        check_reward(reward, &self.rules)?;
        if once.is_some_and(|name| !self.state.given.insert(name.into())) {
            return Ok(false);
        }
        self.grant(reward);
        self.update();
        Ok(true)
    }

    /// The names that begin so, of the rewards that were given once.
    pub fn given_like<'a>(&'a self, start: &'a str) -> impl Iterator<Item = &'a str> {
        let later = self.state.given.range(Id::from(start)..).map(Id::as_str);
        later.take_while(move |name| name.starts_with(start))
    }

    /// Whether a reward was given under this name.
    pub fn was_given(&self, once: &str) -> bool {
        self.state.given.contains(once)
    }

    /// A flag's value. One that was never set is 0.
    pub fn flag(&self, name: &str) -> i64 {
        self.state.flags.get(name).copied().unwrap_or(0)
    }

    /// Sets a flag: anything that a game wants remembered, such as a door that is open.
    pub fn set_flag(&mut self, name: &str, value: i64) {
        self.write_flag(name, value);
        self.update();
    }

    /// Tells the objectives that something has happened so many times, and adds that to the flag
    /// of the same name.
    pub fn report(&mut self, name: &str, count: u32) {
        self.write_flag(name, self.flag(name).saturating_add(count.into()));
        self.count_activity(&Activity::Event(name.into()), count);
        self.update();
    }

    /// Forgets everything.
    pub fn start_anew(&mut self) {
        self.replace_state(AdventureState::default());
    }

    /// Puts the adventure into a book's save. One that has not begun leaves the save without it.
    pub fn store_in(&self, book: &mut Book) {
        let begun = self.state != Self::new(Arc::clone(&self.rules)).state;
        book.set_section(begun.then_some(&self.state));
    }

    /// Takes the adventure out of a book's save, or starts anew if that has none, and says which.
    pub fn restore_from(&mut self, book: &Book) -> bool {
        let saved = book.section::<AdventureState>();
        let found = saved.is_some();
        self.replace_state(saved.unwrap_or_default());
        found
    }

    /// Where the player was when [`Adventure::set_resume`] was last called.
    pub fn resume(&self) -> Option<&Resume> {
        self.state.resume.as_ref()
    }

    /// Notes where to go on after a load.
    pub fn set_resume(&mut self, resume: Resume) {
        self.state.resume = Some(resume);
    }

    fn replace_state(&mut self, state: AdventureState) {
        let before = std::mem::replace(&mut self.state, state);
        self.applied.start_over(before, &mut self.state);
        self.state.items.retain(|_, count| *count > 0);
        self.pending_moves.clear();
        self.update();
        self.events.clear();
    }

    fn write_flag(&mut self, name: &str, value: i64) {
        if self.flag(name) != value {
            match value {
                0 => self.state.flags.remove(name),
                _ => self.state.flags.insert(name.into(), value),
            };
            self.events.push(AdventureEvent::FlagChanged(name.into(), value));
        }
    }

    /// The reward has been checked against the rules.
    fn grant(&mut self, reward: &Reward) {
        if reward.is_empty() {
            return;
        }
        self.events.push(AdventureEvent::Rewarded(reward.clone()));
        for (id, &count) in &reward.items {
            self.receive(id, count);
        }
        self.gain_experience(reward.experience);
        for id in &reward.recipes {
            self.learn_recipe(id);
        }
        self.state.bonuses.extend(reward.passives.iter().cloned());
        for name in &reward.flags {
            self.write_flag(name, self.flag(name).max(1));
        }
    }

    /// Follows a change through: items move into room that is free, and objectives move on.
    fn update(&mut self) {
        self.unequip_excess();
        loop {
            self.admit_waiting();
            if !self.advance_objectives() {
                break;
            }
        }
    }
}
