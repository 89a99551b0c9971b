//! A move's timing and hit windows, where its clip or the host decides them.

use serde::{Deserialize, Serialize};

use super::Move;
use crate::base::{Error, FighterId, Id, Micros};
use crate::data::Library;
use crate::fight::{Battle, FightCommand, Fighter, Phase};

/// What a clip says of its own timing, in seconds from its start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ClipMarks {
    /// Its length.
    pub length: f32,
    /// Where its active part starts and ends.
    pub active: Option<(f32, f32)>,
    /// Where each hit window opens and closes, in order and within the active part.
    pub windows: Vec<(f32, f32)>,
}

impl ClipMarks {
    const MOST_WINDOWS: usize = 100;

    /// `calls` are the times at which it opens (true) or closes a hit, in order. They take the place
    /// of `markers`. A window that is left open lasts until the next, or to the end.
    pub fn new(length: f32, markers: Option<(f32, f32)>, calls: &[(f32, bool)]) -> Self {
        let length = length.clamp(0.001, 3600.0);
        let within = |(from, to): (f32, f32)| (from.clamp(0.0, length), to.clamp(0.0, length));
        let opened = calls.iter().enumerate().filter(|(_, call)| call.1);
        let windows = opened.map(|(n, call)| (call.0, calls.get(n + 1).map_or(length, |it| it.0)));
        let windows: Vec<_> =
            windows.map(within).filter(|it| it.0 < it.1).take(Self::MOST_WINDOWS).collect();
        let around = windows.first().zip(windows.last()).map(|(first, last)| (first.0, last.1));
        Self { length, active: around.or(markers.map(within).filter(|it| it.0 < it.1)), windows }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        Error::check_range(
            "hit windows",
            self.windows.len() as f64,
            0.0..=Self::MOST_WINDOWS as f64,
        )?;
        let times = self.active.iter().chain(&self.windows).flat_map(|it| [it.0, it.1]);
        let check = |time: f32| Error::check_range("a clip's time", time.into(), 0.0..=3600.0);
        times.chain([self.length]).try_for_each(|time| check(time).map(drop))
    }

    /// A clip that marks nothing is divided as the move is.
    fn divide(&self, [windup, active, recovery]: [Micros; 3]) -> [Micros; 3] {
        let whole = windup + active + recovery;
        let shares = (windup.share_of(whole), (windup + active).share_of(whole));
        let (from, to) = self.active.unwrap_or((shares.0 * self.length, shares.1 * self.length));
        let [from, to, end] = [from, to, self.length].map(|it| Micros::from_seconds(it.into()));
        [from, (to - from).max(Micros(1)), (end - to).max(Micros::ZERO)]
    }
}

impl Fighter {
    fn marks_of(&self, used: &Move, clip: Option<&Id>) -> Option<&ClipMarks> {
        let clips = &self.setup.clips;
        clip.and_then(|it| clips.get(it)).or_else(|| clips.get(used.clip()))
    }

    /// A move's windup, active part and recovery, before difficulty and stats.
    pub fn timing_of(&self, used: &Move, clip: Option<&Id>, telegraphed: bool) -> [Micros; 3] {
        let windup = if telegraphed { used.enemy_windup() } else { used.windup };
        let in_data = [windup, used.active, used.recovery];
        let asks = used.timed_by_clip || self.setup.uses_clip_timing;
        let marks = asks.then(|| self.marks_of(used, clip)).flatten();
        // An enemy never strikes with no warning.
        let in_clip = marks.map(|it| it.divide(in_data));
        in_clip.filter(|it| !telegraphed || it[0] > Micros::ZERO).unwrap_or(in_data)
    }

    /// The marks of its move's clip, if they have hit windows.
    fn windows(&self, data: &Library) -> Option<&ClipMarks> {
        let it = self.active_move().filter(|it| !self.setup.clips.is_empty() && !it.is_stock())?;
        self.marks_of(data.get(it.move_use.used), it.clip.as_ref())
            .filter(|it| !it.windows.is_empty())
    }

    /// In a move's active part: when a hit window next closes or opens, and whether the next step
    /// is to a new hit, a pause between two, or the recovery.
    pub fn next_window(&self, data: &Library) -> Option<(Micros, WindowStep)> {
        let it = self.active_move()?;
        let Some(marks) = self.windows(data) else {
            let hits = if it.is_scripted { 1 } else { data.get(it.move_use.used).hits };
            let step = if it.hit < hits { WindowStep::Open } else { WindowStep::End };
            return Some((it.active_at() + it.active.part(it.hit.min(hits), hits), step));
        };
        let (from, to) = marks.active?;
        let at =
            |time: f32| it.active_at() + it.active.times(f64::from((time - from) / (to - from)));
        Some(match marks.windows.get(usize::from(it.hit) - 1..) {
            Some([this, _, ..]) if it.is_open => (at(this.1), WindowStep::Close),
            Some([_, next, ..]) => (at(next.0), WindowStep::Open),
            _ => (it.recovery_at(), WindowStep::End),
        })
    }

    pub fn has_hit_windows(&self, data: &Library) -> bool {
        self.windows(data).is_some()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WindowStep {
    Open,
    Close,
    End,
}

impl Battle {
    /// Opens a hit window of a fighter's move now, or closes one. Closing in the windup keeps the
    /// move from hitting until one is opened. Nothing comes of either outside a move, in a charge,
    /// or when the move's clip has told its windows already.
    pub fn set_hit_open(&mut self, id: FighterId, opens: bool) -> Result<(), Error> {
        self.record(|| FightCommand::SetHitOpen(id, opens));
        self.act(id, |fight| {
            let (data, fighter) = (fight.data, &mut fight.fighters[id]);
            let Some(it) = fighter.active_move().filter(|it| !it.held && !it.is_stock()) else {
                return Ok(());
            };
            if it.phase == Phase::Charge || fighter.has_hit_windows(data) {
                return Ok(());
            }
            let [_, active, _] =
                fighter.timing_of(data.get(it.move_use.used), it.clip.as_ref(), it.telegraphed);
            let now = fighter.cursor;
            let Some(it) = fighter.active_move_mut() else { return Ok(()) };
            (it.is_scripted, it.is_open) = (true, opens);
            if opens {
                // The next step makes it active, as at the end of any windup.
                (it.phase, it.windup, it.active) = (Phase::Windup, now - it.started, active);
                it.victims.clear();
            } else if it.phase == Phase::Active {
                it.active = (now - it.active_at()).max(Micros(1));
            }
            Ok(())
        })
    }
}
