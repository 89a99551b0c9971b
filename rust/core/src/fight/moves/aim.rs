//! Which way a fighter faces and attacks: its aim, and the assist that turns it toward a foe.

use glam::{Vec2, Vec3};

use super::{Delivery, MoveKind, MoveStart};
use crate::base::{FighterId, Micros, ground, is_ahead, raised, turned};
use crate::fight::{Fight, Layers, Phase, Purpose, Stages};

/// An attack turns toward foes this far beyond its range.
const AIM_MARGIN: f32 = 2.5;

impl Fight<'_> {
    /// A direction as the player aims it: on the ground, or side-on in X and in Y downward.
    fn on_screen(&self, offset: Vec3) -> Vec2 {
        if self.settings.side_on { Vec2::new(offset.x, -offset.y) } else { ground(offset) }
    }

    /// The part of a direction that a body can face or walk in.
    pub(crate) fn flattened(&self, direction: Vec2) -> Vec2 {
        if self.settings.side_on { direction.with_y(0.0) } else { direction }
    }

    /// The way on the ground that its player aims, if any.
    pub(crate) fn aimed_way(&self, id: FighterId) -> Option<Vec2> {
        self.flattened(Layers::aim_direction(&self.fighters[id])?).try_normalize()
    }

    /// Turns it by at most so many degrees. One with few ways to face snaps to the nearest.
    fn turn(&mut self, id: FighterId, goal: Vec2, degrees: f32) {
        let (goal, side_on) = (self.flattened(goal), self.settings.side_on);
        let fighter = &mut self.fighters[id];
        if side_on || fighter.setup.keeps_to_axes() {
            fighter.turn_to(goal);
        } else {
            fighter.facing = turned(fighter.facing, goal, degrees);
        }
    }

    /// Turns a fighter that is free or guarding.
    pub(crate) fn turn_while_walking(&mut self, id: FighterId, seconds: f32) {
        let (fighter, tuning) = (&self.fighters[id], self.tuning(id));
        if let Some((gaze, speed)) = Layers::gaze(self.data, fighter) {
            match fighter.setup.two_way {
                true => self.fighters[id].turn_to(gaze),
                false => self.fighters[id].facing = turned(fighter.facing, gaze, speed * seconds),
            }
        } else if let Some(aimed) = self.aimed_way(id) {
            self.fighters[id].turn_to(aimed);
        } else if fighter.heading == Vec2::ZERO && fighter.is_guarding(self.data) {
            let foe = self.foe_ahead(id, tuning.dodge_distance + AIM_MARGIN, true);
            let offset = foe.map(|foe| self.fighters[foe].spot() - self.fighters[id].spot());
            self.turn(id, offset.unwrap_or_default(), tuning.aim_speed * seconds);
        } else {
            self.turn(id, fighter.heading, tuning.turn_speed * seconds);
        }
    }

    /// A player's move starts the way that it aims, or else walks.
    pub(crate) fn turn_for_move(&mut self, id: FighterId, start: &MoveStart) {
        let (used, fighter) = (self.data.get(start.used), &self.fighters[id]);
        match used.kind {
            MoveKind::Attack => {}
            // A roll may go any way, whatever the fighter aims at or its sprite can show.
            MoveKind::Dodge if !start.telegraphed => {
                let walked = Some(fighter.heading).filter(|_| used.advance >= 0.0);
                let mut way = start.way.or(walked).unwrap_or_default();
                // After a roll up or down the screen it still faces its side.
                if fighter.setup.two_way && way.x == 0.0 {
                    way.x = fighter.facing.x * 1e-3;
                }
                return self.fighters[id].facing = way.normalize_or(fighter.facing);
            }
            _ => return start.way.into_iter().for_each(|way| self.fighters[id].turn_to(way)),
        }
        let aimed = self.aimed_way(id).filter(|_| start.purpose == Purpose::Chosen);
        let wanted = start.way.or(aimed).unwrap_or(fighter.heading);
        if !start.telegraphed && wanted != Vec2::ZERO {
            let wanted = self.flattened(wanted);
            self.fighters[id].turn_to(wanted);
        } else if self.settings.side_on {
            self.turn(id, fighter.facing, 0.0);
        }
    }

    /// The nearest foe that the assist may turn to, and that no wall hides.
    fn foe_ahead(&mut self, id: FighterId, range: f32, must_be_level: bool) -> Option<FighterId> {
        let fighter = &self.fighters[id];
        let (assist, aimed) = (fighter.setup.aim_assist, Layers::aim_direction(fighter));
        if assist == 0.0 {
            return None;
        }
        let degrees = self.tuning(id).aim_degrees;
        let find = |fight: &Self, hidden: &[FighterId]| {
            let fighter = &fight.fighters[id];
            fight.crowd.nearest(fighter.spot(), range, |spot| {
                let foe = fight.fighters.get(spot.fighter);
                let Some(foe) = foe.filter(|it| fight.teams.is_foe(it, fighter.side())) else {
                    return false;
                };
                let is_in_cone = match aimed {
                    Some(aimed) => is_ahead(
                        aimed,
                        fight.on_screen(foe.chest() - fighter.chest()),
                        2.0 * assist,
                    ),
                    None => is_ahead(fighter.facing, spot.position - fighter.spot(), degrees),
                };
                is_in_cone
                    && !hidden.contains(&spot.fighter)
                    && fight.is_within_height(id, spot.fighter, must_be_level)
            })
        };
        self.first_seen(find, |fight, foe| fight.has_line(id, foe))
    }

    /// Whether a swing, or else a shot, could get from one's height to the other's.
    pub(crate) fn is_within_height(&self, id: FighterId, foe: FighterId, is_swing: bool) -> bool {
        let offset = self.fighters[foe].feet() - self.fighters[id].feet();
        let climb = ground(offset).length() * crate::fight::STEEPEST;
        self.is_level(id, foe)
            || self.is_abreast(id, foe)
            || (!is_swing && offset.y.abs() <= self.tuning(id).vertical_reach + climb)
    }

    /// Turns a windup toward its foe, and plans where the move will go.
    pub(crate) fn take_aim(&mut self, id: FighterId, time: Micros) {
        let (fighter, tuning) = (&self.fighters[id], self.tuning(id));
        let Some(it) = fighter.active_move() else { return };
        let tracks = match it.phase {
            Phase::Windup if it.telegraphed => {
                (fighter.cursor - it.started).share_of(it.windup) <= tuning.telegraph_tracking
            }
            phase => matches!(phase, Phase::Windup | Phase::Charge),
        };
        if !tracks || (it.kind != MoveKind::Attack && !it.telegraphed) {
            return;
        }
        let used = self.data.get(it.move_use.used);
        let (range, is_swing) =
            (used.range() + AIM_MARGIN, matches!(used.delivery, Delivery::Swing(_)));
        let is_meant = it.telegraphed || it.move_use.purpose != Purpose::Chosen;
        let (chosen, is_charging) =
            (it.move_use.aim.filter(|_| is_meant), it.phase == Phase::Charge);
        if fighter.setup.keeps_to_axes() {
            return self.aim_four_way(id, chosen, range, time);
        }
        let gaze = Layers::gaze(self.data, fighter).filter(|_| it.telegraphed);
        let degrees = gaze.map_or(tuning.aim_speed, |it| it.1) * time.seconds_f32();
        let aimed = self.aimed_way(id).filter(|_| !is_meant);
        let aim = if is_meant { chosen } else { self.foe_ahead(id, range, is_swing) };

        let (fighter, foe) = (&self.fighters[id], aim.and_then(|aim| self.fighters.get(aim)));
        let offset = foe.map(|foe| foe.spot() - fighter.spot());
        let level = foe.unwrap_or(fighter).position.y;
        let steered = (is_charging && fighter.heading != Vec2::ZERO).then_some(fighter.heading);
        let goal = if aimed.is_some() { offset.or(aimed) } else { steered.or(offset) };
        self.turn(id, goal.unwrap_or_default(), degrees);
        let fighter = &mut self.fighters[id];
        if let Some(aimed) = aimed.filter(|_| !self.settings.side_on) {
            fighter.facing = turned(aimed, fighter.facing, fighter.setup.aim_assist);
        }
        let mark = match &used.delivery {
            Delivery::Zone(zone) => {
                offset.unwrap_or(fighter.facing * zone.range / 2.0).clamp_length_max(zone.range)
            }
            _ => Vec2::ZERO,
        };
        let mark = raised(fighter.spot() + mark, level);
        let Some(it) = fighter.active_move_mut() else { return };
        (it.move_use.aim, it.mark) = (aim, mark);
        it.plan_advance(used, offset.map(Vec2::length));
    }
}
