use std::fs;
#[cfg(not(target_family = "wasm"))]
use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::Duration,
};

use riposte_core::*;

use crate::yard::*;

/// Every later version must open this, whole. It is never edited.
const FORMAT_1: &str = include_str!("../../../../tests/releases/0.1.0/save_format_1.ron");

fn loaded(bytes: &[u8]) -> Book {
    let mut book = Book::default();
    book.load_save("save.ron", bytes).unwrap();
    book
}

#[test]
fn a_format_1_save_opens_whole_and_keeps_what_the_catalog_lacks() {
    let book = loaded(FORMAT_1.as_bytes());
    assert_eq!((book.style().as_str(), book.specialty().unwrap().as_str()), ("axe", "sword"));
    assert_eq!(["sword", "axe", "mace"].map(|style| book.level(style).unwrap()), [9, 3, 1]);
    assert_eq!(["rising_strike", "cleaver"].map(|id| book.rank(id).unwrap()), [5, 2]);
    assert!(book.knows(book.rules().combo("thousand_cuts").unwrap()));
    assert_eq!(book.save_text(), FORMAT_1.replace("format: 1", "format: 3"));
}

#[test]
fn a_save_reads_after_the_catalog_changes() {
    let combo =
        |id| format!(r#"(id: "{id}", name: "", style: "axe", keys: "L H", finisher: "heavy"),"#);
    let mut book = Book::new(rules(&format!(
        "(combos: [{}])",
        ["new", "retired_combo", "cleaver"].map(combo).concat()
    )));
    book.load_save("save.ron", FORMAT_1.as_bytes()).unwrap();
    assert_eq!(
        ["new", "retired_combo", "cleaver"].map(|id| book.mastery(id).unwrap()),
        [0, 130, 45]
    );
}

#[test]
fn a_byte_order_mark_or_crlf_reads_the_same() {
    assert_eq!(
        loaded(format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n")).as_bytes()).save_text(),
        loaded(FORMAT_1.as_bytes()).save_text()
    );
}

#[test]
fn a_save_cut_anywhere_or_spoilt_is_refused_and_changes_nothing() {
    let mut book = book_at("mace", 4);
    let before = book.save_text();
    let cuts = (0..FORMAT_1.trim_end().len()).map(|end| FORMAT_1[..end].to_owned());
    let spoilt = [("200", "-200"), ("mastery", "mastry"), ("\"flail\"", "\"axe\"")]
        .map(|(good, bad)| FORMAT_1.replace(good, bad));
    for text in cuts.chain(spoilt).chain(["\0".repeat(200)]) {
        assert!(
            matches!(book.load_save("save.ron", text.as_bytes()), Err(SaveError::Damaged(_))),
            "{text}"
        );
        assert_eq!(book.save_text(), before);
    }
}

#[test]
fn a_newer_save_is_refused_by_name() {
    let error = Book::default()
        .load_save("save.ron", b"(format: 7, bag: [Sword(sharp: true)])")
        .unwrap_err();
    assert!(error.to_string().starts_with("save.ron has save format 7"), "{error}");
}

#[test]
fn storing_makes_folders_and_keeps_one_backup() {
    let folder = tempfile::tempdir().unwrap();
    let file = SaveFile::new(folder.path().join("a/b/save.ron"));
    let mut book = Book::default();
    for level in [2, 3, 4, 4] {
        book.set_level("sword", level).unwrap();
        file.store(&book).unwrap();
    }
    let level_in = |name: &str| {
        loaded(&fs::read(folder.path().join("a/b").join(name)).unwrap()).level("sword")
    };
    assert_eq!((level_in("save.ron"), level_in("save.ron.bak")), (Ok(4), Ok(3)));
    assert_eq!(fs::read_dir(folder.path().join("a/b")).unwrap().count(), 2);
}

#[test]
fn a_damaged_or_newer_save_is_never_overwritten_and_the_backup_restores() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.ron");
    let file = SaveFile::new(&path);
    [2, 3].into_iter().for_each(|level| file.store(&book_at("sword", level)).unwrap());
    for (number, text) in [(1, "(format: 1, sty"), (2, "(format: 4)")] {
        fs::write(&path, text).unwrap();
        assert!(file.store(&Book::default()).is_err() && file.has_backup());
        let mut book = Book::default();
        file.restore_backup(&mut book).unwrap();
        assert_eq!(book.level("sword"), Ok(2));
        assert_eq!(
            fs::read_to_string(folder.path().join(format!("save.ron.kept{number}"))).unwrap(),
            text
        );
    }
}

/// The sword's level in each file of a folder that is a save.
fn levels_in(folder: &std::path::Path) -> Vec<u8> {
    let files = fs::read_dir(folder).unwrap().map(|it| fs::read(it.unwrap().path()).unwrap());
    files.map(|bytes| loaded(&bytes).level("sword").unwrap()).collect()
}

#[test]
fn a_new_game_takes_the_slot_and_the_progress_that_it_never_read_stays() {
    for save_is_gone in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut book) = (folder.path().join("save.ron"), book_at("sword", 9));
        let file = SaveFile::new(&path);
        file.store(&book).unwrap();
        if save_is_gone {
            fs::rename(&path, folder.path().join("save.ron.bak")).unwrap();
        }
        book = Book::default();
        for level in 1..=4 {
            book.set_level("sword", level).unwrap();
            file.store(&book).unwrap();
        }
        assert_eq!(loaded(&fs::read(&path).unwrap()).level("sword"), Ok(4));
        let kept = fs::read(folder.path().join("save.ron.replaced1")).unwrap();
        assert_eq!((loaded(&kept).level("sword"), levels_in(folder.path()).len()), (Ok(9), 3));
    }
}

#[test]
fn two_books_on_one_path_keep_each_others_latest_in_a_few_files() {
    let folder = tempfile::tempdir().unwrap();
    let file = SaveFile::new(folder.path().join("save.ron"));
    let mut books = [Book::default(), book_at("sword", 9)];
    for round in 0..20 {
        books[round % 2].add_experience("axe", 1).unwrap();
        file.store(&books[round % 2]).unwrap();
    }
    for _ in 0..3 {
        books[0].add_experience("axe", 1).unwrap();
        file.store(&books[0]).unwrap();
    }
    let files = fs::read_dir(folder.path()).unwrap();
    let texts: Vec<_> = files.map(|it| fs::read_to_string(it.unwrap().path()).unwrap()).collect();
    assert!(texts.len() <= 4 && books.iter().all(|book| texts.contains(&book.save_text())));
}

/// What starts this program: for another processor, its emulator comes first.
#[cfg(not(target_family = "wasm"))]
fn this_program() -> Vec<std::ffi::OsString> {
    let emulator = std::env::var_os("RIPOSTE_EMULATOR");
    emulator.into_iter().chain([std::env::current_exe().unwrap().into()]).collect()
}

/// The test runs itself in a process that may write no byte.
#[cfg(all(unix, not(target_family = "wasm")))]
#[test]
fn on_a_full_disk_storing_and_restoring_fail_and_change_nothing() {
    const VICTIM: &str = "RIPOSTE_SAVE_ON_A_FULL_DISK";
    if let Some(path) = std::env::var_os(VICTIM) {
        let (file, mut book) = (SaveFile::new(path), book_at("sword", 7));
        assert!(file.store(&book).is_err() && file.restore_backup(&mut book).is_err());
        return assert_eq!(book.level("sword"), Ok(7));
    }
    let folder = tempfile::tempdir().unwrap();
    let (path, mut book) = (folder.path().join("save.ron"), Book::default());
    for level in [2, 3] {
        book.set_level("sword", level).unwrap();
        SaveFile::new(&path).store(&book).unwrap();
    }
    let victim = Command::new("sh")
        .args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" \"$@\" on_a_full_disk"])
        .args(this_program())
        .env(VICTIM, &path)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&victim.stdout).contains("1 passed"), "{victim:?}");
    assert_eq!(loaded(&fs::read(&path).unwrap()).level("sword"), Ok(3));
    assert_eq!(levels_in(folder.path()).iter().sum::<u8>(), 5);
}

/// The test runs itself as the process that is killed.
#[cfg(not(target_family = "wasm"))]
#[test]
fn killing_the_process_during_saves_always_leaves_one_that_loads() {
    const VICTIM: &str = "RIPOSTE_SAVE_UNTIL_KILLED";
    let mut book = Book::default();
    if let Some(path) = std::env::var_os(VICTIM) {
        let file = SaveFile::new(path);
        file.load(&mut book).unwrap();
        println!("saving");
        for _ in 0..100_000 {
            book.record_made("cleaver").unwrap();
            file.store(&book).unwrap();
        }
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.ron");
    let file = SaveFile::new(&path);
    [1, 2].into_iter().for_each(|level| file.store(&book_at("sword", level)).unwrap());
    let mut mastery = 0;
    for round in 0..100 {
        let mut victim = Command::new(&this_program()[0])
            .args(&this_program()[1..])
            .args(["killing_the_process", "--nocapture"])
            .env(VICTIM, &path)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saving")));
        std::thread::sleep(Duration::from_micros(round * 97));
        victim.kill().unwrap();
        victim.wait().unwrap();
        file.load(&mut book).unwrap();
        assert!(file.has_backup() && book.mastery("cleaver").unwrap() >= mastery);
        mastery = book.mastery("cleaver").unwrap();
    }
    assert!(mastery > 0);
}
