//! Equipment slots. An equipped item stays in the bag.

use std::sync::Arc;

use riposte_core::Id;

use crate::{Adventure, AdventureEvent, AdventureRules, Denial, Item, Slot};

impl Adventure {
    /// The items in a slot, oldest first.
    pub fn equipped(&self, slot: &str) -> impl Iterator<Item = &Item> {
        let items = self.state.equipped.iter().filter_map(|id| self.known_item(id));
        items.filter(move |item| self.slot_of(item).is_some_and(|it| it == slot))
    }

    /// Whether an item is in any slot.
    pub fn is_equipped(&self, item: &str) -> bool {
        self.state.equipped.iter().any(|id| id == item)
    }

    /// The slot that an item would go into.
    pub fn can_equip(&self, item: &str) -> Result<Id, Denial> {
        let slot = self.slot_of(self.rules.item(item)?).ok_or(Denial::NotEquipment)?;
        Denial::NotCarried.unless(self.count(item) > 0)?;
        // With a choice of what to take off, the player makes it.
        let fits = self.size_of(slot) == 1 || self.has_space(slot) || self.is_equipped(item);
        Denial::SlotsFull.unless(fits).map(|()| slot.clone())
    }

    /// Equips an item, in place of the one that is there if its slot holds only one.
    pub fn equip(&mut self, item: &str) -> Result<(), Denial> {
        let slot = self.can_equip(item)?;
        if !self.is_equipped(item) {
            self.state.equipped.push(item.into());
            self.trim(&slot);
            self.events.push(AdventureEvent::EquipmentChanged(slot));
        }
        Ok(())
    }

    /// Takes an item out of its slot.
    pub fn unequip(&mut self, item: &str) -> Result<(), Denial> {
        self.rules.item(item)?;
        Denial::NotEquipped.unless(self.is_equipped(item))?;
        self.take_off(item);
        Ok(())
    }

    /// Equips the next item for a slot that is carried and not equipped, in the data's order.
    pub fn cycle(&mut self, slot: &str) -> Result<(), Denial> {
        let rules = Arc::clone(&self.rules);
        rules.slot(slot)?;
        let newest = self.equipped(slot).last();
        let after =
            newest.and_then(|it| rules.table::<Item>().index(&it.id)).map_or(0, |it| it + 1);
        let (earlier, later) = rules.items().split_at(after.into());
        let is_spare = |it: &&Item| {
            self.slot_of(it).is_some_and(|it| it == slot)
                && self.count(&it.id) > 0
                && !self.is_equipped(&it.id)
        };
        self.equip(&later.iter().chain(earlier).find(is_spare).ok_or(Denial::NotCarried)?.id)
    }

    fn size_of(&self, slot: &str) -> usize {
        if slot == Slot::ARTIFACT {
            return self.capacity.artifact_slots as usize;
        }
        self.rules.slot(slot).map_or(0, |it| it.holds.into())
    }

    fn slot_of(&self, item: &Item) -> Option<&Id> {
        item.kind(&self.rules).slot.as_ref()
    }

    fn has_space(&self, slot: &str) -> bool {
        self.equipped(slot).count() < self.size_of(slot)
    }

    /// New gear goes into a slot that is free.
    pub(super) fn auto_equip(&mut self, item: &Item) {
        let slot = self.slot_of(item).and_then(|id| self.rules.slot(id).ok());
        if slot.is_some_and(|it| it.fills_itself && self.has_space(&it.id)) {
            _ = self.equip(&item.id);
        }
    }

    pub(super) fn take_off(&mut self, item: &str) {
        if self.is_equipped(item) {
            self.state.equipped.retain(|id| id != item);
            let slot = self.known_item(item).and_then(|item| self.slot_of(item)).cloned();
            self.events.extend(slot.map(AdventureEvent::EquipmentChanged));
        }
    }

    /// Other data, another capacity or an edited save can leave too much on.
    pub(super) fn unequip_excess(&mut self) {
        while let Some(id) = self.state.equipped.iter().find(|id| self.count(id) == 0).cloned() {
            self.take_off(&id);
        }
        for slot in Arc::clone(&self.rules).slots() {
            if self.trim(&slot.id) {
                self.events.push(AdventureEvent::EquipmentChanged(slot.id.clone()));
            }
        }
    }

    /// Takes the oldest items off until the slot holds the rest, and says whether there were any.
    fn trim(&mut self, slot: &str) -> bool {
        let excess = self.equipped(slot).count().saturating_sub(self.size_of(slot));
        let oldest: Vec<_> = self.equipped(slot).take(excess).map(|it| it.id.clone()).collect();
        self.state.equipped.retain(|id| !oldest.contains(id));
        excess > 0
    }
}
