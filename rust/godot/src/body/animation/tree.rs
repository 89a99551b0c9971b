//! An AnimationTree as a rig. A clip that its graph lacks plays on a spare AnimationPlayer, while
//! the tree waits.

use godot::classes::animation_mixer::AnimationCallbackModeProcess as ProcessMode;
use godot::classes::animation_node_one_shot::OneShotRequest;
use godot::classes::node::InternalMode;
use godot::classes::{
    AnimationMixer, AnimationNodeStateMachinePlayback, AnimationPlayer, AnimationTree,
};
use godot::obj::EngineEnum;
use godot::prelude::*;

use super::player::{advance_clip, clip_info, clip_names, start_clip};
use super::rig::{ClipInfo, Rig};
use super::routes::{Route, Step, routes_of};
use crate::engine::node::Link;

pub const SPARE: &str = "RiposteClips";
/// The seconds that a blend takes to go from one clip to another, for walking.
const BLEND_TIME: f64 = 0.15;

pub struct TreeRig {
    tree: Link<AnimationTree>,
    /// Those of the routes, and then of the other clips.
    names: Vec<String>,
    routes: Vec<Route>,
    spare: Link<AnimationPlayer>,
    /// The steps in force, each blend with where it set out from and where it was last put.
    taken: Vec<(Step, Option<[Variant; 2]>)>,
    blended: f64,
    /// The steps that bring back what the tree was doing before.
    undo: Vec<Step>,
}

fn playback(tree: &Gd<AnimationTree>, path: &str) -> Option<Gd<AnimationNodeStateMachinePlayback>> {
    tree.get(&format!("{path}playback")).try_to().ok()
}

fn top_of(state: &str) -> &str {
    state.split('/').next().unwrap_or(state)
}

impl Step {
    fn path(&self) -> &str {
        let (Self::State { path, .. }
        | Self::Shot { path, .. }
        | Self::Switch { path, .. }
        | Self::Blend { path, .. }
        | Self::Scale { path }) = self;
        path
    }

    /// The same node's step to where the tree is now.
    fn as_now(&self, tree: &Gd<AnimationTree>) -> Option<Self> {
        let path = self.path().to_owned();
        Some(match self {
            &Self::State { machine, .. } => {
                let state = playback(tree, &path)?.get_current_node().to_string();
                Self::State { path, machine, state: Some(state).filter(|it| !it.is_empty())? }
            }
            Self::Switch { .. } => Self::Switch {
                input: tree.get(&format!("{path}current_state")).stringify().to_string(),
                path,
            },
            Self::Blend { .. } => Self::Blend { value: tree.get(&path), path },
            Self::Shot { .. } | Self::Scale { .. } => return None,
        })
    }

    fn take(&self, tree: &mut Gd<AnimationTree>, restarts: bool) -> Option<()> {
        match self {
            Self::State { path, machine, state } => {
                let mut playback = playback(tree, path)?;
                let now = playback.get_current_node();
                if now == state.as_str() && !restarts {
                    return None;
                }
                // A transition gives its crossfade, but may wait for another to end, or not rewind.
                if machine.get()?.has_transition(&now, top_of(state))
                    && playback.get_fading_from_node().is_empty()
                {
                    playback.travel(state);
                    tree.advance(0.0);
                    let has_rewound = !restarts || playback.get_current_play_position() < 1e-3;
                    if playback.get_current_node() == top_of(state) && has_rewound {
                        return None;
                    }
                }
                playback.start(state);
            }
            Self::Shot { path, .. } => {
                tree.set(&format!("{path}request"), &OneShotRequest::FIRE.ord().to_variant())
            }
            Self::Switch { path, input } => {
                tree.set(&format!("{path}transition_request"), &input.to_variant());
            }
            Self::Blend { path, value } => tree.set(path, value),
            Self::Scale { .. } => return None,
        }
        tree.is_instance_valid().then(|| tree.advance(0.0))
    }
}

impl TreeRig {
    pub fn of(tree: &Gd<AnimationTree>) -> Self {
        let mut routes = tree.get_tree_root().map(|it| routes_of(it.upcast())).unwrap_or_default();
        routes.retain(|it| tree.has_animation(&it.clip));
        let mut names: Vec<_> = routes.iter().map(|it| it.name.clone()).collect();
        let others = clip_names(&tree.clone().upcast()).into_iter();
        names.extend(others.filter(|name| routes.iter().all(|it| it.clip != *name)));
        let (spare, taken, undo) = Default::default();
        Self { tree: Link::to(tree), names, routes, spare, taken, blended: 0.0, undo }
    }

    fn spare(&mut self) -> Option<Gd<AnimationPlayer>> {
        let mut tree = self.tree.get()?;
        if self.spare.get().is_none() {
            let mut spare = AnimationPlayer::new_alloc();
            spare.set_name(SPARE);
            spare.set_callback_mode_process(ProcessMode::MANUAL);
            spare.set_root_motion_track(&tree.get_root_motion_track());
            spare.set_deterministic(tree.is_deterministic());
            for name in tree.get_animation_library_list().iter_shared() {
                spare.add_animation_library(&name, &tree.get_animation_library(&name)?);
            }
            tree.add_child_ex(&spare).internal(InternalMode::BACK).done();
            let root = spare.get_path_to(&tree.get_node_or_null(&tree.get_root_node())?);
            spare.set_root_node(&root);
            self.spare = Link::to(&spare);
        }
        self.spare.get()
    }

    fn end_shots(&mut self, tree: &mut Gd<AnimationTree>, but: &[Step]) {
        for (step, _) in self.taken.drain(..) {
            if let (Step::Shot { path, .. }, false) = (&step, but.contains(&step)) {
                tree.set(&format!("{path}request"), &OneShotRequest::FADE_OUT.ord().to_variant());
            }
        }
    }

    fn scale_of(&self, tree: &Gd<AnimationTree>) -> f64 {
        let scales = self.taken.iter().filter_map(|(step, _)| match step {
            Step::Scale { path } => tree.get(&format!("{path}scale")).try_to::<f64>().ok(),
            _ => None,
        });
        scales.product()
    }
}

impl Rig for TreeRig {
    fn node(&self) -> Link<Node> {
        self.tree.cast()
    }

    fn mixer_of(&self, clip: usize) -> Option<Gd<AnimationMixer>> {
        if clip < self.routes.len() { self.tree.get_as() } else { self.spare.get_as() }
    }

    fn names(&self) -> &[String] {
        &self.names
    }

    fn info(&self, clip: usize, fighter: &Gd<Node>) -> Option<ClipInfo> {
        let route = self.routes.get(clip);
        let info = clip_info(
            &self.tree.get_as()?,
            route.map_or(&self.names[clip], |it| &it.clip),
            fighter,
        )?;
        let fades = route.iter().flat_map(|it| &it.steps).map(|it| match it {
            Step::Shot { fade_out, .. } => *fade_out,
            _ => 0.0,
        });
        Some(ClipInfo { fades_early: fades.fold(0.0, f64::max), ..info })
    }

    fn start(&mut self, clip: usize, at: f64, blend: f64) {
        let Some(mut tree) = self.tree.get() else { return };
        let Some(steps) = self.routes.get(clip).map(|it| it.steps.clone()) else {
            self.end_shots(&mut tree, &[]);
            return self
                .spare()
                .into_iter()
                .for_each(|mut it| start_clip(&mut it, &self.names[clip], at, blend));
        };
        let starts = |it: &Step| !matches!(it, Step::Blend { .. } | Step::Scale { .. });
        let before: Vec<_> = self.taken.iter().map(|it| it.0.clone()).filter(starts).collect();
        // Within one blend space the clips play on, and only the blend moves.
        let is_blended = matches!(
            steps.iter().rfind(|it| !matches!(it, Step::Scale { .. })),
            Some(Step::Blend { .. })
        );
        let is_shot = steps.iter().any(|it| matches!(it, Step::Shot { .. }));
        let goes_on = is_blended
            && (at > 0.0 || (blend > 0.0 && !is_shot))
            && before.iter().eq(steps.iter().filter(|it| starts(it)));
        self.end_shots(&mut tree, &steps);
        self.spare.get().into_iter().for_each(|mut it| it.stop_ex().keep_state(true).done());
        let last = steps.iter().rposition(starts);
        // Blends first, so that the first frame is right.
        let (blends, rest): (Vec<_>, Vec<_>) =
            steps.into_iter().enumerate().partition(|it| !starts(&it.1));
        for (place, step) in blends.into_iter().chain(rest) {
            if !tree.is_instance_valid() {
                return;
            }
            let now = step.as_now(&tree);
            if self.undo.iter().all(|it| it.path() != step.path()) {
                self.undo.extend(now.clone());
            }
            let glide = match (&step, now) {
                (Step::Blend { .. }, Some(Step::Blend { value, .. }))
                    if goes_on && value.get_type() == VariantType::FLOAT =>
                {
                    value
                }
                (Step::Blend { value, .. }, _) => value.clone(),
                _ => Variant::nil(),
            };
            match &step {
                Step::Blend { path, .. } => tree.set(path, &glide),
                _ if goes_on => {}
                _ => _ = step.take(&mut tree, Some(place) == last),
            }
            self.taken.push((step, (!glide.is_nil()).then(|| [glide.clone(), glide])));
        }
        self.blended = 0.0;
        if at > 0.0 && !goes_on {
            self.advance(clip, at, at, true);
        }
    }

    fn advance(&mut self, clip: usize, by: f64, _: f64, is_timed: bool) {
        let Some(mut tree) = self.tree.get() else { return };
        if clip >= self.routes.len() {
            return self
                .spare
                .get()
                .into_iter()
                .for_each(|mut it| advance_clip(&mut it, by, is_timed));
        }
        self.blended = (self.blended + by / BLEND_TIME).min(1.0);
        for (step, glide) in &mut self.taken {
            if let (Step::Blend { path, value }, Some([from, last])) = (&*step, glide)
                && let (Ok(from), Ok(to)) = (from.try_to::<f64>(), value.try_to::<f64>())
            {
                *last = (from + (to - from) * self.blended).to_variant();
                tree.set(path, last);
            }
        }
        let scale = if is_timed { self.scale_of(&tree) } else { 1.0 };
        tree.advance(if scale > 1e-3 { by / scale } else { by });
    }

    fn speed(&self) -> f64 {
        self.tree.get().map_or(1.0, |it| self.scale_of(&it))
    }

    fn is_overridden(&mut self, clip: Option<usize>) -> bool {
        let Some(tree) = self.tree.get().filter(|_| clip.is_some()) else { return false };
        self.taken.iter().any(|(step, glide)| match (step, step.as_now(&tree), glide) {
            (_, Some(Step::Blend { value, .. }), Some([_, last])) => value != *last,
            (Step::State { state, .. }, Some(Step::State { state: now, .. }), _) => {
                now != top_of(state)
            }
            (_, now, _) => now.is_some_and(|it| it != *step),
        })
    }

    /// A script that travels in every frame would otherwise cut the clip short.
    fn insist(&mut self) -> bool {
        let Some(mut tree) = self.tree.get() else { return true };
        for (step, _) in &self.taken {
            match step {
                Step::State { path, machine, state }
                    if machine.get().is_some_and(|it| !it.is_allow_transition_to_self()) =>
                {
                    playback(&tree, path)
                        .into_iter()
                        .filter(|it| it.get_current_node() == state.as_str())
                        .for_each(|mut it| it.travel(state));
                }
                Step::Switch { path, .. } => {
                    tree.set(&format!("{path}transition_request"), &"".to_variant())
                }
                Step::Blend { path, value } => tree.set(path, value),
                _ => {}
            }
        }
        true
    }

    fn hand_back(&mut self) {
        let Some(mut tree) = self.tree.get() else { return };
        self.end_shots(&mut tree, &[]);
        for step in std::mem::take(&mut self.undo).iter().rev() {
            if tree.is_instance_valid() {
                step.take(&mut tree, false);
            }
        }
    }
}

impl Drop for TreeRig {
    fn drop(&mut self) {
        self.spare.get().into_iter().for_each(|mut it| it.queue_free());
    }
}
