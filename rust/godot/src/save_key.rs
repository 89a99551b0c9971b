//! What a save calls a node that has no `save_id`: its scene's file, and its path in that scene.
//!
//! The editor writes each part of the path into the scene as metadata, so that the key stays the
//! same when the node is renamed or moved.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use crate::engine::node::{Link, outermost_scene};
use crate::space::placement;

const META: &str = "_riposte_key";

thread_local! {
    /// Who has each part in each open scene. A duplicate comes with its original's.
    static HOLDERS: RefCell<HashMap<(InstanceId, String), Link<Node>>> = RefCell::default();
}

#[derive(Clone)]
pub struct SaveKey {
    pub key: String,
    spawned: Option<Spawned>,
}

#[derive(Clone)]
struct Spawned {
    scene: Link<Node>,
    path: String,
    /// Version 0.1.0 knew the node by its path from the root window, which began so.
    before_root: String,
    /// Only for one of several copies of a scene. A level may have had any name.
    root: Option<String>,
}

impl Spawned {
    /// Copies of a scene that a script spawns differ only in where they stand.
    fn key(&self) -> Option<String> {
        let scene = self.scene.get().filter(|it| it.is_inside_tree())?;
        let spot = spot_of(&scene).map(|[x, y, z]| format!("@{x},{y},{z}")).unwrap_or_default();
        Some(format!("{}{spot}:{}", scene.get_scene_file_path(), self.path))
    }
}

/// In tenths of its unit. None at the origin.
fn spot_of(scene: &Gd<Node>) -> Option<[i64; 3]> {
    let (at, _) = placement(scene, Default::default())?;
    Some((at * 10.0).round().as_i64vec3().to_array()).filter(|&it| it != [0; 3])
}

impl SaveKey {
    /// None for a node that is in no scene.
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        let scene = outermost_scene(node).filter(|it| it.is_inside_tree())?;
        let (file, parent) = (scene.get_scene_file_path(), scene.get_parent()?);
        let mut parts: Vec<_> = owned_line(node).map(|(it, owner)| part(&it, &owner)).collect();
        parts.reverse();
        let path = parts.join("/");
        if is_main(&scene) {
            return Some(Self { key: format!("{file}:{path}"), spawned: None });
        }
        if file.is_empty() {
            return Some(Self { key: format!(":{}", node.get_path()), spawned: None });
        }
        let spawned = Spawned {
            scene: Link::to(&scene),
            before_root: format!("{file}:{}/", parent.get_path()),
            root: spot_of(&scene).map(|_| scene.get_name().to_string()),
            path,
        };
        Some(Self { key: spawned.key()?, spawned: Some(spawned) })
    }

    /// The key by where its scene stands now, which differs for a room that has slid into view.
    pub fn current(&self) -> Option<String> {
        self.spawned.as_ref()?.key()
    }

    /// Whether an adventure has given a reward under this key, or under what older saves called it.
    pub fn was_given(&self, adventure: &riposte_adventure::Adventure) -> bool {
        adventure.was_given(&self.key)
            || self.current().is_some_and(|key| adventure.was_given(&key))
            || self.spawned.as_ref().is_some_and(|it| {
                let rests =
                    adventure.given_like(&it.before_root).map(|key| &key[it.before_root.len()..]);
                let mut roots =
                    rests.filter_map(|rest| rest.strip_suffix(&it.path)?.strip_suffix('/'));
                roots.any(|root| it.root.as_ref().map_or(!root.contains('/'), |own| own == root))
            })
    }
}

/// Whether a scene is a viewport's own, and not one that a script has put in another.
pub fn is_main(scene: &Gd<Node>) -> bool {
    scene.get_parent().is_some_and(|it| it.is_class("Viewport"))
}

/// The node and the root of each scene that it is in, each with the root of the scene around it.
fn owned_line(node: &Gd<Node>) -> impl Iterator<Item = (Gd<Node>, Gd<Node>)> + use<> {
    let line = std::iter::successors(Some(node.clone()), |it| it.get_owner());
    line.map_while(|it| Some((it.clone(), it.get_owner()?)))
}

fn part(node: &Gd<Node>, owner: &Gd<Node>) -> String {
    match node.has_meta(META) {
        true => node.get_meta(META).to_string(),
        false => owner.get_path_to(node).to_string(),
    }
}

/// In the editor, fixes the part of a node's key that the edited scene decides. A node that the
/// scene is opened with keeps its path, which players' saves may have. A new one gets a new part.
pub fn keep_in_scene(node: &Gd<Node>, what: NodeNotification) {
    let Some((mut node, scene)) = owned_line(node).last() else { return };
    let is_opening = what == NodeNotification::ENTER_TREE && !scene.is_node_ready();
    if !is_opening && what != NodeNotification::EDITOR_PRE_SAVE {
        return;
    }
    let mut own = part(&node, &scene);
    HOLDERS.with_borrow_mut(|holders| {
        let holder = holders.get(&(scene.instance_id(), own.clone())).and_then(|it| it.get());
        let is_copy = holder.is_some_and(|it| it != node && scene.is_ancestor_of(&it));
        if !is_opening && (is_copy || !node.has_meta(META)) {
            own = format!("{:08x}", godot::global::randi());
        }
        if !is_opening || !is_copy {
            holders.insert((scene.instance_id(), own.clone()), Link::to(&node));
        }
    });
    node.set_meta(META, &own.to_variant());
}
