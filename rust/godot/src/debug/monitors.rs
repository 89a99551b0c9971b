//! The arenas' figures among Godot's monitors.

use godot::classes::Performance;
use godot::prelude::*;

use crate::arena::all;
use crate::host::Host;

type Measure = fn(&Host) -> f64;

const MONITORS: [(&str, Measure); 3] = [
    // The editor shows a monitor as a whole number.
    ("Riposte/Step time (usec)", |host| host.step_time.as_secs_f64() * 1e6),
    ("Riposte/Fighters", |host| host.fighter_nodes().count() as f64),
    ("Riposte/Projectiles", |host| host.battle.projectiles().count() as f64),
];

pub fn add_monitors() {
    for (id, measure) in MONITORS {
        let total = Callable::from_fn(id, move |_| {
            all().iter().filter_map(|it| it.bind().shared().read(measure)).fold(0.0, |a, b| a + b)
        });
        Performance::singleton().add_custom_monitor(id, &total);
    }
}

pub fn remove_monitors() {
    let mut performance = Performance::singleton();
    for (id, _) in MONITORS {
        if performance.has_custom_monitor(id) {
            performance.remove_custom_monitor(id);
        }
    }
}
