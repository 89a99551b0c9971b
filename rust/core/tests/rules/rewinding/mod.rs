//! Snapshots and replays.

pub mod forged;
pub mod melee;
mod places;
mod replays;
mod snapshots;
