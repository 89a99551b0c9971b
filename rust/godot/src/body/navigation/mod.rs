//! Keeping a body to Godot's navigation map, and finding its way there. The map is copied into the
//! core's mesh, so that a crowd shares its searches and asks the engine nothing.

mod agent;
mod source;

use std::time::{Duration, Instant};

pub use agent::Agent;
use godot::prelude::*;
use riposte_core::{NavMesh, Terrain, Trip, Vec2, Vec3, Walker, Way};
use source::Server;

use super::{Body, Kind, Mover, Surroundings};
use crate::space::Scale;
use crate::wiring::Siblings;

/// A map that keeps changing is copied so seldom that this many times as long goes by in between.
const REBUILD_PAUSE: u32 = 10;
/// A baked mesh ends short of its walls, so a rush looks this far beyond its body for one.
const WALL_BEYOND_MESH: f32 = 1.0;
/// A link that rises or dips more than this takes a jump.
const STEP: f32 = 0.4;

struct Map {
    rid: Rid,
    is_flat: bool,
    server: Option<Server>,
    mesh: NavMesh,
    /// Of all that the mesh was made from.
    hash: u32,
    copied: Option<(i64, Scale)>,
    may_copy_at: Instant,
    is_checked: bool,
}

/// The navigation maps that an arena's bodies are in.
#[derive(Default)]
pub struct Maps(Vec<Map>);

/// Which map a body is in, and the mesh that its walker knows.
#[derive(Clone, Copy, Default)]
pub struct MapPlace {
    index: Option<u16>,
    pub mesh: u32,
}

impl Maps {
    /// Starts a step. A map is looked at again when it is next needed.
    pub fn expire(&mut self) {
        self.0.iter_mut().for_each(|it| it.is_checked = false);
    }

    fn index_of(&mut self, rid: Rid, is_flat: bool) -> Option<u16> {
        if let Some(index) = self.0.iter().position(|it| (it.rid, it.is_flat) == (rid, is_flat)) {
            return index.try_into().ok();
        }
        let (mesh, may_copy_at) = (NavMesh::default(), Instant::now());
        let (server, copied, is_checked) = (Server::of(is_flat), None, false);
        let map = Map { rid, is_flat, server, mesh, hash: 0, copied, may_copy_at, is_checked };
        let is_gone = |it: &Map| it.server.as_ref().is_none_or(|server| !server.has_map(it.rid));
        let index = self.0.iter().position(is_gone).unwrap_or(self.0.len());
        self.0.splice(index..self.0.len().min(index + 1), [map]);
        index.try_into().ok()
    }
}

impl Map {
    #[inline(never)]
    fn check(&mut self, ground: &Ground) {
        let scale = ground.1.scale;
        self.is_checked = true;
        let Some(server) = &self.server else { return };
        let version = (server.version_of(self.rid), scale);
        if self.copied == Some(version) || Instant::now() < self.may_copy_at {
            return;
        }
        let began = Instant::now();
        let source = server.read(self.rid, scale);
        if std::mem::replace(&mut self.hash, source.hash()) != self.hash {
            // Side-on, a 2D scene has no ground plane for its regions to lie in.
            self.mesh = match scale.side_on && (self.is_flat || source.polygons.is_empty()) {
                true => NavMesh::of_platforms(&source.links, ground),
                false => NavMesh::new(&source.polygons, &source.links, source.margin),
            };
        }
        let took = began.elapsed();
        self.copied = Some(version);
        self.may_copy_at = began
            + if took > Duration::from_millis(2) { took * REBUILD_PAUSE } else { Duration::ZERO };
    }
}

/// The level, as a body's rays find it.
struct Ground<'a>(&'a Body, &'a Surroundings<'a>);

impl Terrain for Ground<'_> {
    fn floor_near(&self, point: Vec3, reach: f32) -> Option<f32> {
        self.0.floor_near(point, reach, self.1)
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.0.first_wall(from, to, self.1).is_none()
    }
}

impl Body {
    pub(super) fn find_map(&mut self, siblings: &Siblings, maps: &mut Maps) {
        self.agent = Agent::find(siblings, self.agent.take());
        let of_world = || match &self.kind {
            Kind::Flat(node) => node.get_world_2d().map(|it| it.get_navigation_map()),
            Kind::Solid(node) => node.get_world_3d().map(|it| it.get_navigation_map()),
        };
        let is_wanted = siblings.body.is_inside_tree();
        let rid = is_wanted
            .then(|| self.agent.as_ref().and_then(|it| it.map()).or_else(of_world))
            .flatten();
        self.map.index = rid.and_then(|it| maps.index_of(it, self.is_flat()));
        self.walker.layers = self.agent.as_ref().map_or(1, |it| it.layers());
    }

    #[inline(always)]
    fn on_mesh<T>(
        &mut self,
        around: &Surroundings,
        ask: impl FnOnce(&mut NavMesh, &mut Self) -> Option<T>,
    ) -> Option<T> {
        let mut maps = around.maps.borrow_mut();
        let map = maps.0.get_mut(usize::from(self.map.index?))?;
        if !map.is_checked {
            map.check(&Ground(self, around));
        }
        if map.mesh.is_empty() {
            return None;
        }
        if std::mem::replace(&mut self.map.mesh, map.hash) != map.hash {
            self.walker.forget_place();
        }
        ask(&mut map.mesh, self)
    }

    /// Has `ask` prefetch its part of the mesh.
    #[inline(always)]
    pub fn prefetch_ground(&self, around: &Surroundings, ask: impl FnOnce(&NavMesh, &Walker)) {
        let maps = around.maps.borrow();
        if let Some(map) = self.map.index.and_then(|it| maps.0.get(usize::from(it))) {
            ask(&map.mesh, &self.walker);
        }
    }

    /// Bends a careful trip round others and along the mesh's edge, and says where it then ends. A
    /// blow may knock a body off, unless that has no physics to fall by.
    #[inline(always)]
    pub(super) fn keep_to_mesh(&mut self, trip: &mut Trip, around: &Surroundings) -> Option<Vec3> {
        if let Some(agent) = &mut self.agent {
            trip.by = agent.avoid(trip, around.scale);
        }
        if trip.by == Vec2::ZERO {
            return None;
        }
        if !trip.is_careful
            || (self.mover != Mover::Plain && (trip.is_pushed || self.mover != Mover::Character))
        {
            self.walker.forget_place();
            return None;
        }
        let (end, edge) =
            self.on_mesh(around, |mesh, it| mesh.step(&mut it.walker, trip.from, trip.by))?;
        if edge.is_some() && trip.rushing && self.rushes_at_wall(trip, around) {
            self.walker.forget_place();
            return None;
        }
        if edge.is_some() {
            trip.by = Vec2::new(end.x - trip.from.x, end.z - trip.from.z);
        }
        Some(end)
    }

    #[inline(never)]
    fn rushes_at_wall(&self, trip: &Trip, around: &Surroundings) -> bool {
        let (from, way) = (trip.from + Vec3::Y * STEP, trip.by.normalize_or_zero());
        let to = from + Vec3::new(way.x, 0.0, way.y) * (trip.radius + WALL_BEYOND_MESH);
        self.first_wall(from, to, around).is_some()
    }

    /// An agent answers only where the mesh can't, as for a region that has no node.
    pub fn way(
        &mut self,
        from: Vec3,
        goal: Vec3,
        radius: f32,
        around: &Surroundings,
    ) -> Option<Way> {
        self.walker.radius = if self.size.radius > 0.0 { self.size.radius } else { radius };
        let by_agent = self.agent.as_mut().and_then(|it| it.waypoint(goal));
        let found = self.on_mesh(around, |mesh, it| mesh.way(&mut it.walker, from, goal));
        let Some(mut way) = found else {
            return by_agent.map(|next| Way::toward(next, Some(f32::MAX)));
        };
        way.leaps = way.leaps && self.mover == Mover::Character && self.has_met_floor() && {
            let is_level = (way.next.y - from.y).abs() <= 2.0 * STEP;
            let has_floor = |share| {
                self.floor_near(from.lerp(way.next.with_y(from.y), share), 2.0 * STEP, around)
                    .is_some()
            };
            !is_level || ![0.25, 0.5, 0.75].into_iter().all(has_floor)
        };
        Some(way)
    }

    /// Work for after the step, if it has an agent.
    #[inline(always)]
    pub fn tell_agent(&mut self, scale: Scale) -> Option<impl FnOnce() + use<>> {
        let agent = self.agent.as_mut()?;
        self.walker.layers = agent.layers();
        Some(agent.next_question(scale))
    }
}
