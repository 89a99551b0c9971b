//! Private installs in the user's cache folder, shared by every checkout.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::{files, workspace};

/// `RIPOSTE_CACHE`, or `riposte` in the user's cache folder.
pub fn folder() -> Result<PathBuf> {
    match workspace::setting("RIPOSTE_CACHE") {
        Some(folder) => Ok(std::path::absolute(folder)?),
        None => Ok(dirs::cache_dir()
            .context("there is no cache folder: set RIPOSTE_CACHE")?
            .join("riposte")),
    }
}

/// Returns the file `wanted` of the install `name`, which `fill` makes in an empty folder.
///
/// Callers take turns, and an install that was cut short starts over. It is made where it will
/// stay, with a mark written last, because Debian's binaries have their own folder patched in.
pub fn install(
    cache: &Path,
    name: &str,
    wanted: &str,
    fill: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let folder = cache.join(name);
    let (wanted, mark) = (folder.join(wanted), folder.join("ready"));
    let _lock = files::lock(&cache.join(format!("{name}.lock")))?;
    if !(mark.exists() && wanted.exists()) {
        files::empty_folder(&folder)?;
        let filled = fill(&folder).and_then(|()| {
            anyhow::ensure!(wanted.is_file(), "the download holds no {}", wanted.display());
            files::write(&mark, "")
        });
        if let Err(why) = filled {
            // Only to free the space: the next call empties the folder anyway.
            let _ = fs::remove_dir_all(&folder);
            return Err(why);
        }
    }
    Ok(wanted)
}
