//! Windows' own rules for paths, locks and renames.
#![cfg(windows)]

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::time::Duration;

use riposte_core::*;

const SHARE_NOTHING: u32 = 0;
const SHARE_READING: u32 = 1;

/// Opens a file as a virus scanner does, so that it can't be renamed or replaced.
fn hold(path: &Path, sharing: u32) -> File {
    let held = File::options().read(true).share_mode(sharing).open(path).unwrap();
    assert!(fs::rename(path, path.with_extension("moved")).is_err(), "it is not held");
    held
}

fn store(path: &Path, book: &mut Book, level: u8) -> Result<(), SaveError> {
    book.set_level("sword", level.into()).unwrap();
    SaveFile::new(path).store(book)
}

fn level_in(path: &Path) -> u8 {
    let mut book = Book::default();
    SaveFile::new(path).load(&mut book).unwrap();
    book.level("sword").unwrap()
}

#[test]
fn a_file_that_is_held_for_a_moment_is_waited_for() {
    let folder = tempfile::tempdir().unwrap();
    let [path, backup] = ["save.ron", "save.ron.bak"].map(|name| folder.path().join(name));
    let mut book = Book::default();
    [1, 2].into_iter().for_each(|level| store(&path, &mut book, level).unwrap());
    let briefly = |held: File| {
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(150));
            drop(held);
        })
    };
    for (level, held, sharing) in
        [(3, &path, SHARE_READING), (4, &path, SHARE_NOTHING), (5, &backup, SHARE_NOTHING)]
    {
        briefly(hold(held, sharing));
        store(&path, &mut book, level).unwrap();
        assert_eq!([level_in(&path), level_in(&backup)], [level, level - 1]);
    }
    briefly(hold(&path, SHARE_READING));
    assert_eq!(level_in(&SaveFile::new(&path).set_aside().unwrap()), 5);
}

#[test]
fn a_file_that_stays_held_is_named_and_nothing_is_lost_or_left_behind() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut book) = (folder.path().join("save.ron"), Book::default());
    [1, 2].into_iter().for_each(|level| store(&path, &mut book, level).unwrap());
    for sharing in [SHARE_NOTHING, SHARE_READING] {
        let held = hold(&path, sharing);
        assert!(store(&path, &mut book, 3).unwrap_err().to_string().contains("save.ron"));
        drop(held);
        assert_eq!((level_in(&path), fs::read_dir(folder.path()).unwrap().count()), (2, 2));
    }
    store(&path, &mut book, 3).unwrap();
    assert_eq!(level_in(&path), 3);
}

#[test]
fn either_slash_and_any_case_name_one_save_however_long_the_path() {
    let folder = tempfile::tempdir().unwrap();
    let deep = format!("{}/Épée 剣/{}", folder.path().display(), "a long name/".repeat(25));
    let mut book = Book::default();
    store(Path::new(&format!("{deep}Save.ron").replace('\\', "/")), &mut book, 2).unwrap();
    store(Path::new(&format!("{deep}SAVE.RON").replace('/', "\\")), &mut book, 3).unwrap();
    let levels = ["save.ron", "save.ron.bak"].map(|name| level_in(&Path::new(&deep).join(name)));
    assert_eq!((levels, fs::read_dir(&deep).unwrap().count()), ([3, 2], 2));
}

#[test]
fn a_name_that_windows_forbids_is_an_error_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["what?.ron", "a|b.ron", "nul"] {
        let fault = store(&folder.path().join(name), &mut Book::default(), 2).expect_err(name);
        assert!(fault.to_string().contains(name), "{fault}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0, "{name}");
    }
}
