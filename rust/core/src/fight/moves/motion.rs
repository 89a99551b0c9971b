//! How fighters move: walking, aiming, lunging, knockback and jumps.

use glam::Vec2;

use super::{Delivery, Move};
use crate::base::{FighterId, Micros, first_touch, ground, is_ahead, raised, turned};
use crate::fight::{
    Action, Fight, FightEvent, Fighter, Flight, Layers, Phase, Purpose, Stages, Stat, Trip,
};

/// A player's step into a hit starts this long before the hit does.
const STEP_IN: Micros = Micros::from_millis(100);
/// How long a knockback takes to die away.
const PUSH_TIME: Micros = Micros::from_millis(250);
/// A lunge stops this far short of a foe's body.
const LUNGE_GAP: f32 = 0.35;
/// An attack turns toward foes this far beyond its range.
const AIM_MARGIN: f32 = 2.5;
/// A plunge rises at least this high, and dives for this last share of its windup.
const PLUNGE_HEIGHT: f32 = 1.3;
const PLUNGE_DIVE: f32 = 0.3;
/// A wall met more squarely than this cosine stops a rush. A shallower one only turns it aside.
const HEAD_ON: f32 = 0.5;
/// A lesser push against a wall is only a bump.
const SLAM_PUSH: f32 = 1.0;

impl Fight<'_> {
    /// Runs the fighter up to `until`, with no boundary in between.
    pub(crate) fn advance_to(&mut self, id: FighterId, until: Micros) {
        let (tuning, from) = (self.tuning(id), self.fighters[id].cursor);
        let seconds = (until - from).seconds_f32();
        self.take_aim(id, until - from);
        let fighter = &self.fighters[id];
        let motion = match &fighter.action {
            Action::Free => self.walk(id, seconds, 1.0),
            Action::Guard { .. } => self.walk(id, seconds, tuning.guard_speed),
            Action::Parry { .. } => Vec2::ZERO,
            Action::Move(_) => self.lunge(id, until),
            Action::Dodge { started } => {
                let rolled = |at: Micros| eased((at - *started).share_of(tuning.dodge_time));
                let length = fighter.factor(self.data, Stat::RollDistance, None, self.since) as f32;
                fighter.facing * tuning.dodge_distance * length * (rolled(until) - rolled(from))
            }
            Action::Hitstun(hitstun) | Action::Dead(hitstun) => {
                let pushed = |at: Micros| eased((at - hitstun.pushed_at).share_of(PUSH_TIME));
                hitstun.push * (pushed(until) - pushed(from))
            }
        };
        let fighter = &mut self.fighters[id];
        fighter.motion += motion;
        fighter.regenerate(self.data, from, until);
        fighter.cursor = until;
        fighter.height = match (fighter.flight, fighter.active_move()) {
            (Some(flight), _) => flight.height(until),
            (None, Some(it))
                if it.phase == Phase::Windup && self.data.get(it.move_use.used).plunges =>
            {
                plunge_height(it.start_height, (until - it.started).share_of(it.windup))
            }
            (None, _) => 0.0,
        };
    }

    fn walk(&mut self, id: FighterId, seconds: f32, pace: f32) -> Vec2 {
        let (data, tuning) = (self.data, self.tuning(id));
        let fighter = &self.fighters[id];
        let gaze = Layers::gaze(data, fighter);
        let (goal, turn_speed) = match gaze {
            Some(gaze) => gaze,
            None if fighter.heading == Vec2::ZERO && fighter.is_guarding(data) => {
                let foe = self.foe_ahead(id, tuning.dodge_distance + AIM_MARGIN);
                let offset = foe.map(|foe| self.fighters[foe].spot() - fighter.spot());
                (offset.unwrap_or_default(), tuning.aim_speed)
            }
            None => (fighter.heading, tuning.turn_speed),
        };
        let fighter = &mut self.fighters[id];
        if fighter.setup.four_way && gaze.is_none() {
            fighter.turn_to(goal);
        } else {
            fighter.facing = turned(fighter.facing, goal, turn_speed * seconds);
        }
        if fighter.heading == Vec2::ZERO {
            return Vec2::ZERO;
        }
        fighter.heading * fighter.walking_speed(data, self.since) * pace * seconds
    }

    fn foe_ahead(&self, id: FighterId, range: f32) -> Option<FighterId> {
        let (fighter, degrees) = (&self.fighters[id], self.tuning(id).aim_degrees);
        self.crowd.nearest(fighter.spot(), range, |spot| {
            self.fighters.get(spot.fighter).is_some_and(|it| self.teams.is_foe(it, fighter.side()))
                && is_ahead(fighter.facing, spot.position - fighter.spot(), degrees)
        })
    }

    /// Turns a windup toward its foe, and plans where the move will go.
    pub(crate) fn take_aim(&mut self, id: FighterId, time: Micros) {
        let (fighter, tuning) = (&self.fighters[id], self.tuning(id));
        let Some(it) = fighter.active_move() else { return };
        let tracks = match it.phase {
            Phase::Windup if it.telegraphed => {
                (fighter.cursor - it.started).share_of(it.windup) <= tuning.telegraph_tracking
            }
            phase => matches!(phase, Phase::Windup | Phase::Charge),
        };
        if !tracks {
            return;
        }
        let used = self.data.get(it.move_use.used);
        if fighter.setup.four_way {
            let is_meant = it.telegraphed || !matches!(it.move_use.purpose, Purpose::Chosen);
            let chosen = it.move_use.aim.filter(|_| is_meant);
            return self.aim_four_way(id, chosen, used.range() + AIM_MARGIN, time);
        }
        let (aim, turn_speed) = match Layers::gaze(self.data, fighter).filter(|_| it.telegraphed) {
            Some((_, turn_speed)) => (it.move_use.aim, turn_speed),
            None if !matches!(it.move_use.purpose, Purpose::Chosen) => {
                (it.move_use.aim, tuning.aim_speed)
            }
            None => (self.foe_ahead(id, used.range() + AIM_MARGIN), tuning.aim_speed),
        };
        let foe = aim.and_then(|aim| self.fighters.get(aim));
        let offset = foe.map(|foe| foe.spot() - fighter.spot());
        let steers = it.phase == Phase::Charge && fighter.heading != Vec2::ZERO;
        let goal = if steers { fighter.heading } else { offset.unwrap_or_default() };
        let facing = turned(fighter.facing, goal, turn_speed * time.seconds_f32());
        let mark = match &used.delivery {
            Delivery::Zone(zone) => {
                offset.unwrap_or(facing * zone.range / 2.0).clamp_length_max(zone.range)
            }
            _ => Vec2::ZERO,
        };
        let mark = raised(fighter.spot() + mark, foe.unwrap_or(fighter).position.y);

        let fighter = &mut self.fighters[id];
        fighter.facing = facing;
        let Some(it) = fighter.active_move_mut() else { return };
        (it.move_use.aim, it.mark) = (aim, mark);
        it.plan_advance(used, offset.map(Vec2::length));
    }

    fn lunge(&mut self, id: FighterId, until: Micros) -> Vec2 {
        let fighter = &mut self.fighters[id];
        let (now, facing, is_rooted) =
            (fighter.cursor, fighter.facing, fighter.is_rooted(self.data));
        let Some(it) = fighter.active_move_mut() else { return Vec2::ZERO };
        let lead = if it.telegraphed { Micros::ZERO } else { STEP_IN };
        let from = now.max(it.active_at() - lead);
        if it.held || it.phase == Phase::Recovery || until <= from || it.advance_left == 0.0 {
            return Vec2::ZERO;
        }
        let distance = it.advance_left * (until - from).share_of(it.recovery_at() - from);
        it.advance_left -= distance;
        let path = facing * if is_rooted { 0.0 } else { distance };
        if distance < 0.0 || self.data.get(it.move_use.used).rushes {
            return path;
        }
        let aim = it.move_use.aim;
        let fighter = &self.fighters[id];
        let mut share = 1.0_f32;
        let range = distance + fighter.radius + self.crowd.widest_radius + LUNGE_GAP;
        self.crowd.visit(fighter.spot(), range, |spot| {
            let offset = spot.position - fighter.spot();
            if spot.may_be_hit_by(fighter.team, aim)
                && self.is_victim(spot.fighter, fighter.side(), aim)
                && is_ahead(facing, offset, 150.0)
            {
                let touch = first_touch(path, offset, fighter.radius + spot.radius + LUNGE_GAP);
                share = share.min(touch.unwrap_or(1.0));
            }
            true
        });
        path * share
    }

    /// Hands this slice's movement to the world.
    pub(crate) fn travel(&mut self, id: FighterId) {
        let lasts = self.now - self.since;
        let fighter = &mut self.fighters[id];
        let by = std::mem::take(&mut fighter.motion);
        fighter.velocity = by / lasts.seconds_f32();
        if !fighter.setup.moves_body {
            return;
        }
        let rushing = by != Vec2::ZERO
            && fighter.active_move().is_some_and(|it| self.data.get(it.move_use.used).rushes);
        let Fighter { position: from, height, radius, .. } = *fighter;
        let arrival = self.world.travel(id, Trip { from, by, height, lasts, rushing, radius });
        if !arrival.position.is_finite() {
            return;
        }
        fighter.position = arrival.position;
        let head_on = arrival.wall.is_some_and(|wall| wall.dot(by.normalize_or_zero()) < -HEAD_ON);
        let slammed =
            matches!(&fighter.action, Action::Hitstun(it) if it.push.length() >= SLAM_PUSH);
        if head_on && (rushing || slammed) {
            fighter.velocity = ground(arrival.position - from) / lasts.seconds_f32();
            self.hit_wall(id, rushing);
        }
    }

    pub(crate) fn take_flight(&mut self, id: FighterId, speed: f32, gravity: f32) {
        let fighter = &mut self.fighters[id];
        fighter.wake();
        let (since, from_height) = (fighter.cursor, fighter.height);
        fighter.flight = Some(Flight { since, from_height, speed, gravity });
    }

    /// A move's own hop. In the air only the first few count, so that nobody hovers for ever.
    pub(crate) fn lift_for(&mut self, id: FighterId, used: &Move) {
        let tuning = self.tuning(id);
        let fighter = &mut self.fighters[id];
        if used.plunges {
            fighter.height = 0.0;
            return self.land(id);
        }
        if used.lift > 0.0 && fighter.air_lifts < tuning.air_lifts {
            fighter.air_lifts += u8::from(fighter.active_move().is_some_and(|it| !it.telegraphed));
            self.take_flight(id, used.lift, tuning.gravity);
        }
    }

    pub(crate) fn land(&mut self, id: FighterId) {
        let fighter = &mut self.fighters[id];
        (fighter.flight, fighter.height) = (None, 0.0);
        fighter.air_lifts = 0;
        self.emit(id, FightEvent::Landed);
        self.get_up(id);
    }
}

/// Fast at first, and still at the end.
fn eased(share: f32) -> f32 {
    share * (2.0 - share)
}

fn plunge_height(start: f32, share: f32) -> f32 {
    let top = start.max(PLUNGE_HEIGHT);
    let rising = eased((share / (1.0 - PLUNGE_DIVE)).min(1.0));
    (start + (top - start) * rising) * ((1.0 - share) / PLUNGE_DIVE).min(1.0)
}
