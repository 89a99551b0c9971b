//! The checker and the simulator, each on a thread that the panel looks in on every frame.

use std::thread::{self, JoinHandle};

use godot::classes::Json;
use godot::prelude::*;
use riposte_document::{Document, Place};
use riposte_workbench::{Finding, Simulation, check, to_json};

#[derive(GodotClass)]
#[class(no_init, internal, base = RefCounted)]
pub struct BattleCheck {
    thread: Option<JoinHandle<Vec<(Finding, Place)>>>,
}

#[godot_api]
impl BattleCheck {
    #[func]
    fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// The findings, each with the entry and field that it points at.
    #[func]
    fn finish(&mut self) -> Array<VarDictionary> {
        let findings = self.thread.take().map(|it| it.join().expect("the checker ran to its end"));
        let described = findings.iter().flatten().map(|(finding, place)| {
            vdict! {
                "severity" => finding.severity.id(),
                "file" => finding.file.as_str(),
                "line" => finding.line as i64,
                "message" => finding.message.as_str(),
                "section" => place.section.as_str(),
                "id" => place.id.as_str(),
                "path" => place.path.as_str(),
            }
        });
        described.collect()
    }
}

impl BattleCheck {
    pub fn start(name: String, document: Document) -> Gd<Self> {
        let thread = thread::spawn(move || {
            let built_in: Vec<_> = riposte_adventure::packs()
                .map(|it| (it.source.name, Document::new(it.source.text)))
                .collect();
            let placed = check(&name, document.text().as_bytes()).into_iter().map(|finding| {
                let other = built_in.iter().find(|(name, _)| finding.file == *name);
                let holder = other.filter(|_| finding.file != name).map_or(&document, |it| &it.1);
                let place = holder.place_at(finding.line, finding.column).unwrap_or_default();
                (finding, place)
            });
            placed.collect()
        });
        Gd::from_object(Self { thread: Some(thread) })
    }
}

/// The thread must not outlive the library.
impl Drop for BattleCheck {
    fn drop(&mut self) {
        drop(self.thread.take().map(JoinHandle::join));
    }
}

/// Letting go of it cancels the run.
#[derive(GodotClass)]
#[class(no_init, internal, base = RefCounted)]
pub struct BattleSimulation {
    running: Option<Simulation>,
}

#[godot_api]
impl BattleSimulation {
    #[func]
    fn get_progress(&self) -> f64 {
        self.running.as_ref().map_or(1.0, Simulation::progress)
    }

    #[func]
    fn is_finished(&self) -> bool {
        self.running.as_ref().is_none_or(Simulation::is_finished)
    }

    /// The report, as `riposte simulate` gives it in JSON.
    #[func]
    fn finish(&mut self) -> Variant {
        Json::parse_string(&to_json(&self.running.take().and_then(Simulation::finish)))
    }
}

impl BattleSimulation {
    pub fn watch(simulation: Simulation) -> Gd<Self> {
        Gd::from_object(Self { running: Some(simulation) })
    }
}
