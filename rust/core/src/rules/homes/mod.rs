//! Homes, their shrines, and the households that hold them.

mod regions;
mod respawning;
mod view;

pub use regions::*;
pub use view::*;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::base::{Error, FighterId, Id, Micros};
use crate::battle::Command;
use crate::data::schema::Describe;
use crate::data::{Rules, RulesId};
use crate::fight::{Battle, Fight, Site};
use crate::rules::places::{
    PlaceEvent, PlaceId, PlaceRefusal, Placed, ShrineChange, index_of, settle,
};

/// A home that can be bought or rented.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Home {
    /// The name that files, scenes and saves know it by.
    pub id: Id,
    /// What the player reads.
    pub name: String,
    /// A line about it.
    pub text: String,
    /// The region that it falls with.
    #[edit(id = "regions")]
    pub region: Option<Id>,
    /// What it costs for good, if it is for sale.
    #[edit(start = 100)]
    pub price: Option<u32>,
    /// What one term costs, if it is to let.
    pub rent: Option<u32>,
    /// How long a term is, on the combat clock.
    pub rent_time: Micros,
    /// The item that pays for it.
    #[edit(id = "items")]
    pub currency: Id,
}

impl Default for Home {
    fn default() -> Self {
        Self {
            id: Id::default(),
            name: String::new(),
            text: String::new(),
            region: None,
            price: None,
            rent: None,
            rent_time: Micros::from_millis(300_000),
            currency: Id::new_static("coin"),
        }
    }
}

/// A way to hold a home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Tenure {
    /// For good.
    Owned,
    /// For one more term.
    Rented,
}

/// What a designer sets on a shrine. A save knows it by its site's `save_id`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShrineSetup {
    /// The home that it stands in. With none, anyone may choose it.
    pub home: Option<Id>,
    /// Whether it is the default start.
    pub is_start: bool,
    /// Whether stepping on it chooses it.
    pub chosen_by_touch: bool,
    /// Another id that a save may know it by.
    pub former_id: Option<Id>,
}

pub(crate) type Shrine = ShrineSetup;

impl Placed<Shrine> {
    fn is_called(&self, id: &Id) -> bool {
        self.site.save_id == *id || self.run.former_id.as_ref() == Some(id)
    }
}

/// What a designer sets on a household: those who share homes and a respawn point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HouseholdSetup {
    /// Its one member. With none, it is all of its site's team who have no household of their own.
    pub fighter: Option<FighterId>,
    /// How long the fallen take to return.
    pub delay: Micros,
}

/// What a save keeps of a household. It goes by ids, so it outlasts changes to the data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Holdings {
    pub owned: BTreeSet<Id>,
    /// The time that is paid for.
    pub rented: BTreeMap<Id, Micros>,
    /// The shrine, and its home.
    pub chosen: Option<(Id, Option<Id>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Household {
    rules: RulesId,
    setup: HouseholdSetup,
    pub holdings: Holdings,
    /// Where each member was first seen, sorted by member.
    starts: Vec<(FighterId, Vec3)>,
    /// Who has burst, and when they return.
    away: Vec<(FighterId, Micros)>,
}

impl Holdings {
    fn holds(&self, home: &Id) -> bool {
        self.owned.contains(home) || self.rented.contains_key(home)
    }
}

impl Battle {
    /// Makes a place a shrine, or changes the one that it is.
    pub fn set_shrine(&mut self, id: PlaceId, site: Site, setup: ShrineSetup) -> Result<(), Error> {
        self.record(|| Command::SetShrine(id, site.clone(), setup.clone()));
        let index = settle(&mut self.places.shrines, id, site.checked()?, Shrine::default);
        self.places.shrines[index].run = setup;
        Ok(())
    }

    /// Makes a place a household, or changes the one that it is. Its homes are those of `rules`,
    /// and its site's ground plays no part.
    pub fn set_household(
        &mut self,
        id: PlaceId,
        site: Site,
        rules: &Arc<Rules>,
        setup: HouseholdSetup,
    ) -> Result<(), Error> {
        self.record(|| Command::SetHousehold(id, site.clone(), rules.into(), setup.clone()));
        let site = site.checked()?;
        Error::check_range("delay", setup.delay.seconds(), 0.0..=3600.0)?;
        self.learn(rules);
        let (rules, holdings, starts, away) = (rules.id(), Holdings::default(), vec![], vec![]);
        let new = || Household { rules, setup: setup.clone(), holdings, starts, away };
        let index = settle(&mut self.places.households, id, site, new);
        let run = &mut self.places.households[index].run;
        (run.rules, run.setup) = (rules, setup);
        Ok(())
    }

    /// Buys or rents a home with these funds, and returns what to take from them. A refusal
    /// returns nothing, and its event says why.
    pub fn acquire_home(
        &mut self,
        household: PlaceId,
        home: &str,
        tenure: Tenure,
        funds: u32,
    ) -> Result<Option<u32>, Error> {
        self.record(|| Command::AcquireHome(household, home.into(), tenure, funds));
        let index = index_of(&self.places.households, household)?;
        self.between_steps(|fight| {
            let rules = fight.data.rules(fight.places.households[index].run.rules);
            let home = rules.home(home)?;
            let is_lost = fight.places.has_fallen(home);
            let holdings = &mut fight.places.households[index].run.holdings;
            let cost = match if tenure == Tenure::Owned { home.price } else { home.rent } {
                _ if holdings.owned.contains(&home.id) => Err(PlaceRefusal::AlreadyOwned),
                None => Err(PlaceRefusal::NotOffered),
                Some(_) if is_lost => Err(PlaceRefusal::RegionFallen),
                Some(cost) if cost > funds => Err(PlaceRefusal::CannotAfford),
                Some(cost) => Ok(cost),
            };
            let id = home.id.clone();
            match (cost, tenure) {
                (Err(_), _) => {}
                (Ok(_), Tenure::Rented) => {
                    *holdings.rented.entry(id.clone()).or_default() += home.rent_time;
                }
                (Ok(_), Tenure::Owned) => {
                    holdings.rented.remove(&id);
                    holdings.owned.insert(id.clone());
                }
            }
            fight.tell(
                household,
                match cost {
                    Ok(_) => PlaceEvent::HomeGained(id),
                    Err(why) => PlaceEvent::Refused(id, why),
                },
            );
            Ok(cost.ok())
        })
    }

    /// Chooses a household's respawn point, or with none the default start. Says whether it may.
    pub fn choose_shrine(
        &mut self,
        household: PlaceId,
        shrine: Option<PlaceId>,
    ) -> Result<bool, Error> {
        self.record(|| Command::ChooseShrine(household, shrine));
        let index = index_of(&self.places.households, household)?;
        let shrine = shrine.map(|id| index_of(&self.places.shrines, id)).transpose()?;
        self.between_steps(|fight| {
            let Some(shrine) = shrine else {
                fight.change_shrine(index, None, ShrineChange::Chosen);
                return Ok(true);
            };
            let refusal = fight.choose(index, shrine)?;
            let id = fight.places.shrines[shrine].site.save_id.clone();
            refusal
                .into_iter()
                .for_each(|why| fight.tell(household, PlaceEvent::Refused(id.clone(), why)));
            Ok(refusal.is_none())
        })
    }
}

impl Fight<'_> {
    fn choose(&mut self, index: usize, shrine: usize) -> Result<Option<PlaceRefusal>, Error> {
        let (household, shrine) =
            (&self.places.households[index].run, &self.places.shrines[shrine]);
        let rules = self.data.rules(household.rules);
        let refusal = match shrine.run.home.as_ref().map(|id| rules.home(id)).transpose()? {
            _ if !shrine.site.enabled => Some(PlaceRefusal::NotOffered),
            Some(home) if !household.holdings.holds(&home.id) => Some(PlaceRefusal::NotYours),
            Some(home) if self.places.has_fallen(home) => Some(PlaceRefusal::RegionFallen),
            _ => None,
        };
        let is_chosen =
            household.holdings.chosen.as_ref().is_some_and(|it| shrine.is_called(&it.0));
        if refusal.is_none() && !is_chosen {
            let chosen = (shrine.site.save_id.clone(), shrine.run.home.clone());
            self.change_shrine(index, Some(chosen), ShrineChange::Chosen);
        }
        Ok(refusal)
    }

    pub(crate) fn change_shrine(
        &mut self,
        index: usize,
        chosen: Option<(Id, Option<Id>)>,
        why: ShrineChange,
    ) {
        let it = &mut self.places.households[index];
        let (id, new) = (it.id, chosen.as_ref().map(|(shrine, _)| shrine.clone()));
        let old = std::mem::replace(&mut it.run.holdings.chosen, chosen).map(|(shrine, _)| shrine);
        if old != new {
            self.tell(id, PlaceEvent::ShrineChanged(old, new, why));
        }
    }

    /// Rent is settled before anyone returns, so nobody wakes in a home that has just been lost.
    pub(crate) fn run_households(&mut self) {
        for index in 0..self.places.households.len() {
            let it = &mut self.places.households[index];
            let is_active = it.is_active();
            for (id, due) in &mut it.run.away {
                if !is_active || self.fighters.get(*id).is_some_and(|it| !it.is_active()) {
                    *due += self.now - self.since;
                }
            }
            if !is_active {
                continue;
            }
            self.run_rent(index);
            self.keep_shrine(index);
            self.bring_back(index);
        }
        self.touch_shrines();
    }

    fn run_rent(&mut self, index: usize) {
        let (it, mut ended) = (&mut self.places.households[index], Vec::new());
        it.run.holdings.rented.retain(|home, left| {
            *left = *left - (self.now - self.since);
            ended.extend((*left <= Micros::ZERO).then(|| home.clone()));
            *left > Micros::ZERO
        });
        let id = it.id;
        ended.into_iter().for_each(|home| self.tell(id, PlaceEvent::RentEnded(home)));
    }

    /// Gives up a shrine whose home is lost.
    pub(crate) fn keep_shrine(&mut self, index: usize) {
        let household = &self.places.households[index].run;
        let Some((_, Some(home))) = &household.holdings.chosen else { return };
        let known = self.data.rules(household.rules).find::<crate::Home>(home);
        if !household.holdings.holds(home) {
            self.change_shrine(index, None, ShrineChange::RentEnded);
        } else if known.is_some_and(|home| self.places.has_fallen(home)) {
            self.change_shrine(index, None, ShrineChange::RegionFell);
        }
    }

    fn touch_shrines(&mut self) {
        for shrine in 0..self.places.shrines.len() {
            let it = &self.places.shrines[shrine];
            if !it.run.chosen_by_touch || !it.is_active() {
                continue;
            }
            let touches = |fighter: &crate::fight::Fighter, outside| {
                outside <= 0.0 && it.site.is_level_with(fighter.world, fighter.position.y)
            };
            for id in self.near(&it.site, 0.0, touches) {
                // Walking past a shrine that is not one's own is no error.
                _ = self
                    .places
                    .household_of(id, &self.fighters[id])
                    .map(|it| self.choose(it, shrine));
            }
        }
    }
}
