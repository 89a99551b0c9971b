use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::base::{FighterId, Id, Micros};
use crate::rules::hazards::HazardState;

/// What happened at a place. Where one of these speaks of "the fighter", that is the event's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PlaceEvent {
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

    /// The hazard is in this state, for so long if that is known.
    HazardChanged(HazardState, Micros),
    /// The hazard's blow landed on the fighter.
    Harmed,

    /// A blow reached the prop, perhaps the fighter's, and it counted (true) or not.
    Struck(bool),
    /// The fighter used the prop.
    Used,
    /// The prop went on (true) or off.
    Switched(bool),
    /// The prop is (true), or no longer is, the nearest thing in some character's reach.
    Focused(bool),

    /// The fighter is out of health, and leaves no body.
    Burst,
    /// The fighter is back, at this point.
    Respawned(Vec3),
    /// The group's chosen shrine was the first, and is the second.
    ShrineChanged(Option<Id>, Option<Id>, ShrineChange),

    /// What was asked about this shrine, or for the fighter, was refused.
    Refused(Id, PlaceRefusal),
    /// A save has it as cleared, or as on.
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

/// Why a place refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaceRefusal {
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

impl PlaceRefusal {
    /// The reason in snake case.
    pub fn id(self) -> &'static str {
        match self {
            Self::NotInside => "not_inside",
            Self::AlreadyTrying => "already_trying",
            Self::CannotAfford => "cannot_afford",
            Self::NotOffered => "not_offered",
            Self::AlreadyOwned => "already_owned",
            Self::RegionFallen => "region_fallen",
            Self::NotYours => "not_yours",
        }
    }
}

/// Why a group's shrine changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ShrineChange {
    /// By choice.
    Chosen,
    /// The game took it away, for this reason.
    Lost(Id),
    /// A save was loaded.
    Loaded,
}

impl ShrineChange {
    /// The cause in snake case.
    pub fn id(&self) -> &str {
        match self {
            Self::Chosen => "chosen",
            Self::Lost(reason) => reason,
            Self::Loaded => "loaded",
        }
    }
}
