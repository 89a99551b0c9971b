//! Godot's answers to what the core asks of the world.

use std::collections::HashMap;

use godot::prelude::*;
use riposte_core::{Arrival, Battle, FighterId, Hull, Trip, Vec3, World};
use slotmap::SecondaryMap;

use super::{Actor, Host};
use crate::body::{Body, Rays, Surroundings};
use crate::engine::node::Link;
use crate::engine::signals::is_connected;

/// The signals that come before a hit lands, in their order, each with its node.
pub fn hit_signals(
    actors: &SecondaryMap<FighterId, Actor>,
    arena: Link<Node>,
    target: FighterId,
    attacker: Option<FighterId>,
) -> [(Link<Node>, &'static str); 3] {
    let node = |id: Option<FighterId>| {
        id.and_then(|id| actors.get(id)).map(|it| it.fighter).unwrap_or_default()
    };
    // A stand-in has a health system of its own.
    if node(Some(target)).id().is_none() {
        return Default::default();
    }
    [(node(attacker), "hit_outgoing"), (arena, "hit_pending"), (node(Some(target)), "hit_incoming")]
}

impl Host {
    pub fn in_world<T>(&mut self, run: impl FnOnce(&mut Battle, &mut dyn World) -> T) -> T {
        let Self { battle, actors, by_node, pixels_per_meter, wall_mask, arena, .. } = self;
        let (scale, rays) = (*pixels_per_meter, &Rays::default());
        run(
            battle,
            &mut GodotWorld { actors, by_node, arena: *arena, scale, wall_mask: *wall_mask, rays },
        )
    }
}

struct GodotWorld<'a> {
    arena: Link<Node>,
    actors: &'a mut SecondaryMap<FighterId, Actor>,
    by_node: &'a HashMap<InstanceId, FighterId>,
    scale: f32,
    wall_mask: u32,
    rays: &'a Rays,
}

impl<'a> GodotWorld<'a> {
    fn surroundings(&self) -> Surroundings<'a> {
        Surroundings {
            fighters: self.by_node,
            scale: self.scale,
            wall_mask: self.wall_mask,
            rays: self.rays,
        }
    }

    fn body(&mut self, id: FighterId) -> Option<&mut Body> {
        self.actors.get_mut(id)?.body.as_mut()
    }
}

impl World for GodotWorld<'_> {
    fn wants_a_say(&mut self, target: FighterId, attacker: Option<FighterId>) -> bool {
        let signals = hit_signals(self.actors, self.arena, target, attacker);
        signals.iter().any(|(node, signal)| node.id().is_some_and(|it| is_connected(it, signal)))
    }

    fn travel(&mut self, id: FighterId, trip: Trip) -> Arrival {
        let around = self.surroundings();
        self.body(id).map_or(Arrival::new(trip.unhindered(), None), |it| it.travel(trip, &around))
    }

    fn wall_between(&mut self, id: FighterId, from: Vec3, to: Vec3) -> Option<f32> {
        // A projectile's owner may be out of the tree, or gone.
        let owner = self.actors.get(id);
        let mut near =
            self.actors.values().filter(|it| owner.is_none_or(|own| own.world == it.world));
        let body = owner
            .and_then(|it| it.body.as_ref())
            .or_else(|| near.find_map(|it| it.body.as_ref()))?;
        body.first_wall(from, to, &self.surroundings()).map(|wall| wall.share)
    }

    fn waypoint(&mut self, id: FighterId, goal: Vec3) -> Vec3 {
        let scale = self.scale;
        self.body(id).map_or(goal, |body| body.waypoint(goal, scale))
    }

    fn hit_shapes(&mut self, id: FighterId, move_id: &str) -> Vec<Hull> {
        let scale = self.scale;
        self.body(id).map(|body| body.hulls(Some(move_id), scale)).unwrap_or_default()
    }

    fn hurt_shapes(&mut self, id: FighterId) -> Vec<Hull> {
        let scale = self.scale;
        self.body(id).map(|body| body.hulls(None, scale)).unwrap_or_default()
    }
}
