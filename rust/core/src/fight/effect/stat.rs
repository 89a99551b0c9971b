//! What a modifier can change, and what an effect can let its wearer do.

use serde::{Deserialize, Serialize};

use super::Scope;
use crate::base::Error;
use crate::data::schema::Describe;

macro_rules! stats {
    ($($(#[$doc:meta])* $stat:ident $id:literal $scope:ident,)*) => {
        /// What a modifier can change.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Describe)]
        #[non_exhaustive]
        pub enum Stat {
            $($(#[$doc])* $stat,)*
        }

        impl Stat {
            /// The stat with this name in snake case.
            pub fn from_id(id: &str) -> Result<Self, Error> {
                match id {
                    $($id => Ok(Self::$stat),)*
                    _ => Err(Error::unknown("stat", id, [$($id),*].into_iter())),
                }
            }

            /// How much is known when it is used.
            pub(crate) fn scope(self) -> Scope {
                match self {
                    $(Self::$stat => Scope::$scope,)*
                }
            }
        }
    };
}

stats! {
    /// The damage of the fighter's moves.
    DamageDealt "damage_dealt" Hit,
    /// The damage of hits on the fighter.
    DamageTaken "damage_taken" Hit,
    /// How fast it walks.
    Speed "speed" Wearer,
    /// Its edge in a rolled dodge.
    Dodge "dodge" Wearer,
    /// Its edge in a rolled brace.
    Brace "brace" Wearer,
    /// Its edge in a rolled counter.
    Counter "counter" Wearer,
    /// The poise damage of its moves.
    PoiseDealt "poise_dealt" Hit,
    /// The poise damage of hits on it. At 0, no hit or `Stagger` staggers it.
    PoiseTaken "poise_taken" Hit,
    /// How far its moves push those that they stagger.
    Knockback "knockback" Hit,
    /// The length of its windups and telegraphs.
    Windup "windup" Move,
    /// The stamina that its moves and rolls cost.
    StaminaCost "stamina_cost" Move,
    /// How many projectiles its shots let fly.
    Shots "shots" Move,
    /// The radius of its zones, and of its shots' bursts.
    Radius "radius" Move,
    /// How far it rolls.
    RollDistance "roll_distance" Wearer,
    /// From how far enemies notice it. More than 1 counts as 1.
    Noticed "noticed" Wearer,
}

/// Something that an effect lets a fighter do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Describe)]
#[non_exhaustive]
pub enum Ability {
    /// Its shots go on through their victims.
    Pierce,
    /// Its moves ignore guards and parries.
    Unblockable,
    /// A shot that it rolls through flies back.
    Reflect,
    /// A hit of its moves that does any damage kills.
    Slay,
}

impl Ability {
    pub(crate) fn scope(self) -> Scope {
        match self {
            Self::Reflect => Scope::Wearer,
            Self::Pierce | Self::Unblockable => Scope::Move,
            Self::Slay => Scope::Hit,
        }
    }
}
