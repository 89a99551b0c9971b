//! A fighter's parent, in 2D or 3D: where it is, how it moves, and how it looks.

mod animation;
mod character;
mod controller;
mod facing;
mod floors;
mod navigation;
mod physics;
mod raw;
mod rays;
mod rewinding;
mod shapes;
mod sliding;
mod transform;

pub use animation::{AnimationSettings, Animator, Survey, clips_in};
use character::{Character, character_of};
pub use controller::SecondMover;
use controller::{Controlled, ScriptMoves};
pub use facing::Front;
use floors::Floors;
use godot::prelude::*;
pub use navigation::Maps;
use navigation::{Agent, MapPlace};
pub use rays::Surroundings;
pub use rewinding::LocalPosition;
use riposte_core::{Battle, FighterId, Vec2, Vec3, Walker};
use shapes::ShapeNode;
pub use shapes::Size;
pub use transform::Placement;
use transform::Posture;

use crate::engine::held::Held;
use crate::engine::node::Link;
use crate::space::{Scale, from_flat, point3};
use crate::wiring::Siblings;

/// A body that is moved farther than this between two steps has been put somewhere else. A
/// controller may move it farther.
const TELEPORT: f32 = 1.5;
const CONTROLLED_TELEPORT: f32 = 4.0;

/// A fighter leaves its host before its body is freed, unless a script frees it in the middle of a
/// step. So what a step does to a body checks for that.
enum Kind {
    Flat(Held<Node2D>),
    Solid(Held<Node3D>),
}

#[derive(Clone, Copy, PartialEq)]
enum Mover {
    Plain,
    Character,
    Rigid,
    /// The game's script, through `adjust_velocity`.
    Controller,
}

/// What a fighter says of its body.
#[derive(Default)]
pub struct BodySettings {
    pub is_controlled: bool,
    pub has_own_aim: bool,
    pub front: Front,
    pub model: Link<Node>,
}

/// What each step reads comes first, to share cache lines.
#[repr(C)]
pub struct Body {
    /// The way that the node's -Z, or in 2D its +X, pointed when last seen, to notice a script
    /// turning it.
    pointed: Option<Vec2>,
    posture: Posture,
    /// Where a 3D body has got to in this step. It is moved and turned at once, in `show_facing`.
    moved_to: Option<Vec3>,
    facing: Vec2,
    /// How far its feet are above the fighter's position.
    lift: f32,
    mover: Mover,
    stands_in: bool,
    /// Whether it may have no floor under it, or be inside another.
    unsettled: bool,
    lost: bool,
    /// Whether its face is on the other side than `pointed`.
    is_reversed: bool,
    /// Whether it has moved since the physics server last heard.
    is_uncommitted: bool,
    /// Whether another peer says where it is, so that its node has no say.
    pub is_unread: bool,
    slid: ScriptMoves,
    map: MapPlace,
    agent: Option<Box<Agent>>,
    controlled: Option<Box<Controlled>>,
    shapes: Box<[ShapeNode]>,
    kind: Kind,
    size: Size,
    walker: Walker,

    /// Where a restore left it, as that reads back. The rounding is no move by a script.
    put_at: Option<Vec3>,
    link: Link<Node>,
    viewport: Option<InstanceId>,
    front: Front,
    /// What was last given to the node, or to its controller.
    velocity: Vec3,
    character: Option<Box<dyn Character>>,
    floors: Box<Floors>,
}

impl Body {
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        let kind = match node.clone().try_cast::<Node3D>() {
            Ok(solid) => Kind::Solid(Held::new(solid)),
            Err(other) => Kind::Flat(Held::new(other.try_cast().ok()?)),
        };
        Some(Self {
            kind,
            link: Link::to(node),
            viewport: node.get_viewport().map(|it| it.instance_id()),
            character: character_of(node),
            mover: Mover::Plain,
            stands_in: false,
            lift: 0.0,
            unsettled: true,
            pointed: None,
            posture: Posture::Upright(1.0),
            moved_to: None,
            facing: Vec2::X,
            front: Front::Auto,
            is_reversed: false,
            is_uncommitted: false,
            lost: false,
            is_unread: false,
            slid: ScriptMoves::default(),
            map: MapPlace::default(),
            walker: Walker::new(1, 0.0),
            agent: None,
            controlled: None,
            shapes: Box::default(),
            size: Size::default(),
            put_at: None,
            velocity: Vec3::ZERO,
            floors: Box::default(),
        })
    }

    pub fn of_stand_in(node: &Gd<Node>) -> Option<Self> {
        Self::of(node).map(|body| Self { stands_in: true, ..body })
    }

    /// Carries over what the same node was left with when its fighter last had a host.
    pub fn resume(&mut self, before: Self) {
        if before.link == self.link {
            (self.lift, self.pointed, self.posture) = (before.lift, before.pointed, before.posture);
            (self.is_reversed, self.front, self.controlled) =
                (before.is_reversed, before.front, before.controlled);
            (self.velocity, self.floors.drift) = (before.velocity, before.floors.drift);
        }
    }

    pub fn measure(&mut self, scale: Scale) {
        self.size = self.link.get().and_then(|it| Size::of(&it, scale)).unwrap_or_default();
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn find_parts(
        &mut self,
        siblings: &Siblings,
        settings: BodySettings,
        scale: Scale,
        maps: &mut Maps,
    ) {
        self.measure(scale);
        self.shapes = ShapeNode::find(siblings, std::mem::take(&mut self.shapes).into_vec()).into();
        self.find_map(siblings, maps);
        self.mover = match (settings.is_controlled, &self.character) {
            (true, _) => Mover::Controller,
            (_, Some(_)) => Mover::Character,
            _ if self.mass().is_some() => Mover::Rigid,
            _ => Mover::Plain,
        };
        self.slid = ScriptMoves::default();
        self.controlled =
            settings.is_controlled.then(|| self.controlled.take().unwrap_or_default());
        let is_known = self.controlled.as_ref().is_some_and(|it| it.turning.model().is_some());
        if let Some(it) = &mut self.controlled {
            let chosen = settings.model.get_as();
            let found = || facing::model_of(&siblings.body);
            it.turning
                .take_model(chosen.or_else(found).filter(|_| matches!(self.kind, Kind::Solid(_))));
            it.turning.has_own_aim = settings.has_own_aim;
        }
        // Once a model has been turned, its skeleton no longer tells how the scene had it.
        if let Kind::Solid(node) = &self.kind
            && (std::mem::replace(&mut self.front, settings.front) != settings.front || !is_known)
        {
            let is_reversed = match settings.front {
                Front::Auto => facing::faces_backward(node, settings.model.get_as()),
                front => front == Front::Back,
            };
            if std::mem::replace(&mut self.is_reversed, is_reversed) != is_reversed {
                self.pointed = None;
            }
        }
    }

    pub fn id(&self) -> InstanceId {
        match &self.kind {
            Kind::Flat(node) => node.instance_id_unchecked(),
            Kind::Solid(node) => node.instance_id_unchecked(),
        }
    }

    /// Asks for a first piece of its node's memory, so that the page is known.
    #[inline(always)]
    pub fn prefetch_node_page(&self) {
        if let Kind::Solid(node) = &self.kind {
            raw::prefetch_tree(node);
        }
    }

    /// Asks for the rest of what moving its node reads.
    #[inline(always)]
    pub fn prefetch_node(&self) {
        if let Kind::Solid(node) = &self.kind {
            raw::prefetch_transforms(node);
        }
    }

    pub fn link(&self) -> Link<Node> {
        self.link
    }

    pub fn is_flat(&self) -> bool {
        matches!(self.kind, Kind::Flat(..))
    }

    /// Whether the scene has an up for it to go.
    fn has_height(&self, scale: Scale) -> bool {
        !self.is_flat() || scale.side_on
    }

    #[inline]
    pub fn has_met_floor(&self) -> bool {
        self.mover == Mover::Character && self.floors.has_met_one
    }

    #[inline(always)]
    fn is_freed(&self) -> bool {
        match &self.kind {
            Kind::Flat(node) => node.living().is_none(),
            Kind::Solid(node) => node.living().is_none(),
        }
    }

    #[inline(always)]
    fn is_present(&self) -> bool {
        !self.is_freed()
            && (!self.stands_in || self.link.get().is_some_and(|node| node.is_inside_tree()))
    }

    fn origin(&self, scale: Scale) -> Vec3 {
        match &self.kind {
            Kind::Flat(node) => from_flat(node.get_global_position(), scale),
            Kind::Solid(node) => point3(node.get_global_position()),
        }
    }

    #[inline]
    fn ground_under(&self, origin: Vec3) -> Vec3 {
        origin.with_y(origin.y - self.size.sole - self.lift)
    }

    /// The point on the ground under it.
    fn ground(&self, scale: Scale) -> Vec3 {
        self.ground_under(self.origin(scale))
    }

    /// Its origin, and the way that it points if that may be news.
    #[inline(always)]
    fn placement(&mut self, scale: Scale) -> (Vec3, Option<Vec2>) {
        match &self.kind {
            Kind::Flat(node) => {
                let transform = raw::flat_transform(node);
                let axis = Vec2::new(transform.a.x, transform.a.y).normalize_or_zero();
                // Godot takes a mirror image for a half turn and a flip.
                let is_mirrored =
                    transform.determinant() < 0.0 && axis.abs_diff_eq(Vec2::NEG_X, 1e-3);
                (from_flat(transform.origin, scale), Some(if is_mirrored { Vec2::X } else { axis }))
            }
            Kind::Solid(node) => {
                let Placement { basis, origin } = raw::global_transform(node);
                if self.pointed.is_some_and(|was| self.posture.is_turned(was, &basis)) {
                    return (origin, None);
                }
                self.posture = Posture::of(basis);
                (origin, Some(basis.pointing()))
            }
        }
    }

    /// Tells the battle where a script has put or turned it.
    #[inline(always)]
    pub fn report_to(&mut self, battle: &mut Battle, id: FighterId, scale: Scale) {
        if !self.is_present() || self.is_unread {
            return;
        }
        let (origin, points) = self.placement(scale);
        let position = self.ground_under(origin);
        let known = battle.fighter(id).map_or(position, |it| it.position());
        let has_jumped = ((known != position && self.put_at != Some(position)) || self.lost)
            && self.report_position(battle, id, [known, position], scale);
        self.report_facing(battle, id, points, has_jumped);
    }

    /// Says whether it has been put somewhere else, rather than moved.
    #[inline(never)]
    fn report_position(
        &mut self,
        battle: &mut Battle,
        id: FighterId,
        [known, mut position]: [Vec3; 2],
        scale: Scale,
    ) -> bool {
        let (moved, is_controlled) = (position - known, self.mover == Mover::Controller);
        let is_free = is_controlled || self.mover == Mover::Rigid || self.stands_in;
        let has_jumped = match is_free {
            true => moved.length() > CONTROLLED_TELEPORT,
            false => moved.length() > TELEPORT || (self.lift > 0.0 && moved.y.abs() > 0.1),
        };
        if has_jumped {
            // A plain body that is moved only sideways comes down to the ground that it had.
            if self.mover != Mover::Plain || moved.y.abs() > 1e-3 {
                position.y += std::mem::take(&mut self.lift);
            }
            self.floors.forget();
            // Later, since it notifies the body's children, and one of them may be calling this.
            if let Some(mut node) = self.link.get() {
                node.call_deferred("reset_physics_interpolation", &[]);
            }
        } else if let Some(body) =
            self.character.as_ref().filter(|it| is_controlled && !it.is_floating())
        {
            // In the air its level stays that of the ground below.
            let level = if body.is_on_floor() || !self.has_height(scale) {
                position.y + self.lift
            } else {
                known.y
            };
            (self.lift, position.y) = (position.y + self.lift - level, level);
        } else if let Some(it) =
            battle.fighter(id).ok().filter(|it| it.setup().moves_body && !is_free)
        {
            self.note_script_move(moved, Vec3::new(it.velocity().x, 0.0, it.velocity().y), scale);
        }
        // Less than this is the rounding of a transform.
        if moved.length() > 1e-3 {
            (self.unsettled, self.is_uncommitted) = (true, true);
            if has_jumped || !self.walker.is_crossing() {
                self.walker.forget_place();
            }
        }
        self.put_at = None;
        let placed =
            if has_jumped { battle.teleport(id, position) } else { battle.place(id, position) };
        if let (Err(cause), false, Some(node)) =
            (&placed, self.lost, placed.is_err().then(|| self.link.get()).flatten())
        {
            crate::engine::call::CallSite::on(&node, "global_position").fail(cause);
        }
        self.lost = placed.is_err();
        has_jumped
    }
}
