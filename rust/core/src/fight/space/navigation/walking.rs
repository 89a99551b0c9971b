//! Finding a body on the mesh, and keeping it there.

use glam::{Vec2, Vec3};

use super::{NONE, NavMesh, Polygon, Room, Walker, nearest_on};
use crate::base::{ground, raised};

/// A body this near to the mesh counts as on it, such as one that a blow has left by a wall.
const ADRIFT: f32 = 1.0;
/// How far above or below a polygon a point may be, and belong to it.
const STOREY: f32 = 1.6;
const MOST_EDGES_IN_A_STEP: usize = 12;
/// A link is over this near to its end.
const LINK_END: f32 = 0.15;

impl NavMesh {
    /// The nearest polygon within `reach` along the ground, and its nearest point.
    pub(super) fn nearest(&self, point: Vec3, reach: f32, layers: u32) -> Option<(u32, Vec3)> {
        let spot = ground(point);
        let within = |reach: f32| {
            let found = self.cells.near([spot; 2], reach).filter_map(|index| {
                let polygon =
                    Some(&self.polygons[index as usize]).filter(|it| it.layers & layers != 0)?;
                // Most are ruled out by one edge. The margin is for rounding.
                (self.outside(polygon, spot) <= reach + 0.01).then_some(())?;
                let beyond = self.edges_of(polygon).iter().filter(|it| it.distance(spot) > 0.0);
                let on_edges = beyond.map(|it| nearest_on([it.from, it.to], spot));
                let on = on_edges
                    .min_by(|a, b| a.distance_squared(spot).total_cmp(&b.distance_squared(spot)));
                let on = raised(on.unwrap_or(spot), polygon.level_at(on.unwrap_or(spot)));
                let is_near =
                    ground(on).distance(spot) <= reach && (on.y - point.y).abs() <= STOREY;
                is_near.then(|| (on.distance_squared(point), index, on))
            });
            found.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|it| (it.1, it.2))
        };
        (point.is_finite() && !self.is_empty()).then_some(())?;
        // At a balcony's rim, the floor that is right under it may be the one below.
        let under = within(0.0).filter(|it| (it.1.y - point.y).abs() <= STOREY / 2.0);
        under.or_else(|| within(reach))
    }

    /// How far a point is beyond the edge that it is farthest beyond.
    #[inline]
    fn outside(&self, polygon: &Polygon, point: Vec2) -> f32 {
        self.edges_of(polygon).iter().fold(f32::MIN, |most, it| most.max(it.distance(point)))
    }

    /// As `nearest`, for a walker's goal, which is mostly in the polygon where it last was.
    pub(super) fn find_goal(
        &self,
        walker: &mut Walker,
        goal: Vec3,
        reach: f32,
    ) -> Option<(u32, Vec3)> {
        let spot = ground(goal);
        let holds = |it: &&Polygon| {
            it.layers & walker.layers != 0
                && (it.level_at(spot) - goal.y).abs() <= STOREY / 2.0
                && self.edges_of(it).iter().all(|edge| edge.distance(spot) <= 0.0)
        };
        let last = self.polygons.get(walker.goal as usize).filter(holds);
        let found = last.map(|it| (walker.goal, raised(spot, it.level_at(spot))));
        let found = found.or_else(|| self.nearest(goal, reach, walker.layers));
        walker.goal = found.map_or(NONE, |it| it.0);
        found
    }

    /// Says whether it is on the mesh.
    #[inline]
    pub(super) fn locate(&self, walker: &mut Walker, at: Vec3) -> bool {
        (walker.polygon as usize) < self.polygons.len() || self.locate_anew(walker, at)
    }

    #[inline(never)]
    fn locate_anew(&self, walker: &mut Walker, at: Vec3) -> bool {
        let found = self.nearest(at, ADRIFT, walker.layers);
        (walker.polygon, walker.above) =
            found.map_or((NONE, 0.0), |(index, on)| (index, at.y - on.y));
        found.is_some()
    }

    /// Where a step ends that slides along the mesh's edge rather than leave it, and the normal of
    /// that edge. `None` if the walker isn't on the mesh.
    #[inline(always)]
    pub fn step(&self, walker: &mut Walker, from: Vec3, by: Vec2) -> Option<(Vec3, Option<Vec2>)> {
        let end = ground(from) + by;
        if walker.room.holds(end) {
            return Some((raised(end, from.y), None));
        }
        self.step_out_of_room(walker, from, by)
    }

    #[inline(never)]
    fn step_out_of_room(
        &self,
        walker: &mut Walker,
        from: Vec3,
        by: Vec2,
    ) -> Option<(Vec3, Option<Vec2>)> {
        if walker.is_crossing() {
            return Some((self.cross(walker, from, by), None));
        }
        self.locate(walker, from).then_some(())?;
        let end = ground(from) + by;
        let polygon = &self.polygons[walker.polygon as usize];
        let (end, wall) = match self.outside(polygon, end) <= 0.0 {
            true => (raised(end, from.y + polygon.slope.dot(by)), None),
            false => self.step_over_edges(walker, from, end),
        };
        let polygon = &self.polygons[walker.polygon as usize];
        walker.room = match wall.is_none() && polygon.slope == Vec2::ZERO {
            true => Room::around(ground(end), self.edges_of(polygon)),
            false => Room::NONE,
        };
        Some((end, wall))
    }

    fn step_over_edges(
        &self,
        walker: &mut Walker,
        from: Vec3,
        mut end: Vec2,
    ) -> (Vec3, Option<Vec2>) {
        let (mut at, mut wall) = (ground(from), None);
        for _ in 0..MOST_EDGES_IN_A_STEP {
            let Some((number, crossing)) = self.exit(walker.polygon, at, end) else {
                at = end;
                break;
            };
            match self.portal_at(walker.polygon, number, crossing, walker.layers) {
                Some(portal) => walker.polygon = self.portals[portal as usize].to,
                None => {
                    let edge = self.edges[number as usize];
                    end -= edge.outward * (edge.outward.dot(end - crossing) + 1e-4);
                    wall = wall.or(Some(-edge.outward));
                }
            }
            at = crossing;
        }
        (raised(at, self.polygons[walker.polygon as usize].level_at(at) + walker.above), wall)
    }

    /// The edge by which a line first leaves a polygon, and where.
    pub(super) fn exit(&self, polygon: u32, from: Vec2, to: Vec2) -> Option<(u32, Vec2)> {
        let crossed = self.polygons[polygon as usize].edges.clone().filter_map(|number| {
            let edge = &self.edges[number as usize];
            let (before, after) = (edge.distance(from), edge.distance(to));
            (after > 0.0 && after > before + 1e-6)
                .then(|| ((-before).max(0.0) / (after - before), number))
        });
        let (share, number) = crossed.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((number, from.lerp(to, share)))
    }

    pub(super) fn portal_at(
        &self,
        polygon: u32,
        edge: u32,
        point: Vec2,
        layers: u32,
    ) -> Option<u32> {
        const SLACK: f32 = 0.01;
        let outward = self.edges[edge as usize].outward;
        // A straight side may be drawn as several edges.
        let is_in_line = |it: &super::Edge| it.outward.dot(outward) > 0.9999;
        let along = outward.perp();
        let mut portals = self
            .portals_of(polygon)
            .filter(|(_, it)| self.edges.get(it.edge as usize).is_some_and(is_in_line));
        let found = portals.find(|(_, it)| {
            let [before, after] = it.ends.map(|end| along.dot(point - ground(end)));
            before >= -SLACK && after <= SLACK && self.lets_through(it, layers)
        });
        found.map(|it| it.0)
    }

    /// The two ends of the link that a portal starts.
    pub(super) fn link_ends(&self, portal: u32) -> Option<[Vec3; 2]> {
        let portal = self.portals.get(portal as usize).filter(|it| it.is_link())?;
        Some([portal.ends[0], self.portals[portal.twin as usize].ends[0]])
    }

    #[inline(never)]
    fn cross(&self, walker: &mut Walker, from: Vec3, by: Vec2) -> Vec3 {
        let at = ground(from) + by;
        let Some([start, end]) = self.link_ends(walker.crossing) else {
            walker.forget_place();
            return raised(at, from.y);
        };
        let line = [start, end].map(ground);
        let (on, length) = (nearest_on(line, at), line[0].distance(line[1]));
        let left = on.distance(line[1]);
        let share = if left <= LINK_END { 1.0 } else { 1.0 - left / length };
        if share == 1.0 {
            (walker.polygon, walker.crossing) = (self.portals[walker.crossing as usize].to, NONE);
        } else if on.distance(at) > 2.0 * ADRIFT {
            walker.forget_place();
        }
        raised(at, start.y + (end.y - start.y) * share + walker.above)
    }
}
