//! What an encounter tells the game.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::base::{FighterId, Id};
use crate::fight::Refusal;

/// An event about an encounter or a swarm.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EncounterEvent {
    /// The encounter began.
    Started,
    /// This wave began, from 0.
    WaveStarted(u16),
    /// The game should add an enemy, and pass it with this ticket to
    /// [`Battle::supply_enemy`](crate::Battle::supply_enemy).
    EnemyWanted(u32, Wanted),
    /// The fighter is one of its enemies.
    EnemyEntered,
    /// The game should take the fighter away. Until then it can touch nobody.
    EnemyDismissed,
    /// The fighter takes part.
    Joined,
    /// Nobody else can join, or affect it.
    Sealed,
    /// The fighter walked into its wall from outside.
    TurnedAway,
    /// The fighter began to try to escape.
    EscapeStarted,
    /// The fighter's attempt failed.
    EscapeFailed,
    /// The fighter left.
    Escaped,
    /// The game should hand over the reward. It comes first, so that no save made on hearing of
    /// the win lacks it.
    RewardDue,
    /// Its last enemy is dead.
    Cleared,
    /// These fighters have earned its reward. Their books have had the experience.
    Rewarded(Vec<FighterId>),
    /// No character is left in it, and it is whole again.
    Failed,
    /// A call, or the time after clearing, has made it whole again.
    Reset,
    /// The fighter's attempt to escape was refused. The id is empty.
    Refused(Id, Refusal),
    /// A save has it as cleared.
    Restored,
}

/// Which enemy is wanted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Wanted {
    /// The one that the designer placed in this wave, with this number.
    Placed(u16, u16),
    /// One of this archetype, at this point.
    Wraith(Id, Vec3),
}
