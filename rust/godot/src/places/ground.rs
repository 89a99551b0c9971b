//! The area that an encounter or a hazard covers: a circle or a box around its parent.

use godot::prelude::*;
use riposte_core::{Site, Vec2};

use super::Place;
use crate::space::{Scale, Units, direction};
use crate::values::{name, record};

pub(super) fn shaped(mut site: Site, radius: f64, size: Vector2, enabled: bool) -> Site {
    (site.radius, site.size, site.enabled) = (radius as f32, Vec2::new(size.x, size.y), enabled);
    site
}

pub(super) fn units_at(node: &Node, scale: Scale) -> Units {
    node.get_parent().map_or(Units::Meters, |site| Units::of(&site, scale))
}

/// What `get_area` returns, for a place of this size where its site is now.
pub(super) fn area_of<T: Place>(node: &T, radius: f64, size: Vector2) -> VarDictionary {
    node.handle().look(|host, id| {
        let units = units_at(&node.base(), host.scale);
        let site = shaped(super::registry::site_of(host, id), radius, size, true);
        Ok(record! {
            "shape": name(if site.is_box() { "box" } else { "circle" }),
            "origin": units.vector(site.origin),
            "direction": direction(site.direction) * Vector2::new(1.0, if site.is_upright { -1.0 } else { 1.0 }),
            "radius": units.length(site.radius),
            "size": size * units.length(1.0),
        })
    })
}

pub(super) fn size_fault(radius: f64, size: Vector2) -> Option<String> {
    let is_empty = if size == Vector2::ZERO { radius == 0.0 } else { size.x * size.y == 0.0 };
    is_empty.then(|| "It covers no ground. Give it a Radius, or both sides of a Size.".to_owned())
}
