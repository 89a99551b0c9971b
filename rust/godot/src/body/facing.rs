//! The way that a body faces: reading it from a script's turns, and showing the fighter's.

use godot::classes::Skeleton3D;
use godot::prelude::*;
use riposte_core::{Battle, FighterId, Vec2};

use super::transform::Placement;
use super::{Body, Kind, raw};
use crate::engine::node::{Link, descendants};

/// Facings nearer than this are the same, after a round trip through a transform.
const SAME_FACING: f32 = 1e-3;
/// A script that has turned a node in so many steps is in charge of that.
const TURNS: u8 = 3;

/// Which side of a figure is its face.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Front {
    #[default]
    Auto,
    Forward,
    Back,
}

/// Who turns a body that has a controller. The fighter never turns the body itself, since most
/// controllers walk relative to it. It turns the model, until a script is seen to.
#[derive(Default)]
pub struct Turning {
    model: Link<Node3D>,
    /// The model as it was given. A script may turn a node within it instead.
    whole: Link<Node3D>,
    /// Those from there down to its skeleton, with their turns.
    within: Vec<(Link<Node3D>, f32)>,
    /// Side-on in 2D, whether its sprite was mirrored when it was last free, and whether it is free.
    mirroring: (Option<bool>, bool),
    /// The model's turn in the body as the scene has it, and as it was last left.
    rest: f32,
    left_at: f32,
    /// How often a script has turned the body, and the model.
    turns: [u8; 2],
    /// Steps walked with its back first, less many for each that wasn't.
    backward: i32,
    last_pointed: Vec2,
    /// Whether the designer aims it, rather than its script's turns.
    pub has_own_aim: bool,
}

fn skeleton_in(node: &Gd<Node3D>) -> Option<Gd<Skeleton3D>> {
    let below = || descendants(&node.clone().upcast(), "Skeleton3D").front()?.try_cast().ok();
    node.clone().try_cast().ok().or_else(below)
}

/// The nodes from a skeleton up to just below `top`. They may have yet to enter the tree.
fn line_up(skeleton: &Gd<Skeleton3D>, top: &Gd<Node3D>) -> impl Iterator<Item = Gd<Node3D>> {
    let first = Some(skeleton.clone().upcast::<Node3D>());
    std::iter::successors(first, |it| it.get_parent()?.try_cast().ok())
        .take_while(move |it| it != top)
}

/// Whether the model's skeleton, or any under the body, has its left on the body's +X, and so faces +Z.
pub fn faces_backward(body: &Gd<Node3D>, model: Option<Gd<Node3D>>) -> bool {
    let model = model.or_else(|| model_of(&body.clone().upcast()));
    let skeleton = model.as_ref().and_then(skeleton_in).or_else(|| skeleton_in(body));
    let Some(skeleton) = skeleton else { return false };
    let basis = line_up(&skeleton, body).fold(Basis::IDENTITY, |basis, it| it.get_basis() * basis);
    let leftward = (0..skeleton.get_bone_count()).map(|bone| {
        let name = skeleton.get_bone_name(bone).to_string().to_lowercase();
        let is = |word: &str| {
            name.contains(word) || name.split(['.', '_', ' ', '-']).any(|it| it == &word[..1])
        };
        let side = f32::from(i8::from(is("left")) - i8::from(is("right")));
        if side == 0.0 {
            0.0
        } else {
            side * (basis * skeleton.get_bone_global_rest(bone).origin).x
        }
    });
    leftward.sum::<f32>() > 1e-3
}

/// The child of a body that holds its figure.
pub fn model_of(body: &Gd<Node>) -> Option<Gd<Node3D>> {
    let has = |child: &Gd<Node>, class: &str| {
        child.is_class(class) || !descendants(child, class).is_empty()
    };
    let fits = |it: &Gd<Node>| {
        it.is_class("Node3D") && !it.is_queued_for_deletion() && !has(it, "Camera3D")
    };
    let mut children: Vec<_> = body.get_children().iter_shared().filter(fits).collect();
    children.sort_by_key(|it| !it.get("visible").booleanize());
    let classes = ["Skeleton3D", "AnimationMixer", "MeshInstance3D", "CSGShape3D"];
    let found = classes.into_iter().find_map(|class| children.iter().find(|it| has(it, class)));
    found.and_then(|it| it.clone().try_cast().ok())
}

impl Turning {
    pub fn take_model(&mut self, model: Option<Gd<Node3D>>) {
        if self.whole != Link::maybe(model.as_ref()) {
            let skeleton = model.as_ref().and_then(|it| Some((skeleton_in(it)?, it)));
            let line = skeleton.iter().flat_map(|(skeleton, model)| line_up(skeleton, model));
            self.within = line.map(|it| (Link::to(&it), it.get_rotation().y)).collect();
            self.whole = Link::maybe(model.as_ref());
            self.rest = model.as_ref().map_or(0.0, |it| it.get_rotation().y);
            (self.model, self.left_at, self.turns[1]) = (Link::maybe(model.as_ref()), self.rest, 0);
        }
    }

    /// A node within the model that a script has turned becomes the model.
    fn look_within(&mut self) {
        let has_turned = |(node, yaw): &&(Link<Node3D>, f32)| {
            node.get().is_some_and(|it| (it.get_rotation().y - yaw).abs() > SAME_FACING)
        };
        if let Some(&(node, yaw)) = self.within.iter().find(has_turned) {
            self.turn_model(self.rest);
            (self.model, self.rest, self.left_at, self.within) = (node, yaw, yaw, Vec::new());
        }
    }

    fn is_scripted(&self) -> bool {
        self.turns.iter().any(|&it| it >= TURNS)
    }

    /// How far the model is turned from the way that the body points.
    pub fn model_angle(&self) -> f32 {
        self.rest - self.left_at
    }

    pub fn model(&self) -> Option<Gd<Node3D>> {
        self.model.get()
    }

    fn turn_model(&mut self, yaw: f32) {
        if let Some(mut model) =
            self.model.get().filter(|_| (yaw - self.left_at).abs() > SAME_FACING)
        {
            let rotation = model.get_rotation();
            model.set_rotation(Vector3 { y: yaw, ..rotation });
            self.left_at = model.get_rotation().y;
        }
    }
}

impl Body {
    fn front_of(&self, pointed: Vec2) -> Vec2 {
        if self.is_reversed { -pointed } else { pointed }
    }

    /// Tells the battle of a script's turn. `points` is the body's own axis, if that may be news.
    #[inline(always)]
    pub(super) fn report_facing(
        &mut self,
        battle: &mut Battle,
        id: FighterId,
        points: Option<Vec2>,
        has_jumped: bool,
    ) {
        let before = points.and_then(|it| self.pointed.replace(it));
        let turned =
            points.filter(|it| before.is_none_or(|was| !was.abs_diff_eq(*it, SAME_FACING)));
        if let Some(points) = turned {
            // Normalising has already turned anything invalid into zero.
            _ = battle.face(id, self.front_of(points));
        }
        if self.controlled.is_some() {
            self.follow_script(battle, id, turned.is_some() && before.is_some() && !has_jumped);
        }
    }

    /// The way that a script turns it is its aim, so that it strikes where it looks as it strafes.
    #[inline(never)]
    fn follow_script(&mut self, battle: &mut Battle, id: FighterId, body_has_turned: bool) {
        // A move's clip may turn any part of the figure.
        let is_free = battle.fighter(id).is_ok_and(|it| it.pose().is_free);
        if self.is_flat() && battle.settings().side_on {
            self.follow_sprite(battle, id, is_free);
        }
        let (Some(controlled), Some(pointed)) = (&mut self.controlled, self.pointed) else {
            return;
        };
        let it = &mut controlled.turning;
        if is_free && !it.is_scripted() {
            it.look_within();
        }
        let yaw = it.model.get().map_or(it.left_at, |model| model.get_rotation().y);
        let model_has_turned = (yaw - std::mem::replace(&mut it.left_at, yaw)).abs() > SAME_FACING;
        for (turns, has_turned) in it.turns.iter_mut().zip([body_has_turned, model_has_turned]) {
            *turns = turns.saturating_add(has_turned.into());
        }
        if it.turns[0] >= TURNS && it.turns[1] == 0 {
            it.turn_model(it.rest);
        }
        if it.is_scripted() && !it.has_own_aim {
            let pointed = Vec2::from_angle(it.model_angle()).rotate(pointed);
            _ = battle.aim(id, self.front_of(pointed));
        }
    }

    /// A script that mirrors by velocity turns its sprite in a knockback, and the fighter then follows.
    fn follow_sprite(&mut self, battle: &mut Battle, id: FighterId, is_free: bool) -> Option<()> {
        let (before, was_free) = &mut self.controlled.as_mut()?.turning.mirroring;
        (std::mem::replace(was_free, is_free) != is_free).then_some(())?;
        let body = self.link.get()?;
        let sprite = ["AnimatedSprite2D", "Sprite2D"].map(|it| descendants(&body, it).front());
        let sprite = sprite.into_iter().flatten().next()?.try_cast::<Node2D>().ok()?;
        let is_reflected = sprite.get_global_transform().determinant() < 0.0;
        let is_mirrored = sprite.get("flip_h").booleanize() != is_reflected;
        (before.replace(is_mirrored) == Some(!is_mirrored) && is_free).then_some(())?;
        let is_left = is_mirrored != (self.front == Front::Back);
        battle.face(id, if is_left { Vec2::NEG_X } else { Vec2::X }).ok()
    }

    /// A figure that its script always walks back first faces the other way.
    fn learn_front(&mut self, heading: Vec2) {
        let (Some(controlled), Some(pointed)) = (&mut self.controlled, self.pointed) else {
            return;
        };
        let it = &mut controlled.turning;
        let pointed = Vec2::from_angle(it.model_angle()).rotate(pointed);
        let is_steady = std::mem::replace(&mut it.last_pointed, pointed).dot(pointed) > 0.999;
        if self.front == Front::Auto && it.is_scripted() && heading != Vec2::ZERO && is_steady {
            let backward = if pointed.dot(heading) < -0.95 { 1 } else { -10 };
            it.backward = (it.backward + backward).clamp(-6000, 600);
            self.is_reversed = it.backward > 3 || (self.is_reversed && it.backward > -30);
        }
    }

    /// Ends a step. A 2D body is never rotated, since most sprites must stay upright.
    #[inline(always)]
    pub fn show_facing(&mut self, facing: Vec2, heading: Vec2, turns: bool) {
        self.facing = facing;
        if self.controlled.is_some() {
            return self.show_on_model(facing, heading, turns);
        }
        let axis = self.front_of(facing);
        let Kind::Solid(node) = &mut self.kind else { return };
        let turns =
            turns && self.pointed.is_none_or(|was| !was.abs_diff_eq(axis, SAME_FACING / 2.0));
        if turns {
            self.pointed = Some(axis);
        } else if self.moved_to.is_none() {
            return;
        }
        let basis = self.posture.turned(self.pointed.unwrap_or_default());
        if let Some(origin) = self.moved_to.take() {
            return raw::set_global_transform(node, &Placement { basis, origin });
        }
        if node.living().is_none() {
            return;
        }
        // Under a turned parent, setting a global transform would move it by its rounding.
        let (local, origin) = (node.get_position(), raw::global_transform(node).origin);
        raw::set_global_transform(node, &Placement { basis, origin });
        node.set_position(local);
    }

    #[inline(never)]
    fn show_on_model(&mut self, facing: Vec2, heading: Vec2, turns: bool) {
        if !self.is_flat() {
            self.learn_front(heading);
        }
        let angle = self.pointed.map_or(0.0, |it| self.front_of(it).angle_to(facing));
        if let Some(it) = self
            .controlled
            .as_mut()
            .map(|it| &mut it.turning)
            .filter(|it| turns && !it.is_scripted())
        {
            it.turn_model(it.rest - angle);
        }
    }
}
