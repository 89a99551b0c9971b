//! Where an attack touches a body, and which of its drawn shapes.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Hit;
use crate::base::{FighterId, Hull};
use crate::data::Library;
use crate::fight::{DrawnShape, Fight, Fighter};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Touch {
    pub point: Vec3,
    pub hurt_shape: Option<u16>,
    pub hit_factor: f32,
    pub hurt_factor: f32,
}

impl Touch {
    pub fn at(point: Vec3) -> Self {
        Self { point, hurt_shape: None, hit_factor: 1.0, hurt_factor: 1.0 }
    }

    pub fn on(shape: &DrawnShape, point: Vec3) -> Self {
        Self { hurt_shape: Some(shape.index), hurt_factor: shape.damage_factor, ..Self::at(point) }
    }

    /// Of the shapes that these hulls touch, the one nearest to where the blow is centred. Where
    /// shapes overlap, that is the one whose middle is nearest.
    pub fn among(shapes: &[DrawnShape], blow: &[Hull], centre: Vec3) -> Option<Self> {
        let pieces = shapes.iter().flat_map(|shape| shape.hulls.iter().map(move |it| (shape, it)));
        let touched = pieces.filter(|(_, hull)| blow.iter().any(|it| it.touches(hull)));
        let ranked = touched.map(|(shape, hull)| {
            let point = hull.nearest_to(centre);
            (point.distance(centre) + 0.01 * hull.centre().distance(centre), Self::on(shape, point))
        });
        ranked.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }

    pub fn add_factors_to(&self, hit: &mut Hit) {
        for (name, factor) in [("hit_shape", self.hit_factor), ("hurt_shape", self.hurt_factor)] {
            if factor != 1.0 && factor.is_finite() {
                hit.add_factor(name, factor.max(0.0).into());
            }
        }
    }
}

impl Fighter {
    /// The ends of the capsule that stands for a body with no drawn shapes.
    fn spine(&self, data: &Library) -> [Vec3; 2] {
        let (tall, feet) = (self.body_height(data), self.feet());
        let low = self.radius.min(tall / 2.0);
        [low, tall - low].map(|y| feet + Vec3::Y * y)
    }

    pub fn capsule(&self, data: &Library) -> Hull {
        Hull::new(self.spine(data), self.radius)
    }

    /// The point of that capsule which is nearest to this one.
    pub fn nearest_to(&self, data: &Library, point: Vec3) -> Vec3 {
        let [low, high] = self.spine(data);
        low.with_y(point.y.max(low.y).min(high.y)).move_towards(point, self.radius)
    }
}

impl Fight<'_> {
    pub(crate) fn drawn_hurt_shapes(&mut self, id: FighterId) -> Vec<DrawnShape> {
        if self.fighters[id].setup.has_hurt_shapes {
            self.world.hurt_shapes(id)
        } else {
            Vec::new()
        }
    }
}
