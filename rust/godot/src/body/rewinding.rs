//! A body's part in a snapshot, and putting it back.

use godot::prelude::*;
use riposte_core::{FighterView, Vec2, Vec3, Walker};

use super::{Body, Kind};
use crate::space::{Scale, point3, vector3};

/// A body's position under its parent, in its own units. That of a 2D body has no Z.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct LocalPosition {
    at: Vec3,
    lift: f32,
    unsettled: bool,
    drift: Vec2,
    /// With the hash of the mesh that it is on.
    walker: (u32, Walker),
}

impl Body {
    pub fn local_position(&self) -> LocalPosition {
        let at = match &self.kind {
            Kind::Flat(node) => Vec2::from(node.get_position().to_array()).extend(0.0),
            Kind::Solid(node) => point3(node.get_position()),
        };
        let (drift, walker) = (self.floors.drift, (self.map.mesh, self.walker));
        LocalPosition { at, lift: self.lift, unsettled: self.unsettled, drift, walker }
    }

    /// Puts it where a restored or replayed battle has it, through any wall. `local` is its
    /// position then, which is exact unless its parent has moved since.
    pub fn put(
        &mut self,
        fighter: &FighterView,
        local: Option<LocalPosition>,
        scale: Scale,
        jumped: bool,
    ) {
        let position = fighter.position();
        let height = if self.has_height(scale) { fighter.feet().y - position.y } else { 0.0 };
        self.lift = local.map_or(height, |it| it.lift);
        self.floors.forget();
        self.walker.forget_place();
        if let Some(it) = local {
            match &mut self.kind {
                Kind::Flat(node) => node.set_position(Vector2::new(it.at.x, it.at.y)),
                Kind::Solid(node) => node.set_position(vector3(it.at)),
            }
            (self.floors.drift, (self.map.mesh, self.walker)) = (it.drift, it.walker);
        }
        if local.is_none() || self.ground(scale) != position {
            self.set_ground(position, scale);
        }
        self.put_at = Some(self.ground(scale)).filter(|&it| it != position);
        (self.lost, self.is_uncommitted) = (false, true);
        self.unsettled = local.map_or(self.unsettled || self.lift > 0.0, |it| it.unsettled);
        if let Some(mut node) = self.link.get().filter(|_| jumped) {
            node.reset_physics_interpolation();
        }
    }
}
