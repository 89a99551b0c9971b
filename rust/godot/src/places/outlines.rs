//! The ground that a site's places cover, for the editor's gizmos.

use godot::prelude::*;
use riposte_core::Shape;

use crate::data_file::load_rules;
use crate::regions::region;

const KINDS: [(&str, &str); 4] = [
    ("BattleEncounter", "encounter"),
    ("BattleHazard", "hazard"),
    ("BattleProp", "prop"),
    ("BattleShrine", "shrine"),
];

pub fn outlines(site: &Gd<Node>) -> Vec<VarDictionary> {
    let is_flat = site.is_class("Node2D");
    let of = |place: Gd<Node>| match KINDS.iter().find(|(class, _)| place.is_class(*class)) {
        Some((_, kind)) => Vec::from_iter(ground(&place, kind, is_flat)),
        None if place.is_class("BattleSwarm") => swarm(&place).unwrap_or_default(),
        None => Vec::new(),
    };
    site.get_children().iter_shared().flat_map(of).collect()
}

fn circle(kind: &str, radius: f32) -> VarDictionary {
    region(kind, "", Shape::Circle { radius, ahead: 0.0 })
}

fn ground(place: &Gd<Node>, kind: &str, is_flat: bool) -> Option<VarDictionary> {
    let size: Vector2 = place.get("size").try_to().ok()?;
    if size == Vector2::ZERO {
        return Some(circle(kind, place.get("radius").try_to().ok()?));
    }
    // A lane runs the way that a body would face: along X in 2D, and along Z in 3D.
    let (reach, width) = if is_flat { (size.x, size.y) } else { (size.y, size.x) };
    let mut lane = region(kind, "", Shape::Lane { reach, width });
    lane.set("ahead", -reach / 2.0);
    Some(lane)
}

/// At its largest, and all the ground that it may wander over.
fn swarm(place: &Gd<Node>) -> Option<Vec<VarDictionary>> {
    let rules = load_rules(&place.get("data_path").stringify()).ok()?;
    let (_, radius) = rules.swarm(&place.get("swarm").to_string()).ok()?.radius;
    let range: f32 = place.get("roam_range").try_to().ok()?;
    let wanders = range > 0.0 && place.get("route").stringify().is_empty();
    let roams = wanders.then(|| circle("roams", radius + range));
    Some([circle("swarm", radius)].into_iter().chain(roams).collect())
}
