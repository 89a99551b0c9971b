//! Imports go down only, and no rule knows another. See docs/architecture.md.

use std::collections::BTreeMap;
use std::path::Path;

/// From the bottom. Every folder of `rules` lies side by side, between these and `battle`.
/// `net` is above that.
const BELOW_RULES: [&str; 9] = [
    "base",
    "data",
    "fight",
    "control",
    "control/combo",
    "control/brain",
    "control/input",
    "control/build",
    "control/lock_on",
];

/// The macros of `data`, which Rust exports only from the crate's root.
const ROOT_MACROS: [&str; 3] = ["sections", "section_group", "packs"];

/// Each file's code without its comments, by its path under `src`.
type Sources = BTreeMap<String, String>;

fn read_sources(folder: &Path, prefix: &str, found: &mut Sources) {
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            read_sources(&entry.path(), &format!("{name}/"), found);
        } else {
            let text = std::fs::read_to_string(entry.path()).unwrap();
            let code = text.lines().map(|line| line.split("//").next().unwrap());
            found.insert(name, code.collect::<Vec<_>>().join("\n"));
        }
    }
}

fn layer_of(file: &str) -> String {
    match file.split('/').collect::<Vec<_>>()[..] {
        [group @ ("control" | "rules"), folder, _, ..] => format!("{group}/{folder}"),
        [top, ..] => top.to_owned(),
        [] => unreachable!(),
    }
}

fn may_use(user: &str, used: &str) -> bool {
    let height = |layer| BELOW_RULES.iter().position(|it| *it == layer);
    user == used || height(used).is_some_and(|used| height(user).is_none_or(|user| used < user))
}

fn first_word(text: &str) -> &str {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap()
}

/// The layer that a path from the crate's root leads to. A re-export at the root is no layer, and
/// nor is a list of several, so both count as going up.
fn layer_named(path: &str) -> String {
    let top = first_word(path);
    let next = path[top.len()..].trim_start_matches("::");
    let is_folder = next.starts_with(|it: char| it.is_lowercase() || it == '{');
    match top {
        "control" | "rules" if is_folder => format!("{top}/{}", first_word(next)),
        _ if ROOT_MACROS.contains(&top) => "data".to_owned(),
        _ => top.to_owned(),
    }
}

/// The methods that layers add to `Battle` and `FighterView`, where no other function has the name.
fn added_methods(sources: &Sources) -> BTreeMap<&str, String> {
    let mut methods = BTreeMap::new();
    for (file, code) in sources {
        let blocks = code.split("\nimpl").skip(1).filter_map(|it| it.split_once('{'));
        for (_, block) in
            blocks.filter(|it| it.0.contains(" Battle ") || it.0.contains("FighterView"))
        {
            let names = block.split("\n}").next().unwrap().split(" fn ").skip(1).map(first_word);
            methods.extend(names.map(|name| (name, layer_of(file))));
        }
    }
    let is_unique = |name| {
        sources.values().flat_map(|it| it.split("fn ")).filter(|it| first_word(it) == name).count()
            == 1
    };
    methods.into_iter().filter(|(name, _)| is_unique(*name)).collect()
}

fn faults(sources: &Sources) -> Vec<String> {
    let layers: Vec<_> = sources.keys().map(|file| layer_of(file)).collect();
    let methods = added_methods(sources);
    let mut faults = Vec::new();
    for (file, code) in sources {
        let user = layer_of(file);
        if ["battle", "net", "lib.rs"].contains(&user.as_str()) {
            continue;
        }
        let tight: String =
            code.split_whitespace().collect::<Vec<_>>().join(" ").replace(" .", ".");
        let mut used: Vec<_> = tight.split("crate::").skip(1).map(layer_named).collect();
        let depth = file.matches('/').count()
            - user.matches('/').count()
            - usize::from(file.ends_with("mod.rs"));
        if code.split("#[cfg(test)]").next().unwrap().contains(&"super::".repeat(depth + 1)) {
            used.push("what is outside it, through super".to_owned());
        }
        for table in tight.split(".attached.").skip(1).map(first_word) {
            let owner = layers.iter().find(|layer| layer.ends_with(&format!("/{table}")));
            used.push(owner.cloned().unwrap_or(table.to_owned()));
        }
        let called = methods.iter().filter(|(name, _)| tight.contains(&format!(".{name}(")));
        used.extend(called.map(|(_, layer)| layer.clone()));
        used.retain(|used| !may_use(&user, used));
        faults.extend(used.iter().map(|used| format!("{file} uses {used}")));
        if user != "fight"
            && ["Fight<'_> {", "Fight<'a> {", "impl Fighter {"].iter().any(|it| code.contains(it))
        {
            faults.push(format!("{file} adds methods to the fight"));
        }
    }
    faults
}

fn sources() -> Sources {
    let mut sources = Sources::new();
    read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut sources);
    sources
}

#[test]
fn every_layer_uses_only_those_below_it() {
    assert_eq!(faults(&sources()), [""; 0]);
}

#[test]
fn every_way_of_reaching_up_or_sideways_is_found() {
    let mut sources = sources();
    for (file, code) in [
        ("fight/a.rs", "use crate::rules::morale::Rounds;"),
        ("fight/b.rs", "use crate::Roll;"),
        ("fight/c.rs", "use crate::{Roll, Id};"),
        ("fight/d.rs", "fighter.attached\n    .brain"),
        ("fight/e.rs", "battle.next_round()"),
        ("control/brain/f.rs", "use crate::control::input::InputState;"),
        ("rules/morale/g.rs", "use crate::rules::rolls::Roll;"),
        ("rules/morale/h.rs", "use super::super::rolls::Roll;"),
        ("rules/morale/i.rs", "impl Fight<'_> {"),
    ] {
        sources.insert(file.into(), code.into());
        assert!(faults(&sources).iter().any(|fault| fault.starts_with(file)), "{code}");
    }
}

#[test]
fn the_manual_quotes_the_example_rule_as_it_is() {
    let (sources, manual) =
        (sources(), include_str!("../../../../docs/architecture.md").replace('\r', ""));
    let section = manual.split_once("### Adding a rule").unwrap().1;
    let quotes: Vec<_> =
        section.split("```rust\n").skip(1).map(|it| it.split("```").next().unwrap()).collect();
    assert!(sources["rules/back_stab/mod.rs"].contains(quotes[0]));
    assert!(sources["battle/layers.rs"].contains(quotes[1]));
}
