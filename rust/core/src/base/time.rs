//! Time, in whole microseconds so that it adds up exactly.

use std::ops::{Add, AddAssign, Neg, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Combat time in whole microseconds. Data writes it in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Micros(pub i64);

/// Far beyond any move or effect, and far from overflowing.
const LONGEST_IN_DATA: f64 = 3600.0;

impl Micros {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// Earlier than anything, with room left to add and subtract.
    pub(crate) const LONG_AGO: Self = Self(i64::MIN / 4);

    /// Whole milliseconds.
    pub const fn from_millis(millis: i64) -> Self {
        Self(millis * 1000)
    }

    /// The nearest whole microsecond.
    pub fn from_seconds(seconds: f64) -> Self {
        Self(libm::round(seconds * 1e6) as i64)
    }

    /// This time in seconds.
    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1e6
    }

    pub(crate) fn seconds_f32(self) -> f32 {
        self.seconds() as f32
    }

    pub(crate) fn times(self, factor: f64) -> Self {
        Self(libm::round(self.0 as f64 * factor) as i64)
    }

    /// How much of `whole` this is, from 0 to 1. An empty whole is over as soon as it starts.
    pub(crate) fn share_of(self, whole: Self) -> f32 {
        if whole.0 <= 0 {
            return if self.0 < 0 { 0.0 } else { 1.0 };
        }
        (self.0 as f64 / whole.0 as f64).clamp(0.0, 1.0) as f32
    }

    /// The end of the `nth` of `parts` equal parts.
    pub(crate) fn part(self, nth: u8, parts: u8) -> Self {
        Self(self.0.wrapping_mul(nth.into()) / i64::from(parts.max(1)))
    }
}

// These wrap, since a forged snapshot may hold any time.
impl Add for Micros {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl AddAssign for Micros {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Micros {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Micros {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Serialize for Micros {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() {
            out.serialize_f64(self.seconds())
        } else {
            out.serialize_i64(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Micros {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return i64::deserialize(deserializer).map(Self);
        }
        let seconds = f64::deserialize(deserializer)?;
        if (0.0..=LONGEST_IN_DATA).contains(&seconds) {
            Ok(Self::from_seconds(seconds))
        } else {
            Err(de::Error::custom(format!(
                "a time must be from 0 to {LONGEST_IN_DATA} seconds, not {seconds}"
            )))
        }
    }
}
