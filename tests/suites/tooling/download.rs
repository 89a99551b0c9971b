//! Finding the engine, and installing the official release from a server on the loopback address.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use anyhow::Result;
use sha2::{Digest, Sha512};
use xtask::engine::Version;
use xtask::engine::official::Release;
use xtask::files;
use xtask::platform::Platform;
use zip::write::SimpleFileOptions;

use crate::{assert_has, fails, xtask};

const PROGRAM: &str = "the engine itself";
/// The names in a real release, and the file in each that we want.
const ARCHIVES: [(&str, &str); 4] = [
    ("Godot_v4.6.3-stable_linux.x86_64.zip", "Godot_v4.6.3-stable_linux.x86_64"),
    ("Godot_v4.6.3-stable_win64.exe.zip", "Godot_v4.6.3-stable_win64_console.exe"),
    ("Godot_v4.6.3-stable_macos.universal.zip", "Godot.app/Contents/MacOS/Godot"),
    ("Godot_v4.6.3-stable_export_templates.tpz", "templates/linux_release.x86_64"),
];

#[derive(Clone, Copy, Default, PartialEq)]
enum Fault {
    #[default]
    None,
    Altered,
    Cut,
    Unlisted,
    Gone,
}

#[derive(Default)]
struct State {
    fault: Fault,
    downloads: usize,
}

/// A release server and an empty cache.
struct Fixture {
    release: Release,
    state: Arc<Mutex<State>>,
    cache: tempfile::TempDir,
}

impl Fixture {
    fn new(fault: Fault) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let release = Release::on_server(
            Version::new(4, 6, 3),
            &format!("http://{}", listener.local_addr()?),
            None,
        );
        let state = Arc::new(Mutex::new(State { fault, downloads: 0 }));
        let served = Arc::clone(&state);
        thread::spawn(move || listener.incoming().try_for_each(|stream| answer(stream?, &served)));
        Ok(Self { release, state, cache: tempfile::tempdir()? })
    }

    fn install(&self) -> Result<PathBuf> {
        self.release.install_editor(Platform::Linux, self.cache.path())
    }

    fn downloads(&self) -> usize {
        self.state.lock().unwrap().downloads
    }
}

fn archive(entry: &str) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(entry, SimpleFileOptions::default().unix_permissions(0o755))?;
    zip.write_all(PROGRAM.as_bytes())?;
    Ok(zip.finish()?.into_inner())
}

fn checksums() -> Result<Vec<u8>> {
    let mut sums = Vec::new();
    for (name, entry) in ARCHIVES {
        Sha512::digest(archive(entry)?).iter().try_for_each(|byte| write!(sums, "{byte:02x}"))?;
        writeln!(sums, "  {name}")?;
    }
    Ok(sums)
}

fn answer(mut stream: TcpStream, state: &Mutex<State>) -> Result<()> {
    let head: Vec<String> = BufReader::new(&stream)
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty())
        .collect();
    let asks_for = |name: &str| head[0].starts_with(&format!("GET /4.6.3-stable/{name} "));
    let mut state = state.lock().unwrap();
    let (status, mut body) = match ARCHIVES.iter().find(|(name, _)| asks_for(name)) {
        Some((_, entry)) if state.fault != Fault::Gone => (200, archive(entry)?),
        None if state.fault == Fault::Unlisted => (200, Vec::new()),
        None if asks_for("SHA512-SUMS.txt") => (200, checksums()?),
        _ => (404, Vec::new()),
    };
    write!(
        stream,
        "HTTP/1.1 {status} -\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    )?;
    if body.starts_with(b"PK") {
        state.downloads += 1;
        match state.fault {
            Fault::Altered => body[10] ^= 1,
            Fault::Cut => body.truncate(body.len() / 2),
            _ => {}
        }
    }
    Ok(stream.write_all(&body)?)
}

fn assert_is_the_program(path: &Path) -> Result<()> {
    assert_eq!(files::read_text(path)?, PROGRAM);
    Ok(())
}

#[test]
fn installs_the_editor_of_each_platform() -> Result<()> {
    for platform in [Platform::Linux, Platform::Windows, Platform::MacOs] {
        let fixture = Fixture::new(Fault::None)?;
        let program = fixture.release.install_editor(platform, fixture.cache.path())?;
        assert_is_the_program(&program)?;
        #[cfg(unix)]
        assert_ne!(
            std::os::unix::fs::MetadataExt::mode(&fs::metadata(program)?) & 0o100,
            0,
            "it can be run"
        );
    }
    Ok(())
}

#[test]
fn installs_an_export_template() -> Result<()> {
    let fixture = Fixture::new(Fault::None)?;
    assert_is_the_program(
        &fixture.release.install_template("linux_release.x86_64", fixture.cache.path())?,
    )
}

#[test]
fn callers_at_once_share_one_download() -> Result<()> {
    let fixture = Fixture::new(Fault::None)?;
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_is_the_program(&fixture.install().unwrap()).unwrap());
        }
    });
    assert_eq!(fixture.downloads(), 1);
    Ok(())
}

#[test]
fn a_bad_download_installs_nothing_and_the_next_try_works() -> Result<()> {
    for (fault, message) in [
        (Fault::Altered, "does not match its published checksum"),
        (Fault::Cut, "was cut short"),
        (Fault::Unlisted, "has no checksum for"),
        (Fault::Gone, "404"),
    ] {
        let fixture = Fixture::new(fault)?;
        assert_has(&format!("{:#}", fixture.install().unwrap_err()), message);
        assert_eq!(files::list(fixture.cache.path())?, [Path::new("godot-4.6.3-stable.lock")]);
        fixture.state.lock().unwrap().fault = Fault::None;
        assert_is_the_program(&fixture.install()?)?;
    }
    Ok(())
}

#[test]
fn an_interrupted_or_emptied_install_starts_over() -> Result<()> {
    let fixture = Fixture::new(Fault::None)?;
    files::write(&fixture.cache.path().join("godot-4.6.3-stable").join(ARCHIVES[0].1), "the eng")?;
    assert_is_the_program(&fixture.install()?)?;
    fs::remove_file(fixture.install()?)?;
    assert_is_the_program(&fixture.install()?)?;
    assert_eq!(fixture.downloads(), 2);
    Ok(())
}

#[test]
fn a_program_that_is_not_godot_is_refused() -> Result<()> {
    let log = fails(xtask(&[])?.arg("engine").env("GODOT", env!("CARGO")))?;
    assert_has(&log, "it does not answer as Godot does");
    Ok(())
}

#[test]
#[cfg(unix)]
fn an_old_engine_is_refused_by_name_and_passed_over_on_the_path() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    for (name, version) in [("godot", "3.5.1.stable.official"), ("godot4", "4.5.stable.official")] {
        // Written by a child, as a file that any thread has open for writing cannot be run.
        let write = format!("printf '#!/bin/sh\\necho {version}\\n' > {name} && chmod +x {name}");
        crate::succeeds(
            std::process::Command::new("sh").current_dir(scratch.path()).args(["-c", &write]),
        )?;
    }
    let log = fails(xtask(&[])?.arg("engine").env("GODOT", scratch.path().join("godot")))?;
    assert_has(&log, "it is Godot 3.5.1, and Riposte needs 4.5 or later");

    let log =
        crate::succeeds(xtask(&[])?.arg("engine").env_remove("GODOT").env("PATH", scratch.path()))?;
    assert!(log.trim_end().ends_with("/godot4"), "{log}");
    Ok(())
}
