//! The one list of reasons why a fighter, a controller or a rule did not do as it was asked.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// Why something was not done. Unlike an [`Error`](crate::Error), it is part of ordinary play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Refusal {
    /// It is in a move or a stagger, or already has a press buffered.
    Busy,
    /// Too little stamina.
    Stamina,
    /// Too little mana.
    Mana,
    /// Too few special points.
    SpecialPoints,
    /// Its guard is broken.
    GuardBroken,
    /// It is dead.
    Dead,
    /// Too few overdrive points.
    Overdrive,
    /// Too little morale.
    Morale,
    /// The move or the action was used too lately.
    Cooldown,
    /// Too little of this stat, which is one of the move's `costs`.
    Cost(crate::base::Id),
    /// An effect keeps it from dodging and jumping.
    Rooted,
    /// An effect keeps it from its specials and spells.
    Silenced,
    /// There is nobody, or nothing, to aim it at.
    NoTarget,
    /// The target is too far away.
    OutOfRange,
    /// The target is on the other side of a sealed boundary.
    Sealed,
    /// The fighter is not in the swarm.
    NotInside,
    /// The fighter is in the middle of an attempt to escape.
    AlreadyTrying,
    /// The funds are too small.
    CannotAfford,
    /// The home is not for sale, or not to let, or the shrine is disabled.
    NotOffered,
    /// The group owns the home.
    AlreadyOwned,
    /// The home's region has fallen.
    RegionFallen,
    /// The group neither owns nor rents the shrine's home.
    NotYours,
}

impl Refusal {
    /// The reason in snake case. For a cost it is the stat's id.
    pub fn id(&self) -> &str {
        if let Self::Cost(stat) = self { stat } else { <&str>::from(self) }
    }
}
