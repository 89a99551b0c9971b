//! Riposte's GDExtension: thin Godot nodes over `riposte-core`.
//!
//! Scripts may call any node from any signal, so no node or host is ever borrowed while a signal
//! is emitted. Methods take `this: Gd<Self>` and bind briefly. Setters and notifications, which
//! gdext always binds, give the borrow up through [`engine::node::unbound`].

mod adventure;
mod arena;
mod body;
mod combo;
mod crowd;
mod data;
mod debug;
#[cfg(feature = "editor")]
mod editor;
mod effects;
mod enemy;
mod engine;
mod fighter;
mod host;
mod input;
mod inspector;
mod node_setters;
mod places;
mod save_key;
mod space;
mod tactics;
mod values;
mod wiring;

use godot::prelude::*;

#[cfg(all(target_env = "msvc", not(target_feature = "crt-static")))]
compile_error!(
    "players would need the Visual C++ runtime: add `-Ctarget-feature=+crt-static` to RUSTFLAGS"
);

struct Riposte;

#[gdextension]
unsafe impl ExtensionLibrary for Riposte {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Scene => data::loader::register(),
            InitStage::MainLoop => {
                engine::names::start();
                debug::start();
            }
            _ => {}
        }
    }

    fn on_main_loop_frame() {
        debug::frame();
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            data::loader::unregister();
        }
        if stage == InitStage::MainLoop {
            engine::signals::drop_postponed();
            debug::stop();
            engine::names::stop();
        }
    }
}
