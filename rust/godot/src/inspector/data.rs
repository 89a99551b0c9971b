//! Which data a node will meet, as far as the editor can tell.

use std::sync::Arc;

use godot::prelude::*;
use riposte_core::Rules;

use crate::data::{files_under, load_rules};
use crate::engine::node::child_by_class_name;

pub fn book_of(body: &Gd<Node>) -> Option<Gd<Node>> {
    let tracker = child_by_class_name(body, "ComboTracker");
    let tracked = tracker.and_then(|it| it.get("book").try_to().ok());
    tracked.or_else(|| child_by_class_name(body, "ComboBook"))
}

/// The data that a body's brain or book names. Nothing while that file has a fault.
pub fn rules_of(body: &Gd<Node>) -> Option<Arc<Rules>> {
    let bestiary = child_by_class_name(body, "EnemyBrain").map(|brain| brain.get("bestiary_path"));
    let path = bestiary.or_else(|| Some(book_of(body)?.get("catalog_path")));
    load_rules(&path.map(|path| path.stringify()).unwrap_or_default()).ok()
}

/// That of a node's parent, or else the project's.
pub fn rules_beside(node: &Node) -> Arc<Rules> {
    node.get_parent().and_then(|body| rules_of(&body)).unwrap_or_else(crate::data::project_rules)
}

/// The data of the first node of a class in a node's scene. With none, that node may be in a scene
/// that holds this one, and nothing says which data it has.
pub fn rules_in_scene(node: &Node, class: &str) -> Option<Arc<Rules>> {
    let holder = crate::engine::index::of_class(&node.get_owner()?, class).into_iter().next()?;
    load_rules(&holder.get("data_path").stringify()).ok()
}

/// The built-in data, and then each file that loads. It is for a node that may meet any fighter,
/// such as one that a script spawns.
pub fn rules_in_project() -> impl Iterator<Item = Arc<Rules>> {
    let files = std::iter::once_with(|| files_under(&"res://".into())).flatten();
    std::iter::once(Rules::built_in()).chain(files.filter_map(|path| load_rules(&path).ok()))
}
