//! The project setting that names the data of every node that names none.

use std::sync::{Arc, Mutex, PoisonError};

use godot::classes::ProjectSettings;
use godot::prelude::*;
use riposte_core::Rules;

use super::load_rules;

pub const SETTING: &str = "riposte/data/file";

/// Empty for the built-in data.
pub fn project_path() -> GString {
    ProjectSettings::singleton().get_setting(SETTING).try_to().unwrap_or_default()
}

/// The project's data, and its fault. While it has one, the last that loaded stays in use, or else
/// the built-in data. Every node asks, so a fault is logged only the first time.
pub fn project_data() -> (Arc<Rules>, Option<String>) {
    static LAST: Mutex<Option<(Arc<Rules>, Option<String>)>> = Mutex::new(None);
    let loaded = load_rules(&GString::new());
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    let (rules, logged) = last.take().unwrap_or_else(|| (Rules::built_in(), None));
    let now = match loaded {
        Ok(rules) => (rules, None),
        Err(fault) => (rules, Some(fault)),
    };
    if let Some(fault) =
        now.1.as_ref().filter(|_| now.1 != logged && !crate::engine::node::in_editor())
    {
        godot_error!("The data file in Project Settings, {SETTING}: {fault}");
    }
    last.insert(now).clone()
}

pub fn project_rules() -> Arc<Rules> {
    project_data().0
}

/// Lists a setting in Project Settings.
#[cfg(feature = "editor")]
pub fn declare_setting(
    name: &str,
    default: &Variant,
    hint: godot::register::info::PropertyHint,
    details: &str,
) {
    let mut settings = ProjectSettings::singleton();
    if !settings.has_setting(name) {
        settings.set_setting(name, default);
    }
    settings.set_initial_value(name, default);
    settings.set_as_basic(name, true);
    let info = vdict! {
        "name" => name,
        "type" => default.get_type().ord(),
        "hint" => hint.ord(),
        "hint_string" => details,
    };
    settings.add_property_info(&info);
}
