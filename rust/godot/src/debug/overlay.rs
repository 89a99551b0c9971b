//! BattleOverlay: draws a report of the fight over the running game.

use godot::classes::control::{GrowDirection, LayoutPreset};
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::classes::{
    CanvasLayer, ICanvasLayer, InputEvent, InputMap, ProjectSettings, VBoxContainer,
};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use super::report::Report;
use super::view::View;
use super::watcher::{self, MOST_ROWS, Watcher, Wishes};
use crate::arena::BattleArena;
use crate::engine::lifetime::notified;
use crate::engine::node::{ancestors, in_editor};
use crate::values::{text, warnings};

const MARGIN: i32 = 8;

/// Shows the inside of a fight over the game.
///
/// It lists each player's string and hints, each fighter's state, move, health, poise and effects,
/// and the latest hits with every factor of their damage. The debugger's Riposte tab shows the
/// same.
///
/// Under a [BattleArena] it shows that arena, and elsewhere all of them. It works in exports too.
/// While it is hidden it does nothing, and hears no hits.
#[derive(GodotClass)]
#[class(tool, base = CanvasLayer)]
pub struct BattleOverlay {
    /// The input action that shows and hides it. Empty leaves that to your script.
    #[export]
    toggle_action: StringName,
    /// Which tables it shows: a sum of [constant SECTION_STRINGS], [constant SECTION_FIGHTERS] and
    /// [constant SECTION_HITS].
    #[export_group(name = "Contents")]
    #[export(flags = (Strings = 1, Fighters = 2, Hits = 4))]
    sections: i64,
    /// Only the rows that hold this text are shown, such as a body's name, a state or an effect.
    #[export]
    filter: GString,
    /// The most fighters to list for an arena. Of a crowd, it picks those nearest to the player.
    #[export(range = (1.0, 200.0, 1.0))]
    max_fighters: i64,
    /// How many of the latest hits to list.
    #[export(range = (1.0, 200.0, 1.0))]
    max_hits: i64,
    /// The corner of the screen that it stands in, such as `CORNER_TOP_LEFT`.
    #[export_group(name = "Look")]
    #[export(enum = (Top_Left = 0, Top_Right = 1, Bottom_Right = 2, Bottom_Left = 3))]
    corner: i64,
    /// The size of its text.
    #[export(range = (8.0, 64.0, 1.0, suffix = "px"))]
    font_size: i64,
    open: Option<(Watcher, View)>,
    follows_visibility: bool,
    base: Base<CanvasLayer>,
}

#[godot_api]
impl ICanvasLayer for BattleOverlay {
    fn init(base: Base<CanvasLayer>) -> Self {
        base.to_init_gd().set_layer(100);
        base.to_init_gd().set_process_mode(ProcessMode::ALWAYS);
        Self {
            toggle_action: StringName::default(),
            sections: watcher::EVERYTHING,
            filter: GString::new(),
            max_fighters: 8,
            max_hits: 6,
            corner: 0,
            font_size: 13,
            open: None,
            follows_visibility: false,
            base,
        }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| match what {
            NodeNotification::POST_ENTER_TREE if !in_editor() => {
                if !std::mem::replace(&mut this.follows_visibility, true) {
                    this.signals().visibility_changed().connect_self(Self::follow_visibility);
                }
                this.follow_visibility();
            }
            NodeNotification::EXIT_TREE => this.close(),
            NodeNotification::INTERNAL_PROCESS => this.refresh(),
            _ => {}
        });
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if !in_editor() && self.has_action() && event.is_action_pressed(&self.toggle_action) {
            let shown = self.base().is_visible();
            self.base_mut().set_visible(!shown);
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "toggle_action" {
            property.hint_info.hint = PropertyHint::INPUT_NAME;
            property.hint_info.hint_string = "loose_mode".into();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let action = &self.toggle_action;
        let no_action = format!(
            "There is no input action \"{action}\". Add it in Project Settings > Input Map, or \
             clear Toggle Action."
        );
        let empty = "It has nothing to show. Tick one of the Sections.".to_owned();
        let faults = [
            (!action.is_empty() && !self.has_action()).then_some(no_action),
            (self.sections & watcher::EVERYTHING == 0).then_some(empty),
        ];
        warnings(faults.into_iter().flatten())
    }
}

#[godot_api]
impl BattleOverlay {
    /// Each player's string, the combos that it can become, and the last miss.
    #[constant]
    const SECTION_STRINGS: i64 = watcher::STRINGS;
    /// Each fighter's state, move, health, poise and effects.
    #[constant]
    const SECTION_FIGHTERS: i64 = watcher::FIGHTERS;
    /// The latest hits, with the factors of their damage.
    #[constant]
    const SECTION_HITS: i64 = watcher::HITS;

    /// What it shows, as of now, with tabs between the columns: for a log or a bug report. It is
    /// empty while the overlay is hidden. The wording may change between versions.
    #[func]
    fn get_text(&mut self) -> GString {
        text(&self.report().unwrap_or_default().text())
    }
}

impl BattleOverlay {
    /// The editor's own input map lacks the project's actions.
    fn has_action(&self) -> bool {
        match in_editor() {
            true => {
                ProjectSettings::singleton().has_setting(&format!("input/{}", self.toggle_action))
            }
            false => InputMap::singleton().has_action(&self.toggle_action),
        }
    }

    fn arenas(&self) -> Vec<Gd<BattleArena>> {
        let own = ancestors(&self.base()).find_map(|node| node.try_cast().ok());
        own.map_or_else(crate::arena::all, |arena| vec![arena])
    }

    fn follow_visibility(&mut self) {
        if !self.base().is_visible() || !self.base().is_inside_tree() {
            self.close();
        } else if self.open.is_none() {
            let (mut watcher, view) =
                (Watcher::default(), View::new(VBoxContainer::new_alloc().upcast()));
            watcher.listen_to(&self.arenas());
            self.base_mut().add_child_ex(&view.panel).internal(InternalMode::FRONT).done();
            self.base_mut().set_process_internal(true);
            self.open = Some((watcher, view));
        }
    }

    fn close(&mut self) {
        if let Some((_, mut view)) = self.open.take() {
            self.base_mut().set_process_internal(false);
            view.panel.hide();
            view.panel.queue_free();
        }
    }

    fn report(&mut self) -> Option<Report> {
        let rows = |count: i64| count.clamp(1, MOST_ROWS as i64) as usize;
        let wishes = Wishes {
            sections: self.sections,
            most_fighters: rows(self.max_fighters),
            most_hits: rows(self.max_hits),
            filter: self.filter.to_string(),
        };
        let arenas = self.arenas();
        Some(self.open.as_mut()?.0.report(&arenas, &wishes))
    }

    fn refresh(&mut self) {
        let arenas = self.arenas();
        let Some((watcher, _)) = &mut self.open else { return };
        watcher.listen_to(&arenas);
        let report = watcher.is_due().then(|| self.report()).flatten();
        let Some((report, (_, view))) = report.zip(self.open.as_mut()) else { return };
        view.show(report, self.font_size.clamp(1, 256) as i32);
        let (begin, end) = (GrowDirection::BEGIN, GrowDirection::END);
        let (preset, across, down) = match self.corner {
            1 => (LayoutPreset::TOP_RIGHT, begin, end),
            2 => (LayoutPreset::BOTTOM_RIGHT, begin, begin),
            3 => (LayoutPreset::BOTTOM_LEFT, end, begin),
            _ => (LayoutPreset::TOP_LEFT, end, end),
        };
        view.panel.set_h_grow_direction(across);
        view.panel.set_v_grow_direction(down);
        view.panel.set_anchors_and_offsets_preset_ex(preset).margin(MARGIN).done();
    }
}
