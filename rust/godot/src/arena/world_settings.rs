//! The project settings that the default arena takes, so that a game needs no arena in each level.

use godot::classes::ProjectSettings;
use godot::prelude::*;

use super::BattleArena;

const PROPERTIES: [&str; 2] = ["view", "pixels_per_meter"];

pub fn setting(property: &str) -> Variant {
    ProjectSettings::singleton().get_setting(&format!("riposte/world/{property}"))
}

pub fn apply_to(arena: &mut Gd<BattleArena>) {
    for property in PROPERTIES {
        let value = setting(property);
        if !value.is_nil() {
            arena.set(property, &value);
        }
    }
}

#[cfg(feature = "editor")]
pub fn declare_settings() {
    use godot::register::info::PropertyHint;

    use crate::data::declare_setting;

    let pixels = f64::from(crate::host::DEFAULT_PIXELS_PER_METER).to_variant();
    declare_setting("riposte/world/view", &0.to_variant(), PropertyHint::ENUM, "Top Down,Side On");
    declare_setting(
        "riposte/world/pixels_per_meter",
        &pixels,
        PropertyHint::RANGE,
        "1,256,1,or_greater",
    );
}
