//! A body that the game's own script moves: telling the battle of its footing, and noticing a script
//! that moves a body which the fighter moves too.

use riposte_core::{
    Arrival, Battle, Below, Carriage, Controller, FighterId, Footing, Trip, Vec3, VelocityFilter,
};

use super::character::Character;
use super::facing::Turning;
use super::sliding::is_gentle;
use super::{Body, Mover, Surroundings};
use crate::space::Scale;

/// A thrown body that has come down is pressed on at this speed, so that it finds its floor.
const PRESSING: f32 = 0.5;
/// So many steps in a row show that a script slides the body, or adds to its walking.
const SLIDES: u8 = 3;
const SHIFTS: u8 = 30;

#[derive(Default)]
pub struct Controlled {
    filter: VelocityFilter,
    /// The upward speed that the battle imposes.
    rise: Option<f32>,
    /// The height that the battle last took it to have.
    height: f32,
    pub turning: Turning,
}

/// How a script has lately moved a body that its fighter moves.
#[derive(Default)]
pub struct ScriptMoves {
    /// Since the last step: by `move_and_slide`, or else the way that it was walking anyway.
    seen: Option<bool>,
    slides: u8,
    shifts: u8,
}

pub enum SecondMover {
    Slides,
    Shifts,
}

impl ScriptMoves {
    pub fn is_recent(&self) -> bool {
        self.slides > 0
    }
}

impl Body {
    pub fn controller(&self, scale: Scale) -> Option<Controller> {
        let falls =
            self.character.as_ref().is_some_and(|it| !it.is_floating()) && self.has_height(scale);
        self.controlled
            .as_ref()
            .map(|_| if falls { Controller::WithGravity } else { Controller::Flat })
    }

    /// `velocity` is the fighter's, and `moved` what a script has added since the last step.
    pub(super) fn note_script_move(&mut self, moved: Vec3, velocity: Vec3, scale: Scale) {
        let is_along = |way: Vec3| moved.normalize_or_zero().dot(way.normalize_or_zero()) > 0.99;
        if self.character.as_ref().is_some_and(|it| is_along(it.real_velocity(scale))) {
            self.slid.seen = Some(true);
        } else if is_along(velocity) && moved.length() > velocity.length() / 240.0 {
            self.slid.seen.get_or_insert(false);
        }
    }

    /// Starts a step, and says once that a script is moving it too.
    #[inline]
    pub fn second_mover(&mut self) -> Option<SecondMover> {
        let it = &mut self.slid;
        if it.seen.is_none() && it.slides | it.shifts == 0 {
            return None;
        }
        let count = |count: u8, goes_on: bool| if goes_on { count.saturating_add(1) } else { 0 };
        let seen = it.seen.take();
        it.slides = count(it.slides, seen == Some(true));
        it.shifts = count(it.shifts, seen == Some(false) || it.shifts >= SHIFTS);
        match (it.slides, it.shifts) {
            (SLIDES, _) => Some(SecondMover::Slides),
            (_, SHIFTS) => Some(SecondMover::Shifts),
            _ => None,
        }
    }

    /// `rate` is how fast the battle's clock runs.
    pub fn adjust(
        &mut self,
        battle: &mut Battle,
        id: FighterId,
        wanted: Vec3,
        rate: f32,
    ) -> Option<Vec3> {
        let it = self.controlled.as_mut()?;
        if let Some(heading) = it.filter.heading(&battle.fighter(id).ok()?, wanted) {
            battle.steer(id, heading).ok()?;
        }
        self.velocity = it.filter.adjust(&battle.fighter(id).ok()?, wanted, it.rise, rate);
        Some(self.velocity)
    }

    pub fn set_own_aim(&mut self, has_own_aim: bool) {
        self.controlled.iter_mut().for_each(|it| it.turning.has_own_aim = has_own_aim);
    }

    /// What `adjust` last gave.
    pub fn adjusted_velocity(&self) -> Option<Vec3> {
        (self.mover == Mover::Controller).then_some(self.velocity)
    }

    /// Moves nothing. The script will, by the velocity that it is given.
    pub(super) fn watch_controller(
        &mut self,
        body: Option<&dyn Character>,
        trip: Trip,
        around: &Surroundings,
    ) -> Arrival {
        let (scale, seconds) = (around.scale, trip.lasts.seconds() as f32);
        let bumps = body.map(|it| it.last_bumps(scale)).unwrap_or_default();
        let falls = body.filter(|it| !it.is_floating() && self.has_height(scale));
        let mut steep =
            bumps.iter().filter(|it| falls.is_none_or(|body| !is_gentle(it.normal, body)));
        let mut arrival = Arrival::new(trip.from, steep.find_map(|it| it.obstacle(around)));
        let (Some(body), Some(before)) = (falls, self.controlled.as_ref().map(|it| it.height))
        else {
            return arrival;
        };
        let (rise, is_thrown) = (trip.height - before, trip.carriage == Carriage::Thrown);
        let mut imposed = is_thrown.then_some(rise / seconds);
        let mut height = if is_thrown { trip.height } else { 0.0 };
        if let Carriage::Flying(climb) = trip.carriage {
            (imposed, height) = (Some((climb + rise) / seconds), trip.height);
            arrival.position.y += self.lift - before + climb;
        } else if body.is_on_floor() {
            arrival.footing = (trip.carriage != Carriage::Walking).then_some(Footing::Floor);
        } else {
            let feet = trip.from + Vec3::Y * self.lift;
            let below;
            (arrival.position, below) = self.ground_below(body, feet, trip.from.y, around);
            self.lift = feet.y - arrival.position.y;
            height = self.lift + if is_thrown { rise } else { 0.0 };
            let speed = match is_thrown {
                true => (body.is_on_ceiling() && rise > 0.0).then_some(0.0),
                false => Some(body.velocity(scale).y),
            };
            arrival.footing = Some(Footing::Air { height, below, speed });
            if is_thrown
                && rise <= 0.0
                && trip.height <= 0.0
                && below == Below::Floor
                && height < 0.5
            {
                (imposed, height) = (Some(-self.lift / seconds - PRESSING), 0.0);
                arrival.footing = Some(Footing::Floor);
            }
        }
        if let Some(it) = &mut self.controlled {
            (it.rise, it.height) = (imposed, height);
        }
        arrival
    }
}
