//! The fight's own events. Each controller and rule has its own beside them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::base::{FighterId, Id};
use crate::fight::{Hit, ProjectileEnd, ProjectileView};

/// An event about moves, hits, effects and projectiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FightEvent {
    /// This move began its windup.
    MoveStarted(Id),
    /// This move began its active part.
    MoveActivated(Id),
    /// This move ended, having run its active part out (true) or been interrupted (false).
    MoveEnded(Id, bool),
    /// The fighter came down.
    Landed,
    /// The guard broke.
    GuardBroken,
    /// A hit reached the fighter, whatever the answer.
    Struck(Hit),
    /// The fighter suffered this damage, by a hit or a tick, perhaps from this attacker.
    Damaged(f64, Option<FighterId>),
    /// The fighter regained this much health.
    Healed(f64),
    /// The fighter was staggered into this reaction.
    Reacted(Id),
    /// The fighter died.
    Died,
    /// The fighter lives again.
    Revived,
    /// This effect began on the fighter, or was renewed, perhaps by this attacker.
    EffectStarted(Id, Option<FighterId>),
    /// This effect took this much health.
    EffectTicked(Id, f64),
    /// This effect reached from the fighter to another.
    EffectSpread(Id, FighterId),
    /// This timed effect ended, for whatever cause.
    EffectEnded(Id),
    /// A trigger in this effect, which the fighter wears or has, acted.
    PassiveTriggered(Id),
    /// The fighter let a projectile or a zone go.
    ProjectileLaunched(ProjectileView),
    /// The fighter parried a projectile, which is now its own.
    ProjectileTurned(ProjectileView),
    /// One of the fighter's projectiles or zones is gone.
    ProjectileEnded(ProjectileView, ProjectileEnd),
    /// The fighter ran, or was knocked, into a wall.
    HitWall,
    /// This stat's base was set, spent or added to, and the stat is now so much.
    StatChanged(Id, f64),
    /// The battle has stopped with a [`Request`](crate::Request) about a hit on the fighter.
    HostAsked,
    /// The `Script` part with this name falls on the fighter, perhaps from this attacker, and with
    /// this damage of the hit that set its effect off.
    ScriptCalled(Id, Option<FighterId>, f64),
    /// A blow threw the fighter. A loose body needs this velocity to go about as far.
    Pushed(Vec3),
    /// The fighter sprang off what it struck.
    Bounced,
}
