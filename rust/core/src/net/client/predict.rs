//! Running one of the client's own fighters ahead of the server's word, and running that time again.

use glam::{Vec2, Vec3};

use crate::base::{FighterId, Micros, raised};
use crate::control::{input, lock_on};
use crate::fight::{Arrival, Battle, DrawnShape, Footing, Obstacle, Trip, Way, World};

/// What the world did to a fighter in one step. The step can be run again from it, with no world.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Past {
    pub start: Micros,
    pub time: Micros,
    /// How far it tried to go, and how far it went. Neither counts a correction.
    tried: Vec2,
    pub went: Vec3,
    obstacle: Option<Obstacle>,
    pub footing: Option<Footing>,
    way: Option<Way>,
    by_clip: Option<Vec2>,
}

impl Past {
    pub fn new(start: Micros, time: Micros) -> Self {
        Self { start, time, ..Self::default() }
    }
}

impl World for Past {
    fn travel(&mut self, _: FighterId, trip: Trip) -> Arrival {
        let more = if self.obstacle.is_none() { trip.by - self.tried } else { Vec2::ZERO };
        Arrival {
            position: trip.from + self.went + raised(more, 0.0),
            obstacle: self.obstacle,
            footing: self.footing,
        }
    }

    fn way(&mut self, _: FighterId, _: Vec3, _: Vec3, _: f32) -> Option<Way> {
        self.way
    }

    fn root_motion(&mut self, _: FighterId) -> Option<Vec2> {
        self.by_clip.as_mut().map(std::mem::take)
    }
}

/// The host's world, whose answers are noted, and in which the fighter is moved by a correction too.
pub(super) struct Present<'a> {
    pub world: &'a mut dyn World,
    pub past: Past,
    pub correction: Vec2,
}

impl World for Present<'_> {
    fn travel(&mut self, id: FighterId, trip: Trip) -> Arrival {
        let arrival = self.world.travel(id, Trip { by: trip.by + self.correction, ..trip });
        let went = arrival.position - trip.from - raised(self.correction, 0.0);
        let (obstacle, footing) = (arrival.obstacle, arrival.footing);
        self.past = Past { tried: trip.by, went, obstacle, footing, ..self.past };
        arrival
    }

    fn way(&mut self, id: FighterId, from: Vec3, goal: Vec3, radius: f32) -> Option<Way> {
        self.past.way = self.world.way(id, from, goal, radius);
        self.past.way
    }

    fn root_motion(&mut self, id: FighterId) -> Option<Vec2> {
        let by = self.world.root_motion(id)?;
        *self.past.by_clip.get_or_insert_default() += by;
        Some(by)
    }

    fn wall_between(&mut self, id: FighterId, from: Vec3, to: Vec3) -> Option<f32> {
        self.world.wall_between(id, from, to)
    }

    fn hit_shapes(&mut self, id: FighterId, move_id: &str) -> Vec<DrawnShape> {
        self.world.hit_shapes(id, move_id)
    }

    fn hurt_shapes(&mut self, id: FighterId) -> Vec<DrawnShape> {
        self.world.hurt_shapes(id)
    }
}

/// Runs the step that ends at the battle's time, for one fighter.
pub(super) fn run(battle: &mut Battle, id: FighterId, world: &mut dyn World, time: Micros) {
    let Some(fighter) = battle.fighters.get_mut(id).filter(|_| time > Micros::ZERO) else { return };
    if !fighter.is_active() {
        return fighter.skip(time);
    }
    let fight = &mut battle.fight(world, time);
    lock_on::follow_lock(fight, id);
    fight.run_alone(id);
    input::expire_string(fight, id);
    input::update_beat_and_count(fight, id);
    battle.forget_progress();
}

/// Lets those who are run find their neighbours.
pub(super) fn count_crowd(battle: &mut Battle) {
    battle.fight(&mut crate::fight::OpenField, Micros::ZERO).count_crowd();
}
