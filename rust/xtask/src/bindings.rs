//! The part of Godot's API that the release library is built against.
//!
//! gdext links a table of every method that it binds, which is a quarter of the library, and takes
//! minutes to compile them. So it is given only the classes and methods that the sources name.
//! Whatever this wrongly leaves out is a compile error.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{engine, files, process, workspace};

/// Where gdext looks for the API, with its feature `api-custom-json`.
pub const VARIABLE: &str = "GDRUST_GODOT_API_JSON";

/// Writes the trimmed API of the oldest supported Godot, and returns its path.
pub fn trimmed_api() -> Result<PathBuf> {
    let mut cargo = workspace::cargo();
    let metadata: Value =
        serde_json::from_str(&process::read(cargo.args(["metadata", "--format-version", "1"]))?)?;
    let sources = |package: &str| {
        let found = list(&metadata["packages"]).find(|it| it["name"] == package);
        let manifest = found.and_then(|it| it["manifest_path"].as_str());
        let manifest = manifest.with_context(|| format!("cargo does not list {package}"))?;
        anyhow::Ok(Path::new(manifest).with_file_name("src"))
    };
    let mut named = HashSet::new();
    for package in ["riposte-godot", "godot", "godot-core", "godot-ffi", "godot-macros"] {
        let folder = sources(package)?;
        for file in files::list(&folder)? {
            let text = files::read_text(&folder.join(file))?;
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            named.extend(code.flat_map(words).map(plain));
        }
    }

    let whole = sources("gdextension-api")?.join(engine::OLDEST.to_string());
    let mut api = serde_json::from_str(&files::read_text(&whole.join("extension_api.json"))?)?;
    trim(&mut api, &named);

    // gdext notices another path, but not other contents.
    let (text, mut hasher) = (serde_json::to_string(&api)?, DefaultHasher::new());
    text.hash(&mut hasher);
    let path = workspace::output("bindings").join(format!("{:016x}.json", hasher.finish()));
    files::write(&path, text)?;
    Ok(path)
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_')
}

/// A name without what gdext adds to it or changes in it.
fn plain(word: &str) -> String {
    let word = word.trim_start_matches("raw_").trim_start_matches("try_").trim_start_matches('_');
    word.trim_end_matches("_ex").trim_end_matches("_or_null").replace('_', "").to_lowercase()
}

fn name(value: &Value) -> &str {
    value["name"].as_str().unwrap_or_default()
}

/// Keeps the named classes, their ancestors, and whatever the kept members mention. A class keeps
/// its signals, its virtual methods and those that are named.
fn trim(api: &mut Value, named: &HashSet<String>) {
    let is_named = |it: &Value| named.contains(&plain(name(it)));
    let mut all: HashMap<String, Value> =
        list(&api["classes"]).map(|class| (name(class).to_owned(), class.clone())).collect();
    let mut wanted: Vec<String> =
        all.keys().filter(|it| named.contains(&plain(it))).cloned().collect();
    wanted.extend(words(&api["native_structures"].to_string()).map(str::to_owned));
    let mut kept = HashSet::new();
    while let Some(title) = wanted.pop() {
        let Some(class) = all.get_mut(&title).filter(|_| kept.insert(title)) else { continue };
        if let Some(methods) = class.get_mut("methods").and_then(Value::as_array_mut) {
            methods.retain(|it| is_named(it) || it["is_virtual"] == true);
        }
        wanted.extend(class["inherits"].as_str().map(str::to_owned));
        for member in list(&class["methods"]).chain(list(&class["signals"])) {
            let values = list(&member["arguments"]).chain([&member["return_value"]]);
            wanted.extend(
                values.filter_map(|it| it["type"].as_str()).flat_map(words).map(str::to_owned),
            );
        }
    }
    let classes = list(&api["classes"]).filter(|class| kept.contains(name(class)));
    api["classes"] = classes.filter_map(|class| all.remove(name(class))).collect();
    let is_kept = |it: &&Value| it["type"].as_str().is_some_and(|class| kept.contains(class));
    api["singletons"] = list(&api["singletons"]).filter(is_kept).cloned().collect();
}
