//! Sliding a `CharacterBody`. `move_and_slide` would use the engine's time, not the step's.

use riposte_core::{Obstacle, Vec2, Vec3};

use super::Surroundings;
use super::character::{Bump, Character};
use crate::space::placement;

const MOST_SLIDES: usize = 4;
const MOST_TOUCHED: usize = 8;
/// The engine's margins push a body by less than this many metres.
const SHOVE: f32 = 0.02;
/// How far a body moves aside in a step, when it is in or on top of another.
const PARTING: f32 = 0.08;
/// A normal that points down more than this is a ceiling's.
const CEILING: f32 = 0.7;
const FLAT_CEILING: f32 = 0.9999;

/// What a slide met.
#[derive(Default)]
pub struct Contact {
    pub obstacle: Option<Obstacle>,
    /// A ceiling, or a fighter under it, has stopped it rising or falling.
    pub is_checked: bool,
    /// It was in or on another body, and may still be.
    pub was_parted: bool,
}

impl Bump {
    /// No fighter is a floor.
    pub fn is_floor(&self, body: &dyn Character, around: &Surroundings) -> bool {
        is_gentle(self.normal, body) && !around.is_of_a_fighter(self.collider.as_ref())
    }

    pub fn obstacle(&self, around: &Surroundings) -> Option<Obstacle> {
        let normal = Vec2::new(self.normal.x, self.normal.z).try_normalize()?;
        match self.collider.as_ref() {
            collider if around.is_wall(collider) => Some(Obstacle::Wall(normal)),
            collider if around.is_of_a_fighter(collider) => None,
            _ => Some(Obstacle::Loose(normal)),
        }
    }

    fn place(&self, around: &Surroundings) -> Option<Vec3> {
        Some(placement(&self.collider.clone()?.try_cast().ok()?, around.scale)?.0)
    }

    /// The level way from the middle of what it has met.
    fn away(&self, body: &dyn Character, around: &Surroundings) -> Vec3 {
        let offset = self.place(around).map_or(Vec3::ZERO, |it| body.place(around.scale) - it);
        let offset = offset * Vec3::new(1.0, 0.0, if around.scale.side_on { 0.0 } else { 1.0 });
        offset.normalize_or(Vec3::X)
    }
}

pub fn is_gentle(normal: Vec3, body: &dyn Character) -> bool {
    // The engine allows as much.
    normal.y >= (body.steepest() + 0.01).cos()
}

/// Two bodies on the very same point may get no shove from the engine, so one that `may_overlap`
/// looks for itself.
pub fn slide(
    body: &mut dyn Character,
    motion: Vec3,
    may_overlap: bool,
    around: &Surroundings,
) -> Contact {
    let (scale, start) = (around.scale, body.place(around.scale));
    let mut bump = body.push(motion, scale);
    while let Some(own) = bump.as_ref().filter(|it| body.carries(it)) {
        body.ignore(own.rid, true);
        body.put(start, scale);
        bump = body.push(motion, scale);
    }
    let left = bump.as_ref().map_or(Vec3::ZERO, |it| it.left);
    let shove = body.place(scale) - start + left - motion;
    let mut is_on_another = || {
        let other = body.probe(Vec3::ZERO, scale).and_then(|it| it.place(around));
        other.is_some_and(|it| it.distance(body.place(scale)) < SHOVE)
    };
    if shove.length() <= SHOVE && !(may_overlap && is_on_another()) {
        return slide_on(body, bump, around);
    }
    // The engine parts two bodies that overlap in one jump, which can wedge one in a wall or put it
    // on the other's head. So they part sideways, by a motion that walls do stop.
    body.put(start, scale);
    let shovers = ignore_overlapping_movers(body, around);
    let aside = shovers.first().map_or(Vec3::ZERO, |other| {
        let level = shove * Vec3::new(1.0, 0.0, if scale.side_on { 0.0 } else { 1.0 });
        // The engine may shove both the same way, since it has each where it last stood.
        let away = other.away(body, around);
        if level.length() > shove.length() / 2.0 && level.dot(away) > 0.0 {
            level
        } else {
            away * PARTING
        }
    });
    let bump = body.push(motion + aside, scale);
    let contact = slide_on(body, bump, around);
    for it in &shovers {
        body.ignore(it.rid, false);
    }
    Contact { was_parted: contact.was_parted || !shovers.is_empty(), ..contact }
}

fn slide_on(body: &mut dyn Character, mut next: Option<Bump>, around: &Surroundings) -> Contact {
    let mut contact = Contact::default();
    for slides in 1..=MOST_SLIDES {
        let Some(bump) = next.take() else { break };
        let Bump { mut normal, mut left, .. } = bump;
        if bump.is_floor(body, around) {
            // A body that lands on a slope stays there.
            left.y = left.y.max(0.0);
        } else if normal.y < -CEILING {
            // A round head meets the edge of a low roof from below, and can go no farther.
            if left.y == 0.0 && normal.y > -FLAT_CEILING {
                contact.obstacle = contact.obstacle.or(bump.obstacle(around));
            }
            (contact.is_checked, left.y) = (contact.is_checked || left.y > 0.0, left.y.min(0.0));
        } else if normal.y > CEILING && around.is_of_a_fighter(bump.collider.as_ref()) {
            left = left.with_y(0.0) + bump.away(body, around) * PARTING;
            (contact.is_checked, contact.was_parted) = (true, true);
        } else {
            contact.obstacle = contact.obstacle.or(bump.obstacle(around));
            // Steep ground and other fighters are slid around or down, never climbed.
            if left.y >= 0.0 || left.reject_from_normalized(normal).y > 0.0 {
                normal = normal.with_y(0.0).normalize_or_zero();
            }
        }
        if slides < MOST_SLIDES {
            next = body.push(left - normal * left.dot(normal).min(0.0), around.scale);
        }
    }
    contact
}

/// The engine names one contact at a time, so each is set aside to hear of the next.
fn ignore_overlapping_movers(body: &mut dyn Character, around: &Surroundings) -> Vec<Bump> {
    let (mut movers, mut walls) = (Vec::new(), Vec::new());
    while movers.len() + walls.len() < MOST_TOUCHED {
        let Some(bump) = body.probe(Vec3::ZERO, around.scale) else { break };
        body.ignore(bump.rid, true);
        // Its own colliders are ignored for good.
        if !body.carries(&bump) {
            if around.is_wall(bump.collider.as_ref()) { &mut walls } else { &mut movers }
                .push(bump);
        }
    }
    for it in walls {
        body.ignore(it.rid, false);
    }
    movers
}
