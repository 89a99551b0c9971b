//! Where a body's drawn shapes are: turned or mirrored to its facing, and swept since the last step.

use godot::classes::BoneAttachment3D;
use godot::prelude::*;
use riposte_core::{Affine3A, DrawnShape, Vec2, Vec3};

use super::outlines::{Piece, pieces_of};
use super::{Mark, ShapeNode};
use crate::body::Body;
use crate::engine::node::ancestors;
use crate::space::{Scale, transform3};

impl Body {
    pub fn has_hurt_shapes(&self) -> bool {
        self.shapes.iter().any(|it| it.serves(None).is_some())
    }

    pub fn has_hit_shapes(&self) -> bool {
        self.shapes.iter().any(|it| it.serves(None).is_none())
    }

    pub fn shape_node(&self, index: u16) -> crate::engine::node::Link<Node> {
        self.shapes.get(usize::from(index)).map(|it| it.node).unwrap_or_default()
    }

    /// The hit shapes of a move, or with none the hurt shapes. `directions` is that of its rig.
    pub fn drawn_shapes(
        &self,
        move_id: Option<&str>,
        directions: Option<u8>,
        scale: Scale,
    ) -> Vec<DrawnShape> {
        if self.shapes.is_empty() {
            return Vec::new();
        }
        let origin = Affine3A::from_translation(self.origin(scale));
        let drawn = |(index, shape): (usize, &ShapeNode)| {
            let damage_factor = shape.serves(move_id)?;
            let pieces = self.place(shape, move_id.map(|_| directions), scale)?;
            let hulls = pieces.iter().enumerate().flat_map(|(number, piece)| {
                let mark = shape.marks.get(number).filter(|_| move_id.is_some());
                // One that is moved as it is switched on has not swung there.
                let from = mark.filter(|it| it.is_on || (piece.is_on && it.is_moving));
                let path =
                    [from.map_or(piece.place, |it| it.place), piece.place].map(|it| origin * it);
                let is_live = piece.is_on || (from.is_some() && path[0] != path[1]);
                piece
                    .hulls(piece.place)
                    .filter(move |_| is_live)
                    .flat_map(move |it| it.swept(path[0], path[1]))
            });
            Some(DrawnShape { index: index as u16, damage_factor, hulls: hulls.collect() })
        };
        self.shapes.iter().enumerate().filter_map(drawn).collect()
    }

    /// Notes where its hit shapes are, for the next sweep to start from.
    pub fn mark_shapes(&mut self, is_attacking: bool, directions: Option<u8>, scale: Scale) {
        for index in 0..self.shapes.len() {
            let shape = &self.shapes[index];
            let wanted = is_attacking && shape.serves(None).is_none();
            let pieces = wanted
                .then(|| self.place(shape, Some(directions), scale))
                .flatten()
                .unwrap_or_default();
            let mark = |(number, piece): (usize, &Piece)| {
                let is_moving = shape
                    .marks
                    .get(number)
                    .is_some_and(|it| !it.place.abs_diff_eq(piece.place, 1e-3));
                Mark { place: piece.place, is_on: piece.is_on, is_moving }
            };
            self.shapes[index].marks = pieces.iter().enumerate().map(mark).collect();
        }
    }

    /// Its pieces, about the body's origin. `turned` is for a hit shape.
    fn place(
        &self,
        shape: &ShapeNode,
        turned: Option<Option<u8>>,
        scale: Scale,
    ) -> Option<Vec<Piece>> {
        let node = shape.node.get().filter(|it| it.is_inside_tree())?;
        let mut pieces = if node.can_process() { pieces_of(&node, scale) } else { Vec::new() };
        let global = match node.clone().try_cast::<Node3D>() {
            Ok(solid) => {
                // A bone's attachment moves by itself only once a frame.
                let bones: Vec<_> = ancestors(&node)
                    .filter_map(|it| it.try_cast::<BoneAttachment3D>().ok())
                    .collect();
                bones
                    .into_iter()
                    .rev()
                    .filter(|it| !it.get_override_pose())
                    .for_each(|mut it| it.on_skeleton_update());
                transform3(solid.get_global_transform())
            }
            Err(flat) => scale.transform(flat.try_cast::<Node2D>().ok()?.get_global_transform()),
        };
        let about_body = Affine3A::from_translation(-self.origin(scale)) * global;
        pieces.iter_mut().for_each(|it| it.place = about_body * it.place);
        let turn =
            turned.map_or(Affine3A::IDENTITY, |it| self.turn_for(shape, &node, &pieces, it, scale));
        pieces.iter_mut().for_each(|it| it.place = turn * it.place);
        Some(pieces)
    }

    /// What takes a hit shape from the way that it is drawn to the way that the fighter faces.
    fn turn_for(
        &self,
        shape: &ShapeNode,
        node: &Gd<Node>,
        pieces: &[Piece],
        directions: Option<u8>,
        scale: Scale,
    ) -> Affine3A {
        let (pointed, facing) = (self.pointed.unwrap_or(Vec2::X), self.facing);
        let about_y = |from: Vec2| Affine3A::from_rotation_y(-from.angle_to(facing));
        if !self.is_flat() {
            // A controller's body stays as it is, and only its model is turned.
            let model = self.controlled.as_ref().map(|it| it.turning.model());
            let is_left_behind =
                model.is_some_and(|it| it.is_none_or(|it| !it.is_ancestor_of(node)));
            return if is_left_behind {
                about_y(if self.is_reversed { -pointed } else { pointed })
            } else {
                Affine3A::IDENTITY
            };
        }
        let Some(first) = pieces.first().filter(|_| node.get("turns_with_facing").booleanize())
        else {
            return Affine3A::IDENTITY;
        };
        let is_mirrored = first.place.matrix3.determinant() < 0.0;
        let drawn = if is_mirrored && pointed == Vec2::X { Vec2::NEG_X } else { pointed };
        let turn = match scale.side_on || directions == Some(2) {
            true if drawn.x * facing.x < -0.01 => Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)),
            true if scale.side_on || facing.x.abs() >= facing.y.abs() => Affine3A::IDENTITY,
            _ => about_y(drawn),
        };
        // A script, or a clip for each direction, may have put it on the right side already.
        let (at, ahead) = (Vec3::from(first.place.translation), Vec3::new(facing.x, 0.0, facing.y));
        let is_placed = directions.is_none_or(|it| it > 2) && shape.has_left_rest(node);
        if is_placed && at.dot(ahead) >= turn.transform_point3(at).dot(ahead) - 1e-3 {
            Affine3A::IDENTITY
        } else {
            turn
        }
    }
}
