//! BattleShape2D: a hit or hurt shape that a designer draws in 2D.

use godot::classes::notify::CanvasItemNotification;
use godot::classes::{
    Area2D, CapsuleShape2D, CircleShape2D, ConvexPolygonShape2D, IArea2D, RectangleShape2D,
    SegmentShape2D, Shape2D,
};
use godot::prelude::*;
use riposte_core::Hull;

use super::{HIT, HURT, announce, checked_role, shape_warnings};
use crate::engine::call::CallSite;
use crate::engine::lifetime::notified;
use crate::engine::node::unbound;

/// A drawn hit or hurt shape for a fighter with a 2D body.
///
/// Put it anywhere under the body, and give it [CollisionShape2D] children. A hit shape replaces
/// the reach in a move's data, and a hurt shape replaces the fighter's radius. Draw a hit shape
/// pointing right: it turns about the body with the fighter's facing.
#[derive(GodotClass)]
#[class(tool, base = Area2D)]
pub struct BattleShape2D {
    /// Whether it deals blows or takes them.
    #[export(enum = (Hit = 0, Hurt = 1))]
    #[var(set)]
    role: i64,
    /// The moves that a hit shape serves. Empty means every swing.
    #[export]
    moves: Array<StringName>,
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for BattleShape2D {
    fn init(base: Base<Area2D>) -> Self {
        base.to_init_gd().set_collision_layer(0);
        base.to_init_gd().set_collision_mask(0);
        Self { role: HIT, moves: Array::new(), base }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        notified(self, what, |this| {
            if let CanvasItemNotification::ENTER_TREE | CanvasItemNotification::EXIT_TREE = what {
                unbound(this, |it| {
                    announce(it.upcast(), what == CanvasItemNotification::EXIT_TREE)
                });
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
            "a circle, capsule, rectangle, segment or solid polygon",
        )
    }
}

#[godot_api]
impl BattleShape2D {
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
fn shapes(area: Gd<Area2D>) -> Vec<(Gd<Shape2D>, Transform2D)> {
    let owners = area.clone().get_shape_owners().to_vec().into_iter().map(|owner| owner as u32);
    let of_owner = |owner| {
        let (area, place) = (&area, area.shape_owner_get_transform(owner));
        let indices = 0..area.shape_owner_get_shape_count(owner);
        indices.filter_map(move |index| Some((area.shape_owner_get_shape(owner, index)?, place)))
    };
    owners.filter(|&owner| !area.is_shape_owner_disabled(owner)).flat_map(of_owner).collect()
}

/// Points and the radius around them.
fn outline(shape: &Gd<Shape2D>) -> Option<(Vec<Vector2>, f32)> {
    match_class! { shape.clone(),
        circle @ CircleShape2D => Some((vec![Vector2::ZERO], circle.get_radius())),
        capsule @ CapsuleShape2D => {
            let end = Vector2::DOWN * (capsule.get_height() / 2.0 - capsule.get_radius());
            Some((vec![end, -end], capsule.get_radius()))
        },
        rectangle @ RectangleShape2D => {
            let corner = rectangle.get_size() / 2.0;
            let mirrored = Vector2::new(-corner.x, corner.y);
            Some((vec![corner, mirrored, -corner, -mirrored], 0.0))
        },
        segment @ SegmentShape2D => Some((vec![segment.get_a(), segment.get_b()], 0.0)),
        polygon @ ConvexPolygonShape2D => Some((polygon.get_points().to_vec(), 0.0)),
        _ => None,
    }
}

/// A flat shape stands for a column, from the ground to above any jump.
pub(super) fn hulls(area: Gd<Area2D>, turn: Transform2D, scale: f32) -> Vec<Hull> {
    const COLUMN: [f32; 2] = [-1.0, 6.0];
    let placed = turn * area.get_global_transform();
    let hull = |(shape, place): (Gd<Shape2D>, Transform2D)| {
        let ((points, radius), place) = (outline(&shape)?, placed * place);
        let ground = points.into_iter().map(|point| crate::space::from_flat(place * point, scale));
        let column = ground.flat_map(|point| COLUMN.map(|y| point.with_y(y)));
        Some(Hull::new(column, radius * place.a.length() / scale))
    };
    shapes(area).into_iter().filter_map(hull).collect()
}
