//! The circle or box that a place, such as a hazard, takes up: on the ground, or side-on upright.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Area;
use crate::base::{Error, Hull, Id, SLACK, ground, raised, rotated};
use crate::data::Library;
use crate::fight::Fighter;

/// A prop or a shrine is out of reach of what is more than this far above or below it.
const STOREY: f32 = 2.5;

/// What every place has: its ground, and whom it is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Site {
    /// Its centre.
    pub origin: Vec3,
    /// The way that a box's first side runs.
    pub direction: Vec2,
    /// The size of its circle.
    pub radius: f32,
    /// The whole sides of a box, which replaces the circle unless both are 0.
    pub size: Vec2,
    /// Whether it does anything by itself.
    pub enabled: bool,
    /// The team whose fighters are the characters.
    pub team: i32,
    /// The world that it is in, as in [`Battle::set_world`](crate::Battle::set_world).
    pub world: u32,
    /// What a save knows it by. Empty is not saved.
    pub save_id: Id,
    /// Whether it lies in X and Y. The battle sets this, by its view.
    pub is_upright: bool,
}

impl Default for Site {
    fn default() -> Self {
        Self::circle(Vec3::ZERO, 1.0)
    }
}

impl Site {
    /// An enabled circle, for team 0.
    pub fn circle(origin: Vec3, radius: f32) -> Self {
        let (direction, size) = (Vec2::X, Vec2::ZERO);
        Self {
            origin,
            direction,
            radius,
            size,
            enabled: true,
            team: 0,
            world: 0,
            save_id: Id::default(),
            is_upright: false,
        }
    }

    pub(crate) fn checked(self, is_upright: bool) -> Result<Self, Error> {
        Error::check_position(self.origin)?;
        for (what, length) in
            [("radius", self.radius), ("size", self.size.x), ("size", self.size.y)]
        {
            Error::check_range(what, length.into(), 0.0..=10_000.0)?;
        }
        Ok(Self { direction: self.direction.normalize_or(Vec2::X), is_upright, ..self })
    }

    /// Whether it is a box.
    pub fn is_box(&self) -> bool {
        self.size != Vec2::ZERO
    }

    /// A point as it lies in the site's plane.
    pub fn in_plane(&self, point: Vec3) -> Vec2 {
        if self.is_upright { point.truncate() } else { ground(point) }
    }

    /// An offset on the ground. Beside an upright site, that is only left or right.
    pub(crate) fn along_ground(&self, offset: Vec2) -> Vec3 {
        raised(if self.is_upright { offset.with_y(0.0) } else { offset }, 0.0)
    }

    /// The point of a body that counts, in that plane. Upright, it is the nearest in height.
    pub(crate) fn point_of(&self, data: &Library, fighter: &Fighter) -> Vec2 {
        let (feet, inset) = (fighter.feet(), fighter.radius / 2.0);
        let top = || feet.y + fighter.body_height(data) - inset;
        match self.is_upright {
            true => Vec2::new(feet.x, self.origin.y.min(top()).max(feet.y + inset - SLACK)),
            false => fighter.spot(),
        }
    }

    /// How far a body is outside it.
    pub(crate) fn distance_to(&self, data: &Library, fighter: &Fighter) -> f32 {
        self.distance(self.point_of(data, fighter))
    }

    /// As [`Self::edge`], for a point on the ground. An upright site has only a left and a right.
    pub(crate) fn side_edge(&self, point: Vec2) -> (f32, Vec2) {
        if !self.is_upright {
            return self.edge(point);
        }
        let across = self.direction.abs().dot(self.size) / 2.0;
        let (offset, half) =
            (point.x - self.origin.x, if self.is_box() { across } else { self.radius });
        (offset.abs() - half, Vec2::X * offset.signum())
    }

    /// How far a point of its plane is outside it. Inside, that is negative.
    pub fn distance(&self, point: Vec2) -> f32 {
        self.edge(point).0
    }

    /// The distance, and the shortest way out or away.
    pub(crate) fn edge(&self, point: Vec2) -> (f32, Vec2) {
        let offset = point - self.in_plane(self.origin);
        if !self.is_box() {
            return (offset.length() - self.radius, offset.normalize_or(self.direction));
        }
        let local = Vec2::new(offset.dot(self.direction), self.direction.perp_dot(offset));
        let beyond = local.abs() - self.size / 2.0;
        let (distance, away) = match beyond.max(Vec2::ZERO).try_normalize() {
            Some(away) => (beyond.max(Vec2::ZERO).length(), away),
            None if beyond.x > beyond.y => (beyond.x, Vec2::X),
            None => (beyond.y, Vec2::Y),
        };
        (distance, self.direction.rotate(away * local.signum()))
    }

    /// The point of it that is nearest to this one.
    pub(crate) fn nearest(&self, point: Vec2) -> Vec2 {
        let (distance, away) = self.edge(point);
        point - away * distance.max(0.0)
    }

    /// The radius of a circle that holds all of it.
    pub(crate) fn extent(&self) -> f32 {
        if self.is_box() { self.size.length() / 2.0 } else { self.radius }
    }

    pub(crate) fn is_level_with(&self, world: u32, height: f32) -> bool {
        self.world == world && (self.is_upright || (height - self.origin.y).abs() <= STOREY)
    }

    /// Upright it goes deep into the screen. On the ground it is about as high as a crate.
    fn hull(&self) -> Hull {
        const CORNERS: u8 = 16;
        let corner = |n: u8| match self.is_box() {
            true => self
                .direction
                .rotate(self.size * Vec2::new(f32::from(n & 1) - 0.5, f32::from(n >> 1) - 0.5)),
            false => rotated(Vec2::X * self.radius, f32::from(n) * 360.0 / f32::from(CORNERS)),
        };
        let ends = |at: Vec2| match self.is_upright {
            true => [-STOREY, STOREY].map(|z| self.origin + at.extend(z)),
            false => [0.0, 1.0].map(|y| self.origin + raised(at, y)),
        };
        Hull::new((0..if self.is_box() { 4 } else { CORNERS }).map(corner).flat_map(ends), 0.0)
    }

    pub(crate) fn meets(&self, area: &Area) -> bool {
        if self.is_upright || area.is_solid() {
            let is_near = self.distance(self.in_plane(area.origin)) <= area.extent() + STOREY;
            let hull = is_near.then(|| self.hull());
            return hull.is_some_and(|hull| area.hulls(STOREY).iter().any(|it| it.touches(&hull)));
        }
        if !self.is_box() {
            return area.touches(ground(self.origin), self.radius);
        }
        let along = |share: f32| ground(area.origin) + area.direction * area.shape.reach() * share;
        [0.0, 0.5, 1.0].into_iter().any(|share| area.touches(self.nearest(along(share)), 0.05))
    }

    /// Whether a line comes within `margin` of it.
    pub(crate) fn is_crossed(&self, from: Vec2, to: Vec2, margin: f32) -> bool {
        if self.distance(from) > from.distance(to) + margin {
            return false;
        }
        // Along a line the distance has one lowest point.
        let (mut from, mut to) = (from, to);
        for _ in 0..20 {
            let (early, late) = (from.lerp(to, 1.0 / 3.0), to.lerp(from, 1.0 / 3.0));
            if self.distance(early) < self.distance(late) { to = late } else { from = early }
        }
        self.distance(from) <= margin
    }
}
