//! Looking into a running fight: the overlay, the debugger's tab, the monitors and live reload.

mod arenas;
#[cfg(feature = "editor")]
pub mod live_data;
mod overlay;
mod remote;
mod report;
#[cfg(feature = "editor")]
mod tab;
mod view;
mod watcher;

pub use arenas::arena_entered;
use godot::classes::Os;
use godot::prelude::*;

use crate::node::in_editor;

fn is_debug_game() -> bool {
    !in_editor() && Os::singleton().is_debug_build()
}

pub fn start() {
    if is_debug_game() {
        arenas::add_monitors();
        remote::listen();
    }
}

pub fn frame() {
    #[cfg(feature = "editor")]
    live_data::poll();
    remote::report();
}

/// The engine must hold none of our callables once the library is unloaded.
pub fn stop() {
    if is_debug_game() {
        arenas::remove_monitors();
        remote::hang_up();
    }
}
