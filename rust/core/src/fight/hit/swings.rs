//! Hit detection: which fighters are inside a swing or a blast.

use glam::Vec3;
use smallvec::SmallVec;

use super::{Attack, HitKind, Touch};
use crate::base::{FighterId, Hull, ground, raised};
use crate::data::Library;
use crate::fight::{
    ActiveMove, Area, Delivery, DrawnShape, Fight, Fighter, Layers, Phase, Rise, Shape, Side,
    Stages,
};

/// With two facings, a swing that is an arc in the data covers a strip of this width.
const BELT_WIDTH: f32 = 0.8;

type Candidates = SmallVec<[FighterId; 64]>;
pub(crate) type Victims = SmallVec<[(FighterId, Touch); 64]>;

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
    pub drawn: &'a [DrawnShape],
    /// Walls are looked for from here.
    pub source: Vec3,
    /// An area touches a body where that is nearest to this point.
    pub centre: Vec3,
    pub vertical_reach: f32,
    pub by: FighterId,
    pub side: Side,
    pub aim: Option<FighterId>,
    pub spared: &'a [FighterId],
}

impl Fighter {
    /// Its move and that move's shape, while it is a swing that can hit.
    pub(crate) fn swinging(&self, data: &Library) -> Option<(&ActiveMove, Shape)> {
        let it = self.active_move().filter(|it| it.phase == Phase::Active && it.is_open)?;
        let used = data.get(it.move_use.used);
        match used.delivery {
            Delivery::Swing(shape) if used.is_harmful() => Some((it, self.reaching(data, shape))),
            _ => None,
        }
    }

    /// A swing's shape, as this fighter makes it.
    pub(crate) fn reaching(&self, data: &Library, shape: Shape) -> Shape {
        match shape.longer_by(Layers::extra_reach(data, self, shape)) {
            Shape::Arc { reach, degrees } if self.setup.two_way && degrees <= 180.0 => {
                Shape::Lane { reach, width: BELT_WIDTH }
            }
            shape => shape,
        }
    }

    /// Where a swing of this shape is now. One that points up or down turns about its middle.
    pub(crate) fn area_of(&self, data: &Library, shape: Shape, pitch: f32, side_on: bool) -> Area {
        let height = self.body_height(data);
        let origin = self.feet() + Vec3::Y * if pitch == 0.0 { 0.0 } else { height / 2.0 };
        let rise = if side_on { Rise::Slab(height) } else { Rise::Storey };
        Area { rise, ..Area::pitched(shape, origin, self.facing, pitch) }
    }
}

impl Fight<'_> {
    /// Adds those whom its swing has newly reached to the contacts.
    pub(crate) fn swing(&mut self, id: FighterId) {
        let fighter = &self.fighters[id];
        let Some((it, shape)) = fighter.swinging(self.data) else { return };
        let used = self.data.get(it.move_use.used);
        let (move_use, spared, from) = (it.move_use.clone(), it.victims.clone(), fighter.spot());
        // The world has yet to move the body by this step's lunge.
        let mut drawn = self.world.hit_shapes(id, &used.id);
        if fighter.motion != glam::Vec2::ZERO {
            let hulls = drawn.iter_mut().flat_map(|it| &mut it.hulls);
            hulls.for_each(|it| it.stretch(raised(fighter.motion, 0.0)));
        }
        let sweep = Sweep {
            area: fighter.area_of(self.data, shape, used.pitch, self.settings.side_on),
            drawn: &drawn,
            source: fighter.waist(),
            centre: fighter.chest(),
            vertical_reach: fighter.tuning(self.data).vertical_reach,
            by: id,
            side: fighter.side(),
            aim: move_use.aim,
            spared: &spared,
        };
        let at = self.moment(id);
        Layers::move_reached(self, (id, sweep.side), &move_use, Reach::Swing(sweep.area));
        let mut victims = self.victims_of(&sweep);
        if let Some(it) = self.fighters[id].active_move_mut().filter(|_| !victims.is_empty()) {
            it.victims.extend(victims.iter().map(|it| it.0));
            let attack = Attack::of(self.data, HitKind::Swing, move_use, Some(id), Some(from), at);
            self.hold_hits(&attack, &mut victims, drawn.is_empty().then_some(sweep.area));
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
    ) -> Candidates {
        let accept = |id| id != by && self.is_victim(id, side, aim) && !spared.contains(&id);
        let (centre, mut found) = (ground(centre), Candidates::new());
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
        let hulls = sweep.drawn.iter().flat_map(|it| &it.hulls);
        let extent = match sweep.drawn {
            [] => sweep.area.extent(),
            _ => hulls.map(|hull| hull.extent_from(origin)).fold(0.0, f32::max),
        };
        let candidates =
            self.candidates(origin, extent, (sweep.by, sweep.side, sweep.aim), sweep.spared);
        let reached = |id| {
            let touch = self.touch_of(sweep, id)?;
            self.is_clear(id, sweep.source, self.fighters[id].waist()).then_some((id, touch))
        };
        candidates.into_iter().filter_map(reached).collect()
    }

    fn touch_of(&mut self, sweep: &Sweep, id: FighterId) -> Option<Touch> {
        let hurt = self.drawn_hurt_shapes(id);
        let (data, fighter) = (self.data, &self.fighters[id]);
        if sweep.drawn.is_empty() {
            if !hurt.is_empty() {
                return Touch::among(&hurt, &sweep.area.hulls(sweep.vertical_reach), sweep.centre);
            }
            let area = &sweep.area;
            let is_inside = if area.is_solid() {
                let body = fighter.capsule(data);
                area.hulls(sweep.vertical_reach).iter().any(|it| it.touches(&body))
            } else {
                area.reaches_level(
                    fighter.feet().y,
                    fighter.body_height(data),
                    sweep.vertical_reach,
                ) && area.touches(fighter.spot(), fighter.radius)
            };
            return is_inside.then(|| Touch::at(fighter.nearest_to(data, sweep.centre)));
        }
        let body = hurt.is_empty().then(|| fighter.capsule(data));
        let by_piece = |piece: &Hull| {
            let centre = piece.nearest_to(fighter.nearest_to(data, piece.centre()));
            match &body {
                Some(body) => piece.touches(body).then(|| Touch::at(body.nearest_to(centre))),
                None => Touch::among(&hurt, std::slice::from_ref(piece), centre),
            }
        };
        let touches = sweep.drawn.iter().filter_map(|shape| {
            Some(Touch {
                hit_factor: shape.damage_factor,
                ..shape.hulls.iter().find_map(by_piece)?
            })
        });
        touches.max_by(|a, b| a.hit_factor.total_cmp(&b.hit_factor))
    }
}
