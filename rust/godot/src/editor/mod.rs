//! What only the editor uses. None of it is public API.

mod document;
mod export;
mod jobs;
mod plugin;

use godot::classes::GDExtensionManager;
use godot::prelude::*;

/// A path inside the addon, wherever the project keeps it.
fn addon_path(inside: &str) -> GString {
    let loaded = GDExtensionManager::singleton().get_loaded_extensions().to_vec();
    let ours = loaded.iter().find(|path| path.get_file() == "riposte.gdextension");
    ours.map_or_else(|| "res://addons/riposte".into(), |path| path.get_base_dir()).path_join(inside)
}
