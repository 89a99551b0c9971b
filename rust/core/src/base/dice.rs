//! Seeded dice, so that the same inputs give the same fight.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::Micros;

/// Seeded chance. A battle has one set, and no other source.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dice(Pcg32);

impl Dice {
    /// The same seed gives the same rolls on every platform.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// From 0 up to, but not including, 1.
    pub fn share(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }

    pub(crate) fn between(&mut self, (shortest, longest): (Micros, Micros)) -> Micros {
        shortest + (longest - shortest).times(self.share())
    }
}

/// FNV-1a with a final mix. Unlike the standard hasher it never changes, and what players have
/// seen depends on that: each captain's form, and the drops after a load.
pub fn stable_hash(seed: u64, text: &str) -> u64 {
    let hash = text.bytes().fold(seed ^ 0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    let hash = (hash ^ (hash >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93);
    hash ^ (hash >> 32)
}
