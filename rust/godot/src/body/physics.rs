//! Moving a body against Godot's walls and floors.

use godot::classes::character_body_3d::MotionMode;
use godot::classes::{CharacterBody3D, PhysicsRayQueryParameters3D};
use godot::prelude::*;
use riposte_core::{Arrival, Trip, Vec2, Vec3};

use super::sliding::slide;
use super::{Body, Kind, Surroundings};
use crate::space::{point_from, to_flat, vector3};

/// How many colliders of fighters a look for a wall sees through. A ragdoll has dozens.
const MOST_SEEN_THROUGH: usize = 256;
/// How fast a body with no floor under it comes down, and how far down a floor is looked for.
const FALL_SPEED: f32 = 12.0;
const DEEPEST_FLOOR: f32 = 100.0;
/// A rush looks for walls from this high, and a body for its floor.
const KNEE: Vec3 = Vec3::new(0.0, 0.5, 0.0);

pub struct Wall {
    pub share: f32,
    normal: Vec2,
}

impl Surroundings<'_> {
    /// Whatever isn't a fighter or a part of one, and doesn't move about as one does.
    pub(super) fn is_wall(&self, collider: Option<Gd<Object>>) -> bool {
        const MOVERS: [&str; 5] =
            ["CharacterBody2D", "CharacterBody3D", "RigidBody2D", "RigidBody3D", "PhysicalBone3D"];
        collider.is_none_or(|it| {
            !MOVERS.iter().any(|&class| it.is_class(class)) && !self.is_of_a_fighter(it)
        })
    }

    fn is_of_a_fighter(&self, collider: Gd<Object>) -> bool {
        let mut line =
            std::iter::successors(collider.try_cast::<Node>().ok(), |it| it.get_parent());
        line.any(|it| self.fighters.contains_key(&it.instance_id()))
    }
}

impl Body {
    #[inline]
    pub fn travel(&mut self, trip: Trip, around: &Surroundings) -> Arrival {
        // Drawn shapes are read from the scene later in the step, so their body can't wait.
        let waits = matches!(self.kind, Kind::Solid(_, None)) && self.shapes.is_empty();
        if !waits || trip.rushing || self.lost {
            return self.move_now(trip, around);
        }
        let position = trip.unhindered();
        if trip.by != Vec2::ZERO || trip.height != self.lift {
            (self.moved_to, self.lift) =
                (Some(position.with_y(position.y + trip.height)), trip.height);
        }
        Arrival::new(position, None)
    }

    #[inline(never)]
    fn move_now(&mut self, trip: Trip, around: &Surroundings) -> Arrival {
        let rise = if self.is_flat() { 0.0 } else { trip.height - self.lift };
        let settles = self.unsettled && matches!(self.kind, Kind::Solid(_, Some(_)));
        if self.lost || (trip.by == Vec2::ZERO && rise == 0.0 && !settles) {
            return Arrival::new(trip.from, None);
        }
        self.lift += rise;
        let by = Vec3::new(trip.by.x, 0.0, trip.by.y);
        let wall = match &mut self.kind {
            Kind::Flat(_, Some(body)) => {
                slide(body, vector3(by * around.scale), around.scale, around)
            }
            Kind::Solid(_, Some(body)) => {
                let wall = slide(body, vector3(by + Vec3::Y * rise), 1.0, around);
                let drop = by.length().max(FALL_SPEED * trip.lasts.seconds() as f32);
                self.unsettled = trip.height > 0.0 || fall_to_floor(body, drop, around);
                wall
            }
            _ => return self.glide(trip, by, around),
        };
        Arrival::new(self.ground(around.scale), wall)
    }

    /// A body with no collisions passes through walls, unless it is rushing.
    fn glide(&mut self, trip: Trip, by: Vec3, around: &Surroundings) -> Arrival {
        let nose = by + by.normalize_or_zero() * trip.radius;
        let from = trip.from + KNEE;
        let wall = trip.rushing.then(|| self.first_wall(from, from + nose, around)).flatten();
        let room = wall.as_ref().map(|wall| (wall.share * nose.length() - trip.radius).max(0.0));
        let position = trip.from + room.map_or(by, |room| by.clamp_length_max(room));
        match &mut self.kind {
            Kind::Flat(node, _) => node.set_global_position(to_flat(position, around.scale)),
            Kind::Solid(node, _) => {
                node.set_global_position(vector3(position + Vec3::Y * self.lift))
            }
        }
        Arrival::new(position, wall.map(|wall| wall.normal))
    }

    pub fn first_wall(&self, from: Vec3, to: Vec3, around: &Surroundings) -> Option<Wall> {
        let flatten = |point: Vec3| if self.is_flat() { point.with_y(0.0) } else { point };
        let (from, to) = (flatten(from), flatten(to));
        if around.wall_mask == 0 || from.abs_diff_eq(to, 1e-4) || !self.is_present() {
            return None;
        }
        let mut seen_through = Vec::new();
        for _ in 0..MOST_SEEN_THROUGH {
            let hit =
                self.cast_ray(from, to, &seen_through, around).filter(|hit| !hit.is_empty())?;
            if around.is_wall(hit.get("collider")?.try_to().ok()) {
                let point = |key: &str, scale| point_from(&hit.get(key)?, scale);
                let (at, normal) = (point("position", around.scale)?, point("normal", 1.0)?);
                let share = from.distance(at) / from.distance(to);
                return Some(Wall { share, normal: Vec2::new(normal.x, normal.z) });
            }
            seen_through.push(hit.get("rid")?.try_to::<Rid>().ok()?);
        }
        None
    }

    fn cast_ray(
        &self,
        from: Vec3,
        to: Vec3,
        skip: &[Rid],
        around: &Surroundings,
    ) -> Option<VarDictionary> {
        let Surroundings { rays, scale, wall_mask, .. } = *around;
        match &self.kind {
            Kind::Flat(node, _) => {
                rays.flat(node, [from, to].map(|it| to_flat(it, scale)), wall_mask, skip)
            }
            Kind::Solid(node, _) => rays.solid(node, [from, to].map(vector3), wall_mask, skip),
        }
    }
}

/// Follows slopes and ledges down, and says whether there is further to go. A scene with no
/// floor at all is left alone.
fn fall_to_floor(body: &mut Gd<CharacterBody3D>, drop: f32, around: &Surroundings) -> bool {
    let floor_below = |body: &Gd<CharacterBody3D>| {
        let from = body.get_global_position() + vector3(KNEE);
        let mut skip = vec![body.get_rid()];
        let mut ray =
            PhysicsRayQueryParameters3D::create(from, from + Vector3::DOWN * DEEPEST_FLOOR)?;
        ray.set_collision_mask(body.get_collision_mask());
        let mut space = body.get_world_3d()?.get_direct_space_state()?;
        loop {
            ray.set_exclude(&skip.iter().copied().collect());
            let hit = space.intersect_ray(&ray);
            let collider = hit.get("collider")?.try_to::<Gd<Node>>().ok();
            if skip.len() > MOST_SEEN_THROUGH
                || !collider.is_some_and(|it| body.is_ancestor_of(&it))
            {
                return hit.get("position")?.try_to::<Vector3>().ok();
            }
            skip.push(hit.get("rid")?.try_to().ok()?);
        }
    };
    let is_above = |floor: Vector3| body.get_global_position().y - floor.y > 0.01;
    if body.get_motion_mode() == MotionMode::FLOATING || !floor_below(body).is_some_and(is_above) {
        return false;
    }
    body.move_and_collide(Vector3::DOWN * drop)
        .is_none_or(|hit| !around.is_wall(hit.get_collider()))
}
