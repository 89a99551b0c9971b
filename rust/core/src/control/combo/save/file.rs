//! A save, its backup, and the copies that keep a mistake from losing progress.

use std::io;
use std::path::{Path, PathBuf};

use super::storage::{Disk, Storage};
use super::{SaveError, SectionCheck, read};
use crate::control::combo::Book;

/// A save and its one backup. A crash at any moment leaves a whole save in place.
#[derive(Clone, Debug)]
pub struct SaveFile {
    path: PathBuf,
    checks: &'static [SectionCheck],
    storage: &'static dyn Storage,
}

impl SaveFile {
    /// The save at this path. Its backup is the same path with `.bak` added.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), checks: &[], storage: &Disk }
    }

    /// Keeps the files in `storage`, and not on the [`Disk`].
    pub fn kept_in(self, storage: &'static dyn Storage) -> Self {
        Self { storage, ..self }
    }

    /// Counts a save that fails one of these checks as damaged.
    pub fn checked_by(self, checks: &'static [SectionCheck]) -> Self {
        Self { checks, ..self }
    }

    /// Reads the save into the book.
    pub fn load(&self, book: &mut Book) -> Result<(), SaveError> {
        book.load_checked_save(
            &self.path.to_string_lossy(),
            &self.bytes_of(&self.path)?,
            self.checks,
        )
    }

    /// Writes the book, making any missing folders. The save that was there becomes the backup.
    /// If this book has neither read nor written that save, it is also kept as `.replaced1`, or the
    /// next free number. A file that can't be read as a save is never overwritten.
    pub fn store(&self, book: &Book) -> Result<(), SaveError> {
        let text = book.save_text().into_bytes();
        // A save that has outgrown the reader's limits must not replace one that loads.
        read(&self.path.to_string_lossy(), &text, self.checks)?;
        let old =
            self.storage.exists(&self.path).then(|| self.whole_save(&self.path)).transpose()?;
        // Saving twice in a row must not cost the only older copy.
        if old.as_ref() != Some(&text) {
            // A backup with no save beside it is the only copy of its progress.
            let newest = old.clone().or_else(|| self.whole_save(&self.backup()).ok());
            if let Some(unread) = newest.filter(|it| !book.history.has_seen(it)) {
                self.write(&self.name_for_replaced(book, &unread), &unread)?;
            }
            if let Some(old) = old {
                self.write(&self.backup(), &old)?;
            }
            self.write(&self.path, &text)?;
        }
        book.history.note_written(&self.path, &text);
        Ok(())
    }

    /// Whether there is a save here that the book has neither read nor written.
    pub fn is_unread_by(&self, book: &Book) -> bool {
        self.bytes_of(&self.path).is_ok_and(|save| !book.history.has_seen(&save))
    }

    /// Whether there is a backup that loads.
    pub fn has_backup(&self) -> bool {
        self.whole_save(&self.backup()).is_ok()
    }

    /// Keeps a copy of the save as [`SaveFile::set_aside`] names it, puts the backup in its place
    /// and reads that into the book.
    pub fn restore_backup(&self, book: &mut Book) -> Result<(), SaveError> {
        let backup = self.whole_save(&self.backup())?;
        if self.storage.exists(&self.path) {
            self.write(&self.numbered("kept", |_| false), &self.bytes_of(&self.path)?)?;
        }
        self.write(&self.path, &backup)?;
        self.load(book)
    }

    /// Renames the save to the first free name of `.kept1`, `.kept2` and so on, and returns that.
    pub fn set_aside(&self) -> Result<PathBuf, SaveError> {
        let free = self.numbered("kept", |_| false);
        self.storage.rename(&self.path, &free).map_err(|cause| failed(&self.path, cause))?;
        Ok(free)
    }

    /// Two books that take turns on one path must not fill the disk. So a book reuses the copy of
    /// its own last save, which its new one outdates.
    fn name_for_replaced(&self, book: &Book, unread: &[u8]) -> PathBuf {
        self.numbered("replaced", |name| {
            self.storage
                .read(name)
                .is_ok_and(|it| it == unread || book.history.wrote_last(&self.path, &it))
        })
    }

    /// The first name with this suffix and a number that is free, or may be reused.
    fn numbered(&self, suffix: &str, is_reusable: impl Fn(&Path) -> bool) -> PathBuf {
        let mut names = (1_u64..).map(|number| beside(&self.path, &format!(".{suffix}{number}")));
        names.find(|name| !self.storage.exists(name) || is_reusable(name)).unwrap_or_default()
    }

    fn whole_save(&self, path: &Path) -> Result<Vec<u8>, SaveError> {
        let bytes = self.bytes_of(path)?;
        read(&path.to_string_lossy(), &bytes, self.checks)?;
        Ok(bytes)
    }

    fn bytes_of(&self, path: &Path) -> Result<Vec<u8>, SaveError> {
        self.storage.read(path).map_err(|cause| failed(path, cause))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
        self.storage.write(path, bytes).map_err(|cause| failed(path, cause))
    }

    fn backup(&self) -> PathBuf {
        beside(&self.path, ".bak")
    }
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn failed(path: &Path, cause: io::Error) -> SaveError {
    SaveError::Io { file: path.to_string_lossy().into_owned(), cause }
}
