//! The clips in an AnimationTree's graph, each with what must be set for it to be seen.

use godot::classes::animation_node_state_machine::StateMachineType;
use godot::classes::{
    AnimationNode, AnimationNodeAnimation, AnimationNodeBlendSpace1D, AnimationNodeBlendSpace2D,
    AnimationNodeBlendTree, AnimationNodeOneShot, AnimationNodeStateMachine,
};
use godot::prelude::*;

use crate::engine::node::Link;

/// A graph that holds itself would have no end.
const DEEPEST: usize = 16;

/// Each has the path of its node's parameters.
#[derive(Clone, PartialEq)]
pub enum Step {
    /// A state's name holds those of the groups that it is in.
    State {
        path: String,
        machine: Link<AnimationNodeStateMachine>,
        state: String,
    },
    Shot {
        path: String,
        fade_out: f64,
    },
    Switch {
        path: String,
        input: String,
    },
    /// This path is the parameter's own.
    Blend {
        path: String,
        value: Variant,
    },
    Scale {
        path: String,
    },
}

#[derive(Clone)]
pub struct Route {
    /// The name of its state, its one-shot, its input or its clip.
    pub name: String,
    pub clip: String,
    pub steps: Vec<Step>,
}

pub fn routes_of(root: Gd<AnimationNode>) -> Vec<Route> {
    visit(Some(root), "parameters/", &[], 0)
}

/// A branch answers to its own name as well, ahead of its clips'.
fn named(name: &str, steps: &[Step], mut routes: Vec<Route>) -> Vec<Route> {
    if let Some(first) = routes.first() {
        let has_one_clip = routes.iter().all(|it| it.steps == first.steps);
        let steps = if has_one_clip { first.steps.clone() } else { steps.to_vec() };
        routes.insert(0, Route { name: name.into(), clip: first.clip.clone(), steps });
    }
    routes
}

fn with(steps: &[Step], step: Step) -> Vec<Step> {
    [steps, &[step]].concat()
}

fn visit(node: Option<Gd<AnimationNode>>, path: &str, steps: &[Step], depth: usize) -> Vec<Route> {
    let Some(node) = node.filter(|_| depth < DEEPEST) else { return Vec::new() };
    let point = |index: i32, node: Option<Gd<AnimationNode>>, value: Variant| {
        let steps = with(steps, Step::Blend { path: format!("{path}blend_position"), value });
        visit(node, &format!("{path}{index}/"), &steps, depth + 1)
    };
    match_class! { node,
        leaf @ AnimationNodeAnimation => {
            let clip = leaf.get_animation().to_string();
            vec![Route { name: clip.clone(), clip, steps: steps.to_vec() }]
        },
        machine @ AnimationNodeStateMachine => states(&machine, path, steps, depth),
        line @ AnimationNodeBlendSpace1D => (0..line.get_blend_point_count())
            .flat_map(|it| point(it, line.get_blend_point_node(it).map(Gd::upcast), line.get_blend_point_position(it).to_variant()))
            .collect(),
        plane @ AnimationNodeBlendSpace2D => (0..plane.get_blend_point_count())
            .flat_map(|it| point(it, plane.get_blend_point_node(it).map(Gd::upcast), plane.get_blend_point_position(it).to_variant()))
            .collect(),
        tree @ AnimationNodeBlendTree => {
            let links: VarArray = tree.get("node_connections").try_to().unwrap_or_default();
            let links: Vec<_> = links.iter_shared().map(|it| it.stringify().to_string()).collect();
            Graph { tree, links, path, depth }.input("output", 0, steps, depth)
        },
        _ => Vec::new(),
    }
}

fn states(
    machine: &Gd<AnimationNodeStateMachine>,
    path: &str,
    steps: &[Step],
    depth: usize,
) -> Vec<Route> {
    let all = machine.get_node_list();
    let of_state = |name: StringName| {
        let mut steps = steps.to_vec();
        match steps.last_mut() {
            Some(Step::State { state, .. })
                if machine.get_state_machine_type() == StateMachineType::GROUPED =>
            {
                *state = format!("{state}/{name}");
            }
            _ => steps.push(Step::State {
                path: path.into(),
                machine: Link::to(machine),
                state: name.to_string(),
            }),
        }
        let routes = visit(machine.get_node(&name), &format!("{path}{name}/"), &steps, depth + 1);
        named(&name.to_string(), &steps, routes)
    };
    all.iter_shared().flat_map(of_state).collect()
}

struct Graph<'a> {
    tree: Gd<AnimationNodeBlendTree>,
    /// In threes: a node, the number of one of its inputs, and the node that feeds that.
    links: Vec<String>,
    path: &'a str,
    depth: usize,
}

impl Graph<'_> {
    fn input(&self, of: &str, number: i32, steps: &[Step], depth: usize) -> Vec<Route> {
        let link = self.links.chunks_exact(3).find(|it| it[0] == of && it[1] == number.to_string());
        let Some(name) = link.map(|it| it[2].as_str()).filter(|_| depth < self.depth + 4 * DEEPEST)
        else {
            return Vec::new();
        };
        let Some(node) = self.tree.get_node(name) else { return Vec::new() };
        let (path, inputs) = (format!("{}{name}/", self.path), 0..node.get_input_count());
        let through = |input: i32, steps: &[Step]| self.input(name, input, steps, depth + 1);
        let blended = |input: i32, amount: i32| {
            let value = f64::from(amount).to_variant();
            through(input, &with(steps, Step::Blend { path: format!("{path}blend_amount"), value }))
        };
        if let Ok(shot) = node.clone().try_cast::<AnimationNodeOneShot>() {
            let fired =
                with(steps, Step::Shot { path: path.clone(), fade_out: shot.get_fadeout_time() });
            return [through(0, steps), named(name, &fired, through(1, &fired))].concat();
        }
        match node.get_class().to_string().as_str() {
            "AnimationNodeTransition" => inputs
                .flat_map(|it| {
                    let input = node.get_input_name(it).to_string();
                    let steps =
                        with(steps, Step::Switch { path: path.clone(), input: input.clone() });
                    named(&input, &steps, through(it, &steps))
                })
                .collect(),
            "AnimationNodeBlend2" => [blended(0, 0), blended(1, 1)].concat(),
            "AnimationNodeBlend3" => inputs.flat_map(|it| blended(it, it - 1)).collect(),
            "AnimationNodeTimeScale" => {
                through(0, &with(steps, Step::Scale { path: path.clone() }))
            }
            _ if !inputs.is_empty() => through(0, steps),
            _ => visit(Some(node), &path, steps, self.depth + 1),
        }
    }
}
