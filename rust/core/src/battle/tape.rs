//! What the world answered during a recording. Only answers that an open field would not have
//! given are kept, so a replay needs no engine.

use std::collections::VecDeque;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::FighterId;
use crate::fight::{Arrival, DrawnShape, Footing, Obstacle, Trip, Way, World};

#[derive(Clone, Debug, Serialize, Deserialize)]
enum WorldAnswer {
    /// Physics mostly differs from the plain sum only in the last bits, which makes these small.
    Arrived {
        bits_off: [i32; 3],
        obstacle: Option<Obstacle>,
        footing: Option<Footing>,
    },
    /// Against a wall that faces as the last one did, as it does for step after step.
    Slid {
        bits_off: [i32; 3],
    },
    Wall(f32),
    Floor(f32),
    Way(Way),
    RootMotion(Vec2),
    Shapes(Vec<DrawnShape>),
    WantsASay,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tape {
    /// Each after so many plain ones.
    answers: VecDeque<(u32, WorldAnswer)>,
    #[serde(skip)]
    plain: u32,
    #[serde(skip)]
    last_wall: Option<Obstacle>,
}

impl Tape {
    fn write(&mut self, answer: Option<WorldAnswer>) {
        match answer {
            Some(answer) => self.answers.push_back((std::mem::take(&mut self.plain), answer)),
            None => self.plain = self.plain.wrapping_add(1),
        }
    }

    fn read(&mut self) -> Option<WorldAnswer> {
        let due = self.answers.pop_front_if(|(after, _)| *after == self.plain);
        self.plain = if due.is_some() { 0 } else { self.plain.wrapping_add(1) };
        due.map(|(_, answer)| answer)
    }

    fn read_shapes(&mut self) -> Vec<DrawnShape> {
        match self.read() {
            Some(WorldAnswer::Shapes(shapes)) => shapes,
            _ => Vec::new(),
        }
    }
}

fn bits(point: Vec3) -> glam::IVec3 {
    point.to_array().map(|part| part.to_bits().cast_signed()).into()
}

impl World for Tape {
    fn wants_a_say(&mut self, _: FighterId, _: Option<FighterId>) -> bool {
        matches!(self.read(), Some(WorldAnswer::WantsASay))
    }

    fn travel(&mut self, _: FighterId, trip: Trip) -> Arrival {
        let (bits_off, obstacle, footing) = match self.read() {
            Some(WorldAnswer::Arrived { bits_off, obstacle, footing }) => {
                (bits_off, obstacle, footing)
            }
            Some(WorldAnswer::Slid { bits_off }) => (bits_off, self.last_wall, None),
            _ => return Arrival::new(trip.unhindered(), None),
        };
        self.last_wall = obstacle.or(self.last_wall);
        let parts = bits(trip.unhindered()).wrapping_add(bits_off.into()).to_array();
        let position = parts.map(|part| f32::from_bits(part.cast_unsigned())).into();
        Arrival { position, obstacle, footing }
    }

    fn wall_between(&mut self, _: FighterId, _: Vec3, _: Vec3) -> Option<f32> {
        match self.read()? {
            WorldAnswer::Wall(share) => Some(share),
            _ => None,
        }
    }

    fn floor_near(&mut self, _: FighterId, _: Vec3, _: f32) -> Option<f32> {
        if let WorldAnswer::Floor(level) = self.read()? { Some(level) } else { None }
    }

    fn way(&mut self, _: FighterId, _: Vec3, _: Vec3, _: f32) -> Option<Way> {
        if let WorldAnswer::Way(way) = self.read()? { Some(way) } else { None }
    }

    fn root_motion(&mut self, _: FighterId) -> Option<Vec2> {
        if let WorldAnswer::RootMotion(by) = self.read()? { Some(by) } else { None }
    }

    fn hit_shapes(&mut self, _: FighterId, _: &str) -> Vec<DrawnShape> {
        self.read_shapes()
    }

    fn hurt_shapes(&mut self, _: FighterId) -> Vec<DrawnShape> {
        self.read_shapes()
    }
}

/// A world whose answers are written down.
pub(crate) struct RecordedWorld<'a> {
    pub world: &'a mut dyn World,
    pub tape: &'a mut Tape,
}

impl RecordedWorld<'_> {
    fn shapes(&mut self, shapes: Vec<DrawnShape>) -> Vec<DrawnShape> {
        self.tape.write((!shapes.is_empty()).then(|| WorldAnswer::Shapes(shapes.clone())));
        shapes
    }
}

impl World for RecordedWorld<'_> {
    fn prefetch(&self, queue: &[FighterId]) {
        self.world.prefetch(queue);
    }

    fn wants_a_say(&mut self, target: FighterId, attacker: Option<FighterId>) -> bool {
        let wants = self.world.wants_a_say(target, attacker);
        self.tape.write(wants.then_some(WorldAnswer::WantsASay));
        wants
    }

    fn travel(&mut self, fighter: FighterId, trip: Trip) -> Arrival {
        let arrival @ Arrival { position, obstacle, footing } = self.world.travel(fighter, trip);
        let bits_off = bits(position).wrapping_sub(bits(trip.unhindered())).to_array();
        let exactly = |it: Option<Obstacle>| match it? {
            Obstacle::Wall(normal) => Some(normal.to_array().map(f32::to_bits)),
            Obstacle::Loose(_) | Obstacle::Ledge => None,
        };
        let is_same_wall =
            exactly(obstacle).is_some_and(|it| Some(it) == exactly(self.tape.last_wall));
        let answer = match (obstacle, footing) {
            (None, None) if bits_off == [0; 3] => None,
            (_, None) if is_same_wall => Some(WorldAnswer::Slid { bits_off }),
            _ => Some(WorldAnswer::Arrived { bits_off, obstacle, footing }),
        };
        self.tape.write(answer);
        self.tape.last_wall = obstacle.or(self.tape.last_wall);
        arrival
    }

    fn wall_between(&mut self, fighter: FighterId, from: Vec3, to: Vec3) -> Option<f32> {
        let share = self.world.wall_between(fighter, from, to);
        self.tape.write(share.map(WorldAnswer::Wall));
        share
    }

    fn floor_near(&mut self, fighter: FighterId, point: Vec3, reach: f32) -> Option<f32> {
        let level = self.world.floor_near(fighter, point, reach);
        self.tape.write(level.map(WorldAnswer::Floor));
        level
    }

    fn way(&mut self, fighter: FighterId, from: Vec3, goal: Vec3, radius: f32) -> Option<Way> {
        let way = self.world.way(fighter, from, goal, radius);
        self.tape.write(way.map(WorldAnswer::Way));
        way
    }

    fn root_motion(&mut self, fighter: FighterId) -> Option<Vec2> {
        let by = self.world.root_motion(fighter);
        self.tape.write(by.map(WorldAnswer::RootMotion));
        by
    }

    fn hit_shapes(&mut self, fighter: FighterId, move_id: &str) -> Vec<DrawnShape> {
        let shapes = self.world.hit_shapes(fighter, move_id);
        self.shapes(shapes)
    }

    fn hurt_shapes(&mut self, fighter: FighterId) -> Vec<DrawnShape> {
        let shapes = self.world.hurt_shapes(fighter);
        self.shapes(shapes)
    }
}
