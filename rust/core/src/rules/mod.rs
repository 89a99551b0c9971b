//! The rules of our games, one to a folder. None knows another, and `battle/layers.rs` attaches
//! them.

pub mod armor;
#[cfg(test)]
pub mod back_stab;
pub mod encounters;
pub mod forms;
pub mod hazards;
pub mod morale;
pub mod overdrive;
pub mod progression;
pub mod props;
pub mod respawn;
pub mod rolls;
