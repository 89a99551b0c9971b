//! A navigation mesh for a [`World`](crate::World) to answer from. One search from a goal serves
//! everyone who is going there, and every answer follows from the mesh and the question alone.

mod build;
mod field;
mod paths;
mod platforms;
mod room;
mod walking;

use glam::{Vec2, Vec3};
pub use platforms::Terrain;
use room::Room;
use serde::{Deserialize, Serialize};

use crate::base::{ground, prefetch};

/// A convex piece of walkable ground.
#[derive(Clone, Debug)]
pub struct NavPolygon {
    /// In order around it, either way.
    pub corners: Vec<Vec3>,
    /// A walker must have one of these bits.
    pub layers: u32,
    /// Multiplies the length of a path across it.
    pub cost: f32,
    /// Polygons of different regions are joined across a gap, up to the mesh's margin.
    pub region: u32,
    /// Whether it runs right up to the walls, as tiles do, so that a body must allow for its own size.
    pub touches_walls: bool,
}

/// A way between two points that the ground doesn't join.
#[derive(Clone, Copy, Debug)]
pub struct NavLink {
    /// Its two ends.
    pub ends: [Vec3; 2],
    /// Whether it also leads from the second to the first.
    pub both_ways: bool,
    /// A walker must have one of these bits.
    pub layers: u32,
    /// Multiplies its length.
    pub cost: f32,
}

/// One body's place on a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walker {
    /// The layers that it may walk on.
    pub layers: u32,
    /// The size of its body.
    pub radius: f32,
    polygon: u32,
    /// The portal of the link that it is crossing.
    crossing: u32,
    /// How far its feet are above the mesh, which is seldom baked right on the floor.
    above: f32,
    room: Room,
    /// The polygon that its goal was last in.
    goal: u32,
}

const NONE: u32 = u32::MAX;

impl Walker {
    /// One that has yet to be found on the mesh.
    pub fn new(layers: u32, radius: f32) -> Self {
        Self {
            layers,
            radius,
            polygon: NONE,
            crossing: NONE,
            above: 0.0,
            room: Room::NONE,
            goal: NONE,
        }
    }

    /// Something other than the mesh has moved it, or the mesh is another.
    pub fn forget_place(&mut self) {
        (self.polygon, self.crossing, self.room) = (NONE, NONE, Room::NONE);
    }

    /// Whether it is on a link.
    pub fn is_crossing(&self) -> bool {
        self.crossing != NONE
    }
}

#[derive(Clone, Debug)]
struct Polygon {
    edges: std::ops::Range<u32>,
    portals: std::ops::Range<u32>,
    centre: Vec3,
    /// The rise for each metre along X and Z.
    slope: Vec2,
    layers: u32,
    cost: f32,
    touches_walls: bool,
    /// Polygons that nothing joins have different numbers.
    island: u32,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    from: Vec2,
    to: Vec2,
    outward: Vec2,
}

/// A way out of a polygon: a stretch of an edge, or the start of a link.
#[derive(Clone, Copy, Debug)]
struct Portal {
    to: u32,
    /// The same way, back.
    twin: u32,
    /// `NONE` for a link.
    edge: u32,
    /// Going out, the second is the farther round from X toward Z. A link's are one point.
    ends: [Vec3; 2],
    /// Whether a wall or a drop begins at each end.
    corners: [bool; 2],
    /// The closed way of a one-way link has none.
    layers: u32,
    /// That of crossing a link.
    cost: f32,
}

/// The walkable ground of a level.
#[derive(Clone, Debug, Default)]
pub struct NavMesh {
    polygons: Vec<Polygon>,
    edges: Vec<Edge>,
    portals: Vec<Portal>,
    /// Whether any polygon does.
    touches_walls: bool,
    cells: build::Cells,
    fields: field::Fields,
}

impl Polygon {
    #[inline]
    fn level_at(&self, point: Vec2) -> f32 {
        self.centre.y + self.slope.dot(point - ground(self.centre))
    }
}

impl Edge {
    /// How far outside it a point is.
    #[inline]
    fn distance(&self, point: Vec2) -> f32 {
        self.outward.dot(point - self.from)
    }
}

impl Portal {
    fn is_link(&self) -> bool {
        self.edge == NONE
    }

    fn width(&self) -> f32 {
        ground(self.ends[1] - self.ends[0]).length()
    }
}

impl NavMesh {
    /// Whether it has no ground at all.
    pub fn is_empty(&self) -> bool {
        self.polygons.is_empty()
    }

    /// Asks the processor for the polygons of a walker and of its goal.
    #[inline]
    pub fn prefetch_polygons(&self, walker: &Walker) {
        self.polygons_of(walker).for_each(|it| prefetch::whole(it));
    }

    /// The same for their edges and portals, once the polygons have had time to come.
    #[inline]
    pub fn prefetch_edges(&self, walker: &Walker) {
        for Polygon { edges, portals, .. } in self.polygons_of(walker) {
            let edges = self.edges.as_ptr().wrapping_add(edges.start as usize);
            let portals = self.portals.as_ptr().wrapping_add(portals.start as usize);
            prefetch::whole(edges.cast::<[Edge; 4]>());
            prefetch::whole(portals.cast::<[Portal; 3]>());
        }
    }

    #[inline]
    fn polygons_of(&self, walker: &Walker) -> impl Iterator<Item = &Polygon> {
        [walker.polygon, walker.goal].into_iter().filter_map(|it| self.polygons.get(it as usize))
    }

    #[inline]
    fn edges_of(&self, polygon: &Polygon) -> &[Edge] {
        &self.edges[polygon.edges.start as usize..polygon.edges.end as usize]
    }

    fn portals_of(&self, polygon: u32) -> impl Iterator<Item = (u32, &Portal)> {
        self.polygons[polygon as usize].portals.clone().map(|it| (it, &self.portals[it as usize]))
    }

    fn lets_through(&self, portal: &Portal, layers: u32) -> bool {
        portal.layers & layers != 0 && self.polygons[portal.to as usize].layers & layers != 0
    }

    /// Whether a body would have to squeeze between its two corners.
    fn is_tight(&self, portal: &Portal, radius: f32) -> bool {
        portal.corners == [true; 2]
            && self.polygons[portal.to as usize].touches_walls
            && portal.width() < 2.0 * radius
    }
}

fn nearest_on([from, to]: [Vec2; 2], point: Vec2) -> Vec2 {
    let along = to - from;
    from + along * ((point - from).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0)
}
