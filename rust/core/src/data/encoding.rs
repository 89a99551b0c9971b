//! Turns a file's bytes into text, and text back into bytes of the same encoding.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::DataError;

const MOST_BYTES: usize = 4 << 20;
const NOT_TEXT: &str =
    "this is not text in UTF-8, or in UTF-16 with a byte-order mark; save the file as UTF-8";

/// A file's encoding: the one that its byte-order mark names, or UTF-8 if it has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    mark: Option<&'static encoding_rs::Encoding>,
}

impl Encoding {
    /// For a file that will be written back: line endings stay as they are. `name` is for messages.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<(Self, String), DataError> {
        let text = decode(name, bytes)?;
        // Godot's strings end at a NUL, and saving would drop the rest.
        if let Some(at) = text.find('\0') {
            return Err(DataError::at(name, &text[..at], NOT_TEXT));
        }
        let mark = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        Ok((Self { mark }, text.into_owned()))
    }

    /// The bytes of a file with this text.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let Some(mark) = self.mark else { return text.into() };
        let text = format!("\u{feff}{text}");
        // encoding_rs writes no UTF-16.
        if mark == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if mark == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }
}

/// A file's text, with plain newlines. `name` is for messages.
pub fn decode_text(name: &str, bytes: &[u8]) -> Result<String, DataError> {
    let text = decode(name, bytes)?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, DataError> {
    if bytes.len() > MOST_BYTES {
        let cause = format!("the file is larger than the limit of {} MiB", MOST_BYTES >> 20);
        return Err(DataError::at(name, "", cause));
    }
    let (text, _, malformed) = UTF_8.decode(bytes);
    // UTF-16 with no mark is valid UTF-8, with a NUL beside each letter.
    if text.chars().take(2).any(|symbol| symbol == '\0') {
        return Err(DataError::at(name, "", NOT_TEXT));
    }
    if malformed {
        return Err(DataError::at(name, text.split('\u{fffd}').next().unwrap_or(""), NOT_TEXT));
    }
    Ok(text)
}
