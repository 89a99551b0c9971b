//! The configuration warnings that several classes give.

use godot::prelude::*;
use riposte_core::Rules;

use super::rules_in_project;
use crate::engine::node::outermost_scene;
use crate::space::is_spatial;

/// The classes whose save ids must differ from each other. The first share the adventure's flags.
const KEPT_TOGETHER: [&[&str]; 3] = [
    &["BattleEncounter", "BattlePickup", "BattleProp", "BattleSwarm"],
    &["BattleRespawn"],
    &["BattleShrine"],
];

/// `role` is what the parent is to the node: its body or its site.
pub fn parent_fault(node: &Node, role: &str) -> Option<String> {
    let is_unfit = !is_spatial(&*node.get_parent()?);
    is_unfit.then(|| format!("It needs a {role}. Make it the child of a Node2D or a Node3D."))
}

/// For a class of which a parent may have only one.
pub fn twin_fault(node: &Node, rule: &str) -> Option<String> {
    let (class, siblings) = (node.get_class(), node.get_parent()?.get_children());
    let has_twin = siblings.iter_shared().filter(|it| it.is_class(&class)).count() > 1;
    has_twin.then(|| format!("{rule} Remove all but one {class}."))
}

/// For an id in a list, which some data of the project must have.
pub fn project_fault(
    id: &str,
    kinds: &str,
    list: &str,
    has: impl Fn(&Rules, &str) -> bool,
) -> Option<String> {
    (!rules_in_project().any(|rules| has(&rules, id))).then(|| {
        format!(
            "No {kinds} is called \"{id}\", in the built-in data or any file of the project.\n\
             Pick one from the list in {list}, or remove it."
        )
    })
}

/// Two nodes of a scene, or of the scenes in it, that a save would take for one.
pub fn save_id_fault(node: &Gd<Node>) -> Option<String> {
    let (id, scene) = (saved_as(node)?, outermost_scene(node)?);
    let classes = KEPT_TOGETHER.iter().find(|all| all.iter().any(|&class| node.is_class(class)))?;
    let twin = crate::engine::index::with_save_id(&scene, &id).into_iter().find(|it| {
        it != node && saved_as(it).is_some() && classes.iter().any(|&class| it.is_class(class))
    })?;
    Some(format!(
        "{} has the Save ID \"{id}\" too, so a save can't tell them apart. Give each its own.",
        scene.get_path_to(&twin)
    ))
}

/// Pick-ups that come back are not saved, and may share the id that they report.
fn saved_as(node: &Gd<Node>) -> Option<GString> {
    let is_saved = !node.is_class("BattlePickup") || node.get("once").booleanize();
    Some(node.get("save_id").stringify()).filter(|id| is_saved && !id.is_empty())
}
