//! Which saves a book has read or written, and so may overwrite.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use xxhash_rust::xxh64::xxh64;

/// Copies of a book share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct History(Arc<Mutex<Hashes>>);

#[derive(Debug, Default)]
struct Hashes {
    read: HashSet<u64>,
    last_written: HashMap<PathBuf, u64>,
}

impl History {
    fn hashes(&self) -> MutexGuard<'_, Hashes> {
        Mutex::lock(&self.0).unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note_read(&self, save: &[u8]) {
        self.hashes().read.insert(xxh64(save, 0));
    }

    pub fn note_written(&self, path: &Path, save: &[u8]) {
        self.hashes().last_written.insert(path.to_owned(), xxh64(save, 0));
    }

    pub fn has_seen(&self, save: &[u8]) -> bool {
        let (hashes, hash) = (self.hashes(), xxh64(save, 0));
        hashes.read.contains(&hash) || hashes.last_written.values().any(|&it| it == hash)
    }

    pub fn wrote_last(&self, path: &Path, save: &[u8]) -> bool {
        self.hashes().last_written.get(path) == Some(&xxh64(save, 0))
    }
}
