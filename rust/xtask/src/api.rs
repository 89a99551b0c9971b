//! The listing of the public API, as the engine sees it.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::engine::Engine;
use crate::library::{self, Flavor};
use crate::project::Project;
use crate::workspace;

const HEADING: &str = "# Riposte's public API. `cargo xtask api` writes this file, and a test holds the addon to it.\n";

/// The listing that is in git.
pub fn committed() -> PathBuf {
    workspace::root().join("docs").join("api.txt")
}

/// The listing for the sources as they are.
pub fn listing(engine: &Engine) -> Result<String> {
    library::build(Flavor::Editor)?;
    let folder = tempfile::tempdir()?;
    let project = Project::create(folder.path())?;
    project.install_addon()?;
    let log = project.run_script(engine, &workspace::script("list_api.gd"))?;
    let mut text = HEADING.to_owned();
    for line in log.lines().filter_map(|line| line.strip_prefix("api ")) {
        let begins_class = line.split(' ').nth(1) == Some("extends");
        text.extend([if begins_class { "\n" } else { "" }, line, "\n"]);
    }
    ensure!(text != HEADING, "{log}the extension has no classes");
    Ok(text)
}

/// Each line that only one listing has, and what that means for users.
pub fn differences(promised: &str, actual: &str) -> Vec<String> {
    let only_in = |one: &str, other: &str, label: &str| -> Vec<String> {
        let alone = one
            .lines()
            .filter(|line| !line.is_empty() && !other.lines().any(|known| known == *line));
        alone.map(|line| format!("{label}: {line}")).collect()
    };
    [only_in(promised, actual, "gone or changed"), only_in(actual, promised, "not listed yet")]
        .concat()
}

#[cfg(test)]
mod tests {
    use super::differences;

    #[test]
    fn a_changed_member_shows_as_it_was_and_as_it_is() {
        let found = differences("A func f()\nA signal s()\n", "A func f(x: int)\n\nA signal s()\n");
        assert_eq!(found, ["gone or changed: A func f()", "not listed yet: A func f(x: int)"]);
    }
}
