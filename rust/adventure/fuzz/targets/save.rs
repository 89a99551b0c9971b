//! Any save that is read is written and read again unchanged, and a refused one changes nothing.
#![no_main]

use riposte_core::Book;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut book = Book::default();
    if book.load_checked_save("save", bytes, riposte_adventure::SAVE_SECTIONS).is_err() {
        return assert_eq!(book.save_text(), Book::default().save_text());
    }
    let mut again = Book::default();
    again.load_save("again", book.save_text().as_bytes()).unwrap();
    assert_eq!(again.save_text(), book.save_text());
    book.record_landed("rising_strike").unwrap();
    book.add_experience("sword", 4).unwrap();
});
