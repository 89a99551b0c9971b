//! The plain mark that shows a hazard's warning until a game draws its own.

use godot::classes::base_material_3d::{ShadingMode, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::node::InternalMode;
use godot::classes::{BoxMesh, CylinderMesh, Mesh, MeshInstance3D, Polygon2D, StandardMaterial3D};
use godot::prelude::*;
use riposte_core::Site;

use crate::engine::node::Link;
use crate::space::{Scale, to_flat, vector3};

const COLD: Color = Color::from_rgba(1.0, 0.75, 0.2, 0.2);
const HOT: Color = Color::from_rgba(1.0, 0.15, 0.1, 0.6);
const CORNERS: usize = 32;
/// Keeps it clear of the floor.
const THICKNESS: f32 = 0.06;

#[derive(Clone, Copy, Default)]
pub struct Mark {
    node: Link<Node>,
    /// Whether that node is a box, and whether it is 2D.
    form: (bool, bool),
}

impl Mark {
    /// `heat` goes from 0 to 1 as the harm nears. With none there is no mark.
    pub fn show(&mut self, owner: &mut Gd<Node>, site: &Site, scale: Scale, heat: Option<f32>) {
        let form = (site.is_box(), owner.get_parent().is_some_and(|it| it.is_class("Node2D")));
        if (heat.is_none() || self.form != form)
            && let Some(mut it) = std::mem::take(self).node.get()
        {
            it.queue_free();
        }
        let Some(heat) = heat else { return };
        let node = self.node.get().unwrap_or_else(|| {
            let node = if form.1 { flat(form.0) } else { solid(form.0) };
            owner.add_child_ex(&node).internal(InternalMode::BACK).done();
            node
        });
        *self = Self { node: Link::to(&node), form };
        let half = if form.0 { site.size / 2.0 } else { riposte_core::Vec2::splat(site.radius) };
        let angle = site.direction.to_angle() * if scale.side_on { -1.0 } else { 1.0 };
        let color = COLD.lerp(HOT, heat.into());
        let half = Vector2::new(half.x.max(0.01), half.y.max(0.01));
        match node.try_cast::<Polygon2D>() {
            Ok(mut flat) => {
                let at = to_flat(site.origin, scale);
                flat.set_transform(Transform2D::from_angle_scale_skew_origin(
                    angle,
                    half * scale.pixels_per_meter,
                    0.0,
                    at,
                ));
                flat.set_color(color);
            }
            Err(other) => {
                let Ok(mut solid) = other.try_cast::<MeshInstance3D>() else { return };
                let stretch = Basis::from_scale(Vector3::new(half.x, 1.0, half.y));
                let tilt = if scale.side_on { std::f32::consts::FRAC_PI_2 } else { 0.0 };
                let basis = Basis::from_axis_angle(Vector3::RIGHT, tilt)
                    * Basis::from_axis_angle(Vector3::UP, -angle)
                    * stretch;
                solid.set_transform(Transform3D::new(basis, vector3(site.origin)));
                let ink = solid.get_material_override().and_then(|it| it.try_cast().ok());
                if let Some::<Gd<StandardMaterial3D>>(mut ink) = ink {
                    ink.set_albedo(color);
                }
            }
        }
    }
}

fn flat(is_box: bool) -> Gd<Node> {
    let turn = std::f32::consts::TAU / CORNERS as f32;
    let corners: PackedVector2Array = match is_box {
        true => [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| Vector2::new(x, y))
            .into(),
        false => (0..CORNERS).map(|corner| Vector2::from_angle(turn * corner as f32)).collect(),
    };
    let mut polygon = Polygon2D::new_alloc();
    polygon.set_polygon(&corners);
    polygon.upcast()
}

fn solid(is_box: bool) -> Gd<Node> {
    let mesh: Gd<Mesh> = if is_box {
        let mut slab = BoxMesh::new_gd();
        slab.set_size(Vector3::new(2.0, THICKNESS, 2.0));
        slab.upcast()
    } else {
        let mut disc = CylinderMesh::new_gd();
        disc.set_top_radius(1.0);
        disc.set_bottom_radius(1.0);
        disc.set_height(THICKNESS);
        disc.upcast()
    };
    let mut ink = StandardMaterial3D::new_gd();
    ink.set_shading_mode(ShadingMode::UNSHADED);
    ink.set_transparency(Transparency::ALPHA);
    let mut instance = MeshInstance3D::new_alloc();
    instance.set_mesh(&mesh);
    instance.set_material_override(&ink);
    instance.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    instance.upcast()
}
