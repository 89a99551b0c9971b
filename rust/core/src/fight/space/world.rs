//! What the battle asks of the host's world: walls, floors, paths and drawn shapes.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::{FighterId, Hull, Micros, raised};

/// What the battle asks of its surroundings. Every answer defaults to that of an open field.
pub trait World {
    /// Moves a fighter's body as far as walls let it. For one that has a
    /// [controller](crate::Setup::controller), it only says where the body is.
    fn travel(&mut self, _fighter: FighterId, trip: Trip) -> Arrival {
        Arrival::new(trip.unhindered(), None)
    }

    /// A hint that these take their turns next, in a crowd too big for the caches. The first is now.
    fn prefetch(&self, _queue: &[FighterId]) {}

    /// How far along the line, from 0 to 1, the first wall is. The fighter may have left the battle,
    /// if its projectile is asking.
    fn wall_between(&mut self, _fighter: FighterId, _from: Vec3, _to: Vec3) -> Option<f32> {
        None
    }

    /// The level of the floor within `reach` above or below a point. An open field has none.
    fn floor_near(&mut self, _fighter: FighterId, _point: Vec3, _reach: f32) -> Option<f32> {
        None
    }

    /// The way from one point of the ground to another, for a fighter of this radius. `None` is
    /// straight on, with nothing known of what lies between.
    fn way(&mut self, _fighter: FighterId, _from: Vec3, _goal: Vec3, _radius: f32) -> Option<Way> {
        None
    }

    /// How far a fighter's clip has carried it since this was last asked, if that clip moves its
    /// root. It is asked only of one that [uses root motion](crate::Setup::uses_root_motion).
    fn root_motion(&mut self, _fighter: FighterId) -> Option<Vec2> {
        None
    }

    /// The shapes drawn for this move. With none, the shape in its data is used.
    fn hit_shapes(&mut self, _fighter: FighterId, _move_id: &str) -> Vec<DrawnShape> {
        Vec::new()
    }

    /// The shapes drawn for a fighter whose setup says that it has some.
    fn hurt_shapes(&mut self, _fighter: FighterId) -> Vec<DrawnShape> {
        Vec::new()
    }

    /// Whether the step should stop before this hit lands. It is asked only of a host that
    /// [runs scripts](crate::Settings::runs_scripts).
    fn wants_a_say(&mut self, _target: FighterId, _attacker: Option<FighterId>) -> bool {
        false
    }
}

/// A world with no walls and no drawn shapes.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenField;

impl World for OpenField {}

/// A hit or hurt shape that a designer has drawn. One with no hulls is switched off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DrawnShape {
    /// What the host knows it by. A hit gives this back as its `hurt_shape`.
    pub index: u16,
    /// Multiplies the damage that it deals or takes.
    pub damage_factor: f32,
    /// Its convex pieces.
    pub hulls: Vec<Hull>,
}

/// The next stretch of a path.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Way {
    /// The point to head for.
    pub next: Vec3,
    /// About how long the whole path is. `None` if it doesn't get to the goal.
    pub length: Option<f32>,
    /// Whether it takes a jump to get to `next`.
    pub leaps: bool,
    /// If `next` is a corner, the side that is open: 1 for the way from X toward Z, or -1. Else 0.
    pub open_side: f32,
}

impl Way {
    /// Whether it gets to this goal with no corner and no jump.
    pub(crate) fn is_straight_to(&self, goal: Vec3) -> bool {
        self.next == goal && self.length.is_some() && !self.leaps
    }

    /// One with no jump, to a point that is no corner.
    pub fn toward(next: Vec3, length: Option<f32>) -> Self {
        Self { next, length, leaps: false, open_side: 0.0 }
    }
}

/// How a body is borne through a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Carriage {
    /// It keeps to the floor.
    Walking,
    /// It is in a jump or a fall. A body's own controller may go another way.
    Falling,
    /// A launch, a lift or a plunge decides its height.
    Thrown,
    /// It flies, and its level rises by this much.
    Flying(f32),
}

/// One step's movement of a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// The point on the ground under the fighter.
    pub from: Vec3,
    /// How far it wants to go along the ground.
    pub by: Vec2,
    /// How high above `from` its feet end up. Over a pit that may be negative.
    pub height: f32,
    /// How long this takes.
    pub lasts: Micros,
    /// The size of its body.
    pub radius: f32,
    /// What holds it up.
    pub carriage: Carriage,
    /// Whether it is rushing, so that a wall matters even to a body that has no collisions.
    pub rushing: bool,
    /// Whether it keeps to the navigation mesh, and stops at a ledge.
    pub is_careful: bool,
    /// Whether a blow is moving it.
    pub is_pushed: bool,
}

impl Trip {
    /// Where it ends with nothing in the way.
    #[inline]
    pub fn unhindered(&self) -> Vec3 {
        let climb = if let Carriage::Flying(climb) = self.carriage { climb } else { 0.0 };
        self.from + raised(self.by, climb)
    }
}

/// What stopped a body, or turned it aside.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Obstacle {
    /// A wall with this normal.
    Wall(Vec2),
    /// Something with this normal that is neither a wall nor a fighter, such as a loose crate.
    Loose(Vec2),
    /// A drop that a careful fighter won't step off.
    Ledge,
}

/// What is under a body in the air.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Below {
    /// A floor, at the arrival's position.
    Floor,
    /// Something that it can't stand on.
    Slope,
    /// Nothing.
    Abyss,
}

/// What a body with real physics stands on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Footing {
    /// A floor.
    Floor,
    /// Nothing.
    Air {
        /// How far its feet are above the arrival's position.
        height: f32,
        /// What it would come down on.
        below: Below,
        /// Its upward speed, if that isn't its arc's: a ceiling has stopped it, or it has a
        /// controller.
        speed: Option<f32>,
    },
}

/// Where a trip ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrival {
    /// The point on the ground under the fighter.
    pub position: Vec3,
    /// What it ran into.
    pub obstacle: Option<Obstacle>,
    /// `None` leaves its height as the trip had it, as on level ground.
    pub footing: Option<Footing>,
}

impl Arrival {
    /// An arrival at `position`, on ground that held no surprise.
    #[inline]
    pub fn new(position: Vec3, obstacle: Option<Obstacle>) -> Self {
        Self { position, obstacle, footing: None }
    }
}
