//! The inventory: the items that are carried, and those that wait for room.

use std::collections::BTreeMap;
use std::sync::Arc;

use riposte_core::{Error, Id, stable_hash};

use crate::{Adventure, AdventureEvent, AdventureRules, Denial, Item, Reward};

pub(super) type Counts = BTreeMap<Id, u32>;

impl Adventure {
    /// How many of an item are carried, equipped or not.
    pub fn count(&self, item: &str) -> u32 {
        self.state.items.get(item).copied().unwrap_or(0)
    }

    /// How many of an item wait for room.
    pub fn count_waiting(&self, item: &str) -> u32 {
        self.state.waiting.get(item).copied().unwrap_or(0)
    }

    /// The slots of the bag that are in use.
    pub fn used_slots(&self) -> u32 {
        self.slots_of(&self.state.items)
    }

    /// Up to `count` items of a kind that are not carried, to choose among. The seed decides which.
    pub fn draw_items(&self, kind: &str, count: usize, seed: u64) -> Result<Vec<&Item>, Error> {
        self.rules.item_kind(kind)?;
        let is_new = |it: &&Item| it.kind == kind && self.count(&it.id) == 0;
        let mut items: Vec<_> = self.rules.items().iter().filter(is_new).collect();
        items.sort_by_key(|it| stable_hash(seed, &it.id));
        items.truncate(count);
        Ok(items)
    }

    /// Adds items. Those that don't fit wait for room.
    pub fn add_item(&mut self, item: &str, count: u32) -> Result<(), Error> {
        self.rules.item(item)?;
        self.receive(item, count);
        self.update();
        Ok(())
    }

    /// Takes items away: all that are asked for, or none.
    pub fn remove_item(&mut self, item: &str, count: u32) -> Result<(), Denial> {
        self.rules.item(item)?;
        Denial::NotCarried.unless(self.count(item) >= count)?;
        self.lose(item, count);
        self.update();
        Ok(())
    }

    /// Whether the player may throw so many of an item away.
    pub fn can_discard(&self, item: &str, count: u32) -> Result<(), Denial> {
        Denial::Precious.unless(!self.rules.item(item)?.kind(&self.rules).precious)?;
        Denial::NotCarried.unless(self.count(item) >= count)
    }

    /// Throws items away, unless they are precious.
    pub fn discard(&mut self, item: &str, count: u32) -> Result<(), Denial> {
        self.can_discard(item, count)?;
        self.remove_item(item, count)
    }

    /// As [`Adventure::give`], for a price: a locked chest. It does both or neither.
    pub fn give_for(
        &mut self,
        cost: &BTreeMap<Id, u32>,
        reward: &Reward,
        once: Option<&str>,
    ) -> Result<(), Denial> {
        crate::check_reward(reward, &self.rules)?;
        cost.keys().try_for_each(|id| self.rules.item(id).map(drop))?;
        Denial::Done.unless(!once.is_some_and(|name| self.was_given(name)))?;
        Denial::Materials.unless(self.carries(cost))?;
        self.take_items(cost);
        Ok(self.give(reward, once).map(drop)?)
    }

    pub(super) fn carries(&self, items: &Counts) -> bool {
        items.iter().all(|(id, &count)| self.count(id) >= count)
    }

    pub(super) fn take_items(&mut self, items: &Counts) {
        for (id, &count) in items {
            self.lose(id, count);
        }
    }

    fn slots_of(&self, items: &Counts) -> u32 {
        let slots =
            |(id, count): (&Id, &u32)| Some(self.known_item(id)?.slots_for(&self.rules, *count));
        items.iter().filter_map(slots).fold(0, u32::saturating_add)
    }

    /// As `Rules::item`, without the cost of advice on an id that a save has and the data lacks.
    pub(super) fn known_item(&self, id: &str) -> Option<&Item> {
        self.rules.find::<Item>(id)
    }

    /// How many more of an item a bag that holds `items` would take.
    pub(super) fn room_in(&self, items: &Counts, item: &Item) -> u32 {
        let held = items.get(&item.id).copied().unwrap_or(0);
        let free = self.capacity.bag_slots.saturating_sub(self.slots_of(items));
        let by_slots = match item.kind(&self.rules).takes_room {
            true => item
                .slots_for(&self.rules, held)
                .saturating_add(free)
                .saturating_mul(item.stack_size(&self.rules)),
            false => u32::MAX,
        };
        by_slots.min(item.most.unwrap_or(u32::MAX)).saturating_sub(held)
    }

    pub(super) fn receive(&mut self, id: &str, count: u32) {
        let left = count - self.put_in(id, count);
        if left > 0 {
            let waiting = self.state.waiting.entry(id.into()).or_default();
            *waiting = waiting.saturating_add(left);
            self.events.push(AdventureEvent::Waiting(id.into(), left));
        }
    }

    pub(super) fn admit_waiting(&mut self) {
        for (id, count) in self.state.waiting.clone() {
            let admitted = self.put_in(&id, count);
            subtract(&mut self.state.waiting, &id, admitted);
        }
    }

    /// Returns how many fitted.
    fn put_in(&mut self, id: &str, count: u32) -> u32 {
        let rules = Arc::clone(&self.rules);
        let Some(item) = rules.find::<Item>(id) else { return 0 };
        let (before, fits) = (self.count(id), count.min(self.room_in(&self.state.items, item)));
        if fits > 0 {
            self.state.items.insert(item.id.clone(), before + fits);
            self.events.push(AdventureEvent::Gained(item.id.clone(), fits));
            if before == 0 {
                self.auto_equip(item);
            }
        }
        fits
    }

    /// Takes so many, or as many as there are.
    pub(super) fn lose(&mut self, id: &str, count: u32) {
        let count = count.min(self.count(id));
        if count > 0 {
            subtract(&mut self.state.items, id, count);
            self.events.push(AdventureEvent::Lost(id.into(), count));
            if self.count(id) == 0 {
                self.take_off(id);
            }
        }
    }
}

pub(super) fn subtract(counts: &mut Counts, id: &str, count: u32) {
    match counts.get_mut(id) {
        Some(held) if *held > count => *held -= count,
        _ => _ = counts.remove(id),
    }
}
