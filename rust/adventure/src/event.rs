//! What an adventure tells its game: what happened, and why something didn't.

use riposte_core::{Error, Id, Reward, Vec3};

/// Something that happened in an adventure. Ids name entries in the data.
#[derive(Clone, Debug, PartialEq)]
pub enum AdventureEvent {
    /// So many of this item went into the bag.
    Gained(Id, u32),
    /// So many of this item left the bag.
    Lost(Id, u32),
    /// So many of this item did not fit, and wait for room.
    Waiting(Id, u32),
    /// This item was used.
    Used(Id),
    /// This slot holds something else.
    EquipmentChanged(Id),
    /// This temporary weapon is gone.
    WoreOut(Id),
    /// This recipe was made.
    Crafted(Id),
    /// This recipe is now known.
    RecipeLearned(Id),
    /// This skill was learned.
    SkillLearned(Id),
    /// So much experience was gained.
    Experience(u32),
    /// A foe dropped so many of this item where it fell, if that is known.
    Dropped(Id, u32, Option<Vec3>),
    /// This reward was given. An event for each part follows.
    Rewarded(Reward),
    /// This objective began. A hidden one has no events until it is done.
    Started(Id),
    /// This objective's count or step moved on.
    Advanced(Id),
    /// This objective is done.
    Completed(Id),
    /// This objective failed, or was abandoned.
    Failed(Id),
    /// This flag has this value.
    FlagChanged(Id, i64),
}

macro_rules! denials {
    ($($name:ident, $id:literal, $text:literal;)*) => {
        /// Why an adventure won't do something. It reads as a sentence for the player.
        #[derive(Clone, Debug, PartialEq, thiserror::Error)]
                pub enum Denial {
            /// The call itself is wrong, as with an id that names nothing.
            #[error(transparent)]
            Mistake(#[from] Error),
            $(#[doc = $text] #[error($text)] $name,)*
        }

        impl Denial {
            /// Every one that a player can meet.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The reason in snake case.
            pub fn id(&self) -> &'static str {
                match self {
                    Self::Mistake(_) => "mistake",
                    $(Self::$name => $id,)*
                }
            }
        }
    };
}

denials! {
    NotCarried, "not_carried", "You don't have that.";
    Materials, "materials", "You don't have enough.";
    Tools, "tools", "You lack a tool.";
    Station, "station", "That can't be done here.";
    Locked, "locked", "You haven't learned that.";
    SoldOut, "sold_out", "There are none left.";
    BagFull, "bag_full", "You have no room for it.";
    Experience, "experience", "You need more experience.";
    Needs, "needs", "Something else must come first.";
    Learned, "learned", "You know that already.";
    NotEquipment, "not_equipment", "That can't be equipped.";
    NotEquipped, "not_equipped", "Nothing is equipped.";
    SlotsFull, "slots_full", "Take another off first.";
    NotUsable, "not_usable", "That can't be used.";
    NoAmmo, "no_ammo", "You are out of ammunition.";
    FullHealth, "full_health", "You are not hurt.";
    Wielding, "wielding", "The weapon in your hand has not worn out yet.";
    Busy, "busy", "You can't do that now.";
    Dead, "dead", "You have fallen.";
    NoFighter, "no_fighter", "There is nobody to use it.";
    Precious, "precious", "You can't part with that.";
    Active, "active", "That has begun already.";
    NotActive, "not_active", "That has not begun.";
    Done, "done", "That is done already.";
}

impl Denial {
    pub(super) fn unless(self, holds: bool) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(self) }
    }
}
