//! A file's bytes, read and written back the way they were.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use riposte_core::decode_text;

/// How a file spells its text: as its byte-order mark says, or in UTF-8 with none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    mark: Option<&'static encoding_rs::Encoding>,
}

impl Encoding {
    /// Leaves line endings as they are. The error names the file and the cause.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<(Self, String), String> {
        // The game's reader has the limit of size, and names the line of a bad byte.
        decode_text(name, bytes).map_err(|fault| fault.to_string())?;
        let (text, _, malformed) = UTF_8.decode(bytes);
        // Godot's strings end at a NUL, and saving would drop the rest.
        if malformed || text.contains('\0') {
            return Err(format!(
                "{name}: this is not a text file in UTF-8, or in UTF-16 with a byte-order mark; \
                 save it as UTF-8"
            ));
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

/// Writes beside the file and swaps, so that a reader or a crash finds the old or the new whole.
/// A link stays a link, and a read-only file is refused.
pub fn write_and_swap(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let permissions = fs::metadata(&path).ok().map(|file| file.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Made as an ordinary file: tempfile's own are for their owner alone.
    let folder = path.parent().unwrap_or(&path);
    let mut fresh = tempfile::Builder::new().make_in(folder, |it| File::create_new(it))?;
    fresh.write_all(bytes)?;
    permissions.map_or(Ok(()), |kept| fresh.as_file().set_permissions(kept))?;
    fresh.as_file().sync_all()?;
    fresh.persist(&path)?;
    Ok(())
}
