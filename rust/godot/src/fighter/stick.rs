//! Where a player's stick points, for held directions and motions.

use godot::prelude::*;
use riposte_core::{Micros, Vec2};

use super::BattleFighter;
use crate::engine::call::CallSite;

/// What walking and aiming for a fighter depend on.
pub struct Stance {
    pub side_on: bool,
    pub has_controller: bool,
    /// How far its chest is above its body's origin, in the scene's units.
    pub chest: f32,
}

impl BattleFighter {
    pub fn stance(&self) -> Option<Stance> {
        let extent = self.get_extent();
        self.handle.view(|it, host| Stance {
            side_on: host.scale.side_on,
            has_controller: it.setup().controller.is_some(),
            chest: host.units(Some(it.id())).length(extent.x.lerp(extent.y, 0.6)),
        })
    }

    /// Its battle's time, unless that is playing a replay.
    pub fn live_time(&self) -> Option<Micros> {
        self.handle.view(|_, host| (!host.is_replaying()).then(|| host.battle.now()))?
    }

    /// The stick comes with the way that is up on the screen. With none, `move_direction` stands for
    /// it again.
    pub fn take_stick(
        &mut self,
        stick: Option<(Vector2, Vector2)>,
        walk: Option<Vector2>,
        aim: Option<Vector2>,
    ) {
        let (direction, up) = stick.unwrap_or((Vector2::ZERO, Vector2::UP));
        self.point_stick("stick_direction", direction, up);
        self.has_own_stick = stick.is_some();
        walk.into_iter().for_each(|it| self.set_move_direction(it));
        aim.into_iter().for_each(|it| self.aim(it));
    }

    pub(super) fn point_stick(&mut self, member: &'static str, direction: Vector2, up: Vector2) {
        let [stick, up] = [direction, up].map(|it| Vec2::new(it.x, it.y));
        let pointed = self.handle.call(CallSite::of(self, member), |battle, id| {
            // An enemy that a script walks has no keys to read it for.
            let is_enemy = battle.fighter(id)?.brain_state().is_some();
            if is_enemy && battle.fighter(id)?.book().is_none() {
                Ok(())
            } else {
                battle.set_stick(id, stick, up)
            }
        });
        self.stick_direction = pointed.map_or(self.stick_direction, |()| direction);
    }
}
