//! Makes RON files known to the engine: the editor lists them and gives each a UID, and a script
//! may preload one for its path. The nodes read the files themselves.

use std::cell::Cell;

use godot::classes::{IResourceFormatLoader, ResourceFormatLoader, ResourceLoader};
use godot::prelude::*;

use super::is_data;

thread_local! {
    /// The engine holds the loader itself.
    static REGISTERED: Cell<Option<InstanceId>> = const { Cell::new(None) };
}

/// The engine calls it from any thread, which is safe since it has no state.
#[derive(GodotClass)]
#[class(tool, init, internal, base = ResourceFormatLoader)]
struct BattleFileLoader;

#[godot_api]
impl IResourceFormatLoader for BattleFileLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        [GString::from("ron")].into()
    }

    fn handles_type(&self, type_: StringName) -> bool {
        type_ == "Resource"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        if is_data(&path) { "Resource".into() } else { GString::new() }
    }

    fn load(&self, _: GString, _: GString, _: bool, _: i32) -> Variant {
        Resource::new_gd().to_variant()
    }
}

/// This must come before the first scan of a project, or that scan learns no UID of a RON file.
/// A script's loader is registered after it.
pub fn register() {
    let loader = BattleFileLoader::new_gd();
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    REGISTERED.set(Some(loader.instance_id()));
}

pub fn unregister() {
    if let Some(id) = REGISTERED.take() {
        let loader = Gd::<ResourceFormatLoader>::from_instance_id(id);
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
}
