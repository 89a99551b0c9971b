//! Which data a node will meet, as far as the editor can tell.

use std::sync::Arc;

use godot::prelude::*;
use riposte_core::{Id, Move, Rules};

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

/// An enemy's moves, or those of a player's weapon, which is its style's first unless it is given.
pub fn moves_of<'a>(body: &Gd<Node>, rules: &'a Rules, weapon: Option<Id>) -> (Id, Vec<&'a Move>) {
    let find = |ids: Vec<&Id>| ids.into_iter().filter_map(|it| rules.find_move(it).ok()).collect();
    if let Some(brain) = child_by_class_name(body, "EnemyBrain") {
        let patterns = rules
            .enemy(&brain.get("archetype").to_string())
            .into_iter()
            .flat_map(|it| &it.patterns);
        return (Id::default(), find(patterns.flat_map(|it| &it.moves).collect()));
    }
    let style = book_of(body).and_then(|it| rules.style(&it.get("style").to_string()).ok());
    let weapon = weapon.or_else(|| style.or(rules.styles().first())?.weapons.first().cloned());
    let Some(weapon) = weapon.and_then(|it| rules.weapon(&it).ok()) else {
        return Default::default();
    };
    let plain =
        weapon.chain.iter().chain([&weapon.heavy]).chain(&weapon.air_light).chain(&weapon.plunge);
    (
        weapon.id.clone(),
        find(
            plain
                .chain(weapon.charges.iter().map(|it| &it.becomes))
                .chain(&weapon.specials)
                .collect(),
        ),
    )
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
