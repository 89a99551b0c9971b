//! How a move reaches its victims: as a swing, a shot or a zone.

use serde::{Deserialize, Serialize};

use crate::base::{Id, Micros};
use crate::data::schema::Describe;

/// How a move reaches its victims.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[non_exhaustive]
pub enum Delivery {
    /// It hits whoever is in a shape during the active part.
    Swing(#[edit(label = "shape")] Shape),
    /// It lets projectiles fly.
    Shot(Shot),
    /// It marks a circle on the ground that hits over time.
    Zone(Zone),
    /// It restores this much of the fighter's own health.
    Heal(#[edit(label = "health", start = 30)] f64),
    /// It touches nobody: a roar, a call, a feint.
    Gesture,
}

/// The ground that a swing covers. A foe is hit if any of its radius is inside.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Shape {
    /// A slice of a circle, centred on the facing.
    Arc {
        /// Its radius.
        #[edit(kind = METRES, start = 2)]
        reach: f32,
        /// Its whole angle.
        #[edit(kind = DEGREES, start = 120)]
        degrees: f32,
    },
    /// A strip straight ahead.
    Lane {
        /// Its length.
        #[edit(kind = METRES, start = 2)]
        reach: f32,
        /// Its whole width.
        #[edit(kind = METRES)]
        width: f32,
    },
    /// A full circle.
    Circle {
        /// Its radius.
        #[edit(kind = METRES, start = 2)]
        radius: f32,
        /// How far in front of the fighter its centre is.
        #[serde(default)]
        #[edit(kind = METRES)]
        ahead: f32,
    },
}

impl Shape {
    /// The distance to its farthest point straight ahead.
    pub fn reach(self) -> f32 {
        match self {
            Self::Arc { reach, .. } | Self::Lane { reach, .. } => reach,
            Self::Circle { radius, ahead } => radius + ahead,
        }
    }

    /// The same shape, reaching so much farther.
    pub fn longer_by(self, more: f32) -> Self {
        match self {
            Self::Arc { reach, degrees } => Self::Arc { reach: reach + more, degrees },
            Self::Lane { reach, width } => Self::Lane { reach: reach + more, width },
            Self::Circle { radius, ahead: 0.0 } => {
                Self::Circle { radius: radius + more, ahead: 0.0 }
            }
            Self::Circle { radius, ahead } => Self::Circle { radius, ahead: ahead + more },
        }
    }
}

/// Projectiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Shot {
    /// Tells the game what to draw.
    pub look: Id,
    /// Metres a second.
    #[edit(kind = SPEED)]
    pub speed: f32,
    /// How far each flies.
    #[edit(kind = METRES)]
    pub range: f32,
    /// The size of each.
    #[edit(kind = METRES)]
    pub radius: f32,
    /// How many fly at once.
    #[edit(kind = COUNT)]
    pub count: u8,
    /// The whole angle of their fan, in degrees.
    #[edit(kind = DEGREES)]
    pub spread: f32,
    /// Whether each goes on through its victims.
    pub pierces: bool,
    /// Hits everyone within this radius of where it ends.
    #[edit(kind = METRES)]
    pub burst: f32,
    /// Whether it runs along the ground, where it can be jumped and can't be turned back.
    pub grounded: bool,
    /// How fast it turns toward the foe that it was aimed at.
    #[edit(kind = TURN_SPEED)]
    pub turns: f32,
    /// How fast it falls. With any, it is lobbed in an arc, and its range is the length of that.
    #[edit(kind = PULL)]
    pub gravity: f32,
}

impl Default for Shot {
    fn default() -> Self {
        Self {
            look: Id::new_static("arrow"),
            speed: 24.0,
            range: 16.0,
            radius: 0.2,
            count: 1,
            spread: 0.0,
            pierces: false,
            burst: 0.0,
            grounded: false,
            turns: 0.0,
            gravity: 0.0,
        }
    }
}

/// A circle that stays where it was aimed. Unless it bursts, it comes from no side, and so
/// can't be guarded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Zone {
    /// Tells the game what to draw.
    #[edit(start = "fire")]
    pub look: Id,
    /// Its size.
    #[edit(kind = METRES, start = 2)]
    pub radius: f32,
    /// How far away its centre can be put.
    #[edit(kind = METRES, start = 12)]
    pub range: f32,
    /// How many times it hits, the first at once.
    #[edit(kind = COUNT, start = 3)]
    pub pulses: u8,
    /// How long it stays.
    #[edit(start = 1.5)]
    pub lasts: Micros,
    /// How long it lies there before all that.
    #[serde(default)]
    pub fuse: Micros,
    /// Makes it a trap: how long it waits for a foe to step in, before its fuse starts.
    #[serde(default)]
    pub waits: Micros,
    /// The radius in which a foe springs the trap, if that isn't its own.
    #[serde(default)]
    #[edit(kind = METRES, start = 0.5)]
    pub trips: Option<f32>,
    /// Whether its hits come from its middle, and so throw their victims outward and can be
    /// guarded.
    #[serde(default)]
    pub bursts: bool,
}
