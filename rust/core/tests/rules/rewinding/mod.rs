//! Snapshots and replays.

pub mod melee;
mod places;
mod replays;
mod snapshots;
