//! Which animation shows a fighter, and how far through it is.

use super::FighterView;
use crate::base::Micros;
use crate::fight::{Action, ActiveMove, FighterState, Layers, Move, MoveKind, Phase, Stages};

/// How much of a windup's clip a heavy attack shows while its key is down.
const HELD_AT: f32 = 0.85;
/// Where in its windup's clip a charged move takes over.
const RELEASED_AT: f32 = 0.6;
/// Up to this share of its speed a fighter walks, and above it runs.
pub(crate) const WALKING: f32 = 0.55;

/// Which clip shows a fighter, and where in it. The rules own the timing, so a clip of any length
/// will do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose<'a> {
    /// The clip. [`ClipNames`](crate::ClipNames) finds it, or the next best, in a rig.
    pub clip: &'a str,
    /// The move that it shows.
    pub used: Option<&'a Move>,
    /// Whether the fighter is only standing, walking or in the air.
    pub is_free: bool,
    /// Changes with each action, so that the same clip twice in a row starts twice.
    pub serial: u32,
    /// The part of the clip that `progress` is through. `None` is the whole clip.
    pub phase: Option<Phase>,
    /// From 0 to 1. `None` plays the clip at its own speed.
    pub progress: Option<f32>,
    /// How far through the whole of its move it is, for a clip that marks no parts.
    pub whole: f32,
    /// The fighter's own time, which stands still in hit-stop.
    pub time: Micros,
}

impl<'a> FighterView<'a> {
    /// How to show it.
    pub fn pose(&self) -> Pose<'a> {
        self.pose_at(self.fighter.cursor)
    }

    /// The poses that its move or dodge goes through in the next step, if nothing interrupts it: at
    /// the start of the active part if that falls within, and at the end of the step or of the active
    /// part. A host that shows these first has its drawn shapes in place for that step's hits.
    pub fn coming_poses(&self, step: Micros) -> [Option<Pose<'a>>; 2] {
        let (now, end) = (self.fighter.cursor, self.fighter.clock.local(self.battle.now() + step));
        match &self.fighter.action {
            Action::Move(it) if it.kind == MoveKind::Dodge => {
                [None, Some(self.pose_at(end.max(now)))]
            }
            Action::Move(it) if !it.held && !it.is_stock() && it.phase != Phase::Charge => {
                let starts =
                    (it.phase == Phase::Windup && it.active_at() <= end).then_some(it.active_at());
                let last =
                    if it.phase == Phase::Recovery { it.ends_at() } else { it.recovery_at() };
                [starts, Some(end.min(last))].map(|at| at.map(|at| self.pose_at(at.max(now))))
            }
            _ => [None, None],
        }
    }

    fn pose_at(&self, time: Micros) -> Pose<'a> {
        let fighter = self.fighter;
        let (serial, is_free) = (fighter.action_count, matches!(fighter.action, Action::Free));
        let plain = |clip| Pose {
            clip,
            used: None,
            is_free,
            serial,
            phase: None,
            progress: None,
            whole: 0.0,
            time,
        };
        let stretched = |clip, started: Micros, lasts| Pose {
            progress: Some((time - started).share_of(lasts)),
            ..plain(clip)
        };
        match &fighter.action {
            Action::Move(it) if it.is_stock() && it.kind == MoveKind::Guard => plain("guard"),
            Action::Move(it) if it.is_stock() => {
                stretched(it.kind.id(), it.started, it.ends_at() - it.started)
            }
            Action::Move(it) => {
                let (used, (phase, progress)) =
                    (self.data.get(it.move_use.used), move_progress(it, time));
                let shown = if phase == Phase::Windup {
                    it.windup.times(progress.into())
                } else {
                    time - it.started
                };
                Pose {
                    used: Some(used),
                    phase: Some(phase),
                    progress: Some(progress),
                    whole: shown.share_of(it.ends_at() - it.started),
                    ..plain(it.clip.as_ref().unwrap_or(used.clip()))
                }
            }
            Action::Dead(_) => plain("death"),
            Action::Hitstun(it) => {
                let clip = &self.data.get(it.reaction).id;
                it.lasts.map_or(plain(clip), |lasts| stretched(clip, it.started, lasts))
            }
            Action::Free => match (fighter.flight, self.state()) {
                // A controller's jump has no length that is known.
                (Some(flight), _) if fighter.has_own_gravity() && time < flight.top_at() => {
                    plain("jump")
                }
                (Some(flight), _) if time < flight.top_at() => {
                    stretched("jump", flight.since, flight.top_at() - flight.since)
                }
                (Some(_), _) => plain("fall"),
                (None, FighterState::Run) if fighter.heading.length() <= WALKING => plain("walk"),
                (None, FighterState::Run) => plain("run"),
                (None, FighterState::Guard) => Pose { is_free: false, ..plain("guard") },
                _ => plain(Layers::idle_clip(fighter)),
            },
        }
    }
}

/// The part of a move that shows at this time, and how far through that it is.
pub(super) fn move_progress(it: &ActiveMove, time: Micros) -> (Phase, f32) {
    let wound = (time - it.started).share_of(it.windup);
    match it.phase {
        Phase::Charge => (Phase::Windup, HELD_AT),
        Phase::Windup if it.held => (Phase::Windup, wound.min(HELD_AT)),
        Phase::Windup if time <= it.active_at() => (
            Phase::Windup,
            if it.released { RELEASED_AT + wound * (1.0 - RELEASED_AT) } else { wound },
        ),
        Phase::Windup | Phase::Active => {
            (Phase::Active, (time - it.active_at()).share_of(it.active))
        }
        Phase::Recovery => (Phase::Recovery, (time - it.recovery_at()).share_of(it.recovery)),
    }
}
