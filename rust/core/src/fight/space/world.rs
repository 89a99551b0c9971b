//! What the battle asks of the host's world: walls, paths and drawn shapes.

use glam::{Vec2, Vec3};

use crate::base::{FighterId, Hull, Micros, raised};

/// What the battle asks of its surroundings. Every answer defaults to that of an open field.
pub trait World {
    /// Moves a fighter's body as far as walls let it.
    fn travel(&mut self, _fighter: FighterId, trip: Trip) -> Arrival {
        Arrival::new(trip.unhindered(), None)
    }

    /// How far along the line, from 0 to 1, the first wall is. The fighter may have left the battle,
    /// if its projectile is asking.
    fn wall_between(&mut self, _fighter: FighterId, _from: Vec3, _to: Vec3) -> Option<f32> {
        None
    }

    /// The next point on a fighter's way to `goal`.
    fn waypoint(&mut self, _fighter: FighterId, goal: Vec3) -> Vec3 {
        goal
    }

    /// The shapes drawn for this move. With none, the shape in its data is used.
    fn hit_shapes(&mut self, _fighter: FighterId, _move_id: &str) -> Vec<Hull> {
        Vec::new()
    }

    /// The shapes drawn for a fighter whose setup says that it has some.
    fn hurt_shapes(&mut self, _fighter: FighterId) -> Vec<Hull> {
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

/// One step's movement of a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// The point on the ground under the fighter.
    pub from: Vec3,
    /// How far it wants to go along the ground.
    pub by: Vec2,
    /// How high above the ground it ends up.
    pub height: f32,
    /// How long this takes.
    pub lasts: Micros,
    /// Whether it is rushing, so that a wall matters even to a body that has no collisions.
    pub rushing: bool,
    /// The size of its body.
    pub radius: f32,
}

impl Trip {
    /// Where it ends with nothing in the way.
    #[inline]
    pub fn unhindered(&self) -> Vec3 {
        self.from + raised(self.by, 0.0)
    }
}

/// Where a trip ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrival {
    /// The point on the ground under the fighter.
    pub position: Vec3,
    /// The normal of a wall that it ran into.
    pub wall: Option<Vec2>,
}

impl Arrival {
    /// An arrival at `position`, perhaps against a wall with this normal.
    #[inline]
    pub fn new(position: Vec3, wall: Option<Vec2>) -> Self {
        Self { position, wall }
    }
}
