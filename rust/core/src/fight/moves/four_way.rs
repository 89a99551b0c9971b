//! Fighters that face, and so attack, only along the four axes of the ground, or two of them.

use glam::Vec2;

use super::{Delivery, Shape};
use crate::base::{FighterId, Micros, is_ahead, raised};
use crate::fight::{Fight, Fighter, FighterView, Phase};

/// The other axis must lead by this factor to take over, so that a diagonal keeps the facing.
const LEAD: f32 = 1.25;
/// The whole angle that belongs to one axis, with a little to spare.
const QUARTER: f32 = 100.0;
/// A stick leans toward an axis when their cosine is above this.
const LEANING: f32 = 0.5;
/// A thrust or a shot sidesteps into line with a foe that is off it by no more than this.
const SIDESTEP: f32 = 1.3;
/// An enemy is in line when it is off by less than this, and than this share of the distance.
const IN_LINE: f32 = 0.3;

/// With two facings, a way that is less to one side than this turns nobody.
const ASIDE: f32 = 0.1;
/// With two facings, an enemy comes into line at least this far to one side.
const BESIDE: f32 = 1.0;

/// The axis nearest to `goal`. With no goal, the one nearest to `facing`.
pub(crate) fn axis(goal: Vec2, facing: Vec2) -> Vec2 {
    let goal = goal.normalize_or(facing);
    let lead = if facing.x.abs() >= facing.y.abs() { LEAD } else { 1.0 / LEAD };
    if goal.x.abs() * lead >= goal.y.abs() {
        Vec2::new(goal.x.signum(), 0.0)
    } else {
        Vec2::new(0.0, goal.y.signum())
    }
}

impl Fighter {
    /// The same, of the axes that it has.
    fn axis(&self, goal: Vec2, facing: Vec2) -> Vec2 {
        match self.setup.two_way {
            true if goal.x.abs() > ASIDE * goal.length() => Vec2::new(goal.x.signum(), 0.0),
            true => Vec2::new(facing.x.signum(), 0.0),
            false => axis(goal, facing),
        }
    }

    /// Faces this way at once, as nearly as it can. No direction leaves it as it is.
    pub fn turn_to(&mut self, direction: Vec2) {
        self.facing = if self.setup.keeps_to_axes() {
            self.axis(direction, self.facing)
        } else {
            direction.normalize_or(self.facing)
        };
    }

    /// The way that a four-way enemy must walk before it can strike at `offset`, if any.
    pub fn way_into_line(&self, offset: Vec2) -> Option<Vec2> {
        if !self.setup.keeps_to_axes() {
            return None;
        }
        let along = self.axis(offset, self.facing);
        let aside = offset.reject_from_normalized(along);
        let is_too_close = self.setup.two_way && offset.x.abs() < BESIDE;
        let way = aside.normalize_or_zero() - if is_too_close { along } else { Vec2::ZERO };
        (aside.length() > IN_LINE * offset.length().min(1.0)).then(|| way.normalize_or_zero())
    }
}

impl FighterView<'_> {
    /// The nearest of "right" (+X), "left", "down" (+Z) and "up" to its facing, for a sprite.
    pub fn direction(&self) -> &'static str {
        match axis(self.fighter.facing, Vec2::X).to_array() {
            [x, _] if x > 0.0 => "right",
            [x, _] if x < 0.0 => "left",
            [_, y] if y > 0.0 => "down",
            _ => "up",
        }
    }
}

impl Fight<'_> {
    /// A windup never turns to a foe, except to choose between the two axes of a diagonal stick.
    /// It steps sideways instead. `chosen` is a foe that the move is already meant for.
    pub(crate) fn aim_four_way(
        &mut self,
        id: FighterId,
        chosen: Option<FighterId>,
        range: f32,
        time: Micros,
    ) {
        let fighter = &self.fighters[id];
        let Some(it) = fighter.active_move() else { return };
        let (used, here) = (self.data.get(it.move_use.used), fighter.spot());
        let starts = time == Micros::ZERO && fighter.cursor == it.started;
        let steers = (starts || it.phase == Phase::Charge) && !it.telegraphed;
        let stick = match self.aimed_way(id).filter(|_| chosen.is_none()) {
            Some(aimed) => fighter.axis(aimed, fighter.facing),
            None if steers => fighter.heading.normalize_or_zero(),
            None => Vec2::ZERO,
        };
        let held = fighter.axis(stick, fighter.facing);
        let (side, assists) = (fighter.side(), fighter.setup.aim_assist > 0.0);
        let find = |fight: &Self, hidden: &[FighterId]| {
            fight.crowd.nearest(here, range, |spot| {
                let offset = spot.position - here;
                fight.fighters.get(spot.fighter).is_some_and(|it| fight.teams.is_foe(it, side))
                    && (is_ahead(held, offset, QUARTER)
                        || fight.fighters[id].axis(offset, held).dot(stick) > LEANING)
                    && !hidden.contains(&spot.fighter)
                    && fight.is_level(id, spot.fighter)
            })
        };
        let has_line = |fight: &mut Self, foe| fight.has_line(id, foe);
        let aim = chosen.or_else(|| assists.then(|| self.first_seen(find, has_line))?);
        let fighter = &self.fighters[id];
        let foe = aim.and_then(|aim| self.fighters.get(aim));
        let offset = foe.map(|foe| foe.spot() - here);
        let may_turn = |to: &Vec2| (starts && chosen.is_some()) || to.dot(stick) > LEANING;
        let facing =
            offset.map(|offset| fighter.axis(offset, held)).filter(may_turn).unwrap_or(held);

        let (mut mark, mut step) = (Vec2::ZERO, Vec2::ZERO);
        let is_narrow = match used.delivery {
            Delivery::Swing(shape) => {
                matches!(fighter.reaching(self.data, shape), Shape::Lane { .. })
            }
            _ => matches!(used.delivery, Delivery::Shot(_)),
        };
        match (&used.delivery, offset) {
            (Delivery::Zone(zone), _) => {
                let along = offset.map_or(zone.range / 2.0, |offset| offset.dot(facing));
                mark = facing * along.clamp(0.0, zone.range);
            }
            (_, Some(offset)) if is_narrow => {
                let aside = offset.reject_from_normalized(facing);
                if aside.length() <= SIDESTEP {
                    step = aside.clamp_length_max(fighter.speed * time.seconds_f32());
                }
            }
            _ => {}
        }
        let mark = raised(here + mark, foe.unwrap_or(fighter).position.y);
        let fighter = &mut self.fighters[id];
        fighter.facing = facing;
        fighter.motion += step;
        let Some(it) = fighter.active_move_mut() else { return };
        (it.move_use.aim, it.mark) = (aim, mark);
        it.plan_advance(used, offset.map(|offset| offset.dot(facing).max(0.0)));
    }
}
