//! What a crowd remembers of a fighter from frame to frame, and what it tells a shader.

use riposte_core::{FighterState, FighterView, Micros, Phase, Pool, Vec3};
use slotmap::Key;

/// The metres of one turn of a running figure's progress.
const STRIDE: f32 = 2.0;
/// A fighter that has come farther in a frame was put there, and is not seen on its way.
const LEAP: f32 = 3.0;

pub enum State {
    Idle = 0,
    Run = 1,
    Telegraph = 2,
    Attack = 3,
    Recovery = 4,
    Stagger = 5,
    Dead = 6,
}

pub struct Figure {
    /// Its feet after the last two physics frames.
    before: Vec3,
    after: Vec3,
    stride: f32,
    health: f64,
    hurt_at: Option<Micros>,
    died_at: Option<Micros>,
}

impl Figure {
    pub fn new(fighter: &FighterView) -> Self {
        // So that a crowd doesn't breathe or march in step.
        let stride = f32::from(fighter.id().data().as_ffi() as u8) * 0.618 % 1.0;
        let (before, health) = (fighter.position(), fighter.amount(Pool::Health));
        Self { before, after: before, stride, health, hurt_at: None, died_at: None }
    }

    /// Catches up with the fighter, so many physics frames after the last time.
    pub fn follow(&mut self, fighter: &FighterView, now: Micros, frames: u64) {
        let (feet, health) = (fighter.position(), fighter.amount(Pool::Health));
        let moved = feet.distance(self.after);
        if moved > LEAP * frames.max(1) as f32 {
            self.before = feet;
        } else if frames > 0 {
            self.before = feet.lerp(self.after, 1.0 / frames as f32);
        }
        self.after = feet;
        self.stride += moved / STRIDE;
        self.stride -= (self.stride as u32) as f32;
        if health < std::mem::replace(&mut self.health, health) {
            self.hurt_at = Some(now);
        }
        // A restored battle may be earlier than these.
        self.hurt_at = self.hurt_at.filter(|&at| at <= now);
        self.died_at = (!fighter.is_alive()).then(|| self.died_at.map_or(now, |at| at.min(now)));
    }

    pub fn feet(&self, between: f32) -> Vec3 {
        self.before.lerp(self.after, between)
    }

    /// State, progress, flash and health, until it has been dead for long enough.
    pub fn custom(
        &self,
        fighter: &FighterView,
        now: Micros,
        flash_time: f64,
        death_time: f64,
    ) -> Option<[f32; 4]> {
        let (state, progress) = match self.died_at.map(|at| (now - at).seconds()) {
            Some(dead_for) if dead_for >= death_time => return None,
            Some(dead_for) => (State::Dead, (dead_for / death_time) as f32),
            None => self.doing(fighter, now),
        };
        let flash = self.hurt_at.map_or(0.0, |at| 1.0 - (now - at).seconds() / flash_time);
        let health = self.health / fighter.most(Pool::Health);
        Some([f32::from(state as u8), progress, flash.max(0.0) as f32, health as f32])
    }

    fn doing(&self, fighter: &FighterView, now: Micros) -> (State, f32) {
        match fighter.state() {
            FighterState::Run => (State::Run, self.stride),
            FighterState::Stagger => (State::Stagger, fighter.pose().progress.unwrap_or(0.5)),
            FighterState::Attack | FighterState::Charge => {
                let pose = fighter.pose();
                let state = match pose.phase {
                    Some(Phase::Active) => State::Attack,
                    Some(Phase::Recovery) => State::Recovery,
                    _ => State::Telegraph,
                };
                (state, pose.progress.unwrap_or_default())
            }
            _ => {
                let offset = (self.stride * 1e6) as i64;
                (State::Idle, ((now.0 + offset) % 1_000_000) as f32 / 1e6)
            }
        }
    }
}
