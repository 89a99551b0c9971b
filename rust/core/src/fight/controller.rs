//! Sharing a body with the game's own controller, which hands its velocity through a filter.

use glam::{Vec2, Vec3};

use crate::base::{Micros, ground, raised};
use crate::fight::{Action, FighterView, MoveKind};

/// Slower than this, in metres a second, is standing.
const STANDING: f32 = 0.05;

/// Turns the velocity that a controller wants into the one that the fight allows.
///
/// Most controllers start each frame from what they were given back, so nothing here may compound:
/// it limits speeds rather than scale them. What it remembers is the controller's state, not the
/// battle's.
#[derive(Clone, Debug, Default)]
pub struct VelocityFilter {
    /// The fastest that the controller has walked while nothing held it back.
    top_speed: f32,
    was_free: bool,
    /// The upward speed that hit-stop has taken, to give back.
    held_rise: Option<f32>,
    /// A jump that had to wait, and when it was tried.
    waiting_jump: Option<(f32, Micros)>,
    gravity: GravityGauge,
}

/// Measures a controller's gravity, by what it adds to the speed that it was given back.
#[derive(Clone, Debug, Default)]
struct GravityGauge {
    /// That speed, and the battle's time then.
    given: (f32, Micros),
    last_reading: f32,
    /// Many controllers fall faster than they rise.
    rising: Option<f32>,
    falling: Option<f32>,
}

impl GravityGauge {
    /// A jump or a speed limit spoils a reading, so one counts only if the next agrees.
    fn read(&mut self, wanted: f32, now: Micros, rate: f32) {
        let reading = (self.given.0 - wanted) * rate / (now - self.given.1).seconds_f32();
        let last = std::mem::replace(&mut self.last_reading, reading);
        if reading > 1.0 && (reading - last).abs() < 0.02 * reading {
            *(if wanted > 0.0 { &mut self.rising } else { &mut self.falling }) = Some(reading);
        }
    }
}

impl VelocityFilter {
    /// The way that a velocity walks, for [`Battle::steer`](crate::Battle::steer). `None` if a brain
    /// or a lock steers the fighter.
    pub fn heading(&self, view: &FighterView, wanted: Vec3) -> Option<Vec2> {
        let along = ground(wanted);
        let heading = if along.length() < STANDING { Vec2::ZERO } else { along.normalize() };
        view.fighter.is_walked_by_controller().then_some(heading)
    }

    /// `rise` is the upward speed of the last trip, if that was [thrown](crate::Carriage::Thrown) or
    /// flying. `rate` is how fast the battle's clock runs.
    pub fn adjust(
        &mut self,
        view: &FighterView,
        wanted: Vec3,
        rise: Option<f32>,
        rate: f32,
    ) -> Vec3 {
        let along = self.along(view, ground(wanted), view.velocity() * rate);
        if !view.fighter.has_own_gravity() {
            return raised(along, wanted.y);
        }
        self.gravity.read(wanted.y, view.battle.now(), rate);
        let upward = self.vertical(view, wanted.y, rise, rate);
        self.gravity.given = (upward, view.battle.now());
        raised(along, upward)
    }

    fn vertical(&mut self, view: &FighterView, wanted: f32, rise: Option<f32>, rate: f32) -> f32 {
        if view.is_hit_stopped() {
            self.held_rise.get_or_insert(wanted);
            // The blow of a plunge comes as it lands, a frame before its body does.
            let landing = rise.filter(|it| *it < 0.0 && view.fighter.flight.is_none());
            return landing.unwrap_or(0.0);
        }
        let own = wanted + self.held_rise.take().unwrap_or(0.0);
        let Some(rise) = rise else { return self.upward(view, own) };
        // A bounce goes as high under the controller's gravity as it would under the tuning's.
        let bounces = view.fighter.active_move().is_some_and(|it| it.has_bounced);
        match self.gravity.rising.or(self.gravity.falling).filter(|_| bounces) {
            Some(gravity) => rise * libm::sqrtf(gravity / view.fighter.tuning(view.data).gravity),
            None => rise * rate,
        }
    }

    fn along(&mut self, view: &FighterView, wanted: Vec2, imposed: Vec2) -> Vec2 {
        let (fighter, data) = (view.fighter, view.data);
        let is_airborne = fighter.flight.is_some() && fighter.has_own_gravity();
        let pace = match &fighter.action {
            _ if view.is_hit_stopped() => 0.0,
            Action::Free => 1.0,
            // A jump keeps its course through an attack.
            Action::Move(it)
                if is_airborne
                    && matches!(it.kind, MoveKind::Attack | MoveKind::Jump)
                    && !data.get(it.move_use.used).plunges
                    && !fighter.floats() =>
            {
                1.0
            }
            Action::Move(it) => data.get(it.move_use.used).walk_speed,
            _ => 0.0,
        };
        let walks =
            matches!(fighter.action, Action::Free) || fighter.move_kind() == Some(MoveKind::Guard);
        let is_free = walks && pace > 0.0;
        if !fighter.is_walked_by_controller() {
            // A brain's own velocity has its pace in it already.
            return if is_free { wanted } else { imposed };
        }
        let effects = fighter.walking_speed(data, view.battle.now()) / fighter.speed.max(STANDING);
        let share = pace * if fighter.speed > 0.0 { effects } else { 1.0 };
        let is_unhindered = is_free && share == 1.0;
        if std::mem::replace(&mut self.was_free, is_unhindered) && is_unhindered {
            self.top_speed = self.top_speed.max(wanted.length());
        }
        let usual = if self.top_speed > 0.0 { self.top_speed } else { fighter.speed };
        let walked = match share {
            1.0 => wanted,
            ..1.0 => wanted.clamp_length_max(share * wanted.length().max(usual.min(fighter.speed))),
            _ => (wanted * share).clamp_length_max((share * usual).max(wanted.length().min(usual))),
        };
        match is_free {
            // What is imposed on the free is the end of a roll, or the wall of a seal.
            true => walked + imposed,
            false if imposed.length_squared() > walked.length_squared() => imposed,
            false => walked,
        }
    }

    /// Gravity is the controller's. Its jump waits, as a buffered press does, until it may jump.
    fn upward(&mut self, view: &FighterView, wanted: f32) -> f32 {
        let (fighter, data) = (view.fighter, view.data);
        let may_jump = !fighter.is_rooted(data)
            && match &fighter.action {
                Action::Free => true,
                Action::Move(it) if it.kind.guards() || it.kind == MoveKind::Jump => true,
                Action::Move(_) => fighter.may_jump_out(data),
                Action::Hitstun(_) | Action::Dead(_) => false,
            };
        if fighter.flight.is_some() {
            self.waiting_jump = None;
            return wanted;
        }
        if !may_jump {
            if wanted > STANDING {
                self.waiting_jump = Some((wanted, fighter.cursor));
            }
            return wanted.min(0.0);
        }
        let is_fresh = |it: &(f32, Micros)| fighter.cursor - it.1 <= fighter.tuning(data).buffer;
        self.waiting_jump.take().filter(is_fresh).map_or(wanted, |it| it.0.max(wanted))
    }
}
