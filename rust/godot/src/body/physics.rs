//! Making a trip, as each kind of body does.

use godot::classes::{RigidBody2D, RigidBody3D};
use godot::prelude::*;
use riposte_core::{Arrival, Carriage, Obstacle, Trip, Vec2, Vec3};

use super::character::Character;
use super::sliding::slide;
use super::{Body, Kind, Mover, Surroundings, raw};
use crate::space::{Scale, from_flat, point3, to_flat, vector3};

/// A rush looks for walls from this high.
const KNEE: Vec3 = Vec3::new(0.0, 0.5, 0.0);

impl Body {
    #[inline(always)]
    pub fn travel(&mut self, trip: &mut Trip, around: &Surroundings) -> Arrival {
        // Drawn shapes are read from the scene later in the step, so their body can't wait.
        let waits = self.mover == Mover::Plain && !self.is_flat() && self.shapes.is_empty();
        if !waits || trip.rushing || self.lost || around.scale.side_on {
            return self.move_now(*trip, around);
        }
        let position = self.keep_to_mesh(trip, around).unwrap_or(trip.unhindered());
        if position != trip.from || trip.height != self.lift {
            self.moved_to = Some(position.with_y(position.y + trip.height + self.size.sole));
            self.lift = trip.height;
        }
        Arrival::new(position, None)
    }

    #[inline(never)]
    fn move_now(&mut self, mut trip: Trip, around: &Surroundings) -> Arrival {
        if self.lost || self.slid.is_recent() || self.is_freed() {
            return Arrival::new(trip.from, None);
        }
        let on_mesh = self.keep_to_mesh(&mut trip, around);
        match (self.mover, self.character.take()) {
            (Mover::Controller, character) => {
                let arrival = self.watch_controller(character.as_deref(), trip, around);
                self.character = character;
                arrival
            }
            (_, Some(mut character)) => {
                let arrival = self.move_character(&mut *character, trip, on_mesh.is_some(), around);
                self.character = Some(character);
                arrival
            }
            (Mover::Rigid, None) => self.roll(trip, around.scale),
            (_, None) => self.glide(trip, on_mesh.unwrap_or(trip.unhindered()), around),
        }
    }

    fn move_character(
        &mut self,
        body: &mut dyn Character,
        trip: Trip,
        is_on_mesh: bool,
        around: &Surroundings,
    ) -> Arrival {
        let (scale, before) = (around.scale, trip.from + Vec3::Y * self.lift);
        let flies = matches!(trip.carriage, Carriage::Flying(_));
        let (arrival, carried) = if !flies && self.feels_gravity(body, around) {
            self.walk_or_fall(body, trip, is_on_mesh, around)
        } else {
            let rise = if self.has_height(scale) { trip.height - self.lift } else { 0.0 };
            let motion = trip.unhindered() - trip.from + Vec3::Y * rise;
            self.lift += rise;
            self.floors.forget();
            if motion == Vec3::ZERO && !self.unsettled {
                (Arrival::new(trip.from, None), Vec3::ZERO)
            } else {
                let contact = slide(body, motion, self.unsettled, around);
                self.unsettled = contact.was_parted;
                (Arrival::new(self.ground(scale), contact.obstacle), Vec3::ZERO)
            }
        };
        let moved = arrival.position + Vec3::Y * self.lift - before;
        let mut velocity = (moved - carried) / trip.lasts.seconds() as f32;
        // As after `move_and_slide`, a floor leaves no speed of falling.
        if self.lift == 0.0 && !flies {
            velocity.y = 0.0;
        }
        self.is_uncommitted |= moved != Vec3::ZERO;
        if std::mem::replace(&mut self.velocity, velocity) != velocity {
            body.set_velocity(velocity, scale);
        }
        // The next report must find the very same point.
        let mut arrival = arrival;
        if self.lift != 0.0 {
            arrival.position = self.ground(scale);
        }
        arrival
    }

    /// A body with no collisions passes through walls, unless it is rushing.
    /// Side-on, where a plain enemy's step along its platform ends, or what stops it. One that has
    /// no floor under it goes anywhere.
    fn keep_to_platform(
        &self,
        trip: &Trip,
        end: Vec3,
        around: &Surroundings,
    ) -> Result<Vec3, Obstacle> {
        let walks = trip.is_careful && end.x != trip.from.x && !self.walker.is_crossing();
        if !around.scale.side_on || !walks || self.floor_near(trip.from, KNEE.y, around).is_none() {
            return Ok(end);
        }
        let toes = end + Vec3::X * trip.radius.copysign(end.x - trip.from.x);
        if let Some((_, normal)) = self.first_wall(trip.from + KNEE, toes + KNEE, around) {
            return Err(Obstacle::Wall(Vec2::new(normal.x, 0.0)));
        }
        self.floor_near(end.midpoint(toes), KNEE.y, around).ok_or(Obstacle::Ledge)?;
        Ok(end.with_y(self.floor_near(end, KNEE.y, around).unwrap_or(end.y)))
    }

    fn glide(&mut self, trip: Trip, end: Vec3, around: &Surroundings) -> Arrival {
        let kept = self.keep_to_platform(&trip, end, around);
        let end = kept.unwrap_or(trip.from);
        let (by, lift) =
            (end - trip.from, if self.has_height(around.scale) { trip.height } else { 0.0 });
        if by == Vec3::ZERO && lift == self.lift {
            return Arrival::new(trip.from, kept.err());
        }
        let (from, nose) = (trip.from + KNEE, by + by.normalize_or_zero() * trip.radius);
        let wall = trip.rushing.then(|| self.first_wall(from, from + nose, around)).flatten();
        let room = wall.map(|(share, _)| (share * nose.length() - trip.radius).max(0.0));
        let position = room.map_or(end, |room| trip.from + by.clamp_length_max(room));
        self.lift = lift;
        self.set_ground(position, around.scale);
        Arrival::new(
            position,
            wall.map(|(_, normal)| Obstacle::Wall(Vec2::new(normal.x, normal.z))),
        )
    }

    pub(super) fn set_ground(&mut self, position: Vec3, scale: Scale) {
        let origin = position + Vec3::Y * (self.lift + self.size.sole);
        match &mut self.kind {
            Kind::Flat(node) => raw::set_flat_position(node, to_flat(origin, scale)),
            Kind::Solid(node) => node.set_global_position(vector3(origin)),
        }
    }

    /// A rigid body walks by its velocity. Blows reach it as impulses.
    fn roll(&mut self, trip: Trip, scale: Scale) -> Arrival {
        let walked =
            if trip.is_pushed { Vec2::ZERO } else { trip.by / trip.lasts.seconds() as f32 };
        let walked = Vec3::new(walked.x, 0.0, walked.y);
        let has_stopped =
            std::mem::replace(&mut self.velocity, walked) != walked && !trip.is_pushed;
        if let Some(node) = self.link.get().filter(|_| walked != Vec3::ZERO || has_stopped) {
            match node.try_cast::<RigidBody3D>().map_err(Gd::try_cast::<RigidBody2D>) {
                Ok(mut it) => {
                    let falling = point3(it.get_linear_velocity()).y;
                    it.set_linear_velocity(vector3(walked.with_y(falling)));
                }
                Err(Ok(mut it)) => {
                    let falling = from_flat(it.get_linear_velocity(), scale).y;
                    it.set_linear_velocity(to_flat(walked.with_y(falling), scale));
                }
                Err(Err(_)) => {}
            }
        }
        Arrival::new(trip.from, None)
    }

    /// The mass of a rigid body that physics moves.
    pub fn mass(&self) -> Option<f32> {
        match self.link.get()?.try_cast::<RigidBody3D>().map_err(Gd::try_cast::<RigidBody2D>) {
            Ok(it) => (!it.is_freeze_enabled()).then(|| it.get_mass()),
            Err(it) => it.ok().filter(|it| !it.is_freeze_enabled()).map(|it| it.get_mass()),
        }
    }

    /// Starts a step. For one that isn't the first of its frame, others must find it where it is.
    #[inline(always)]
    pub fn commit(&mut self, is_same_frame: bool) {
        if std::mem::take(&mut self.is_uncommitted) && is_same_frame {
            self.character.iter_mut().for_each(|it| it.commit());
        }
    }
}
