//! How far behind the server a client's fighters must run, for its orders to come in time.

use crate::base::Micros;

/// An order whose packet is lost comes with the next.
const MARGIN: Micros = Micros::from_millis(20);
const MOST: Micros = Micros::from_millis(2000);
const WINDOW: Micros = Micros::from_millis(500);
/// Coming down makes a fighter skip ahead, so it comes down by half of what is spare, and not for
/// less than this.
const EASING: Micros = Micros::from_millis(8);

#[derive(Debug, Default)]
pub(super) struct LagGauge {
    pub lag: Micros,
    /// The worst of each of the last few windows, the present one first.
    worst: [Micros; 4],
    in_window: Micros,
}

impl LagGauge {
    /// A packet has come so long after the moment that its client showed.
    pub fn note(&mut self, late: Micros) {
        let late = late.clamp(Micros::ZERO, MOST - MARGIN);
        self.worst[0] = self.worst[0].max(late);
        if late + MARGIN.part(1, 2) > self.lag {
            self.lag = late + MARGIN;
        }
    }

    pub fn pass_time(&mut self, elapsed: Micros) {
        self.in_window += elapsed;
        if self.in_window < WINDOW {
            return;
        }
        let spare = self.lag - MARGIN - self.worst.into_iter().max().unwrap_or_default();
        // A window with no packet says nothing.
        if spare > EASING && self.worst[0] > Micros::ZERO {
            self.lag = self.lag - spare.part(1, 2).max(EASING);
        }
        self.worst.rotate_right(1);
        (self.worst[0], self.in_window) = Default::default();
    }
}
