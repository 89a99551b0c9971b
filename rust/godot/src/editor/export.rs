//! Puts the project's RON files into an export unless its preset excludes them, leaves the
//! editor's tools out, and has a web export load extensions.

use godot::classes::editor_export_preset::{ExportFilter, FileExportMode};
use godot::classes::{
    EditorExportPlatform, EditorExportPlugin, EditorExportPreset, FileAccess, IEditorExportPlugin,
};
use godot::prelude::*;

use super::addon_path;
use crate::data::{files_under, is_data};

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
    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        let preset = self.base().get_export_preset();
        for path in files_under(&"res://".into()) {
            if !preset.as_ref().is_some_and(|preset| excludes(preset, &path)) {
                self.base_mut().add_file(&path, &FileAccess::get_file_as_bytes(&path), false);
            }
        }
    }

    fn supports_platform(&self, _: Option<Gd<EditorExportPlatform>>) -> bool {
        true
    }

    /// It is off in a new preset, and the game would then start without any of the nodes.
    fn get_export_options_overrides(
        &self,
        platform: Option<Gd<EditorExportPlatform>>,
    ) -> AnyDictionary {
        let is_web = platform.is_some_and(|it| it.get_os_name() == "Web");
        let mut overrides = VarDictionary::new();
        if is_web {
            overrides.set("variant/extensions_support", true);
        }
        overrides.upcast_any_dictionary()
    }

    fn export_file(&mut self, path: GString, _: GString, _: PackedStringArray) {
        if is_data(&path) || self.editor_only.iter().any(|folder| path.begins_with(folder)) {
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

/// The engine applies none of this to a file that a plugin adds.
fn excludes(preset: &Gd<EditorExportPreset>, path: &GString) -> bool {
    let spellings = [path.clone(), path.trim_prefix("res://")];
    let filters = preset.get_exclude_filter().to_string();
    let matches = |filter: &str| spellings.iter().any(|it| it.matchn_glob(filter.trim()));
    let is_left_out = match preset.get_export_filter() {
        ExportFilter::EXCLUDE_SELECTED_RESOURCES => preset.has_export_file(path),
        ExportFilter::EXPORT_CUSTOMIZED => is_removed(preset, path),
        _ => false,
    };
    is_left_out || filters.split(',').any(matches)
}

/// In a preset for a dedicated server, a file with no mode of its own has its nearest folder's.
fn is_removed(preset: &Gd<EditorExportPreset>, path: &GString) -> bool {
    let path = path.to_string();
    let folders = path.rmatch_indices('/').map(|(at, _)| &path[..=at]);
    let mut modes =
        [path.as_str()].into_iter().chain(folders).map(|it| preset.get_file_export_mode(it));
    modes.find(|mode| *mode != FileExportMode::NOT_CUSTOMIZED) == Some(FileExportMode::REMOVE)
}
