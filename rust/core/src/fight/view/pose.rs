//! Which animation shows a fighter, and how far through it is.

use super::FighterView;
use crate::base::Micros;
use crate::fight::{Action, ActiveMove, FighterState, Layers, Phase, Stages};

/// How much of a windup's clip a heavy attack shows while its key is down.
const HELD_AT: f32 = 0.85;
/// Where in its windup's clip a charged move takes over.
const RELEASED_AT: f32 = 0.6;

/// Which clip shows a fighter, and where in it. The rules own the timing, so a clip of any length
/// will do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose<'a> {
    /// The clip.
    pub clip: &'a str,
    /// What to play if there is no such clip.
    pub fallback: &'a str,
    /// Changes with each action, so that the same clip twice in a row starts twice.
    pub serial: u32,
    /// The part of the clip that `progress` is through. `None` is the whole clip.
    pub phase: Option<Phase>,
    /// From 0 to 1. `None` plays the clip at its own speed.
    pub progress: Option<f32>,
    /// The fighter's own time, which stands still in hit-stop.
    pub time: Micros,
}

impl<'a> FighterView<'a> {
    /// How to show it.
    pub fn pose(&self) -> Pose<'a> {
        let (fighter, tuning) = (self.fighter, self.fighter.tuning(self.data));
        let (serial, time) = (fighter.action_count, fighter.cursor);
        let plain =
            |clip, fallback| Pose { clip, fallback, serial, phase: None, progress: None, time };
        let stretched = |clip, fallback, started: Micros, lasts| Pose {
            progress: Some((time - started).share_of(lasts)),
            ..plain(clip, fallback)
        };
        match &fighter.action {
            Action::Move(it) => {
                let used = self.data.get(it.move_use.used);

                let (phase, progress) = self.move_progress(it);
                let pose = plain(it.clip.as_ref().unwrap_or(used.clip()), used.clip());
                Pose { phase: Some(phase), progress: Some(progress), ..pose }
            }
            Action::Dodge { started } => stretched("dodge", "run", *started, tuning.dodge_time),
            Action::Parry { started } => stretched("parry", "guard", *started, tuning.guard_tap),
            Action::Guard { .. } => plain("guard", "idle"),
            Action::Dead(_) => plain("death", "knockdown"),
            Action::Hitstun(it) => {
                let clip = &self.data.get(it.reaction).id;
                match it.lasts {
                    Some(lasts) => stretched(clip, "flinch", it.started, lasts),
                    None => plain(clip, "flinch"),
                }
            }
            Action::Free => match (fighter.flight, self.state()) {
                (Some(flight), _) if time < flight.top_at() => {
                    stretched("jump", "idle", flight.since, flight.top_at() - flight.since)
                }
                (Some(_), _) => plain("fall", "idle"),
                (None, FighterState::Run) => plain("run", "idle"),
                (None, FighterState::Guard) => plain("guard", "idle"),
                _ => plain(Layers::idle_clip(fighter), "idle"),
            },
        }
    }

    pub(crate) fn move_progress(&self, it: &ActiveMove) -> (Phase, f32) {
        let now = self.fighter.cursor;
        let lose_health = (now - it.started).share_of(it.windup);
        match it.phase {
            Phase::Charge => (Phase::Windup, HELD_AT),
            Phase::Windup if it.held => (Phase::Windup, lose_health.min(HELD_AT)),
            Phase::Windup if it.released => {
                (Phase::Windup, RELEASED_AT + lose_health * (1.0 - RELEASED_AT))
            }
            Phase::Windup => (Phase::Windup, lose_health),
            Phase::Active => (Phase::Active, (now - it.active_at()).share_of(it.active)),
            Phase::Recovery => {
                let recovery = self.data.get(it.move_use.used).recovery;
                (Phase::Recovery, (now - it.recovery_at()).share_of(recovery))
            }
        }
    }
}
