//! A NavigationAgent beside the brain: its map, its layers and its avoidance. It is kept told of the
//! goal, so that its signals and its debug line work. The calls are by name, because gdext binds the
//! agents only with all of Godot's experimental API.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use riposte_core::{Carriage, Trip, Vec2, Vec3};

use crate::engine::connection::Connection;
use crate::engine::node::Link;
use crate::space::{Scale, Units, point_from};
use crate::wiring::Siblings;

/// A goal must move this many metres to be worth a new path.
const NEW_GOAL: f32 = 0.5;

/// An agent emits signals when asked, so it is asked between steps and answers one step late.
pub struct Agent {
    node: Link<Node>,
    wanted: Option<Vec3>,
    goal: Option<Vec3>,
    answer: Rc<Cell<Option<Vec3>>>,
    /// The velocity of this step's walk, and of the last that it was told.
    walk: Vec2,
    told: Vec2,
    /// Its safe velocity in its own units, and the physics frame of that.
    safe: Rc<Cell<Option<(Vec3, u64)>>>,
    _hears: Connection,
}

impl Agent {
    pub fn find(siblings: &Siblings, known: Option<Box<Self>>) -> Option<Box<Self>> {
        let class = if siblings.body.is_class("Node3D") {
            "NavigationAgent3D"
        } else {
            "NavigationAgent2D"
        };
        let agent = siblings.all::<Node>().find(|node| node.is_class(class))?;
        if known.as_ref().is_some_and(|it| it.node == Link::to(&agent)) {
            return known;
        }
        let (safe, plain) = (Rc::new(Cell::new(None)), Scale::default());
        let heard = Rc::clone(&safe);
        let _hears = Connection::new(&agent, "velocity_computed", false, move |args| {
            let velocity = args.first().and_then(|it| point_from(it, plain));
            heard.set(velocity.map(|it| (it, Engine::singleton().get_physics_frames())));
        });
        let (walk, told, answer) = Default::default();
        Some(Box::new(Self {
            node: Link::to(&agent),
            wanted: None,
            goal: None,
            answer,
            walk,
            told,
            safe,
            _hears,
        }))
    }

    pub fn map(&self) -> Option<Rid> {
        let map = self.node.get()?.call("get_navigation_map", &[]).try_to::<Rid>();
        map.ok().filter(|it| it.is_valid())
    }

    pub fn layers(&self) -> u32 {
        self.node.get().and_then(|it| it.get("navigation_layers").try_to().ok()).unwrap_or(1)
    }

    pub fn waypoint(&mut self, goal: Vec3) -> Option<Vec3> {
        self.wanted = Some(goal);
        self.answer.get()
    }

    /// Bends a walk by what avoidance made of the last one.
    #[inline(never)]
    pub fn avoid(&mut self, trip: &Trip, scale: Scale) -> Vec2 {
        let seconds = trip.lasts.seconds() as f32;
        let walks = !trip.is_pushed && !trip.rushing && trip.carriage != Carriage::Thrown;
        self.walk = if walks { trip.by / seconds } else { Vec2::ZERO };
        let frame = Engine::singleton().get_physics_frames();
        // An agent with no path to follow always answers that it should stand.
        let is_under_way = self.walk != Vec2::ZERO && self.answer.get().is_some();
        let Some((safe, _)) = self.safe.get().filter(|it| frame <= it.1 + 1 && is_under_way) else {
            return trip.by;
        };
        let is_flat = self.node.get().is_some_and(|it| it.is_class("NavigationAgent2D"));
        let safe = Vec2::new(safe.x, safe.z) / if is_flat { scale.pixels_per_meter } else { 1.0 };
        (self.walk + safe - self.told).clamp_length_max(self.walk.length()) * seconds
    }

    pub fn next_question(&mut self, scale: Scale) -> impl FnOnce() + use<> {
        let goal = self.wanted.take();
        let new_goal = goal.filter(|&it| self.goal.is_none_or(|old| old.distance(it) > NEW_GOAL));
        (self.goal, self.told) = (new_goal.or(self.goal).filter(|_| goal.is_some()), self.walk);
        let (node, answer, walk) = (self.node, Rc::clone(&self.answer), self.walk);
        move || {
            let Some(mut agent) = node.get().filter(|it| it.is_inside_tree()) else { return };
            let units = if agent.is_class("NavigationAgent3D") {
                Units::Meters
            } else {
                Units::Pixels(scale)
            };
            if agent.get("avoidance_enabled").booleanize() {
                agent.set("velocity", &units.vector(Vec3::new(walk.x, 0.0, walk.y)));
            }
            answer.set(
                goal.and_then(|_| next_point(node, new_goal.map(|it| units.vector(it)), scale)),
            );
        }
    }
}

/// With no path, or at its end, the way is straight on.
fn next_point(agent: Link<Node>, new_goal: Option<Variant>, scale: Scale) -> Option<Vec3> {
    let call = |method: &str, args: &[Variant]| Some(agent.get()?.call(method, args));
    if let Some(goal) = new_goal {
        call("set_target_position", &[goal])?;
    }
    let next = point_from(&call("get_next_path_position", &[])?, scale);
    let has_way = call("get_current_navigation_path", &[])?.booleanize();
    next.filter(|_| {
        has_way && call("is_navigation_finished", &[]).is_some_and(|it| !it.booleanize())
    })
}
