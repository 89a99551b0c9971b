//! A box of level ground within a walker's polygon. A step that ends in it reads none of the mesh.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Edge;

/// It keeps this far from each edge, for rounding.
const MARGIN: f32 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    low: Vec2,
    high: Vec2,
}

impl Room {
    pub const NONE: Self = Self { low: Vec2::ZERO, high: Vec2::ZERO };

    /// The biggest square around a point, stretched along X and then along Z.
    pub fn around(point: Vec2, edges: &[Edge]) -> Self {
        let fits = |it: &Edge| (-it.distance(point) - MARGIN) / it.outward.abs().element_sum();
        let half = edges.iter().map(fits).fold(f32::MAX, f32::min);
        if half <= 0.0 {
            return Self::NONE;
        }
        let mut room = Self { low: point - half, high: point + half };
        for axis in 0..2 {
            let (mut back, mut forth) = (f32::MAX, f32::MAX);
            for edge in edges {
                let corner = Vec2::select(edge.outward.cmpgt(Vec2::ZERO), room.high, room.low);
                let (gap, slant) = ((-edge.distance(corner) - MARGIN).max(0.0), edge.outward[axis]);
                back = back.min(if slant < 0.0 { gap / -slant } else { f32::MAX });
                forth = forth.min(if slant > 0.0 { gap / slant } else { f32::MAX });
            }
            room.low[axis] -= back;
            room.high[axis] += forth;
        }
        room
    }

    #[inline]
    pub fn holds(&self, point: Vec2) -> bool {
        (point.cmpgt(self.low) & point.cmplt(self.high)).all()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Dice, rotated};

    fn edges_of(corners: &[Vec2]) -> Vec<Edge> {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        sides
            .map(|(&from, &to)| Edge { from, to, outward: -(to - from).normalize().perp() })
            .collect()
    }

    #[test]
    fn it_never_reaches_out_of_its_polygon() {
        let mut dice = Dice::new(1);
        let mut share = || dice.share() as f32;
        for sides in (3..8).cycle().take(2000) {
            let (turn, size) = (share() * 360.0, Vec2::new(share(), share()) * 20.0 + 0.1);
            let corner = |nth| rotated(Vec2::X, turn + 360.0 * nth as f32 / sides as f32) * size;
            let edges = edges_of(&Vec::from_iter((0..sides).map(corner)));
            let point = corner(0).lerp(corner(1), share()) * share() * 0.9;
            let room @ Room { low, high } = Room::around(point, &edges);
            assert!(room.holds(point));
            for corner in [low, high, low.with_x(high.x), high.with_x(low.x)] {
                assert!(edges.iter().all(|it| it.distance(corner) < 0.0), "{room:?} in {edges:?}");
            }
        }
    }

    #[test]
    fn it_fills_a_tile_and_is_none_outside() {
        let edges = edges_of(&[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]);
        let room = Room::around(Vec2::new(0.1, 0.8), &edges);
        assert!(room.holds(Vec2::splat(0.01)) && room.holds(Vec2::splat(0.99)));
        assert_eq!(Room::around(Vec2::splat(1.1), &edges), Room::NONE);
    }
}
