use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{SaveError, read};
use crate::Book;

/// A save on disk and its one backup. A crash at any moment leaves a whole save in place.
#[derive(Clone, Debug)]
pub struct SaveFile {
    path: PathBuf,
}

impl SaveFile {
    /// The save at this path. Its backup is the same path with `.bak` added.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// Reads the save into the book.
    pub fn load(&self, book: &mut Book) -> Result<(), SaveError> {
        book.load_save(&self.path.to_string_lossy(), &bytes_of(&self.path)?)
    }

    /// Writes the book, making any missing folders. The save that was there becomes the backup.
    /// A file that can't be read as a save is never overwritten.
    pub fn store(&self, book: &Book) -> Result<(), SaveError> {
        let text = book.save_text();
        // A save that has outgrown the reader's limits must not replace one that loads.
        read(&self.path.to_string_lossy(), text.as_bytes())?;
        if self.path.exists() {
            let old = whole_save(&self.path)?;
            // Saving twice in a row must not cost the only older copy.
            if old == text.as_bytes() {
                return Ok(());
            }
            swap_in(&self.backup(), &old)?;
        }
        swap_in(&self.path, text.as_bytes())
    }

    /// Whether there is a backup that loads.
    pub fn has_backup(&self) -> bool {
        whole_save(&self.backup()).is_ok()
    }

    /// Sets the save aside, puts the backup in its place and reads that into the book.
    pub fn restore_backup(&self, book: &mut Book) -> Result<(), SaveError> {
        let backup = whole_save(&self.backup())?;
        if self.path.exists() {
            self.set_aside()?;
        }
        swap_in(&self.path, &backup)?;
        self.load(book)
    }

    /// Renames the save to the first free name of `.kept1`, `.kept2` and so on, and returns that.
    pub fn set_aside(&self) -> Result<PathBuf, SaveError> {
        let mut names = (1_u64..).map(|number| beside(&self.path, &format!(".kept{number}")));
        let free = names.find(|name| !name.exists()).unwrap_or_default();
        if self.path.is_dir() {
            return Err(failed(&self.path, io::ErrorKind::IsADirectory.into()));
        }
        fs::rename(&self.path, &free).map_err(|cause| failed(&self.path, cause))?;
        Ok(free)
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

fn bytes_of(path: &Path) -> Result<Vec<u8>, SaveError> {
    fs::read(path).map_err(|cause| failed(path, cause))
}

fn whole_save(path: &Path) -> Result<Vec<u8>, SaveError> {
    let bytes = bytes_of(path)?;
    read(&path.to_string_lossy(), &bytes)?;
    Ok(bytes)
}

/// Writes beside the file and renames, which is all or nothing.
fn swap_in(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    let draft = beside(path, ".tmp");
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, path)
    };
    write().map_err(|cause| {
        _ = fs::remove_file(&draft);
        failed(path, cause)
    })
}
