//! The RON files in which designers write their own moves, enemies and items.

#[cfg(feature = "editor")]
pub mod live;
pub mod loader;
mod project;
mod read;

use std::sync::Arc;

use godot::prelude::*;
pub use project::*;
pub use read::{files_under, is_data, load_rules, read, resolve};
use riposte_core::Rules;

/// A node's data file. A file that fails leaves the rules before it in use.
pub struct DataFile {
    pub path: GString,
    pub rules: Arc<Rules>,
    pub fault: Option<String>,
}

impl Default for DataFile {
    fn default() -> Self {
        let (rules, fault) = project_data();
        Self { path: GString::new(), rules, fault }
    }
}

impl DataFile {
    /// Says whether it loaded. The editor shows a fault as a warning instead of logging it.
    pub fn load(&mut self, path: GString, call: crate::engine::call::CallSite) -> bool {
        #[cfg(feature = "editor")]
        if let Some((rules, fault)) = live::watch(call.node, call.member, &path) {
            *self = Self { path, rules, fault: Some(fault) };
            return true;
        }
        if path.is_empty() {
            *self = Self::default();
            return true;
        }
        let loaded = load_rules(&path);
        self.path = path;
        self.fault = loaded.map(|rules| self.rules = rules).err();
        self.fault
            .iter()
            .filter(|_| !crate::engine::node::in_editor())
            .for_each(|fault| call.fail(fault));
        self.fault.is_none()
    }

    /// The file as it is on disk now, for a configuration warning.
    pub fn fresh(&self) -> Result<Arc<Rules>, String> {
        load_rules(&self.path)
            .map_err(|fault| format!("{fault}\nMend the file, or clear the path."))
    }
}
