//! Leaving the ground and coming back: jumps, launches, plunges, falls and flying.

use glam::Vec2;

use super::Move;
use crate::base::{FighterId, Micros};
use crate::data::Library;
use crate::fight::{
    Action, Below, Carriage, Controller, Fight, FightEvent, Fighter, Flight, Footing, Layers,
    MoveUse, Phase, Pool, Stages,
};

/// A plunge rises at least this high, and dives for this last share of its windup.
const PLUNGE_HEIGHT: f32 = 1.3;
const PLUNGE_DIVE: f32 = 0.3;
/// How fast a flyer rises to its height or swoops from it, in metres a second.
const HOVER_SPEED: f32 = 3.0;

/// Where a flyer wants to be.
pub(crate) struct Hover {
    /// The level of the ground that it makes for.
    pub level: f32,
    /// How high above that.
    pub height: f32,
}

impl Fighter {
    /// Whether its controller jumps and falls for it.
    pub fn has_own_gravity(&self) -> bool {
        self.setup.controller == Some(Controller::WithGravity)
    }

    fn is_plunging(&self, data: &Library, through: Phase) -> bool {
        let it = self.active_move().filter(|it| it.phase == Phase::Windup || it.phase == through);
        it.is_some_and(|it| data.get(it.move_use.used).plunges)
    }

    pub fn floats(&self) -> bool {
        self.active_move().is_some_and(|it| it.floats && it.phase != Phase::Recovery)
    }

    /// Whether the battle decides its height, whatever a controller wants.
    pub fn is_thrown(&self, data: &Library) -> bool {
        let is_free = matches!(self.action, Action::Free);
        self.flight.is_some_and(|it| it.is_thrown && !is_free)
            || self.is_plunging(data, Phase::Active)
    }
}

impl Fight<'_> {
    fn hover(&self, id: FighterId) -> Option<Hover> {
        let fighter = &self.fighters[id];
        Layers::hover(self, fighter).filter(|_| fighter.flight.is_none() && fighter.is_alive())
    }

    /// Sets its height for the moment that its timeline has reached, so many seconds on.
    pub(super) fn follow_arc(&mut self, id: FighterId, seconds: f32) {
        let (hover, fighter) = (self.hover(id), &mut self.fighters[id]);
        let now = fighter.cursor;
        if let Some(flight) = fighter.flight.filter(|_| fighter.floats()) {
            let from_height = fighter.height;
            fighter.flight =
                Some(Flight { since: now, from_height, speed: 0.0, is_thrown: true, ..flight });
        }
        fighter.height = match (fighter.flight, fighter.active_move(), hover) {
            (Some(flight), ..) => flight.height(now),
            (_, Some(it), _) if fighter.is_plunging(self.data, Phase::Windup) => {
                plunge_height(it.start_height, (now - it.started).share_of(it.windup))
            }
            (.., Some(hover)) => {
                let most = HOVER_SPEED * seconds;
                fighter.height + (hover.height - fighter.height).clamp(-most, most)
            }
            // A flyer has died.
            _ if fighter.height > 0.0 => return self.fall(id, 0.0),
            _ => 0.0,
        };
    }

    pub(super) fn carriage(&self, id: FighterId, lasts: Micros) -> Carriage {
        let fighter = &self.fighters[id];
        if fighter.is_thrown(self.data) {
            return Carriage::Thrown;
        }
        match self.hover(id) {
            Some(_) if matches!(fighter.action, Action::Hitstun(_)) => Carriage::Flying(0.0),
            Some(hover) => {
                let most = fighter.speed * lasts.seconds_f32();
                Carriage::Flying((hover.level - fighter.position.y).clamp(-most, most))
            }
            None if fighter.flight.is_some() => Carriage::Falling,
            None => Carriage::Walking,
        }
    }

    /// Fits its arc to where the world has left its body.
    pub(super) fn take_footing(&mut self, id: FighterId, footing: Footing) {
        let (data, fighter) = (self.data, &mut self.fighters[id]);
        let (now, is_thrown) = (fighter.cursor, fighter.is_thrown(data));
        let follows_controller = fighter.has_own_gravity() && !is_thrown;
        let Footing::Air { height, below, speed } = footing else {
            if fighter.flight.is_some_and(|it| follows_controller || now >= it.top_at()) {
                self.land(id);
            }
            return;
        };
        if !height.is_finite() || speed.is_some_and(|it| !it.is_finite()) {
            return;
        }
        let off = height - std::mem::replace(&mut fighter.height, height);
        if fighter.is_plunging(data, Phase::Windup) {
            fighter.active_move_mut().into_iter().for_each(|it| it.start_height += off.max(0.0));
            return;
        }
        match (&mut fighter.flight, speed) {
            (Some(flight), None) => flight.from_height += off,
            (Some(flight), Some(speed)) if !follows_controller => {
                (flight.since, flight.from_height, flight.speed) = (now, height, speed);
            }
            (_, speed) => self.fall(id, speed.unwrap_or(0.0)),
        }
        let (limit, fighter) = (self.tuning(id).deadly_fall, &mut self.fighters[id]);
        let hands_over =
            fighter.has_own_gravity() && fighter.active_move().is_some_and(|it| it.has_bounced);
        let Some(flight) = &mut fighter.flight else { return };
        // Once a controller has had a whole step of a bounce's speed, its own gravity takes over.
        flight.is_thrown &= !(hands_over && now - flight.since >= self.now - self.since);
        flight.below = below;
        // Nobody could win a fight against an enemy that fell for ever.
        let is_lost =
            below == Below::Abyss && limit > Micros::ZERO && now - flight.top_at() > limit;
        if is_lost && fighter.is_alive() && fighter.is_mortal() && !fighter.has_own_gravity() {
            let health = fighter.stats[Pool::Health].now;
            self.lose_health(id, health, None, None, Vec2::ZERO, self.now);
        }
    }

    /// Starts a jump or a fall at this upward speed.
    pub(crate) fn fall(&mut self, id: FighterId, speed: f32) {
        self.take_flight(id, speed, self.tuning(id).gravity, false);
    }

    pub(crate) fn take_flight(&mut self, id: FighterId, speed: f32, gravity: f32, is_thrown: bool) {
        let fighter = &mut self.fighters[id];
        fighter.wake();
        let (since, from_height) = (fighter.cursor, fighter.height);
        let below = fighter.flight.map_or(Below::Floor, |it| it.below);
        fighter.flight = Some(Flight { since, from_height, speed, gravity, below, is_thrown });
    }

    /// A move's own hop. In the air only the first few count, so that nobody hovers for ever.
    pub(crate) fn lift_for(&mut self, id: FighterId, used: &Move) {
        let (tuning, flies) = (self.tuning(id), self.hover(id).is_some());
        let fighter = &mut self.fighters[id];
        if used.plunges {
            return self.land(id);
        }
        if used.lift > 0.0 && fighter.air_lifts < tuning.air_lifts && !flies {
            fighter.air_lifts += u8::from(fighter.active_move().is_some_and(|it| !it.telegraphed));
            self.take_flight(id, used.lift, tuning.gravity, true);
        }
    }

    /// Its move has struck something. In the air it may spring off that, once.
    pub(crate) fn bounce(&mut self, id: FighterId, move_use: &MoveUse) {
        let (speed, fighter) = (self.data.get(move_use.used).bounce, &mut self.fighters[id]);
        let may = speed > 0.0 && fighter.flight.is_some();
        let it =
            fighter.active_move_mut().filter(|it| may && it.move_use.serial == move_use.serial);
        if let Some(it) = it.filter(|it| !it.has_bounced) {
            (it.has_bounced, it.floats) = (true, false);
            fighter.air_lifts = 0;
            self.take_flight(id, speed, self.tuning(id).gravity, true);
            self.emit(id, FightEvent::Bounced);
        }
    }

    pub(crate) fn land(&mut self, id: FighterId) {
        self.fighters[id].end_flight();
        self.emit(id, FightEvent::Landed);
        self.get_up(id);
    }
}

impl Fighter {
    pub fn end_flight(&mut self) {
        (self.flight, self.height, self.air_lifts) = (None, 0.0, 0);
    }
}

fn plunge_height(start: f32, share: f32) -> f32 {
    let top = start.max(PLUNGE_HEIGHT);
    let rising = super::motion::eased((share / (1.0 - PLUNGE_DIVE)).min(1.0));
    (start + (top - start) * rising) * ((1.0 - share) / PLUNGE_DIVE).min(1.0)
}
