//! The two nodes that work with nothing else in the scene.

mod book;
mod catalog;
mod keepers;
mod saving;
mod tracker;

pub use book::ComboBook;
pub use keepers::Keeper;
pub use tracker::ComboTracker;
