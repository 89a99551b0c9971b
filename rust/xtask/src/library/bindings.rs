//! The part of Godot's API that the libraries are bound to.
//!
//! As it loads, gdext looks up every method that it has bindings for, and gives up at the first
//! that is missing. Bound to the whole API, a library would refuse any engine built without a
//! module, such as OpenXR. It would also take minutes longer to compile.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{files, workspace};

/// The packages whose code names classes and methods of the engine.
const USERS: [&str; 4] = ["riposte-godot", "riposte-panicking", "godot", "godot-core"];

type Words = BTreeSet<String>;

/// Has `cargo` bind only what the source names. It turns the default features off.
pub fn trim_for(cargo: &mut Command) -> Result<()> {
    cargo.args(["--no-default-features", "--features", "trimmed-api"]);
    cargo.env("GDRUST_GODOT_API_JSON", write()?);
    Ok(())
}

fn write() -> Result<PathBuf> {
    let mut words = Words::new();
    for package in workspace::packages(&["host-tuple"])? {
        if USERS.iter().any(|name| package["name"] == *name) {
            let manifest =
                package["manifest_path"].as_str().context("a package has no manifest")?;
            let source = Path::new(manifest).with_file_name("src");
            for file in files::list(&source)?.iter().filter(|it| files::has_extension(it, "rs")) {
                add_words(&files::read_text(&source.join(file))?, &mut words);
            }
        }
    }
    let mut api = serde_json::from_str(&gdextension_api::version_4_5::load_extension_api_json())?;
    trim(&mut api, &words).context("gdext's description of the API has changed its layout")?;
    // gdext watches the path, not the contents.
    let (text, mut hasher) = (api.to_string(), DefaultHasher::new());
    text.hash(&mut hasher);
    let path = workspace::output("bindings").join(format!("{:016x}.json", hasher.finish()));
    files::write(&path, text)?;
    Ok(path)
}

fn add_words(source: &str, words: &mut Words) {
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    for word in code.flat_map(identifiers) {
        // `IName` has a class's virtual methods, and `name_ex` a method's optional arguments.
        let forms = [Some(word), word.strip_prefix('I'), word.strip_suffix("_ex")];
        words.extend(forms.into_iter().flatten().map(str::to_owned));
    }
}

fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !(it.is_alphanumeric() || it == '_')).filter(|it| !it.is_empty())
}

/// Keeps the methods and signals that are named, of the classes that are named or that those lead to.
fn trim(api: &mut Value, words: &Words) -> Option<()> {
    let name = |item: &Value| item["name"].as_str().unwrap_or_default().to_owned();
    let mut unused = BTreeMap::new();
    for mut class in api["classes"].as_array_mut()?.drain(..) {
        class
            .as_object_mut()?
            .retain(|key, _| key != "properties" && !key.ends_with("description"));
        if let Some(methods) = class.get_mut("methods").and_then(Value::as_array_mut) {
            methods.retain(|it| words.contains(name(it).trim_start_matches('_')));
        }
        // gdext needs a signal at the root.
        if name(&class) != "Object"
            && let Some(signals) = class.get_mut("signals").and_then(Value::as_array_mut)
        {
            signals.retain(|it| words.contains(&name(it)));
        }
        // In Rust, ResourceUID is ResourceUid.
        unused.insert(name(&class).to_uppercase(), class);
    }
    let mut kept = BTreeMap::new();
    let is_type = |word: &str| word.starts_with(char::is_uppercase) && !word.contains('_');
    let mut wanted: Vec<String> = words.iter().filter(|it| is_type(it)).cloned().collect();
    while let Some(word) = wanted.pop() {
        if let Some(class) = unused.remove(&word.to_uppercase()) {
            add_types(&class, &mut wanted);
            kept.insert(name(&class), class);
        }
    }
    api["classes"] = kept.into_values().collect();
    let is_unused = |it: &str| is_type(it) && unused.contains_key(&it.to_uppercase());
    api["singletons"].as_array_mut()?.retain(|it| !is_unused(&name(it)));
    let structures = api["native_structures"].as_array_mut()?;
    structures.retain(|it| !identifiers(&it["format"].to_string()).any(is_unused));
    Some(())
}

/// Finds the classes in types such as `typedarray::Node` and `enum::Node.ProcessMode`.
fn add_types(value: &Value, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|it| add_types(it, found)),
        Value::Object(fields) => {
            let types = ["inherits", "type"].iter().filter_map(|key| fields.get(*key)?.as_str());
            found.extend(types.flat_map(identifiers).map(str::to_owned));
            fields.values().for_each(|it| add_types(it, found));
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_what_is_named_and_what_that_leads_to() -> Result<()> {
        let mut words = Words::new();
        let source = "impl INode3D for A { fn ready() { it.get_world_3d().queue_free_ex() } }\n\
            // OpenXRInterface";
        add_words(source, &mut words);
        let mut api: Value =
            serde_json::from_str(&gdextension_api::version_4_5::load_extension_api_json())?;
        trim(&mut api, &words).context("not trimmed")?;

        let names = |list: &Value| -> Vec<String> {
            let items = list.as_array().into_iter().flatten();
            items.filter_map(|it| Some(it["name"].as_str()?.to_owned())).collect()
        };
        let classes = ["Node", "Node3D", "Object", "RefCounted", "Resource", "World3D"];
        assert_eq!(names(&api["classes"]), classes);
        assert_eq!(names(&api["classes"][0]["methods"]), ["_ready", "queue_free"]);
        assert!(names(&api["singletons"]).is_empty());
        Ok(())
    }
}
