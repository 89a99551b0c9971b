//! BattleShape3D: a hit or hurt shape that a designer draws in 3D.

use godot::classes::notify::Node3DNotification;
use godot::classes::{
    Area3D, BoxShape3D, CapsuleShape3D, ConvexPolygonShape3D, CylinderShape3D, IArea3D, Shape3D,
    SphereShape3D,
};
use godot::prelude::*;
use riposte_core::Hull;

use super::{HIT, HURT, announce, checked_role, shape_warnings};
use crate::engine::call::CallSite;
use crate::engine::lifetime::notified;
use crate::engine::node::unbound;

/// A drawn hit or hurt shape for a fighter with a 3D body.
///
/// Put it anywhere under the body, and give it [CollisionShape3D] children. A hit shape replaces
/// the reach in a move's data, and a hurt shape replaces the fighter's radius. Under a
/// [BoneAttachment3D] it follows the animation.
#[derive(GodotClass)]
#[class(tool, base = Area3D)]
pub struct BattleShape3D {
    /// Whether it deals blows or takes them.
    #[export(enum = (Hit = 0, Hurt = 1))]
    #[var(set)]
    role: i64,
    /// The moves that a hit shape serves. Empty means every swing.
    #[export]
    moves: Array<StringName>,
    base: Base<Area3D>,
}

#[godot_api]
impl IArea3D for BattleShape3D {
    fn init(base: Base<Area3D>) -> Self {
        base.to_init_gd().set_collision_layer(0);
        base.to_init_gd().set_collision_mask(0);
        Self { role: HIT, moves: Array::new(), base }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        notified(self, what, |this| {
            if let Node3DNotification::ENTER_TREE | Node3DNotification::EXIT_TREE = what {
                unbound(this, |it| announce(it.upcast(), what == Node3DNotification::EXIT_TREE));
            }
        });
    }

    fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
        super::suggest_moves(&self.to_gd().upcast(), property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let unsupported =
            shapes(self.to_gd().upcast()).iter().any(|(shape, _)| outline(shape).is_none());
        shape_warnings(
            self.to_gd().upcast(),
            unsupported,
            "a sphere, capsule, box, cylinder or convex polygon",
        )
    }
}

#[godot_api]
impl BattleShape3D {
    /// It is where the fighter's swings land.
    #[constant]
    const ROLE_HIT: i64 = HIT;
    /// It is where the fighter can be hit.
    #[constant]
    const ROLE_HURT: i64 = HURT;

    #[func]
    fn set_role(&mut self, role: i64) {
        self.role = checked_role(CallSite::of(self, "role"), role).unwrap_or(self.role);
        unbound(self, |this| announce(this.upcast(), false));
    }

    pub(super) fn purpose(&self) -> (i64, Array<StringName>) {
        (self.role, self.moves.clone())
    }
}

/// Each enabled shape and its place in the area.
fn shapes(area: Gd<Area3D>) -> Vec<(Gd<Shape3D>, Transform3D)> {
    let owners = area.clone().get_shape_owners().to_vec().into_iter().map(|owner| owner as u32);
    let of_owner = |owner| {
        let (area, place) = (&area, area.shape_owner_get_transform(owner));
        let indices = 0..area.shape_owner_get_shape_count(owner);
        indices.filter_map(move |index| Some((area.shape_owner_get_shape(owner, index)?, place)))
    };
    owners.filter(|&owner| !area.is_shape_owner_disabled(owner)).flat_map(of_owner).collect()
}

/// Points and the radius around them.
fn outline(shape: &Gd<Shape3D>) -> Option<(Vec<Vector3>, f32)> {
    const SIDES: u8 = 24;
    match_class! { shape.clone(),
        sphere @ SphereShape3D => Some((vec![Vector3::ZERO], sphere.get_radius())),
        capsule @ CapsuleShape3D => {
            let end = Vector3::UP * (capsule.get_height() / 2.0 - capsule.get_radius());
            Some((vec![end, -end], capsule.get_radius()))
        },
        cuboid @ BoxShape3D => {
            let sign = |corner: u8, bit: u8| f32::from(corner >> bit & 1) - 0.5;
            let corner = |n| Vector3::new(sign(n, 0), sign(n, 1), sign(n, 2)) * cuboid.get_size();
            Some(((0..8).map(corner).collect(), 0.0))
        },
        cylinder @ CylinderShape3D => {
            let (radius, half) = (cylinder.get_radius(), cylinder.get_height() / 2.0);
            let angle = |side: u8| std::f32::consts::TAU * f32::from(side) / f32::from(SIDES);
            let rim = (0..SIDES).map(|side| Vector2::from_angle(angle(side)) * radius);
            Some((rim.flat_map(|at| [-half, half].map(|y| Vector3::new(at.x, y, at.y))).collect(), 0.0))
        },
        polygon @ ConvexPolygonShape3D => Some((polygon.get_points().to_vec(), 0.0)),
        _ => None,
    }
}

pub(super) fn hulls(area: Gd<Area3D>) -> Vec<Hull> {
    let placed = area.get_global_transform();
    let hull = |(shape, place): (Gd<Shape3D>, Transform3D)| {
        let ((points, radius), place) = (outline(&shape)?, placed * place);
        let points = points.into_iter().map(|point| crate::space::point3(place * point));
        Some(Hull::new(points, radius * place.basis.col_a().length()))
    };
    shapes(area).into_iter().filter_map(hull).collect()
}
