//! Noticing foes and giving up on them.

use super::Brain;
use crate::base::{FighterId, Micros};
use crate::data::Library;
use crate::fight::{Action, EventKind, Fight};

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

impl Fight<'_> {
    /// The distance to a fighter that is still there to be attacked.
    fn distance_to(&self, id: FighterId, other: Option<FighterId>) -> Option<f32> {
        let (fighter, other) = (&self.fighters[id], self.fighters.get(other?)?);
        other.is_within_reach_of(fighter.side()).then(|| other.spot().distance(fighter.spot()))
    }

    pub(crate) fn keep_target(&mut self, id: FighterId) {
        let (data, now) = (self.data, self.fighters[id].cursor);
        let brain = self.brain(id);
        let (target, gives_up) = (brain.target, brain.gives_up(data));
        if target.is_some() && self.distance_to(id, target).is_none_or(|far| far > gives_up) {
            self.set_target(id, None);
            self.brain(id).next_look = now;
        }
        let brain = self.brain(id);
        if now < brain.next_look || (brain.plan.is_some() && brain.target.is_some()) {
            return;
        }
        brain.next_look = now + LOOK_INTERVAL;
        let (pinned, asks) = (brain.pinned, brain.setup.asks_for_target);
        match pinned.filter(|&pinned| self.fighters.contains_key(pinned)) {
            Some(pinned) => self.take_target(id, pinned),
            None if asks => self.emit(id, EventKind::TargetWanted),
            None => self.look_for_nearest(id),
        }
    }

    /// Takes a target that the game chose, unless it is dead or too far.
    pub(crate) fn take_target(&mut self, id: FighterId, chosen: FighterId) {
        let data = self.data;
        let within = self.brain(id).gives_up(data) * RETAKEN_WITHIN;
        if chosen != id && self.distance_to(id, Some(chosen)).is_some_and(|far| far <= within) {
            self.set_target(id, Some(chosen));
        }
    }

    pub(crate) fn look_for_nearest(&mut self, id: FighterId) {
        let data = self.data;
        let (target, notices) = (self.brain(id).target, self.brain(id).notices(data));
        let range =
            self.distance_to(id, target).map_or(notices, |far| notices.min(far * MUCH_NEARER));
        let fighter = &self.fighters[id];
        let nearest = self.crowd.nearest_foe(fighter.team, fighter.spot(), range, |spot| {
            self.fighters.get(spot.fighter).is_some_and(|it| {
                it.is_foe_of(fighter.side()) && it.is_noticed_by(fighter, notices, data)
            })
        });
        if nearest.is_some() {
            self.set_target(id, nearest);
        }
    }

    /// A blow from beyond its senses still gets an idle enemy's attention.
    pub(crate) fn aggro(&mut self, id: FighterId, attacker: Option<FighterId>) {
        let fighter = &self.fighters[id];
        let idle = |brain: &Brain| brain.target.is_none() && brain.pinned.is_none();
        let foe = attacker.filter(|&attacker| self.fighters[attacker].is_foe_of(fighter.side()));
        if let Some(foe) = foe.filter(|_| fighter.brain.as_deref().is_some_and(idle)) {
            self.take_target(id, foe);
        }
    }

    /// An attack on the old target is dropped, though a blow already on its way is finished.
    pub(crate) fn set_target(&mut self, id: FighterId, target: Option<FighterId>) {
        let brain = self.brain(id);
        let old = std::mem::replace(&mut brain.target, target);
        if old == target {
            return;
        }
        brain.going_home = target.is_none();
        if old.is_some() {
            if self.fighters[id].active_move().is_some_and(|it| it.is_telegraphing()) {
                self.set_action(id, Action::Free);
            }
            self.abandon_plan(id);
        }
    }
}
