//! Packing a placed enemy with all that its level changed in it.
//!
//! `duplicate` would share the resources that are local to a scene. Outside the editor, `pack` loses
//! what was changed inside a nested scene. So the enemy is packed as one flat scene, and its nested
//! scenes are marked out again in each copy.

use std::collections::HashSet;

use godot::classes::ViewportTexture;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

/// For each part: its path, its owner's, its scene's file, whether its name is unique, and whether
/// a script made it.
const LAYOUT: &str = "_riposte_layout";

/// A node and those below it, without the internal ones.
pub(super) fn parts_of(node: &Gd<Node>) -> Vec<Gd<Node>> {
    let mut parts = vec![node.clone()];
    for child in node.get_children().iter_shared() {
        parts.extend(parts_of(&child));
    }
    parts
}

/// The properties that a scene stores and that can hold an object.
pub(super) fn stored_objects(object: &Gd<Object>) -> Vec<(StringName, Variant)> {
    let properties = object.get_property_list();
    let stored = properties.iter_shared().filter_map(|it| {
        let kind = VariantType::try_from_ord(it.get("type")?.try_to().ok()?)?;
        let usage: u64 = it.get("usage")?.try_to::<u32>().ok()?.into();
        let may_hold =
            matches!(kind, VariantType::OBJECT | VariantType::ARRAY | VariantType::DICTIONARY);
        (may_hold && usage & PropertyUsageFlags::STORAGE.ord() != 0).then_some(())?;
        let name = StringName::from(&it.get("name")?.stringify());
        Some((name.clone(), object.get(&name)))
    });
    stored.collect()
}

pub(super) fn pack(enemy: &mut Gd<Node>) -> Gd<PackedScene> {
    let (parts, mut layout, mut seen) = (parts_of(enemy), VarArray::new(), HashSet::new());
    for part in &parts {
        let owner = part.get_owner().filter(|it| enemy.is_ancestor_of(it)).unwrap_or(enemy.clone());
        let (path, owner) = (enemy.get_path_to(part), enemy.get_path_to(&owner));
        let entry = varray![
            &path,
            &owner,
            &part.get_scene_file_path(),
            part.is_unique_name_in_owner(),
            part.get_owner().is_none()
        ];
        layout.push(&entry);
        aim_viewport_textures(enemy, &part.clone().upcast(), &mut seen);
    }
    for mut part in parts {
        // Only persistent groups are packed.
        for group in part.get_groups().iter_shared().filter(|it| !it.begins_with("_")) {
            part.remove_from_group(&group);
            part.add_to_group_ex(&group).persistent(true).done();
        }
        part.set_scene_file_path("");
        if part != *enemy {
            part.set_unique_name_in_owner(false);
            part.set_owner(&*enemy);
        }
    }
    enemy.set_meta(LAYOUT, &layout.to_variant());
    let mut scene = PackedScene::new_gd();
    scene.pack(&*enemy);
    scene
}

/// Their paths start at the root of the scene that they are local to, which is now the enemy.
fn aim_viewport_textures(enemy: &Gd<Node>, object: &Gd<Object>, seen: &mut HashSet<InstanceId>) {
    for (_, value) in stored_objects(object) {
        let resource = value.try_to::<Gd<Resource>>().ok().filter(|it| it.is_local_to_scene());
        let Some(resource) = resource.filter(|it| seen.insert(it.instance_id())) else { continue };
        match resource.try_cast::<ViewportTexture>() {
            Ok(mut texture) => {
                let scene = texture.get_local_scene().filter(|it| it != enemy);
                let path = texture.get_viewport_path_in_scene();
                let viewport = scene.and_then(|it| it.get_node_or_null(&path));
                if let Some(viewport) = viewport.filter(|it| enemy.is_ancestor_of(it)) {
                    texture.set_viewport_path_in_scene(&enemy.get_path_to(&viewport));
                }
            }
            Err(other) => aim_viewport_textures(enemy, &other.upcast(), seen),
        }
    }
}

pub(super) fn unpack(scene: &Gd<PackedScene>) -> Option<Gd<Node>> {
    let mut copy = scene.can_instantiate().then(|| scene.instantiate())??;
    let layout: VarArray = copy.get_meta(LAYOUT).try_to().ok()?;
    copy.remove_meta(LAYOUT);
    let mut made_again: Vec<_> = parts_of(&copy).into_iter().skip(1).collect();
    made_again.retain(|it| it.get_owner().is_none());
    for entry in layout.iter_shared() {
        lay_out(&copy, &entry.try_to().ok()?, &mut made_again);
    }
    Some(copy)
}

/// `made_again` are the nodes that scripts' `_init` made, which replace those that were packed.
fn lay_out(copy: &Gd<Node>, entry: &VarArray, made_again: &mut Vec<Gd<Node>>) -> Option<()> {
    let node_at = |index| copy.get_node_or_null(&entry.get(index)?.try_to::<NodePath>().ok()?);
    let mut part = node_at(0)?;
    let is_twin =
        |it: &Gd<Node>| it.get_parent() == part.get_parent() && it.get_class() == part.get_class();
    if entry.get(4)?.booleanize()
        && let Some(twin) = made_again.iter().position(is_twin)
    {
        if made_again.remove(twin) != part {
            part.free();
        }
        return None;
    }
    part.set_scene_file_path(&entry.get(2)?.stringify());
    if part != *copy {
        part.set_owner(&node_at(1)?);
        part.set_unique_name_in_owner(entry.get(3)?.booleanize());
    }
    Some(())
}
