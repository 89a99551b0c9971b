//! Snapshots and replays.

mod melee;
mod places;
mod replays;
mod snapshots;
