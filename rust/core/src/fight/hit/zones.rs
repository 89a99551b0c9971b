//! Zones: attacks that stay where they were put, such as fires, bombs and traps.

use glam::Vec3;

use super::{Projectile, ProjectileEnd};
use crate::base::{FighterId, Micros, ground};
use crate::data::Ref;
use crate::fight::{Area, Delivery, Fight, Move, MoveStart, MoveUse, Zone};

/// A zone drops this far short of a wall.
const SHORT_OF_WALL: f32 = 0.3;

impl Fight<'_> {
    pub(crate) fn lay_zone(&mut self, id: FighterId, move_use: &MoveUse, mut mark: Vec3) {
        let fighter = &self.fighters[id];
        let (from, over_mark) = (fighter.position, mark + Vec3::Y * fighter.waist_height());
        if let Some(share) = self.world.wall_between(id, fighter.waist(), over_mark) {
            let clear = from.distance(mark) * share.clamp(0.0, 1.0) - SHORT_OF_WALL;
            mark = from.move_towards(mark, clear.max(0.0));
        }
        self.spawn_projectile(id, move_use, mark, Vec3::ZERO);
    }

    /// A move's shot or zone, without the move.
    pub(crate) fn release_move(&mut self, id: FighterId, used: Ref<Move>, mark: Vec3) {
        let mut move_use = self.new_move_use(Some(id), &MoveStart::of(used));
        move_use.modifiers.released = true;
        match &self.data.get(used).delivery {
            Delivery::Shot(shot) => self.shoot(id, &move_use, shot),
            Delivery::Zone(_) => self.spawn_projectile(id, &move_use, mark, Vec3::ZERO),
            _ => {}
        }
    }

    pub(crate) fn pulse(&mut self, it: &mut Projectile, zone: &Zone) -> Option<ProjectileEnd> {
        let area = Area::circle(it.position, zone.radius * it.move_use.modifiers.radius);
        if zone.waits > Micros::ZERO && !it.sprung {
            let trigger = zone.trips.map_or(area, |trips| Area::circle(it.position, trips));
            if self.foes_in(it, trigger).is_empty() {
                return (self.now >= it.launched_at + zone.waits).then_some(ProjectileEnd::Spent);
            }
            (it.sprung, it.launched_at) = (true, self.now);
        }
        let starts = it.launched_at + zone.fuse;
        while it.pulses < zone.pulses {
            it.flown_until = starts + zone.lasts.part(it.pulses, zone.pulses);
            if it.flown_until > self.now {
                return None;
            }
            it.pulses = it.pulses.saturating_add(1);
            self.hit_around(it, area, zone.bursts.then_some(ground(it.position)));
        }
        let end = if it.sprung { ProjectileEnd::Hit } else { ProjectileEnd::Spent };
        (self.now >= starts + zone.lasts).then_some(end)
    }
}
