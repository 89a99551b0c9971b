//! What a free enemy does next, and where it walks in a fight.

use glam::Vec2;

use super::{
    BrainState, Resting, abandon_plan, ask_for_turn, brain_mut, can_lunge, chase, continue_plan,
    extra_reach, give_up_on, growth, keep_apart, run_errands, set_state, walk_as_sent,
};
use crate::base::{FighterId, is_ahead};
use crate::fight::{Action, Delivery, Fight};

/// The whole angle that must hold the target before a telegraph starts.
const SQUARED_UP: f32 = 50.0;
/// Shares of full speed.
const CIRCLING_PACE: f32 = 0.35;
const BACKING_PACE: f32 = 0.7;
/// How far outside the distance that it keeps an enemy still circles.
const CIRCLE_BAND: f32 = 1.0;
/// A heading shorter than this would only make the feet shuffle.
const STANDING: f32 = 0.12;

/// A way to walk, at most 1 long, and a way to face.
pub(crate) struct Steering {
    pub state: BrainState,
    pub heading: Vec2,
    pub gaze: Vec2,
}

impl Steering {
    pub fn still(state: BrainState) -> Self {
        Self { state, heading: Vec2::ZERO, gaze: Vec2::ZERO }
    }
}

pub(crate) fn decide(fight: &mut Fight, id: FighterId) {
    let fighter = &fight.fighters[id];
    if !matches!(fighter.action, Action::Free) {
        return;
    }
    let (heading, is_airborne) = (fighter.heading, fighter.flight.is_some());
    let brain = brain_mut(fight, id);
    if brain.paused {
        brain.gaze = heading;
        return set_state(fight, id, BrainState::Idle);
    }
    if let Some(errands) = &mut brain.errands {
        errands.leap.take_if(|_| !is_airborne);
        if errands.leap.is_some() {
            return;
        }
    }
    let course = walk_as_sent(fight, id).or_else(|| {
        let target = brain_mut(fight, id).target.filter(|&it| fight.fighters.contains_key(it));
        match (brain_mut(fight, id).rest_until(), target) {
            (Some(_), target) => Some(rest(fight, id, target)),
            (None, Some(target)) => engage(fight, id, target),
            // An order with nobody to aim at is carried out on the spot.
            (None, None) if brain_mut(fight, id).plan.is_some() => None,
            (None, None) => Some(run_errands(fight, id)),
        }
    });
    let Some(course) = course else { return continue_plan(fight, id) };
    let brain = brain_mut(fight, id);
    brain.gaze = course.gaze;
    let leap = brain.errands.as_ref().and_then(|it| it.leap);
    let moving = course.heading.length() >= STANDING;
    fight.fighters[id].heading =
        leap.unwrap_or(if moving { course.heading.clamp_length_max(1.0) } else { Vec2::ZERO });
    set_state(fight, id, course.state);
}

/// The data's distances are for the archetype's own size, and a target of the usual one.
fn bulk(fight: &Fight, id: FighterId, target: FighterId) -> (f32, f32) {
    let wider = (fight.fighters[target].radius - fight.tuning(id).radius).max(0.0);
    (growth(fight.data, &fight.fighters[id]), wider)
}

/// `None` when it is time to strike.
fn engage(fight: &mut Fight, id: FighterId, target: FighterId) -> Option<Steering> {
    let (data, tuning, now) = (fight.data, fight.tuning(id), fight.fighters[id].cursor);
    let offset = fight.flattened(fight.fighters[target].spot() - fight.fighters[id].spot());
    let ((own, wider), goal) = (bulk(fight, id, target), fight.fighters[target].position);
    let (distance, is_level) =
        ((offset.length() - own - wider).max(0.0), fight.is_level(id, target));
    let brain = brain_mut(fight, id);
    let blocked =
        brain.errands.as_ref().and_then(|it| it.blocked).filter(|_| brain.is_blocked(now));
    // An encounter's enemies have nowhere else to be.
    let may_give_up = !brain.is_told || brain.pinned.is_some();
    if may_give_up && blocked.is_some_and(|(since, _)| now - since >= tuning.pursuit_timeout) {
        give_up_on(fight, id, target);
        return Some(Steering::still(BrainState::Return));
    }
    ask_for_turn(fight, id, target, distance);
    let brain = brain_mut(fight, id);
    let kind = data.get(brain.archetype);
    let must_walk = brain.is_walled_off || blocked.is_some() || !is_level;
    let Some(plan) = &mut brain.plan else {
        let only_touches = kind.touch.is_some() && kind.patterns.is_empty();
        if distance <= kind.keeps + CIRCLE_BAND && !must_walk && !only_touches {
            return Some(circle(fight, id, offset, kind.keeps + own + wider, BrainState::Circle));
        }
        return Some(chase(fight, id, goal));
    };
    let patience = plan.patience(tuning.turn_timeout);
    let gives_up_at = *plan.gives_up_at.get_or_insert(now + patience);
    let ((near, far), reckless, first) = (plan.range, plan.reckless, plan.first_move(data));
    let standing_range = plan.standing_range(data);
    if now >= gives_up_at {
        abandon_plan(fight, id);
        return Some(Steering::still(BrainState::Chase));
    }
    let (longer, is_swing) = match first.delivery {
        Delivery::Swing(shape) => (extra_reach(data, &fight.fighters[id], shape) - own, true),
        _ => (0.0, false),
    };
    let is_out_of_reach = first.is_harmful() && !fight.is_within_height(id, target, is_swing);
    let steps_in = distance > standing_range + longer;
    if distance > far + longer
        || is_out_of_reach
        || (steps_in && !can_lunge(fight, id, goal, reckless))
    {
        return Some(chase(fight, id, goal));
    }
    if !reckless && !fight.has_line(id, target) {
        brain_mut(fight, id).is_walled_off = true;
        return Some(chase(fight, id, goal));
    }
    if !steps_in {
        brain_mut(fight, id).errands.iter_mut().for_each(|it| it.cut_short = None);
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
    let offset = fight.flattened(fight.fighters[target].spot() - fight.fighters[id].spot());
    let (data, (own, wider)) = (fight.data, bulk(fight, id, target));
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
            let course = circle(fight, id, offset, kind.keeps + own + wider, BrainState::Rest);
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
    let around = toward.perp() * f32::from(brain_mut(fight, id).side) * CIRCLING_PACE;
    Steering { state, heading: keep_apart(fight, id, toward * closing + around), gaze: offset }
}
