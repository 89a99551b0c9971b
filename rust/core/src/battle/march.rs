//! In a big battle, an enemy with no turn to attack thinks only now and then. In between it
//! marches: it keeps its course, at a small part of the cost of a whole turn.

use std::ops::Range;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Fight;
use super::motion::regain;
use crate::fighter::{Action, Fighter};
use crate::space::turned;
use crate::{FighterId, Micros, Stat, Trip, World};

/// With no more fighters than this, every brain thinks at every step.
const SMALL_BATTLE: usize = 64;
const THOUGHT_INTERVAL: Micros = Micros::from_millis(100);

/// All that is needed to move an enemy between two thoughts.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct March {
    /// The battle time at which its rest ends or an effect is due.
    until: Micros,
    /// Its pools have been regained up to this time on its own clock.
    began: Micros,
    /// The target that it waits to attack, and since when.
    pub waiting: Option<(FighterId, Micros)>,
    gaze: Vec2,
    speed: f32,
    turn_speed: f32,
    moves_body: bool,
}

impl March {
    pub(super) fn postpone(&mut self, time: Micros) {
        self.until = Micros(self.until.0.saturating_add(time.0));
    }
}

/// Whose turn it is to think in one slice, by their places in the turn order. It follows from the
/// clock alone, and spreads the work evenly.
pub(super) struct Rota {
    places: Range<usize>,
    count: usize,
}

impl Rota {
    /// A small battle has none.
    pub fn of(count: usize, since: Micros, now: Micros) -> Option<Self> {
        let reached = |time: i64| (time * count as i64 / THOUGHT_INTERVAL.0) as usize;
        let from = since.0 % THOUGHT_INTERVAL.0;
        let places = reached(from)..reached(from + (now - since).0);
        (count > SMALL_BATTLE).then_some(Self { places, count })
    }

    pub fn calls_on(&self, place: usize) -> bool {
        self.places.contains(&place) || self.places.contains(&(place + self.count))
    }
}

impl Fighter {
    /// Something has happened that its march did not foresee, so it thinks at the next step.
    pub fn alert(&mut self) {
        self.march.iter_mut().for_each(|march| march.until = Micros::LONG_AGO);
    }

    /// Its march, unless that is over by this battle time.
    pub fn march_at(&self, at: Micros) -> Option<&March> {
        self.march.as_ref().filter(|march| at < march.until)
    }

    /// Runs a slice if it marches through all of it, and says whether it does.
    #[inline]
    pub(super) fn march_through(
        &mut self,
        slice: Range<Micros>,
        id: FighterId,
        world: &mut dyn World,
    ) -> bool {
        let Some(&March { gaze, speed, turn_speed, moves_body, .. }) = self.march_at(slice.end)
        else {
            return false;
        };
        let (end, lasts) = (self.clock.local(slice.end).max(self.cursor), slice.end - slice.start);
        let time = end - std::mem::replace(&mut self.cursor, end);
        let seconds = time.0 as f32 * 1e-6;
        if self.facing.distance_squared(gaze) > 1e-10 {
            self.facing = turned(self.facing, gaze, turn_speed * seconds);
        }
        let velocity = self.heading * speed;
        self.velocity = if time == lasts { velocity } else { velocity * time.share_of(lasts) };
        if moves_body {
            let (from, by, radius) = (self.position, velocity * seconds, self.radius);
            let trip = Trip { from, by, height: 0.0, lasts, rushing: false, radius };
            let arrival = world.travel(id, trip).position;
            if arrival.is_finite() {
                self.position = arrival;
            }
        }
        true
    }
}

impl Fight<'_> {
    /// Ends any march, and returns the heading that it had if nothing cut it short.
    pub(super) fn end_march(&mut self, id: FighterId) -> Option<Vec2> {
        let fighter = &mut self.fighters[id];
        let march = fighter.march.take()?;
        regain(fighter, fighter.tuning(self.data), march.began, fighter.cursor);
        (march.until > self.since).then_some(fighter.heading)
    }

    /// Starts a march for an enemy that has just thought, if walking is all that it has to do.
    pub(super) fn set_out(&mut self, id: FighterId, old_heading: Option<Vec2>) {
        let (data, fighter) = (self.data, &mut self.fighters[id]);
        let Some(brain) = fighter.brain.as_ref().filter(|it| !it.has_turn() && !it.paused) else {
            return;
        };
        if !matches!(fighter.action, Action::Free)
            || fighter.flight.is_some()
            || fighter.hands.is_some()
            || fighter.setup.has_hurt_shapes
        {
            return;
        }
        // A push from a neighbour is now kept up for longer, and would overshoot and shake.
        if let Some(old) = old_heading.filter(|_| fighter.heading != Vec2::ZERO) {
            fighter.heading = fighter.heading.midpoint(old);
        }
        let rest_ends = brain.rest_until.map(|at| fighter.clock.battle_time(at));
        let effects = fighter.effects.iter().map(|it| fighter.clock.time_at_age(it.due_at(data)));
        fighter.march = Some(March {
            until: effects.chain(rest_ends).min().unwrap_or(Micros(i64::MAX)),
            began: fighter.cursor,
            waiting: brain.waiting(),
            gaze: brain.gaze.normalize_or(fighter.facing),
            speed: fighter.speed * fighter.factor(data, Stat::Speed, None, self.since) as f32,
            turn_speed: data.get(brain.archetype).turn_speed,
            moves_body: fighter.setup.moves_body,
        });
    }
}
