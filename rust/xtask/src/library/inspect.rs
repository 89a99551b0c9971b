//! Reading a built library, to see that it will load on other people's machines.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use goblin::elf::Elf;
use goblin::elf::header::{EM_AARCH64, EM_X86_64};
use goblin::pe::PE;
use goblin::pe::header::COFF_MACHINE_X86_64;
use wasmparser::{Parser, Payload, TypeRef};

use super::mach;
use crate::platform::Platform;

/// The oldest that the package's Linux libraries load on. Godot's own builds need the same.
pub const GLIBC: [u32; 2] = [2, 28];
pub(super) const ENTRY: &str = "gdext_rust_init";
/// In bytes, after gzip.
const WEB_LIMIT: usize = 2_000_000;

const LINUX_SYSTEM: [&str; 6] =
    ["libc.so.", "libm.so.", "libdl.so.", "libpthread.so.", "libgcc_s.so.", "ld-linux-"];
const WINDOWS_SYSTEM: [&str; 9] = [
    "advapi32.dll",
    "api-ms-win-core-",
    "bcrypt.dll",
    "bcryptprimitives.dll",
    "kernel32.dll",
    "msvcrt.dll",
    "ntdll.dll",
    "userenv.dll",
    "ws2_32.dll",
];

/// Fails if the library would not load on some machine of its platform, and else describes it.
pub fn library(platform: Platform, bytes: &[u8]) -> Result<String> {
    match platform {
        Platform::Linux => linux(bytes, EM_X86_64),
        Platform::LinuxArm => linux(bytes, EM_AARCH64),
        Platform::Windows => windows(bytes),
        Platform::MacOs => mach::inspect(bytes),
        Platform::Web => web(bytes),
    }
}

/// The newest glibc whose symbols a Linux library asks for.
pub fn glibc_of(bytes: &[u8]) -> Result<[u32; 2]> {
    let elf = Elf::parse(bytes)?;
    let files = elf.verneed.iter().flat_map(|it| it.iter());
    let names = files.flat_map(|file| file.iter().map(|it| it.vna_name).collect::<Vec<_>>());
    let version = |name: usize| {
        let mut parts = elf.dynstrtab.get_at(name)?.strip_prefix("GLIBC_")?.split('.');
        Some([parts.next()?.parse().ok()?, parts.next()?.parse().ok()?])
    };
    names.filter_map(version).max().context("it does not use glibc")
}

fn linux(bytes: &[u8], machine: u16) -> Result<String> {
    let elf = Elf::parse(bytes)?;
    ensure!(elf.header.e_machine == machine, "it is for another processor");
    let defined = elf.dynsyms.iter().filter(|it| !it.is_import());
    ensure_entry(defined.filter_map(|it| elf.dynstrtab.get_at(it.st_name)))?;
    ensure_only(&elf.libraries, &LINUX_SYSTEM)?;
    let glibc @ [major, minor] = glibc_of(bytes)?;
    ensure!(glibc <= GLIBC, "it needs glibc {major}.{minor}");
    Ok(format!("glibc {major}.{minor}"))
}

fn windows(bytes: &[u8]) -> Result<String> {
    let dll = PE::parse(bytes)?;
    ensure!(dll.header.coff_header.machine == COFF_MACHINE_X86_64, "it is for another processor");
    ensure_entry(dll.exports.iter().filter_map(|it| it.name))?;
    ensure_only(&dll.libraries, &WINDOWS_SYSTEM)?;
    Ok(format!("imports {}", dll.libraries.join(", ")))
}

fn web(bytes: &[u8]) -> Result<String> {
    let mut exports = Vec::new();
    for payload in Parser::new(0).parse_all(bytes) {
        match payload? {
            Payload::ExportSection(section) => {
                exports = section.into_iter().collect::<Result<_, _>>()?;
            }
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    match import?.ty {
                        TypeRef::Memory(memory) => ensure!(!memory.shared, "it needs threads"),
                        TypeRef::Tag(_) => anyhow::bail!("it needs exceptions"),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }
    ensure_entry(exports.iter().map(|it| it.name))?;
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(bytes)?;
    let size = gzip.finish()?.len();
    ensure!(size < WEB_LIMIT, "it has {size} bytes after gzip, and the limit is {WEB_LIMIT}");
    Ok(format!("no threads, {:.2} MB after gzip", size as f64 / 1e6))
}

pub(super) fn ensure_entry<'a>(mut exports: impl Iterator<Item = &'a str>) -> Result<()> {
    ensure!(exports.any(|name| name == ENTRY), "it does not export {ENTRY}");
    Ok(())
}

pub(super) fn ensure_only(needed: &[&str], system: &[&str]) -> Result<()> {
    for library in needed {
        let is_system = system.iter().any(|start| library.to_lowercase().starts_with(start));
        ensure!(is_system, "it needs {library}, which not every machine has");
    }
    Ok(())
}
