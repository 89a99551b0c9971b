//! What surrounds the fights: items, crafting, skills and objectives.

mod bag;
mod crafting;
mod data;
mod deeds;
mod entries;
mod gear;
mod journal;
mod journey;
mod news;
mod outfit;
mod prerequisites;
mod skills;
mod using;

use std::sync::Arc;

pub(crate) use data::AdventureData;
pub use deeds::Deeds;
pub use entries::*;
pub use journal::{ObjectiveState, ObjectiveView};
pub(crate) use journey::Journey;
pub use journey::Resume;
pub use news::{Denial, News};
pub(crate) use prerequisites::Prerequisites;

use self::deeds::Deed;
use crate::{Book, Error, Id, Rules};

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
/// [`Adventure::witness`] hears a battle's events, and [`Adventure::outfit`] equips a fighter.
///
/// A call that is denied changes nothing. What the others bring about waits in
/// [`Adventure::take_news`].
#[derive(Clone, Debug)]
pub struct Adventure {
    rules: Arc<Rules>,
    journey: Journey,
    capacity: Capacity,
    station: Option<Id>,
    fitting: outfit::Fitting,
    /// The moves that were asked for and not yet let go, each with the item that is being used.
    drawn: Vec<(Id, Id)>,
    news: Vec<News>,
}

impl Adventure {
    /// An adventure at its start.
    pub fn new(rules: Arc<Rules>) -> Self {
        let (journey, capacity, fitting, drawn, news) = Default::default();
        let mut adventure = Self { rules, journey, capacity, station: None, fitting, drawn, news };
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
        self.refit();
        self.settle();
    }

    /// How much can be carried and worn.
    pub fn capacity(&self) -> Capacity {
        self.capacity
    }

    /// A bag that shrinks keeps what it holds, and takes no more until there is room.
    pub fn set_capacity(&mut self, capacity: Capacity) {
        self.capacity = capacity;
        self.settle();
    }

    /// What has happened since this was last called, in order.
    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// Gives a reward, and says whether it did. With `once`, only the first that has that name
    /// is given, even across saves. Items that don't fit wait for room.
    pub fn give(&mut self, reward: &Reward, once: Option<&str>) -> Result<bool, Error> {
        reward.check(&self.rules)?;
        if once.is_some_and(|name| !self.journey.given.insert(name.into())) {
            return Ok(false);
        }
        self.pay_out(reward);
        self.settle();
        Ok(true)
    }

    /// The names that begin so, of the rewards that were given once.
    pub fn given_like<'a>(&'a self, start: &'a str) -> impl Iterator<Item = &'a str> {
        let later = self.journey.given.range(Id::from(start)..).map(Id::as_str);
        later.take_while(move |name| name.starts_with(start))
    }

    /// Whether a reward was given under this name.
    pub fn was_given(&self, once: &str) -> bool {
        self.journey.given.contains(once)
    }

    /// A flag's value. One that was never set is 0.
    pub fn flag(&self, name: &str) -> i64 {
        self.journey.flags.get(name).copied().unwrap_or(0)
    }

    /// Sets a flag: anything that a game wants remembered, such as a door that is open.
    pub fn set_flag(&mut self, name: &str, value: i64) {
        self.write_flag(name, value);
        self.settle();
    }

    /// Tells the objectives that something has happened so many times, and adds that to the flag
    /// of the same name.
    pub fn report(&mut self, name: &str, count: u32) {
        self.write_flag(name, self.flag(name).saturating_add(count.into()));
        self.count_deed(&Deed::Event(name.into()), count);
        self.settle();
    }

    /// Forgets everything.
    pub fn start_anew(&mut self) {
        self.take_up(Journey::default());
    }

    /// Puts the adventure into a book's save. One that has not begun leaves the save without it.
    pub fn store_in(&self, book: &mut Book) {
        let begun = self.journey != Self::new(Arc::clone(&self.rules)).journey;
        book.set_section(begun.then_some(&self.journey));
    }

    /// Takes the adventure out of a book's save, or starts anew if that has none, and says which.
    pub fn restore_from(&mut self, book: &Book) -> bool {
        let saved = book.section::<Journey>();
        let found = saved.is_some();
        self.take_up(saved.unwrap_or_default());
        found
    }

    /// Where the player was when [`Adventure::set_resume`] was last called.
    pub fn resume(&self) -> Option<&Resume> {
        self.journey.resume.as_ref()
    }

    /// Notes where to go on after a load.
    pub fn set_resume(&mut self, resume: Resume) {
        self.journey.resume = Some(resume);
    }

    fn take_up(&mut self, journey: Journey) {
        let before = std::mem::replace(&mut self.journey, journey);
        self.fitting.start_over(before, &mut self.journey);
        self.journey.items.retain(|_, count| *count > 0);
        self.drawn.clear();
        self.settle();
        self.news.clear();
    }

    fn write_flag(&mut self, name: &str, value: i64) {
        if self.flag(name) != value {
            match value {
                0 => self.journey.flags.remove(name),
                _ => self.journey.flags.insert(name.into(), value),
            };
            self.news.push(News::FlagChanged(name.into(), value));
        }
    }

    /// The reward has been checked against the rules.
    fn pay_out(&mut self, reward: &Reward) {
        if reward.is_empty() {
            return;
        }
        self.news.push(News::Rewarded(reward.clone()));
        reward.items.iter().for_each(|(id, &count)| self.receive(id, count));
        self.gain_experience(reward.experience);
        reward.recipes.iter().for_each(|id| self.learn_recipe(id));
        self.journey.bonuses.extend(reward.passives.iter().cloned());
        reward.flags.iter().for_each(|name| self.write_flag(name, self.flag(name).max(1)));
    }

    /// Follows a change through: items move into room that is free, and objectives move on.
    fn settle(&mut self) {
        self.shed_excess_gear();
        loop {
            self.admit_waiting();
            if !self.advance_objectives() {
                break;
            }
        }
    }
}
