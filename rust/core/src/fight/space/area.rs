//! The ground that an attack covers, and what it touches.

use glam::{Vec2, Vec3};

use crate::base::{Hull, SLACK, ground, is_ahead, raised, rotated};
use crate::fight::Shape;

/// A shape put somewhere. A circle's `ahead` is already in its origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Area {
    /// Its form and size.
    pub shape: Shape,
    /// An arc's point, the middle of a lane's near end, or a circle's centre.
    pub origin: Vec3,
    /// The way that it faces.
    pub direction: Vec2,
}

impl Area {
    pub(crate) fn new(shape: Shape, origin: Vec3, direction: Vec2) -> Self {
        match shape {
            Shape::Circle { radius, ahead } => Self {
                shape: Shape::Circle { radius, ahead: 0.0 },
                origin: origin + raised(direction * ahead, 0.0),
                direction,
            },
            _ => Self { shape, origin, direction },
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

    /// The area as upright convex pieces, to test against drawn shapes.
    pub(crate) fn hulls(&self, vertical_reach: f32) -> Vec<Hull> {
        const WEDGES: u8 = 4;
        const CORNERS: u8 = 8;
        let upright = |outline: &mut dyn Iterator<Item = Vec2>| {
            let ends = |at| [-vertical_reach, vertical_reach].map(|y| self.origin + raised(at, y));
            Hull::new(outline.flat_map(ends), 0.0)
        };
        let (reach, degrees) = match self.shape {
            Shape::Arc { reach, degrees } => (reach, degrees),
            Shape::Circle { radius, .. } => (radius, 360.0),
            Shape::Lane { reach, width } => {
                let (side, end) = (self.direction.perp() * width / 2.0, self.direction * reach);
                return vec![upright(&mut [side, -side, end + side, end - side].into_iter())];
            }
        };
        let rim = |corner: u8| {
            let share = f32::from(corner) / f32::from(WEDGES * CORNERS);
            rotated(self.direction, degrees * (share - 0.5)) * reach
        };
        let wedge =
            |n| upright(&mut (n * CORNERS..=(n + 1) * CORNERS).map(rim).chain([Vec2::ZERO]));
        (0..WEDGES).map(wedge).collect()
    }
}
