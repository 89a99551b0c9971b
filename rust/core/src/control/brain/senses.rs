//! Aggro: how an enemy notices a foe, and gives up on one.

use super::{Brain, BrainEvent, abandon_plan, brain_mut};
use crate::base::{FighterId, Micros};
use crate::data::Library;
use crate::fight::{Action, Fight, Fighter};

const LOOK_INTERVAL: Micros = Micros::from_millis(400);
/// Another foe takes the target's place when it is nearer than this share of the way.
const MUCH_NEARER: f32 = 0.7;
/// A chosen target is taken up within this share of the distance at which it is given up.
const RETAKEN_WITHIN: f32 = 0.9;

impl Brain {
    pub(crate) fn notices(&self, data: &Library) -> f32 {
        self.setup.notices.unwrap_or(data.get(self.archetype).notices)
    }

    pub fn is_unaware(&self) -> bool {
        self.target.is_none()
    }

    pub(crate) fn gives_up(&self, data: &Library) -> f32 {
        data.get(self.archetype).gives_up_with(self.setup.notices)
    }
}

/// The distance to a fighter that is still there to be attacked.
fn distance_to(fight: &Fight, id: FighterId, other: Option<FighterId>) -> Option<f32> {
    let (fighter, other) = (&fight.fighters[id], fight.fighters.get(other?)?);
    other.is_within_reach_of(fighter.side()).then(|| other.spot().distance(fighter.spot()))
}

pub(crate) fn keep_target(fight: &mut Fight, id: FighterId) {
    let (data, now) = (fight.data, fight.fighters[id].cursor);
    let brain = brain_mut(fight, id);
    let (target, gives_up) = (brain.target, brain.gives_up(data));
    if target.is_some() && distance_to(fight, id, target).is_none_or(|far| far > gives_up) {
        set_target(fight, id, None);
        brain_mut(fight, id).next_look = now;
    }
    let brain = brain_mut(fight, id);
    if now < brain.next_look || (brain.plan.is_some() && brain.target.is_some()) {
        return;
    }
    brain.next_look = now + LOOK_INTERVAL;
    let (pinned, asks) = (brain.pinned, brain.setup.asks_for_target);
    match pinned.filter(|&pinned| fight.fighters.contains_key(pinned)) {
        Some(pinned) => take_target(fight, id, pinned),
        None if asks => fight.emit(id, BrainEvent::TargetWanted),
        None => look_for_nearest(fight, id),
    }
}

/// Takes a target that the game chose, unless it is dead or too far.
pub(crate) fn take_target(fight: &mut Fight, id: FighterId, chosen: FighterId) {
    let data = fight.data;
    let within = brain_mut(fight, id).gives_up(data) * RETAKEN_WITHIN;
    if chosen != id && distance_to(fight, id, Some(chosen)).is_some_and(|far| far <= within) {
        set_target(fight, id, Some(chosen));
    }
}

pub(crate) fn look_for_nearest(fight: &mut Fight, id: FighterId) {
    let data = fight.data;
    let (target, notices) = (brain_mut(fight, id).target, brain_mut(fight, id).notices(data));
    let range =
        distance_to(fight, id, target).map_or(notices, |far| notices.min(far * MUCH_NEARER));
    let fighter = &fight.fighters[id];
    let nearest = fight.crowd.nearest_foe(fighter.team, fighter.spot(), range, |spot| {
        fight.fighters.get(spot.fighter).is_some_and(|it| {
            fight.teams.is_foe(it, fighter.side()) && it.is_noticed_by(fighter, notices, data)
        })
    });
    if nearest.is_some() {
        set_target(fight, id, nearest);
    }
}

/// A hit from beyond its senses still gets an idle enemy's attention.
pub(crate) fn aggro(fight: &mut Fight, id: FighterId, attacker: Option<FighterId>) {
    let fighter = &fight.fighters[id];
    let idle = |brain: &Brain| brain.target.is_none() && brain.pinned.is_none();
    let is_fair_game =
        |it: &Fighter| !fight.teams.are_allied(it, fighter) && it.is_target_for(fighter.side());
    let foe = attacker.filter(|&attacker| is_fair_game(&fight.fighters[attacker]));
    if let Some(foe) = foe.filter(|_| fighter.attached.brain.as_deref().is_some_and(idle)) {
        take_target(fight, id, foe);
    }
}

/// An attack on the old target is dropped, though a hit already on its way is finished.
pub(crate) fn set_target(fight: &mut Fight, id: FighterId, target: Option<FighterId>) {
    let brain = brain_mut(fight, id);
    let old = std::mem::replace(&mut brain.target, target);
    if old == target {
        return;
    }
    brain.going_home = target.is_none();
    if old.is_some() {
        if fight.fighters[id].active_move().is_some_and(|it| it.is_telegraphing()) {
            fight.set_action(id, Action::Free);
        }
        abandon_plan(fight, id);
    }
}

/// The enemies of each of two teams give up their targets in the other.
pub(crate) fn stop_fighting(fight: &mut Fight, teams: [i32; 2]) {
    let is_appeased = |fighter: &Fighter| {
        let target = fighter.attached.brain.as_ref().and_then(|it| fight.fighters.get(it.target?));
        target.is_some_and(|it| [it.team.min(fighter.team), it.team.max(fighter.team)] == teams)
    };
    let appeased = fight.fighters.iter().filter(|(_, it)| is_appeased(it));
    for id in appeased.map(|(id, _)| id).collect::<Vec<_>>() {
        set_target(fight, id, None);
    }
}
