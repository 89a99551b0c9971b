//! ComboBook and ComboTracker, which work with nothing else in the scene.

mod book;
mod catalog;
mod guests;
mod guide;
mod keys;
mod save_hooks;
mod saving;
mod storage;
mod tracker;

pub use book::ComboBook;
pub use save_hooks::SaveHook;
pub use tracker::ComboTracker;
