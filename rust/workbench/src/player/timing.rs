use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use riposte_core::Micros;

/// The player's unsteady hand, and their whims.
pub(crate) struct Timing {
    dice: Pcg32,
    /// The standard deviation of a press, in seconds.
    spread: f64,
}

impl Timing {
    pub fn new(spread: f64, seed: u64) -> Self {
        Self { dice: Pcg32::seed_from_u64(seed), spread }
    }

    pub fn perfect() -> Self {
        Self::new(0.0, 0)
    }

    /// How late a press comes, from a normal distribution (the Box-Muller transform).
    pub fn error(&mut self) -> Micros {
        let radius = libm::sqrt(-2.0 * libm::log(1.0 - self.share()));
        Micros::from_seconds(self.spread * radius * libm::cos(std::f64::consts::TAU * self.share()))
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get((self.share() * choices.len() as f64) as usize)
    }

    fn share(&mut self) -> f64 {
        f64::from(self.dice.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }
}
