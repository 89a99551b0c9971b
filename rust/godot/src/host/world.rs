//! Godot's answers to what the core asks of the world.

use std::collections::HashMap;

use godot::prelude::*;
use riposte_core::{Arrival, FighterId, Hull, Trip, Vec3, World};
use slotmap::SecondaryMap;

use super::Actor;
use crate::body::{Body, Rays, Surroundings};

pub struct GodotWorld<'a> {
    pub actors: &'a mut SecondaryMap<FighterId, Actor>,
    pub by_node: &'a HashMap<InstanceId, FighterId>,
    pub scale: f32,
    pub wall_mask: u32,
    pub rays: &'a Rays,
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
