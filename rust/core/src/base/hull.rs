//! Convex shapes, for hit and hurt boxes that a designer has drawn.

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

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

    /// The hulls that it fills while it moves from one placement to another, turning about
    /// whatever axis takes it there. Its radius is taken as it is.
    pub fn swept(&self, from: Affine3A, to: Affine3A) -> Vec<Self> {
        /// A chord of this many radians cuts less than 1% off its arc.
        const LONGEST_TURN: f32 = 0.25;
        let placed = |at: Affine3A| self.points.iter().map(move |&it| at.transform_point3(it));
        let change = to * from.inverse();
        // Nothing lies between a shape and its mirror image.
        if !change.is_finite() || change.matrix3.determinant() <= 0.0 || from == to {
            return vec![Self::new(placed(to), self.radius)];
        }
        let (_, turn, shift) = change.to_scale_rotation_translation();
        let (axis, angle) = (turn.normalize() * turn.w.signum()).to_axis_angle();
        let parts = libm::ceilf(angle / LONGEST_TURN).max(1.0) as u8;
        let between = |part: u8| {
            if part == 0 || part == parts {
                return if part == 0 { from } else { to };
            }
            let (share, along) = (f32::from(part) / f32::from(parts), axis * shift.dot(axis));
            let across = shift - along;
            let pivot = (across + axis.cross(across) / libm::tanf(angle / 2.0)) / 2.0;
            let turn = Quat::from_axis_angle(axis, angle * share);
            Affine3A::from_rotation_translation(turn, pivot - turn * pivot + along * share) * from
        };
        let stretch = |part| placed(between(part)).chain(placed(between(part + 1)));
        (0..parts).map(|part| Self::new(stretch(part), self.radius)).collect()
    }

    /// Makes it cover a move by `path` too.
    pub(crate) fn stretch(&mut self, path: Vec3) {
        for index in 0..self.points.len() {
            self.points.push(self.points[index] + path);
        }
    }

    /// The mean of its points.
    pub fn centre(&self) -> Vec3 {
        self.points.iter().sum::<Vec3>() / self.points.len().max(1) as f32
    }

    /// The point of it that is nearest to this one.
    pub(crate) fn nearest_to(&self, point: Vec3) -> Vec3 {
        // Pairwise Frank-Wolfe: weight goes from the worst corner that has any to the best.
        const STEPS: usize = 128;
        let count = self.points.len();
        let mut weights: SmallVec<[f32; 16]> = smallvec![1.0 / count as f32; count];
        let mut nearest = self.centre();
        for _ in 0..STEPS {
            let along = |corner: &usize| self.points[*corner].dot(point - nearest);
            let order = |a: &usize, b: &usize| along(a).total_cmp(&along(b));
            let worst = (0..count).filter(|&it| weights[it] > 0.0).min_by(order);
            let Some((best, worst)) = (0..count).max_by(order).zip(worst) else { break };
            let edge = self.points[best] - self.points[worst];
            let gain = (point - nearest).dot(edge);
            if gain <= 1e-6 {
                break;
            }
            let share = (gain / edge.length_squared()).min(weights[worst]);
            (weights[best], weights[worst]) = (weights[best] + share, weights[worst] - share);
            nearest += edge * share;
        }
        nearest.move_towards(point, self.radius)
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
