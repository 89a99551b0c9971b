//! Joining polygons into a mesh, and finding those near a point.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2, Vec3};
use smallvec::SmallVec;

use super::{Edge, NONE, NavLink, NavMesh, NavPolygon, Polygon, Portal};
use crate::base::{ground, raised};

/// Edges of one region that are nearer than this are one, and a shorter overlap is none.
const TOUCHING: f32 = 0.02;
/// Edges may be this far apart in height, and be joined.
const KERB: f32 = 0.4;
/// How far from the mesh the end of a link may be.
const LINK_REACH: f32 = 1.5;

/// The polygons whose bounds reach into each square of a grid.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    origin: Vec2,
    size: f32,
    count: IVec2,
    polygons: Vec<SmallVec<[u32; 6]>>,
}

fn bounds_of(points: impl Iterator<Item = Vec2>) -> [Vec2; 2] {
    points.fold([Vec2::MAX, Vec2::MIN], |[low, high], it| [low.min(it), high.max(it)])
}

impl Cells {
    fn new(bounds: &[[Vec2; 2]]) -> Self {
        let [origin, end] = bounds_of(bounds.iter().flatten().copied());
        let (whole, many) = (end - origin, bounds.len() as f32);
        let size =
            libm::sqrtf(whole.element_product() / many).max(whole.max_element() / many).max(0.5);
        let count = (whole / size).as_ivec2() + 1;
        let polygons = vec![SmallVec::new(); count.element_product() as usize];
        let mut cells = Self { origin, size, count, polygons };
        for (polygon, &bounds) in bounds.iter().enumerate() {
            for cell in cells.within(bounds) {
                cells.polygons[cell].push(polygon as u32);
            }
        }
        cells
    }

    fn within(&self, bounds: [Vec2; 2]) -> impl Iterator<Item = usize> + use<> {
        let [low, high] = bounds.map(|it| ((it - self.origin) / self.size).floor().as_ivec2());
        let (low, high, across) = (low.max(IVec2::ZERO), high.min(self.count - 1), self.count.x);
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| (y * across + x) as usize))
    }

    /// A polygon may come more than once.
    pub fn near(&self, [low, high]: [Vec2; 2], reach: f32) -> impl Iterator<Item = u32> {
        self.within([low - reach, high + reach])
            .flat_map(|cell| self.polygons[cell].iter().copied())
    }
}

impl NavMesh {
    /// Polygons with no area, or with a corner that is no number, are left out.
    pub fn new(polygons: &[NavPolygon], links: &[NavLink], margin: f32) -> Self {
        let mut mesh = Self::default();
        let kept: Vec<_> = polygons.iter().filter(|it| mesh.add_polygon(it).is_some()).collect();
        if kept.is_empty() {
            return mesh;
        }
        let bounds: Vec<_> =
            kept.iter().map(|it| bounds_of(it.corners.iter().copied().map(ground))).collect();
        mesh.cells = Cells::new(&bounds);

        let (mut pairs, mut near) = (Vec::new(), Vec::new());
        for (this, &bounds) in bounds.iter().enumerate() {
            near.clear();
            near.extend(
                mesh.cells.near(bounds, margin.max(TOUCHING)).filter(|&it| it as usize > this),
            );
            near.sort_unstable();
            near.dedup();
            for &other in &near {
                let gap =
                    if kept[this].region == kept[other as usize].region { 0.0 } else { margin };
                pairs.extend(mesh.portals_between([this as u32, other], gap.max(TOUCHING)));
            }
        }
        pairs.extend(links.iter().filter_map(|it| mesh.portals_of_link(it)));
        mesh.take_portals(&pairs);
        mesh.mark_corners();
        mesh.number_islands();
        mesh
    }

    fn add_polygon(&mut self, polygon: &NavPolygon) -> Option<()> {
        let corners = &polygon.corners;
        let sides = || corners.iter().copied().zip(corners.iter().copied().cycle().skip(1));
        let centre = corners.iter().sum::<Vec3>() / corners.len() as f32;
        let normal: Vec3 = sides().map(|(from, to)| (from - centre).cross(to - centre)).sum();
        (normal.is_finite() && normal.y.abs() > 1e-6 && centre.abs().max_element() < 1e7)
            .then_some(())?;
        let first = self.edges.len() as u32;
        self.edges.extend(sides().filter_map(|(from, to)| {
            let [from, to] = if normal.y > 0.0 { [to, from] } else { [from, to] }.map(ground);
            Some(Edge { from, to, outward: -(to - from).try_normalize()?.perp() })
        }));
        self.touches_walls |= polygon.touches_walls;
        self.polygons.push(Polygon {
            edges: first..self.edges.len() as u32,
            portals: 0..0,
            centre,
            slope: -ground(normal) / normal.y,
            layers: polygon.layers,
            cost: polygon.cost.max(0.01),
            touches_walls: polygon.touches_walls,
            island: NONE,
        });
        Some(())
    }

    /// The way from each into the other, if two of their edges run along each other.
    fn portals_between(&self, pair: [u32; 2], gap: f32) -> Option<[Portal; 2]> {
        let [this, other] = pair.map(|it| &self.polygons[it as usize]);
        let mut edges =
            this.edges.clone().flat_map(|own| other.edges.clone().map(move |it| (own, it)));
        edges.find_map(|(own, theirs)| {
            let (edge, facing) = (self.edges[own as usize], self.edges[theirs as usize]);
            (edge.outward.dot(facing.outward) < -0.98).then_some(())?;
            let (along, length) = (edge.outward.perp(), edge.from.distance(edge.to));
            let shares =
                [facing.to, facing.from].map(|it| along.dot(it - edge.from).clamp(0.0, length));
            let ends = shares.map(|it| edge.from + along * it);
            let meets = |&end: &Vec2| {
                facing.distance(end).abs() <= gap
                    && (this.level_at(end) - other.level_at(end)).abs() <= KERB
            };
            (shares[1] - shares[0] > TOUCHING && ends.iter().all(meets)).then_some(())?;
            let ends = ends.map(|it| raised(it, this.level_at(it)));
            let out = Portal {
                to: pair[1],
                twin: 0,
                edge: own,
                ends,
                corners: [false; 2],
                layers: u32::MAX,
                cost: 0.0,
            };
            Some([out, Portal { to: pair[0], edge: theirs, ends: [ends[1], ends[0]], ..out }])
        })
    }

    fn portals_of_link(&self, link: &NavLink) -> Option<[Portal; 2]> {
        let [start, end] = link.ends.map(|it| self.nearest(it, LINK_REACH, u32::MAX));
        let (start, end) = start.zip(end).filter(|(start, end)| start.0 != end.0)?;
        let cost = start.1.distance(end.1) * link.cost.max(0.01);
        let out = Portal {
            to: end.0,
            twin: 0,
            edge: NONE,
            ends: [start.1; 2],
            corners: [false; 2],
            layers: link.layers,
            cost,
        };
        let layers = if link.both_ways { link.layers } else { 0 };
        Some([out, Portal { to: start.0, ends: [end.1; 2], layers, ..out }])
    }

    /// Files each portal under the polygon that its twin leads to.
    fn take_portals(&mut self, pairs: &[[Portal; 2]]) {
        let all = pairs.as_flattened();
        let mut order: Vec<usize> = (0..all.len()).collect();
        order.sort_by_key(|it| all[it ^ 1].to);
        let mut places = vec![0; all.len()];
        for (place, &index) in order.iter().enumerate() {
            places[index] = place as u32;
            let owned = &mut self.polygons[all[index ^ 1].to as usize].portals;
            let start = if owned.end == 0 { place as u32 } else { owned.start };
            *owned = start..place as u32 + 1;
        }
        self.portals = order.iter().map(|&it| Portal { twin: places[it ^ 1], ..all[it] }).collect();
    }

    fn mark_corners(&mut self) {
        let key =
            |point: Vec3| (point * Vec3::new(16.0, 1.0, 16.0) + 0.37).floor().as_ivec3().to_array();
        let mut corners = BTreeSet::new();
        for (index, polygon) in self.polygons.iter().enumerate() {
            for number in polygon.edges.clone() {
                let edge = self.edges[number as usize];
                let portals =
                    || self.portals_of(index as u32).map(|it| it.1).filter(|it| it.edge == number);
                // Dearer ground is gone round as a wall is.
                let open =
                    portals().filter(|it| self.polygons[it.to as usize].cost <= polygon.cost);
                if open.map(Portal::width).sum::<f32>()
                    < edge.from.distance(edge.to) - 2.0 * TOUCHING
                {
                    corners.extend(
                        [edge.from, edge.to].map(|it| key(raised(it, polygon.level_at(it)))),
                    );
                    corners.extend(portals().flat_map(|it| it.ends.map(key)));
                }
            }
        }
        for portal in self.portals.iter_mut().filter(|it| !it.is_link()) {
            portal.corners = portal.ends.map(|it| corners.contains(&key(it)));
        }
    }

    fn number_islands(&mut self) {
        for first in 0..self.polygons.len() as u32 {
            let mut open = vec![first];
            while let Some(polygon) = open.pop() {
                if self.polygons[polygon as usize].island == NONE {
                    self.polygons[polygon as usize].island = first;
                    open.extend(self.portals_of(polygon).map(|it| it.1.to));
                }
            }
        }
    }
}
