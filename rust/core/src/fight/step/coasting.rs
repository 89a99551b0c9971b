//! Coasting: in a big battle, a fighter that is only walking skips most of its turns, and keeps its
//! velocity in between.

use std::ops::Range;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::base::{FighterId, Micros, turned};
use crate::fight::{Arrival, Carriage, Fight, Fighter, Trip, World};

/// With no more fighters than this, every brain thinks at every step.
const SMALL_BATTLE: usize = 64;

/// With more than this, thinking is most of a step's cost, and one enemy's lateness can't be seen.
const HORDE: usize = 2000;

fn think_interval(count: usize) -> Micros {
    Micros::from_millis(if count > HORDE { 200 } else { 100 })
}

/// All that is needed to move an enemy between two turns.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Coasting {
    /// The battle time at which its rest ends or an effect is due.
    pub until: Micros,
    /// Its pools have been regained up to this time on its own clock.
    pub began: Micros,
    /// The target that it waits to attack, and since when.
    pub waiting: Option<(FighterId, Micros)>,
    pub gaze: Vec2,
    pub speed: f32,
    pub turn_speed: f32,
    pub moves_body: bool,
}

impl Coasting {
    pub(crate) fn postpone(&mut self, time: Micros) {
        self.until = Micros(self.until.0.saturating_add(time.0));
    }
}

/// Which fighters think in one slice, by their places in the turn order. It follows from the
/// clock alone, and spreads the work evenly.
pub(crate) struct ThinkSchedule {
    places: Range<usize>,
    count: usize,
}

impl ThinkSchedule {
    /// A small battle has none.
    pub fn of(count: usize, since: Micros, now: Micros) -> Option<Self> {
        let interval = think_interval(count).0;
        let reached = |time: i64| (time * count as i64 / interval) as usize;
        let from = since.0 % interval;
        let places = reached(from)..reached(from + (now - since).0);
        (count > SMALL_BATTLE).then_some(Self { places, count })
    }

    pub fn includes(&self, place: usize) -> bool {
        self.places.contains(&place) || self.places.contains(&(place + self.count))
    }
}

impl Fighter {
    /// Something has happened that coasting did not foresee, so it thinks at the next step.
    pub fn wake(&mut self) {
        if let Some(coasting) = &mut self.coasting {
            coasting.until = Micros::LONG_AGO;
        }
    }

    /// Its coasting, unless that is over by this battle time.
    pub fn coasting_at(&self, at: Micros) -> Option<&Coasting> {
        self.coasting.as_ref().filter(|coasting| at < coasting.until)
    }

    /// Runs a slice if it coasts through all of it, and says whether it does. If the trip meets
    /// something, that is added to `surprises`.
    #[inline(always)]
    pub(crate) fn coast_through(
        &mut self,
        slice: Range<Micros>,
        id: FighterId,
        world: &mut dyn World,
        surprises: &mut Vec<(FighterId, Arrival)>,
    ) -> bool {
        let Some(&Coasting { gaze, speed, turn_speed, moves_body, .. }) =
            self.coasting_at(slice.end)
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
            let (height, carriage) = (0.0, Carriage::Walking);
            let (rushing, is_careful, is_pushed) = (false, true, false);
            let trip =
                Trip { from, by, height, lasts, radius, carriage, rushing, is_careful, is_pushed };
            let arrival = world.travel(id, trip);
            if arrival.position.is_finite() {
                self.position = arrival.position;
                if arrival.obstacle.is_some() || arrival.footing.is_some() {
                    surprises.push((id, arrival));
                }
            }
        }
        true
    }
}

impl Fight<'_> {
    pub(crate) fn is_big(&self) -> bool {
        self.fighters.len() > SMALL_BATTLE
    }

    pub(crate) fn is_horde(&self) -> bool {
        self.fighters.len() > HORDE
    }

    /// The longest that a fighter may go without thinking.
    pub(crate) fn longest_coast(&self) -> Micros {
        if self.is_big() { think_interval(self.fighters.len()) } else { Micros::ZERO }
    }

    /// Ends any coasting, and returns the heading that it had if nothing cut it short.
    pub(crate) fn stop_coasting(&mut self, id: FighterId) -> Option<Vec2> {
        let fighter = &mut self.fighters[id];
        let coasting = fighter.coasting.take()?;
        fighter.regenerate(self.data, coasting.began, fighter.cursor);
        (coasting.until > self.since).then_some(fighter.heading)
    }
}
