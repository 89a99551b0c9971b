//! The time that a client shows. It keeps just behind the last frame, by running a little fast or slow.

use super::inbox::Head;
use crate::base::Micros;
use crate::fight::Battle;

const FIRST_DELAY: Micros = Micros::from_millis(100);
const WINDOW: Micros = Micros::from_millis(1000);
/// The least slack in a window is left alone between these.
const SLACK: (Micros, Micros) = (Micros::ZERO, Micros::from_millis(25));
/// The share by which it runs fast or slow. More would be felt in the beat, so that is only for
/// catching up, and the more the farther it is behind.
const GENTLY: f64 = 0.02;
const FASTEST: f64 = 0.25;
/// Jitter alone makes it drift by less.
const BEHIND: Micros = Micros::from_millis(40);
/// It jumps from farther behind than this, and stops farther ahead than that.
const LOST: Micros = Micros::from_millis(1000);
const MOST_AHEAD: Micros = Micros::from_millis(400);

#[derive(Debug, Default)]
pub(super) struct ViewClock {
    least_slack: Option<Micros>,
    in_window: Micros,
    /// What it has yet to gain, or to lose.
    drift: Micros,
    rate: f64,
}

impl ViewClock {
    pub fn start(&mut self, battle: &mut Battle, known: Micros) {
        *self = Self { rate: 1.0, ..Self::default() };
        // What the server knows nothing of keeps its own time.
        let jump = known - FIRST_DELAY - battle.now;
        battle.fighters.values_mut().for_each(|it| it.clock.move_over(Micros::ZERO, jump));
        battle.now += jump;
        battle.projectiles.clear();
    }

    pub fn longest_step(&self, elapsed: Micros) -> Micros {
        elapsed.times(self.rate.max(1.0) * (1.0 + FASTEST))
    }

    pub fn next_step(&mut self, battle: &mut Battle, head: Head, elapsed: Micros) -> Micros {
        self.rate = f64::from(head.rate.min(1000)) / 100.0;
        let behind = head.until - battle.now;
        if behind > LOST.times(self.rate.max(1.0)) || behind < -LOST {
            battle.now = head.until - FIRST_DELAY;
            (self.least_slack, self.drift) = Default::default();
            return elapsed;
        }
        // A server that has stopped is followed up to where it stands.
        if head.rate == 0 {
            return elapsed.min(behind.max(Micros::ZERO));
        }
        let time = elapsed.times(self.rate);
        self.least_slack = Some(self.least_slack.map_or(behind - time, |it| it.min(behind - time)));
        self.in_window += elapsed;
        if self.in_window >= WINDOW {
            let least = self.least_slack.take().unwrap_or_default();
            let is_fine = (SLACK.0..=SLACK.1).contains(&least);
            self.drift = if is_fine { Micros::ZERO } else { least - SLACK.1.part(1, 2) };
            self.in_window = Micros::ZERO;
        }
        let most = time.times((2.0 * (self.drift - BEHIND).seconds()).clamp(GENTLY, FASTEST));
        let change = self.drift.clamp(-most, most);
        self.drift = self.drift - change;
        (time + change).min(behind + MOST_AHEAD).max(Micros::ZERO)
    }
}
