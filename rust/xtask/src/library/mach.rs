//! The universal library for macOS: joining its halves, and checking what the system will.

use anyhow::{Context, Result, bail, ensure};
use goblin::mach::cputype::{CPU_TYPE_ARM64, CPU_TYPE_X86_64};
use goblin::mach::load_command::CommandVariant;
use goblin::mach::{MachO, MultiArch};
use sha2::{Digest, Sha256};

use super::inspect::{ensure_entry, ensure_only};

/// Each processor, with Rust's name for it and the oldest macOS that Godot runs on there.
const HALVES: [(u32, &str, &str); 2] =
    [(CPU_TYPE_ARM64, "aarch64", "11.0"), (CPU_TYPE_X86_64, "x86_64", "10.13")];
const CODE_DIRECTORY: usize = 0xfade_0c02;

pub fn oldest_system(target: &str) -> &'static str {
    HALVES.iter().find(|it| target.starts_with(it.1)).unwrap_or(&HALVES[0]).2
}

pub fn join(halves: Vec<Vec<u8>>) -> Result<Vec<u8>> {
    let (mut fat, mut joined) = (fat_macho::FatWriter::new(), Vec::new());
    halves.into_iter().try_for_each(|half| fat.add(half))?;
    fat.write_to(&mut joined)?;
    Ok(joined)
}

pub fn inspect(bytes: &[u8]) -> Result<String> {
    let fat = MultiArch::new(bytes)?;
    let mut facts = Vec::new();
    for (processor, name, oldest) in HALVES {
        let half =
            fat.find_cputype(processor)?.with_context(|| format!("it has no {name} half"))?;
        let found =
            inspect_half(half.slice(bytes), oldest).with_context(|| format!("for {name}"))?;
        facts.push(format!("{name} {found}"));
    }
    Ok(facts.join("; "))
}

fn inspect_half(bytes: &[u8], oldest: &str) -> Result<String> {
    let half = MachO::parse(bytes, 0)?;
    ensure_entry(half.exports()?.iter().filter_map(|it| it.name.strip_prefix('_')))?;
    // The first is the library itself.
    ensure_only(&half.libs[1..], &["/usr/lib/"])?;
    let (mut version, mut is_signed) = (None, false);
    for load in &half.load_commands {
        match load.command {
            CommandVariant::BuildVersion(it) => version = Some(it.minos),
            CommandVariant::VersionMinMacosx(it) => version = Some(it.version),
            CommandVariant::CodeSignature(it) => {
                let is_valid = signs_every_page(bytes, it.dataoff as usize);
                ensure!(is_valid == Some(true), "its signature does not match its contents");
                is_signed = true;
            }
            _ => {}
        }
    }
    let version = version.context("it names no minimum version")?;
    let version = format!("{}.{}", version >> 16, (version >> 8) & 0xff);
    ensure!(version == oldest, "it is for macOS {version}, not {oldest}");
    if !is_signed && half.header.cputype == CPU_TYPE_ARM64 {
        bail!("it is not signed, so an Apple processor would refuse it");
    }
    Ok(format!("from macOS {version}, {}", if is_signed { "signed ad hoc" } else { "not signed" }))
}

/// Whether the signature that begins at `start` has the SHA-256 of each page before it.
fn signs_every_page(bytes: &[u8], start: usize) -> Option<bool> {
    let number = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let mut blobs = (0..number(start + 8)?).filter_map(|index| number(start + 16 + 8 * index));
    let directory = start + blobs.find(|at| number(start + at) == Some(CODE_DIRECTORY))?;
    let (hashes, count) = (directory + number(directory + 16)?, number(directory + 28)?);
    let (signed, page) = (number(directory + 32)?, 1_usize << bytes.get(directory + 39)?);
    let found: Vec<u8> = bytes.get(..signed)?.chunks(page).flat_map(Sha256::digest).collect();
    Some(signed == start && bytes.get(hashes..hashes + 32 * count)? == found)
}
