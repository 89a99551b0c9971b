//! The next corner on a body's way to a goal.

use glam::{Vec2, Vec3};

use super::field::Field;
use super::{NONE, NavMesh, Portal, Room, Walker, nearest_on};
use crate::base::{ground, raised};
use crate::fight::Way;

/// A goal farther than this from the mesh can't be reached.
const OFF_THE_MESH: f32 = 1.5;
/// How many polygons ahead a body looks for a corner, and for a straight way.
const CORNER_SIGHT: usize = 24;
const STRAIGHT_SIGHT: usize = 96;
/// The room left at a corner of a mesh that already allows for the body.
const CORNER_ROOM: f32 = 0.15;
/// A body this near to a portal, or to the start of a link, is there.
const AT_PORTAL: f32 = 0.1;
const AT_LINK: f32 = 0.5;

impl NavMesh {
    /// `None` if the walker isn't on the mesh. On a link, the way `leaps`.
    pub fn way(&mut self, walker: &mut Walker, from: Vec3, goal: Vec3) -> Option<Way> {
        self.locate(walker, from).then_some(())?;
        if let Some([_, next]) = self.link_ends(walker.crossing) {
            let length = Some(from.distance(next) + next.distance(goal));
            return Some(Way { leaps: true, ..Way::toward(next, length) });
        }
        let straight = Way::toward(goal, Some(from.distance(goal)));
        let island = |polygon: u32| self.polygons[polygon as usize].island;
        let found = self.find_goal(walker, goal, OFF_THE_MESH);
        let on_island = found.filter(|it| island(it.0) == island(walker.polygon));
        let Some((last, end)) = on_island else { return Some(Way { length: None, ..straight }) };
        if self.is_straight(walker, ground(from), last, ground(end)) {
            return Some(straight);
        }
        let mut fields = std::mem::take(&mut self.fields);
        let way = fields.reaching(self, walker, last).map(|field| {
            let (portal, way) =
                (field.stage(walker.polygon).portal, self.follow(field, walker, from, end));
            Way { next: self.out_first(walker, portal, from, way).unwrap_or(way.next), ..way }
        });
        self.fields = fields;
        Some(way.unwrap_or(Way { length: None, ..straight }))
    }

    /// A body that stands in a portal by a corner must step through it before it turns.
    fn out_first(&self, walker: &Walker, portal: u32, from: Vec3, way: Way) -> Option<Vec3> {
        let portal = self.portals.get(portal as usize).filter(|it| !it.is_link() && !way.leaps)?;
        let on = nearest_on(self.gate(portal, walker.radius).map(ground), ground(from));
        (on.distance(ground(from)) < AT_LINK).then_some(())?;
        let (edge, crossing) = self.exit(walker.polygon, ground(from), ground(way.next))?;
        let beyond = on + self.edges[portal.edge as usize].outward * CORNER_ROOM;
        let cost = |it: &Portal| self.polygons[it.to as usize].cost;
        let taken = self.portal_at(walker.polygon, edge, crossing, walker.layers);
        let is_walled = taken.is_none_or(|it| cost(&self.portals[it as usize]) > cost(portal));
        is_walled.then(|| raised(beyond, from.y))
    }

    /// Whether a line gets to the goal with no wall, squeeze or dearer ground on the way.
    fn is_straight(&self, walker: &Walker, mut at: Vec2, last: u32, end: Vec2) -> bool {
        let mut polygon = walker.polygon;
        let cost = self.polygons[polygon as usize].cost.min(self.polygons[last as usize].cost);
        for _ in 0..STRAIGHT_SIGHT {
            if polygon == last {
                return true;
            }
            let portal = self.exit(polygon, at, end).and_then(|(edge, crossing)| {
                at = crossing;
                self.portal_at(polygon, edge, crossing, walker.layers)
            });
            let Some(portal) = portal.map(|it| &self.portals[it as usize]) else { return false };
            polygon = portal.to;
            if self.is_tight(portal, walker.radius) || self.polygons[polygon as usize].cost > cost {
                return false;
            }
        }
        false
    }

    /// A portal's ends, drawn in from any corners.
    fn gate(&self, portal: &Portal, radius: f32) -> [Vec3; 2] {
        let touches_walls = self.polygons[portal.to as usize].touches_walls;
        let room = if touches_walls { radius + CORNER_ROOM / 2.0 } else { CORNER_ROOM };
        let share = (room / portal.width().max(1e-6)).min(if portal.corners == [true; 2] {
            0.5
        } else {
            0.9
        });
        let ([first, second], shares) =
            (portal.ends, portal.corners.map(|it| if it { share } else { 0.0 }));
        [first.lerp(second, shares[0]), second.lerp(first, shares[1])]
    }

    /// Pulls a string through the coming portals, as far as its first bend.
    fn follow(&self, field: &Field, walker: &mut Walker, from: Vec3, end: Vec3) -> Way {
        let (apex, first) = (ground(from), field.stage(walker.polygon));
        let length = Some(from.distance(first.through) + first.cost);
        let turn = |a: Vec3, b: Vec3| (ground(a) - apex).perp_dot(ground(b) - apex);
        let mut funnel = None::<[Vec3; 2]>;
        for number in field.stages_from(walker.polygon).take(CORNER_SIGHT).map(|it| it.portal) {
            let portal = (number != NONE).then(|| &self.portals[number as usize]);
            let gate = portal.map_or([end; 2], |it| self.gate(it, walker.radius));
            let is_last = portal.is_none_or(Portal::is_link);
            if let Some([_, next]) = self.link_ends(number)
                && ground(gate[0]).distance(apex) < AT_LINK
            {
                (walker.crossing, walker.room) = (number, Room::NONE);
                return Way { leaps: true, ..Way::toward(next, length) };
            }
            match &mut funnel {
                Some([low, _]) if turn(*low, gate[1]) < 0.0 => {
                    return Way { open_side: 1.0, ..Way::toward(*low, length) };
                }
                Some([_, high]) if turn(*high, gate[0]) > 0.0 => {
                    return Way { open_side: -1.0, ..Way::toward(*high, length) };
                }
                _ if is_last => return Way::toward(gate[0], length),
                Some([low, high]) => {
                    *low = if turn(*low, gate[0]) > 0.0 { gate[0] } else { *low };
                    *high = if turn(*high, gate[1]) < 0.0 { gate[1] } else { *high };
                }
                // A portal that it stands in tells it nothing.
                None if nearest_on(gate.map(ground), apex).distance(apex) < AT_PORTAL => {}
                None => funnel = Some(gate),
            }
        }
        Way::toward(funnel.map_or(end, |[low, high]| low.midpoint(high)), length)
    }
}
