//! Snapshots and replays.

mod forged;
pub mod melee;
mod places;
mod replays;
mod snapshots;
