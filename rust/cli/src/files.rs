use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use riposte_core::Rules;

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
    Ok(Rules::load(&name(path), &read(path)?)?)
}

/// To a file, or to standard output, whose reader may stop early as `head` does.
pub fn write(path: Option<&Path>, text: &str) -> Result<()> {
    if let Some(path) = path {
        return fs::write(path, text).with_context(|| format!("can't write {}", path.display()));
    }
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("can't write the output"),
    }
}
