//! What a swarm takes from the scene: its route, and its wraiths' bodies.

use godot::prelude::*;
use riposte_core::Vec3;

use crate::enemy::EnemyBrain;
use crate::engine::call::CallSite;
use crate::engine::node::child_of_class;
use crate::space::{Scale, path_points};

/// None, unless the path leads to a Path2D or a Path3D in the tree.
pub fn route_points(from: &Node, route: &NodePath, scale: Scale) -> Vec<Vec3> {
    let path = (!route.is_empty() && from.is_inside_tree()).then(|| from.get_node_or_null(route));
    path.flatten().and_then(|it| path_points(&it, scale)).unwrap_or_default()
}

/// A body with a brain. With no scene that will do it is a bare one, so the fight can still be won.
pub fn wraith_body(call: CallSite, scene: Option<Gd<PackedScene>>, is_flat: bool) -> Gd<Node> {
    let class = if is_flat { "Node2D" } else { "Node3D" };
    if let Some(scene) = scene {
        match scene.can_instantiate().then(|| scene.instantiate()).flatten() {
            Some(body) if body.is_class(class) && child_of_class::<EnemyBrain>(&body).is_some() => {
                return body;
            }
            unfit => unfit.into_iter().for_each(Gd::free),
        }
        let path = scene.get_path();
        call.fail(format!("the root of \"{path}\" must be a {class} with an EnemyBrain under it"));
    }
    let mut body: Gd<Node> =
        if is_flat { Node2D::new_alloc().upcast() } else { Node3D::new_alloc().upcast() };
    body.set_name("Wraith");
    body.add_child(&EnemyBrain::new_alloc());
    body
}
