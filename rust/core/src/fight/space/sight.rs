//! Lines between fighters, which walls and floors can block.

use glam::Vec3;
use smallvec::SmallVec;

use crate::base::FighterId;
use crate::data::Library;
use crate::fight::{Fight, Fighter};

/// The height of the figure that these are measured on. Blows look for walls at the waist, so that
/// kerbs and slopes don't block them.
const FIGURE: f32 = 1.8;
const WAIST: f32 = 0.8;
const CHEST: f32 = 1.1;
const EYES: f32 = 1.5;
/// A swing is counted on for this share of a body's height.
const SURELY_WITHIN: f32 = 0.9;
/// A search for the nearest in sight gives up after so many who aren't, which bounds its rays.
const MOST_HIDDEN: usize = 4;

impl Fighter {
    pub fn body_height(&self, data: &Library) -> f32 {
        self.setup.height.unwrap_or(self.tuning(data).height)
    }

    fn scaled(&self, height: f32) -> f32 {
        self.setup.height.map_or(height, |own| height * own / FIGURE)
    }

    /// How far above its feet its shots leave, and others' are aimed.
    pub fn chest_height(&self) -> f32 {
        self.scaled(CHEST)
    }

    pub fn waist_height(&self) -> f32 {
        self.scaled(WAIST)
    }

    pub fn chest(&self) -> Vec3 {
        self.feet() + Vec3::Y * self.chest_height()
    }

    /// These two leave out this step's movement, which walls have yet to stop.
    pub fn waist(&self) -> Vec3 {
        self.position + Vec3::Y * (self.height + self.waist_height())
    }

    pub fn eyes(&self) -> Vec3 {
        self.position + Vec3::Y * (self.height + self.scaled(EYES))
    }
}

impl Fight<'_> {
    pub fn is_clear(&mut self, id: FighterId, from: Vec3, to: Vec3) -> bool {
        self.world.wall_between(id, from, to).is_none()
    }

    pub fn way_to(&mut self, id: FighterId, goal: Vec3) -> Option<crate::fight::Way> {
        let Fighter { position, radius, .. } = self.fighters[id];
        self.world.way(id, position, goal, radius)
    }

    /// Whether no wall would stop a blow from one to the other.
    pub fn has_line(&mut self, id: FighterId, other: FighterId) -> bool {
        self.is_clear(id, self.fighters[id].waist(), self.fighters[other].waist())
    }

    /// Whether two stand near enough in height for a swing.
    pub fn is_level(&self, id: FighterId, other: FighterId) -> bool {
        self.spans(id, other, self.fighters[other].position.y - self.fighters[id].position.y)
    }

    /// As [`Self::is_level`], by where their feet are, in the air or not.
    pub fn is_abreast(&self, id: FighterId, other: FighterId) -> bool {
        self.spans(id, other, self.fighters[other].feet().y - self.fighters[id].feet().y)
    }

    /// Whether a swing gets to another who is so far above. Side-on their bodies must overlap.
    pub fn spans(&self, id: FighterId, other: FighterId, above: f32) -> bool {
        if !self.settings.side_on {
            return above.abs() <= self.tuning(id).vertical_reach;
        }
        let lower = &self.fighters[if above > 0.0 { id } else { other }];
        above.abs() < lower.body_height(self.data) * SURELY_WITHIN
    }

    /// The first that `find` offers which passes `is_seen`. It is told whom not to offer again.
    pub fn first_seen(
        &mut self,
        find: impl Fn(&Self, &[FighterId]) -> Option<FighterId>,
        is_seen: impl Fn(&mut Self, FighterId) -> bool,
    ) -> Option<FighterId> {
        let mut hidden = SmallVec::<[FighterId; MOST_HIDDEN]>::new();
        while hidden.len() < MOST_HIDDEN {
            let found = find(self, &hidden)?;
            if is_seen(self, found) {
                return Some(found);
            }
            hidden.push(found);
        }
        None
    }
}
