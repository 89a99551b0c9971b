//! In a big battle, an enemy that is only walking skips most of its turns and keeps its velocity.

use glam::Vec2;

use crate::base::{FighterId, Micros};
use crate::fight::{Action, Coasting, Fight};

/// Lets an enemy that has just thought coast, if walking is all that it has to do.
pub(crate) fn start_coasting(fight: &mut Fight, id: FighterId, old_heading: Option<Vec2>) {
    let is_horde = fight.is_horde();
    let (data, fighter) = (fight.data, &mut fight.fighters[id]);
    let Some(brain) = fighter.attached.brain.as_ref().filter(|it| !it.has_turn() && !it.paused)
    else {
        return;
    };
    if !matches!(fighter.action, Action::Free)
        || fighter.flight.is_some()
        || fighter.setup.has_hurt_shapes
        || fighter.setup.controller.is_some()
        || fighter.setup.uses_root_motion
        || data.get(brain.archetype).flies
    {
        return;
    }
    // A push from a neighbour is now kept up for longer, and would overshoot and shake. In a horde
    // that is twice as long, so any but a steady walk is slowed to as little as half.
    if let Some(old) = old_heading.filter(|_| fighter.heading != Vec2::ZERO) {
        let pace =
            if is_horde { fighter.heading.dot(old).clamp(0.0, 1.0).midpoint(1.0) } else { 1.0 };
        fighter.heading = fighter.heading.midpoint(old) * pace;
    }
    let rest_ends = brain.rest_until().map(|at| fighter.clock.battle_time(at));
    let effects = fighter.effects.iter().map(|it| fighter.clock.time_at_age(it.due_at(data)));
    fighter.coasting = Some(Coasting {
        until: effects.chain(rest_ends).min().unwrap_or(Micros(i64::MAX)),
        began: fighter.cursor,
        waiting: brain.waiting(),
        gaze: brain.gaze.normalize_or(fighter.facing),
        speed: fighter.walking_speed(data, fight.since),
        turn_speed: data.get(brain.archetype).turn_speed,
        moves_body: fighter.setup.moves_body,
    });
}
