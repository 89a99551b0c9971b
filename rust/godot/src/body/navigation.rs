//! Following a NavigationAgent beside the brain.

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;
use riposte_core::Vec3;

use crate::engine::node::Link;
use crate::space::{Units, point_from};
use crate::wiring::Siblings;

/// A goal must move this many metres to be worth a new path.
const NEW_GOAL: f32 = 0.5;

/// An agent emits signals when asked, so it is asked between steps and answers one step late.
pub struct Navigator {
    agent: Link<Node>,
    wanted: Option<(Vec3, f32)>,
    goal: Option<Vec3>,
    answer: Rc<Cell<Option<Vec3>>>,
}

impl Navigator {
    pub fn find(siblings: &Siblings) -> Option<Self> {
        let class = if siblings.body.is_class("Node3D") {
            "NavigationAgent3D"
        } else {
            "NavigationAgent2D"
        };
        let agent = siblings.all::<Node>().find(|node| node.is_class(class))?;
        Some(Self { agent: Link::to(&agent), wanted: None, goal: None, answer: Rc::default() })
    }

    pub fn waypoint(&mut self, goal: Vec3, scale: f32) -> Vec3 {
        self.wanted = Some((goal, scale));
        self.answer.get().unwrap_or(goal)
    }

    pub fn next_question(&mut self) -> Option<impl FnOnce() + use<>> {
        let Some((goal, scale)) = self.wanted.take() else {
            self.goal = None;
            self.answer.set(None);
            return None;
        };
        let is_new = self.goal.is_none_or(|old| old.distance(goal) > NEW_GOAL);
        let new_goal = is_new.then(|| *self.goal.insert(goal));
        let (agent, answer) = (self.agent, Rc::clone(&self.answer));
        let ask = move || {
            let agent = agent.get().filter(|agent| agent.is_inside_tree());
            answer.set(agent.and_then(|agent| next_point(agent, new_goal, scale)));
        };
        Some(ask)
    }
}

/// With no path, or at its end, the way is straight on. The calls are by name, because gdext
/// binds the agents only with all of Godot's experimental API.
fn next_point(agent: Gd<Node>, new_goal: Option<Vec3>, scale: f32) -> Option<Vec3> {
    let units =
        if agent.is_class("NavigationAgent3D") { Units::Meters } else { Units::Pixels(scale) };
    let agent = Link::to(&agent);
    let call = |method: &str, args: &[Variant]| Some(agent.get()?.call(method, args));
    if let Some(goal) = new_goal {
        call("set_target_position", &[units.vector(goal)])?;
    }
    let next = point_from(&call("get_next_path_position", &[])?, scale);
    let has_way = call("get_current_navigation_path", &[])?.booleanize();
    next.filter(|_| {
        has_way && call("is_navigation_finished", &[]).is_some_and(|it| !it.booleanize())
    })
}
