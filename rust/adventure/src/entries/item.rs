//! Items: anything that can be carried.

use riposte_core::data::id_or_word;
use riposte_core::data::schema::Describe;
use riposte_core::{Id, Rules};
use serde::{Deserialize, Serialize};

use crate::{AdventureRules, ItemKind};

const FULL_STACK: u32 = 99;

/// Anything that can be carried.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Item {
    /// The name that files, scripts and saves know it by.
    pub id: Id,
    /// What the player reads.
    #[edit(start = "New Item")]
    pub name: String,
    /// What it does, for the player.
    pub text: String,
    /// Its picture, if that isn't named as the item is.
    pub icon: Option<Id>,
    /// Decides where it is equipped, and whether it takes room.
    #[serde(default = "material", deserialize_with = "id_or_word")]
    #[edit(id = "item_kinds")]
    pub kind: Id,

    /// How many share a slot. Otherwise one of any gear, and 99 of anything else.
    #[edit(group = "Bag", kind = QUANTITY, start = 10)]
    pub stack: Option<u32>,
    /// The most that can be carried.
    #[edit(kind = QUANTITY, start = 10)]
    pub most: Option<u32>,
    /// Tells the checker that a scene gives it.
    pub found: bool,

    /// Effects that are worn while it is equipped or wielded, or for a key while it is carried.
    #[edit(group = "Worn", id = "effects")]
    pub passives: Vec<Id>,
    /// The weapon that is drawn while it is equipped, or after a consumable is used.
    #[edit(id = "weapons")]
    pub weapon: Option<Id>,
    /// How many blows a consumable's weapon lands before it is gone.
    #[edit(kind = QUANTITY, start = 20)]
    pub wears_out: Option<u32>,

    /// The move that using it starts.
    #[edit(group = "Used", id = "moves")]
    pub action: Option<Id>,
    /// The item of which each action spends one. A bomb names itself.
    #[edit(id = "items")]
    pub ammo: Option<Id>,
    /// The health that using it restores.
    pub heals: f64,
    /// The effects that using it applies to the user.
    #[edit(id = "effects")]
    pub effects: Vec<Id>,
}

fn material() -> Id {
    Id::new_static("material")
}

impl Item {
    /// Its kind, in the rules that hold it.
    pub fn kind<'a>(&self, rules: &'a Rules) -> &'a ItemKind {
        rules.item_kind(&self.kind).expect("loading checks every id that the data names")
    }

    /// How many share a slot of the bag: by default one of any gear, and 99 of anything else.
    pub fn stack_size(&self, rules: &Rules) -> u32 {
        let is_gear = self.kind(rules).slot.is_some() && self.ammo.as_ref() != Some(&self.id);
        self.stack.unwrap_or(if is_gear { 1 } else { FULL_STACK })
    }

    /// The slots of the bag that so many fill.
    pub fn slots_for(&self, rules: &Rules, count: u32) -> u32 {
        if self.kind(rules).takes_room { count.div_ceil(self.stack_size(rules)) } else { 0 }
    }

    /// Whether using it does anything to a fighter.
    pub(crate) fn needs_fighter(&self) -> bool {
        self.action.is_some() || self.heals > 0.0 || !self.effects.is_empty()
    }
}
