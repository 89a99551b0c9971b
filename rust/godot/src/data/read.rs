//! Reads a designer's RON through Godot, so that it is found inside an export too.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess, ResourceUid};
use godot::global::Error as GodotError;
use godot::prelude::*;
use riposte_core::Rules;

/// Just past what the core accepts, so that a huge file is refused without being read whole.
const MOST_BYTES: u64 = 5 << 20;

struct Parsed {
    bytes: Vec<u8>,
    rules: Arc<Rules>,
}

/// A wave of enemies that share a bestiary parses it once.
static PARSED: Mutex<BTreeMap<String, Parsed>> = Mutex::new(BTreeMap::new());

/// The path behind a `uid://`, which is what the editor stores so that files can be moved.
pub fn resolve(path: &GString) -> Result<GString, String> {
    if !path.begins_with("uid://") {
        return Ok(path.clone());
    }
    let uids = ResourceUid::singleton();
    let id = uids.text_to_id(path);
    let found = uids.has_id(id).then(|| uids.get_id_path(id));
    found.ok_or_else(|| format!("{path}: no file has this UID any more"))
}

pub fn is_data(path: &GString) -> bool {
    path.get_extension().to_lower() == "ron"
}

/// The RON files at any depth, without those that the editor ignores.
pub fn files_under(folder: &GString) -> Vec<GString> {
    if FileAccess::file_exists(&folder.path_join(".gdignore")) {
        return Vec::new();
    }
    let inside = |names: PackedStringArray| {
        let shown = names.to_vec().into_iter().filter(|name| !name.begins_with("."));
        shown.map(|name| folder.path_join(&name))
    };
    let deeper = inside(DirAccess::get_directories_at(folder)).flat_map(|it| files_under(&it));
    inside(DirAccess::get_files_at(folder)).filter(is_data).chain(deeper).collect()
}

pub fn read(path: &GString) -> Result<Vec<u8>, (GodotError, String)> {
    let Some(mut file) = FileAccess::open(path, ModeFlags::READ) else {
        return Err(match FileAccess::get_open_error() {
            GodotError::ERR_FILE_NOT_FOUND => {
                (GodotError::ERR_FILE_NOT_FOUND, format!("{path}: there is no such file"))
            }
            _ => (GodotError::ERR_FILE_CANT_OPEN, format!("{path}: the file can't be opened")),
        });
    };
    let length = file.get_length().min(MOST_BYTES);
    Ok(file.get_buffer(length as i64).to_vec())
}

/// An empty path is the project's data, or with none the built-in data.
pub fn load_rules(path: &GString) -> Result<Arc<Rules>, String> {
    let path = &if path.is_empty() { super::project_path() } else { path.clone() };
    if path.is_empty() {
        return Ok(Rules::built_in());
    }
    let path = resolve(path)?;
    let (name, bytes) = (path.to_string(), read(&path).map_err(|(_, cause)| cause)?);
    let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = parsed.get(&name).filter(|known| known.bytes == bytes) {
        return Ok(Arc::clone(&known.rules));
    }
    let rules = riposte_adventure::load(&name, &bytes).map_err(|error| error.to_string())?;
    parsed.insert(name, Parsed { bytes, rules: Arc::clone(&rules) });
    Ok(rules)
}
