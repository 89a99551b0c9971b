//! Getting to a point: along a path, over a link, and apart from others.

use glam::{Vec2, Vec3};
use slotmap::Key;

use super::{BrainState, Steering, brain_mut, is_stuck, way_round};
use crate::base::{FighterId, ground, raised, rotated};
use crate::fight::{Fight, Fighter, Spot};

/// Keeping apart heeds so many neighbours, which bounds its cost in a crush.
const MOST_NEIGHBOURS: u8 = 8;
const APART_STRENGTH: f32 = 2.5;
/// Within this, a straight way to a foe that it has no line to has led under or beside its perch.
const BESIDE: f32 = 2.0;
/// A heading shorter than this is held up by others.
const QUEUEING: f32 = 0.5;
/// A leap clears its landing by this much, and is longer only if it must be to get that high.
const CLEARANCE: f32 = 0.6;
const LONGEST_LEAP: f32 = 0.9;

/// Walks at its target, and notices if that gets it nowhere.
pub(crate) fn chase(fight: &mut Fight, id: FighterId, goal: Vec3) -> Steering {
    let on = walk_to(fight, id, goal, BrainState::Chase);
    let (data, Fighter { position, speed, cursor: now, .. }) = (fight.data, &fight.fighters[id]);
    let (is_there, now) = (*speed == 0.0 || position.distance(goal) < BESIDE, *now);
    let brain = brain_mut(fight, id);
    let flies = data.get(brain.archetype).flies;
    // A walker that has met nothing can't be stuck, and needs no memory of its progress.
    if (flies || brain.errands.is_some())
        && is_stuck(fight, id, is_there || (!flies && on.heading.length() < QUEUEING))
    {
        brain_mut(fight, id).note_blocked(now, false);
    }
    on
}

pub(crate) fn walk_to(fight: &mut Fight, id: FighterId, goal: Vec3, state: BrainState) -> Steering {
    let (data, now, spot) = (fight.data, fight.fighters[id].cursor, fight.fighters[id].spot());
    let brain = brain_mut(fight, id);
    let flies = data.get(brain.archetype).flies;
    let goes_straight = flies && !brain.is_walled_off && brain.target.is_some();
    let side_on = fight.settings.side_on;
    let path = if goes_straight { None } else { fight.way_to(id, goal) };
    if flies
        && (side_on || path.is_none_or(|it| it.length.is_none()))
        && let Some(way) = round_floor(fight, id, goal)
    {
        if !side_on && way != Vec2::ZERO {
            brain_mut(fight, id).note_blocked(now, true);
        }
        return Steering { state, heading: way, gaze: way };
    }
    if let Some(path) = path.filter(|it| it.leaps && !flies) {
        return leap(fight, id, path.next, state);
    }
    let wanted =
        fight.flattened(ground(path.map_or(goal, |it| it.next)) - spot).normalize_or_zero();
    let is_overhead = !flies && path.is_none() && is_overhead(fight, id, goal);
    let is_beside = state == BrainState::Chase
        && ground(goal).distance(spot) < BESIDE
        && path.is_none_or(|it| it.is_straight_to(goal));
    let brain = brain_mut(fight, id);
    let round = way_round(brain, wanted, now, side_on);
    let is_cut_off = is_overhead
        || (!flies && path.is_some_and(|it| it.length.is_none()))
        || (is_beside && brain.is_walled_off && round.is_none());
    if is_cut_off || round.is_some_and(|it| side_on || it == Vec2::ZERO) {
        brain.note_blocked(now, false);
    } else if round.is_some() {
        let left = path.and_then(|it| it.length).unwrap_or_else(|| ground(goal).distance(spot));
        brain.note_going_round(now, left);
    }
    let way = if is_overhead { Vec2::ZERO } else { round.unwrap_or(wanted) };
    // Those who can't get to a corner go wide of it, or a crowd would pass it in single file.
    let aside = way.perp() * path.map_or(0.0, |it| it.open_side);
    Steering { state, heading: apart_or(fight, id, way, aside), gaze: way }
}

/// A flyer that has a floor between it and its goal goes on along that to its end, and there waits
/// until it has climbed or sunk past it.
fn round_floor(fight: &mut Fight, id: FighterId, goal: Vec3) -> Option<Vec2> {
    let (fighter, side_on) = (&fight.fighters[id], fight.settings.side_on);
    let (from, radius, tall) = (fighter.waist(), fighter.radius, fighter.body_height(fight.data));
    let (rise, to) = (goal.y - fighter.position.y, goal + Vec3::Y * fighter.waist_height());
    let ahead = raised(fight.flattened(fighter.facing).normalize_or(Vec2::X), 0.0);
    let is_level = if side_on { fight.spans(id, id, rise) } else { rise.abs() < CLEARANCE };
    if is_level || fight.is_clear(id, from, to) {
        return None;
    }
    // A foe that is lower and has no roof over it is only beyond a crest.
    if !side_on && rise < 0.0 && fight.is_clear(id, to, to.with_y(from.y)) {
        return None;
    }
    let (climb, across) = (Vec3::Y * tall.copysign(rise), ahead.cross(Vec3::Y));
    let sides = [ahead, -ahead, across, -across].into_iter().take(if side_on { 2 } else { 4 });
    // Something that the rays miss may be holding it.
    let now = fight.fighters[id].cursor;
    if !brain_mut(fight, id).has_no_way(now)
        && sides.map(|it| from + it * radius * 1.2).all(|it| fight.is_clear(id, it, it + climb))
    {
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
