//! Getting to a point: along a path, over a link, round what is in the way, and apart from others.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use slotmap::Key;

use super::{Brain, BrainState, Steering, brain_mut};
use crate::base::{FighterId, Micros, ground, rotated};
use crate::fight::{Fight, Fighter, Obstacle, Spot};

/// Keeping apart heeds so many neighbours, which bounds its cost in a crush.
const MOST_NEIGHBOURS: u8 = 8;
const APART_STRENGTH: f32 = 2.5;
/// An obstacle is followed for so long after it was last touched, and the way round it is kept for
/// so long.
const FOLLOWED: Micros = Micros::from_millis(150);
const REMEMBERED: Micros = Micros::from_millis(1000);
const AT_LEDGE: Micros = Micros::from_millis(800);
/// While it follows a wall it leans this much into it, to feel where that ends.
const LEAN: f32 = 0.25;
/// A leap clears its landing by this much, and is longer only if it must be to get that high.
const CLEARANCE: f32 = 0.6;
const LONGEST_LEAP: f32 = 0.9;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Bump {
    obstacle: Obstacle,
    at: Micros,
    /// The way that it was going.
    way: Vec2,
    /// Which way round it goes: 1 or -1, or 0 until it has had to choose.
    side: f32,
}

impl Brain {
    /// Whether it has lately found no way to where it was going.
    pub(crate) fn is_blocked(&self, now: Micros) -> bool {
        let blocked = self.errands.as_ref().and_then(|it| it.blocked);
        blocked.is_some_and(|(_, until)| now - until < REMEMBERED)
    }

    /// The same, unless it is only on its way round something.
    pub(crate) fn has_no_way(&self, now: Micros) -> bool {
        self.is_blocked(now) && self.errands.as_ref().is_some_and(|it| !it.goes_round)
    }

    fn note_blocked(&mut self, now: Micros, goes_round: bool) {
        let goes_on = self.is_blocked(now);
        let it = self.errands_mut();
        it.blocked = Some((it.blocked.filter(|_| goes_on).map_or(now, |it| it.0), now));
        it.goes_round = goes_round;
    }
}

pub(crate) fn note_bump(fighter: &mut Fighter, obstacle: Obstacle) {
    let (at, way) = (fighter.cursor, fighter.heading.normalize_or_zero());
    let Some(brain) = &mut fighter.attached.brain else { return };
    if brain.state == BrainState::Circle || brain.state == BrainState::Rest {
        let last = brain.errands.as_ref().and_then(|it| it.bump);
        brain.side *= if last.is_none_or(|it| at - it.at > REMEMBERED) { -1 } else { 1 };
    }
    let bump = &mut brain.errands_mut().bump;
    let side = bump.filter(|it| at - it.at < REMEMBERED).map_or(0.0, |it| it.side);
    *bump = Some(Bump { obstacle, at, way, side });
    fighter.wake();
}

pub(crate) fn walk_to(fight: &mut Fight, id: FighterId, goal: Vec3, state: BrainState) -> Steering {
    let (data, now, spot) = (fight.data, fight.fighters[id].cursor, fight.fighters[id].spot());
    let brain = brain_mut(fight, id);
    let flies = data.get(brain.archetype).flies;
    let goes_straight = flies && !brain.is_walled_off && brain.target.is_some();
    if let Some(way) =
        (flies && fight.settings.side_on).then(|| round_platform(fight, id, goal)).flatten()
    {
        return Steering { state, heading: way, gaze: way };
    }
    let path = if goes_straight { None } else { fight.way_to(id, goal) };
    if let Some(path) = path.filter(|it| it.leaps && !flies) {
        return leap(fight, id, path.next, state);
    }
    let wanted =
        fight.flattened(ground(path.map_or(goal, |it| it.next)) - spot).normalize_or_zero();
    let (is_overhead, side_on) =
        (!flies && path.is_none() && is_overhead(fight, id, goal), fight.settings.side_on);
    let brain = brain_mut(fight, id);
    let round = way_round(brain, wanted, now, side_on);
    let is_cut_off = is_overhead || (!flies && path.is_some_and(|it| it.length.is_none()));
    if round.is_some() || is_cut_off {
        brain.note_blocked(now, !is_cut_off && !side_on && round != Some(Vec2::ZERO));
    }
    let way = if is_overhead { Vec2::ZERO } else { round.unwrap_or(wanted) };
    // Those who can't get to a corner go wide of it, or a crowd would pass it in single file.
    let aside = way.perp() * path.map_or(0.0, |it| it.open_side);
    Steering { state, heading: apart_or(fight, id, way, aside), gaze: way }
}

/// Side-on, a flyer that has a floor between it and its goal goes on along that to its end, and
/// turns back only when it has got past.
fn round_platform(fight: &mut Fight, id: FighterId, goal: Vec3) -> Option<Vec2> {
    let fighter = &fight.fighters[id];
    let (from, radius, tall) = (fighter.waist(), fighter.radius, fighter.body_height(fight.data));
    let (ahead, to) =
        (Vec3::X * fighter.facing.x.signum(), goal + Vec3::Y * fighter.waist_height());
    if fight.spans(id, id, goal.y - fighter.position.y) || fight.is_clear(id, from, to) {
        return None;
    }
    let climb = Vec3::Y * tall.copysign(goal.y - fight.fighters[id].position.y);
    let mut sides = [1.0, -1.0].into_iter().map(|side| from + ahead * side * radius * 1.2);
    if sides.all(|side| fight.is_clear(id, side, side + climb)) {
        return Some(Vec2::ZERO);
    }
    let is_open = fight.is_clear(id, from, from + ahead * (radius + CLEARANCE));
    Some(ground(if is_open { ahead } else { -ahead }))
}

/// Whether it stands right under or over a point, and so can get no nearer.
fn is_overhead(fight: &Fight, id: FighterId, goal: Vec3) -> bool {
    let offset = goal - fight.fighters[id].position;
    !fight.spans(id, id, offset.y) && ground(offset).length() < 1.0
}

/// The way along what it has just walked into, if that is still in its way.
fn way_round(brain: &mut Brain, wanted: Vec2, now: Micros, side_on: bool) -> Option<Vec2> {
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

fn leap(fight: &mut Fight, id: FighterId, to: Vec3, state: BrainState) -> Steering {
    let (fighter, gravity) = (&fight.fighters[id], fight.tuning(id).gravity);
    let (offset, speed) = (to - fighter.position, fighter.walking_speed(fight.data, fight.since));
    if speed == 0.0 {
        return Steering::still(state);
    }
    let top = offset.y.max(0.0) + CLEARANCE;
    let to_clear = libm::sqrtf(2.0 * top / gravity) + libm::sqrtf(2.0 * (top - offset.y) / gravity);
    let time = to_clear.max((ground(offset).length() / speed).min(LONGEST_LEAP));
    fight.fall(id, offset.y / time + gravity * time / 2.0);
    let heading = ground(offset) / time / speed;
    brain_mut(fight, id).errands_mut().leap = Some(heading);
    Steering { state, heading, gaze: heading }
}

/// Bends a heading away from neighbours. Without a turn, an enemy doesn't press on into
/// the back of another, or a crowd would crush its own middle.
pub(crate) fn keep_apart(fight: &Fight, id: FighterId, heading: Vec2) -> Vec2 {
    apart_or(fight, id, heading, Vec2::ZERO)
}

/// `aside` is its heading for as much as it is held up.
fn apart_or(fight: &Fight, id: FighterId, heading: Vec2, aside: Vec2) -> Vec2 {
    let fighter = &fight.fighters[id];
    let (here, space) = (fighter.spot(), fight.tuning(id).personal_space);
    let Some(brain) = fighter.attached.brain.as_deref() else { return heading };
    let way = heading.normalize_or_zero();
    let (mut push, mut clear, mut heeded) = (Vec2::ZERO, 1.0_f32, 0);
    // Only a fight is worth queueing for.
    let queues =
        !brain.has_turn() && brain.state != BrainState::Patrol && brain.state != BrainState::Move;
    let Fighter { radius, team, .. } = *fighter;
    let room_for =
        move |other: &Spot| radius + other.radius + space * f32::from(u8::from(other.team == team));
    let crowds = move |other: &Spot| {
        let is_another = other.fighter.data().as_ffi() != id.data().as_ffi();
        is_another & (here.distance_squared(other.position) < room_for(other) * room_for(other))
    };
    let is_flat = !fight.crowd.has_storeys && !fight.settings.side_on;
    let farthest = radius + fight.crowd.widest_radius + space;
    fight.crowd.visit_picked(here, farthest, crowds, |other| {
        if !is_flat && !could_touch(fight, id, other.fighter) {
            return true;
        }
        let (ally, room, offset) = (other.team == team, room_for(other), here - other.position);
        let crowding = 1.0 - offset.length() / room;
        let away = offset.try_normalize().unwrap_or_else(|| own_direction(id));
        push += away * crowding;
        if ally && away.dot(way) < -0.5 {
            if queues {
                clear = clear.min((1.0 - crowding * 6.0).max(0.0));
            } else if brain.target.is_none() {
                // Two who meet head on both keep to the same hand.
                push += way.perp() * crowding;
            }
        }
        heeded += 1;
        heeded < MOST_NEIGHBOURS
    });
    fight.flattened(aside.lerp(heading, clear) + push * APART_STRENGTH)
}

/// Whether two who are near on the ground are in each other's way. Side-on nobody can go round, so a
/// flyer passes over the rest.
#[inline(never)]
fn could_touch(fight: &Fight, id: FighterId, other: FighterId) -> bool {
    let Some(it) = fight.fighters.get(other) else { return false };
    let is_here = || it.world == fight.fighters[id].world && fight.is_level(id, other);
    (!fight.crowd.has_storeys || is_here())
        && (!fight.settings.side_on || fight.is_abreast(id, other))
}

/// Parts enemies that stand on the very same point.
fn own_direction(id: FighterId) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 137.5;
    rotated(Vec2::X, f32::from(id.data().as_ffi() as u8) * GOLDEN_ANGLE)
}
