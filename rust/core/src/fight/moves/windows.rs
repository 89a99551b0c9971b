//! The windows of a move: when it protects its fighter, and when another may cut it short.
//!
//! Their times are the data's. They stretch with each part of the move, so they hold for an enemy's
//! telegraph and for a move that a clip times.

use serde::{Deserialize, Serialize};

use super::{Move, MoveKind};
use crate::base::{Id, Micros};
use crate::data::Library;
use crate::data::schema::Describe;
use crate::fight::{ActiveMove, Fighter, Phase};

/// A stretch of a move in which the fighter is protected.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Window {
    /// How it is protected.
    pub is: Protection,
    /// How long after the move's start it opens.
    #[serde(default)]
    pub from: Micros,
    /// How long after the move's start it closes, if that isn't at its end.
    #[serde(default)]
    #[edit(start = 0.2)]
    pub to: Option<Micros>,
}

/// What a window does to a hit.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Describe, strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Protection {
    /// It is dodged.
    Invulnerable,
    /// It is blocked, if it comes from the front.
    Guarding,
    /// It is parried, if it comes from the front.
    Parrying,
    /// It hurts, but takes no poise.
    Armored,
}

impl Protection {
    /// The protection in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// A stretch of a move in which others may start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Cancel {
    /// Which: moves by id or by tag, or all of a kind: attack, dodge, jump, guard or parry.
    #[edit(start_ron = "[\"attack\"]")]
    pub into: Vec<Id>,
    /// How long after the move's start. Without it: from the hit if it needs one, or else from the
    /// recovery.
    #[serde(default)]
    #[edit(start = 0.2)]
    pub after: Option<Micros>,
    /// How long after the move's start it is too late.
    #[serde(default)]
    #[edit(start = 0.5)]
    pub until: Option<Micros>,
    /// Whether the move must have struck someone, or their guard.
    #[serde(default)]
    pub needs_hit: bool,
}

impl Move {
    /// Whether a cancel's word means this move.
    pub(crate) fn answers_to(&self, word: &Id) -> bool {
        *word == self.id || word == self.kind.id() || self.tags.contains(word)
    }
}

/// A time in a move whose parts have the first lengths, in one whose parts have the second.
fn stretched(mut time: Micros, from: [Micros; 3], to: [Micros; 3]) -> Micros {
    let mut before = Micros::ZERO;
    for (from, to) in from.into_iter().zip(to) {
        if time < from {
            return before + time.times(to.0 as f64 / from.0.max(1) as f64);
        }
        (time, before) = (time - from, before + to);
    }
    before + time
}

impl ActiveMove {
    /// When it gets to a time in its data.
    fn time_of(&self, used: &Move, time: Micros) -> Micros {
        let in_data = [used.windup, used.active, used.recovery];
        self.started + stretched(time, in_data, [self.windup, self.active, self.recovery])
    }

    fn protects(&self, used: &Move, protection: Protection, now: Micros) -> bool {
        let now = if self.phase == Phase::Charge { self.active_at() - Micros(1) } else { now };
        // A hit is dealt at its own moment, which may be just before that of the press.
        let now = now.max(self.started);
        // The last instant still parries.
        let now_for_end = now - Micros(i64::from(protection == Protection::Parrying));
        used.windows.iter().any(|it| {
            it.is == protection
                && self.time_of(used, it.from) <= now
                && it.to.is_none_or(|to| now_for_end < self.time_of(used, to))
        })
    }

    /// When it gives way to `next`. One that `hopes` counts on a hit that it may yet make.
    pub fn gives_way_at(
        &self,
        used: &Move,
        next: &Move,
        now: Micros,
        hopes: bool,
    ) -> Option<Micros> {
        if self.phase == Phase::Charge {
            return (next.kind == MoveKind::Dodge).then_some(now);
        }
        if used.cancels.is_empty() {
            return Some(match (next.kind.evades(), used.evade_cancels) {
                (true, true) => self.recovery_at(),
                (true, false) => self.ends_at(),
                (false, _) => self.recovery_at() + used.cancel_after.min(self.recovery),
            });
        }
        let has_hit = self.has_hit || hopes;
        let open = used.cancels.iter().filter(|it| has_hit || !it.needs_hit).filter_map(|it| {
            let unless_said = if it.needs_hit { self.active_at() } else { self.recovery_at() };
            let opens = it.after.map_or(unless_said, |after| self.time_of(used, after));
            let is_in_time = it.until.is_none_or(|until| now <= self.time_of(used, until));
            (is_in_time && it.into.iter().any(|word| next.answers_to(word))).then_some(opens)
        });
        Some(open.fold(self.ends_at(), Micros::min))
    }
}

impl Fighter {
    /// Whether its move has such a window open, at a moment of its own time.
    pub fn is_protected(&self, data: &Library, protection: Protection, now: Micros) -> bool {
        self.active_move().is_some_and(|it| {
            (it.may_parry || protection != Protection::Parrying)
                && it.protects(data.get(it.move_use.used), protection, now)
        })
    }

    /// Whether its move gives way to the stock jump now.
    pub fn may_jump_out(&self, data: &Library) -> bool {
        let (jump, now) = (data.get(self.stock_move(MoveKind::Jump)), self.cursor);
        let opens = |it: &ActiveMove| it.gives_way_at(data.get(it.move_use.used), jump, now, false);
        self.active_move().and_then(opens).is_some_and(|at| at <= now)
    }

    /// The kind of its move.
    pub fn move_kind(&self) -> Option<MoveKind> {
        self.active_move().map(|it| it.kind)
    }
}
