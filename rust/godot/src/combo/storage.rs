//! Saves kept through Godot's own file calls.

use std::io::{self, ErrorKind};
use std::path::Path;

use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess};
use godot::global::Error as GodotError;
use godot::prelude::*;
use riposte_core::Storage;

/// In a browser, files are in memory, and Godot copies them to IndexedDB after a frame in which
/// it has written or removed one. That copy is one transaction, so a plain write is safe.
#[derive(Debug)]
pub struct EngineStorage;

impl Storage for EngineStorage {
    fn exists(&self, path: &Path) -> bool {
        FileAccess::file_exists(&text(path)) || DirAccess::dir_exists_absolute(&text(path))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        crate::data::read(&text(path)).map_err(|(code, _)| failure(code))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        checked(DirAccess::make_dir_recursive_absolute(&text(path).get_base_dir()))?;
        let mut file = FileAccess::open(&text(path), ModeFlags::WRITE)
            .ok_or_else(|| failure(FileAccess::get_open_error()))?;
        let is_stored = file.store_buffer(&PackedByteArray::from(bytes));
        file.close();
        checked(if is_stored { GodotError::OK } else { GodotError::ERR_FILE_CANT_WRITE })
    }

    /// Godot's own rename would not be copied to IndexedDB.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        if DirAccess::dir_exists_absolute(&text(from)) {
            return Err(ErrorKind::IsADirectory.into());
        }
        if !self.exists(from) {
            return Err(ErrorKind::NotFound.into());
        }
        checked(DirAccess::copy_absolute(&text(from), &text(to)))?;
        checked(DirAccess::remove_absolute(&text(from)))
    }
}

fn text(path: &Path) -> GString {
    path.to_string_lossy().as_ref().into()
}

fn checked(code: GodotError) -> io::Result<()> {
    if code == GodotError::OK { Ok(()) } else { Err(failure(code)) }
}

fn failure(code: GodotError) -> io::Error {
    match code {
        GodotError::ERR_FILE_NOT_FOUND => ErrorKind::NotFound.into(),
        GodotError::ERR_FILE_NO_PERMISSION => ErrorKind::PermissionDenied.into(),
        _ => io::Error::other(godot::global::error_string(code.ord().into()).to_string()),
    }
}
