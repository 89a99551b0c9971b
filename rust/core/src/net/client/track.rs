//! Moving a fighter smoothly through the places that the server has had it in.

use std::collections::VecDeque;

use glam::{Vec2, Vec3};

use crate::base::{Micros, ground, turned};
use crate::fight::Fighter;
use crate::net::wire::Motion;

const MOST_AHEAD: usize = 64;
/// With no later word, one that was walking is taken to go on for so long.
const GUESSED: Micros = Micros::from_millis(300);
/// One that got farther than this from one word to the next was put there.
const PUT: f32 = 4.0;
/// What a guess has got wrong is made up in about this many seconds.
const SETTLES: f32 = 0.08;

#[derive(Debug)]
pub(super) struct Track {
    last: (Micros, Motion),
    velocity: Vec3,
    ahead: VecDeque<(Micros, Motion)>,
    has_jumped: bool,
}

impl Track {
    pub fn new(at: Micros, motion: Motion) -> Self {
        Self { last: (at, motion), velocity: Vec3::ZERO, ahead: VecDeque::new(), has_jumped: true }
    }

    pub fn add(&mut self, at: Micros, motion: Motion) {
        let place = self.ahead.partition_point(|it| it.0 <= at);
        // While the server's clock stands still, a script may yet move it.
        if at >= self.last.0 {
            self.ahead.insert(place, (at, motion));
        }
        if self.ahead.len() > MOST_AHEAD {
            self.pass_one();
        }
    }

    /// For one that the client moves itself, in case it is handed to another.
    pub fn rest_at(&mut self, now: Micros, fighter: &Fighter) {
        *self =
            Self { has_jumped: false, ..Self::new(now, Motion::of(Default::default(), fighter)) };
    }

    fn pass_one(&mut self) {
        let Some(next) = self.ahead.pop_front() else { return };
        let (moved, time) = (next.1.ground() - self.last.1.ground(), next.0 - self.last.0);
        let is_walking =
            next.1.heading() != Vec2::ZERO && time > Micros::ZERO && moved.length() <= PUT;
        self.velocity = if is_walking { moved / time.seconds_f32() } else { Vec3::ZERO };
        self.has_jumped |= moved.length() > PUT;
        self.last = next;
    }

    /// It goes from where it is shown toward the next word of it, so a late word causes no jump.
    pub fn show(&mut self, now: Micros, time: Micros, fighter: &mut Fighter) {
        while self.ahead.front().is_some_and(|it| it.0 <= now - time) {
            self.pass_one();
        }
        let (at, last) = self.last;
        let next = self.ahead.front().filter(|it| it.1.ground().distance(last.ground()) <= PUT);
        let (goal, motion, share) = match next {
            Some(&(at, next)) => (next.ground(), next, time.share_of(at - now + time)),
            None => {
                let guessed = (now - at).clamp(Micros::ZERO, GUESSED).seconds_f32();
                let carried = fighter.position
                    + self.velocity * time.seconds_f32() * f32::from(u8::from(now - at < GUESSED));
                let share = (time.seconds_f32() / SETTLES).min(1.0);
                (carried.lerp(last.ground() + self.velocity * guessed, share), last, 1.0)
            }
        };
        let before = fighter.position;
        if std::mem::take(&mut self.has_jumped) {
            (fighter.position, fighter.height, fighter.facing) =
                (last.ground(), last.height(), last.facing());
        } else {
            fighter.position = before.lerp(goal, share);
            fighter.height += (motion.height() - fighter.height) * share;
            fighter.facing = turn(fighter, motion.facing(), share);
            fighter.velocity = ground(fighter.position - before) / time.seconds_f32().max(1e-4);
        }
        fighter.heading = last.heading();
    }
}

/// One with few ways to face, or that has turned right round, is never seen between them.
fn turn(fighter: &Fighter, goal: Vec2, share: f32) -> Vec2 {
    let cosine = fighter.facing.dot(goal).clamp(-1.0, 1.0);
    if fighter.setup.keeps_to_axes() || cosine < -0.99 || share == 1.0 {
        return goal;
    }
    turned(fighter.facing, goal, libm::acosf(cosine).to_degrees() * share)
}
