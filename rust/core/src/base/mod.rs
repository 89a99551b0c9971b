//! What every layer uses: ids, time, dice, errors, slots and geometry.

mod dice;
mod error;
mod gauge;
mod geometry;
mod hull;
mod ids;
mod numbers;
pub mod prefetch;
mod shared;
mod slots;
mod spares;
mod time;
mod wording;

pub use dice::*;
pub use error::*;
pub(crate) use gauge::*;
pub(crate) use geometry::*;
pub use hull::*;
pub use ids::*;
pub(crate) use numbers::*;
pub(crate) use shared::*;
pub(crate) use slots::*;
pub(crate) use spares::*;
pub use time::*;
pub use wording::*;

/// The stable name of an entry in the data, in snake case.
pub type Id = smol_str::SmolStr;
