//! What a free enemy does next, and where it walks.

use glam::{Vec2, Vec3};

use super::{BrainState, Resting, abandon_plan, ask_for_turn, brain_mut, continue_plan, set_state};
use crate::base::{FighterId, ground, is_ahead, rotated};
use crate::fight::{Action, Fight};

/// The whole angle that must hold the target before a telegraph starts.
const SQUARED_UP: f32 = 50.0;
/// Shares of full speed.
const CIRCLING_PACE: f32 = 0.35;
const BACKING_PACE: f32 = 0.7;
/// How far outside the distance that it keeps an enemy still circles.
const CIRCLE_BAND: f32 = 1.0;
const AT_HOME: f32 = 0.4;
/// Keeping apart heeds so many neighbours, which bounds its cost in a crush.
const MOST_NEIGHBOURS: u8 = 8;
const APART_STRENGTH: f32 = 2.5;
/// A heading shorter than this would only make the feet shuffle.
const STANDING: f32 = 0.12;

/// A way to walk, at most 1 long, and a way to face.
struct Steering {
    state: BrainState,
    heading: Vec2,
    gaze: Vec2,
}

impl Steering {
    fn still(state: BrainState) -> Self {
        Self { state, heading: Vec2::ZERO, gaze: Vec2::ZERO }
    }
}

pub(crate) fn decide(fight: &mut Fight, id: FighterId) {
    if !matches!(fight.fighters[id].action, Action::Free) {
        return;
    }
    if brain_mut(fight, id).paused {
        brain_mut(fight, id).gaze = fight.fighters[id].heading;
        return set_state(fight, id, BrainState::Idle);
    }
    let target = brain_mut(fight, id).target.filter(|&target| fight.fighters.contains_key(target));
    let course = match (brain_mut(fight, id).rest_until, target) {
        (Some(_), target) => Some(rest(fight, id, target)),
        (None, Some(target)) => engage(fight, id, target),
        // An order with nobody to aim at is carried out on the spot.
        (None, None) if brain_mut(fight, id).plan.is_some() => None,
        (None, None) => Some(go_home(fight, id)),
    };
    let Some(course) = course else { return continue_plan(fight, id) };
    let moving = course.heading.length() >= STANDING;
    fight.fighters[id].heading =
        if moving { course.heading.clamp_length_max(1.0) } else { Vec2::ZERO };
    brain_mut(fight, id).gaze = course.gaze;
    set_state(fight, id, course.state);
}

/// `None` when it is time to strike.
fn engage(fight: &mut Fight, id: FighterId, target: FighterId) -> Option<Steering> {
    let offset = fight.fighters[target].spot() - fight.fighters[id].spot();
    let (distance, goal) = (offset.length(), fight.fighters[target].position);
    ask_for_turn(fight, id, target, distance);
    let (now, timeout) = (fight.fighters[id].cursor, fight.tuning(id).turn_timeout);
    let keeps = fight.data.get(brain_mut(fight, id).archetype).keeps;
    let Some(plan) = &mut brain_mut(fight, id).plan else {
        if distance <= keeps + CIRCLE_BAND {
            return Some(circle(fight, id, offset, keeps, BrainState::Circle));
        }
        return Some(walk_to(fight, id, goal, BrainState::Chase));
    };
    let patience = plan.patience(timeout);
    let gives_up_at = *plan.gives_up_at.get_or_insert(now + patience);
    let ((near, far), reckless) = (plan.range, plan.reckless);
    if now >= gives_up_at {
        abandon_plan(fight, id);
        return Some(Steering::still(BrainState::Chase));
    }
    if distance > far || (!reckless && !fight.is_in_sight(id, fight.fighters[id].position, goal)) {
        return Some(walk_to(fight, id, goal, BrainState::Chase));
    }
    if distance < near {
        let away = -offset.normalize_or(fight.fighters[id].facing);
        let heading = keep_apart(fight, id, away * BACKING_PACE);
        return Some(Steering { state: BrainState::Chase, heading, gaze: offset });
    }
    if let Some(aside) = fight.fighters[id].way_into_line(offset) {
        return Some(Steering { state: BrainState::Chase, heading: aside, gaze: offset });
    }
    let squared_up = is_ahead(fight.fighters[id].facing, offset, SQUARED_UP);
    (!squared_up).then_some(Steering { gaze: offset, ..Steering::still(BrainState::Chase) })
}

fn rest(fight: &mut Fight, id: FighterId, target: Option<FighterId>) -> Steering {
    let Some(target) = target else { return Steering::still(BrainState::Rest) };
    let offset = fight.fighters[target].spot() - fight.fighters[id].spot();
    let data = fight.data;
    let brain = brain_mut(fight, id);
    let kind = data.get(brain.archetype);
    match brain.boss_phase(data).and_then(|phase| phase.resting).unwrap_or(kind.resting) {
        Resting::Stand => Steering::still(BrainState::Rest),
        Resting::KeepAway(distance) if offset.length() < distance - CIRCLE_BAND => {
            let away = -offset.normalize_or(fight.fighters[id].facing);
            Steering { state: BrainState::Rest, heading: keep_apart(fight, id, away), gaze: away }
        }
        Resting::KeepAway(distance) => circle(fight, id, offset, distance, BrainState::Rest),
        Resting::Circle => {
            // It lingers where it struck, which is the player's chance.
            let course = circle(fight, id, offset, kind.keeps, BrainState::Rest);
            Steering { heading: course.heading.clamp_length_max(CIRCLING_PACE), ..course }
        }
    }
}

fn circle(
    fight: &mut Fight,
    id: FighterId,
    offset: Vec2,
    keeps: f32,
    state: BrainState,
) -> Steering {
    let toward = offset.normalize_or(fight.fighters[id].facing);
    let closing = (offset.length() - keeps).clamp(-BACKING_PACE, BACKING_PACE);
    let around = toward.perp() * brain_mut(fight, id).side * CIRCLING_PACE;
    Steering { state, heading: keep_apart(fight, id, toward * closing + around), gaze: offset }
}

fn go_home(fight: &mut Fight, id: FighterId) -> Steering {
    let spot = fight.fighters[id].spot();
    let brain = brain_mut(fight, id);
    brain.waiting_since = super::turns::NOT_WAITING;
    let home = brain.home.filter(|&home| brain.going_home && ground(home).distance(spot) > AT_HOME);
    brain.going_home = home.is_some();
    home.map_or(Steering::still(BrainState::Idle), |home| {
        walk_to(fight, id, home, BrainState::Return)
    })
}

fn walk_to(fight: &mut Fight, id: FighterId, goal: Vec3, state: BrainState) -> Steering {
    let way =
        (ground(fight.world.waypoint(id, goal)) - fight.fighters[id].spot()).normalize_or_zero();
    Steering { state, heading: keep_apart(fight, id, way), gaze: way }
}

/// Bends a heading away from neighbours. Without a turn, an enemy doesn't press on into
/// the back of another, or a crowd would crush its own middle.
fn keep_apart(fight: &Fight, id: FighterId, heading: Vec2) -> Vec2 {
    let fighter = &fight.fighters[id];
    let (here, space) = (fighter.spot(), fight.tuning(id).personal_space);
    let has_turn = fighter.attached.brain.as_ref().is_some_and(|brain| brain.has_turn());
    let way = heading.normalize_or_zero();
    let (mut push, mut clear, mut heeded) = (Vec2::ZERO, 1.0_f32, 0);
    fight.crowd.visit(here, fighter.radius + fight.crowd.widest_radius + space, |other| {
        let ally = other.team == fighter.team;
        let room = fighter.radius + other.radius + if ally { space } else { 0.0 };
        let offset = here - other.position;
        if other.fighter == id || offset.length_squared() >= room * room {
            return true;
        }
        if fight.crowd.has_worlds && fight.fighters[other.fighter].world != fighter.world {
            return true;
        }
        let crowding = 1.0 - offset.length() / room;
        let away = offset.try_normalize().unwrap_or_else(|| own_direction(id));
        push += away * crowding;
        if ally && !has_turn && away.dot(way) < -0.5 {
            clear = clear.min((1.0 - crowding * 6.0).max(0.0));
        }
        heeded += 1;
        heeded < MOST_NEIGHBOURS
    });
    heading * clear + push * APART_STRENGTH
}

/// Parts enemies that stand on the very same point.
fn own_direction(id: FighterId) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 137.5;
    rotated(Vec2::X, f32::from(slotmap::Key::data(&id).as_ffi() as u8) * GOLDEN_ANGLE)
}
