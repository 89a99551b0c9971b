//! What a BattleFighter can be asked by whatever shows the fight to the player.

use godot::prelude::*;
use riposte_core::{Delivery, FighterView, Phase};

use super::BattleFighter;
use crate::engine::call::CallSite;
use crate::values::{name, record};

#[godot_api(secondary)]
impl BattleFighter {
    /// When to raise the guard to parry the move that `attacker` is winding up, or empty:
    /// `opens_in` and `closes_in`, in seconds from now. It allows for a lunge or a shot having to
    /// reach this fighter where it now stands. A cue should mark the middle.
    #[func(gd_self)]
    fn get_parry_window(this: Gd<Self>, attacker: Variant) -> VarDictionary {
        let (call, handle) = (CallSite::on(&this, "get_parry_window"), Self::ready_handle(&this));
        let Some(Some(attacker)) = Self::attacker_in(&handle, call, &attacker) else {
            return VarDictionary::new();
        };
        let window = handle.view(|it, host| {
            let closes_in = lands_in(&host.battle.fighter(attacker).ok()?, &it)?;
            let length = it.rules().tuning().parry_window.seconds();
            Some(record! { "opens_in": closes_in - length, "closes_in": closes_in })
        });
        window.flatten().unwrap_or_default()
    }

    /// How many metres its soles (`x`) and the top of its head (`y`) are above its body's origin, by
    /// the body's collider or by [member body_height].
    #[func]
    pub(super) fn get_extent(&self) -> Vector2 {
        let extent = self.handle.view(|it, host| {
            let body = host.actors.get(it.id()).and_then(|it| it.body.as_ref());
            let size = body.map(|it| it.size()).unwrap_or_default();
            let is_measured = size.height > 0.0 && it.setup().height.is_none();
            let height = if is_measured { size.height } else { it.body_height() };
            Vector2::new(-size.sole, height - size.sole)
        });
        extent.unwrap_or_default()
    }

    /// How a move arrives: `swing`, `shot`, `zone`, `heal` or `gesture`.
    #[func]
    fn get_delivery(&self, move_id: StringName) -> StringName {
        self.look(|it| {
            let found = it.rules().find_move(&move_id.to_string());
            let found = CallSite::of(self, "get_delivery").check(found);
            name(found.map_or("", |used| match used.delivery {
                Delivery::Swing(_) => "swing",
                Delivery::Shot(_) => "shot",
                Delivery::Zone(_) => "zone",
                Delivery::Heal(_) => "heal",
                _ => "gesture",
            }))
        })
    }
}

/// The seconds until the move in its windup would first touch `target`.
fn lands_in(attacker: &FighterView, target: &FighterView) -> Option<f64> {
    let threat = attacker.threat().filter(|it| it.phase == Phase::Windup && it.area.is_some())?;
    let used = threat.used;
    let distance = (target.position() - attacker.position()).with_y(0.0).length();
    let gap = distance - target.radius();
    let travel = match &used.delivery {
        Delivery::Shot(shot) => f64::from((gap - shot.radius).clamp(0.0, shot.range) / shot.speed),
        Delivery::Zone(zone) => zone.fuse.seconds(),
        Delivery::Swing(shape) if used.advance > 0.0 => {
            // A rush keeps its speed when it is cut short, and a lunge keeps its time.
            let overrun = used.overrun.filter(|_| !used.rushes);
            let length = overrun.map_or(used.advance, |it| used.advance.min(distance + it));
            let share = (gap - shape.reach()) / length.max(f32::EPSILON);
            used.active.seconds() * f64::from(share.clamp(0.0, 1.0))
        }
        _ => 0.0,
    };
    Some(threat.strikes_in.seconds() + travel)
}
