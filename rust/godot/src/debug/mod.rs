//! Looking into a running fight: the overlay, the debugger's tab and the monitors.

mod monitors;
mod overlay;
#[cfg(feature = "editor")]
mod reloads;
mod remote;
mod report;
#[cfg(feature = "editor")]
mod tab;
mod view;
mod watcher;

use godot::classes::Os;
use godot::prelude::*;

use crate::engine::node::in_editor;

fn is_debug_game() -> bool {
    !in_editor() && Os::singleton().is_debug_build()
}

pub fn start() {
    if is_debug_game() {
        monitors::add_monitors();
        remote::listen();
    }
}

pub fn frame() {
    #[cfg(feature = "editor")]
    crate::data::live::poll();
    remote::report();
}

/// The engine must hold none of our callables once the library is unloaded.
pub fn stop() {
    if is_debug_game() {
        monitors::remove_monitors();
        remote::hang_up();
    }
}
