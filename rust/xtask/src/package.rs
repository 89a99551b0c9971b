//! What a designer gets: one list of files, which is zipped or installed.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::library::Flavor;
use crate::platform::Platform;
use crate::project::{ADDON, Project};
use crate::{files, notices, progress, workspace};

/// Where the HUD is, in the game and in the package. The addon works without this folder.
pub const HUD: &str = "addons/riposte_hud";
/// A copy of the addon's README. The Asset Library drops a zip's root folder if nothing lies beside
/// it, and this name is not that of a project's own README.
pub const README: &str = "RIPOSTE.md";
/// Files of earlier versions of the addon, which an update removes.
const RETIRED: [&str; 2] = ["battle_data_loader.gd", "battle_data_loader.gd.uid"];
/// In bytes, for each processor that a release library serves.
pub const RELEASE_LIMIT: usize = 15_000_000;

/// Paths in a project, and their contents.
type Entries = BTreeMap<String, Vec<u8>>;

/// Zips the addon with the libraries that are in it. Returns the zip's path.
pub fn make(folder: &Path) -> Result<PathBuf> {
    let entries = entries()?;
    let path = folder.join(format!("riposte-{}.zip", env!("CARGO_PKG_VERSION")));
    files::write(&path, progress::step("Packing", &path.to_string_lossy(), || zip(&entries))?)?;
    Ok(path)
}

/// Gives `project` what the zip holds. Its other files stay.
pub fn install(project: &Project) -> Result<()> {
    let mut entries = entries()?;
    // Designers change the HUD, and a second copy would clash with the first's classes and UIDs.
    if let Some(hud) = find_hud(project.folder(), &entries)? {
        entries.retain(|name, _| !Path::new(name).starts_with(HUD));
        let advice = "For this version's, delete it and install again";
        progress::say("Keeping", format_args!("the project's HUD, in {}. {advice}", hud.display()));
    }
    for (name, contents) in entries {
        files::write(&project.folder().join(name), contents)?;
    }
    for name in RETIRED {
        let path = project.folder().join(ADDON).join(name);
        if path.exists() {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
    }
    project.register_extension()
}

/// The HUD's folder in a project, even if it was moved.
fn find_hud(project: &Path, entries: &Entries) -> Result<Option<PathBuf>> {
    if project.join(HUD).is_dir() && !files::list(&project.join(HUD))?.is_empty() {
        return Ok(Some(project.join(HUD)));
    }
    let uid = entries.get(&format!("{HUD}/fight_hud.gd.uid")).context("the HUD has no UID")?;
    let is_ours = |file: &Path| fs::read(file).is_ok_and(|it| it.trim_ascii() == uid.trim_ascii());
    // The editor passes over the same folders. One that can't be read is no reason to stop.
    let walk = WalkDir::new(project).min_depth(1).into_iter().filter_entry(|it| {
        !it.file_name().to_string_lossy().starts_with('.')
            && ![".gdignore", "project.godot"].iter().any(|name| it.path().join(name).exists())
    });
    let mut paths = walk.flatten().map(DirEntry::into_path);
    let found = paths.find(|file| files::has_extension(file, "uid") && is_ours(file));
    Ok(found.and_then(|file| file.parent().map(Path::to_owned)))
}

fn entries() -> Result<Entries> {
    let mut entries = Entries::new();
    add_addon(&mut entries)?;
    add_hud(&mut entries)?;
    entries.insert(README.to_owned(), files::read(&workspace::addon().join("README.md"))?);
    Ok(entries)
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
        if !platform.flavors().iter().any(|flavor| addon.join(platform.library(*flavor)).exists()) {
            continue;
        }
        for &flavor in platform.flavors() {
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
    let hud = workspace::game().join(HUD);
    for file in files::list(&hud)? {
        entries.insert(format!("{HUD}/{}", files::slashed(&file)), files::read(&hud.join(&file))?);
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
