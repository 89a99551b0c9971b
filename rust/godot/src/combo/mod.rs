//! The two nodes that work with nothing else in the scene.

mod book;
mod catalog;
mod saving;
mod tracker;

pub use book::ComboBook;
pub use tracker::ComboTracker;
