//! The rules of our games, one to a folder.

pub mod armor;
pub mod encounters;
pub mod forms;
pub mod hazards;
pub mod morale;
pub mod overdrive;
pub mod places;
pub mod props;
pub mod respawn;
pub mod rolls;
pub mod tactics;
