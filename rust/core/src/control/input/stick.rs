//! The stick's recent directions, in which held directions and motions are found.
//!
//! Directions are numpad digits on the screen: 2 is down, 6 right and 5 the middle.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::base::Micros;
use crate::control::combo::{Direction, Motion, Step};
use crate::fight::Tuning;

const MIDDLE: u8 = 5;
/// Room for the longest motion with a stray or the middle between its directions.
const REMEMBERED: usize = 2 * Motion::CAPACITY + 2;
/// A stick on the edge of two directions, or of the dead zone, keeps the one that it has: up to
/// the angle with this cosine, and down to this share of the dead zone.
const KEPT_WITHIN: f32 = 0.887;
const KEPT_DOWN_TO: f32 = 0.8;
/// A direction counts as forward up to the angle with this cosine, which takes in the diagonals.
const FORWARD: f32 = 0.5;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Entry {
    digit: u8,
    since: Micros,
    /// The way that the fighter faced before the stick came here, and so before it turned.
    facing: Vec2,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stick {
    entries: Vec<Entry>,
    /// The way on the ground that is up on the screen.
    up: Vec2,
}

impl Default for Stick {
    fn default() -> Self {
        Self { entries: Vec::new(), up: Vec2::NEG_Y }
    }
}

/// How a step was found on the stick.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    /// False if the fighter has to turn round for it to be true.
    pub is_as_faced: bool,
    /// The way that the move should face, where the stick points elsewhere.
    pub way: Option<Vec2>,
}

/// With Y down.
fn vector_of(digit: u8) -> Vec2 {
    let place = digit.clamp(1, 9) - 1;
    Vec2::new(f32::from(place % 3) - 1.0, 1.0 - f32::from(place / 3))
}

fn mirrored(digit: u8) -> u8 {
    digit + 2 - 2 * ((digit - 1) % 3)
}

impl Stick {
    fn digit(&self) -> u8 {
        self.entries.last().map_or(MIDDLE, |it| it.digit)
    }

    fn digit_for(&self, stick: Vec2, tuning: &Tuning) -> u8 {
        let old = self.digit();
        let deadzone = tuning.stick_deadzone * if old == MIDDLE { 1.0 } else { KEPT_DOWN_TO };
        let nearness =
            |digit: &u8| vector_of(*digit).normalize_or_zero().dot(stick.normalize_or_zero());
        match () {
            () if stick.length() < deadzone => MIDDLE,
            () if nearness(&old) >= KEPT_WITHIN => old,
            () => (1..=9).max_by(|a, b| nearness(a).total_cmp(&nearness(b))).unwrap_or(MIDDLE),
        }
    }

    /// Whether [`Self::set`] would change nothing.
    pub fn is_at(&self, stick: Vec2, up: Vec2, tuning: &Tuning) -> bool {
        self.digit_for(stick, tuning) == self.digit() && self.up == up
    }

    pub fn set(&mut self, (stick, up): (Vec2, Vec2), facing: Vec2, now: Micros, tuning: &Tuning) {
        let digit = self.digit_for(stick, tuning);
        self.up = up;
        if digit != self.digit() {
            self.entries.drain(..self.entries.len().saturating_sub(REMEMBERED - 1));
            self.entries.reserve_exact(REMEMBERED - self.entries.len());
            self.entries.push(Entry { digit, since: now, facing });
        }
    }

    /// A motion makes one move.
    pub fn use_up(&mut self) {
        self.entries.drain(..self.entries.len().saturating_sub(1));
    }

    /// The way on the ground that it points, if it does.
    pub fn way(&self, side_on: bool) -> Option<Vec2> {
        let stick = vector_of(self.digit());
        (self.up.perp() * stick.x - if side_on { Vec2::ZERO } else { self.up * stick.y })
            .try_normalize()
    }

    fn on_screen(&self, facing: Vec2) -> Vec2 {
        Vec2::new(facing.dot(self.up.perp()), -facing.dot(self.up))
    }

    /// Whether the stick has done what a step asks of it.
    pub fn read(&self, step: Step, facing: Vec2, now: Micros, tuning: &Tuning) -> Option<Reading> {
        let held = self.read_held(step, facing, now, tuning)?;
        if step.motion.is_empty() { Some(held) } else { self.read_motion(step.motion, now, tuning) }
    }

    fn read_held(&self, step: Step, facing: Vec2, now: Micros, tuning: &Tuning) -> Option<Reading> {
        let stick = vector_of(self.digit());
        // A flick turns a free fighter at once, but is still meant as it stood.
        let flick = self.entries.last().filter(|it| now - it.since <= tuning.motion_press);
        let facing = flick.map_or(facing, |it| it.facing);
        let ahead = self.on_screen(facing).dot(stick.normalize_or_zero());
        let mut reading = Reading { is_as_faced: true, way: None };
        for direction in step.directions() {
            match direction {
                Direction::Up if stick.y < 0.0 => {}
                Direction::Down if stick.y > 0.0 => {}
                Direction::Forward if ahead >= FORWARD => {}
                // An attack turns the way that the stick points.
                Direction::Forward if ahead <= -FORWARD => reading.is_as_faced = false,
                Direction::Back if ahead <= -FORWARD => reading.way = Some(facing),
                _ => return None,
            }
        }
        Some(reading)
    }

    fn read_motion(&self, motion: Motion, now: Micros, tuning: &Tuning) -> Option<Reading> {
        let last_sideways = motion.digits().map(|it| vector_of(it).x).rfind(|&x| x != 0.0);
        let readings = [1.0, -1.0].into_iter().filter_map(|side: f32| {
            let digits = motion.digits().map(|it| if side > 0.0 { it } else { mirrored(it) });
            let search = Search { stick: self, digits: digits.collect(), motion, now, tuning };
            let first = search.find(motion.len(), self.entries.len(), tuning.motion_strays)?;
            let facing = self.entries[first].facing;
            // One who faces up or down the screen faces neither side.
            let is_as_faced = self.on_screen(facing).x * side > -FORWARD;
            let ends_ahead = last_sideways.is_none_or(|x| x > 0.0);
            let way = Some(self.up.perp() * side).filter(|_| last_sideways.is_some());
            (is_as_faced || ends_ahead).then_some(Reading { is_as_faced, way })
        });
        readings.min_by_key(|it| !it.is_as_faced)
    }
}

/// Looks for a motion in the entries, from its end back.
struct Search<'a> {
    stick: &'a Stick,
    /// As they are on the screen.
    digits: SmallVec<[u8; Motion::CAPACITY]>,
    motion: Motion,
    now: Micros,
    tuning: &'a Tuning,
}

impl Search<'_> {
    fn time_of(&self, entry: usize) -> Micros {
        self.stick.entries.get(entry).map_or(self.now, |it| it.since)
    }

    /// The entry at which the first `count` digits begin, if they come before the entry `next`.
    fn find(&self, count: usize, next: usize, mut strays: u8) -> Option<usize> {
        let Some(place) = count.checked_sub(1) else { return Some(next) };
        let (wanted, tuning) = (self.digits[place], self.tuning);
        let is_last = count == self.digits.len();
        let earliest =
            self.time_of(next) - if is_last { tuning.motion_press } else { tuning.motion_gap };
        let is_skippable = tuning.motion_skips_diagonals
            && place > 0
            && !is_last
            && wanted % 2 == 1
            && wanted != MIDDLE;
        let skipping = is_skippable.then(|| self.find(place, next, strays)).flatten();
        // A double tap passes through the middle, and not through a neighbour.
        let repeats = self.digits.get(count) == Some(&wanted);
        for at in (0..next).rev().take_while(|&at| self.time_of(at + 1) >= earliest) {
            let digit = self.stick.entries[at].digit;
            let found = match place {
                0 if self.motion.is_charged => self.charge_up_to(at),
                // The first may have been held for any time.
                0 => (digit == wanted).then_some(at),
                _ if digit == wanted && self.time_of(at) >= earliest => {
                    self.find(place, at, strays)
                }
                _ => None,
            };
            if found.is_some() {
                return found;
            }
            if digit != MIDDLE {
                let Some(left) = strays.checked_sub(1).filter(|_| !repeats) else { break };
                strays = left;
            }
        }
        skipping
    }

    /// Down and back charges both.
    fn charge_up_to(&self, last: usize) -> Option<usize> {
        let wanted = vector_of(self.digits[0]);
        let holds = |at: &usize| {
            vector_of(self.stick.entries[*at].digit).dot(wanted) >= wanted.length_squared()
        };
        let first = (0..=last).rev().take_while(holds).last()?;
        (self.time_of(last + 1) - self.time_of(first) >= self.tuning.motion_charge).then_some(first)
    }
}
