//! How fighters move along the ground: walking, lunging, rolling and knockback.

use glam::Vec2;

use crate::base::{FighterId, Micros, first_touch, ground, is_ahead};
use crate::fight::{
    Action, Arrival, Fight, Fighter, Layers, MoveKind, Obstacle, Phase, Stages, Stat, Trip,
};

/// A player's step into a hit starts this long before the hit does.
const STEP_IN: Micros = Micros::from_millis(100);
/// How long a knockback takes to die away.
const PUSH_TIME: Micros = Micros::from_millis(250);
/// A lunge stops this far short of a foe's body.
pub(crate) const LUNGE_GAP: f32 = 0.35;
/// A wall met more squarely than this cosine stops a rush. A shallower one only turns it aside.
const HEAD_ON: f32 = 0.5;
/// A lesser push against a wall is only a bump.
const SLAM_PUSH: f32 = 1.0;

impl Fighter {
    /// Whether its controller walks it, so that its heading only tells which way.
    pub fn is_walked_by_controller(&self) -> bool {
        self.setup.controller.is_some() && !Layers::steers_itself(self)
    }
}

impl Fight<'_> {
    /// Runs the fighter up to `until`, with no boundary in between.
    pub(crate) fn advance_to(&mut self, id: FighterId, until: Micros) {
        let from = self.fighters[id].cursor;
        let seconds = (until - from).seconds_f32();
        self.take_aim(id, until - from);
        let by_clip = self.root_motion(id);
        let fighter = &self.fighters[id];
        let motion = match &fighter.action {
            Action::Free => {
                self.turn_while_walking(id, seconds);
                self.walk(id, seconds, by_clip)
            }
            Action::Move(it) => {
                let used = self.data.get(it.move_use.used);
                // Side-on, a player steers through an attack in the air.
                let steers = self.settings.side_on
                    && fighter.flight.is_some()
                    && !it.telegraphed
                    && !fighter.floats();
                let walking = seconds * if steers { 1.0 } else { used.walk_speed };
                match it.kind {
                    MoveKind::Guard => {
                        self.turn_while_walking(id, seconds);
                        self.walk(id, walking, by_clip)
                    }
                    MoveKind::Dodge => by_clip.unwrap_or_else(|| {
                        let (starts, lasts) = (it.active_at(), it.active + it.recovery);
                        let rolled = |at: Micros| eased((at - starts).share_of(lasts));
                        let length =
                            fighter.factor(self.data, Stat::RollDistance, None, self.since);
                        fighter.facing
                            * used.advance
                            * length as f32
                            * (rolled(until) - rolled(from))
                    }),
                    _ if it.is_stock() => Vec2::ZERO,
                    _ => {
                        let (walked, lunged) =
                            (self.walk(id, walking, None), self.lunge(id, until));
                        walked + self.stop_short(id, by_clip.unwrap_or(lunged))
                    }
                }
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
        self.follow_arc(id, seconds);
    }

    fn root_motion(&mut self, id: FighterId) -> Option<Vec2> {
        let fighter = &self.fighters[id];
        let by = fighter.setup.uses_root_motion.then(|| self.world.root_motion(id))??;
        Some(if by.is_finite() && !fighter.is_rooted(self.data) { by } else { Vec2::ZERO })
    }

    /// A clip's root sets the pace, and the heading still sets the way.
    fn walk(&self, id: FighterId, seconds: f32, by_clip: Option<Vec2>) -> Vec2 {
        let fighter = &self.fighters[id];
        if seconds == 0.0 || fighter.heading == Vec2::ZERO || fighter.is_walked_by_controller() {
            return Vec2::ZERO;
        }
        match by_clip {
            Some(by) => fighter.heading.normalize_or_zero() * by.length(),
            None => fighter.heading * fighter.walking_speed(self.data, self.since) * seconds,
        }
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
        facing * if is_rooted { 0.0 } else { distance }
    }

    /// As much of a move's path as brings it up to a foe. A rush goes through.
    fn stop_short(&self, id: FighterId, path: Vec2) -> Vec2 {
        let fighter = &self.fighters[id];
        let Some(it) = fighter.active_move() else { return path };
        if path.dot(fighter.facing) <= 0.0 || self.data.get(it.move_use.used).rushes {
            return path;
        }
        let (aim, mut share) = (it.move_use.aim, 1.0_f32);
        let range = path.length() + fighter.radius + self.crowd.widest_radius + LUNGE_GAP;
        self.crowd.visit(fighter.spot(), range, |spot| {
            let offset = spot.position - fighter.spot();
            if spot.may_be_hit_by(fighter.team, aim)
                && self.is_victim(spot.fighter, fighter.side(), aim)
                && is_ahead(fighter.facing, offset, 150.0)
                && self.is_in_the_way(id, spot.fighter)
            {
                let touch = first_touch(path, offset, fighter.radius + spot.radius + LUNGE_GAP);
                share = share.min(touch.unwrap_or(1.0));
            }
            true
        });
        path * share
    }

    /// Side-on, a lunge in the air passes over a foe.
    fn is_in_the_way(&self, id: FighterId, other: FighterId) -> bool {
        if self.settings.side_on { self.is_abreast(id, other) } else { self.is_level(id, other) }
    }

    /// Hands this slice's movement to the world.
    pub(crate) fn travel(&mut self, id: FighterId) {
        let lasts = self.now - self.since;
        let by = std::mem::take(&mut self.fighters[id].motion);
        let (by, carriage) = (self.flattened(by), self.carriage(id, lasts));
        let fighter = &mut self.fighters[id];
        fighter.velocity = by / lasts.seconds_f32();
        if !fighter.setup.moves_body && fighter.setup.controller.is_none() {
            return;
        }
        let rushing = by != Vec2::ZERO
            && fighter.active_move().is_some_and(|it| self.data.get(it.move_use.used).rushes);
        let is_pushed = matches!(fighter.action, Action::Hitstun(_) | Action::Dead(_));
        let is_careful = Layers::is_careful(self.data, fighter);
        let Fighter { position: from, height, radius, .. } = *fighter;
        let trip =
            Trip { from, by, height, lasts, radius, carriage, rushing, is_careful, is_pushed };
        let arrival = self.world.travel(id, trip);
        if !arrival.position.is_finite() {
            return;
        }
        fighter.position = arrival.position;
        let head_on = matches!(arrival.obstacle, Some(Obstacle::Wall(wall))
            if wall.dot(by.normalize_or_zero()) < -HEAD_ON);
        let slammed =
            matches!(&fighter.action, Action::Hitstun(it) if it.push.length() >= SLAM_PUSH);
        if head_on && (rushing || slammed) {
            fighter.velocity = ground(arrival.position - from) / lasts.seconds_f32();
            self.hit_wall(id, rushing);
        }
        self.arrive(id, arrival);
    }

    /// Acts on what a trip met.
    pub(crate) fn arrive(&mut self, id: FighterId, arrival: Arrival) {
        if let Some(obstacle) = arrival.obstacle {
            Layers::bumped(&mut self.fighters[id], obstacle);
        }
        if let Some(footing) = arrival.footing {
            self.take_footing(id, footing);
        }
    }
}

/// Fast at first, and still at the end.
pub(super) fn eased(share: f32) -> f32 {
    share * (2.0 - share)
}
