//! Kinds of item, and the slots that they are equipped in.

use riposte_core::Id;
use riposte_core::data::schema::Describe;
use serde::{Deserialize, Serialize};

/// What sort of thing an item is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct ItemKind {
    /// The name that files and scripts know it by.
    pub id: Id,
    /// Where its items are equipped, if they can be.
    #[edit(id = "slots")]
    pub slot: Option<Id>,
    /// Whether its items fill slots of the bag.
    pub takes_room: bool,
    /// Whether the player is kept from discarding them.
    pub precious: bool,
    /// Whether they can be used.
    pub usable: bool,
    /// Whether one is gone once it is used.
    pub consumed: bool,
    /// Whether their passives work while they are only carried.
    pub works_in_bag: bool,
}

impl Default for ItemKind {
    fn default() -> Self {
        let (id, slot, precious, usable, consumed, works_in_bag) = Default::default();
        Self { id, slot, takes_room: true, precious, usable, consumed, works_in_bag }
    }
}

/// Where items are equipped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Slot {
    /// The name that files and scripts know it by.
    pub id: Id,
    /// How many items it holds at once.
    #[edit(kind = COUNT)]
    pub holds: u8,
    /// Whether new gear goes into it while it has room.
    pub fills_itself: bool,
}

impl Default for Slot {
    fn default() -> Self {
        Self { id: Id::default(), holds: 1, fills_itself: true }
    }
}

impl Slot {
    /// The slot whose item draws a weapon.
    pub const WEAPON: &str = "weapon";
    /// The slot whose item a game's second button uses.
    pub const SECONDARY: &str = "secondary";
    /// The slot whose size is the adventure's to say.
    pub const ARTIFACT: &str = "artifact";
}
