//! A `CharacterBody` under gravity: keeping to a floor, riding it, leaving it and landing.
//!
//! On level ground a step costs one `move_and_collide` and one ray. The body's shape is cast only
//! when the ray finds something else than it did before.

use godot::prelude::*;
use riposte_core::{Affine3A, Arrival, Below, Carriage, Footing, Obstacle, Trip, Vec2, Vec3};

use super::character::Character;
use super::rays::RayHit;
use super::sliding::{Contact, is_gentle, slide};
use super::{Body, Surroundings};

/// A walker steps down at least this far without falling, and a careful one will drop this far.
const STAIR: f32 = 0.3;
const SAFE_DROP: f32 = 1.0;
const KNEE: f32 = 0.5;
/// A round foot must get this share of its radius over a step's edge for that to be a floor.
const FOOTHOLD: f32 = 0.4;
const DEEPEST_FLOOR: f32 = 1000.0;
/// Heights nearer than this are the same.
const LEVEL: f32 = 0.002;
/// A 3D body stands this far above its floor, which the engine then leaves out of a level move.
const HOVER: f32 = 0.004;

struct Floor {
    rid: Rid,
    /// Where it last was, if it can move.
    seen_at: Option<Affine3A>,
    /// That of a static floor is a conveyor's.
    velocity: Vec3,
}

#[derive(Default)]
pub struct Floors {
    floor: Option<Floor>,
    /// What the ray under it last met, and how far below its feet.
    under: Option<(Rid, f32)>,
    /// The velocity of the floor that it left.
    pub drift: Vec2,
    pub has_met_one: bool,
}

impl Floors {
    pub fn forget(&mut self) {
        (self.floor, self.under, self.drift) = (None, None, Vec2::ZERO);
    }
}

impl Body {
    fn feet_of(&self, body: &dyn Character, around: &Surroundings) -> Vec3 {
        body.place(around.scale) - Vec3::Y * self.size.sole
    }

    /// What is under a point, down to `depth`.
    pub(super) fn look_down(
        &self,
        body: &dyn Character,
        feet: Vec3,
        [above, depth]: [f32; 2],
        around: &Surroundings,
    ) -> Option<RayHit> {
        let known = self.floors.under.map(|it| it.0);
        let is_ground = |it: &RayHit| {
            Some(it.rid()) == known || !around.is_of_a_fighter(it.collider().as_ref())
        };
        self.cast([feet + Vec3::Y * above, feet - Vec3::Y * depth], body.mask(), around, is_ground)
    }

    fn knee(&self) -> f32 {
        KNEE.min(self.size.height / 2.0).max(0.05)
    }

    /// The ground under an airborne body, or else `level`, with what it is.
    pub(super) fn ground_below(
        &self,
        body: &dyn Character,
        feet: Vec3,
        level: f32,
        around: &Surroundings,
    ) -> (Vec3, Below) {
        match self.look_down(body, feet, [0.02, DEEPEST_FLOOR], around) {
            Some(hit) if is_gentle(hit.normal(), body) => {
                (feet.with_y(hit.point().y.min(feet.y)), Below::Floor)
            }
            Some(_) => (feet.with_y(level), Below::Slope),
            None => (feet.with_y(level), Below::Abyss),
        }
    }

    /// A scene with no floor at all has an imaginary one, as a plain body does.
    pub(super) fn feels_gravity(&mut self, body: &dyn Character, around: &Surroundings) -> bool {
        if !self.has_height(around.scale) || (!self.is_flat() && body.is_floating()) {
            return false;
        }
        if !self.floors.has_met_one {
            let feet = self.feet_of(body, around);
            self.floors.has_met_one =
                self.look_down(body, feet, [self.knee(), DEEPEST_FLOOR], around).is_some();
        }
        self.floors.has_met_one || around.has_floors
    }

    /// Returns how far its floor carried it, too.
    pub(super) fn walk_or_fall(
        &mut self,
        body: &mut dyn Character,
        trip: Trip,
        is_on_mesh: bool,
        around: &Surroundings,
    ) -> (Arrival, Vec3) {
        let (seconds, scale) = (trip.lasts.seconds() as f32, around.scale);
        let walks = trip.carriage == Carriage::Walking;
        let carried = self.ride(body, seconds, around);
        let along = trip.by + if walks { Vec2::ZERO } else { self.floors.drift * seconds };
        let (by, rise) =
            (Vec3::new(along.x, 0.0, along.y), if walks { 0.0 } else { trip.height - self.lift });
        let start = body.place(scale);
        let mut contact = Contact::default();
        if by != Vec3::ZERO || rise != 0.0 || self.unsettled {
            contact = slide(body, by.with_y(rise), self.unsettled, around);
        }
        if let Some(Obstacle::Wall(normal)) = contact.obstacle
            && is_on_mesh
            && walks
            && self.step_up(body, -normal, around)
        {
            contact.obstacle = None;
        }
        let mut feet = self.feet_of(body, around);
        let is_down = walks || trip.height <= 0.0;
        let slope = by.length() * body.steepest().min(1.4).tan();
        let snap = if is_down {
            self.lift.max(0.0) + slope + STAIR.max(body.snap_length(scale))
        } else {
            0.02
        };
        let depth = snap.max(self.lift + SAFE_DROP);
        let mut under = self.look_down(body, feet, [self.knee(), depth], around);

        let minds_ledges = trip.is_careful && !trip.is_pushed && !self.walker.is_crossing();
        if minds_ledges
            && by != Vec3::ZERO
            && self.is_over_ledge(body, under.as_ref(), (feet, by, depth), around)
        {
            body.put(start, scale);
            if !walks {
                slide(body, Vec3::Y * rise, false, around);
            }
            (feet, contact.obstacle) = (self.feet_of(body, around), Some(Obstacle::Ledge));
            under = self.look_down(body, feet, [self.knee(), depth], around);
        }
        let under = under.map(|it| (it.rid(), feet.y - it.point().y));
        // One that is held up by an edge has the same far floor under it when the edge is gone.
        let is_as_before = self.floors.under.zip(under).is_some_and(|(before, now)| {
            let is_borne = by == Vec3::ZERO || now.1 < self.size.gap + 4.0 * LEVEL;
            before.0 == now.0 && (before.1 - now.1).abs() < LEVEL && is_borne
        });
        let was_unsettled = std::mem::replace(&mut self.unsettled, contact.was_parted);
        let arrival = |position, footing| {
            let mut arrival = Arrival::new(position, contact.obstacle);
            arrival.footing = footing;
            (arrival, carried)
        };
        if walks && is_as_before && !was_unsettled && self.lift == 0.0 {
            return arrival(feet, None);
        }
        let is_wedged =
            rise < -0.02 && feet.y + self.size.sole > start.y - LEVEL && contact.obstacle.is_some();
        if let Some(drop) = (rise <= 0.0)
            .then(|| self.settle(body, snap, around))
            .flatten()
            .or(is_wedged.then_some(0.0))
        {
            self.floors.under = under.map(|(rid, height)| (rid, height - drop));
            if std::mem::take(&mut self.lift) != 0.0 {
                self.walker.forget_place();
            }
            return arrival(self.feet_of(body, around), (!walks).then_some(Footing::Floor));
        }
        if let Some(floor) = self.floors.floor.take() {
            let velocity = if body.keeps_floor_velocity() { floor.velocity } else { Vec3::ZERO };
            self.floors.drift = Vec2::new(velocity.x, velocity.z);
        }
        self.floors.under = None;
        let (position, below) = self.ground_below(body, feet, trip.from.y, around);
        self.lift = feet.y - position.y;
        arrival(
            position,
            Some(Footing::Air {
                height: self.lift,
                below,
                speed: contact.is_checked.then_some(0.0),
            }),
        )
    }

    /// Mounts what it has walked into, if that is below its knee. A baked mesh leads over kerbs,
    /// steps and the side of a ramp's foot, which the engine takes for walls.
    #[inline(never)]
    fn step_up(&mut self, body: &mut dyn Character, toward: Vec2, around: &Surroundings) -> bool {
        let (scale, feet) = (around.scale, self.feet_of(body, around));
        let (start, ahead) =
            (body.place(scale), Vec3::new(toward.x, 0.0, toward.y) * self.size.radius);
        let tread = self.look_down(body, feet + ahead * 1.1, [self.knee(), -0.02], around);
        let Some(tread) = tread.filter(|it| is_gentle(it.normal(), body)) else { return false };
        let rise = tread.point().y - feet.y + 0.05;
        let is_up = body.push(Vec3::Y * rise, scale).is_none()
            && body.push(ahead * FOOTHOLD, scale).is_none()
            && self.settle(body, rise, around).is_some();
        if is_up {
            self.walker.forget_place();
        } else {
            body.put(start, scale);
        }
        is_up
    }

    /// A crack in the floor is no ledge, so it looks a little farther too.
    fn is_over_ledge(
        &self,
        body: &dyn Character,
        under: Option<&RayHit>,
        (feet, by, depth): (Vec3, Vec3, f32),
        around: &Surroundings,
    ) -> bool {
        let bears = |it: &RayHit| {
            Some(it.rid()) == self.floors.under.map(|it| it.0) && it.point().y > feet.y - STAIR
                || is_gentle(it.normal(), body)
        };
        if under.is_some_and(bears) {
            return false;
        }
        let ahead = feet + by.normalize_or_zero() * self.size.radius.max(0.1);
        !self.look_down(body, ahead, [self.knee(), depth], around).as_ref().is_some_and(bears)
    }

    /// Puts it on a floor that is within `snap` below, and says how far down that was.
    fn settle(
        &mut self,
        body: &mut dyn Character,
        snap: f32,
        around: &Surroundings,
    ) -> Option<f32> {
        let (scale, reach) = (around.scale, Vec3::NEG_Y * (snap + self.size.gap));
        let mut passed = Vec::new();
        let mut bump = body.probe(reach, scale);
        // A fighter or a wall that it brushes against may hide the floor.
        while let Some(other) = bump
            .as_ref()
            .filter(|it| it.normal.y < 0.5 && passed.len() < 3 && !it.is_floor(body, around))
        {
            body.ignore(other.rid, true);
            passed.push(other.rid);
            bump = body.probe(reach, scale);
        }
        passed.into_iter().for_each(|it| body.ignore(it, false));
        let place = body.place(scale);
        let (rid, drop) = match bump.filter(|it| it.is_floor(body, around)) {
            Some(floor) => {
                let hover = if self.is_flat() { 0.0 } else { HOVER };
                (floor.rid, -floor.made.y - self.size.gap - hover)
            }
            // A level that is one collider has walls and floor alike, and a body may have no shape.
            None => {
                let feet = place - Vec3::Y * self.size.sole;
                let reach =
                    if self.size.height > 0.0 { [0.02, snap.min(0.06)] } else { [KNEE, snap] };
                let hit = self
                    .look_down(body, feet, reach, around)
                    .filter(|it| is_gentle(it.normal(), body))?;
                (hit.rid(), if self.size.height > 0.0 { 0.0 } else { feet.y - hit.point().y })
            }
        };
        let drop = if drop.abs() < LEVEL { 0.0 } else { drop };
        if drop != 0.0 {
            body.put(place - Vec3::Y * drop, scale);
        }
        if self.floors.floor.as_ref().is_none_or(|it| it.rid != rid) {
            self.floors.floor = body.floor_state(rid, place, scale).map(|it| Floor {
                rid,
                seen_at: (!it.is_static).then_some(it.transform),
                velocity: it.velocity,
            });
        }
        (self.floors.drift, self.floors.has_met_one) = (Vec2::ZERO, true);
        Some(drop)
    }

    /// Moves it as far as its floor has moved since the last step.
    fn ride(&mut self, body: &mut dyn Character, seconds: f32, around: &Surroundings) -> Vec3 {
        let sole = Vec3::Y * self.size.sole;
        let Some(floor) = self
            .floors
            .floor
            .as_mut()
            .filter(|it| it.seen_at.is_some() || it.velocity != Vec3::ZERO)
        else {
            return Vec3::ZERO;
        };
        let feet = body.place(around.scale) - sole;
        let Some(state) = body.floor_state(floor.rid, feet, around.scale) else {
            self.floors.forget();
            return Vec3::ZERO;
        };
        floor.velocity = state.velocity;
        let by = match floor.seen_at.as_mut().map(|it| std::mem::replace(it, state.transform)) {
            Some(before) if before == state.transform => Vec3::ZERO,
            Some(before) => (state.transform * before.inverse()).transform_point3(feet) - feet,
            None => state.velocity * seconds,
        };
        // A floor that is put somewhere else takes nobody along.
        if by == Vec3::ZERO || !by.is_finite() || by.length() >= super::TELEPORT {
            return Vec3::ZERO;
        }
        body.ignore(floor.rid, true);
        slide(body, by, false, around);
        body.ignore(floor.rid, false);
        by
    }
}
