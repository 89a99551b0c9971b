//! Any pattern that is read prints as itself, and can be matched.
#![no_main]

use riposte_core::{Book, Keys};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(pattern) = text.parse::<Keys>() {
        assert_eq!(pattern.to_string().parse(), Ok(pattern));
    }
    if let Ok(string) = Keys::parse_tail(text) {
        let mut book = Book::default();
        book.set_level("sword", 10).unwrap();
        assert!(book.hints(string).len() <= 3);
    }
});
