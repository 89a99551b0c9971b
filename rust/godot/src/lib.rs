//! Riposte's GDExtension: thin Godot nodes over `riposte-core`.
//!
//! Scripts may call any node from any signal, so no node or stage is ever borrowed while a signal
//! is emitted. Methods take `this: Gd<Self>` and bind briefly. Setters and notifications, which
//! gdext always binds, give the borrow up through [`node::unbound`].

mod arena;
mod body;
mod combo;
mod data_file;
mod debug;
#[cfg(feature = "editor")]
mod editor;
mod effects;
mod enemy;
mod fighter;
#[cfg(feature = "editor")]
mod help;
mod node;
mod regions;
mod signals;
mod stage;
mod values;
mod wiring;

use godot::prelude::*;

struct Riposte;

#[gdextension]
unsafe impl ExtensionLibrary for Riposte {
    fn on_stage_init(stage: InitStage) {
        match stage {
            #[cfg(feature = "editor")]
            InitStage::Editor => help::register(),
            InitStage::MainLoop => debug::start(),
            _ => {}
        }
    }

    fn on_main_loop_frame() {
        debug::frame();
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::MainLoop {
            debug::stop();
        }
    }
}
