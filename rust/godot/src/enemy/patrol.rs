//! Reading a patrol's points from the scene.

use godot::prelude::*;
use riposte_core::{Patrol, Vec3};

use super::EnemyBrain;
use crate::engine::call::CallSite;
use crate::engine::node::later;
use crate::host::SharedHost;
use crate::space::{Scale, path_points, placement};

/// A path whose ends are this near is closed.
const CLOSED: f32 = 0.1;

pub fn is_waypoint(node: &Gd<Node>) -> bool {
    ["Marker2D", "Marker3D", "Path2D", "Path3D"].iter().any(|&it| node.is_class(it))
}

fn is_path(node: &Gd<Node>) -> bool {
    node.is_class("Path2D") || node.is_class("Path3D")
}

/// A node with no markers under it is itself the one point.
fn markers_of(node: &Gd<Node>, class: &str) -> Vec<Gd<Node>> {
    let children: Vec<_> =
        node.get_children().iter_shared().filter(|it| it.is_class(class)).collect();
    if children.is_empty() || is_path(node) {
        Vec::from_iter(node.is_class(class).then(|| node.clone()))
    } else {
        children
    }
}

/// Gives the nodes that the points come from.
pub fn check(patrol: &Gd<Node>, brain: &Node) -> Result<Vec<Gd<Node>>, String> {
    let is_flat = brain.get_parent().is_some_and(|it| it.is_class("Node2D"));
    let (class, path) = if is_flat { ("Node2D", "Path2D") } else { ("Node3D", "Path3D") };
    let curve = is_path(patrol).then(|| patrol.get("curve").try_to::<Gd<Resource>>().ok());
    if curve.is_some_and(|it| it.is_none_or(|it| !it.get("point_count").booleanize())) {
        return Err(format!("the patrol {} has no points", patrol.get_name()));
    }
    let markers = Some(markers_of(patrol, class)).filter(|it| !it.is_empty());
    markers.ok_or(format!(
        "the patrol {} must be a {path}, or have a {class} for each point",
        patrol.get_name()
    ))
}

fn round_of(patrol: &Gd<Node>, markers: &[Gd<Node>], scale: Scale) -> Patrol {
    let is_curve = is_path(patrol);
    let of_markers =
        || markers.iter().filter_map(|it| placement(it, scale)).map(|it| it.0).collect();
    let mut points: Vec<Vec3> = path_points(patrol, scale).unwrap_or_else(of_markers);
    let is_closed = points.len() > 2 && points[0].distance(points[points.len() - 1]) < CLOSED;
    if is_closed {
        points.pop();
    }
    Patrol { points, is_loop: is_closed || !is_curve, is_curve, ..Patrol::default() }
}

impl EnemyBrain {
    /// Kept from the first time, since the markers may be the body's own children.
    pub(super) fn round(&mut self) -> Option<Patrol> {
        let (patrol, me) = (self.chosen_patrol.get()?, self.to_gd());
        if self.round.is_some() || !me.is_inside_tree() {
            return self.round.clone();
        }
        let Some(markers) = CallSite::of(self, "patrol").check(check(&patrol, &self.base())) else {
            return Some(self.round.insert(Patrol::default()).clone());
        };
        // The rest of its scene may be yet to enter the tree.
        if !markers.iter().all(|it| it.is_inside_tree()) || !me.is_node_ready() {
            later(&me, |it| {
                let is_there = it.bind().chosen_patrol.get().is_some_and(|it| it.is_inside_tree());
                if is_there && it.is_node_ready() {
                    crate::wiring::rewire_now(it.upcast());
                }
            });
            return None;
        }
        let scale = SharedHost::of(&me).read(|host| host.scale)?;
        Some(self.round.insert(round_of(&patrol, &markers, scale)).clone())
    }
}
