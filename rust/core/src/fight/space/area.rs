//! The ground that an attack covers, and what it touches.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::{Hull, SLACK, ground, is_ahead, raised, rotated};
use crate::fight::Shape;

/// A shape put somewhere. A circle's `ahead` is already in its origin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Area {
    /// Its form and size.
    pub shape: Shape,
    /// An arc's point, the middle of a lane's near end, or a circle's centre.
    pub origin: Vec3,
    /// The way that it faces.
    pub direction: Vec2,
    /// How many degrees it points up. With any, the shape stands upright instead of lying flat.
    pub pitch: f32,
    pub(crate) rise: Rise,
}

/// How far up and down a level area reaches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Rise {
    /// To whoever's feet are within the tuning's vertical reach of its origin.
    Storey,
    /// From its origin up to this height, and so to any body that has some part there.
    Slab(f32),
    /// It is a ball around its origin.
    Ball,
}

/// Half the thickness of a shape that stands upright.
const HALF_THICKNESS: f32 = 0.6;

impl Area {
    pub(crate) fn new(shape: Shape, origin: Vec3, direction: Vec2) -> Self {
        Self::pitched(shape, origin, direction, 0.0)
    }

    pub(crate) fn pitched(shape: Shape, origin: Vec3, direction: Vec2, pitch: f32) -> Self {
        let mut area = Self { shape, origin, direction, pitch, rise: Rise::Storey };
        if let Shape::Circle { radius, ahead } = shape {
            area.shape = Shape::Circle { radius, ahead: 0.0 };
            area.origin += area.point(Vec2::X * ahead);
        }
        area
    }

    /// A point of the shape's own plane, in which X is ahead, as an offset from its origin.
    fn point(&self, local: Vec2) -> Vec3 {
        if self.pitch == 0.0 {
            return raised(self.direction.rotate(local), 0.0);
        }
        let upright = rotated(local, self.pitch);
        raised(self.direction * upright.x, upright.y)
    }

    /// Whether it is more than a patch of ground, so that only its hulls tell what it touches.
    pub(crate) fn is_solid(&self) -> bool {
        self.pitch != 0.0 || self.rise == Rise::Ball
    }

    /// Whether a level area reaches a body of this height, whose feet are at this level.
    pub(crate) fn reaches_level(&self, feet: f32, height: f32, vertical_reach: f32) -> bool {
        match self.rise {
            Rise::Slab(top) => (-height..top).contains(&(feet - self.origin.y - SLACK)),
            _ => (feet - self.origin.y).abs() <= vertical_reach,
        }
    }

    pub(crate) fn circle(centre: Vec3, radius: f32) -> Self {
        Self::new(Shape::Circle { radius, ahead: 0.0 }, centre, Vec2::X)
    }

    /// Whether any of a circle on the ground is inside.
    pub fn touches(&self, centre: Vec2, radius: f32) -> bool {
        let offset = centre - ground(self.origin);
        let radius = radius + SLACK;
        match self.shape {
            Shape::Circle { radius: own, .. } => offset.length() <= own + radius,
            Shape::Lane { reach, width } => {
                let local = Vec2::new(offset.dot(self.direction), self.direction.perp_dot(offset));
                let inside =
                    local.clamp(Vec2::new(0.0, -width / 2.0), Vec2::new(reach, width / 2.0));
                local.distance(inside) <= radius
            }
            Shape::Arc { reach, degrees } if is_ahead(self.direction, offset, degrees) => {
                offset.length() <= reach + radius
            }
            Shape::Arc { reach, degrees } => {
                let side = (degrees / 2.0).copysign(self.direction.perp_dot(offset));
                let edge = rotated(self.direction, side);
                offset.distance(edge * offset.dot(edge).clamp(0.0, reach)) <= radius
            }
        }
    }

    /// The radius of a circle around the origin that holds all of it.
    pub(crate) fn extent(&self) -> f32 {
        match self.shape {
            Shape::Lane { reach, width } => Vec2::new(reach, width / 2.0).length(),
            shape => shape.reach(),
        }
    }

    /// The area as convex pieces, to test against drawn shapes.
    pub(crate) fn hulls(&self, vertical_reach: f32) -> Vec<Hull> {
        const WEDGES: u8 = 4;
        const CORNERS: u8 = 8;
        let faces = match self.rise {
            _ if self.pitch != 0.0 => {
                [-1.0, 1.0].map(|side| raised(self.direction.perp() * side * HALF_THICKNESS, 0.0))
            }
            Rise::Ball => return vec![Hull::new([self.origin], self.shape.reach())],
            Rise::Slab(top) => [0.05 * top, top].map(|y| Vec3::Y * y),
            Rise::Storey => [-vertical_reach, vertical_reach].map(|y| Vec3::Y * y),
        };
        let solid = |outline: &mut dyn Iterator<Item = Vec2>| {
            Hull::new(outline.flat_map(|at| faces.map(|it| self.origin + self.point(at) + it)), 0.0)
        };
        let (reach, degrees) = match self.shape {
            Shape::Arc { reach, degrees } => (reach, degrees),
            Shape::Circle { radius, .. } => (radius, 360.0),
            Shape::Lane { reach, width } => {
                let (side, end) = (Vec2::Y * width / 2.0, Vec2::X * reach);
                return vec![solid(&mut [side, -side, end + side, end - side].into_iter())];
            }
        };
        let rim = |corner: u8| {
            let share = f32::from(corner) / f32::from(WEDGES * CORNERS);
            rotated(Vec2::X, degrees * (share - 0.5)) * reach
        };
        let wedge = |n| solid(&mut (n * CORNERS..=(n + 1) * CORNERS).map(rim).chain([Vec2::ZERO]));
        (0..WEDGES).map(wedge).collect()
    }
}
