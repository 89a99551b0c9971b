//! What an enemy has walked into: feeling a way round it, and knowing when there is none.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Brain, BrainState, brain_mut};
use crate::base::{FighterId, Micros};
use crate::fight::{Fight, Fighter, Obstacle, Way};

/// An obstacle is followed for so long after it was last touched, and the way round it is kept for
/// so long.
const FOLLOWED: Micros = Micros::from_millis(150);
const REMEMBERED: Micros = Micros::from_millis(1000);
const AT_LEDGE: Micros = Micros::from_millis(800);
/// While it follows a wall it leans this much into it, to feel where that ends.
const LEAN: f32 = 0.25;
const HEADWAY: f32 = 2.0;
/// A walk that gets less far than this share of a second's way in so long is stuck.
const STUCK: (f32, Micros) = (0.15, Micros::from_millis(2000));
/// One that gets less far than this in so long is wedged, and tries the other way round.
const WEDGED: (f32, Micros) = (0.5, Micros::from_millis(800));

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Bump {
    obstacle: Obstacle,
    at: Micros,
    /// The way that it was going.
    way: Vec2,
    /// Which way round it goes: 1 or -1, or 0 until it has had to choose.
    side: f32,
    /// Where and when it last got on.
    got_on: (Vec2, Micros),
}

impl Brain {
    /// Whether something has lately barred its way.
    pub(crate) fn is_blocked(&self, now: Micros) -> bool {
        let blocked = self.errands.as_ref().and_then(|it| it.blocked);
        blocked.is_some_and(|(_, until)| now - until < REMEMBERED)
    }

    /// The same, unless it is on its way round.
    pub(super) fn has_no_way(&self, now: Micros) -> bool {
        self.is_blocked(now) && self.errands.as_ref().is_some_and(|it| !it.goes_round)
    }

    pub(super) fn note_blocked(&mut self, now: Micros, goes_round: bool) {
        let goes_on = self.is_blocked(now);
        let it = self.errands_mut();
        it.blocked = Some((it.blocked.filter(|_| goes_on).map_or(now, |it| it.0), now));
        it.goes_round = goes_round;
    }

    /// It is going round something, with so far left to go. Each stretch that it gains gives it more
    /// time, so that a long way among props isn't taken for none.
    pub(super) fn note_going_round(&mut self, now: Micros, left: f32) {
        let goes_on = self.is_blocked(now);
        let it = self.errands_mut();
        if !goes_on || left < it.left_when_blocked - HEADWAY {
            (it.blocked, it.left_when_blocked) = (None, left);
        }
        self.note_blocked(now, true);
    }
}

pub(crate) fn note_bump(fighter: &mut Fighter, obstacle: Obstacle) {
    let (at, way, spot) = (fighter.cursor, fighter.heading.normalize_or_zero(), fighter.spot());
    let is_head_on = match obstacle {
        Obstacle::Wall(normal) => normal.dot(fighter.facing) < -0.5,
        Obstacle::Ledge => true,
        Obstacle::Loose(_) => false,
    };
    let cuts_short = is_head_on && fighter.active_move().is_some();
    let Some(brain) = &mut fighter.attached.brain else { return };
    let last = brain.errands_mut().bump.filter(|it| at - it.at < REMEMBERED);
    if last.is_none() && matches!(brain.state, BrainState::Circle | BrainState::Rest) {
        brain.side *= -1;
    }
    let (side, got_on) = match last {
        None => (0.0, (spot, at)),
        Some(it) if it.got_on.0.distance(spot) > WEDGED.0 => (it.side, (spot, at)),
        Some(it) if at - it.got_on.1 > WEDGED.1 => (-it.side, (spot, at)),
        Some(it) => (it.side, it.got_on),
    };
    let errands = brain.errands_mut();
    errands.bump = Some(Bump { obstacle, at, way, side, got_on });
    if cuts_short {
        errands.cut_short = Some(obstacle);
    }
    fighter.wake();
}

/// The way along what it has just walked into, if that is still in its way.
pub(super) fn way_round(
    brain: &mut Brain,
    wanted: Vec2,
    now: Micros,
    side_on: bool,
) -> Option<Vec2> {
    let bump = brain.errands.as_mut()?.bump.as_mut()?;
    let (Obstacle::Wall(normal) | Obstacle::Loose(normal)) = bump.obstacle else {
        // It stands at a ledge, and now and then tries again.
        return (now - bump.at < AT_LEDGE && wanted.dot(bump.way) > 0.9).then_some(Vec2::ZERO);
    };
    if now - bump.at > FOLLOWED || wanted.dot(normal) > -LEAN {
        return None;
    }
    if bump.side == 0.0 {
        bump.side = 1.0_f32.copysign(normal.perp_dot(wanted));
    }
    Some(if side_on {
        wanted
    } else {
        (normal.perp() * bump.side - normal * LEAN).normalize_or_zero()
    })
}

/// Follows how a walk gets on. Time spent waiting doesn't count against it.
pub(super) fn is_stuck(fight: &mut Fight, id: FighterId, is_waiting: bool) -> bool {
    let fighter = &fight.fighters[id];
    let (here, now) = (fighter.position, fighter.cursor);
    let speed = fighter.walking_speed(fight.data, fight.since);
    let is_rooted = speed == 0.0 && fighter.speed > 0.0;
    let progress = &mut brain_mut(fight, id).errands_mut().progress;
    let (at, since, tried) = progress.unwrap_or((here, now, now));
    let was_held = is_waiting || is_rooted || now - tried > STUCK.1.part(1, 4);
    let gets_on = was_held || at.distance(here) > speed * STUCK.0;
    *progress = Some(if gets_on { (here, now, now) } else { (at, since, now) });
    !gets_on && now - since >= STUCK.1
}

/// Whether a lunge would get to its goal, as far as it knows. A reckless one minds no wall.
pub(super) fn can_lunge(fight: &mut Fight, id: FighterId, goal: Vec3, is_reckless: bool) -> bool {
    let (data, now) = (fight.data, fight.fighters[id].cursor);
    let brain = brain_mut(fight, id);
    let cut_short = brain.errands.as_ref().and_then(|it| it.cut_short);
    let is_wary = cut_short.is_some_and(|by| by == Obstacle::Ledge || !is_reckless);
    if is_wary || (brain.is_blocked(now) && !is_reckless) {
        return false;
    }
    let leads_there = |it: Way| it.is_straight_to(goal) || (is_reckless && it.length.is_some());
    data.get(brain.archetype).flies || fight.way_to(id, goal).is_none_or(leads_there)
}
