//! Hit detection: which fighters are inside a swing or a blast.

use glam::Vec3;
use smallvec::SmallVec;

use super::{Attack, HitKind};
use crate::base::{FighterId, Hull, ground, raised};
use crate::data::Library;
use crate::fight::{
    ActiveMove, Area, Delivery, Fight, Fighter, Layers, Phase, Shape, Side, Stages,
};

/// Walls are looked for at this height, so that kerbs and slopes don't block hits.
const WAIST: Vec3 = Vec3::new(0.0, 0.8, 0.0);

pub(crate) type Victims = SmallVec<[FighterId; 64]>;

/// The ground that an attack covers, for things that are not fighters.
#[derive(Clone, Copy)]
pub(crate) enum Reach {
    Swing(Area),
    Blast(Area),
    /// A shot of this radius has flown from one point to the other.
    Shot([Vec3; 2], f32),
}

/// An attack's place, and whose it is.
pub(crate) struct Sweep<'a> {
    pub area: Area,
    /// Drawn shapes, which replace the area.
    pub drawn: &'a [Hull],
    /// Walls are looked for from here.
    pub source: Vec3,
    pub vertical_reach: f32,
    pub by: FighterId,
    pub side: Side,
    pub aim: Option<FighterId>,
    pub spared: &'a [FighterId],
}

impl Fighter {
    /// Its move and that move's shape, while it is a swing that can hit.
    pub(crate) fn swinging(&self, data: &Library) -> Option<(&ActiveMove, Shape)> {
        let it = self.active_move().filter(|it| it.phase == Phase::Active)?;
        let used = data.get(it.move_use.used);
        match used.delivery {
            Delivery::Swing(shape) if used.is_harmful() => Some((it, shape)),
            _ => None,
        }
    }
}

impl Fight<'_> {
    /// Adds those whom its swing has newly reached to the contacts.
    pub(crate) fn swing(&mut self, id: FighterId) {
        let fighter = &self.fighters[id];
        let Some((it, shape)) = fighter.swinging(self.data) else { return };
        let used = self.data.get(it.move_use.used);
        let (move_use, spared, from) = (it.move_use.clone(), it.victims.clone(), fighter.spot());
        let sweep = Sweep {
            area: Area::new(shape, fighter.feet(), fighter.facing),
            drawn: &self.world.hit_shapes(id, &used.id),
            source: fighter.position,
            vertical_reach: fighter.tuning(self.data).vertical_reach,
            by: id,
            side: fighter.side(),
            aim: move_use.aim,
            spared: &spared,
        };
        let at = self.moment(id);
        Layers::move_reached(self, (id, sweep.side), &move_use, Reach::Swing(sweep.area));
        let victims = self.victims_of(&sweep);
        if let Some(it) = self.fighters[id].active_move_mut().filter(|_| !victims.is_empty()) {
            it.victims.extend_from_slice(&victims);
            let attack = Attack::of(self.data, HitKind::Swing, move_use, Some(id), Some(from), at);
            self.progress.contacts.add(attack, &victims);
        }
    }

    /// A stand-in is hit only by what is aimed at it.
    pub(crate) fn is_victim(&self, id: FighterId, side: Side, aim: Option<FighterId>) -> bool {
        let fighter = self.fighters.get(id);
        fighter.is_some_and(|it| {
            self.teams.can_hit(it, side)
                || (it.setup.stand_in
                    && aim == Some(id)
                    && it.is_active()
                    && it.world == side.world)
        })
    }

    /// Everyone who might be within `radius` and may be hit, nearest first.
    pub(crate) fn candidates(
        &self,
        centre: Vec3,
        radius: f32,
        (by, side, aim): (FighterId, Side, Option<FighterId>),
        spared: &[FighterId],
    ) -> Victims {
        let accept = |id| id != by && self.is_victim(id, side, aim) && !spared.contains(&id);
        let (centre, mut found) = (ground(centre), Victims::new());
        self.crowd.visit(centre, radius + self.crowd.margin(), |spot| {
            if (self.teams.friendly_fire || spot.may_be_hit_by(side.team, aim))
                && accept(spot.fighter)
                && !self.fighters[spot.fighter].setup.has_hurt_shapes
            {
                found.push(spot.fighter);
            }
            true
        });
        found.extend(self.crowd.drawn.iter().copied().filter(|&id| accept(id)));
        let distance = |id: &FighterId| self.fighters[*id].spot().distance_squared(centre);
        found.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.cmp(b)));
        found
    }

    /// Nearest first, so that a finisher's first victim is the one that it was aimed at.
    pub(crate) fn victims_of(&mut self, sweep: &Sweep) -> Victims {
        let origin = sweep.area.origin;
        let drawn_extent = sweep.drawn.iter().map(|hull| hull.extent_from(origin)).reduce(f32::max);
        let mut victims = self.candidates(
            origin,
            drawn_extent.unwrap_or(sweep.area.extent()),
            (sweep.by, sweep.side, sweep.aim),
            sweep.spared,
        );
        victims.retain(|&mut id| {
            self.is_inside(sweep, id)
                && self.is_in_sight(id, sweep.source, self.fighters[id].position)
        });
        victims
    }

    /// Whether no wall stands between two points of the ground.
    pub(crate) fn is_in_sight(&mut self, id: FighterId, from: Vec3, to: Vec3) -> bool {
        self.world.wall_between(id, from + WAIST, to + WAIST).is_none()
    }

    fn is_inside(&mut self, sweep: &Sweep, id: FighterId) -> bool {
        let hurt_shapes = self.drawn_hurt_shapes(id);
        let fighter = &self.fighters[id];
        match (sweep.drawn, hurt_shapes.as_slice()) {
            ([], []) => {
                (fighter.feet().y - sweep.area.origin.y).abs() <= sweep.vertical_reach
                    && sweep.area.touches(fighter.spot(), fighter.radius)
            }
            ([], hurt) => Hull::any_touch(&sweep.area.hulls(sweep.vertical_reach), hurt),
            (hit, []) => {
                let (feet, radius) = (fighter.feet(), fighter.radius);
                let top = (fighter.tuning(self.data).height - radius).max(radius);
                let ends = [radius, top].map(|y| feet + raised(glam::Vec2::ZERO, y));
                Hull::any_touch(hit, &[Hull::new(ends, radius)])
            }
            (hit, hurt) => Hull::any_touch(hit, hurt),
        }
    }

    pub(crate) fn drawn_hurt_shapes(&mut self, id: FighterId) -> Vec<Hull> {
        if self.fighters[id].setup.has_hurt_shapes {
            self.world.hurt_shapes(id)
        } else {
            Vec::new()
        }
    }
}
