//! A crowd's parent, and the buffer of its MultiMesh.

use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{MultiMesh, MultiMeshInstance2D, MultiMeshInstance3D, RenderingServer};
use godot::prelude::*;
use riposte_core::{Vec2, Vec3};

use super::BattleCrowd;
use crate::engine::node::Link;
use crate::space::{Scale, vector3};

/// The floats of an instance's transform, and then of its colour and custom data.
const FLAT: usize = 8;
const SOLID: usize = 12;
const REST: usize = 8;

pub struct Instance {
    pub feet: Vec3,
    pub height: f32,
    pub facing: Vec2,
    pub color: Color,
    pub custom: [f32; 4],
}

enum Parent {
    Flat(Gd<MultiMeshInstance2D>),
    Solid(Gd<MultiMeshInstance3D>),
}

pub struct Canvas {
    parent: Link<Node>,
    /// The designer's MultiMesh, which scenes may share, and ours in its place.
    swapped: Option<(Gd<MultiMesh>, Gd<MultiMesh>)>,
    instances: Vec<Instance>,
    buffer: PackedFloat32Array,
}

impl Parent {
    fn of(node: Gd<Node>) -> Option<Self> {
        node.try_cast().map(Self::Solid).or_else(|node| node.try_cast().map(Self::Flat)).ok()
    }

    fn multimesh(&self) -> Option<Gd<MultiMesh>> {
        match self {
            Self::Flat(node) => node.get_multimesh(),
            Self::Solid(node) => node.get_multimesh(),
        }
    }

    fn set_multimesh(&mut self, multimesh: &Gd<MultiMesh>) {
        match self {
            Self::Flat(node) => node.set_multimesh(multimesh),
            Self::Solid(node) => node.set_multimesh(multimesh),
        }
    }
}

impl Canvas {
    pub fn of(parent: Gd<Node>) -> Option<Self> {
        let (swapped, instances, buffer) = Default::default();
        let canvas = Self { parent: Link::to(&parent), swapped, instances, buffer };
        Parent::of(parent).map(|_| canvas)
    }

    fn parent(&self) -> Option<Parent> {
        Parent::of(self.parent.get()?)
    }

    pub fn has_mesh(&self) -> bool {
        self.parent().and_then(|parent| parent.multimesh()?.get_mesh()).is_some()
    }

    pub fn is_visible(&self) -> bool {
        self.parent().is_some_and(|parent| match parent {
            Parent::Flat(node) => node.is_visible_in_tree(),
            Parent::Solid(node) => node.is_visible_in_tree(),
        })
    }

    /// The point on the ground under the camera, or in the middle of a 2D view.
    pub fn eye(&self, scale: Scale) -> Option<Vec2> {
        match self.parent()? {
            Parent::Flat(node) => {
                let view = node.get_canvas_transform().affine_inverse();
                let middle = view * node.get_viewport_rect().center();
                let middle = crate::space::from_flat(middle, scale);
                Some(Vec2::new(middle.x, middle.z))
            }
            Parent::Solid(node) => {
                let eye = node.get_viewport()?.get_camera_3d()?.get_global_position();
                Some(Vec2::new(eye.x, eye.z))
            }
        }
    }

    pub fn count(&self) -> usize {
        self.instances.len()
    }

    pub fn begin(&mut self) {
        self.instances.clear();
    }

    pub fn add(&mut self, instance: Instance) {
        self.instances.push(instance);
    }

    pub fn finish(&mut self, facing_mode: i64, scale: Scale) {
        let Some(mut parent) = self.parent() else { return };
        let Some(mut multimesh) = self.own_multimesh(&mut parent) else { return self.begin() };
        let count = self.instances.len();
        if count > multimesh.get_instance_count() as usize {
            multimesh.set_instance_count((count + count / 4) as i32);
        }
        let stride = REST + if matches!(parent, Parent::Flat(_)) { FLAT } else { SOLID };
        self.buffer.resize(multimesh.get_instance_count() as usize * stride);
        let slots = self.buffer.as_mut_slice().chunks_exact_mut(stride);
        match parent {
            Parent::Flat(node) => {
                // The lower on the screen, the nearer.
                self.instances.sort_unstable_by(|a, b| a.feet.z.total_cmp(&b.feet.z));
                let to_local = node.get_global_transform().affine_inverse();
                for (slot, it) in slots.zip(&self.instances) {
                    let Transform2D { a, b, origin } = to_local * it.flat(facing_mode, scale);
                    it.write(slot, [[a.x, b.x, 0.0, origin.x], [a.y, b.y, 0.0, origin.y]]);
                }
            }
            Parent::Solid(node) => {
                let to_local = node.get_global_transform().affine_inverse();
                for (slot, it) in slots.zip(&self.instances) {
                    let Transform3D { basis, origin } = to_local * it.solid(facing_mode);
                    let ([x, y, z], at) = (basis.rows, origin);
                    let row = |row: Vector3, last: f32| [row.x, row.y, row.z, last];
                    it.write(slot, [row(x, at.x), row(y, at.y), row(z, at.z)]);
                }
            }
        }
        if !self.buffer.is_empty() {
            multimesh.set_buffer(&self.buffer);
        }
        multimesh.set_visible_instance_count(count as i32);
    }

    /// Ours, made anew whenever the parent has been given another.
    fn own_multimesh(&mut self, parent: &mut Parent) -> Option<Gd<MultiMesh>> {
        let given = parent.multimesh()?;
        if self.swapped.as_ref().is_none_or(|(_, own)| *own != given) {
            let mut own = MultiMesh::new_gd();
            own.set_transform_format(match parent {
                Parent::Flat(_) => TransformFormat::TRANSFORM_2D,
                Parent::Solid(_) => TransformFormat::TRANSFORM_3D,
            });
            own.set_use_colors(true);
            own.set_use_custom_data(true);
            own.set_mesh(&given.get_mesh()?);
            own.set_custom_aabb(given.get_custom_aabb());
            parent.set_multimesh(&own);
            self.swapped = Some((given, own));
        }
        let own = self.swapped.as_ref()?.1.clone();
        // The engine would blend each instance with whoever had its place before.
        RenderingServer::singleton().multimesh_set_physics_interpolated(own.get_rid(), false);
        Some(own)
    }

    pub fn give_back(self) {
        let (Some(mut parent), Some((given, own))) = (self.parent(), self.swapped) else { return };
        if parent.multimesh() == Some(own) {
            parent.set_multimesh(&given);
        }
    }
}

impl Instance {
    fn mirror(&self, facing_mode: i64) -> f32 {
        if facing_mode == BattleCrowd::FACING_MIRROR && self.facing.x < 0.0 { -1.0 } else { 1.0 }
    }

    fn flat(&self, facing_mode: i64, scale: Scale) -> Transform2D {
        let origin = crate::space::to_flat(self.feet, scale)
            + Vector2::UP * self.height * scale.pixels_per_meter;
        let Vec2 { x, y } = self.facing;
        let (a, b) = match facing_mode {
            BattleCrowd::FACING_TURN => (Vector2::new(x, y), Vector2::new(-y, x)),
            _ => (Vector2::new(self.mirror(facing_mode), 0.0), Vector2::DOWN),
        };
        Transform2D { a, b, origin }
    }

    fn solid(&self, facing_mode: i64) -> Transform3D {
        let Vec2 { x, y: z } = self.facing;
        let (right, back) = match facing_mode {
            BattleCrowd::FACING_TURN => (Vector3::new(-z, 0.0, x), Vector3::new(-x, 0.0, -z)),
            _ => (Vector3::RIGHT * self.mirror(facing_mode), Vector3::BACK),
        };
        let origin = vector3(self.feet + Vec3::Y * self.height);
        Transform3D { basis: Basis::from_cols(right, Vector3::UP, back), origin }
    }

    fn write<const ROWS: usize>(&self, slot: &mut [f32], transform: [[f32; 4]; ROWS]) {
        let Color { r, g, b, a } = self.color;
        let (first, rest) = slot.split_at_mut(ROWS * 4);
        first.copy_from_slice(transform.as_flattened());
        rest.copy_from_slice([[r, g, b, a], self.custom].as_flattened());
    }
}
