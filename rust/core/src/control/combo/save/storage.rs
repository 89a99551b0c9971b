//! Where the files of saves are kept.

use std::fmt::Debug;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

/// The waits between tries at a file that another program holds, in milliseconds.
const WAITS: [u64; 7] = [5, 10, 20, 40, 80, 160, 320];

/// The files under a [`SaveFile`](super::SaveFile).
pub trait Storage: Debug + Sync {
    /// Whether there is a file or a folder here.
    fn exists(&self, path: &Path) -> bool;

    /// The whole of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Makes any missing folders. A reader or a crash must find the old or the new bytes whole.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Renames a file, and refuses a folder.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
}

/// The system's own files.
#[derive(Debug)]
pub struct Disk;

impl Storage for Disk {
    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        when_free(path, || fs::read(path))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        write_atomically(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        if from.is_dir() {
            return Err(ErrorKind::IsADirectory.into());
        }
        when_free(from, || fs::rename(from, to))
    }
}

/// Writes beside a file and swaps, so that a reader or a crash finds the old or the new whole.
/// A link stays a link, and a read-only file is refused.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let permissions = fs::metadata(&path).ok().map(|file| file.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Made as an ordinary file: tempfile's own are for their owner alone.
    let folder = path.parent().unwrap_or(&path);
    let mut fresh = tempfile::Builder::new().make_in(folder, |it| File::create_new(it))?;
    fresh.write_all(bytes)?;
    permissions.map_or(Ok(()), |kept| fresh.as_file().set_permissions(kept))?;
    fresh.as_file().sync_all()?;
    let mut fresh = fresh.into_temp_path();
    when_free(&path, || fs::rename(&fresh, &path))?;
    fresh.disable_cleanup(true);
    // So that the new name outlasts a power cut. Windows and some file systems can't sync a folder.
    _ = File::open(folder).and_then(|it| it.sync_all());
    Ok(())
}

/// On Windows, a virus scanner or an indexer holds a new file for a moment, and shuts others out.
fn when_free<T>(path: &Path, attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    // Access denied, a sharing violation, and a lock violation. A folder gives the first for good.
    let is_held = |cause: &io::Error| {
        cfg!(windows) && matches!(cause.raw_os_error(), Some(5 | 32 | 33)) && !path.is_dir()
    };
    for wait in WAITS {
        match attempt() {
            Err(cause) if is_held(&cause) => std::thread::sleep(Duration::from_millis(wait)),
            done => return done,
        }
    }
    attempt()
}
