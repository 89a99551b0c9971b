//! The core's metres and a scene's coordinates.

use godot::classes::{Path2D, Path3D};
use godot::prelude::*;
use riposte_core::{Affine3A, Vec2, Vec3};

/// How a 2D scene shows the core's space. From above, its X and Y are the ground's X and Z.
/// Side-on, its Y is height, downward.
#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    pub pixels_per_meter: f32,
    pub side_on: bool,
}

impl Default for Scale {
    /// It leaves a scene's own units as they are.
    fn default() -> Self {
        Self { pixels_per_meter: 1.0, side_on: false }
    }
}

impl Scale {
    /// For directions, which have no units.
    pub fn unscaled(self) -> Self {
        Self { pixels_per_meter: 1.0, ..self }
    }

    /// The axis that a 2D scene lacks.
    pub fn depth(self) -> Vec3 {
        if self.side_on { Vec3::Z } else { Vec3::Y }
    }

    pub fn transform(self, Transform2D { a, b, origin }: Transform2D) -> Affine3A {
        let [x, y] = [a, b].map(|it| from_flat(it, self.unscaled()));
        let [y, z] = if self.side_on { [-y, Vec3::Z] } else { [Vec3::Y, y] };
        Affine3A::from_cols(x.into(), y.into(), z.into(), from_flat(origin, self).into())
    }
}

pub fn transform3(Transform3D { basis, origin }: Transform3D) -> Affine3A {
    let [x, y, z] = basis.to_cols().map(|it| point3(it).into());
    Affine3A::from_cols(x, y, z, point3(origin).into())
}

/// Whether it can be a body or a site.
pub fn is_spatial(node: &Node) -> bool {
    node.is_class("Node2D") || node.is_class("Node3D")
}

pub fn from_flat(point: Vector2, scale: Scale) -> Vec3 {
    let Vector2 { x, y } = point / scale.pixels_per_meter;
    if scale.side_on { Vec3::new(x, -y, 0.0) } else { Vec3::new(x, 0.0, y) }
}

pub fn to_flat(point: Vec3, scale: Scale) -> Vector2 {
    Vector2::new(point.x, if scale.side_on { -point.y } else { point.z }) * scale.pixels_per_meter
}

/// A `Vector3`, or a `Vector2` in pixels.
pub fn point_from(value: &Variant, scale: Scale) -> Option<Vec3> {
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
    Pixels(Scale),
}

impl Units {
    pub fn of(node: &Node, scale: Scale) -> Self {
        if node.is_class("Node2D") { Self::Pixels(scale) } else { Self::Meters }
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

    /// A velocity that a script passed.
    pub fn velocity(self, value: &Variant) -> Result<Vec3, String> {
        let velocity = self.point(value).map_err(|it| it.replace("position", "velocity"))?;
        Some(velocity)
            .filter(|it| it.length() < 1e7)
            .ok_or(format!("the velocity must be finite, not {value}"))
    }

    pub fn length(self, meters: f32) -> f32 {
        match self {
            Self::Meters => meters,
            Self::Pixels(scale) => meters * scale.pixels_per_meter,
        }
    }
}

/// A point on the ground, and the way that the node's X axis runs there, or side-on in X and Y.
pub fn placement(node: &Gd<Node>, scale: Scale) -> Option<(Vec3, Vec2)> {
    let node = Some(node.clone()).filter(|node| node.is_inside_tree())?;
    Some(match node.try_cast::<Node3D>() {
        Ok(solid) => {
            let Transform3D { basis, origin } = solid.get_global_transform();
            let along = basis.col_a();
            (point3(origin), Vec2::new(along.x, if scale.side_on { along.y } else { along.z }))
        }
        Err(other) => {
            let Transform2D { a, origin, .. } =
                other.try_cast::<Node2D>().ok()?.get_global_transform();
            (from_flat(origin, scale), Vec2::new(a.x, if scale.side_on { -a.y } else { a.y }))
        }
    })
}

pub fn put(node: &Gd<Node>, point: Vec3, scale: Scale) {
    if let Ok(mut solid) = node.clone().try_cast::<Node3D>() {
        solid.set_global_position(vector3(point));
    } else if let Ok(mut flat) = node.clone().try_cast::<Node2D>() {
        flat.set_global_position(to_flat(point, scale));
    }
}

/// Sets the position that a node will have once it is under `parent`.
pub fn put_under(node: &Gd<Node>, parent: &Gd<Node>, point: Vec3, scale: Scale) {
    if let Ok(mut solid) = node.clone().try_cast::<Node3D>() {
        let (at, parent) = (vector3(point), parent.clone().try_cast::<Node3D>());
        solid.set_position(parent.map_or(at, |parent| parent.to_local(at)));
    } else if let Ok(mut flat) = node.clone().try_cast::<Node2D>() {
        let (at, parent) = (to_flat(point, scale), parent.clone().try_cast::<Node2D>());
        flat.set_position(parent.map_or(at, |parent| parent.to_local(at)));
    }
}

/// The global points along a Path2D or a Path3D in the tree.
pub fn path_points(path: &Gd<Node>, scale: Scale) -> Option<Vec<Vec3>> {
    match Some(path).filter(|it| it.is_inside_tree())?.clone().try_cast::<Path3D>() {
        Ok(path) => {
            let points = path.get_curve()?.tessellate().to_vec().into_iter();
            Some(points.map(|it| point3(path.to_global(it))).collect())
        }
        Err(other) => {
            let path = other.try_cast::<Path2D>().ok()?;
            let points = path.get_curve()?.tessellate().to_vec().into_iter();
            Some(points.map(|it| from_flat(path.to_global(it), scale)).collect())
        }
    }
}
