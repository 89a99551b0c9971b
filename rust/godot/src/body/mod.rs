//! A fighter's parent, in 2D or 3D: where it is, how it moves, and how it looks.

mod animator;
mod clip_player;
mod navigation;
mod physics;
mod raw;
mod rays;
mod shapes;
mod sliding;
mod transform;

use std::collections::HashMap;

pub use animator::Animator;
pub use clip_player::mixer_fault;
use godot::classes::{CharacterBody2D, CharacterBody3D};
use godot::prelude::*;
use navigation::Navigator;
pub use rays::Rays;
use riposte_core::{Battle, FighterId, FighterView, Hull, Vec2, Vec3};
use shapes::DrawnShape;
pub use transform::Placement;
use transform::Rows;

use crate::engine::node::Link;
use crate::space::{from_flat, point3, to_flat, vector3};
use crate::wiring::Siblings;

/// Facings nearer than this are the same, after a round trip through a transform.
const SAME_FACING: f32 = 1e-3;

/// What a body needs to know to tell walls from fighters.
pub struct Surroundings<'a> {
    pub fighters: &'a HashMap<InstanceId, FighterId>,
    /// Pixels to the metre.
    pub scale: f32,
    pub wall_mask: u32,
    pub rays: &'a Rays,
}

/// A body's position under its parent, in its own units. That of a 2D body has no Z.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct LocalPosition {
    at: Vec3,
    lift: f32,
    unsettled: bool,
}

/// These are held rather than looked up, for speed. A fighter leaves its host before its body can
/// be freed, and a stand-in's body is checked before use.
enum Kind {
    Flat(Gd<Node2D>, Option<Gd<CharacterBody2D>>),
    Solid(Gd<Node3D>, Option<Gd<CharacterBody3D>>),
}

/// What each step reads comes first, to share cache lines.
#[repr(C)]
pub struct Body {
    /// The way that the node pointed when last seen, to notice a script turning it.
    pointed: Option<Vec2>,
    unturned: Rows,
    /// Where a 3D body has got to in this step. It is moved and turned at once, in `show_facing`.
    moved_to: Option<Vec3>,
    facing: Vec2,
    /// How far a jump or a launch has raised a 3D body.
    lift: f32,
    stands_in: bool,
    /// Whether it may have no floor under it.
    unsettled: bool,
    lost: bool,
    navigator: Option<Box<Navigator>>,
    shapes: Box<[DrawnShape]>,
    /// Where a restore left it, as that reads back. The rounding is no move by a script.
    put_at: Option<Vec3>,
    kind: Kind,
    link: Link<Node>,
}

impl Body {
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        let kind = match node.clone().try_cast::<Node3D>() {
            Ok(solid) => Kind::Solid(solid, node.clone().try_cast().ok()),
            Err(other) => Kind::Flat(other.try_cast().ok()?, node.clone().try_cast().ok()),
        };
        Some(Self {
            kind,
            link: Link::to(node),
            stands_in: false,
            lift: 0.0,
            unsettled: true,
            pointed: None,
            unturned: Rows::default(),
            moved_to: None,
            facing: Vec2::X,
            lost: false,
            navigator: None,
            shapes: Box::default(),
            put_at: None,
        })
    }

    pub fn of_stand_in(node: &Gd<Node>) -> Option<Self> {
        Self::of(node).map(|body| Self { stands_in: true, ..body })
    }

    /// Carries over what the same node was left with when its fighter last had a host.
    pub fn resume(&mut self, before: &Self) {
        if before.link == self.link {
            (self.lift, self.pointed) = (before.lift, before.pointed);
            self.unturned = before.unturned;
        }
    }

    pub fn find_parts(&mut self, siblings: &Siblings) {
        self.navigator = Navigator::find(siblings).map(Box::new);
        self.shapes = DrawnShape::find(siblings).into();
    }

    pub fn id(&self) -> InstanceId {
        match &self.kind {
            Kind::Flat(node, _) => node.instance_id_unchecked(),
            Kind::Solid(node, _) => node.instance_id_unchecked(),
        }
    }

    pub fn link(&self) -> Link<Node> {
        self.link
    }

    pub fn is_flat(&self) -> bool {
        matches!(self.kind, Kind::Flat(..))
    }

    fn is_present(&self) -> bool {
        !self.stands_in || self.link.get().is_some_and(|node| node.is_inside_tree())
    }

    /// The point on the ground under it.
    fn ground(&self, scale: f32) -> Vec3 {
        match &self.kind {
            Kind::Flat(node, _) => from_flat(node.get_global_position(), scale),
            Kind::Solid(node, _) => point3(node.get_global_position()) - Vec3::Y * self.lift,
        }
    }

    /// The point under it, and the way that it points (-Z in 3D, +X in 2D) if that may be news.
    #[inline]
    fn placement(&mut self, scale: f32) -> (Vec3, Option<Vec2>) {
        match &self.kind {
            Kind::Flat(node, _) => {
                let Transform2D { a, origin, .. } = node.get_global_transform();
                (from_flat(origin, scale), Some(Vec2::new(a.x, a.y).normalize_or_zero()))
            }
            Kind::Solid(node, _) => {
                let Placement { basis, origin } = raw::global_transform(node);
                let ground = origin.with_y(origin.y - self.lift);
                if self.pointed.is_some_and(|was| self.unturned.turned(was).is_near(basis)) {
                    return (ground, None);
                }
                self.unturned = basis.unturned();
                (ground, Some(basis.pointing()))
            }
        }
    }

    pub fn report_to(&mut self, battle: &mut Battle, id: FighterId, scale: f32) {
        if !self.is_present() {
            return;
        }
        let (position, points) = self.placement(scale);
        let known = battle.fighter(id).map_or(position, |it| it.position());
        if (known != position && self.put_at != Some(position)) || self.lost {
            self.unsettled |= known.distance_squared(position) > 0.01;
            self.report_position(battle, id, position);
        }
        let Some(points) = points else { return };
        if self.pointed.replace(points).is_none_or(|was| !was.abs_diff_eq(points, SAME_FACING)) {
            // Normalising has already turned anything invalid into zero.
            _ = battle.face(id, points);
        }
    }

    fn report_position(&mut self, battle: &mut Battle, id: FighterId, position: Vec3) {
        self.put_at = None;
        let placed = battle.place(id, position);
        if let (Err(cause), false, Some(node)) =
            (&placed, self.lost, placed.is_err().then(|| self.link.get()).flatten())
        {
            crate::engine::call::CallSite::on(&node, "global_position").fail(cause);
        }
        self.lost = placed.is_err();
    }

    /// Ends a step. A 2D body is never rotated, since most sprites must stay upright.
    #[inline]
    pub fn show_facing(&mut self, facing: Vec2, turns: bool) {
        self.facing = facing;
        let Kind::Solid(node, _) = &mut self.kind else { return };
        let turns =
            turns && self.pointed.is_none_or(|was| !was.abs_diff_eq(facing, SAME_FACING / 2.0));
        if turns {
            self.pointed = Some(facing);
        } else if self.moved_to.is_none() {
            return;
        }
        let basis = self.unturned.turned(self.pointed.unwrap_or_default());
        if let Some(origin) = self.moved_to.take() {
            return raw::set_global_transform(node, &Placement { basis, origin });
        }
        // Under a turned parent, setting a global transform would move it by its rounding.
        let (local, origin) = (node.get_position(), raw::global_transform(node).origin);
        raw::set_global_transform(node, &Placement { basis, origin });
        node.set_position(local);
    }

    pub fn local_position(&self) -> LocalPosition {
        let at = match &self.kind {
            Kind::Flat(node, _) => Vec2::from(node.get_position().to_array()).extend(0.0),
            Kind::Solid(node, _) => point3(node.get_position()),
        };
        LocalPosition { at, lift: self.lift, unsettled: self.unsettled }
    }

    /// Puts it where a restored or replayed battle has it, through any wall. `local` is its
    /// position then, which is exact unless its parent has moved since.
    pub fn put(
        &mut self,
        fighter: &FighterView,
        local: Option<LocalPosition>,
        scale: f32,
        jumped: bool,
    ) {
        let position = fighter.position();
        let unsettled = local.map(|it| it.unsettled);
        let (local, lift) = local.map_or((None, fighter.height()), |it| (Some(it.at), it.lift));
        let mut node: Gd<Node> = match &mut self.kind {
            Kind::Flat(node, _) => {
                if let Some(it) = local {
                    node.set_position(Vector2::new(it.x, it.y));
                }
                if local.is_none() || from_flat(node.get_global_position(), scale) != position {
                    node.set_global_position(to_flat(position, scale));
                }
                node.clone().upcast()
            }
            Kind::Solid(node, _) => {
                self.lift = lift;
                let lift = Vec3::Y * self.lift;
                if let Some(it) = local {
                    node.set_position(vector3(it));
                }
                if local.is_none() || point3(node.get_global_position()) - lift != position {
                    node.set_global_position(vector3(position + lift));
                }
                node.clone().upcast()
            }
        };
        self.put_at = Some(self.ground(scale)).filter(|&it| it != position);
        self.lost = false;
        self.unsettled = unsettled.unwrap_or(self.unsettled || self.lift > 0.0);
        if jumped {
            node.reset_physics_interpolation();
        }
    }

    pub fn has_hurt_shapes(&self) -> bool {
        self.shapes.iter().any(DrawnShape::hurts)
    }

    /// The hit shapes of a move, or with none the hurt shapes.
    pub fn hulls(&self, move_id: Option<&str>, scale: f32) -> Vec<Hull> {
        let turn = match (&self.kind, move_id) {
            (Kind::Flat(node, _), Some(_)) if !self.shapes.is_empty() => {
                let pivot = Transform2D::IDENTITY.translated(node.get_global_position());
                let angle = self.pointed.unwrap_or(Vec2::X).angle_to(self.facing);
                pivot.rotated_local(angle) * pivot.affine_inverse()
            }
            _ => Transform2D::IDENTITY,
        };
        let shapes = self.shapes.iter().filter(|shape| shape.serves(move_id));
        shapes.flat_map(|shape| shape.hulls(turn, scale)).collect()
    }

    pub fn waypoint(&mut self, goal: Vec3, scale: f32) -> Vec3 {
        self.navigator.as_mut().map_or(goal, |navigator| navigator.waypoint(goal, scale))
    }

    /// Work for after the step, if the last one asked for a waypoint.
    pub fn request_path(&mut self) -> Option<impl FnOnce() + use<>> {
        self.navigator.as_mut()?.next_question()
    }
}
