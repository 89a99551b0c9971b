//! Geometry in metres. Y is up, and a `Vec2` lies on the ground as (x, z).

use glam::{Vec2, Vec3};

/// Absorbs the rounding in a distance that is exactly on a limit.
pub(crate) const SLACK: f32 = 1e-4;

pub(crate) fn ground(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

pub(crate) fn raised(point: Vec2, y: f32) -> Vec3 {
    Vec3::new(point.x, y, point.y)
}

pub(crate) fn rotated(direction: Vec2, degrees: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians()).rotate(direction)
}

/// Whether `offset` lies within a whole angle of `degrees` around the unit vector `facing`.
pub(crate) fn is_ahead(facing: Vec2, offset: Vec2, degrees: f32) -> bool {
    facing.dot(offset) >= libm::cosf(degrees.to_radians() / 2.0) * offset.length() - SLACK
}

/// Turns a unit vector toward `goal` by at most `degrees`.
pub(crate) fn turned(facing: Vec2, goal: Vec2, degrees: f32) -> Vec2 {
    let Some(goal) = goal.try_normalize() else { return facing };
    let turn = Vec2::from_angle(degrees.min(180.0).to_radians());
    if facing.dot(goal) >= turn.x {
        return goal;
    }
    Vec2::new(turn.x, turn.y.copysign(facing.perp_dot(goal))).rotate(facing).normalize()
}

/// How far along `path`, from 0 to 1, a point first comes within `radius` of `offset`.
pub(crate) fn first_touch(path: Vec2, offset: Vec2, radius: f32) -> Option<f32> {
    let outside = offset.length_squared() - radius * radius;
    if outside <= 0.0 {
        return Some(0.0);
    }
    let (along, length_squared) = (offset.dot(path), path.length_squared());
    let discriminant = along * along - length_squared * outside;
    if along <= 0.0 || discriminant < 0.0 {
        return None;
    }
    Some((along - libm::sqrtf(discriminant)) / length_squared).filter(|share| *share <= 1.0)
}
