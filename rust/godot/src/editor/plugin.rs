//! Starts the editor's tools, so that a project has nothing to enable.
//!
//! The tools are GDScript plugins, held as children. The editor asks its questions only of the
//! plugins that it registered itself, so this one passes them on to the panel.

use godot::classes::{
    ConfigFile, DisplayServer, EditorInterface, EditorPlugin, FileAccess, IEditorPlugin, Image,
    ImageTexture, Script, Texture2D,
};
use godot::prelude::*;

use super::addon_path;
use super::document::BattleDocument;
use super::export::BattleExportPlugin;
use crate::data::is_data;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct BattleEditorPlugin {
    exporter: Option<Gd<BattleExportPlugin>>,
    panel: Option<Gd<EditorPlugin>>,
    scene_tools: Option<Gd<EditorPlugin>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for BattleEditorPlugin {
    fn enter_tree(&mut self) {
        let hint = godot::register::info::PropertyHint::FILE;
        crate::data::declare_setting(crate::data::SETTING, &"".to_variant(), hint, "*.ron");
        crate::arena::declare_settings();
        let exporter = BattleExportPlugin::new_gd();
        self.base_mut().add_export_plugin(&exporter);
        self.exporter = Some(exporter);
        self.panel = self.start("Panel", "editor/panel/plugin.gd");
        self.scene_tools = self.start("Scene", "editor/scene/plugin.gd");
    }

    fn exit_tree(&mut self) {
        if let Some(exporter) = self.exporter.take() {
            self.base_mut().remove_export_plugin(&exporter);
        }
        for mut tool in [self.panel.take(), self.scene_tools.take()].into_iter().flatten() {
            tool.queue_free();
        }
    }

    fn has_main_screen(&self) -> bool {
        true
    }

    fn get_plugin_name(&self) -> GString {
        "Riposte".into()
    }

    /// Drawn from the SVG's text, since the editor asks before it has imported anything.
    fn get_plugin_icon(&self) -> Option<Gd<Texture2D>> {
        let mut svg = FileAccess::get_file_as_string(&addon_path("icons/BattleFighter.svg"));
        let theme = EditorInterface::singleton().get_editor_theme();
        if theme.is_some_and(|it| it.get_color("base_color", "Editor").luminance() > 0.5) {
            svg = svg.replace("#e0e0e0", "#5a5a5a");
        }
        let scale = EditorInterface::singleton().get_editor_scale();
        let mut image = Image::new_gd();
        let drawn = !svg.is_empty()
            && image.load_svg_from_string_ex(&svg).scale(scale).done() == godot::global::Error::OK;
        drawn.then(|| ImageTexture::create_from_image(&image)).flatten().map(Gd::upcast)
    }

    fn handles(&self, object: Gd<Object>) -> bool {
        object.try_cast::<Resource>().is_ok_and(|resource| is_data(&resource.get_path()))
    }

    fn edit(&mut self, object: Option<Gd<Object>>) {
        self.tell_panel("_edit", vslice![object]);
    }

    fn make_visible(&mut self, visible: bool) {
        self.tell_panel("_make_visible", vslice![visible]);
    }

    fn save_external_data(&mut self) {
        self.tell_panel("_save_external_data", &[]);
    }

    fn get_window_layout(&mut self, layout: Option<Gd<ConfigFile>>) {
        self.tell_panel("_get_window_layout", vslice![layout]);
    }

    fn set_window_layout(&mut self, layout: Option<Gd<ConfigFile>>) {
        self.tell_panel("_set_window_layout", vslice![layout]);
    }

    fn get_unsaved_status(&self, for_scene: GString) -> GString {
        let status =
            self.panel.clone().map(|mut it| it.call("_get_unsaved_status", vslice![for_scene]));
        status.and_then(|status| status.try_to().ok()).unwrap_or_default()
    }
}

#[godot_api]
impl BattleEditorPlugin {
    /// Scripts can't name an internal class, so the panel asks here.
    #[func]
    fn new_document() -> Gd<BattleDocument> {
        BattleDocument::new_gd()
    }

    /// A project may have deleted a tool that it doesn't want.
    fn start(&mut self, name: &str, script: &str) -> Option<Gd<EditorPlugin>> {
        let path = Some(addon_path(script)).filter(|path| FileAccess::file_exists(path))?;
        let mut script = try_load::<Script>(&path).ok().filter(|it| it.can_instantiate())?;
        let mut tool: Gd<EditorPlugin> = script.call("new", &[]).try_to().ok()?;
        tool.set_name(name);
        wait_for_help(&script);
        self.base_mut().add_child(&tool);
        Some(tool)
    }

    /// The borrow is given up meanwhile: the panel may switch screens, which calls back here.
    fn tell_panel(&mut self, method: &str, arguments: &[Variant]) {
        if let Some(mut panel) = self.panel.clone() {
            let _unbound = self.base_mut();
            panel.call(method, arguments);
        }
    }
}

/// A headless run may quit while the editor's thread still writes the help of a new extension, and
/// then aborts (Godot issue 111048). Clearing a script's help waits for that thread.
fn wait_for_help(script: &Gd<Script>) {
    if DisplayServer::singleton().get_name() == "headless"
        && let Some(mut editor) = EditorInterface::singleton().get_script_editor()
    {
        editor.clear_docs_from_script(script);
    }
}
