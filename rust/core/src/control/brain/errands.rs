//! Where an enemy walks when it isn't fighting: where it was sent, a search, home, or its round.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{
    Brain, BrainEvent, BrainState, Bump, NEVER, Steering, brain_mut, call_off, is_stuck, walk_to,
};
use crate::base::{FighterId, Micros, ground, rotated};
use crate::fight::{Fight, Fighter, Obstacle};

const ARRIVED: f32 = 0.4;
/// Several may search one place, and can't all stand on it.
const ARRIVED_TO_SEARCH: f32 = 1.2;
/// The cosine within which it faces a way.
const FACING: f32 = 0.99999;
/// How fast a searcher looks about, in degrees a second.
const LOOKING_ABOUT: f32 = 110.0;

/// What only an enemy in a level needs to remember, so that one in an open field has none of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Errands {
    pub sent_to: Option<Vec3>,
    pub search: Option<Search>,
    /// Where its target was at the first look that missed it, or when it vanished.
    pub last_seen: Option<Vec3>,
    /// A foe that it couldn't reach, where that was, and when.
    pub shunned: Option<(FighterId, Vec3, Micros)>,
    pub bump: Option<Bump>,
    /// What has stopped a lunge of its own. It makes no other until it has walked up to its target.
    pub cut_short: Option<Obstacle>,
    /// Since when, and until when, it has found its way barred.
    pub blocked: Option<(Micros, Micros)>,
    /// Whether it is feeling its way round what bars it.
    pub goes_round: bool,
    pub left_when_blocked: f32,
    /// Where and when it last got on, and when it last tried.
    pub progress: Option<(Vec3, Micros, Micros)>,
    /// The level that a flyer makes for.
    pub level: Option<f32>,
    /// Its heading through a jump.
    pub leap: Option<Vec2>,
    patrol: PatrolState,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Search {
    pub point: Vec3,
    /// It has seen one, rather than only heard something.
    pub is_for_a_foe: bool,
    /// When it got there.
    arrived_at: Option<Micros>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct PatrolState {
    /// It starts at the nearest point.
    next: Option<u16>,
    is_backward: bool,
    waits_until: Micros,
}

impl Brain {
    pub(crate) fn errands_mut(&mut self) -> &mut Errands {
        self.errands.get_or_insert_default()
    }

    pub(super) fn set_post_facing(&mut self, facing: Vec2) {
        self.post_facing = facing.to_array().map(|it| (it * f32::from(i16::MAX)) as i16);
    }

    pub(crate) fn sent_to(&self) -> Option<Vec3> {
        self.errands.as_ref()?.sent_to
    }
}

pub(crate) fn start_search(fight: &mut Fight, id: FighterId, point: Vec3, is_for_a_foe: bool) {
    let errands = brain_mut(fight, id).errands_mut();
    errands.search = Some(Search { point, is_for_a_foe, arrived_at: None });
    (errands.progress, errands.blocked) = (None, None);
}

/// Ends an order to walk, if there is one.
pub(crate) fn finish_walk(fight: &mut Fight, id: FighterId, arrived: bool) {
    let errands = fight.fighters[id].attached.brain.as_mut().and_then(|it| it.errands.as_mut());
    if let Some(errands) = errands.filter(|it| it.sent_to.is_some()) {
        (errands.sent_to, errands.progress, errands.blocked) = (None, None, None);
        fight.emit(id, BrainEvent::MoveFinished(arrived));
    }
}

/// Ends whatever it was told to do, each with its event.
pub(crate) fn drop_orders(fight: &mut Fight, id: FighterId) {
    call_off(fight, id);
    finish_walk(fight, id, false);
}

/// The way on, or at the end of the walk whether it got there.
fn approach(
    fight: &mut Fight,
    id: FighterId,
    goal: Vec3,
    near: f32,
    state: BrainState,
) -> Result<Steering, bool> {
    let (fighter, tuning) = (&fight.fighters[id], fight.tuning(id));
    let speed = fighter.walking_speed(fight.data, fight.since);
    // In a big battle it thinks only after a stride of this length.
    let near = near.max(speed * fight.longest_coast().seconds_f32());
    let is_level = (goal.y - fighter.position.y).abs() <= tuning.vertical_reach;
    let is_there = is_level && fight.flattened(ground(goal) - fighter.spot()).length() <= near;
    let is_stuck = is_stuck(fight, id, false);
    let errands = brain_mut(fight, id).errands_mut();
    errands.level = Some(goal.y);
    let is_barred =
        errands.blocked.is_some_and(|(since, until)| until - since >= tuning.pursuit_timeout);
    if is_there || is_barred || is_stuck {
        (errands.progress, errands.blocked) = (None, None);
        return Err(is_there);
    }
    Ok(walk_to(fight, id, goal, state))
}

/// Where it ends up is its new home.
pub(crate) fn walk_as_sent(fight: &mut Fight, id: FighterId) -> Option<Steering> {
    let goal = brain_mut(fight, id).sent_to()?;
    brain_mut(fight, id).waiting_since = NEVER;
    approach(fight, id, goal, ARRIVED, BrainState::Move)
        .map_err(|arrived| {
            let Fighter { position, facing, .. } = fight.fighters[id];
            let brain = brain_mut(fight, id);
            brain.set_post_facing(facing);
            (brain.home, brain.going_home) = (Some(position), false);
            finish_walk(fight, id, arrived);
        })
        .ok()
}

/// For an enemy with no target.
pub(crate) fn run_errands(fight: &mut Fight, id: FighterId) -> Steering {
    brain_mut(fight, id).waiting_since = NEVER;
    search(fight, id)
        .or_else(|| patrol(fight, id))
        .or_else(|| go_home(fight, id))
        .unwrap_or_else(|| stand_guard(fight, id))
}

/// Once it has turned back to the way that it faced, a script may turn it, and that is its new way.
fn stand_guard(fight: &mut Fight, id: FighterId) -> Steering {
    let facing = fight.fighters[id].facing;
    let brain = brain_mut(fight, id);
    let is_turning = brain.state == BrainState::Idle && brain.gaze.dot(facing) < FACING;
    let gaze = if is_turning { brain.gaze } else { Vec2::ZERO };
    if gaze == Vec2::ZERO {
        brain.set_post_facing(facing);
    }
    Steering { gaze, ..Steering::still(BrainState::Idle) }
}

fn search(fight: &mut Fight, id: FighterId) -> Option<Steering> {
    let (data, now, facing) = (fight.data, fight.fighters[id].cursor, fight.fighters[id].facing);
    let mut search = brain_mut(fight, id).errands.as_ref()?.search?;
    if search.arrived_at.is_none()
        && let Ok(on) = approach(fight, id, search.point, ARRIVED_TO_SEARCH, BrainState::Search)
    {
        return Some(on);
    }
    let brain = brain_mut(fight, id);
    let looked = now - *search.arrived_at.get_or_insert(now);
    let goes_on = looked < data.get(brain.archetype).searches;
    (brain.errands_mut().search, brain.going_home) = (goes_on.then_some(search), true);
    if !goes_on {
        fight.emit(id, BrainEvent::GaveUp);
        return None;
    }
    let first = (ground(search.point) - fight.fighters[id].spot()).normalize_or(facing);
    let gaze = rotated(first, LOOKING_ABOUT * looked.seconds_f32());
    Some(Steering { gaze, ..Steering::still(BrainState::Search) })
}

fn come_back(fight: &mut Fight, id: FighterId) {
    if std::mem::take(&mut brain_mut(fight, id).going_home) {
        fight.emit(id, BrainEvent::Returned);
    }
}

fn go_home(fight: &mut Fight, id: FighterId) -> Option<Steering> {
    let brain = brain_mut(fight, id);
    let home = brain.home.filter(|_| brain.going_home)?;
    let gaze = Vec2::from(brain.post_facing.map(f32::from)).normalize_or_zero();
    Some(approach(fight, id, home, ARRIVED, BrainState::Return).unwrap_or_else(|_| {
        come_back(fight, id);
        Steering { gaze, ..Steering::still(BrainState::Idle) }
    }))
}

/// A point that it can't get to is passed over.
fn patrol(fight: &mut Fight, id: FighterId) -> Option<Steering> {
    let (now, here) = (fight.fighters[id].cursor, fight.fighters[id].position);
    let pace = fight.tuning(id).patrol_speed;
    let brain = brain_mut(fight, id);
    let last = brain.setup.patrol.points.len().checked_sub(1)? as u16;
    let (setup, state) = (brain.setup.clone(), brain.errands_mut().patrol);
    let (round, is_returning) = (&setup.patrol, brain.going_home);
    if now < state.waits_until && !is_returning {
        return Some(Steering::still(BrainState::Patrol));
    }
    let far = |index: &u16| round.points[usize::from(*index)].distance_squared(here).to_bits();
    let next = state.next.filter(|&it| it <= last).or_else(|| (0..=last).min_by_key(far))?;
    brain.errands_mut().patrol.next = Some(next);
    let shown = if is_returning { BrainState::Return } else { BrainState::Patrol };
    let arrived = match approach(fight, id, round.points[usize::from(next)], ARRIVED, shown) {
        Ok(on) if is_returning => return Some(on),
        Ok(on) => return Some(Steering { heading: on.heading.clamp_length_max(pace), ..on }),
        Err(arrived) => arrived,
    };
    come_back(fight, id);
    let is_end = next == 0 || next == last;
    let is_backward = !round.is_loop && (next == last || (state.is_backward && next > 0));
    let after =
        if is_backward { next.saturating_sub(1) } else { next.wrapping_add(1) % (last + 1) };
    let stops = !round.is_curve || (is_end && !round.is_loop);
    let waits_until = if stops { now + round.waits } else { now };
    brain_mut(fight, id).errands_mut().patrol =
        PatrolState { next: Some(after), is_backward, waits_until };
    if arrived && last > 0 {
        fight.emit(id, BrainEvent::PatrolPointReached(next));
    }
    let heading = if stops { Vec2::ZERO } else { fight.fighters[id].heading };
    Some(Steering { heading, ..Steering::still(BrainState::Patrol) })
}
