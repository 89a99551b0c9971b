//! Buying and renting homes, and the shrines that they unlock.

use std::collections::{BTreeMap, BTreeSet};

use riposte_core::data::schema::Describe;
use riposte_core::{Battle, Error, Id, Micros, PlaceId, Refusal, Rules};
use serde::{Deserialize, Serialize};

use super::{Housing, HousingEvent, is_active};
use crate::AdventureRules;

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

/// A way to get a home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purchase {
    /// For good.
    Buy,
    /// For one more term.
    Rent,
}

/// What one respawn group holds. It goes by ids, so it outlasts changes to the data.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Owner {
    /// Each home in the group's data, with its region.
    offered: BTreeMap<Id, Option<Id>>,
    pub owned: BTreeSet<Id>,
    /// The time that is paid for.
    pub rented: BTreeMap<Id, Micros>,
}

impl Owner {
    fn holds(&self, home: &Id) -> bool {
        self.owned.contains(home) || self.rented.contains_key(home)
    }
}

impl Housing {
    /// Lets a respawn group hold the homes of these rules. It keeps those that it has.
    pub fn set_owner(&mut self, battle: &mut Battle, group: PlaceId, rules: &Rules) {
        let offered = rules.homes().iter().map(|home| (home.id.clone(), home.region.clone()));
        self.owners.entry(group).or_default().offered = offered.collect();
        self.update_shrines(battle);
    }

    /// Whether a group owns a home.
    pub fn owns(&self, group: PlaceId, home: &str) -> bool {
        self.owners.get(&group).is_some_and(|owner| owner.owned.contains(home))
    }

    /// How long a group's rent of a home is paid for.
    pub fn rent_left(&self, group: PlaceId, home: &str) -> Micros {
        let left = self.owners.get(&group).and_then(|owner| owner.rented.get(home));
        left.copied().unwrap_or_default()
    }

    /// Buys or rents a home with these funds, and returns what to take from them. A refusal
    /// returns nothing, and its event says why.
    pub fn acquire(
        &mut self,
        battle: &mut Battle,
        group: PlaceId,
        home: &Home,
        purchase: Purchase,
        funds: u32,
    ) -> Result<Option<u32>, Error> {
        let is_lost = self.has_fallen(home.region.as_ref());
        let owner = self.owners.get_mut(&group).ok_or(Error::NoSuchPlace)?;
        let id = home.id.clone();
        let refusal = match if purchase == Purchase::Buy { home.price } else { home.rent } {
            _ if owner.owned.contains(&id) => Refusal::AlreadyOwned,
            None => Refusal::NotOffered,
            Some(_) if is_lost => Refusal::RegionFallen,
            Some(cost) if cost > funds => Refusal::CannotAfford,
            Some(cost) => {
                if purchase == Purchase::Buy {
                    owner.rented.remove(&id);
                    owner.owned.insert(id.clone());
                } else {
                    *owner.rented.entry(id.clone()).or_default() += home.rent_time;
                }
                self.events.push(HousingEvent::HomeGained(group, id));
                self.update_shrines(battle);
                return Ok(Some(cost));
            }
        };
        self.events.push(HousingEvent::Refused(group, id, refusal));
        Ok(None)
    }

    /// As [`Battle::choose_shrine`], but it says when a shrine is refused for its home's region,
    /// and a home that the group's data lacks is an error.
    pub fn choose_shrine(
        &mut self,
        battle: &mut Battle,
        group: PlaceId,
        shrine: Option<PlaceId>,
    ) -> Result<bool, Error> {
        if let Some((site, setup)) = shrine.map(|id| battle.shrine(id)).transpose()?
            && let Some(home) = &setup.lock
            && let Some(owner) = self.owners.get(&group)
        {
            let unknown = || Error::unknown("home", home, owner.offered.keys().map(Id::as_str));
            let region = owner.offered.get(home).ok_or_else(unknown)?;
            if site.enabled && owner.holds(home) && self.has_fallen(region.as_ref()) {
                let shrine = site.save_id.clone();
                self.events.push(HousingEvent::Refused(group, shrine, Refusal::RegionFallen));
                return Ok(false);
            }
        }
        battle.choose_shrine(group, shrine)
    }

    pub(super) fn update_rent(&mut self, battle: &Battle, elapsed: Micros) {
        for (&group, owner) in &mut self.owners {
            if !is_active(battle, group) {
                continue;
            }
            owner.rented.retain(|home, left| {
                *left = *left - elapsed;
                if *left <= Micros::ZERO {
                    self.events.push(HousingEvent::RentEnded(group, home.clone()));
                }
                *left > Micros::ZERO
            });
        }
    }

    /// Unlocks the shrines of the homes that each group can use, and gives up one that it can't.
    pub(super) fn update_shrines(&self, battle: &mut Battle) {
        for (&id, owner) in &self.owners {
            let Ok(group) = battle.respawn_group(id) else { continue };
            let has_fallen =
                |home| self.has_fallen(owner.offered.get(home).and_then(Option::as_ref));
            let lost = match group.chosen().and_then(|chosen| chosen.lock.as_ref()) {
                Some(home) if !owner.holds(home) => Some("rent_ended"),
                Some(home) if has_fallen(home) => Some("region_fell"),
                _ => None,
            };
            let usable = owner.offered.keys().filter(|home| owner.holds(home) && !has_fallen(home));
            // The group was just found, so neither call can fail.
            if !usable.clone().eq(group.unlocked()) {
                _ = battle.unlock_shrines(id, usable.cloned().collect());
            }
            if let Some(reason) = lost {
                _ = battle.give_up_shrine(id, reason);
            }
        }
    }
}
