//! A file's bytes, read and written back the way they were.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use riposte_core::{DataError, decode_text};

const MARK: char = '\u{feff}';

/// How a file spells its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    units: Units,
    marked: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Units {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// Accepts what the game accepts, but leaves line endings as they are.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<(Self, String), DataError> {
        decode_text(name, bytes)?;
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
        };
        let (units, text) = match bytes {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => (Units::Utf16Little, utf16(u16::from_le_bytes)),
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => (Units::Utf16Big, utf16(u16::from_be_bytes)),
            _ => (Units::Utf8, String::from_utf8_lossy(bytes).into_owned()),
        };
        let marked = text.starts_with(MARK);
        Ok((Self { units, marked }, text.trim_start_matches(MARK).to_owned()))
    }

    /// The bytes of a file with this text.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.marked { format!("{MARK}{text}") } else { text.to_owned() };
        match self.units {
            Units::Utf8 => text.into_bytes(),
            Units::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Units::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// Writes beside the file and swaps, so that a reader or a crash finds the old or the new whole.
/// A link stays a link, and a read-only file is refused.
pub fn write_and_swap(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&path).ok().map(|file| file.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let name = path.file_name().unwrap_or_default().display();
    let beside = path.with_file_name(format!(".{name}.{}.tmp", std::process::id()));
    let write = || {
        let mut file = File::create(&beside)?;
        file.write_all(bytes)?;
        permissions.map_or(Ok(()), |kept| file.set_permissions(kept))?;
        file.sync_all()
    };
    write()
        .and_then(|()| fs::rename(&beside, &path))
        .inspect_err(|_| drop(fs::remove_file(&beside)))
}
