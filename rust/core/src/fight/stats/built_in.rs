//! The stats that every fighter has, because the fight itself reads them.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::fight::Scope;

/// Something that every fighter has an amount of.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Pool {
    /// At 0 the fighter is dead.
    Health,
    /// Pays for moves, dodges and blocks.
    Stamina,
    /// Pays for spells.
    Mana,
    /// Pays for specials. It starts empty.
    SpecialPoints,
    /// At 0 the fighter staggers.
    Poise,
}

impl Pool {
    /// Its id as a stat.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// A stat that the fight reads. Most are factors, with a base of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Stat {
    /// The damage of the fighter's moves.
    DamageDealt,
    /// The damage of hits on the fighter.
    DamageTaken,
    /// How fast it walks.
    Speed,
    /// Its edge in a rolled dodge.
    Dodge,
    /// Its edge in a rolled brace.
    Brace,
    /// Its edge in a rolled counter.
    Counter,
    /// The poise damage of its moves.
    PoiseDealt,
    /// The poise damage of hits on it. At 0, no hit or `Stagger` staggers it.
    PoiseTaken,
    /// How far its moves push those that they stagger.
    Knockback,
    /// The length of its windups and telegraphs.
    Windup,
    /// The stamina that its moves and rolls cost.
    StaminaCost,
    /// How many projectiles its shots let fly.
    Shots,
    /// The radius of its zones, and of its shots' bursts.
    Radius,
    /// How far it rolls.
    RollDistance,
    /// From how far enemies notice it. More than 1 counts as 1.
    Noticed,
    /// What is taken off the damage of each hit on it. The base is 0.
    Defence,
    /// The chance that a hit of its moves is critical. The base is 0.
    CritChance,
    /// What a critical hit multiplies the damage by. The base is 2.
    CritDamage,
}

impl Stat {
    /// Its name in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }

    #[inline]
    pub(crate) fn base(self) -> f64 {
        match self {
            Self::Defence | Self::CritChance => 0.0,
            Self::CritDamage => 2.0,
            _ => 1.0,
        }
    }

    /// How much is known when it is used.
    pub(crate) fn scope(self) -> Scope {
        use Stat::*;
        match self {
            Speed | Dodge | Brace | Counter | RollDistance | Noticed => Scope::Wearer,
            Windup | StaminaCost | Shots | Radius => Scope::Move,
            DamageDealt | DamageTaken | PoiseDealt | PoiseTaken | Knockback | Defence
            | CritChance | CritDamage => Scope::Hit,
        }
    }
}
