//! Making an export of Debian's template run on other machines, by taking its libraries along.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use goblin::elf::Elf;

use crate::engine::apt;
use crate::{files, process};

/// The machine's graphics driver may ask for these, and they must match the libc that is loaded.
const PARTS_OF_LIBC: [&str; 5] =
    ["libdl.so.2", "libpthread.so.0", "libresolv.so.2", "librt.so.1", "libutil.so.1"];

const LAUNCHER: &str = r#"#!/bin/sh
game=$(dirname "$(readlink -f "$0")")/game
exec "$game/riposte" --inhibit-rpath '' --library-path "$game/lib" "$game/lib/engine" "$@"
"#;

const HEADING: &str = "\
Debian's libraries

game/riposte and the files in game/lib come from the Debian packages below. They are unmodified
but for the paths at which they look for each other, and you may replace any of them. Some are
under the LGPL or the GPL. `apt-get source NAME=VERSION` gets each one's source, and Debian's
snapshot archive keeps old versions. If you pass this game on, offer that source with it.

";

/// Moves the export at `program` into a folder `game` beside it, and leaves a launcher in its place.
pub fn bundle(template: &Path, program: &Path) -> Result<()> {
    let folder = program.parent().context("the program has no folder")?;
    let (game, exported) = (folder.join("game"), files::list(folder)?);
    fs::create_dir_all(game.join("lib"))?;
    let permissions = fs::metadata(program)?.permissions();
    for file in exported {
        let to = if program.ends_with(&file) { "lib/engine".as_ref() } else { file.as_path() };
        fs::rename(folder.join(&file), game.join(to))?;
    }

    let loader = Elf::parse(&files::read(template)?)?.interpreter.map(PathBuf::from);
    let loader = fs::canonicalize(loader.context("the template has no loader")?)?;
    // Godot looks for its pack by the name of the running program, which is the loader.
    fs::copy(&loader, game.join("riposte"))?;
    let listed = process::read(Command::new(&loader).arg("--list").arg(template))?;
    let found = listed.lines().filter_map(|it| it.split_once(" => ")?.1.rsplit_once(" ("));
    let libraries = found.map(|(path, _)| PathBuf::from(path));
    let mut taken = vec![template.to_owned()];
    for library in libraries.chain(PARTS_OF_LIBC.map(|name| loader.with_file_name(name))) {
        let name = library.file_name().context("a library has no name")?;
        fs::copy(&library, game.join("lib").join(name))?;
        taken.push(fs::canonicalize(library)?);
    }
    files::write(program, LAUNCHER)?;
    fs::set_permissions(program, permissions)?;

    // The template is in usr/bin.
    let root = template.ancestors().nth(3).context("the template is not in Debian's place")?;
    files::write(&folder.join("DEBIAN_NOTICES.txt"), notices(root, &taken)?)
}

fn notices(root: &Path, taken: &[PathBuf]) -> Result<String> {
    let mut search = apt::query(root);
    search.arg("--search");
    for file in taken {
        search.arg(Path::new("/").join(file.strip_prefix(root)?));
    }
    let owners = process::read(&mut search)?;
    let packages: BTreeSet<_> = owners.lines().filter_map(|it| it.split(':').next()).collect();

    let format = "${Package}, from ${source:Package}=${source:Version}\n";
    let mut show = apt::query(root);
    let sources = process::read(show.args(["--show", "--showformat", format]).args(&packages))?;
    let mut text = [HEADING, &sources].concat();
    let of_packages = packages
        .iter()
        .map(|it| (it.to_string(), root.join(format!("usr/share/doc/{it}/copyright"))));
    // The packages' notices refer to these.
    let common = Path::new("/usr/share/common-licenses");
    let of_all = files::list(common)?.into_iter().map(|it| common.join(it));
    for (title, file) in of_packages.chain(of_all.map(|it| (it.display().to_string(), it))) {
        write!(text, "\n{}\n{title}\n\n{}", "=".repeat(80), files::read_text(&file)?)?;
    }
    Ok(text)
}
