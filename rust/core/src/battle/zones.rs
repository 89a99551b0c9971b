//! What stays where it was put: fires, bombs and traps.

use glam::Vec3;

use super::projectiles::Projectile;
use super::{Fight, Launch};
use crate::data::Ref;
use crate::fighter::Strike;
use crate::space::ground;
use crate::{Area, Delivery, FighterId, Micros, Move, ProjectileEnd, Zone};

/// A bomb or a trap is thrown at this height, and drops this far short of a wall.
const THROWN_AT: Vec3 = Vec3::new(0.0, 0.8, 0.0);
const SHORT_OF_WALL: f32 = 0.3;

impl Fight<'_> {
    pub(super) fn lay_zone(&mut self, id: FighterId, strike: &Strike, zone: &Zone, mut mark: Vec3) {
        let from = self.fighters[id].position;
        if zone.fuse + zone.waits > Micros::ZERO
            && let Some(share) = self.world.wall_between(id, from + THROWN_AT, mark + THROWN_AT)
        {
            let clear = from.distance(mark) * share.clamp(0.0, 1.0) - SHORT_OF_WALL;
            mark = from.move_towards(mark, clear.max(0.0));
        }
        self.let_fly(id, strike, mark, Vec3::ZERO);
    }

    /// A move's shot or zone, without the move.
    pub(crate) fn let_loose(&mut self, id: FighterId, used: Ref<Move>, mark: Vec3) {
        let mut strike = self.make_strike(Some(id), Launch::of(used));
        strike.twist.released = true;
        match &self.data.get(used).delivery {
            Delivery::Shot(shot) => self.shoot(id, &strike, shot),
            Delivery::Zone(_) => self.let_fly(id, &strike, mark, Vec3::ZERO),
            _ => {}
        }
    }

    pub(super) fn pulse(&mut self, it: &mut Projectile, zone: &Zone) -> Option<ProjectileEnd> {
        let area = Area::circle(it.position, zone.radius * it.strike.twist.radius);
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
            it.pulses += 1;
            self.hit_around(it, area, zone.bursts.then_some(ground(it.position)));
        }
        let end = if it.sprung { ProjectileEnd::Hit } else { ProjectileEnd::Spent };
        (self.now >= starts + zone.lasts).then_some(end)
    }
}
