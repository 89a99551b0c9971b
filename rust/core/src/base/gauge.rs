//! An amount that is spent and regained. Every question about one is asked here, so that amounts
//! which add up on paper add up in the game: ten hits of 0.1 empty a gauge of 1.

use serde::{Deserialize, Serialize};

/// A difference of less than this share of a whole gauge is rounding. It takes a million changes,
/// all rounded the same way, to drift so far.
const ROUNDING: f64 = 1e-10;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Gauge {
    pub now: f64,
    pub most: f64,
}

impl Gauge {
    fn sliver(self) -> f64 {
        self.most * ROUNDING
    }

    /// What is left after a change. A loss leaves no sliver, and a gain lacks none.
    pub fn plus(self, amount: f64) -> Self {
        let now = match self.now + amount {
            now if amount < 0.0 && now <= self.sliver() => 0.0,
            now if amount > 0.0 && now >= self.most - self.sliver() => self.most,
            now => now.min(self.most),
        };
        Self { now, ..self }
    }

    /// Returns how much it really changed.
    pub fn add(&mut self, amount: f64) -> f64 {
        let before = std::mem::replace(self, self.plus(amount));
        self.now - before.now
    }

    /// A full gauge stays full.
    pub fn resize(&mut self, most: f64) {
        self.now = if self.now >= self.most { most } else { self.now.min(most) };
        self.most = most;
    }

    /// It keeps its share, so that a modifier which comes and goes neither heals nor hurts.
    pub fn rescale(&mut self, most: f64) {
        if most != self.most {
            self.now = if self.now >= self.most { most } else { self.now / self.most * most };
            self.most = most;
        }
    }

    pub fn covers(self, cost: f64) -> bool {
        cost <= self.now + self.sliver()
    }

    pub fn is_emptied_by(self, loss: f64) -> bool {
        self.plus(-loss).now <= 0.0
    }

    pub fn is_below(self, share: f64) -> bool {
        !self.covers(self.most * share)
    }

    pub fn is_down_to(self, share: f64) -> bool {
        self.now <= self.most * share + self.sliver()
    }
}
