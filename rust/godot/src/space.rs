//! The core's metres and a scene's coordinates. In 2D the ground's X and Z are X and Y, in pixels.

use godot::prelude::*;
use riposte_core::{Vec2, Vec3};

/// Whether it can be a body or a site.
pub fn is_spatial(node: &Node) -> bool {
    node.is_class("Node2D") || node.is_class("Node3D")
}

pub fn from_flat(point: Vector2, scale: f32) -> Vec3 {
    Vec3::new(point.x / scale, 0.0, point.y / scale)
}

pub fn to_flat(point: Vec3, scale: f32) -> Vector2 {
    Vector2::new(point.x, point.z) * scale
}

/// A `Vector3`, or a `Vector2` in pixels.
pub fn point_from(value: &Variant, scale: f32) -> Option<Vec3> {
    match value.get_type() {
        VariantType::VECTOR3 => Some(point3(value.to())),
        _ => Some(from_flat(value.try_to().ok()?, scale)),
    }
}

pub fn direction(direction: Vec2) -> Vector2 {
    Vector2::new(direction.x, direction.y)
}

pub fn vector3(point: Vec3) -> Vector3 {
    Vector3::new(point.x, point.y, point.z)
}

pub fn point3(point: Vector3) -> Vec3 {
    Vec3::new(point.x, point.y, point.z)
}

/// How the core's metres appear in a scene.
#[derive(Clone, Copy)]
pub enum Units {
    Meters,
    /// So many to the metre, seen from above.
    Pixels(f32),
}

impl Units {
    pub fn of(node: &Node, pixels_per_meter: f32) -> Self {
        if node.is_class("Node2D") { Self::Pixels(pixels_per_meter) } else { Self::Meters }
    }

    pub fn vector(self, vector: Vec3) -> Variant {
        match self {
            Self::Meters => vector3(vector).to_variant(),
            Self::Pixels(scale) => to_flat(vector, scale).to_variant(),
        }
    }

    /// A position that a script passed.
    pub fn point(self, value: &Variant) -> Result<Vec3, String> {
        let (point, wanted) = match self {
            Self::Meters => (value.try_to().map(point3), "Vector3"),
            Self::Pixels(scale) => (value.try_to().map(|it| from_flat(it, scale)), "Vector2"),
        };
        point.map_err(|_| format!("the position must be a {wanted}, not {value}"))
    }

    pub fn length(self, meters: f32) -> f32 {
        match self {
            Self::Meters => meters,
            Self::Pixels(scale) => meters * scale,
        }
    }
}

/// A point on the ground, and the way that the node's X axis runs.
pub fn placement(node: &Gd<Node>, scale: f32) -> Option<(Vec3, Vec2)> {
    let node = Some(node.clone()).filter(|node| node.is_inside_tree())?;
    Some(match node.try_cast::<Node3D>() {
        Ok(solid) => {
            let Transform3D { basis, origin } = solid.get_global_transform();
            (point3(origin), Vec2::new(basis.col_a().x, basis.col_a().z))
        }
        Err(other) => {
            let Transform2D { a, origin, .. } =
                other.try_cast::<Node2D>().ok()?.get_global_transform();
            (from_flat(origin, scale), Vec2::new(a.x, a.y))
        }
    })
}

pub fn put(node: &Gd<Node>, point: Vec3, scale: f32) {
    if let Ok(mut solid) = node.clone().try_cast::<Node3D>() {
        solid.set_global_position(vector3(point));
    } else if let Ok(mut flat) = node.clone().try_cast::<Node2D>() {
        flat.set_global_position(to_flat(point, scale));
    }
}

/// Sets the position that a node will have once it is under `parent`.
pub fn put_under(node: &Gd<Node>, parent: &Gd<Node>, point: Vec3, scale: f32) {
    if let Ok(mut solid) = node.clone().try_cast::<Node3D>() {
        let (at, parent) = (vector3(point), parent.clone().try_cast::<Node3D>());
        solid.set_position(parent.map_or(at, |parent| parent.to_local(at)));
    } else if let Ok(mut flat) = node.clone().try_cast::<Node2D>() {
        let (at, parent) = (to_flat(point, scale), parent.clone().try_cast::<Node2D>());
        flat.set_position(parent.map_or(at, |parent| parent.to_local(at)));
    }
}
