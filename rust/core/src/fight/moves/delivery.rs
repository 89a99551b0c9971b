use serde::Deserialize;

use crate::base::{Id, Micros};

/// How a move reaches its victims.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub enum Delivery {
    /// It hits whoever is in a shape during the active part.
    Swing(Shape),
    /// It lets projectiles fly.
    Shot(Shot),
    /// It marks a circle on the ground that hits over time.
    Zone(Zone),
    /// It restores this much of the fighter's own health.
    Heal(f64),
    /// It touches nobody: a roar, a call, a feint.
    Gesture,
}

/// The ground that a swing covers. A foe is hit if any of its radius is inside.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Shape {
    /// A slice of a circle, centred on the facing.
    Arc {
        /// Its radius.
        reach: f32,
        /// Its whole angle.
        degrees: f32,
    },
    /// A strip straight ahead.
    Lane {
        /// Its length.
        reach: f32,
        /// Its whole width.
        width: f32,
    },
    /// A full circle.
    Circle {
        /// Its radius.
        radius: f32,
        /// How far in front of the fighter its centre is.
        #[serde(default)]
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
}

/// Projectiles.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Shot {
    /// Tells the game what to draw.
    pub look: Id,
    /// Metres a second.
    pub speed: f32,
    /// How far each flies.
    pub range: f32,
    /// The size of each.
    pub radius: f32,
    /// How many fly at once.
    pub count: u8,
    /// The whole angle of their fan, in degrees.
    pub spread: f32,
    /// Whether each goes on through its victims.
    pub pierces: bool,
    /// Hits everyone within this radius of where it ends.
    pub burst: f32,
    /// Whether it runs along the ground, where it can be jumped and can't be turned back.
    pub grounded: bool,
    /// How fast it turns toward the foe that it was aimed at, in degrees a second.
    pub turns: f32,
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
        }
    }
}

/// A circle that stays where it was aimed. Unless it bursts, it comes from no side, and so
/// can't be guarded.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Zone {
    /// Tells the game what to draw.
    pub look: Id,
    /// Its size.
    pub radius: f32,
    /// How far away its centre can be put.
    pub range: f32,
    /// How many times it hits, the first at once.
    pub pulses: u8,
    /// How long it stays.
    pub lasts: Micros,
    /// How long it lies there before all that.
    #[serde(default)]
    pub fuse: Micros,
    /// Makes it a trap: how long it waits for a foe to step in, before its fuse starts.
    #[serde(default)]
    pub waits: Micros,
    /// The radius in which a foe springs the trap, if that isn't `radius`.
    #[serde(default)]
    pub trips: Option<f32>,
    /// Whether its blows come from its middle, and so throw their victims outward.
    #[serde(default)]
    pub bursts: bool,
}
