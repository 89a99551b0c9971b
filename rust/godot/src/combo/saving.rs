//! A ComboBook's saves.

use std::io::ErrorKind;

use godot::classes::{Engine, ProjectSettings};
use godot::global::Error as GodotError;
use godot::prelude::*;
use riposte_adventure::SAVE_SECTIONS;
use riposte_core::{Book, Disk, SaveError, SaveFile, Storage};

use super::ComboBook;
use super::storage::EngineStorage;
use crate::data;
use crate::engine::call::CallSite;
use crate::engine::node::Link;
use crate::engine::signals::{Signals, is_emitting, may_emit};

type Failure = (GodotError, String);

#[godot_api(secondary)]
impl ComboBook {
    /// Saves the style, the specialty, experience, mastery and forms, with any [BattleAdventure] that
    /// uses this book and all else that the last load held. It makes any missing folders. The save that
    /// was there becomes the backup, and if this book never read it, it is also kept with
    /// `.replaced1` or the next free number. A file that is damaged or newer is never overwritten:
    /// see [method restore_backup] and [method set_save_aside]. Online, the book of another peer's
    /// fighter saves nothing, and returns `ERR_UNAUTHORIZED`.
    #[func(gd_self)]
    fn save_progress(this: Gd<Self>, path: GString) -> GodotError {
        if !CallSite::on(&this, "save_progress").is_on_right_thread() {
            return GodotError::ERR_BUSY;
        }
        // An autosave while the scene sets itself up must not take the slot from the load to come.
        let is_early =
            is_emitting() && this.bind().first_frame == Engine::singleton().get_process_frames();
        if is_early && file_at(&path).is_ok_and(|file| file.is_unread_by(&this.bind().book)) {
            let me = Link::to(&this);
            let save = move |_: &[&Variant]| _ = me.get().map(|it| Self::save_now(it, &path));
            Callable::from_fn("save_progress", save).call_deferred(&[]);
            return GodotError::OK;
        }
        Self::save_now(this, &path)
    }

    /// Loads a save. It returns `ERR_FILE_NOT_FOUND` without logging, `ERR_FILE_CORRUPT` for a
    /// damaged save and `ERR_FILE_UNRECOGNIZED` for a newer format. Then nothing has changed, and
    /// [method get_errors] has the cause.
    #[func(gd_self)]
    fn load_progress(this: Gd<Self>, path: GString) -> GodotError {
        Self::load(this, "load_progress", |book| {
            book.load_checked_save(
                &path.to_string(),
                &data::read(&resolved(&path)?)?,
                SAVE_SECTIONS,
            )
            .map_err(failure)
        })
    }

    /// Whether the save at this path has a backup that loads.
    #[func]
    fn has_backup(&self, path: GString) -> bool {
        file_at(&path).is_ok_and(|file| file.has_backup())
    }

    /// Keeps the save as [method set_save_aside] would, puts its backup in its place, and loads
    /// that.
    #[func(gd_self)]
    fn restore_backup(this: Gd<Self>, path: GString) -> GodotError {
        Self::load(this, "restore_backup", |book| {
            file_at(&path)?.restore_backup(book).map_err(failure)
        })
    }

    /// Renames the save, adding `.kept1` or the next free number, so that a new one can be made.
    #[func(gd_self)]
    fn set_save_aside(this: Gd<Self>, path: GString) -> GodotError {
        let renamed = file_at(&path).and_then(|file| file.set_aside().map_err(failure));
        Self::report(this, "set_save_aside", renamed.map(|_| Signals::default()))
    }

    /// The text of a save, to keep inside a save of your own.
    #[func(gd_self)]
    fn get_save_text(this: Gd<Self>) -> GString {
        if !CallSite::on(&this, "get_save_text").is_on_right_thread() {
            return GString::new();
        }
        crate::values::text(&Self::gathered(&this).save_text())
    }

    /// Loads text from [method get_save_text], with the errors of [method load_progress].
    #[func(gd_self)]
    fn load_save_text(this: Gd<Self>, text: GString) -> GodotError {
        Self::load(this, "load_save_text", |book| {
            book.load_checked_save("the text", text.to_string().as_bytes(), SAVE_SECTIONS)
                .map_err(failure)
        })
    }
}

impl ComboBook {
    fn save_now(this: Gd<Self>, path: &GString) -> GodotError {
        if Self::is_guest(&this) {
            return GodotError::ERR_UNAUTHORIZED;
        }
        let book = Self::gathered(&this);
        let stored = file_at(path).and_then(|file| file.store(&book).map_err(failure));
        Self::report(this, "save_progress", stored.map(|()| Signals::default()))
    }

    fn load(
        this: Gd<Self>,
        method: &'static str,
        load: impl FnOnce(&mut Book) -> Result<(), Failure>,
    ) -> GodotError {
        if !may_emit(CallSite::on(&this, method)) {
            return GodotError::ERR_BUSY;
        }
        let loaded = Self::replace(this.clone(), load);
        Self::report(this, method, loaded)
    }

    fn report(
        mut this: Gd<Self>,
        method: &'static str,
        outcome: Result<Signals, Failure>,
    ) -> GodotError {
        this.bind_mut().errors =
            outcome.as_ref().err().map(|(_, cause)| cause.clone()).into_iter().collect();
        match outcome {
            Ok(signals) => {
                signals.emit();
                GodotError::OK
            }
            // Every first run has no save yet.
            Err((code @ GodotError::ERR_FILE_NOT_FOUND, _)) if method == "load_progress" => code,
            Err((code, cause)) => {
                CallSite::on(&this, method).fail(cause);
                code
            }
        }
    }
}

fn resolved(path: &GString) -> Result<GString, Failure> {
    data::resolve(path).map_err(|cause| (GodotError::ERR_FILE_BAD_PATH, cause))
}

fn file_at(path: &GString) -> Result<SaveFile, Failure> {
    let real = ProjectSettings::singleton().globalize_path(&resolved(path)?);
    if path.get_file().is_empty() || real.contains("://") {
        return Err((GodotError::ERR_FILE_BAD_PATH, format!("\"{path}\" doesn't name a file")));
    }
    // Godot's calls can't force data onto a disk, and the system's don't reach a browser's storage.
    let storage: &dyn Storage = if cfg!(target_family = "wasm") { &EngineStorage } else { &Disk };
    Ok(SaveFile::new(real.to_string()).kept_in(storage).checked_by(SAVE_SECTIONS))
}

fn failure(error: SaveError) -> Failure {
    let code = match &error {
        SaveError::Newer { .. } => GodotError::ERR_FILE_UNRECOGNIZED,
        SaveError::Io { cause, .. } => match cause.kind() {
            ErrorKind::NotFound => GodotError::ERR_FILE_NOT_FOUND,
            ErrorKind::PermissionDenied => GodotError::ERR_FILE_NO_PERMISSION,
            _ => GodotError::ERR_FILE_CANT_WRITE,
        },
        _ => GodotError::ERR_FILE_CORRUPT,
    };
    (code, error.to_string())
}
