//! The ground that a move in progress can still hit, for drawing telegraphs.

use glam::{Vec2, Vec3};

use super::FighterView;
use crate::base::{Micros, raised};
use crate::fight::{Area, Delivery, Move, Phase, Shape, Shot};

/// Past this much advance, an arc is better shown as the lane that it sweeps.
const LONG_LUNGE: f32 = 1.5;
/// An arrow's lane is drawn at least this wide, to be seen.
const NARROWEST: f32 = 0.4;
/// A fan of fewer degrees is drawn as a lane.
const NARROWEST_FAN: f32 = 10.0;

/// The ground that a move in progress can still harm.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Threat<'a> {
    /// The move.
    pub used: &'a Move,
    /// Where, the rest of its advance included. A harmless move has none.
    pub area: Option<Area>,
    /// The part that the move is in.
    pub phase: Phase,
    /// How far through that part it is, from 0 to 1.
    pub progress: f32,
    /// The time until its active part. Zero from then on.
    pub strikes_in: Micros,
}

impl<'a> FighterView<'a> {
    /// What its move threatens.
    pub fn threat(&self) -> Option<Threat<'a>> {
        let it = self.fighter.active_move().filter(|it| !it.is_stock())?;
        let used = self.data.get(it.move_use.used);
        let (origin, facing, modifiers) = (self.position(), self.facing(), it.move_use.modifiers);
        let (advance, lane) =
            (it.advance_left.max(0.0), |reach, width| Shape::Lane { reach, width });
        let here = |shape| Area::new(shape, origin, facing);
        let swing = match used.delivery {
            Delivery::Swing(shape) => Delivery::Swing(self.fighter.reaching(self.data, shape)),
            _ => Delivery::Gesture,
        };
        let delivery = if swing == Delivery::Gesture { &used.delivery } else { &swing };
        let area = match *delivery {
            _ if !used.is_harmful() => None,
            Delivery::Heal(_) | Delivery::Gesture => None,
            Delivery::Swing(shape) if used.pitch != 0.0 => {
                Some(self.fighter.area_of(self.data, shape, used.pitch, false))
            }
            Delivery::Shot(ref shot) if used.pitch != 0.0 => {
                let shape = path_of(shot, modifiers.fan(shot), origin, facing).shape;
                Some(Area::pitched(shape, self.fighter.chest(), facing, used.pitch))
            }
            Delivery::Zone(ref zone) => Some(Area::circle(it.mark, zone.radius * modifiers.radius)),
            Delivery::Shot(ref shot) => Some(path_of(shot, modifiers.fan(shot), origin, facing)),
            Delivery::Swing(Shape::Lane { reach, width }) => {
                Some(here(lane(reach + advance, width)))
            }
            Delivery::Swing(Shape::Arc { reach, degrees }) if advance > LONG_LUNGE => {
                let half_width = reach * libm::sinf(degrees.min(180.0).to_radians() / 2.0);
                Some(here(lane(reach + advance, half_width * 2.0)))
            }
            Delivery::Swing(Shape::Arc { reach, degrees }) => {
                Some(here(Shape::Arc { reach: reach + advance, degrees }))
            }
            Delivery::Swing(Shape::Circle { radius, ahead }) if advance > LONG_LUNGE => {
                let back = origin + raised(facing * (ahead - radius), 0.0);
                Some(Area::new(lane(advance + radius * 2.0, radius * 2.0), back, facing))
            }
            Delivery::Swing(Shape::Circle { radius, ahead }) => {
                let half = advance / 2.0;
                Some(here(Shape::Circle { radius: radius + half, ahead: ahead + half }))
            }
        };
        let strikes_in = (it.active_at() - self.fighter.cursor).max(Micros::ZERO);
        let (_, progress) = super::pose::move_progress(it, self.fighter.cursor);
        Some(Threat { used, area, phase: it.phase, progress, strikes_in })
    }
}

/// It starts a little behind the shooter, so that its sides hold the projectiles' own width.
fn path_of(shot: &Shot, (count, degrees): (u8, f32), origin: Vec3, facing: Vec2) -> Area {
    let reach = shot.range + shot.radius;
    let (behind, shape) = if count == 1 || degrees < NARROWEST_FAN {
        let spread = 2.0 * shot.range * libm::sinf(degrees.min(NARROWEST_FAN).to_radians() / 2.0);
        let width = NARROWEST.max(2.0 * shot.radius + spread);
        (shot.radius, Shape::Lane { reach: reach + shot.radius, width })
    } else if degrees < 180.0 {
        let behind = shot.radius / libm::sinf(degrees.to_radians() / 2.0);
        (behind, Shape::Arc { reach: reach + behind, degrees })
    } else {
        (0.0, Shape::Arc { reach, degrees })
    };
    Area::new(shape, origin - raised(facing * behind, 0.0), facing)
}
