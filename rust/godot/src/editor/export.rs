//! Puts every RON file of the project into an export, with no filter to set, and leaves the
//! editor's tools out.

use godot::classes::{EditorExportPlugin, FileAccess, IEditorExportPlugin};
use godot::prelude::*;

use super::addon_path;
use crate::data_file::{files_under, is_data};

const LOADER: &str = "battle_data_loader.gd";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorExportPlugin)]
pub struct BattleExportPlugin {
    #[init(val = ["editor/", "icons/"].map(addon_path))]
    editor_only: [GString; 2],
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for BattleExportPlugin {
    /// Exporters run in the order of their names, and "GDScript" packs any script that it sees.
    fn get_name(&self) -> GString {
        "BattleRiposte".into()
    }

    /// A path in a property is no dependency, so an export of chosen scenes would miss it.
    /// It would miss the loader too, which the engine looks for as it starts.
    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        let loader = Some(addon_path(LOADER)).filter(|path| FileAccess::file_exists(path));
        for path in files_under(&"res://".into()).into_iter().chain(loader) {
            self.base_mut().add_file(&path, &FileAccess::get_file_as_bytes(&path), false);
        }
    }

    fn export_file(&mut self, path: GString, _: GString, _: PackedStringArray) {
        let is_added = is_data(&path) || path.get_file() == LOADER;
        if is_added || self.editor_only.iter().any(|folder| path.begins_with(folder)) {
            self.base_mut().skip();
        }
    }

    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}
