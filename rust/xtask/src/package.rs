//! The addon's zip, in the Asset Library's layout.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::library::{self, Flavor, Platform};
use crate::project::ADDON;
use crate::{files, notices, progress, workspace};

/// Where the game's HUD and combo book go. The addon works without this folder.
pub const HUD: &str = "addons/riposte_hud";
/// In bytes, for each processor that a release library serves.
pub const RELEASE_LIMIT: usize = 8_000_000;

/// Paths in the zip, and their contents.
type Entries = BTreeMap<String, Vec<u8>>;

/// Builds this machine's libraries and zips them with any others in the addon. Returns the zip's path.
pub fn make(folder: &Path) -> Result<PathBuf> {
    library::build_both()?;
    let mut entries = Entries::new();
    add_addon(&mut entries)?;
    add_hud(&mut entries)?;
    let path = folder.join(format!("riposte-{}.zip", env!("CARGO_PKG_VERSION")));
    files::write(&path, progress::step("Packing", &path.to_string_lossy(), || zip(&entries))?)?;
    Ok(path)
}

/// The files that go with the libraries wherever they go, by their names in the addon.
pub fn legal_files() -> Result<[(&'static str, String); 2]> {
    Ok([("LICENSE.txt", licence()?), ("THIRD_PARTY_NOTICES.txt", notices::text()?)])
}

fn licence() -> Result<String> {
    files::read_text(&workspace::root().join("LICENSE"))
}

fn add_addon(entries: &mut Entries) -> Result<()> {
    let addon = workspace::addon();
    for file in files::list(&addon)?.iter().filter(|file| !file.starts_with("bin")) {
        entries
            .insert(format!("{ADDON}/{}", files::slashed(file)), files::read(&addon.join(file))?);
    }
    for (name, text) in legal_files()? {
        entries.insert(format!("{ADDON}/{name}"), text.into_bytes());
    }
    for platform in Platform::ALL {
        if !Flavor::BOTH.iter().any(|flavor| addon.join(platform.library(*flavor)).exists()) {
            continue;
        }
        for flavor in Flavor::BOTH {
            let name = platform.library(flavor);
            let library = files::read(&addon.join(&name))?;
            let size = library.len();
            let limit = RELEASE_LIMIT * if platform == Platform::MacOs { 2 } else { 1 };
            ensure!(
                flavor == Flavor::Editor || size <= limit,
                "{name} has {size} bytes, over the limit of {limit}"
            );
            progress::say("Adding", format_args!("{name} ({:.1} MB)", size as f64 / 1e6));
            entries.insert(format!("{ADDON}/{name}"), library);
        }
    }
    Ok(())
}

fn add_hud(entries: &mut Entries) -> Result<()> {
    let hud = workspace::game().join("hud");
    for file in files::list(&hud)? {
        let contents = match String::from_utf8(files::read(&hud.join(&file))?) {
            Ok(text) => text.replace("res://hud/", &format!("res://{HUD}/")).into_bytes(),
            Err(binary) => binary.into_bytes(),
        };
        entries.insert(format!("{HUD}/{}", files::slashed(&file)), contents);
    }
    entries.insert(format!("{HUD}/LICENSE.txt"), licence()?.into_bytes());
    Ok(())
}

fn zip(entries: &Entries) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in entries {
        zip.start_file(
            name,
            SimpleFileOptions::default().compression_method(CompressionMethod::Deflated),
        )?;
        zip.write_all(contents)?;
    }
    Ok(zip.finish()?.into_inner())
}
