//! The way to one polygon from all others: Dijkstra's search, run backward from the goal and only as
//! far as anyone has needed.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use glam::Vec3;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{NONE, NavMesh, Walker, nearest_on};
use crate::base::{ground, prefetch, raised};

/// The fields that are kept have room for about so many polygons between them.
const ROOM: usize = 600_000;
const FEWEST_KEPT: usize = 8;
/// A field starts with room for so many.
const SHORT_SEARCH: usize = 28;
/// A body goes this many metres round rather than try a gap that is too narrow for it.
const SQUEEZE: f32 = 200.0;

#[derive(Clone, Copy, Debug)]
pub struct Stage {
    /// The portal to take, and where.
    pub portal: u32,
    pub through: Vec3,
    /// From there to the goal.
    pub cost: f32,
    /// The place in the field of the stage beyond the portal.
    next: u32,
    is_final: bool,
}

const UNREACHED: Stage =
    Stage { portal: NONE, through: Vec3::ZERO, cost: f32::MAX, next: NONE, is_final: false };

/// The goal's polygon, and the walkers' layers and width in decimetres.
type Key = (u32, u32, u16);

#[derive(Clone, Debug)]
pub struct Field {
    /// Only those that the search has got to. Most searches are short, and a crowd has hundreds.
    stages: Vec<Stage>,
    /// Each polygon's place among the stages.
    places: FxHashMap<u32, u32>,
    /// The bits of a positive float sort as it does.
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

#[derive(Clone, Debug, Default)]
pub struct Fields {
    by_key: FxHashMap<Key, Field>,
    oldest_first: VecDeque<Key>,
    /// The sum of their sizes.
    size: usize,
}

impl Fields {
    /// The field for a goal, searched at least as far as the walker. `None` if no way leads there.
    pub fn reaching(&mut self, mesh: &NavMesh, walker: &Walker, goal: u32) -> Option<&Field> {
        // Where no gap can be too narrow, bodies of all sizes share a search.
        let width = if mesh.touches_walls { (walker.radius * 20.0) as u16 } else { 0 };
        let key = (goal, walker.layers, width);
        self.make_room();
        let field = self.by_key.entry(key).or_insert_with(|| {
            let field = Field::new(mesh, goal);
            self.oldest_first.push_back(key);
            self.size += field.size();
            field
        });
        prefetch::bytes(field.stages.as_ptr(), SHORT_SEARCH * size_of::<Stage>());
        let size = field.size();
        let is_reached = field.search(mesh, key, walker.polygon);
        self.size = self.size + field.size() - size;
        is_reached.then_some(field)
    }

    fn make_room(&mut self) {
        while self.size > ROOM && self.oldest_first.len() > FEWEST_KEPT {
            let oldest = self.oldest_first.pop_front().and_then(|it| self.by_key.remove(&it));
            self.size -= oldest.map_or(0, |it| it.size());
        }
    }
}

impl Field {
    fn new(mesh: &NavMesh, goal: u32) -> Self {
        let mut stages = Vec::with_capacity(SHORT_SEARCH);
        let mut places = FxHashMap::with_capacity_and_hasher(SHORT_SEARCH, FxBuildHasher);
        let through = mesh.polygons[goal as usize].centre;
        stages.push(Stage { through, cost: 0.0, ..UNREACHED });
        places.insert(goal, 0);
        Self { stages, places, open: BinaryHeap::from([Reverse((0, goal))]) }
    }

    pub fn stage(&self, polygon: u32) -> &Stage {
        self.places.get(&polygon).map_or(&UNREACHED, |&it| &self.stages[it as usize])
    }

    /// The stages from a polygon on, up to the goal's.
    pub fn stages_from(&self, polygon: u32) -> impl Iterator<Item = &Stage> {
        std::iter::successors(Some(self.stage(polygon)), |it| self.stages.get(it.next as usize))
    }

    fn size(&self) -> usize {
        self.stages.capacity()
    }

    /// Goes on until it has the best way from a polygon, and says whether there is one.
    fn search(&mut self, mesh: &NavMesh, key: Key, from: u32) -> bool {
        while !self.stage(from).is_final {
            let Some(Reverse((_, polygon))) = self.open.pop() else { return false };
            self.settle(mesh, key, polygon);
        }
        true
    }

    fn settle(&mut self, mesh: &NavMesh, (_, layers, width): Key, polygon: u32) {
        let next = self.places[&polygon];
        if std::mem::replace(&mut self.stages[next as usize].is_final, true) {
            return;
        }
        let here = self.stages[next as usize];
        for (_, out) in mesh.portals_of(polygon) {
            let inward = &mesh.portals[out.twin as usize];
            if inward.layers & layers == 0 || mesh.polygons[out.to as usize].layers & layers == 0 {
                continue;
            }
            let entry = nearest_on(out.ends.map(ground), ground(here.through));
            let entry = raised(entry, out.ends[0].y.midpoint(out.ends[1].y));
            let squeeze =
                if mesh.is_tight(inward, f32::from(width) / 20.0) { SQUEEZE } else { 0.0 };
            let across = entry.distance(here.through) * mesh.polygons[polygon as usize].cost;
            // Ways that meet at a corner are equally long, and the one with fewer polygons wins.
            let cost = here.cost + across + inward.cost + squeeze + 1e-3;
            let place = *self.places.entry(out.to).or_insert_with(|| {
                self.stages.push(UNREACHED);
                self.stages.len() as u32 - 1
            });
            let stage = &mut self.stages[place as usize];
            if cost < stage.cost && !stage.is_final {
                let through = if inward.is_link() { inward.ends[0] } else { entry };
                *stage = Stage { portal: out.twin, through, cost, next, is_final: false };
                self.open.push(Reverse((cost.to_bits(), out.to)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::NavPolygon;
    use super::*;

    #[test]
    fn old_fields_make_room_and_come_back_the_same() {
        const LENGTH: u32 = 2000;
        let tile = |x: u32| {
            let corners = [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Z, Vec3::Z];
            let corners = corners.map(|it| it + Vec3::X * x as f32).into();
            NavPolygon { corners, layers: 1, cost: 1.0, region: 0, touches_walls: false }
        };
        let mesh = NavMesh::new(&Vec::from_iter((0..LENGTH).map(tile)), &[], 0.0);
        let (mut fields, walker) =
            (Fields::default(), Walker { polygon: 0, ..Walker::new(1, 0.4) });
        let mut cost_to = |goal| fields.reaching(&mesh, &walker, goal).map(|it| it.stage(0).cost);
        let first = cost_to(LENGTH - 1);
        assert!((LENGTH / 2..LENGTH - 1).all(|goal| cost_to(goal).is_some()));
        assert_eq!(cost_to(LENGTH - 1), first);
        assert_eq!(fields.size, fields.by_key.values().map(Field::size).sum::<usize>());
        assert!(fields.size < ROOM + 2 * LENGTH as usize);
    }
}
