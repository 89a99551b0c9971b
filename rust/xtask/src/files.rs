//! Copying and replacing files while an engine may have them open.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

use crate::progress;

/// Reads a file, naming it in the error.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a text file with Unix line ends, naming it in the error.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read(path)?).replace("\r\n", "\n"))
}

/// Gives `path` these contents, by a rename: overwriting a loaded library crashes its process.
/// A file that already has them is left alone.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let contents = contents.as_ref();
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    replace(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let folder = path.parent().context("it has no folder")?;
    fs::create_dir_all(folder)?;
    let mut fresh = scratch_file(folder)?;
    fresh.write_all(contents)?;
    if let Err(refused) = fresh.persist(path) {
        if !(cfg!(windows) && path.is_file()) {
            return Err(refused.error.into());
        }
        // Windows will not replace a loaded library, but lets it be moved aside.
        let aside = scratch_file(folder)?.into_temp_path();
        fs::rename(path, &aside)?;
        refused.file.persist(path)?;
    }
    Ok(())
}

/// A hidden temporary file, with the permissions of an ordinary one.
fn scratch_file(folder: &Path) -> Result<NamedTempFile> {
    Ok(tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?)
}

/// Copies one file, as [`write`] does.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    write(to, read(from)?)
}

/// The files under `folder`, relative to it and sorted, and without hidden ones but `.gdignore`.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name();
    let shown = walk.into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') || name == ".gdignore"
    });
    for entry in shown {
        let entry = entry.with_context(|| format!("cannot list {}", folder.display()))?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}

/// Copies the files of `from` into `to`, and leaves whatever else is there.
pub fn overlay(from: &Path, to: &Path) -> Result<()> {
    list(from)?.iter().try_for_each(|file| copy(&from.join(file), &to.join(file)))
}

/// Makes `to` a copy of `from`, except under the relative paths `apart`.
/// The `.uid` and `.import` files that Godot made for the copy stay while their sources do.
pub fn mirror(from: &Path, to: &Path, apart: &[&str]) -> Result<()> {
    let mirrored = |file: &PathBuf| !apart.iter().any(|path| file.starts_with(path));
    let wanted: BTreeSet<PathBuf> = list(from)?.into_iter().filter(mirrored).collect();
    fs::create_dir_all(to).with_context(|| format!("cannot create {}", to.display()))?;
    for file in list(to)?.into_iter().filter(mirrored) {
        let sidecar = has_extension(&file, "uid") || has_extension(&file, "import");
        if !(wanted.contains(&file) || sidecar && wanted.contains(&file.with_extension(""))) {
            let stale = to.join(file);
            fs::remove_file(&stale)
                .with_context(|| format!("cannot remove {}", stale.display()))?;
        }
    }
    wanted.iter().try_for_each(|file| copy(&from.join(file), &to.join(file)))
}

/// Makes `folder` exist and hold nothing.
pub fn empty_folder(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => fs::create_dir_all(folder),
    }
    .with_context(|| format!("cannot empty {}", folder.display()))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension)
}

/// A relative path with forward slashes, as Godot and zip files spell it.
pub fn slashed(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// Waits for the lock file `path`. The lock goes with the returned file, or with the process.
pub fn lock(path: &Path) -> Result<File> {
    let take = || -> Result<File> {
        fs::create_dir_all(path.parent().context("it has no folder")?)?;
        let file = File::options().create(true).write(true).truncate(false).open(path)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                progress::step("Waiting", &format!("for {}", path.display()), || file.lock())?;
            }
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
        Ok(file)
    };
    take().with_context(|| format!("cannot lock {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirror_drops_stale_files_and_keeps_what_godot_made() -> Result<()> {
        let (from, to) = (tempfile::tempdir()?, tempfile::tempdir()?);
        for file in ["kept.gd", "art/.gdignore", "apart/theirs.gd", ".godot/theirs"] {
            write(&from.path().join(file), "new")?;
        }
        for file in
            ["kept.gd", "kept.gd.uid", "gone.gd", "gone.gd.uid", "apart/ours.gd", ".godot/ours"]
        {
            write(&to.path().join(file), "old")?;
        }
        mirror(from.path(), to.path(), &["apart"])?;

        let left: Vec<String> = list(to.path())?.iter().map(|file| slashed(file)).collect();
        assert_eq!(left, ["apart/ours.gd", "art/.gdignore", "kept.gd", "kept.gd.uid"]);
        assert_eq!(read_text(&to.path().join("kept.gd"))?, "new");
        assert!(
            to.path().join(".godot/ours").exists() && !to.path().join(".godot/theirs").exists()
        );
        Ok(())
    }
}
