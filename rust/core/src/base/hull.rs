//! Convex shapes, for hit and hurt boxes that a designer has drawn.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::ground;

/// A convex shape: everything within `radius` of the hull of some points. One point makes a
/// sphere, two a capsule, and eight with no radius a box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hull {
    points: Vec<Vec3>,
    radius: f32,
}

impl Hull {
    /// A hull in the battle's space. One with no points touches nothing.
    pub fn new(points: impl IntoIterator<Item = Vec3>, radius: f32) -> Self {
        Self { points: points.into_iter().filter(|point| point.is_finite()).collect(), radius }
    }

    /// Whether two hulls overlap, to within a few millimetres.
    pub fn touches(&self, other: &Self) -> bool {
        // Gilbert's algorithm: walk toward the origin of the hulls' difference, until it is
        // near enough or a plane shows that it never will be.
        const STEPS: usize = 512;
        let (Some(ours), Some(theirs)) = (self.points.first(), other.points.first()) else {
            return false;
        };
        let gap = self.radius + other.radius + 0.002;
        let mut nearest = *ours - *theirs;
        for _ in 0..STEPS {
            let distance = nearest.length();
            if distance <= gap {
                return true;
            }
            let corner = self.farthest(-nearest) - other.farthest(nearest);
            if corner.dot(nearest) > gap * distance {
                return false;
            }
            let edge = corner - nearest;
            nearest += edge * (-nearest.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
        }
        true
    }

    pub(crate) fn any_touch(some: &[Self], others: &[Self]) -> bool {
        some.iter().any(|one| others.iter().any(|other| one.touches(other)))
    }

    /// How far along the ground it reaches from `point`.
    pub(crate) fn extent_from(&self, point: Vec3) -> f32 {
        let distances = self.points.iter().map(|corner| ground(*corner - point).length());
        distances.fold(0.0, f32::max) + self.radius
    }

    fn farthest(&self, direction: Vec3) -> Vec3 {
        let further = |a: Vec3, b: Vec3| if b.dot(direction) > a.dot(direction) { b } else { a };
        self.points.iter().copied().reduce(further).unwrap_or_default()
    }
}
