//! The game's end of the debugger. It sends `riposte:report` between the editor's `riposte:watch`,
//! which carries the filter, and its `riposte:rest`.

use std::cell::RefCell;

use godot::classes::EngineDebugger;
use godot::prelude::*;

use super::watcher::{EVERYTHING, Watcher, Wishes};

pub const CAPTURE: &str = "riposte";
pub const REPORT: &str = "riposte:report";
const MOST_FIGHTERS: usize = 30;
const MOST_HITS: usize = 30;

thread_local! {
    static WATCH: RefCell<Option<(Watcher, Wishes)>> = RefCell::default();
}

pub fn listen() {
    let mut debugger = EngineDebugger::singleton();
    if debugger.is_active() {
        let capture = Callable::from_fn("capture", |args| match args {
            [message, data] => obey(&message.to_string(), &data.try_to().unwrap_or_default()),
            _ => false,
        });
        debugger.register_message_capture(CAPTURE, &capture);
    }
}

pub fn hang_up() {
    WATCH.take();
    if EngineDebugger::singleton().has_capture(CAPTURE) {
        EngineDebugger::singleton().unregister_message_capture(CAPTURE);
    }
}

fn obey(message: &str, data: &VarArray) -> bool {
    match message {
        "watch" => {
            let wishes = Wishes {
                sections: EVERYTHING,
                most_fighters: MOST_FIGHTERS,
                most_hits: MOST_HITS,
                filter: data.get(0).map(|filter| filter.to_string()).unwrap_or_default(),
            };
            let watcher = WATCH.take().map(|(watcher, _)| watcher).unwrap_or_default();
            WATCH.set(Some((watcher, wishes)));
        }
        "rest" => WATCH.set(None),
        _ => return false,
    }
    true
}

pub fn report() {
    let report = WATCH.with_borrow_mut(|watch| {
        let ((watcher, wishes), arenas) = (watch.as_mut()?, crate::arena::all());
        watcher.listen_to(&arenas);
        watcher.is_due().then(|| watcher.report(&arenas, wishes))
    });
    if let Some(report) = report {
        EngineDebugger::singleton().send_message(REPORT, &report.pack());
    }
}
