//! The way to one polygon from all others: Dijkstra's search, run backward from the goal and only as
//! far as anyone has needed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use glam::Vec3;

use super::{NONE, NavMesh, Walker, nearest_on};
use crate::base::{ground, raised};

/// The fields that are kept have about so many polygons between them.
const ROOM: usize = 1_000_000;
const FEWEST_KEPT: usize = 8;
/// A body goes this many metres round rather than try a gap that is too narrow for it.
const SQUEEZE: f32 = 200.0;

#[derive(Clone, Copy, Debug)]
pub struct Stage {
    /// The portal to take, and where.
    pub portal: u32,
    pub through: Vec3,
    /// From there to the goal.
    pub cost: f32,
    is_final: bool,
}

const UNREACHED: Stage =
    Stage { portal: NONE, through: Vec3::ZERO, cost: f32::MAX, is_final: false };

/// The goal's polygon, and the walkers' layers and width in decimetres.
type Key = (u32, u32, u16);

#[derive(Clone, Debug, Default)]
pub struct Field {
    key: Key,
    pub stages: Vec<Stage>,
    /// The polygons that the search has got to, so that a short one is quick to forget.
    reached: Vec<u32>,
    /// The bits of a positive float sort as it does.
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

#[derive(Clone, Debug, Default)]
pub struct Fields {
    all: Vec<Field>,
    by_key: BTreeMap<Key, usize>,
    made: usize,
}

impl Fields {
    /// The field for a goal, searched at least as far as the walker. `None` if no way leads there.
    pub fn reaching(&mut self, mesh: &NavMesh, walker: &Walker, goal: u32) -> Option<&Field> {
        let key = (goal, walker.layers, (walker.radius * 20.0) as u16);
        let place = self.by_key.get(&key).copied().unwrap_or_else(|| self.begin(mesh, key));
        let field = &mut self.all[place];
        while !field.stages[walker.polygon as usize].is_final {
            let Reverse((_, polygon)) = field.open.pop()?;
            field.settle(mesh, polygon);
        }
        Some(field)
    }

    /// Takes the place of the oldest, if there is no room.
    fn begin(&mut self, mesh: &NavMesh, key: Key) -> usize {
        let place = self.made % (ROOM / mesh.polygons.len()).max(FEWEST_KEPT);
        self.made += 1;
        match self.all.get(place) {
            Some(old) => _ = self.by_key.remove(&old.key),
            None => self.all.push(Field::default()),
        }
        self.by_key.insert(key, place);
        let through = mesh.polygons[key.0 as usize].centre;
        let field = &mut self.all[place];
        field.key = key;
        field.stages.resize(mesh.polygons.len(), UNREACHED);
        for polygon in field.reached.drain(..) {
            field.stages[polygon as usize] = UNREACHED;
        }
        field.stages[key.0 as usize] = Stage { through, cost: 0.0, ..UNREACHED };
        field.reached.push(key.0);
        field.open.clear();
        field.open.push(Reverse((0, key.0)));
        place
    }
}

impl Field {
    fn settle(&mut self, mesh: &NavMesh, polygon: u32) {
        if std::mem::replace(&mut self.stages[polygon as usize].is_final, true) {
            return;
        }
        let (here, (_, layers, width)) = (self.stages[polygon as usize], self.key);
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
            let stage = &mut self.stages[out.to as usize];
            if cost < stage.cost && !stage.is_final {
                self.reached.extend((stage.portal == NONE).then_some(out.to));
                let through = if inward.is_link() { inward.ends[0] } else { entry };
                *stage = Stage { portal: out.twin, through, cost, is_final: false };
                self.open.push(Reverse((cost.to_bits(), out.to)));
            }
        }
    }
}
