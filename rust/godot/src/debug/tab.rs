//! The editor's end of the debugger: a Riposte tab in each session.

use std::collections::HashMap;

use godot::classes::control::SizeFlags;
use godot::classes::{
    Button, DisplayServer, EditorDebuggerPlugin, EditorDebuggerSession, EditorPlugin,
    HBoxContainer, HFlowContainer, IEditorDebuggerPlugin, IEditorPlugin, Label, LineEdit,
    ScrollContainer, VBoxContainer,
};
use godot::prelude::*;

use super::remote::{CAPTURE, REPORT};
use super::report::Report;
use super::view::View;
use crate::engine::node::Link;
use crate::values::text;

const NO_GAME: &str = "Run the game to see its fight.";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct BattleDebuggerHost {
    debugger: Option<Gd<BattleDebugger>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for BattleDebuggerHost {
    fn enter_tree(&mut self) {
        let debugger = BattleDebugger::new_gd();
        self.base_mut().add_debugger_plugin(&debugger);
        self.debugger = Some(debugger);
    }

    fn exit_tree(&mut self) {
        if let Some(debugger) = self.debugger.take() {
            self.base_mut().remove_debugger_plugin(&debugger);
        }
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorDebuggerPlugin)]
struct BattleDebugger {
    tabs: HashMap<i32, Link<BattleDebuggerTab>>,
    base: Base<EditorDebuggerPlugin>,
}

#[godot_api]
impl IEditorDebuggerPlugin for BattleDebugger {
    fn has_capture(&self, capture: GString) -> bool {
        capture == CAPTURE
    }

    fn setup_session(&mut self, id: i32) {
        let Some(mut session) = self.base_mut().get_session(id) else { return };
        let tab = BattleDebuggerTab::of(&session);
        session.add_session_tab(&tab);
        self.tabs.insert(id, Link::to(&tab));
    }

    fn capture(&mut self, message: GString, data: VarArray, id: i32) -> bool {
        let tab = self.tabs.get(&id).and_then(|tab| tab.get()).filter(|_| message == REPORT);
        let Some((mut tab, report)) = tab.zip(Report::unpack(&data)) else { return false };
        tab.bind_mut().show(report);
        true
    }
}

#[derive(GodotClass)]
#[class(tool, no_init, internal, base = VBoxContainer)]
struct BattleDebuggerTab {
    session: Link<EditorDebuggerSession>,
    filter: Gd<LineEdit>,
    hold: Gd<Button>,
    status: Gd<Label>,
    view: View,
    shown: Report,
    base: Base<VBoxContainer>,
}

#[godot_api]
impl BattleDebuggerTab {
    #[func]
    fn get_text(&self) -> GString {
        text(&self.shown.text())
    }

    #[func]
    fn copy(&self) {
        DisplayServer::singleton().clipboard_set(&self.get_text());
    }

    fn of(session: &Gd<EditorDebuggerSession>) -> Gd<Self> {
        let mut filter = LineEdit::new_alloc();
        filter.set_placeholder("Filter by name, state or effect");
        filter.set_clear_button_enabled(true);
        filter.set_h_size_flags(SizeFlags::EXPAND_FILL);
        let mut hold = button("Hold", "Keep these figures on show while the game goes on.");
        hold.set_toggle_mode(true);
        let mut copy = button("Copy", "Copy the tables as text.");
        let mut status = Label::new_alloc();
        status.set_h_size_flags(SizeFlags::EXPAND_FILL);
        let mut bar = HBoxContainer::new_alloc();
        bar.add_child(&filter);
        bar.add_child(&hold);
        bar.add_child(&copy);
        bar.add_child(&status);

        let mut view = View::new(HFlowContainer::new_alloc().upcast());
        view.panel.set_h_size_flags(SizeFlags::EXPAND_FILL);
        view.panel.set_v_size_flags(SizeFlags::EXPAND_FILL);
        let mut scroll = ScrollContainer::new_alloc();
        scroll.set_v_size_flags(SizeFlags::EXPAND_FILL);
        scroll.add_child(&view.panel);

        let mut tab = Gd::from_init_fn(|base| Self {
            session: Link::to(session),
            filter: filter.clone(),
            hold,
            status,
            view,
            shown: Report::default(),
            base,
        });
        tab.set_name("Riposte");
        tab.add_child(&bar);
        tab.add_child(&scroll);
        // By name, since gdext warns of typed connections that are left when the editor quits.
        let tell_game = tab.callable("tell_game");
        copy.connect("pressed", &tab.callable("copy"));
        filter.connect("text_changed", &tell_game.unbind(1));
        tab.connect("visibility_changed", &tell_game);
        for signal in ["started", "stopped"] {
            session.clone().connect(signal, &tell_game);
        }
        tab.bind_mut().status.set_text(NO_GAME);
        tab
    }

    /// The game reports only while somebody is looking.
    #[func]
    fn tell_game(&mut self) {
        let Some(mut session) = self.session.get().filter(|it| it.is_active()) else {
            return self.status.set_text(NO_GAME);
        };
        self.status.set_text("");
        let watches = self.base().is_visible_in_tree();
        let message = format!("{CAPTURE}:{}", if watches { "watch" } else { "rest" });
        session.send_message_ex(&message).data(&varray![&self.filter.get_text()]).done();
    }

    fn show(&mut self, report: Report) {
        if !self.hold.is_pressed() {
            let size = self.base().get_theme_font_size_ex("font_size").theme_type("Label").done();
            self.view.show(report.clone(), size);
            self.shown = report;
        }
    }
}

fn button(label: &str, tip: &str) -> Gd<Button> {
    let mut button = Button::new_alloc();
    button.set_name(label);
    button.set_text(label);
    button.set_tooltip_text(tip);
    button
}
