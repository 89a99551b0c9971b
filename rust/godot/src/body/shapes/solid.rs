//! BattleShape3D: a hit or hurt shape that a designer draws in 3D.

use godot::classes::notify::Node3DNotification;
use godot::classes::{Area3D, IArea3D};
use godot::prelude::*;

use super::{HIT, HURT, announce, checked_factor, checked_role, shape_warnings};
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
    /// Multiplies the damage that it takes, as a head's does, or deals, as a blade's tip does.
    #[export(range = (0.0, 5.0, 0.05, or_greater))]
    #[var(set)]
    damage_factor: f32,
    base: Base<Area3D>,
}

#[godot_api]
impl IArea3D for BattleShape3D {
    fn init(base: Base<Area3D>) -> Self {
        base.to_init_gd().set_collision_layer(0);
        base.to_init_gd().set_collision_mask(0);
        Self { role: HIT, moves: Array::new(), damage_factor: 1.0, base }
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
        shape_warnings(self.to_gd().upcast(), "a sphere, capsule, box, cylinder or polygon")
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

    #[func]
    fn set_damage_factor(&mut self, factor: f32) {
        let checked = checked_factor(CallSite::of(self, "damage_factor"), factor);
        self.damage_factor = checked.unwrap_or(self.damage_factor);
    }

    pub(super) fn purpose(&self) -> (i64, Array<StringName>, f32) {
        (self.role, self.moves.clone(), self.damage_factor)
    }
}
