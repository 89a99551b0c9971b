//! Items: anything that can be carried, and the slots that they are equipped in.

use riposte_core::Id;
use riposte_core::data::schema::Describe;
use serde::{Deserialize, Serialize};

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
    pub kind: ItemKind,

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

impl Item {
    /// How many share a slot of the bag: by default one of any gear, and 99 of anything else.
    pub fn stack_size(&self) -> u32 {
        let is_gear = self.kind.slot().is_some() && self.ammo.as_ref() != Some(&self.id);
        self.stack.unwrap_or(if is_gear { 1 } else { FULL_STACK })
    }

    /// The slots of the bag that so many fill.
    pub fn slots_for(&self, count: u32) -> u32 {
        if self.kind.takes_room() { count.div_ceil(self.stack_size()) } else { 0 }
    }

    /// Whether it can be used. A tool always can, since a scene may answer to it.
    pub fn is_usable(&self) -> bool {
        matches!(self.kind, ItemKind::Consumable | ItemKind::Secondary | ItemKind::Tool)
    }

    /// Whether using it does anything to a fighter.
    pub(crate) fn needs_fighter(&self) -> bool {
        self.action.is_some() || self.heals > 0.0 || !self.effects.is_empty()
    }
}

/// What sort of thing an item is.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Describe,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum ItemKind {
    /// Spent by recipes, or as ammunition.
    #[default]
    Material,
    /// Money. It takes no room.
    Currency,
    /// Needed by the story. It takes no room and can't be discarded.
    Key,
    /// Gone once used.
    Consumable,
    /// A main weapon.
    Weapon,
    /// Worn on the body.
    Armor,
    /// A bow, a bomb or a trap.
    Secondary,
    /// Equipped as a secondary weapon is, and asked for by recipes.
    Tool,
    /// One of a few that are worn at once. It takes no room and can't be discarded.
    Artifact,
    /// Changes the looks. It takes no room and can't be discarded.
    Cosmetic,
}

impl ItemKind {
    /// The kind in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// Where it is equipped, if it can be.
    pub fn slot(self) -> Option<Slot> {
        match self {
            Self::Weapon => Some(Slot::Weapon),
            Self::Armor => Some(Slot::Armor),
            Self::Secondary | Self::Tool => Some(Slot::Secondary),
            Self::Artifact => Some(Slot::Artifact),
            Self::Cosmetic => Some(Slot::Cosmetic),
            Self::Material | Self::Currency | Self::Key | Self::Consumable => None,
        }
    }

    /// Whether the player is kept from discarding it.
    pub fn is_precious(self) -> bool {
        matches!(self, Self::Key | Self::Artifact | Self::Cosmetic)
    }

    /// Whether it fills slots of the bag.
    pub fn takes_room(self) -> bool {
        !self.is_precious() && self != Self::Currency
    }
}

/// Where an item is equipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Slot {
    /// The main weapon.
    Weapon,
    /// The armour.
    Armor,
    /// The secondary weapon or tool.
    Secondary,
    /// Holds several.
    Artifact,
    /// The looks.
    Cosmetic,
}

impl Slot {
    /// The slot in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}
