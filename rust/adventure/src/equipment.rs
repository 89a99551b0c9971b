//! Equipment slots. An equipped item stays in the bag.

use std::sync::Arc;

use strum::VariantArray;

use crate::{Adventure, AdventureEvent, AdventureRules, Denial, Item, Slot};

impl Adventure {
    /// The items in a slot, oldest first.
    pub fn equipped(&self, slot: Slot) -> impl Iterator<Item = &Item> {
        let items = self.state.equipped.iter().filter_map(|id| self.known_item(id));
        items.filter(move |item| item.kind.slot() == Some(slot))
    }

    /// Whether an item is in any slot.
    pub fn is_equipped(&self, item: &str) -> bool {
        self.state.equipped.iter().any(|id| id == item)
    }

    /// The slot that an item would go into.
    pub fn can_equip(&self, item: &str) -> Result<Slot, Denial> {
        let slot = self.rules.item(item)?.kind.slot().ok_or(Denial::NotEquipment)?;
        Denial::NotCarried.unless(self.count(item) > 0)?;
        // With a choice of what to take off, the player makes it.
        let fits = self.size_of(slot) == 1 || self.has_space(slot) || self.is_equipped(item);
        Denial::SlotsFull.unless(fits).map(|()| slot)
    }

    /// Equips an item, in place of the one that is there if its slot holds only one.
    pub fn equip(&mut self, item: &str) -> Result<(), Denial> {
        let slot = self.can_equip(item)?;
        if !self.is_equipped(item) {
            self.state.equipped.push(item.into());
            self.trim(slot);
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
    pub fn cycle(&mut self, slot: Slot) -> Result<(), Denial> {
        let rules = Arc::clone(&self.rules);
        let newest = self.equipped(slot).last();
        let after =
            newest.and_then(|it| rules.table::<Item>().index(&it.id)).map_or(0, |it| it + 1);
        let (earlier, later) = rules.items().split_at(after.into());
        let is_spare = |it: &&Item| {
            it.kind.slot() == Some(slot) && self.count(&it.id) > 0 && !self.is_equipped(&it.id)
        };
        self.equip(&later.iter().chain(earlier).find(is_spare).ok_or(Denial::NotCarried)?.id)
    }

    fn size_of(&self, slot: Slot) -> usize {
        if slot == Slot::Artifact { self.capacity.artifact_slots as usize } else { 1 }
    }

    fn has_space(&self, slot: Slot) -> bool {
        self.equipped(slot).count() < self.size_of(slot)
    }

    /// New gear goes into a slot that is free. Looks are left to the player.
    pub(super) fn auto_equip(&mut self, item: &Item) {
        if item.kind.slot().is_some_and(|slot| slot != Slot::Cosmetic && self.has_space(slot)) {
            _ = self.equip(&item.id);
        }
    }

    pub(super) fn take_off(&mut self, item: &str) {
        if self.is_equipped(item) {
            self.state.equipped.retain(|id| id != item);
            let slot = self.known_item(item).and_then(|item| item.kind.slot());
            self.events.extend(slot.map(AdventureEvent::EquipmentChanged));
        }
    }

    /// Other data, another capacity or an edited save can leave too much on.
    pub(super) fn unequip_excess(&mut self) {
        while let Some(id) = self.state.equipped.iter().find(|id| self.count(id) == 0).cloned() {
            self.take_off(&id);
        }
        for &slot in Slot::VARIANTS {
            if self.trim(slot) {
                self.events.push(AdventureEvent::EquipmentChanged(slot));
            }
        }
    }

    /// Takes the oldest items off until the slot holds the rest, and says whether there were any.
    fn trim(&mut self, slot: Slot) -> bool {
        let excess = self.equipped(slot).count().saturating_sub(self.size_of(slot));
        let oldest: Vec<_> = self.equipped(slot).take(excess).map(|it| it.id.clone()).collect();
        self.state.equipped.retain(|id| !oldest.contains(id));
        excess > 0
    }
}
