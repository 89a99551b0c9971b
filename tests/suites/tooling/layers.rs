//! The modules of `rust/godot` import only those below them. See docs/architecture.md.

use anyhow::Result;
use xtask::{files, workspace};

/// From the bottom.
const LAYERS: &str = "engine space values wiring data save_key inspector body host combo fighter \
    input enemy tactics effects crowd adventure places node_setters arena debug editor lib";

fn first_word(text: &str) -> &str {
    text.trim_start().split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or("")
}

/// The modules that a file names, and that are not at or below its own.
fn upward_imports<'a>(file: &str, code: &'a str) -> Vec<&'a str> {
    let height = |module| LAYERS.split_whitespace().position(|it| it == module);
    let own = height(first_word(file));
    let mut used = Vec::new();
    for path in code.split("crate::").skip(1) {
        match path.strip_prefix('{').and_then(|it| it.split_once('}')) {
            Some((list, _)) => used.extend(list.split(',').map(first_word)),
            None => used.push(first_word(path)),
        }
    }
    used.retain(|it| height(it).is_none_or(|used| Some(used) > own));
    used
}

#[test]
fn the_nodes_import_only_what_is_below_them() -> Result<()> {
    let folder = workspace::root().join("rust/godot/src");
    let sources = files::list(&folder)?;
    assert!(sources.len() > 100);
    for file in sources {
        let code = files::read_text(&folder.join(&file))?;
        assert_eq!(upward_imports(&file.to_string_lossy(), &code), [""; 0], "{file:?}");
    }
    let planted = "use crate::{body, arena}; crate::places::x(); crate::BattleArena";
    assert_eq!(upward_imports("host/mod.rs", planted), ["arena", "places", "BattleArena"]);
    Ok(())
}
