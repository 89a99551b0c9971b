use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use riposte_core::{Encoding, Rules, write_atomically};

/// Past the core's own limit, which then gives the message.
const MOST_BYTES: u64 = 16 << 20;

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    if is_standard_input(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, MOST_BYTES)
}

/// A replay of a crowd can be long.
pub fn read_whole(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, 1 << 30)
}

fn read_up_to(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = match is_standard_input(path) {
        true => io::stdin().take(most).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
    };
    read.with_context(|| format!("can't read {}", name(path)))?;
    Ok(bytes)
}

/// A file over the built-in data, or that alone.
pub fn load(path: Option<&Path>) -> Result<Arc<Rules>> {
    let Some(path) = path else { return Ok(Rules::built_in()) };
    Ok(riposte_adventure::load(&name(path), &read(path)?)?)
}

/// The text of a file that is about to be written, if it has any to lose.
pub fn existing(path: &Path) -> Result<Option<(Encoding, String)>> {
    if !path.is_file() {
        return Ok(None);
    }
    let name = path.display().to_string();
    let bytes = fs::read(path).with_context(|| format!("can't read {name}"))?;
    // Not a `DataError`, whose exit status is for faults in what is being read.
    let decoded = Encoding::decode(&name, &bytes).map_err(|fault| anyhow!("{fault}"));
    let (encoding, text) = decoded.with_context(|| left_alone(path))?;
    Ok((!text.trim().is_empty()).then_some((encoding, text)))
}

pub fn left_alone(path: &Path) -> String {
    format!("{} was left as it is", path.display())
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    // A pipe or a device must not be swapped for a file.
    let is_stream = path.exists() && !path.is_file();
    let written = if is_stream { fs::write(path, bytes) } else { write_atomically(path, bytes) };
    written.with_context(|| format!("can't write {}", path.display()))
}

/// The reader may stop early, as `head` does.
pub fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("can't write the output"),
    }
}
