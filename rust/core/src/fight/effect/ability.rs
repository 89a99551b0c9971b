//! What an effect can let its wearer do.

use serde::{Deserialize, Serialize};

use super::Scope;
use crate::data::schema::Describe;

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
